package check

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// maxAssumptions is how many parts of one condition are assumed. Each link of a
// chain of `and` assumes all before it, and this keeps that linear.
const maxAssumptions = 32

// assume narrows variables, until the scope ends, by the outcome of a condition
// that is already checked. If it cannot have that outcome, what follows is dead.
func (c *checker) assume(condition ast.Expr, outcome bool) {
	c.assumeWithin(condition, outcome, new(maxAssumptions))
}

func (c *checker) assumeWithin(condition ast.Expr, outcome bool, budget *int) {
	*budget--
	if *budget < 0 {
		return
	}
	switch e := unparen(condition).(type) {
	case *ast.Unary:
		if e.Op == ast.Not {
			c.assumeWithin(e.X, !outcome, budget)
		}
	case *ast.Binary:
		if e.Op == ast.And && outcome || e.Op == ast.Or && !outcome {
			c.assumeWithin(e.Y, outcome, budget)
			c.assumeWithin(e.X, outcome, budget)
		} else {
			c.assumeComparison(e, outcome)
		}
	case *ast.Is:
		c.assumeIn(e.X, c.TypeOf(e.Type), e.Not != outcome)
	default:
		c.lint.noteTest(e)
		c.dead = c.dead || c.TypeOf(e) == types.BoolConst(!outcome)
	}
}

// assumeComparison reads `x = @a` as `x is @a`, and likewise for a boolean or `[]`.
func (c *checker) assumeComparison(e *ast.Binary, outcome bool) {
	isSingle := func(t *types.Type) bool { return t.Tag() == t }
	isEquality := e.Op == ast.Equal || e.Op == ast.NotEqual
	switch x, y := c.TypeOf(e.X), c.TypeOf(e.Y); {
	case isEquality && isSingle(y):
		c.assumeIn(e.X, y, outcome == (e.Op == ast.Equal))
	case isEquality && isSingle(x):
		c.assumeIn(e.Y, x, outcome == (e.Op == ast.Equal))
	default:
		c.lint.noteTest(e)
	}
}

// assumeIn assumes that the value of e is inside a class, or else outside it.
func (c *checker) assumeIn(e ast.Expr, class *types.Type, inside bool) {
	t, n := c.TypeOf(e), c.localOf(e)
	if n != nil {
		t = n.narrowed
	}
	if inside {
		t = c.types.Meet(t, class)
	} else {
		t = c.types.Subtract(t, class)
	}
	if n == nil || !inside && !c.types.Disjoint(t, class) {
		c.lint.noteTest(e)
	}
	if n != nil {
		c.narrow(n, t)
	}
	c.dead = c.dead || t == types.Never
}

// localOf returns the name of the variable that a checked expression is, if that
// is still in scope; or nil.
func (c *checker) localOf(e ast.Expr) *name {
	if id, ok := unparen(e).(*ast.Ident); ok {
		if n := c.names[id.Name]; n != nil && n.local != nil && n.local == c.NameAt(id) {
			return n
		}
	}
	return nil
}

// narrow gives a variable type t until the scope ends.
func (c *checker) narrow(n *name, t *types.Type) {
	if t == types.Never {
		c.dead = true
	} else if t != n.narrowed {
		c.setLocal(n, n.local, t)
	}
}

func unparen(e ast.Expr) ast.Expr {
	for paren, ok := e.(*ast.Paren); ok; paren, ok = e.(*ast.Paren) {
		e = paren.X
	}
	return e
}
