package grep_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/examples/python"
	"github.com/letlang-go/letc/grep"
	"github.com/letlang-go/letc/internal/testkit/golden"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

func load(t *testing.T, path string) parse.Func {
	file, err := source.ReadFile(filepath.Join("..", path))
	if err != nil {
		t.Fatal(err)
	}
	b, found := workbench.Load(file, workbench.Options{})
	if b.Language == nil {
		t.Fatal(found)
	}
	return func(file *source.File) (*tree.Tree, diag.List) { return b.Parse(file, 0) }
}

// outcome returns what a pattern finds in a text or, after " => ", what a template makes of it.
func outcome(parser parse.Func, rule, input string) string {
	example, template, isRewrite := strings.Cut(strings.ReplaceAll(rule, "⏎", "\n"), " =>")
	pattern, err := grep.Compile(parser, example)
	if err != nil {
		return err.Error() + "\n"
	}
	whole, _ := parser(source.NewFile("in", []byte(input)))
	var out strings.Builder
	if !isRewrite {
		for _, m := range pattern.Find(whole) {
			fmt.Fprintf(&out, "%s %q", m.Node().Kind(), m.Text)
			for _, name := range "ABCFX" {
				if hole := m.Hole(string(name)); hole.Name != "" {
					fmt.Fprintf(&out, " %c=%q", name, hole.Text)
				}
			}
			out.WriteString("\n")
		}
		return out.String()
	}
	rewrite, err := pattern.Template(strings.TrimPrefix(template, " "))
	if err != nil {
		return err.Error() + "\n"
	}
	r := rewrite.Rewrite(whole, pattern.Find(whole))
	for _, d := range r.Refused {
		_, rest, _ := strings.Cut(d.Error(), "parse: ") // which is in the repair's words
		out.WriteString(strings.TrimSuffix(d.Error(), ": "+rest) + "\n")
	}
	return r.Text + out.String()
}

// TestCases runs testdata/*.txtar, whose first line is the path of a grammar. A section
// is named by a rule for [outcome], and holds an input, a line "----", and the outcome.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		parser := load(t, strings.TrimSpace(string(archive.Comment)))
		for i, c := range archive.Files {
			input, want, _ := strings.Cut(string(c.Data), "----\n")
			got := outcome(parser, c.Name, input)
			archive.Files[i].Data = []byte(input + "----\n" + got)
			if got != want && !golden.Update() {
				t.Errorf("%s: %s\n%s---- got\n%s---- want\n%s", path, c.Name, input, got, want)
			}
			// Another kind of line end gives the same text, with those line ends.
			crlf := outcome(parser, c.Name, strings.ReplaceAll(input, "\n", "\r\n"))
			if text, _, _ := strings.Cut(got, "in:"); strings.Contains(c.Name, " =>") && !strings.HasPrefix(got, "<") && !strings.HasPrefix(crlf, strings.ReplaceAll(text, "\n", "\r\n")) {
				t.Errorf("%s: %s\nwith CRLF: %q", path, c.Name, crlf)
			}
		}
		if golden.Update() {
			os.WriteFile(path, txtar.Format(archive), 0o666)
		}
	}
}

// A node's text, with holes in place of some nodes below it, is a pattern that finds
// that node. To rewrite it as itself is allowed, and gives the same tree.
func TestEachNodeFindsItself(t *testing.T) {
	for grammar, inputs := range map[string]string{
		"examples/python/python.y":         "examples/python/testdata/*.py",
		"examples/config/config.y":         "examples/config/testdata/sample.txt",
		"examples/golang/go.y":             "tree/repair.go",
		"examples/javascript/javascript.y": "examples/javascript/testdata/sample.txt",
	} {
		parser, random, tried := load(t, grammar), rand.New(rand.NewPCG(1, 2)), 0
		paths, _ := filepath.Glob(filepath.Join("..", inputs))
		for _, path := range paths {
			file, _ := source.ReadFile(path)
			whole, _ := parser(file)
			seen := map[string]bool{}
			for n := range whole.Root().All() {
				if !n.IsToken() && !seen[n.Kind()] && n.Text() != "" && len(n.Text()) < 400 && !isInString(n) {
					seen[n.Kind()] = true
					tried++
					findsItself(t, parser, n, withHoles(n, random))
				}
			}
		}
		if tried < 8 {
			t.Errorf("only %d patterns of %s", tried, grammar)
		}
	}
}

