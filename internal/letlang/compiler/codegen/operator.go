package codegen

import (
	"go/token"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// rt.Binary and rt.Unary define the operators. What follows writes out their
// common cases, and leaves the rest to them.

// goOperators do the same to numbers as Letlang's.
var goOperators = map[ast.Op]token.Token{
	ast.Equal: token.EQL, ast.NotEqual: token.NEQ,
	ast.Less: token.LSS, ast.LessEqual: token.LEQ, ast.Greater: token.GTR, ast.GreaterEqual: token.GEQ,
	ast.BitOr: token.OR, ast.BitXor: token.XOR, ast.BitAnd: token.AND, ast.ShiftLeft: token.SHL, ast.ShiftRight: token.SHR,
	ast.Add: token.ADD, ast.Sub: token.SUB, ast.Mul: token.MUL, ast.Div: token.QUO, ast.Mod: token.REM,
}

func (b *body) unary(e *ast.Unary) operand {
	x, op := b.expr(e.X), check.RuntimeOp(e.Op)
	if x.known != nil && (b.optimize || e.Op == ast.Neg) {
		if v, err := rt.Unary(op, *x.known); err == nil {
			return known(v)
		}
	}
	switch {
	case b.optimize && e.Op == ast.Not:
		return not(b.truth(e, op, x))
	case x.isMachine() && e.Op == ast.Neg:
		return b.machineOperation(ast.Mul, x, known(rt.Int(-1)))
	case x.isMachine() && e.Op == ast.BitNot:
		return b.machineOperation(ast.BitXor, x, known(rt.Int(-1)))
	}
	x = b.keep(x)
	general := codef("rt.Unary(%q, %s)", op, b.value(x))
	if b.optimize && e.Op == ast.Neg {
		return b.inFloats(e, codef("-%s", b.float(x)), knownBool(true), general)
	}
	return b.try(e, boxed, "%s", general)
}

func (b *body) binary(e *ast.Binary) operand {
	switch {
	case e.Op == ast.And || e.Op == ast.Or:
		return b.shortCircuit(e)
	case e.Op == ast.Concat && b.optimize:
		return goExpr(boxed, "rt.Concat(%s)", b.values(b.concatenated(e, nil)))
	}
	x, y, op := b.expr(e.X), b.expr(e.Y), check.RuntimeOp(e.Op)
	bothKnown := x.known != nil && y.known != nil
	if bothKnown && b.optimize && e.Op != ast.Append {
		if v, err := rt.Binary(op, *x.known, *y.known); err == nil && v.BigSize() == 0 {
			return known(v)
		}
	}
	if _, inGo := goOperators[e.Op]; !inGo || !b.optimize || bothKnown {
		return b.try(e, boxed, "rt.Binary(%q, %s, %s)", op, b.value(x), b.value(y))
	}
	if x.isMachine() || y.isMachine() {
		return b.machineOperation(e.Op, x, y)
	}
	switch e.Op {
	case ast.Equal:
		return b.equalOperands(x, y)
	case ast.NotEqual:
		return not(b.equalOperands(x, y))
	}
	return b.numeric(e, b.keep(x), b.keep(y))
}

// numeric translates an operator whose operands are most often numbers.
func (b *body) numeric(e *ast.Binary, x, y operand) operand {
	general := codef("rt.Binary(%q, %s, %s)", check.RuntimeOp(e.Op), b.value(x), b.value(y))
	fx, fy := b.float(x), b.float(y)
	switch {
	case !isComparison(e.Op):
		operation, applies := floatOperation(e.Op, fx, fy)
		return b.inFloats(e, operation.code, applies, general)
	case b.proved(x, types.String) && b.proved(y, types.String):
		return infix(boolean, b.part(x, "Text()"), goOperators[e.Op], b.part(y, "Text()"))
	}
	result := b.name("v", infix(boolean, fx, goOperators[e.Op], fy))
	return b.orElse(e, result, goExpr(boolean, "rt.AreFloats(%s, %s)", fx, fy), general)
}

// floatOperation returns `x op y` for two Go floats. That is right if it applies and is small.
func floatOperation(op ast.Op, x, y operand) (result, applies operand) {
	switch op {
	case ast.Mod:
		return goExpr(float, "rt.Remainder(%s, %s)", x, y), knownBool(true)
	case ast.BitOr, ast.BitXor, ast.BitAnd:
		return goExpr(float, "float64(int64(%s) %s int64(%s))", x, goOperators[op], y), goExpr(boolean, "rt.AreWhole(%s, %s)", x, y)
	case ast.ShiftLeft, ast.ShiftRight:
		return goExpr(float, "float64(int64(%s) %s (int64(%s) & 63))", x, goOperators[op], y), goExpr(boolean, "rt.AreShiftable(%s, %s)", x, y)
	}
	// The conversion stops Go from fusing two operations, and rounding once.
	return goExpr(float, "float64(%s %s %s)", x, goOperators[op], y), knownBool(true)
}

// float returns x as a Go float, which is NaN for a wide number and for any other kind.
func (b *body) float(x operand) operand {
	switch x.rep {
	case float:
		return x
	case number:
		return goExpr(float, "%s.Float()", x)
	}
	return b.part(x, "Float()")
}

// inFloats returns the result of a float operation if that applies and the result
// is small, and otherwise that of the general call.
func (b *body) inFloats(at ast.Node, operation code, applies operand, general code) operand {
	result := b.name("v", goExpr(number, "rt.Float(%s)", operation))
	return b.orElse(at, result, all(applies, goExpr(boolean, "%s.IsSmall()", result)), general)
}

// orElse sets a variable to the result of the general call, unless it is right already.
func (b *body) orElse(at ast.Node, result, isRight operand, general code) operand {
	b.unless(isRight, func() { b.assign(result.code, b.as(result.rep, b.try(at, boxed, "%s", general)).code) })
	return result
}

// concatenated evaluates a chain of `<>`, and appends its operands to parts.
func (b *body) concatenated(e ast.Expr, parts []operand) []operand {
	if link, ok := e.(*ast.Binary); ok && link.Op == ast.Concat {
		return append(b.concatenated(link.X, parts), b.expr(link.Y))
	}
	return append(parts, b.expr(e))
}

// equalOperands is equal, but may write statements to compare numbers without a call.
func (b *body) equalOperands(x, y operand) operand {
	if x.known != nil || y.known != nil || !b.proved(x, types.Number) && !b.proved(y, types.Number) {
		return b.equal(x, y)
	}
	x, y = b.keep(x), b.keep(y)
	unsure := not(goExpr(boolean, "rt.AreFloats(%s, %s)", b.float(x), b.float(y)))
	return either(infix(boolean, b.float(x), token.EQL, b.float(y)), all(unsure, b.equal(x, y)))
}

// equal returns `x = y`.
func (b *body) equal(x, y operand) operand {
	if x.known != nil {
		if y.known != nil {
			return knownBool(rt.Equal(*x.known, *y.known))
		}
		x, y = y, x
	}
	if y.known != nil {
		switch v := *y.known; {
		case v.Kind() == rt.AtomKind:
			return b.ask(x, "EqualsAtom(%q)", v.Text())
		case v.Kind() == rt.StringKind:
			return b.ask(x, "EqualsString(%q)", v.Text())
		case x.rep == integer && v.IsInt() && v.Num().IsSmall():
			return infix(boolean, x, token.EQL, goExpr(integer, "%s", v))
		case v.Num().IsSmall():
			return infix(boolean, b.float(x), token.EQL, b.float(y))
		case v.IsEmpty():
			return b.ask(x, "IsEmpty()")
		case v.IsBool():
			return goExpr(boolean, "(%s == %s)", b.value(x), b.value(y))
		}
	}
	return goExpr(boolean, "rt.Equal(%s, %s)", b.value(x), b.value(y))
}

// shortCircuit translates `and` or `or`: to Go's own, if the right side needs no statement.
func (b *body) shortCircuit(e *ast.Binary) operand {
	left := b.truth(e, check.RuntimeOp(e.Op), b.expr(e.X))
	start := len(b.lines)
	result := b.name("holds", left)
	undecided, combine := result, all
	if e.Op == ast.Or {
		undecided, combine = not(result), either
	}
	b.open("if %s", undecided)
	opened := len(b.lines)
	right := b.truth(e, check.RuntimeOp(e.Op), b.expr(e.Y))
	simple := len(b.lines) == opened
	b.assign(result.code, right.code)
	b.close()
	if simple {
		b.lines = b.lines[:start]
		return combine(left, right)
	}
	return result
}

// truth returns x as a Go boolean, and throws if it is none.
func (b *body) truth(at ast.Node, op rt.Op, x operand) operand {
	if !b.proved(x, types.Bool) {
		x = b.keep(x)
		b.require(b.ask(x, "IsBool()"), at, `rt.BadOperand(%q, "a boolean", %s)`, op, b.value(x))
	}
	return b.as(boolean, x)
}
