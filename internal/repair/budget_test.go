package repair_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/testkit/treecheck"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
)

var examples = []string{"config", "golang", "javascript", "jsontree", "python", "shell", "sql", "tiny"}

// checkBounded checks that a text is repaired within the budget, which reading the tokens adds to.
func checkBounded(t *testing.T, b *workbench.Bench, src string) diag.List {
	t.Helper()
	file, l := source.NewFile("a", []byte(src)), b.Language.Repairs(0)
	r, errs := l.Mend(file, l.Lexer, repair.Options{MaxDepth: 1 << 16})
	if most := repair.MostSteps + 64*len(r.Tokens); r.Parser.Steps > most {
		t.Errorf("%.40q takes %d steps, and may take %d", src, r.Parser.Steps, most)
	}
	return errs
}

func FuzzRepeated(f *testing.F) {
	for i, pattern := range []string{"\"${\n", "{", "/`(", "[", "match (a):\n case", "? ", "'a", "a a\n"} {
		f.Add(uint8(i), "", pattern, uint16(300))
	}
	f.Fuzz(func(t *testing.T, which uint8, head, pattern string, count uint16) {
		const maxSize = 1 << 15
		b := language(t, examples[int(which)%len(examples)])
		src := head + strings.Repeat(pattern, min(int(count), maxSize/(len(pattern)+1)))
		checkBounded(t, b, src)
		tree, _ := b.Parse(source.NewFile("a", []byte(src)), 0)
		treecheck.Properties(t, tree)
	})
}

// TestRightRecursionUnderForks has a fork at each level of a deep stack. The work must stay linear.
func TestRightRecursionUnderForks(t *testing.T) {
	for _, pattern := range []string{" = await a", "a = ", "(a) => "} {
		if errs := checkBounded(t, language(t, "javascript"), strings.Repeat(pattern, 4000)+"a b c"); len(errs) == 0 {
			t.Errorf("%q: no error", pattern)
		}
	}
}

// TestEdges makes runs that end at each window and cap, and one either side.
func TestEdges(t *testing.T) {
	b := language(t, "tiny")
	const line = "print 1;\n" // four tokens, with the break
	for _, edge := range []int{256, 512, lang.ShortRead, lang.Horizon, 2 * lang.Horizon} {
		for n := edge - 1; n <= edge+1; n++ {
			sum := "print 1" + strings.Repeat(" + 1", n/2) + strings.Repeat(" ", n%2)
			for name, src := range map[string]string{
				"a run of bad text":     strings.Repeat("? ", n),
				"a long bad token":      strings.Repeat("?", n),
				"an error after a sum":  sum + " 1;",
				"an error before a sum": "print 1 1;" + sum + ";",
				"an error far in":       strings.Repeat(line, n/4) + strings.Repeat("\n", n%4) + "print (1;",
				"open brackets":         "print " + strings.Repeat("(", n) + "1",
			} {
				if errs := checkBounded(t, b, src); len(errs) != 1 {
					t.Errorf("%s, of %d: %d errors", name, n, len(errs))
				}
			}
		}
	}
}

// TestErrorAfterDeepInput has a slip after input that the parser takes, and that is too deep for repair.
func TestErrorAfterDeepInput(t *testing.T) {
	deep := "print " + strings.Repeat("(", 70_000) + "1" + strings.Repeat(")", 70_000) + ";\n"
	errs, _ := mend(language(t, "tiny"), deep+"print 1 1;\n")
	if len(errs) != 1 || errs[0].Code != "syntax" || int(errs[0].Span.Start) < len(deep) {
		t.Errorf("got %v", errs)
	}
}

func TestErrorsUpToTheCap(t *testing.T) {
	const function = "def f%d(a, b):\n    total = sum([a, b, 3])\n    if total > 10%s\n        return g(total, 'x')\n    return None\n\n"
	for count := diag.MaxErrors - 1; count <= diag.MaxErrors+1; count++ {
		var src, want strings.Builder
		for i := range count {
			filler := strings.Repeat(fmt.Sprintf(function, i, ":"), 4)
			fmt.Fprintf(&src, "%s"+function, filler, i, "")
			fmt.Fprintf(&want, "%s"+function, filler, i, ":")
		}
		errs, fixed := mend(language(t, "python"), src.String())
		isCut := count > diag.MaxErrors
		if last := errs[len(errs)-1]; len(errs) != min(count, diag.MaxErrors) || last.More != isCut || last.Unchecked != isCut {
			t.Errorf("%d mistakes get %d errors, the last with More %t and Unchecked %t", count, len(errs), last.More, last.Unchecked)
		}
		if !isCut && fixed != want.String() {
			t.Errorf("%d mistakes are not all mended", count)
		}
	}
}

