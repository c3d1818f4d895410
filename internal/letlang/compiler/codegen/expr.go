package codegen

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// expr writes the statements that evaluate e, and returns its value.
func (b *body) expr(e ast.Expr) operand {
	x := b.evaluate(e)
	x.typ = b.module.TypeOf(e)
	if len(x.text) > maxInline && x.known == nil {
		return b.name("v", x)
	}
	return x
}

func (b *body) evaluate(e ast.Expr) operand {
	defer func() { b.depth-- }()
	if b.descend(e) {
		return b.split(func(part *body) { part.into(e, nil) })
	}
	switch e := e.(type) {
	case ast.Literal:
		return known(b.module.LiteralValue(e))
	case ast.Ref:
		return b.reference(b.module.SymbolOf(e))
	case *ast.Paren:
		return b.expr(e.X)
	case *ast.Tuple:
		items := mapped(e.Items, b.expr)
		if values, ok := knownValues(items); ok {
			return known(rt.Tuple(values...))
		}
		return b.tuple(items)
	case *ast.NamedTuple:
		return b.record(e)
	case *ast.List:
		return b.list(e.Items, e.Tail)
	case *ast.Unary:
		return b.unary(e)
	case *ast.Binary:
		return b.binary(e)
	case *ast.Select:
		return b.try(e, boxed, "rt.Select(%s, %q)", b.value(b.expr(e.X)), e.Name.Name)
	case *ast.Bind:
		return b.bind(e)
	case *ast.Is:
		test := b.test(e, b.name("v", b.expr(e.X)), b.module.TypeOf(e.Type))
		if e.Not {
			return not(test)
		}
		return test
	case *ast.Throw:
		b.throw(e, "rt.Throw(%s)", b.value(b.expr(e.X)))
		return unreachable(boxed)
	case *ast.Call:
		return b.call(b.invocation(e, nil), nestedContext)
	case *ast.Pipe:
		return b.call(b.invocation(e.Call, e.X), nestedContext)
	case *ast.Perform:
		return b.perform(e)
	case *ast.Spawn:
		return b.spawn(e)
	case *ast.Block:
		rest := b.statements(e.Exprs)
		if len(rest) > 1 {
			return b.split(func(part *body) { part.blockInto(rest, nil) })
		}
		return b.expr(rest[0])
	case *ast.Let:
		b.letGuard(e)
		return b.expr(e.Body)
	case *ast.Match, *ast.Cond, *ast.Receive, *ast.Do:
		to := b.newTarget(e)
		b.into(e, to)
		b.endLabel(to.done)
		return to.result
	}
	panic(unknownNode(e))
}

// unknownNode returns what a switch over nodes panics with, at one that it lacks.
func unknownNode(n ast.Node) string { return fmt.Sprintf("codegen: unexpected node %T", n) }

// unreachable stands for the value of code that control does not leave.
func unreachable(r rep) operand { return variable(plain("unreachable"), r) }

func (b *body) reference(sym *check.Symbol) operand {
	switch sym.Kind {
	case check.Const:
		return b.constant(sym)
	case check.Func:
		return variable(plain(b.funcValue(sym)), boxed)
	}
	return b.lookup(sym)
}

// knownValues returns the values of xs, if all can be kept in an rt.Literal.
func knownValues(xs []operand) ([]rt.Value, bool) {
	values := make([]rt.Value, len(xs))
	for i, x := range xs {
		if !x.isLiteral() {
			return nil, false
		}
		values[i] = *x.known
	}
	return values, true
}

// isLiteral reports whether x is known, and reads back from its text. -0 does not,
// and neither does a large float, which would no longer overflow to inf.
func (x operand) isLiteral() bool {
	return x.known != nil && !isNegativeZero(x.known.Float()) && !x.known.IsLargeFloat()
}

// list evaluates `[written | rest]`, where rest may be nil.
func (b *body) list(written []ast.Expr, rest ast.Expr) operand {
	var items []operand
	runs := b.longList(written)
	if runs == nil {
		items = mapped(written, b.expr)
	}
	tail := known(rt.Empty())
	if rest != nil {
		tail = b.keep(b.expr(rest))
		b.require(b.isList(tail), rest, "rt.BadTail(%s)", b.value(tail))
	}
	for _, run := range slices.Backward(runs) {
		if run.known != nil && tail.isKnownList() {
			tail = known(rt.Append(*run.known, *tail.known))
		} else {
			tail = b.name("v", goExpr(boxed, "rt.Append(%s, %s)", b.value(run), b.value(tail)))
		}
	}
	for len(items) > 0 && items[len(items)-1].isLiteral() && tail.isKnownList() {
		tail, items = known(rt.Cons(*items[len(items)-1].known, *tail.known)), items[:len(items)-1]
	}
	switch {
	case len(items) == 0:
		return tail
	case len(items) == 1 && b.optimize && b.symbol.Kind != check.Const: // A constant has no process.
		return goExpr(boxed, "c.Cons(%s, %s)", b.value(items[0]), b.value(tail))
	}
	return goExpr(boxed, "rt.Prepend(%s, %s)", b.value(tail), b.values(items))
}

func (x operand) isKnownList() bool { return x.known != nil && x.known.IsList() }

func (b *body) record(e *ast.NamedTuple) operand {
	byName := map[string]operand{}
	for _, field := range e.Fields {
		byName[field.Name.Name] = b.expr(field.Value)
	}
	names := rt.Shape(slices.Sorted(maps.Keys(byName)))
	items := mapped(names, func(name string) operand { return byName[name] })
	if values, ok := knownValues(items); ok {
		return known(names.Record(values...))
	}
	quoted := join(names, strconv.Quote)
	shape := b.global(globalKey{role: "Shape", text: quoted}, func(name string) { b.addVar(name, "&rt.Shape{%s}", quoted) })
	return goExpr(boxed, "%s.Record(%s)", shape, b.values(items))
}
