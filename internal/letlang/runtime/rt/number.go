package rt

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unsafe"
)

// A number has one of four forms:
//
//   - A float: any number below 2⁵³ in size, where floats hold every whole number
//     exactly; and inf and nan.
//   - A long: any other whole number within int64. It points to an int64.
//   - A big: a whole number beyond int64. It points to a big.Int.
//   - A large float: the same, if a float literal or operation made it. It points to a
//     float64, and stands for the digits which that shows, so that 1e23 equals 10 ** 23.
//
// The last three are called wide. Their bits read as NaN, so float arithmetic is
// right whenever its result is below 2⁵³ in size, and code need test only that.
const (
	longTag       = tagged
	bigTag        = tagged | 1
	largeFloatTag = tagged | 2

	floatLimit = 1 << 53
	// maxBits bounds the time that one operation on whole numbers takes.
	maxBits = 1 << 20
)

// Number returns x as a value.
func Number(x float64) Value {
	switch {
	case !(math.Abs(x) >= floatLimit) || math.IsInf(x, 0):
		return Value{bits: math.Float64bits(x)}
	case -1<<63 <= x && x < 1<<63:
		return Int(int64(x))
	}
	large := x
	return Value{unsafe.Pointer(&large), largeFloatTag}
}

// Int returns n as a value.
func Int[N int | int32 | int64](n N) Value {
	if -floatLimit < int64(n) && int64(n) < floatLimit {
		return Value{bits: math.Float64bits(float64(n))}
	}
	long := int64(n)
	return Value{unsafe.Pointer(&long), longTag}
}

// fromBig returns n, which must not change again, as a value.
func fromBig(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return Value{unsafe.Pointer(n), bigTag}
}

// ParseNumber reads what [strconv.ParseFloat] does. A whole number is read exactly.
func ParseNumber(text string) (v Value, ok bool) {
	x, err := strconv.ParseFloat(text, 64)
	if !(math.Abs(x) >= floatLimit) {
		return Number(x), err == nil
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Int(n), true
	}
	isDigits := !strings.ContainsAny(text, ".eE")
	if len(text) > maxBits/3 || !isDigits && err != nil {
		return Value{}, false
	}
	exact, ok := new(big.Rat).SetString(text)
	if ok && exact.IsInt() && (isDigits || exact.Num().Cmp(Number(x).big()) != 0) {
		return fromBig(exact.Num()), exact.Num().BitLen() <= maxBits
	}
	return Number(x), err == nil
}

func (v Value) isFloat() bool { return v.bits < tagged }

// IsWide reports whether v is a whole number that is not kept as a float.
func (v Value) IsWide() bool { return v.bits&^3 == longTag }

// IsLargeFloat reports whether v is beyond int64, and is kept as a float.
func (v Value) IsLargeFloat() bool { return v.bits == largeFloatTag }

// BigSize returns the bytes in a big, and 0 for any other value.
func (v Value) BigSize() int {
	if v.bits != bigTag {
		return 0
	}
	return v.big().BitLen() / 8
}

// IsInt reports whether v is in the class `int`.
func (v Value) IsInt() bool { return isSmallWhole(v.Float()) || v.IsWide() }

// IsFinite reports whether v is a number other than inf and nan.
func (v Value) IsFinite() bool { return v.Num().IsSmall() || v.IsWide() }

// Float returns the value of a float, and NaN for a wide number or any other kind.
func (v Value) Float() float64 { return math.Float64frombits(v.bits) }

// Number returns the float that is nearest to a number. For any other kind it is NaN.
func (v Value) Number() float64 {
	switch v.bits {
	case longTag:
		return float64(*(*int64)(v.ptr))
	case bigTag:
		x, _ := v.big().Float64()
		return x
	case largeFloatTag:
		return *(*float64)(v.ptr)
	}
	return v.Float()
}

// Int64 returns a whole number within int64, and reports whether v is one.
func (v Value) Int64() (int64, bool) {
	if v.bits == longTag {
		return *(*int64)(v.ptr), true
	}
	return int64(v.Float()), isSmallWhole(v.Float())
}

func isSmallWhole(x float64) bool { return float64(int64(x)) == x }

// big returns an int, which the caller must not change.
func (v Value) big() *big.Int {
	if v.bits == bigTag {
		return (*big.Int)(v.ptr)
	}
	if n, ok := v.Int64(); ok {
		return big.NewInt(n)
	}
	n, _ := new(big.Int).SetString(v.String(), 10)
	return n
}

// compareNumbers orders two numbers exactly, with nan first.
func compareNumbers(x, y Value) int {
	if x.isFloat() && y.isFloat() {
		return cmp.Compare(x.Float(), y.Float())
	}
	a, xFits := x.Int64()
	b, yFits := y.Int64()
	switch {
	case xFits && yFits:
		return cmp.Compare(a, b)
	case x.IsInt() && y.IsInt():
		return x.big().Cmp(y.big())
	case x.IsWide(): // It is finite, and larger in size than any fraction.
		return cmp.Compare(float64(x.big().Sign())*floatLimit, y.Float())
	}
	return -compareNumbers(y, x)
}

func appendNumber(b []byte, v Value) []byte {
	if n, ok := v.Int64(); ok {
		return strconv.AppendInt(b, n, 10)
	}
	switch x := v.Number(); {
	case v.bits == bigTag:
		return v.big().Append(b, 10)
	case math.IsNaN(x):
		return append(b, "nan"...)
	case math.IsInf(x, 1):
		return append(b, "inf"...)
	case math.IsInf(x, -1):
		return append(b, "-inf"...)
	}
	return strconv.AppendFloat(b, v.Number(), 'f', -1, 64)
}
