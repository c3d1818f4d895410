package gen

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/source"
)

// Containers

func (b *builder) paren(open source.Span, x ast.Expr, close source.Span) ast.Expr {
	n := b.slabs.paren.new(b)
	n.Extent, n.X = extent(open, close), x
	return n
}

func (b *builder) emptyTuple(open, close source.Span) ast.Expr {
	n := b.slabs.tuple.new(b)
	n.Extent = extent(open, close)
	return n
}

func (b *builder) tuple(open source.Span, first ast.Expr, rest list, close source.Span) ast.Expr {
	n := b.slabs.tuple.new(b)
	n.Extent, n.Items = extent(open, close), b.exprs.takeAfter(b, first, rest)
	return n
}

func (b *builder) emptyNamedTuple(open, close source.Span) ast.Expr {
	n := b.slabs.namedTuple.new(b)
	n.Extent = extent(open, close)
	return n
}

func (b *builder) namedTuple(open source.Span, fields list, close source.Span) ast.Expr {
	n := b.slabs.namedTuple.new(b)
	n.Extent, n.Fields = extent(open, close), b.fields.take(b, fields)
	return n
}

func (b *builder) field(name source.Span, value ast.Expr) list {
	n := b.slabs.field.new(b)
	n.Extent, n.Name, n.Value = extent(name, value.Span()), b.ident(name), value
	return b.fields.push(n)
}

func (b *builder) emptyList(open, close source.Span) ast.Expr {
	n := b.slabs.list.new(b)
	n.Extent = extent(open, close)
	return n
}

func (b *builder) list(open source.Span, items list, tail ast.Expr, close source.Span) ast.Expr {
	n := b.slabs.list.new(b)
	n.Extent, n.Items, n.Tail = extent(open, close), b.exprs.take(b, items), tail
	return n
}

// Operators

func (b *builder) unary(op ast.Op, tok source.Span, x ast.Expr) ast.Expr {
	n := b.slabs.unary.new(b)
	n.Extent, n.Op, n.X = extent(tok, x.Span()), op, x
	if op == ast.Neg {
		n.X = b.negated(x)
	}
	return n
}

func (b *builder) binary(x ast.Expr, op ast.Op, tok source.Span, y ast.Expr) ast.Expr {
	n := b.slabs.binary.new(b)
	n.Extent, n.Op, n.OpStart, n.X, n.Y = b.link(x.Span(), y.Span()), op, tok.Start, x, y
	return n
}

func (b *builder) bind(left, value ast.Expr) ast.Expr {
	pattern, span := b.pattern(left), left.Span()
	b.settle(span)
	n := b.slabs.bind.new(b)
	n.Extent, n.Pattern, n.Value = extent(span, value.Span()), pattern, value
	return n
}

func (b *builder) is(x ast.Expr, not bool, typ ast.Type) ast.Expr {
	n := b.slabs.is.new(b)
	n.Extent, n.X, n.Not, n.Type = b.link(x.Span(), typ.Span()), x, not, typ
	return n
}

func (b *builder) pipe(x, call ast.Expr) ast.Expr {
	c := call.(*ast.Call)
	n := b.slabs.pipe.new(b)
	n.Extent, n.X, n.Call = b.link(x.Span(), c.Span()), x, c
	return n
}

func (b *builder) throw(keyword source.Span, x ast.Expr) ast.Expr {
	return &ast.Throw{Extent: extent(keyword, x.Span()), X: x}
}

func (b *builder) selectField(x ast.Expr, name source.Span) ast.Expr {
	n := b.slabs.sel.new(b)
	n.Extent, n.X, n.Name = b.link(x.Span(), name), x, b.ident(name)
	return n
}

// Calls

func (b *builder) call(name ast.Expr, args list, close source.Span) *ast.Call {
	n := b.slabs.call.new(b)
	n.Extent, n.Func, n.Args = extent(name.Span(), close), asRef(name), b.exprs.take(b, args)
	return n
}

