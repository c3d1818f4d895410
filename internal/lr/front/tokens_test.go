package front_test

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/lalr"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
)

const expressions = `
%token NAME  /[a-z]+/
%token REGEX /\/[a-z]+\//
%skip /\s+/
%skip COMMENT /#[^\r\n]*/
%contextual REGEX
%left '/'
%%
e: e '/' e -> Divide | '(' e ')' -> Group | NAME | REGEX
line: e -> Do | "if" '(' e ')' e -> If
`

var lineGrammars = map[string]string{
	"layout": "%start file\n%layout NL IN OUT" + expressions + "file: (line NL (IN file OUT)?)*",
	"after":  "%start file\n%insert ';' after NAME REGEX ')'" + expressions + "file: (line ';')*",
	"before": "%start file\n%insert END before" + expressions + "file: (line END)*",
}

func languageOf(t *testing.T, grammar string) *front.Language {
	b, errs := workbench.Load(source.NewFile("g.y", []byte(grammar)), workbench.Options{})
	if b.Language == nil {
		t.Fatal(errs)
	}
	return b.Language
}

// outcome describes a parse: its tree with all spans, or else where it first fails.
func outcome(l *front.Language, text string) (description string, isCorrect bool) {
	parsed, errs := l.Parse(source.NewFile("in", []byte(text)), 0, &front.Options{Options: parse.Options{FirstError: true}})
	if errs != nil {
		return fmt.Sprint(errs[0].Span), false
	}
	var out strings.Builder
	for n := range parsed.Root().All() {
		fmt.Fprint(&out, n.Kind(), n.Span())
	}
	fmt.Fprint(&out, flat.ArraysOf(parsed).Skipped)
	return out.String(), true
}

func TestAFilterThatChangesNothing(t *testing.T) {
	for _, window := range []int{0, 1, 3, math.MaxInt} {
		t.Run(fmt.Sprint("holding back ", window), func(t *testing.T) { testIdleFilter(t, window) })
	}
}

// delayed yields tokens unchanged, each once a window of later ones has been read.
func delayed(tokens iter.Seq[lalr.Token], window int, yield func(lalr.Token) bool) {
	var held []lalr.Token
	for token := range tokens {
		held = append(held, token)
		if len(held) > window {
			if !yield(held[0]) {
				return
			}
			held = held[1:]
		}
	}
	slices.Values(held)(yield)
}

func testIdleFilter(t *testing.T, window int) {
	lines := []string{"a", "/b/", "a /b/ c", "if (a) /b/", "(a) /b/ c", "(a /\n b)", "/b/ / /c/ # d", "", "# e", "a /"}
	for name, grammar := range lineGrammars {
		plain, filtered, running := languageOf(t, grammar), languageOf(t, grammar), 0
		filtered.Filter = func(_ *source.File, tokens iter.Seq[lalr.Token]) iter.Seq[lalr.Token] {
			return func(yield func(lalr.Token) bool) {
				running++
				delayed(tokens, window, yield)
				running--
			}
		}
		r, correct := rand.New(rand.NewPCG(1, 2)), 0
		for range 150 {
			text, depth := []string{"", "\uFEFF"}[r.IntN(2)], 0
			for range r.IntN(6) {
				line := strings.Repeat(" ", depth) + lines[r.IntN(len(lines))] + []string{"\n", "\r\n", "\r"}[r.IntN(3)]
				text, depth = text+strings.Repeat(line, []int{1, 1, 1, 300}[r.IntN(4)]), r.IntN(depth+2)
			}
			want, isCorrect := outcome(plain, text)
			if got, _ := outcome(filtered, text); got != want || running != 0 {
				t.Fatalf("%s: %.200q, with %d filters left running:\ngot  %.300s\nwant %.300s", name, text, running, got, want)
			}
			if isCorrect {
				correct++
			}
		}
		if correct < 40 {
			t.Errorf("%s: only %d texts were correct", name, correct)
		}
	}
}

func TestRepairSeesWhatAFilterHoldsBack(t *testing.T) {
	for name, grammar := range lineGrammars {
		l := languageOf(t, grammar)
		l.Filter = func(_ *source.File, tokens iter.Seq[lalr.Token]) iter.Seq[lalr.Token] {
			return func(yield func(lalr.Token) bool) { delayed(tokens, 1, yield) }
		}
		_, errs := l.Parse(source.NewFile("in", []byte("a /b/ c\nif (a) /b/\na / /b/\n(a\n")), 0, &front.Options{})
		if len(errs) != 1 || errs[0].Span.Start < 27 {
			t.Errorf("%s: %v", name, errs)
		}
	}
}

func TestAFilterMayReadTheTokensTwice(t *testing.T) {
	l, text := languageOf(t, lineGrammars["layout"]), strings.Repeat("a # b\n  if (c) /d/\n", 300)
	want, _ := outcome(l, text)
	for _, peek := range []int{1, len(text)} {
		l.Filter = func(_ *source.File, tokens iter.Seq[lalr.Token]) iter.Seq[lalr.Token] {
			left := peek
			tokens(func(lalr.Token) bool {
				left--
				return left > 0
			})
			return tokens
		}
		if got, isCorrect := outcome(l, text); got != want || !isCorrect {
			t.Errorf("after %d tokens:\ngot  %.300s\nwant %.300s", peek, got, want)
		}
	}
}

func TestAFilterMayMendBadText(t *testing.T) {
	l := languageOf(t, lineGrammars["after"])
	want, _ := outcome(l, "a / b")
	l.Filter = func(_ *source.File, tokens iter.Seq[lalr.Token]) iter.Seq[lalr.Token] {
		return func(yield func(lalr.Token) bool) {
			tokens(func(token lalr.Token) bool {
				if token.Code == lalr.Invalid {
					token.Code = '/'
				}
				return yield(token)
			})
		}
	}
	if got, _ := outcome(l, "a : b"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
