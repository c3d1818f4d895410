package codegen

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// The tests of one pattern cannot be split over Go functions. So a vast pattern
// becomes data: a template for [rt.Match].

// isVast reports whether p is to become a template. One that evaluates an expression cannot.
func (m *matcher) isVast(p ast.Pattern) bool {
	nodes, evaluates := 0, false
	ast.Inspect(p, func(n ast.Node) bool {
		_, isEval := n.(*ast.EvalPattern)
		nodes, evaluates = nodes+1, evaluates || isEval
		return !evaluates
	})
	return nodes > m.limits.pattern && !evaluates
}

func (m *matcher) matchByTemplate(p ast.Pattern, x operand) {
	m.settle()
	var names []*ast.Ident
	template := known(m.template(p, &names))
	found := m.define("found", codef("make([]rt.Value, %d)", len(names)))
	m.tests = append(m.tests, goExpr(boolean, "rt.Match(%s, %s, %s)", m.value(template), m.value(x), found))
	for i, name := range names {
		m.bindings = append(m.bindings, binding{name, goExpr(boxed, "%s[%d]", found, i)})
	}
}

// template returns that of p, and appends the names that it binds.
func (m *matcher) template(p ast.Pattern, names *[]*ast.Ident) rt.Value {
	inner := func(p ast.Pattern) rt.Value { return m.template(p, names) }
	switch p := p.(type) {
	case *ast.Wildcard:
		return rt.Empty()
	case *ast.Ident:
		*names = append(*names, p)
		return rt.List(rt.Int(len(*names) - 1))
	case *ast.ParenPattern:
		return inner(p.X)
	case *ast.TuplePattern:
		return rt.Tuple(rt.Tuple(mapped(p.Items, inner)...), rt.Bool(p.Rest != nil))
	case *ast.NamedTuplePattern:
		fields := mapped(p.Fields, func(f *ast.FieldPattern) rt.Field { return rt.Field{Name: f.Name.Name, Value: inner(f.Pattern)} })
		return rt.Tuple(rt.Record(fields...), rt.Bool(p.Rest != nil))
	case *ast.ListPattern:
		items := rt.List(mapped(p.Items, inner)...)
		if p.Tail != nil {
			return rt.Tuple(items, rt.Tuple(inner(p.Tail)))
		}
		return rt.Tuple(items, rt.Bool(p.Rest != nil))
	}
	return m.module.LiteralValue(p)
}
