package workbench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/letlang-go/letc/source"
)

func mustLoad(t testing.TB, text string) *Bench {
	t.Helper()
	b, found := Load(source.NewFile("g.y", []byte(text)), Options{})
	if found.HasErrors() {
		t.Fatal(found)
	}
	return b
}

// These inputs would take minutes if the work were quadratic, or overflow a stack if it recursed.
func TestLongAndDeepInputs(t *testing.T) {
	const n = 200_000
	const head = "%token N /[a-z]+/\n%skip /\\s+/\n"
	for _, test := range []struct {
		name, grammar, input string
		errors, depth, named int
	}{
		{"nesting", "%%\ne: '(' e[x] ')' | N", strings.Repeat("(", n) + "a" + strings.Repeat(")", n), 0, n + 1, n},
		{"nesting left open", "%%\ne: '(' e[x] ')' | N", strings.Repeat("(", 4000) + "a", 1, 4001, 4000},
		{"nesting left open, too deep to mend", "%%\ne: '(' e[x] ')' | N", strings.Repeat("(", n) + "a", 1, 2, 0},
		{"a rule that names itself on the left", "%%\ns: l N -> S\nl: l[x] ',' | ','", strings.Repeat(",", n) + "a", 0, 1, n - 1},
		{"a rule that names itself on the right", "%%\ns: l -> S\nl: ',' l[x] | N", strings.Repeat(",", n) + "a", 0, 1, n},
		{"soft words that stay open", "%soft N \"k\"\n%%\ns: \"k\" s[x] '!' | N s[x] '?' | '.'", strings.Repeat("k ", n) + "." + strings.Repeat("!", n), 0, n + 1, n},
	} {
		t.Run(test.name, func(t *testing.T) {
			tree, errs := mustLoad(t, head+test.grammar).Parse(source.NewFile("in", []byte(test.input)), 0)
			named := 0
			for node := range tree.Root().All() {
				if node.FieldName() == "x" && tree.Root().Span().Contains(node.Span()) {
					named++
				}
			}
			if len(errs) != test.errors || tree.Depth() != test.depth || named != test.named {
				t.Errorf("%d errors, depth %d, %d named; want %d, %d, %d", len(errs), tree.Depth(), named, test.errors, test.depth, test.named)
			}
		})
	}
}

func TestAnEmptyFileMayNotTakeForEver(t *testing.T) {
	for _, last := range []string{"%empty", "'a'"} {
		for levels, refused := range map[int]bool{10: false, 40: true} {
			text := "%skip /x/\n%%\n"
			for i := range levels {
				text += fmt.Sprintf("r%d: r%d r%[2]d\n", i, i+1)
			}
			b, found := Load(source.NewFile("g.y", fmt.Appendf(nil, "%sr%d: %s", text, levels, last)), Options{})
			if (b.Language == nil) != refused || refused && found[0].Code != "limit" {
				t.Errorf("%d levels above %s give %v", levels, last, found)
			}
		}
	}
}
