package codegen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
	"github.com/letlang-go/letc/internal/letlang/runtime/std"
)

// builtins holds, for each built-in class that has no parts, its name in the
// runtime and the method that tests for it.
var builtins = [...]struct{ class, test string }{
	types.KindNever:  {class: "rt.Not(rt.Term)"},
	types.KindTerm:   {class: "rt.Term"},
	types.KindBool:   {"rt.BoolClass", "IsBool()"},
	types.KindAtom:   {"rt.AtomClass", "Is(rt.AtomKind)"},
	types.KindNumber: {"rt.NumberClass", "IsNumber()"},
	types.KindInt:    {"rt.IntClass", "IsInt()"},
	types.KindString: {"rt.StringClass", "IsString()"},
	types.KindPid:    {"rt.PidClass", "Is(rt.PidKind)"},
	types.KindIocap:  {"rt.IOCapClass", "Is(rt.IOCapKind)"},
}

func isBuiltin(t *types.Type) bool { return int(t.Kind()) < len(builtins) }

// staticClass returns the Go for the rt.Class of t, in which type parameters
// are still to be replaced.
func (g *generator) staticClass(t *types.Type) string {
	if isBuiltin(t) {
		return builtins[t.Kind()].class
	}
	if t.Kind() == types.KindParam {
		return fmt.Sprintf("rt.Param(%d)", t.Index())
	}
	hint := strings.Trim(notInWord.ReplaceAllString(t.String(), "_"), "_")
	return g.global(globalKey{role: "Class_" + hint[:min(len(hint), 24)], class: t}, func(name string) {
		g.addVar(name, "%s", g.buildClass(t))
	})
}

func (g *generator) classList(ts []*types.Type) string { return join(ts, g.staticClass) }

// makers holds the runtime's function for each kind of class that is made of its parts alone.
var makers = map[types.Kind]string{
	types.KindList: "rt.ListOf", types.KindTuple: "rt.TupleOf", types.KindFunc: "rt.FuncOf",
	types.KindUnion: "rt.Union", types.KindIntersection: "rt.Intersection", types.KindNot: "rt.Not",
}

func (g *generator) buildClass(t *types.Type) string {
	switch kind, isCollection := g.collectionKind(t); {
	case isCollection:
		return fmt.Sprintf("rt.CollectionOf(%s, %s)", kind, g.classList(t.Parts()))
	case t.Kind() == types.KindClass:
		return g.classDef(t.Class()) + ".Of(" + g.classList(t.Parts()) + ")"
	case t.Kind() == types.KindRecord:
		return fmt.Sprintf("rt.RecordOf(rt.Shape{%s}, %s)",
			join(t.Fields(), func(f types.Field) string { return strconv.Quote(f.Name) }),
			join(t.Fields(), func(f types.Field) string { return g.staticClass(f.Type) }))
	case t.IsConst():
		return "rt.Constant(" + g.value(constantOf(t)).text + ")"
	case makers[t.Kind()] != "":
		return makers[t.Kind()] + "(" + g.classList(t.Parts()) + ")"
	}
	panic(fmt.Sprintf("codegen: %s is no class that a program can declare", t))
}

// collectionKind returns the Go for the rt.Kind of t, if that is a class of
// std::prim. The runtime tests those, whatever their declarations say.
func (g *generator) collectionKind(t *types.Type) (kind string, ok bool) {
	if t.Kind() != types.KindClass || g.classDecls[t.Class()].Module.Std != std.Prim {
		return "", false
	}
	return "rt." + capitalised(t.Class().Name) + "Kind", true
}

func (g *generator) classDef(class *types.Class) string {
	sym := g.classDecls[class]
	return g.global(globalKey{role: "_class", symbol: sym}, func(name string) {
		g.addVar(name, "&rt.ClassDef{Name: %q}", g.displayName(sym))
		g.link("%s.Base = %s", name, g.staticClass(class.Base))
		if class.Refined {
			g.link("%s.Clauses = %s", name, g.entry(sym))
		}
	})
}

func constantOf(t *types.Type) operand {
	switch t.Kind() {
	case types.KindNumberConst:
		return known(t.Number())
	case types.KindStringConst:
		return known(rt.String(t.Text()))
	case types.KindAtomConst:
		return known(rt.Atom(t.Text()))
	}
	return knownBool(t == types.True)
}

// class returns the Go for the rt.Class of t, under the current type arguments.
func (b *body) class(t *types.Type) code {
	switch {
	case t.Kind() == types.KindParam:
		return b.typeParams[t.Index()]
	case t.Generic():
		return callOf(plain(b.staticClass(t)+".With"), b.typeParams...)
	}
	return plain(b.staticClass(t))
}
