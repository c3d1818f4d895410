package lalr_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	plexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/testkit/toy"
	"github.com/letlang-go/letc/lalr"
	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

// states gives the toy grammar comments that nest, keywords in any case, and
// lists whose inside is free text, with a `,` and a `]` of its own.
var states = plexer.Rules{
	"Root": {
		{Name: "Keyword", Pattern: `(?i)let|if|else|while`},
		{Name: "Name", Pattern: `[a-z]+`},
		{Name: "Number", Pattern: `[0-9]+`},
		{Name: "Punct", Pattern: `[-+*<=,;(){}]|<=`},
		{Name: "Open", Pattern: `\[`, Action: plexer.Push("List")},
		{Name: "blank", Pattern: `\s+`},
		{Name: "open", Pattern: `/\*`, Action: plexer.Push("Comment")},
	},
	"List": {
		{Name: "Comma", Pattern: `,`},
		{Name: "Close", Pattern: `[]|]`, Action: plexer.Pop()},
		{Name: "String", Pattern: `[^],|?]+`},
	},
	"Comment": {
		{Name: "open", Pattern: `/\*`, Action: plexer.Push("Comment")},
		{Name: "close", Pattern: `\*/`, Action: plexer.Pop()},
		{Name: "text", Pattern: `[^/*]+|[/*]`},
	},
}

// outcome gives a text's tree, or else its errors and the text with their fixes.
func outcome(g *lalr.Grammar, src string) (out string) {
	file := source.NewFile("a", []byte(src))
	errs := g.Parse(file, g.Tokens(file), func(in *lalr.Input) { out = toy.Run(in) })
	if len(errs) == 0 {
		return out
	}
	return errs.Error() + " => " + string(diag.Apply([]byte(src), errs.Edits()))
}

func TestScannerWithStates(t *testing.T) {
	opts := toy.Options()
	opts.Scanner = scan.MustCompileStateful(states)
	opts.Names[toy.WHILE] = "while"
	opts.Costs = map[int]int{',': 5}
	g := lalr.MustNew(toy.Tables(), opts)
	for src, want := range map[string]string{
		"LET a = f(1, 2);":       "(let a (f 1 2))",
		"[if,+, a b];":           "(list if +  a b)",
		"a; /* /* */ */ b;":      "ab",
		"a; /* */ /* b; /* */ c": "a:1:10: error[unclosed]: this comment is never closed => a; /* */ /* b; /* */ c */",
		"a /* b":                 "a:1:3: error[unclosed]: this comment is never closed => a /* b */;",
		"[a ?];":                 "a:1:4: error[invalid-character]: cannot read `?` => [a ];",
		"[a,,b];":                "a:1:4: error[syntax]: expected an expression, found `,` => [a,a,b];",
		"a\xE9;":                 "a:1:2: error[invalid-encoding]: `\\xE9` is not UTF-8 => a;",
	} {
		if got := outcome(g, src); got != want {
			t.Errorf("%q:\n got %s\nwant %s", src, got, want)
		}
	}
	if got := outcome(g, strings.Repeat("[x];", 5000)+"[a,,b];"); !strings.HasSuffix(got, "[x];[a,a,b];") {
		t.Errorf("far into a file, the fix gives %s", got[len(got)-20:])
	}
}

func TestLanguageWithoutBlanks(t *testing.T) {
	opts := toy.Options()
	opts.Scanner = scan.MustCompile(slices.DeleteFunc(toy.Rules(), func(r plexer.SimpleRule) bool { return r.Name == "blank" }))
	if got := outcome(lalr.MustNew(toy.Tables(), opts), "(1;2*3"); !strings.HasSuffix(got, "=> (1);2*3;") {
		t.Errorf("got %s", got)
	}
}

func TestEachLineEndIsTheSameToken(t *testing.T) {
	opts, rules := toy.Options(), toy.Rules()
	rules[len(rules)-1].Pattern = ` +`
	opts.Scanner = scan.MustCompile(append(rules, plexer.SimpleRule{Name: "End", Pattern: `\r\n|\r|\n`}))
	opts.Names[';'] = "\n"
	if got := outcome(lalr.MustNew(toy.Tables(), opts), "a\nb\r\nc\r"); got != "abc" {
		t.Errorf("got %s", got)
	}
}

func TestTokenForTheEnd(t *testing.T) {
	g, file := grammar(), source.NewFile("a", []byte("f(1;"))
	for _, code := range []int{0, -1} {
		tokens := append(slices.Collect(g.Tokens(file)), lalr.Token{Code: code, Span: source.NewSpan(4, 4)})
		if errs := g.Parse(file, slices.Values(tokens), func(in *lalr.Input) { toy.Run(in) }); len(errs) != 1 || errs[0].Fix.Message != "insert `)`" {
			t.Errorf("code %d gives %v", code, errs)
		}
	}
}

func TestRepairsThatDoNotFit(t *testing.T) {
	g, file := grammar(), source.NewFile("a", []byte("f(1;"))
	r := g.Recover(file, slices.Collect(g.Tokens(file)))
	for _, pending := range []bool{false, true, false} { // before, at and after the error
		if got := len(r.Best().Edits) > 0; got != pending {
			t.Errorf("a repair is offered: %v, want %v", got, pending)
		}
		for _, edits := range [][]lalr.Edit{
			nil, {{At: -1, Delete: 1}}, {{At: 9, Delete: 1}}, {{At: 3, Delete: math.MaxInt}}, {{At: 3, Delete: -1}},
			{{At: 3, Delete: 1}, {At: 1, Delete: 1}}, {{At: 9}},
		} {
			repair := lalr.Repair{Edits: edits, Reach: -1}
			if _, ok := r.Try(edits...); ok || r.Fix(repair) != nil || r.Explain(repair).Fix != nil || len(r.Preview(repair)) > 4 {
				t.Errorf("%v was taken", edits)
			}
			r.Apply(repair)
		}
		r.Next()
	}
	if got := len(r.Mended()); got != 5 {
		t.Errorf("%d tokens are left, want 5", got)
	}
}
