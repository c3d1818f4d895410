package lalr_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	plexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/testkit/toy"
	"github.com/letlang-go/letc/lalr"
	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

var grammar = sync.OnceValue(func() *lalr.Grammar { return lalr.MustNew(toy.Tables(), toy.Options()) })

var allCodes = []int{
	toy.NAME, toy.NUMBER, toy.STRING, toy.LET, toy.IF, toy.ELSE, toy.WHILE, toy.LE,
	'<', '+', '-', '*', '=', ';', ',', '(', ')', '[', ']', '{', '}',
}

type result struct {
	errs  diag.List
	tree  string
	runs  int
	fixed string
}

func parse(g *lalr.Grammar, src string) (r result) {
	file := source.NewFile("a", []byte(src))
	r.errs = g.Parse(file, grammar().Tokens(file), func(in *lalr.Input) { r.tree, r.runs = toy.Run(in), r.runs+1 })
	r.fixed = string(diag.Apply([]byte(src), r.errs.Edits()))
	return r
}

// brief lists each error with its place, its fix and its labels.
func brief(errs diag.List) string {
	var lines []string
	for _, d := range errs {
		line := fmt.Sprintf("%v %s", d.Span, d.Message)
		if d.Fix != nil {
			line += "; " + d.Fix.Message
		} else if d.Caption != "" {
			line += "; no fix: " + d.Caption
		}
		for _, l := range d.Labels {
			line += fmt.Sprintf("; %v %s", l.Span, l.Message)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestRepairs(t *testing.T) {
	for _, c := range []struct{ name, src, errs, fixed string }{
		{"correct", "let a = 1;", "", "let a = 1;"},
		{"unclosed", "f(a, b;", "6..7 missing `)`; insert `)`; 1..2 opened here", "f(a, b);"},
		{"line end", "let a = 1 # c\nlet b = 2;", "9..9 missing `;`; insert `;`", "let a = 1; # c\nlet b = 2;"},
		{"replaced", "[1, 2);", "5..6 expected `]`, found `)`; replace `)` with `]`; 0..1 opened here", "[1, 2];"},
		{"noticed late", "let a = 1, 2, 3];", "8..8 missing `[`; insert `[`; 9..10 noticed here", "let a = [1, 2, 3];"},
		{"ties go to the later edit", "a + 1) * c;", "5..6 this `)` closes nothing; remove `)`", "a + 1 * c;"},
		{"two edits", "if a { b; }", "3..4 missing `(` and `)`; insert `(` and `)`", "if (a) { b; }"},
		{"no gluing", "let=a = 1;", "3..4 expected a name, found `=`; remove `=`", "let a = 1;"},
		{"non-associative", "a < b < c;", "6..7 expected `;` or an operator, found `<`; insert `(` and `)`; 4..4 insert `(` and `)`", "a < (b < c);"},
		{"bad token", "let a = 1 ?+ 2;", "10..11 cannot read `?`; remove `?`", "let a = 1 + 2;"},
		{"near mistakes stay apart", "[1 2, 3 4];", "3..4 missing `,`; insert `,`\n8..9 missing `,`; insert `,`", "[1, 2, 3, 4];"},
		{
			"cut short", "while (a) { f([(1",
			"17..17 the file ends too soon; insert `)]); }`; 15..16 opened here; 14..15 opened here; 13..14 opened here",
			"while (a) { f([(1)]); }",
		},
		{"skipped", "a; else = = else { b; c; } * , let d = 1;", "3..7 expected the end of the file or a statement, found `else`", "a; else = = else { b; c; } * , let d = 1;"},
		{"an action's error", "9999999999;", "0..10 9999999999 is too large", "9999999999;"},
		{"an action's call of Error", `"\n";`, `0..4 a string has no escapes`, `"\n";`},
		{"both kinds, once each", "9999999999 + 1; (a;", "0..10 9999999999 is too large\n18..19 missing `)`; insert `)`; 16..17 opened here", "9999999999 + 1; (a);"},
	} {
		if r := parse(grammar(), c.src); brief(r.errs) != c.errs || r.fixed != c.fixed {
			t.Errorf("%s: got\n%s\n%q\nwant\n%s\n%q", c.name, brief(r.errs), r.fixed, c.errs, c.fixed)
		}
	}
}

func TestCorrectInputIsParsedOnce(t *testing.T) {
	if r := parse(grammar(), strings.Repeat("a;", 1000)); r.runs != 1 || r.tree != strings.Repeat("a", 1000) {
		t.Errorf("%d runs gave %q", r.runs, r.tree)
	}
}

func TestErrorRulesAreNotUsed(t *testing.T) {
	if r := parse(grammar(), "let a 1; b;"); r.tree != "(let a 1)b" || len(r.errs) != 1 {
		t.Errorf("got %q and %v", r.tree, r.errs)
	}
}

func TestCosts(t *testing.T) {
	opts := toy.Options()
	opts.Costs = map[int]int{toy.NAME: 3, toy.NUMBER: 3, toy.STRING: 3, '[': 3, '(': 3}
	if r := parse(lalr.MustNew(toy.Tables(), opts), "a + ;"); r.fixed != "a ;" {
		t.Errorf("got %q", r.fixed)
	}
}

func TestSafeTokensAreNotSkipped(t *testing.T) {
	const src = "= = else else * = , = let a = ; let b = 1; c; d;"
	opts := toy.Options()
	opts.Safe = func(rest []lalr.Token) bool { return rest[0].Code == toy.LET }
	if with, without := parse(lalr.MustNew(toy.Tables(), opts), src), parse(grammar(), src); len(with.errs) != 2 || len(without.errs) != 1 {
		t.Errorf("with:\n%v\nwithout:\n%v", with.errs, without.errs)
	}
}

// With no options, names come from the grammar file and samples from the source.
func TestNoOptions(t *testing.T) {
	g := lalr.MustNew(toy.Tables(), lalr.Options{})
	for src, want := range map[string]string{
		"let = 1;":    "4..5 expected NAME, found `=`; no fix: insert NAME",
		"let = 1; b;": "4..5 expected NAME, found `=`; insert NAME",
		"f(1 2);":     "4..5 missing `,`; insert `,`",
	} {
		if r := parse(g, src); brief(r.errs) != want {
			t.Errorf("%s: got %s", src, brief(r.errs))
		}
	}
}

// walk returns a random start of a program, in which every token is expected.
func walk(g *lalr.Grammar, rng *rand.Rand, length int) (tokens []lalr.Token, codes []int) {
	for range length {
		expected := slices.DeleteFunc(g.Expected(tokens), func(code int) bool { return code == 0 })
		code := expected[rng.IntN(len(expected))]
		tokens, codes = append(tokens, lalr.Token{Code: code}), append(codes, code)
	}
	return tokens, codes
}

func TestExpectedIsExact(t *testing.T) {
	g, rng := grammar(), rand.New(rand.NewPCG(1, 1))
	for range 500 {
		tokens, codes := walk(g, rng, rng.IntN(30))
		expected := g.Expected(tokens)
		for _, code := range append([]int{0, lalr.Invalid}, allCodes...) {
			if takes := toy.FirstError(append(codes, code)) != len(codes); takes != slices.Contains(expected, code) {
				t.Fatalf("after %v the parser takes %v: %v; but expected are %v", codes, code, takes, expected)
			}
		}
	}
}

func garbage(rng *rand.Rand, tokens int) string {
	words := strings.Fields(`a 1 "s" let if else while <= < + - * = ; , ( ) [ ] { } ?`)
	var out strings.Builder
	for range tokens {
		out.WriteString(words[rng.IntN(len(words))] + " \n"[rng.IntN(5)/4:][:1])
	}
	return out.String()
}

// checkFixes checks that any text is mended, unless the search says that it gave up.
func checkFixes(t *testing.T, src string) {
	r := parse(grammar(), src)
	if slices.ContainsFunc(r.errs, func(d diag.Diagnostic) bool { return d.Fix == nil || d.More }) {
		return
	}
	for _, d := range parse(grammar(), r.fixed).errs {
		if d.Fix != nil {
			t.Fatalf("%q became %q, which has %v", src, r.fixed, d)
		}
	}
}

func TestFixesWork(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		checkFixes(t, garbage(rng, rng.IntN(20)))
	}
}

func FuzzFixes(f *testing.F) {
	f.Add("if (a <= b { let c = [1, 2; } else")
	f.Fuzz(func(t *testing.T, src string) {
		if strings.ContainsAny(src, "\"\uFEFF") {
			t.Skip("removing a token can pair stray quotes, or move a byte-order mark to the start")
		}
		checkFixes(t, src)
	})
}

func TestAnyInputIsMended(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for name, src := range map[string]string{
		"garbage":        garbage(rng, 50_000),
		"many mistakes":  strings.Repeat("let a = 1 + ;\n", 1000),
		"deep":           strings.Repeat("([", 2000),
		"deep and right": strings.Repeat("- ", 3000) + strings.Repeat("a a ", 200),
		"late":           strings.Repeat("let a = [1, 2];\n", 4000) + "let a = 1, 2];",
	} {
		file := source.NewFile(name, []byte(src))
		tokens := slices.Collect(grammar().Tokens(file))
		var codes []int
		for _, tok := range grammar().Recover(file, tokens).Mended() {
			codes = append(codes, tok.Code)
		}
		if at := toy.FirstError(codes); at >= 0 || name == "late" && len(codes) != len(tokens)+1 {
			t.Errorf("%s: the parser fails at %d of %d mended tokens", name, at, len(codes))
		}
	}
}

func TestBadRunAtTheEdgeOfAWindow(t *testing.T) {
	for _, edge := range []int{2048, 4096, 8192, 16384} {
		for count := edge - 1; count <= edge+1; count++ {
			if errs := parse(grammar(), strings.Repeat("? ", count)).errs; len(errs) != 1 {
				t.Errorf("%d bad tokens get %d errors", count, len(errs))
			}
		}
	}
}

func TestErrorsAreCapped(t *testing.T) {
	errs := parse(grammar(), strings.Repeat("let a = 1 + ;\n", 1000)).errs
	if len(errs) != diag.MaxErrors || !errs[len(errs)-1].More {
		t.Errorf("got %d errors", len(errs))
	}
}

func TestTry(t *testing.T) {
	file := source.NewFile("a", []byte("a b;"))
	r := grammar().Recover(file, slices.Collect(grammar().Tokens(file)))
	r.Next()
	for _, c := range []struct {
		edits []lalr.Edit
		ok    bool
	}{
		{[]lalr.Edit{{At: 0, Delete: 1}}, true},
		{[]lalr.Edit{{At: 1, Insert: []int{'('}}, {At: 2, Insert: []int{')'}}}, true},
		{nil, false},
		{[]lalr.Edit{{At: 0, Insert: []int{'-'}}}, false},
		{[]lalr.Edit{{At: 2, Delete: 1}}, false},
		{[]lalr.Edit{{At: 1, Delete: 9}}, false},
		{[]lalr.Edit{{At: 1, Delete: 1}, {At: 0, Delete: 1}}, false},
	} {
		if repair, ok := r.Try(c.edits...); ok != c.ok || ok && repair.Reach != 4 {
			t.Errorf("%v gives %v, %v", c.edits, repair, ok)
		}
	}
}

func TestHandWrittenLexer(t *testing.T) {
	file := source.NewFile("a", []byte("([])"))
	var tokens iter.Seq[lalr.Token] = func(yield func(lalr.Token) bool) {
		for i, c := range file.Text() {
			if !yield(lalr.Token{Code: int(c), Span: source.NewSpan(i, i+1)}) {
				return
			}
		}
	}
	errs := lalr.MustNew(toy.Tables(), lalr.Options{}).Parse(file, tokens, func(in *lalr.Input) { toy.Run(in) })
	if len(errs) != 1 || errs[0].Fix.Message != "insert `;`" {
		t.Errorf("got %s", brief(errs))
	}
}

func TestRefusals(t *testing.T) {
	rules := slices.DeleteFunc(toy.Rules(), func(r plexer.SimpleRule) bool { return r.Name == "Number" || r.Name == "LessEqual" })
	def, err := scan.Compile(append(rules, plexer.SimpleRule{Name: "At", Pattern: "@"}))
	if err != nil {
		t.Fatal(err)
	}
	for want, change := range map[string]func(*lalr.Tables, *lalr.Options){
		"lalr: no rule of the scanner yields the grammar's token NUMBER\n" +
			"lalr: no rule of the scanner yields the grammar's token LE\n" +
			"lalr: the grammar has no token for the scanner's rule At": func(_ *lalr.Tables, o *lalr.Options) { o.Scanner = def },
		"lalr: the tables are incomplete, or come from different parsers":            func(t *lalr.Tables, _ *lalr.Options) { t.Pgo = nil },
		"lalr: the options name the code 47 ('/'), which is no token of the grammar": func(_ *lalr.Tables, o *lalr.Options) { o.Names['/'] = "/" },
	} {
		tables, opts := toy.Tables(), toy.Options()
		change(&tables, &opts)
		if _, err := lalr.New(tables, opts); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkGarbage(b *testing.B) {
	for _, tokens := range []int{400_000, 4_000_000} {
		src := garbage(rand.New(rand.NewPCG(4, 4)), tokens)
		b.Run(fmt.Sprint(tokens), func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				parse(grammar(), src)
			}
		})
	}
}
