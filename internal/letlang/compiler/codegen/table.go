package codegen

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// A table translates a vast pattern to the steps of an rt.Match, as the pattern's
// tests cannot be split over Go functions.
type table struct {
	*matcher
	state operand    // the rt.Match
	parts int        // how many it holds after the steps so far
	steps []rt.Value // not yet run
}

// isVast reports whether p is to be matched by a table.
func (m *matcher) isVast(p ast.Pattern) bool {
	nodes := 0
	ast.Inspect(p, func(n ast.Node) bool {
		nodes++
		_, evaluated := n.(*ast.EvalPattern)
		return !evaluated
	})
	return nodes > m.limits.pattern
}

func (m *matcher) matchByTable(p ast.Pattern, x operand) {
	m.settle()
	t := table{matcher: m, state: variable(m.define("match", codef("&rt.Match{%s}", m.value(x))), boxed), parts: 1}
	t.add(p, 0)
	t.flush()
}

func (t *table) flush() {
	if len(t.steps) > 0 {
		t.tests = append(t.tests, t.ask(t.state, "Run(%s)", t.literal(rt.List(t.steps...))))
		t.steps = nil
	}
}

// step adds a step that finds some parts, and returns the index of the first.
func (t *table) step(test string, part int, arg rt.Value, finds int) int {
	t.steps = append(t.steps, rt.Tuple(rt.Atom(test), rt.Int(part), arg))
	t.parts += finds
	return t.parts - finds
}

// add matches a part against p.
func (t *table) add(p ast.Pattern, part int) {
	switch p := p.(type) {
	case *ast.Wildcard:
	case *ast.Ident:
		t.match(p, t.part(t.state, "Part(%d)", part))
	case *ast.EvalPattern:
		t.flush()
		t.match(p, t.part(t.state, "Part(%d)", part))
	case *ast.ParenPattern:
		t.add(p.X, part)
	case *ast.TuplePattern:
		test := "tuple"
		if p.Rest != nil {
			test = "prefix"
		}
		first := t.step(test, part, rt.Int(len(p.Items)), len(p.Items))
		for i, item := range p.Items {
			t.add(item, first+i)
		}
	case *ast.NamedTuplePattern:
		t.addRecord(p, part)
	case *ast.ListPattern:
		t.addList(p, part)
	case ast.Literal, *ast.Negative:
		t.step("equal", part, t.module.LiteralValue(p), 0)
	default:
		panic(unknownNode(p))
	}
}

func (t *table) addRecord(p *ast.NamedTuplePattern, part int) {
	test := "record"
	if p.Rest != nil {
		test = "fields"
	}
	names := make([]rt.Value, len(p.Fields))
	for i, field := range p.Fields {
		names[i] = rt.String(field.Name.Name)
	}
	first := t.step(test, part, rt.Tuple(names...), len(names))
	for i, field := range p.Fields {
		t.add(field.Pattern, first+i)
	}
}

func (t *table) addList(p *ast.ListPattern, part int) {
	for _, item := range p.Items {
		head := t.step("cons", part, rt.Tuple(), 2)
		t.add(item, head)
		part = head + 1
	}
	switch {
	case p.Tail != nil:
		t.add(p.Tail, part)
	case p.Rest == nil:
		t.step("equal", part, rt.Empty(), 0)
	default:
		t.step("list", part, rt.Tuple(), 0)
	}
}
