package codegen

import (
	"maps"
	"slices"
	"strconv"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// fields returns whether x is a record with the named fields, and no others if
// exact, and then those fields.
func (b *body) fields(x operand, names []string, exact bool) (test operand, fields []operand) {
	var tests []operand
	if exact {
		tests = append(tests, b.ask(x, "IsRecordOf(%d)", len(names)))
	} else if len(names) == 0 {
		tests = append(tests, b.ask(x, "IsRecord()"))
	}
	for _, name := range names {
		tests, fields = append(tests, b.ask(x, "HasField(%q)", name)), append(fields, b.part(x, "Field(%q)", name))
	}
	return all(tests...), fields
}

// hasFields reports whether x is proved to be a record with the named fields.
func (b *body) hasFields(x operand, names ...string) bool {
	anyValue := func(name string) types.Field { return types.Field{Name: name, Type: types.Term} }
	return b.proved(x, b.types.Record(mapped(names, anyValue), true))
}

func (b *body) selectField(e *ast.Select) operand {
	x, name := b.expr(e.X), e.Name.Name
	if b.hasFields(x, name) {
		return goExpr(boxed, "%s.Field(%q)", b.value(x), name)
	}
	return b.try(e, boxed, "rt.Select(%s, %q)", b.value(x), name)
}

func (b *body) record(e *ast.NamedTuple) operand {
	byName := map[string]operand{}
	for _, field := range e.Fields {
		byName[field.Name.Name] = b.expr(field.Value)
	}
	shape := rt.Shape(slices.Sorted(maps.Keys(byName)))
	items := mapped(shape, func(name string) operand { return byName[name] })
	if values, ok := knownValues(items); ok {
		return known(shape.Record(values...))
	}
	if b.buildsInline(items) {
		return goExpr(boxed, "%s.RecordIn([]rt.Value{{}, %s, {}})", b.shape(shape), b.values(items))
	}
	return goExpr(boxed, "%s.Record(%s)", b.shape(shape), b.values(items))
}

// shape returns the Go for a shape.
func (g *generator) shape(names rt.Shape) string {
	list := join(names, strconv.Quote)
	return g.global(globalKey{role: "Shape", text: list}, func(name string) {
		g.addVar(name, "&rt.Shape{%s}", list)
	})
}
