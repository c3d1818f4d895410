package rt

import (
	"cmp"
	"math"
	"math/big"
)

// arithmetic returns `x op y` for two numbers. A whole result of ints is exact, but a
// large float overflows to inf as floats do. A fraction makes it work in floats, unless
// those would lose the last digits of a long or a big.
func arithmetic(op Op, x, y Value) (Value, *Exception) {
	if (op == "/" || op == "%") && y.Float() == 0 {
		return Value{}, mismatch("arithmetic_error", op.subject(), "a divisor other than 0", "0")
	}
	if result := Float(floatArithmetic(op, x.Float(), y.Float())); result.IsSmall() && x.isFloat() && y.isFloat() {
		return result.Value(), nil
	}
	rough := Number(floatArithmetic(op, x.Number(), y.Number()))
	hasLargeFloat := x.IsLargeFloat() || y.IsLargeFloat()
	overflows := hasLargeFloat && x.BigSize()+y.BigSize() == 0 && math.IsInf(rough.Float(), 0)
	if x.IsInt() && y.IsInt() && !overflows && (op != "**" || y.Number() >= 0) {
		return exactArithmetic(op, x, y)
	}
	floatsLoseDigits := x.IsWide() || y.IsWide() || rough.bits == longTag
	if floatsLoseDigits && !hasLargeFloat && op != "**" && x.IsFinite() && y.IsFinite() {
		return decimalArithmetic(op, x, y)
	}
	_, xErr := x.asFloat(string(op))
	_, yErr := y.asFloat(string(op))
	return rough, cmp.Or(xErr, yErr)
}

// decimalArithmetic returns `x op y` for the digits that two finite numbers show.
func decimalArithmetic(op Op, x, y Value) (Value, *Exception) {
	a, b, result := x.rational(), y.rational(), new(big.Rat)
	switch op {
	case "+":
		result.Add(a, b)
	case "-":
		result.Sub(a, b)
	case "*":
		result.Mul(a, b)
	case "/":
		result.Quo(a, b)
	case "%":
		result.Quo(a, b).SetInt(new(big.Int).Quo(result.Num(), result.Denom()))
		result.Sub(a, result.Mul(result, b))
	}
	return exactArithmetic("/", fromBig(result.Num()), fromBig(result.Denom()))
}

func (v Value) rational() *big.Rat {
	if v.IsInt() {
		return new(big.Rat).SetInt(v.big())
	}
	digits, _ := new(big.Rat).SetString(v.String())
	return digits
}

// asFloat returns a number for a float operation, or throws if no float is near it.
func (v Value) asFloat(operation string) (float64, *Exception) {
	x := v.Number()
	if v.IsWide() && math.IsInf(x, 0) {
		return 0, mismatch("arithmetic_error", "`"+operation+"`", "a number that a float can hold", Brief(v))
	}
	return x, nil
}

func floatArithmetic(op Op, x, y float64) float64 {
	switch op {
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	case "/":
		return x / y
	case "%":
		if r := math.Mod(x, y); r != 0 {
			return r
		}
		return 0 // and never -0
	case "**":
		return pow(x, y)
	}
	panic("rt: no infix operator " + op.subject())
}

// machineArithmetic returns `x op y`, and reports whether an int64 holds that.
func machineArithmetic(op Op, x, y int64) (int64, bool) {
	switch op {
	case "+":
		return x + y, SumFits(x, y)
	case "-":
		return x - y, DifferenceFits(x, y)
	case "*":
		return x * y, ProductFits(x, y)
	case "/":
		return x / y, QuotientFits(x, y)
	case "%":
		return x % y, true
	case "&":
		return x & y, true
	case "|":
		return x | y, true
	case "^":
		return x ^ y, true
	case "<<": // which wraps
		return x << y, true
	case ">>":
		return x >> y, true
	}
	return 0, false
}

// exactArithmetic returns `x op y` for two ints, where y suits the operator.
func exactArithmetic(op Op, x, y Value) (Value, *Exception) {
	m, xFits := x.Int64()
	if n, yFits := y.Int64(); xFits && yFits {
		if result, fits := machineArithmetic(op, m, n); fits {
			return Int(result), nil
		}
	}
	a, b, result := x.big(), y.big(), new(big.Int)
	switch op {
	case "+":
		result.Add(a, b)
	case "-":
		result.Sub(a, b)
	case "*":
		result.Mul(a, b)
	case "/":
		if _, rest := result.QuoRem(a, b, new(big.Int)); rest.Sign() != 0 {
			return inexactQuotient(a, b)
		}
	case "%":
		result.Rem(a, b)
	case "**":
		if a.BitLen() > 1 && float64(a.BitLen()-1)*y.Number() > maxBits {
			return Value{}, tooLarge(op)
		}
		result.Exp(a, b, nil)
	case "&":
		result.And(a, b)
	case "|":
		result.Or(a, b)
	case "^":
		result.Xor(a, b)
	case ">>":
		result.Rsh(a, uint(b.Uint64()))
	}
	if result.BitLen() > maxBits {
		return Value{}, tooLarge(op)
	}
	return fromBig(result), nil
}

// inexactQuotient returns the float that is nearest to a / b, or the long if that is nearer.
func inexactQuotient(a, b *big.Int) (Value, *Exception) {
	quotient := new(big.Float).SetPrec(128).Quo(new(big.Float).SetInt(a), new(big.Float).SetInt(b))
	x, _ := quotient.Float64()
	if floatLimit <= math.Abs(x) && math.Abs(x) <= 1<<63 {
		nearest, _ := quotient.Add(quotient, big.NewFloat(math.Copysign(0.5, x))).Int(nil)
		return fromBig(nearest), nil
	}
	if math.IsInf(x, 0) {
		return Value{}, mismatch("arithmetic_error", "`/`", "a result that is whole, or that a float can hold", "neither")
	}
	return Number(x), nil
}

func tooLarge(op Op) *Exception {
	return mismatch("arithmetic_error", op.subject(), "a result of at most "+counted(maxBits, "bit"), "more")
}

// bitwise returns `x op y` for a bit operator, which sees ints in two's complement.
func bitwise(op Op, x, y Value) (Value, *Exception) {
	_, xFits := x.Int64()
	count, _ := y.Int64()
	isShift := op == "<<" || op == ">>"
	switch {
	case op == "<<" && !xFits:
		return Value{}, BadOperand(op, "an int that fits in 64 bits", x)
	case !x.IsInt():
		return Value{}, BadOperand(op, "an int", x)
	case isShift && !y.IsInt():
		return Value{}, BadOperand(op, "an int from 0 to 63", y)
	case isShift && y.Float() != float64(count&63):
		return Value{}, mismatch("arithmetic_error", op.subject(), "an int from 0 to 63", Brief(y))
	case !y.IsInt():
		return Value{}, BadOperand(op, "an int", y)
	}
	return exactArithmetic(op, x, y)
}