// isInString reports whether a node's text is read in another state of the lexer than the first.
func isInString(n tree.Node) bool { return strings.HasPrefix(n.Parent().Kind(), "Template") }

func withHoles(n tree.Node, random *rand.Rand) string {
	file, span := n.Tree().File(), n.Span()
	example := text.Indent(file, span.Start)
	for inner := range n.All() {
		at := inner.Span()
		if !inner.IsToken() && at.Len() > 0 && at != n.Span() && at.Start >= span.Start && !isInString(inner) && random.IntN(4) == 0 {
			example += file.Slice(source.Span{Start: span.Start, End: at.Start})
			if text.WouldJoin(example, "x") {
				example += " "
			}
			example += fmt.Sprintf("$H%d ", at.Start)
			span.Start = at.End
		}
	}
	return example + file.Slice(span)
}

func findsItself(t *testing.T, parser parse.Func, n tree.Node, example string) {
	pattern, err := grep.Compile(parser, example)
	if err != nil {
		t.Errorf("%q: %v", example, err)
		return
	}
	matches := slices.DeleteFunc(pattern.Find(n.Tree()), func(m grep.Match) bool { return m.Span != n.Span() })
	template, err := pattern.Template(example)
	if len(matches) != 1 || err != nil {
		t.Errorf("%q does not find the %s %q: %v", example, n.Kind(), n.Text(), err)
		return
	}
	r := template.Rewrite(n.Tree(), matches)
	if after, _ := parser(source.NewFile("", []byte(r.Text))); r.Refused != nil || after.Root().String() != n.Tree().Root().String() {
		t.Errorf("%q makes %q of %q: %v", example, r.Replacements[n.Span()], n.Text(), r.Refused)
	}
}

func TestLargeInputs(t *testing.T) {
	const n = 20_000
	list, nest := "["+strings.Repeat("1, ", n)+"2]\n", strings.Repeat("f(", n)+"x"+strings.Repeat(")", n)+"\n"
	indented := "if a:\n" + strings.Repeat(" ", 10*n)
	for _, c := range []struct{ rule, input, want string }{
		{"[$$$, 1, $$$, 1, $$$, 2, 2] => x", list, list},
		{"f($X) => g($X)", indented + "[" + strings.Repeat("f(1), ", n) + "]\n", indented + "[" + strings.Repeat("g(1), ", n) + "]\n"},
		{"f($X) =>", indented + strings.Repeat("f(1); ", n) + "\n", "in:2:"},
		{"$A - $B => x", "a" + strings.Repeat(" + a", n) + " # -\n", " + a # -\n"},
		{"f($X) => g($X)", nest, strings.ReplaceAll(nest, "f", "g")},
		{"f($X) => g($X, $X)", nest[2*n-80:2*n+41] + "\n", "the file would grow too large\n"},
		{"f($X) => $X = if", strings.Repeat("f(1)\n", n), "would not parse\nin:20000:1"},
		{"a = $X⏎$$$⏎b = 2 => x", "b = 2\n" + strings.Repeat("a = 1\n", n), "b = 2\na = 1\n"},
		{"f($X) => $X $X", strings.Repeat("f(1)\nf('a')\n", n/4), strings.Repeat("f(1)\n'a' 'a'\n", n/4) + "in:1:1"},
		{"f($X) =>", strings.Repeat("def g():\n  f(1)\n  f(2)\n", n/4), strings.Repeat("def g():\n  f(2)\n", n/4) + "in:3:3"},
	} {
		if got := outcome(python.Parse, c.rule, c.input); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %.200q", c.rule, got)
		}
	}
}

