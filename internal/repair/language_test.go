package repair_test

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/testkit/golden"
	"github.com/letlang-go/letc/internal/testkit/treecheck"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

// languages holds the grammars that have been loaded, by name.
var languages sync.Map

// fileNames holds the examples whose grammar is not named after their folder.
var fileNames = map[string]string{"golang": "go", "jsontree": "json"}

// language loads testdata/NAME.y, or else the example of that name.
func language(tb testing.TB, name string) *workbench.Bench {
	if known, found := languages.Load(name); found {
		return known.(*workbench.Bench)
	}
	file, err := source.ReadFile(filepath.Join("testdata", name+".y"))
	if err != nil {
		file, err = source.ReadFile(filepath.Join("..", "..", "examples", name, cmp.Or(fileNames[name], name)+".y"))
	}
	if err != nil {
		tb.Fatal(err)
	}
	b, errs := workbench.Load(file, workbench.Options{})
	if errs.HasErrors() {
		tb.Fatal(errs)
	}
	languages.Store(name, b)
	return b
}

func read(tb testing.TB, path ...string) string {
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// mend returns a text's errors, and the text with their fixes.
func mend(b *workbench.Bench, src string) (diag.List, string) {
	_, errs := b.Parse(source.NewFile("a", []byte(src)), 0)
	return errs, string(diag.Apply([]byte(src), errs.Edits()))
}

// TestCases checks testdata/cases.txt. A case is "=== GRAMMAR: name" and a wrong
// input. UPDATE=1 writes what follows: its errors, and the input with their fixes.
func TestCases(t *testing.T) {
	path := filepath.Join("testdata", "cases.txt")
	var out strings.Builder
	for _, chunk := range strings.Split(read(t, path), "=== ")[1:] {
		head, rest, _ := strings.Cut(chunk, "\n")
		name, _, _ := strings.Cut(head, ":")
		src, _, _ := strings.Cut(rest, "--- errors\n")
		b := language(t, name)
		errs, fixed := mend(b, src)
		out.WriteString("=== " + head + "\n" + src + "--- errors\n")
		if err := errs.WriteText(&out, false); err != nil {
			t.Fatal(err)
		}
		out.WriteString("--- fixed\n" + fixed + "\n")

		lacksFix := slices.ContainsFunc(errs, func(d diag.Diagnostic) bool { return d.Fix == nil })
		if left, _ := mend(b, fixed); len(errs) == 0 || len(left) > 0 && !lacksFix {
			t.Errorf("%s: %d errors, and after the fixes %v", head, len(errs), left)
		}
		asSaved := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
		if _, got := mend(b, asSaved(src)); got != asSaved(fixed) {
			t.Errorf("%s: with CRLF and a byte-order mark, the fixes give %q", head, got)
		}
	}
	golden.Check(t, path, out.String())
}

// checkMended checks what a tree builder and an editor rely on, whatever the text.
func checkMended(t *testing.T, b *workbench.Bench, src string) {
	t.Helper()
	tree, errs := b.Parse(source.NewFile("a", []byte(src)), 0)
	treecheck.Properties(t, tree)
	if _, skipped := diag.Applicable([]byte(src), errs.Edits()); len(skipped) > 0 {
		t.Errorf("%q: the edits of %v overlap", src, errs)
	}
	if len(errs) == 0 || slices.ContainsFunc(errs, func(d diag.Diagnostic) bool { return d.Fix == nil || d.More }) {
		return
	}
	fixed := string(diag.Apply([]byte(src), errs.Edits()))
	if left, _ := mend(b, fixed); len(left) > 0 {
		t.Errorf("%q becomes %q, which has %v", src, fixed, left)
	}
}

func FuzzMended(f *testing.F) {
	names := []string{"python", "config", "sql", "script"}
	for i, name := range names {
		f.Add(uint8(i), samples(f, name)[0])
	}
	f.Fuzz(func(t *testing.T, which uint8, src string) {
		checkMended(t, language(t, names[int(which)%len(names)]), src)
	})
}

func TestNoFixThatChangesNothing(t *testing.T) {
	for _, src := range []string{"<b=>\n"} {
		errs, _ := mend(language(t, "context"), src)
		if len(errs) != 1 || errs[0].Fix != nil || !strings.Contains(errs[0].Hint, "the lexer") {
			t.Errorf("%q: got %#v", src, errs)
		}
	}
}

// TestContextualTokenIsReadOnce has fixes after which the lexer could read a regular expression again, in another way.
func TestContextualTokenIsReadOnce(t *testing.T) {
	checkMended(t, language(t, "javascript"), "/x/{ \n` ")
}

func TestErrorWithinALineEnd(t *testing.T) {
	errs, fixed := mend(language(t, "ends"), "a\r\nb")
	if len(errs) != 1 || fixed != "a\rb" {
		t.Errorf("got %v, and %q", errs, fixed)
	}
}

// TestTokensOfAFilter has a filter put a semicolon at the end of each line that ends in a name or a brace.
func TestTokensOfAFilter(t *testing.T) {
	const grammar = "%token NAME /[a-z]+/\n%skip /\\s+/\n%%\nfile: (item ';')*\n" +
		"item: NAME | NAME '(' (NAME ',')* NAME? ')' | \"if\" NAME '{' file '}' (\"else\" '{' file '}')?\n"
	b, errs := workbench.Load(source.NewFile("g.y", []byte(grammar)), workbench.Options{})
	if errs.HasErrors() {
		t.Fatal(errs)
	}
	b.Language.Filter = func(file *source.File, tokens iter.Seq[front.Coded]) iter.Seq[front.Coded] {
		return func(yield func(front.Coded) bool) {
			for token := range tokens {
				rest := file.Text()[token.Span.End:]
				endsLine := strings.HasPrefix(rest, "\n") && !strings.Contains("(,{", file.Slice(token.Span))
				if !yield(token) || endsLine && !yield(front.Coded{Code: ';', Span: token.Span.Sub(token.Span.Len(), token.Span.Len())}) {
					return
				}
			}
		}
	}
	for src, want := range map[string]string{
		"f(\n  a,\n  b\n)\n":          "f(\n  a,\n  b,\n)\n",
		"if a\n\n\n{\n  b\n}\n":       "if a {\n  b\n}\n",
		"if a {\n}\nelse {\n  b\n}\n": "if a {\n} else {\n  b\n}\n",
	} {
		if errs, fixed := mend(b, src); len(errs) != 1 || fixed != want || strings.Contains(errs[0].Fix.Message, ";") {
			t.Errorf("%q becomes %q, by %v", src, fixed, errs)
		}
	}
}