func (b *builder) genericCall(name ast.Expr, less source.Span, types list, greater source.Span, args list, close source.Span) ast.Expr {
	call := b.call(name, args, close)
	call.TypeArgs = b.typeArgs(less, types, greater)
	return call
}

func (b *builder) perform(keyword source.Span, call ast.Expr) ast.Expr {
	return &ast.Perform{Extent: extent(keyword, call.Span()), Call: call.(*ast.Call)}
}

func (b *builder) spawn(keyword source.Span, call ast.Expr) ast.Expr {
	return &ast.Spawn{Extent: extent(keyword, call.Span()), Call: call.(*ast.Call)}
}

func (b *builder) recurse(keyword source.Span, args list, close source.Span) ast.Expr {
	n := b.slabs.recurse.new(b)
	n.Extent, n.Args = extent(keyword, close), b.exprs.take(b, args)
	return n
}

func (b *builder) final(keyword source.Span, x ast.Expr, close source.Span) ast.Expr {
	n := b.slabs.final.new(b)
	n.Extent, n.X = extent(keyword, close), x
	return n
}

// Blocks, and the forms that hold blocks or clauses

func (b *builder) block(open source.Span, exprs list, close source.Span) ast.Expr {
	n := b.slabs.block.new(b)
	n.Extent, n.Exprs = extent(open, close), b.exprs.take(b, exprs)
	return n
}

func (b *builder) let(keyword source.Span, constraints list, guard, body ast.Expr) ast.Expr {
	return &ast.Let{
		Extent: extent(keyword, body.Span()), Constraints: b.fieldTypes.take(b, constraints), Guard: guard, Body: body.(*ast.Block),
	}
}

func (b *builder) match(keyword source.Span, x ast.Expr, clauses list) ast.Expr {
	n := b.slabs.match.new(b)
	n.Extent, n.X, n.Clauses = through(keyword, clauses), x, b.clauses.take(b, clauses)
	return n
}

func (b *builder) cond(keyword source.Span, branches list, otherwise ast.Expr, close source.Span) ast.Expr {
	n := b.slabs.cond.new(b)
	n.Extent, n.Branches, n.Else = extent(keyword, close), b.branches.take(b, branches), otherwise
	return n
}

func (b *builder) branch(condition, body ast.Expr) list {
	n := b.slabs.branch.new(b)
	n.Extent, n.Condition, n.Body = extent(condition.Span(), body.Span()), condition, body
	return b.branches.push(n)
}

func (b *builder) receive(keyword source.Span, clauses list) *ast.Receive {
	return &ast.Receive{Extent: through(keyword, clauses), Clauses: b.clauses.take(b, clauses)}
}

func (b *builder) receiveAfter(keyword source.Span, clauses list, timeout, after ast.Expr) ast.Expr {
	n := b.receive(keyword, clauses)
	n.Timeout, n.After, n.End = timeout, after.(*ast.Block), after.Span().End
	return n
}

func (b *builder) do(keyword source.Span, body ast.Expr, intercepts list) *ast.Do {
	n := &ast.Do{Extent: extent(keyword, body.Span()), Body: body.(*ast.Block), Intercepts: b.intercepts.take(b, intercepts)}
	if count := len(n.Intercepts); count > 0 {
		n.End = n.Intercepts[count-1].End
	}
	return n
}

func (b *builder) doCatch(keyword source.Span, body ast.Expr, intercepts, catch list) ast.Expr {
	n := b.do(keyword, body, intercepts)
	n.Catch, n.End = b.clauses.take(b, catch), catch.end
	return n
}

func (b *builder) intercept(keyword source.Span, effect ast.Type, clauses list) {
	ref := effect.(*ast.RefType)
	b.intercepts.push(&ast.Intercept{
		Extent: through(keyword, clauses), Effect: ref.Name, TypeArgs: ref.TypeArgs, Clauses: b.clauses.take(b, clauses),
	})
}
