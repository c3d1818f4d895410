package rt

import "math"

// pow returns `x ** y` in floats. For a whole y, math.Pow rounds at each of its squarings,
// so that 10 ** -30 is not 1e-30. This squares in twice the precision instead.
func pow(x, y float64) float64 {
	if isSubnormal(x) && y != math.Trunc(y) { // math.Pow would call math.Log; see log.
		return math.Pow(x*0x1p64, y) * math.Pow(0x1p-64, y)
	}
	rough := math.Pow(x, y)
	size := math.Abs(rough)
	exact := isSmallWhole(x) && y >= 0 && size < floatLimit
	if exact || !isSmallWhole(y) || y == 2 || !(size > 0x1p-1020 && size < math.MaxFloat64) {
		return rough
	}
	power, base := doubleDouble{high: 1}, doubleDouble{high: x}.times(doubleDouble{high: 1})
	for n := uint64(math.Abs(y)); n > 0; n >>= 1 {
		if n&1 == 1 {
			power = power.times(base)
		}
		base = base.times(base)
	}
	if y > 0 {
		return math.Ldexp(power.high, power.scale)
	}
	inverse := 1 / power.high // and then one step of Newton's method
	residue := math.FMA(-inverse, power.low, math.FMA(-inverse, power.high, 1))
	return math.Ldexp(math.FMA(inverse, residue, inverse), -power.scale)
}

// A doubleDouble is the number (high + low) * 2**scale, where low is what high rounds off.
type doubleDouble struct {
	high, low float64
	scale     int
}

func (a doubleDouble) times(b doubleDouble) doubleDouble {
	product := float64(a.high * b.high)
	lost := math.FMA(a.high, b.low, math.FMA(a.low, b.high, math.FMA(a.high, b.high, -product)))
	sum := product + lost
	high, scale := math.Frexp(sum)
	return doubleDouble{high, math.Ldexp(lost-(sum-product), -scale), a.scale + b.scale + scale}
}
