package rt

import (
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
	return Number(math.Atan2(y.Number(), x.Number())), nil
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
