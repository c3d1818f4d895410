package rt

import (
	"math"
	"math/bits"
	"unsafe"
)

// Optimised code tries each operator on floats or on machine integers first, with
// the help of these functions, all of which Go inlines. [Binary] does the rest.

// A Num is the [Value] of a number, in a form that Go keeps in a float register.
type Num struct {
	ptr   unsafe.Pointer
	float float64
}

// Float wraps x. The result of an operation is valid only if [Num.IsSmall] holds of it.
func Float(x float64) Num { return Num{float: x} }

// FloatBits is [Float] for inf, nan and -0, for which Go has no literal.
func FloatBits(bits uint64) Num { return Float(math.Float64frombits(bits)) }

// Num unboxes a number.
func (v Value) Num() Num { return Num{v.ptr, v.Float()} }

// Value boxes n.
func (n Num) Value() Value { return Value{n.ptr, math.Float64bits(n.float)} }

// Float is as [Value.Float].
func (n Num) Float() float64 { return n.float }

// IsSmall reports whether n is a float below 2⁵³ in size. Such a result of a float
// operation is also what [Binary] would give.
func (n Num) IsSmall() bool {
	const limit = (1023 + 53) << 52 // the bits of floatLimit
	return math.Float64bits(n.float)<<1 < limit<<1
}

// AreFloats reports whether neither is NaN, so that they compare as their values do.
func AreFloats(x, y float64) bool { return x == x && y == y }

// Remainder returns `x % y` for two whole numbers, and otherwise NaN.
func Remainder(x, y float64) float64 {
	if isSmallWhole(x) && isSmallWhole(y) && y != 0 {
		return float64(int64(x) % int64(y))
	}
	return math.NaN()
}

// AreWhole reports whether x and y can be converted for a bit operator.
func AreWhole(x, y float64) bool { return isSmallWhole(x) && isSmallWhole(y) }

// AreShiftable is [AreWhole] for a shift.
func AreShiftable(x, count float64) bool { return isSmallWhole(x) && float64(int64(count)&63) == count }

// MachineInt is like [Value.Int64], but refuses -0, which an int64 cannot keep. It and
// [Num.MachineFloat] may be given a value that is no number, and then report false.
func (n Num) MachineInt() (int64, bool) {
	i, bits := int64(n.float), math.Float64bits(n.float)
	if bits == longTag {
		return *(*int64)(n.ptr), true
	}
	return i, math.Float64bits(float64(i)) == bits
}

// MachineFloat returns a float, and reports whether n is one other than nan.
func (n Num) MachineFloat() (float64, bool) { return n.float, n.float == n.float }

// SumFits reports whether Go's x + y is Letlang's.
func SumFits(x, y int64) bool { return (x^(x+y))&(y^(x+y)) >= 0 }

// DifferenceFits reports whether Go's x - y is Letlang's.
func DifferenceFits(x, y int64) bool { return (x^y)&(x^(x-y)) >= 0 }

// ProductFits reports whether Go's x * y is Letlang's, which is not so if that is -0.
func ProductFits(x, y int64) bool {
	high, low := bits.Mul64(uint64(x), uint64(y))
	return int64(high)-(x>>63&y)-(y>>63&x) == int64(low)>>63 && (low != 0 || x|y >= 0)
}

// QuotientFits reports whether Go's x / y is Letlang's.
func QuotientFits(x, y int64) bool {
	return (y > 0 || y < 0 && x != 0 && x != math.MinInt64) && x%y == 0
}
