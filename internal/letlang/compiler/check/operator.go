package check

import (
	"math"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/constant"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/precedence"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// takes reports whether an operand of type t can be in class, and reports it if not.
func (c *checker) takes(op ast.Op, operand ast.Expr, t, class *types.Type) bool {
	if !c.isOutside(t, class) {
		return true
	}
	noun := map[*types.Type]string{types.Bool: "a boolean", types.Number: "a number", types.Int: "an int", types.AnyList: "a list"}[class]
	d := c.mismatch(operand, "`%s` needs %s, but this is `%s`", op, noun, t)
	switch {
	case (op == ast.Add || op == ast.Append) && c.types.Within(t, types.String):
		d.Hint = "`<>` joins text"
	case op == ast.Add && c.types.Within(t, types.AnyList):
		d.Hint = "`++` joins lists"
	case class == types.Int && c.types.Within(t, types.Bool):
		d.Hint = "the operators on booleans are `and`, `or` and `not`"
	}
	return false
}

func (c *checker) unary(e *ast.Unary) *types.Type {
	x, class := c.expr(e.X), types.Number
	switch e.Op {
	case ast.Not:
		class = types.Bool
	case ast.BitNot:
		class = types.Int
	}
	switch {
	case !c.takes(e.Op, e.X, x, class):
		return types.Unknown
	case e.Op == ast.Neg && x.Kind() == types.KindNumberConst:
		return c.types.NumberConst(constant.Negative(x.Number()))
	case e.Op == ast.Neg && c.isInt(x):
		return types.Int
	}
	return class
}

func (c *checker) isInt(t *types.Type) bool { return t == types.Int || c.types.Within(t, types.Int) }

func (c *checker) binary(e *ast.Binary) *types.Type {
	uses := len(c.constantUses)
	t := c.operate(e, c.expr(e.X))
	if e.Op != ast.Append {
		c.constantUses = c.constantUses[:uses] // the type comes from the operator
	}
	if e == c.assignment {
		return types.Unknown
	}
	c.precedence.Binary(e)
	return t
}

// operate returns the type of an operation, or Unknown if it is sure to throw.
func (c *checker) operate(e *ast.Binary, x *types.Type) *types.Type {
	if e.Op == ast.And || e.Op == ast.Or {
		return c.logical(e, x)
	}
	y := c.expr(e.Y)
	both := func(class *types.Type) bool { return c.takes(e.Op, e.X, x, class) && c.takes(e.Op, e.Y, y, class) }
	switch e.Op {
	case ast.Equal, ast.NotEqual:
		return types.Bool
	case ast.Concat:
		return types.String
	case ast.In, ast.NotIn:
		if c.takes(e.Op, e.Y, y, types.AnyList) {
			return types.Bool
		}
	case ast.Less, ast.LessEqual, ast.GreaterEqual, ast.Greater:
		return c.ordering(e, x, y)
	case ast.Append:
		if both(types.AnyList) {
			return c.types.List(c.types.Join(c.types.ElemOf(x), c.types.ElemOf(y)))
		}
	case ast.BitOr, ast.BitXor, ast.BitAnd, ast.ShiftLeft, ast.ShiftRight:
		if both(types.Int) {
			return types.Int
		}
	default:
		if both(types.Number) {
			return c.arithmetic(e.Op, x, y)
		}
	}
	return types.Unknown
}

// arithmetic returns int where the result is sure to be one. The sum or product
// of two ints need not be, as it can overflow to infinity.
func (c *checker) arithmetic(op ast.Op, x, y *types.Type) *types.Type {
	// Adding a number this small to the largest float rounds back to that.
	small := func(t *types.Type) bool {
		return t.Kind() == types.KindNumberConst && math.Abs(t.Number().Number()) <= 1<<63
	}
	if (op == ast.Mod || (op == ast.Add || op == ast.Sub) && (small(x) || small(y))) && c.isInt(x) && c.isInt(y) {
		return types.Int
	}
	return types.Number
}

func (c *checker) ordering(e *ast.Binary, x, y *types.Type) *types.Type {
	neither := func(class *types.Type) bool { return c.isOutside(x, class) || c.isOutside(y, class) }
	if !neither(types.Number) || !neither(types.String) {
		return types.Bool
	}
	d := c.mismatch(e, "`%s` needs two numbers or two strings, but these are `%s` and `%s`", e.Op, x, y)
	if precedence.IsComparison(e.X) {
		d.Hint = "comparisons do not chain; join two of them with `and`"
	}
	return types.Unknown
}

// logical checks `and` and `or`. The right side is a scope, and runs only after
// one outcome of the left.
func (c *checker) logical(e *ast.Binary, x *types.Type) *types.Type {
	ok := c.takes(e.Op, e.X, x, types.Bool)
	defer c.leave(c.enter(e.Y.Span()))
	c.conditional = true
	c.assume(e.X, e.Op == ast.And)
	if y := c.expr(e.Y); !ok || !c.takes(e.Op, e.Y, y, types.Bool) {
		return types.Unknown
	}
	return types.Bool
}
