package check

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// expr checks an expression that is an operand, and returns its type.
func (c *checker) expr(e ast.Expr) *types.Type {
	switch e := e.(type) {
	case *ast.Ident:
		if n := c.names[e.Name]; n != nil && n.local != nil {
			return c.variable(e, n)
		}
		return c.reference(e, asValue)
	case *ast.Path:
		return c.reference(e, asValue)
	case *ast.StringLit:
		c.lint.checkInterpolation(e)
		return c.scalar(e, types.String)
	case *ast.IntLit:
		return c.scalar(e, types.Int)
	case *ast.FloatLit:
		c.lint.checkExact(e, c.LiteralValue(e))
		return c.scalar(e, types.Number)
	case *ast.AtomLit, *ast.BoolLit:
		return c.literal(e)
	case *ast.Tuple:
		return c.record(e.Start, c.types.Limit(c.types.Tuple(c.pop(c.pushExprs(e.Items)), false)))
	case *ast.NamedTuple:
		return c.record(e.Start, c.types.Limit(c.recordOf(len(e.Fields), false,
			func(i int) *ast.Ident { return e.Fields[i].Name },
			func(i int) *types.Type { return c.expr(e.Fields[i].Value) })))
	case *ast.List:
		return c.record(e.Start, c.list(e))
	case *ast.Select:
		return c.record(e.Name.Start, c.selection(e))
	case *ast.Unary:
		return c.record(e.Start, c.unary(e))
	case *ast.Binary:
		return c.record(e.OpStart, c.binary(e))
	case *ast.Is:
		c.operand(e.X)
		c.class(e.Type)
		c.precedence.Is(e)
		return c.record(keyOf(e), types.Bool)
	case *ast.Bind:
		return c.record(keyOf(e), c.bind(e))
	case *ast.Throw:
		c.expr(e.X)
		c.mayHaveLeft = true
		return c.record(e.Start, types.Never)
	case *ast.Call:
		return c.call(e, nil, plainCall)
	case *ast.Pipe:
		return c.call(e.Call, e.X, plainCall)
	case *ast.Perform:
		return c.record(e.Start, c.call(e.Call, nil, performCall))
	case *ast.Spawn:
		c.call(e.Call, nil, spawnCall)
		return c.record(e.Start, c.types.Tuple([]*types.Type{c.types.AtomConst("ok"), types.Pid}, false))
	case *ast.Bad:
		if e.Inner != nil {
			c.expr(e.Inner)
		}
		return types.Unknown
	case *ast.Paren, *ast.Block, *ast.Let, *ast.Match, *ast.Cond, *ast.Receive, *ast.Do, *ast.Recurse, *ast.Final:
		return c.flow(e, destination{})
	}
	panic(noCase(e))
}

// operand checks an expression whose type has no bearing on that of the one around it.
func (c *checker) operand(e ast.Expr) {
	uses := len(c.constantUses)
	c.expr(e)
	c.constantUses = c.constantUses[:uses]
}

// pushExprs puts the types of a list on the stack, and returns where they start.
func (c *checker) pushExprs(list []ast.Expr) (mark int) {
	mark = len(c.stack)
	for _, e := range list {
		c.push(c.expr(e))
	}
	return mark
}

func (c *checker) variable(id *ast.Ident, n *name) *types.Type {
	n.local.Used = true
	c.recordName(id, n.local)
	if n.local.fromConstant {
		c.constantUses = append(c.constantUses, id.Start)
	}
	if n.narrowed != n.local.Type {
		c.recordNarrowed(id, n.narrowed)
	}
	return n.narrowed
}

// literal checks a constant in an expression, a pattern or a type.
func (c *checker) literal(n ast.Node) *types.Type {
	switch n := n.(type) {
	case *ast.FloatLit:
		c.lint.checkExact(n, c.LiteralValue(n))
	case *ast.Negative:
		c.literal(n.Number)
	case *ast.Bad:
		return c.expr(n)
	}
	return c.record(n.Span().Start, c.literalType(n))
}

func (c *checker) literalType(n ast.Node) *types.Type {
	switch n := n.(type) {
	case *ast.IntLit, *ast.FloatLit:
		return c.types.NumberConst(c.LiteralValue(n))
	case *ast.StringLit:
		return c.types.StringConst(n.Value)
	case *ast.AtomLit:
		return c.types.AtomConst(n.Value)
	case *ast.BoolLit:
		return types.BoolConst(n.Value)
	case *ast.Negative:
		if c.literalType(n.Number) != types.Unknown {
			return c.types.NumberConst(c.LiteralValue(n))
		}
	case *ast.Bad:
	default:
		panic(noCase(n))
	}
	return types.Unknown
}

// scalar returns the type of a number or a string. In a table of data that is only its sort,
// since one type for each value would double the time and memory of the whole check.
func (c *checker) scalar(e ast.Expr, sort *types.Type) *types.Type {
	if c.inData {
		return c.record(e.Span().Start, sort)
	}
	return c.record(e.Span().Start, c.literalType(e))
}

const (
	exactItems = 8    // how many of a list's first items its type tells apart
	dataItems  = 1000 // past how many items, or constants, there is a table of data
)

func (c *checker) list(e *ast.List) *types.Type {
	exact := min(len(e.Items), exactItems)
	mark, rest := c.pushExprs(e.Items[:exact]), types.Never
	inData := c.inData
	for i, item := range e.Items[exact:] {
		c.inData = inData || exact+i >= dataItems
		rest = c.types.Join(rest, c.expr(item))
	}
	c.inData = inData
	t := types.EmptyList
	if e.Tail != nil {
		t = c.expr(e.Tail)
		if c.isOutside(t, types.AnyList) {
			d := c.mismatch(e.Tail, "the tail of a list must be a list, but this is `%s`", t)
			d.Hint = "in a list, `|` comes before the tail; bit-or needs parentheses there"
			c.pop(mark)
			return types.Unknown
		}
		t = c.types.Meet(t, types.AnyList)
	}
	if exact < len(e.Items) {
		t = c.types.List(c.types.Join(rest, c.types.ElemOf(t)))
	}
	return c.types.Limit(prepend(c.types, c.pop(mark), t))
}

// prepend returns the type of `[items | tail]`.
func prepend(table *types.Table, items []*types.Type, tail *types.Type) *types.Type {
	for i := len(items) - 1; i >= 0; i-- {
		tail = table.Cons(items[i], tail)
	}
	return tail
}

func (c *checker) selection(e *ast.Select) *types.Type {
	x := c.expr(e.X)
	t := c.types.FieldOf(x, e.Name.Name)
	if t == types.Term {
		c.suggest.checkField(x, e.Name)
	}
	if t != types.Never || c.types.Empty(x) {
		return t
	}
	if !c.dead {
		d := c.mismatch(e, "`%s` has no field `%s`", x, e.Name.Name)
		if x.Kind() == types.KindRecord {
			c.suggest.suggestNear(d, e.Name, c.types.FieldNames(x), nil)
		}
	}
	return types.Unknown
}