func TestFixEqualsRewrite(t *testing.T) {
	text := "x = (a  # why\n  == None) + 1\nif b == None: pass\nc == None\n"
	whole, _ := python.Parse(source.NewFile("a.py", []byte(text)))
	pattern, _ := grep.Compile(python.Parse, "$X == None")
	for _, to := range []string{"$X is None", ""} {
		template, _ := pattern.Template(to)
		for _, m := range pattern.Find(whole) {
			want, fix := template.Rewrite(whole, []grep.Match{m}), template.Fix(m)
			if (fix == nil) != (len(want.Refused) > 0) || fix != nil && string(diag.Apply([]byte(text), fix.Edits)) != want.Text {
				t.Errorf("%q on %q: the fix is %v, for %q", to, m.Text, fix, want.Text)
			}
		}
	}
}

var fuzzTree = sync.OnceValue(func() *tree.Tree {
	whole, _ := python.Parse(source.NewFile("a.py", []byte("def f(a, b=1):  # c\n    if a == None: return g(a, [b,],)\n    x = ()\n")))
	return whole
})

// Whatever the pattern and the template are, a rewritten text parses.
func FuzzRewrite(f *testing.F) {
	f.Add("$F($$$A)", "$F(1, $$$A)")
	f.Add("if $X: $$$B", "while $X:\n  $$$B # d")
	f.Add("$$X", "")
	f.Add("$$$A, $B;", "$B")
	f.Fuzz(func(t *testing.T, example, to string) {
		pattern, err := grep.Compile(python.Parse, example)
		if err != nil {
			return
		}
		matches := pattern.Find(fuzzTree())
		if template, err := pattern.Template(to); err == nil {
			text := template.Rewrite(fuzzTree(), matches).Text
			if _, errs := python.Parse(source.NewFile("", []byte(text))); len(errs) > 0 || !strings.Contains(text, "# c") {
				t.Fatalf("%q: %v", text, errs)
			}
		}
	})
}

func ExamplePattern_Template() {
	pattern, _ := grep.Compile(python.Parse, "len($X) == 0")
	template, _ := pattern.Template("not $X")
	t, _ := python.Parse(source.NewFile("a.py", []byte("if len( todo ) == 0 or len(a or b) == 0: stop()\n")))
	result := template.Rewrite(t, pattern.Find(t))
	fmt.Print(result.Text)
	result.Refused.WriteShort(os.Stdout)
	// Output:
	// if not todo or len(a or b) == 0: stop()
	// a.py:1:24: error[rewrite]: this match is not rewritten, since the text of `$X` would group otherwise than the template does
}

// The failures after a file's first are found in excerpts. A parse of the whole file for each match finds the same.
func TestRefusalsAreThoseOfOneMatchAtATime(t *testing.T) {
	paths, _ := filepath.Glob("../examples/python/testdata/*.py")
	pattern, _ := grep.Compile(python.Parse, "$F($A)")
	template, _ := pattern.Template("$F(*$A, k=$A)") // wrong for `x=1` and `*x`
	wrong, _ := pattern.Template("$F($A $A)")        // right only for a string
	refusals := 0
	for _, path := range paths {
		file, _ := source.ReadFile(path)
		whole, _ := python.Parse(file)
		var outermost []grep.Match
		for _, m := range pattern.Find(whole) {
			if outermost == nil || m.Span.Start >= outermost[len(outermost)-1].Span.End {
				outermost = append(outermost, m)
			}
		}
		for _, to := range []*grep.Template{template, wrong} {
			all := to.Rewrite(whole, outermost)
			refusals += len(all.Refused)
			for _, m := range outermost {
				if _, isMade := all.Replacements[m.Span]; isMade != (to.Fix(m) != nil) {
					t.Errorf("%s: %q is rewritten with the others: %v, but not so alone", path, m.Text, isMade)
				}
			}
		}
	}
	if refusals < 10 {
		t.Errorf("only %d refusals", refusals)
	}
}
