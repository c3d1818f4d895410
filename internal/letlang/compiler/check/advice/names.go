// Package advice words the hints and fixes about names and imports. It reads only syntax.
package advice

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/gen"
	"github.com/letlang-go/letc/internal/letlang/runtime/std"
	"github.com/letlang-go/letc/internal/text"
)

// A Habit is a name from other languages, with what Letlang has in its place or else a hint.
type Habit struct {
	names      string // between spaces, in lower case
	word, hint string
}

// ValueHabits are for names in expressions.
var ValueHabits = []Habit{
	{"true", "true", ""},
	{"false", "false", ""},
	{"ok", "@ok", ""},
	{"error", "@error", ""},
	{"null nil none undefined", "", "Letlang has no such value; use an atom, such as `@none`"},
	{"return", "", "Letlang has no `return`; a block yields its last expression"},
}

// ClassHabits are for names in types.
var ClassHabits = []Habit{
	{"str", "string", ""},
	{"integer i32 i64 int32 int64", "int", ""},
	{"float double num f32 f64 float32 float64", "number", ""},
	{"any", "term", ""},
	{"array vec", "list", ""},
	{"ok", "@ok", ""},
	{"void unit nil none", "", "a function with nothing to yield usually yields `@ok`"},
	{"tuple", "", "a class of tuples is written as one, as in `(int, string)`"},
	{"function fn", "", "a class of functions is written as in `func[(int) -> string]`"},
}

// LibraryHabits are for names in a standard module. Each applies only in one that has its word.
var LibraryHabits = []Habit{
	{"reduce foldl fold_left inject combine", "fold", ""},
	{"len size count", "length", ""},
	{"len length count", "size", ""},
	{"nth get index", "at", ""},
	{"at nth lookup find", "get", ""},
	{"skip", "drop", ""},
	{"for_each foreach iter", "each", ""},
	{"insert set add", "put", ""},
	{"append add", "push", ""},
	{"delete erase", "remove", ""},
	{"has has_key member includes", "contains", ""},
	{"strip", "trim", ""},
	{"substring substr", "slice", ""},
	{"first head hd tail rest tl", "at", "a pattern such as `[first | rest]` takes a list apart, and `at` gives the item at a position"},
	{"contains member includes has", "any", "`item in items` searches a list, and `any` applies a test to its items"},
	{"append concat", "flatten", "`a ++ b` joins two lists, and `flatten` joins any number"},
}

// Translate advises on a name by the first habit that has it and that applies. It reports whether there is one.
func Translate(d *diag.Diagnostic, id *ast.Ident, habits []Habit, applies func(word string) bool) bool {
	for _, h := range habits {
		if !slices.Contains(strings.Fields(h.names), strings.ToLower(id.Name)) || applies != nil && !applies(h.word) {
			continue
		}
		if h.hint != "" {
			d.Hint = h.hint
		} else {
			Spelling(d, id, h.word)
		}
		return true
	}
	return false
}

// Spelling offers to write another name.
func Spelling(d *diag.Diagnostic, at ast.Node, meant string) {
	d.Message += "; " + text.DidYouMean(meant)
	d.Fix = diag.Replacement(fmt.Sprintf("write `%s`", meant), at.Span(), meant)
}

// Library returns the declarations of the standard library, in order of module, that have a public name.
func Library(name string) []Declaration { return library()[name] }

// A Declaration is that of a public name in a standard module.
type Declaration struct {
	Module string
	Def    ast.Definition
}

var library = sync.OnceValue(func() map[string][]Declaration {
	names := map[string][]Declaration{}
	for _, module := range std.Modules() {
		src, _ := std.Source(module)
		unit, _ := gen.Parse(module, src)
		for _, stmt := range unit.Stmts {
			switch stmt := stmt.(type) {
			case *ast.LetDecl:
				if stmt.Pub {
					names[stmt.Name.Name] = append(names[stmt.Name.Name], Declaration{module, stmt.Def})
				}
			case *ast.ExportDecl: // of constants, which have no Def
				for _, id := range stmt.Names {
					names[id.Name] = append(names[id.Name], Declaration{Module: module})
				}
			}
		}
	}
	return names
})
