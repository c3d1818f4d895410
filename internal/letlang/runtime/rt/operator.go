package rt

import "math"

// Binary returns `x op y`, for any infix operator except `and` and `or`, which
// evaluate lazily: see [Truth]. This is the definition of the operators.
// Optimised code does the common cases itself, and calls this for the rest.
func Binary(op Op, x, y Value) (Value, *Exception) {
	switch op {
	case OpEqual, OpNotEqual:
		return Bool(Equal(x, y) == (op == OpEqual)), nil
	case OpConcat:
		return Concat(x, y), nil
	case OpIn, OpNotIn:
		if !y.IsList() {
			return Value{}, BadOperand(op, "a list", y)
		}
		return Bool(In(x, y) == (op == OpIn)), nil
	case OpAppend:
		if err := bothAre(Value.IsList, op, "a list", x, y); err != nil {
			return Value{}, err
		}
		return Append(x, y), nil
	case OpLess, OpLessEqual, OpGreaterEqual, OpGreater:
		return compare(op, x, y)
	case OpBitAnd, OpBitOr, OpBitXor, OpShiftLeft, OpShiftRight:
		return bitwise(op, x, y)
	}
	if err := bothAre(Value.IsNumber, op, "a number", x, y); err != nil {
		return Value{}, err
	}
	return arithmetic(op, x, y)
}

// Unary returns `op x`, for `-`, `not` or `~`.
func Unary(op Op, x Value) (Value, *Exception) {
	switch op {
	case OpNot:
		truth, err := Truth(op, x)
		return Bool(!truth), err
	case OpBitNot:
		if !x.IsInt() {
			return Value{}, BadOperand(op, "an int", x)
		}
		return exactArithmetic(OpBitXor, x, Int(-1))
	case OpNeg:
		if !x.IsNumber() {
			return Value{}, BadOperand(op, "a number", x)
		}
		return arithmetic(OpMul, x, Int(-1))
	}
	panic("rt: no prefix operator " + op.subject())
}

// Truth returns the truth of an operand of `and`, `or`, `not` or `cond`.
func Truth(op Op, x Value) (bool, *Exception) {
	if !x.IsBool() {
		return false, BadOperand(op, "a boolean", x)
	}
	return x.IsTrue(), nil
}

// Select returns `x.name`.
func Select(x Value, name string) (Value, *Exception) {
	if !x.HasField(name) {
		return Value{}, NoField(x, name)
	}
	return x.Field(name), nil
}

func bothAre(is func(Value) bool, op Op, expected string, x, y Value) *Exception {
	if !is(x) {
		return BadOperand(op, expected, x)
	}
	if !is(y) {
		return BadOperand(op, expected, y)
	}
	return nil
}

// compare returns `x op y` for `<` and its kin.
func compare(op Op, x, y Value) (Value, *Exception) {
	if !(x.IsNumber() && y.IsNumber() || x.IsString() && y.IsString()) {
		return Value{}, mismatch("type_error", op.subject(), "two numbers or two strings", Brief(x)+" and "+Brief(y))
	}
	switch order := Compare(x, y); {
	case x.isNaN() || y.isNaN():
		return Bool(false), nil
	case order < 0:
		return Bool(op == OpLess || op == OpLessEqual), nil
	case order > 0:
		return Bool(op == OpGreater || op == OpGreaterEqual), nil
	}
	return Bool(op == OpLessEqual || op == OpGreaterEqual), nil
}

func (v Value) isNaN() bool { return v.isFloat() && math.IsNaN(v.Float()) }
