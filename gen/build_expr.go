package gen

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/source"
)

// Containers

func (b *builder) paren(open source.Span, x ast.Expr, close source.Span) ast.Expr {
	return b.slabs.paren.put(b, ast.Paren{Extent: extent(open, close), X: x})
}

func (b *builder) emptyTuple(open, close source.Span) ast.Expr {
	return b.slabs.tuple.put(b, ast.Tuple{Extent: extent(open, close)})
}

func (b *builder) tuple(open source.Span, first ast.Expr, rest list, close source.Span) ast.Expr {
	return b.slabs.tuple.put(b, ast.Tuple{Extent: extent(open, close), Items: b.exprs.takeAfter(b, first, rest)})
}

func (b *builder) emptyNamedTuple(open, close source.Span) ast.Expr {
	return b.slabs.namedTuple.put(b, ast.NamedTuple{Extent: extent(open, close)})
}

func (b *builder) namedTuple(open source.Span, fields list, close source.Span) ast.Expr {
	return b.slabs.namedTuple.put(b, ast.NamedTuple{Extent: extent(open, close), Fields: b.fields.take(b, fields)})
}

func (b *builder) field(name source.Span, value ast.Expr) list {
	return b.fields.push(b.slabs.field.put(b, ast.Field{Extent: extent(name, value.Span()), Name: b.ident(name), Value: value}))
}

func (b *builder) emptyList(open, close source.Span) ast.Expr {
	return b.slabs.list.put(b, ast.List{Extent: extent(open, close)})
}

func (b *builder) list(open source.Span, items list, tail ast.Expr, close source.Span) ast.Expr {
	return b.slabs.list.put(b, ast.List{Extent: extent(open, close), Items: b.exprs.take(b, items), Tail: tail})
}

// Operators

func (b *builder) unary(op ast.Op, tok source.Span, x ast.Expr) ast.Expr {
	if op == ast.Neg {
		x = b.negated(x)
	}
	return b.slabs.unary.put(b, ast.Unary{Extent: extent(tok, x.Span()), Op: op, X: x})
}

func (b *builder) binary(x ast.Expr, op ast.Op, tok source.Span, y ast.Expr) ast.Expr {
	return b.slabs.binary.put(b, ast.Binary{Extent: b.link(x.Span(), y.Span()), Op: op, OpStart: tok.Start, X: x, Y: y})
}

func (b *builder) bind(left, value ast.Expr) ast.Expr {
	pattern, span := b.pattern(left), left.Span()
	b.settle(span)
	return b.slabs.bind.put(b, ast.Bind{Extent: extent(span, value.Span()), Pattern: pattern, Value: value})
}

func (b *builder) is(x ast.Expr, not bool, typ ast.Type) ast.Expr {
	return b.slabs.is.put(b, ast.Is{Extent: b.link(x.Span(), typ.Span()), X: x, Not: not, Type: typ})
}

func (b *builder) pipe(x, call ast.Expr) ast.Expr {
	c := call.(*ast.Call)
	return b.slabs.pipe.put(b, ast.Pipe{Extent: b.link(x.Span(), c.Span()), X: x, Call: c})
}

func (b *builder) throw(keyword source.Span, x ast.Expr) ast.Expr {
	return &ast.Throw{Extent: extent(keyword, x.Span()), X: x}
}

func (b *builder) selectField(x ast.Expr, name source.Span) ast.Expr {
	return b.slabs.sel.put(b, ast.Select{Extent: b.link(x.Span(), name), X: x, Name: b.ident(name)})
}

// Calls

func (b *builder) call(name ast.Expr, args list, close source.Span) *ast.Call {
	return b.slabs.call.put(b, ast.Call{Extent: extent(name.Span(), close), Func: asRef(name), Args: b.exprs.take(b, args)})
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
	return b.slabs.recurse.put(b, ast.Recurse{Extent: extent(keyword, close), Args: b.exprs.take(b, args)})
}

func (b *builder) final(keyword source.Span, x ast.Expr, close source.Span) ast.Expr {
	return b.slabs.final.put(b, ast.Final{Extent: extent(keyword, close), X: x})
}

// Blocks, and the forms that hold blocks or clauses

func (b *builder) block(open source.Span, exprs list, close source.Span) ast.Expr {
	return b.slabs.block.put(b, ast.Block{Extent: extent(open, close), Exprs: b.exprs.take(b, exprs)})
}

func (b *builder) let(keyword source.Span, constraints list, guard, body ast.Expr) ast.Expr {
	return &ast.Let{
		Extent: extent(keyword, body.Span()), Constraints: b.fieldTypes.take(b, constraints), Guard: guard, Body: body.(*ast.Block),
	}
}

func (b *builder) match(keyword source.Span, x ast.Expr, clauses list) ast.Expr {
	return b.slabs.match.put(b, ast.Match{Extent: through(keyword, clauses), X: x, Clauses: b.clauses.take(b, clauses)})
}

func (b *builder) cond(keyword source.Span, branches list, otherwise ast.Expr, close source.Span) ast.Expr {
	return b.slabs.cond.put(b, ast.Cond{Extent: extent(keyword, close), Branches: b.branches.take(b, branches), Else: otherwise})
}

func (b *builder) branch(condition, body ast.Expr) list {
	return b.branches.push(b.slabs.branch.put(b, ast.Branch{Extent: extent(condition.Span(), body.Span()), Condition: condition, Body: body}))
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