// TestManyOpenCalls has mistakes within a class, where the input never comes to rest, and each shows only a line later.
func TestManyOpenCalls(t *testing.T) {
	const method = "    def f(self, a, b):\n        self.seen.add(a%s\n        if a.help is not None and b.size(a, 1) > 2 * len(a):\n            return g(a, [b, 1], 'x')\n\n"
	src := "class A:\n" + strings.Repeat(fmt.Sprintf(method, "")+fmt.Sprintf(method, ")"), diag.MaxErrors)
	errs, fixed := mend(language(t, "python"), src)
	if len(errs) != diag.MaxErrors || fixed != "class A:\n"+strings.Repeat(fmt.Sprintf(method, ")"), 2*diag.MaxErrors) {
		t.Errorf("%d errors, or wrong fixes", len(errs))
	}
}

func TestAHabitIsNotCapped(t *testing.T) {
	src := "[" + strings.Repeat("'a',\n", 3*diag.MaxErrors) + "1]"
	if errs, fixed := mend(language(t, "jsontree"), src); len(errs) != 1 || fixed != strings.ReplaceAll(src, "'", `"`) {
		t.Errorf("got %v", errs)
	}
}

// TestLexingStopsWithChecking has more junk than is read ahead.
func TestLexingStopsWithChecking(t *testing.T) {
	l := language(t, "jsontree").Language.Repairs(0)
	file := source.NewFile("a", []byte("["+strings.Repeat("1, 2, 3, 4 5,\n", lang.LongRead/4)))
	r, errs := l.Mend(file, l.Lexer, repair.Options{})
	if len(r.Tokens) > lang.LongRead || !errs[len(errs)-1].Unchecked {
		t.Errorf("%d tokens were read, for %d errors", len(r.Tokens), len(errs))
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	l := language(t, "tiny").Language.Repairs(0)
	r, errs := l.Mend(source.NewFile("a", []byte(strings.Repeat("print 1 1;\n", 50))), l.Lexer, repair.Options{Context: ctx})
	if len(errs) != 1 || !errs[0].Unchecked || r.Parser.Steps > 10_000 {
		t.Errorf("%d steps give %v", r.Parser.Steps, errs)
	}
}

func TestUnfinished(t *testing.T) {
	for _, c := range []struct {
		language, src string
		want          bool
	}{
		{"python", "f(1,\n", true},
		{"python", "if a:\n", true},
		{"python", "x = \"\"\"one\ntwo\n", true},
		{"python", "x = 1 +", true},
		{"python", "x = 1 +\n", false},
		{"python", "x = 'one\n", false},
		{"python", "x = 1 + \\\n", true},
		{"python", "x = 1 + # \\\n", false},
		{"python", "x = 'one \\\n", true},
		{"javascript", "x = 'one \\\r\n", true},
		{"python", "f(1 2,\n", false},
		{"sql", "select a from t where\n", true},
		{"sql", "select a /* and\n", true},
		{"sql", "select from", false},
		{"config", "a = <<END\ntext\n", true},
		{"golang", "package p\nfunc f() {\n", true},
		{"golang", "package p\nvar s = `a\n", true},
		{"golang", "package p\nvar x = f(a\n", false},
		{"javascript", "x = `a ${b}\n", true},
	} {
		for _, firstError := range []bool{false, true} {
			opts := &front.Options{Options: parse.Options{FirstError: firstError}}
			_, errs := language(t, c.language).Language.Parse(source.NewFile("a", []byte(c.src)), 0, opts)
			if len(errs) == 0 || errs.Unfinished() != c.want || firstError && (len(errs) > 1 || errs[0].Fix != nil) {
				t.Errorf("%q, with FirstError %t: unfinished is %t in %v", c.src, firstError, errs.Unfinished(), errs)
			}
		}
	}
}
