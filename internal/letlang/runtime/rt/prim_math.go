package rt

import (
	"cmp"
	"math"
	"math/big"
)

func PrimFloor(_ Context, x Value) (Value, *Exception) { return rounded("floor", math.Floor, x) }

func PrimRound(_ Context, x Value) (Value, *Exception) { return rounded("round", math.Round, x) }

// rounded returns an int for any finite number.
func rounded(name string, round func(float64) float64, x Value) (Value, *Exception) {
	switch {
	case x.IsLargeFloat(): // so that arithmetic on the result cannot overflow
		return fromBig(x.big()), nil
	case x.IsInt():
		return x, nil
	case x.Num().IsSmall():
		return Number(round(x.Float())), nil
	}
	return Value{}, TypeError("the result of std::math::"+name, "int", x)
}

func PrimSqrt(_ Context, x Value) (Value, *Exception) {
	if x.IsWide() && x.Number() > 0 { // The root of a square is exact.
		if root := new(big.Int).Sqrt(x.big()); new(big.Int).Mul(root, root).Cmp(x.big()) == 0 {
			return fromBig(root), nil
		}
	}
	return inFloats("sqrt", math.Sqrt, x)
}

func PrimExp(_ Context, x Value) (Value, *Exception) { return inFloats("exp", exp, x) }

func PrimLog(_ Context, x Value) (Value, *Exception) { return inFloats("log", log, x) }

func PrimSin(_ Context, x Value) (Value, *Exception) { return inFloats("sin", math.Sin, x) }

func PrimCos(_ Context, x Value) (Value, *Exception) { return inFloats("cos", math.Cos, x) }

func PrimAtan2(_ Context, y, x Value) (Value, *Exception) {
	a, yErr := y.asFloat("atan2")
	b, xErr := x.asFloat("atan2")
	return Number(math.Atan2(a, b)), cmp.Or(yErr, xErr)
}

func inFloats(name string, f func(float64) float64, v Value) (Value, *Exception) {
	x, err := v.asFloat(name)
	return Number(f(x)), err
}

func isSubnormal(x float64) bool { return 0 < x && x < 0x1p-1022 }

// log is math.Log, which on amd64 is wrong for subnormal numbers.
func log(x float64) float64 {
	if isSubnormal(x) {
		return math.Log(x*0x1p64) - 64*math.Ln2
	}
	return math.Log(x)
}

// exp is math.Exp, which on amd64 overflows too soon.
func exp(x float64) float64 {
	if x > 709 {
		return math.Exp(x-1) * math.E
	}
	return math.Exp(x)
}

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
