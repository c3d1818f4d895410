package check

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
)

// A habit is a name from other languages, with what Letlang has in its place or else a hint.
type habit struct {
	names      string // between spaces, in lower case
	word, hint string
}

var valueHabits = []habit{
	{"true", "true", ""},
	{"false", "false", ""},
	{"ok", "@ok", ""},
	{"error", "@error", ""},
	{"null nil none undefined", "", "Letlang has no such value; use an atom, such as `@none`"},
	{"return", "", "Letlang has no `return`; a block yields its last expression"},
}

var classHabits = []habit{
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

// libraryHabits are for names in a standard module. Each applies only in one that has its word.
var libraryHabits = []habit{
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

// translate advises on a name by the first habit that has it and that applies. It reports whether there is one.
func translate(d *diag.Diagnostic, id *ast.Ident, habits []habit, applies func(word string) bool) bool {
	for _, h := range habits {
		if !slices.Contains(strings.Fields(h.names), strings.ToLower(id.Name)) || applies != nil && !applies(h.word) {
			continue
		}
		if h.hint != "" {
			d.Hint = h.hint
		} else {
			suggestSpelling(d, id, h.word)
		}
		return true
	}
	return false
}
