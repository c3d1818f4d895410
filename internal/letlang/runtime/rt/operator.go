package rt

import "math"

// An Op is an operator, as Letlang spells it; or `cond`, which tests a truth as they do.
type Op string

// subject returns the operator as a message names it.
func (op Op) subject() string { return "`" + string(op) + "`" }

// Binary returns `x op y`, for any infix operator except `and` and `or`, which
// evaluate lazily: see [Truth]. This is the definition of the operators.
// Optimised code does the common cases itself, and calls this for the rest.
func Binary(op Op, x, y Value) (Value, *Exception) {
	switch op {
	case "=", "!=":
		return Bool(Equal(x, y) == (op == "=")), nil
	case "<>":
		return Concat(x, y), nil
	case "in", "not in":
		if !y.IsList() {
			return Value{}, BadOperand(op, "a list", y)
		}
		return Bool(In(x, y) == (op == "in")), nil
	case "++":
		if err := bothAre(Value.IsList, op, "a list", x, y); err != nil {
			return Value{}, err
		}
		return Append(x, y), nil
	case "<", "<=", ">=", ">":
		return compare(op, x, y)
	case "&", "|", "^", "<<", ">>":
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
	case "not":
		truth, err := Truth(op, x)
		return Bool(!truth), err
	case "~":
		if !x.IsInt() {
			return Value{}, BadOperand(op, "an int", x)
		}
		return exactArithmetic("^", x, Int(-1))
	case "-":
		if !x.IsNumber() {
			return Value{}, BadOperand(op, "a number", x)
		}
		if x.IsLargeFloat() && x.Number() != 1<<63 {
			return Number(-x.Number()), nil
		}
		return arithmetic("*", x, Int(-1))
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
	if x.IsRecord() {
		if i := x.Names().Index(name); i >= 0 {
			return x.Item(i), nil
		}
	}
	return Value{}, TypeError("`."+name+"`", "a named tuple with that field", x)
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
		return Bool(op == "<" || op == "<="), nil
	case order > 0:
		return Bool(op == ">" || op == ">="), nil
	}
	return Bool(op == "<=" || op == ">="), nil
}

func (v Value) isNaN() bool { return v.isFloat() && math.IsNaN(v.Float()) }
