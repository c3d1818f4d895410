package lalr_test

import (
	"errors"
	"fmt"
	"regexp"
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

func toyWith(change func(*lalr.Options)) *lalr.Grammar {
	opts := toy.Options()
	change(&opts)
	return lalr.MustNew(toy.Tables(), opts)
}

func tokensOf(src string) []lalr.Token {
	return slices.Collect(grammar().Tokens(source.NewFile("", []byte(src))))
}

func TestExamplesTeach(t *testing.T) {
	for example, want := range map[string]string{
		"f(a, b); g(c, d, e);":    "h(x, y);",
		"f(a * b); g(c * d * e);": "h(x * y);",
		"f(a + b); g(c + d + e);": "h(x + y);",
	} {
		reads := 0
		g := toyWith(func(opts *lalr.Options) {
			opts.Examples = func(yield func([]lalr.Token) bool) {
				reads++
				yield(tokensOf(strings.Repeat(example, 50)))
			}
		})
		parse(g, "h(x);")
		if reads != 0 {
			t.Error("correct input read the examples")
		}
		parse(g, "h(;")
		if got := parse(g, "h(x y);").fixed; got != want || reads != 1 {
			t.Errorf("after %d reads of %s, the fix gives %s", reads, example, got)
		}
	}
}

func TestTheFileTeaches(t *testing.T) {
	rest := strings.Repeat("f(a * b, c * d);\n", 30)
	if got := parse(grammar(), "g(x y, z * w);\n"+rest).fixed; got != "g(x * y, z * w);\n"+rest {
		t.Errorf("got %.20s", got)
	}
}

func TestCostsOutweighExamples(t *testing.T) {
	g := toyWith(func(opts *lalr.Options) {
		opts.Examples = slices.Values([][]lalr.Token{tokensOf(strings.Repeat("f(a, b);", 50))})
		opts.Costs = map[int]int{',': 20}
	})
	if got := parse(g, "h(x y);").fixed; strings.Contains(got, ",") {
		t.Errorf("got %s", got)
	}
}

// refusing parses a text with an action that refuses a token, given the one before it.
func refusing(g *lalr.Grammar, src string, refuses func(last, code int) bool) (r result) {
	file := source.NewFile("a", []byte(src))
	r.errs = g.Parse(file, g.Tokens(file), func(in *lalr.Input) {
		r.runs++
		r.tree = ""
		var codes []int
		for last := 0; ; {
			tok := in.Next()
			codes = append(codes, tok.Code)
			r.tree += in.Text(tok.Span)
			switch {
			case toy.FirstError(codes) == len(codes)-1:
				in.Error("syntax error")
				return
			case refuses(last, tok.Code):
				in.Error("not here")
				return
			case tok.Code == 0:
				return
			}
			last = tok.Code
		}
	})
	r.fixed = string(diag.Apply([]byte(src), r.errs.Edits()))
	return r
}

func TestConfirm(t *testing.T) {
	noCommas := func(_, code int) bool { return code == ',' }
	if r := refusing(grammar(), "f(1 2);", noCommas); r.runs != 2 || r.fixed != "f(1, 2);" {
		t.Errorf("unasked, %d runs give %s", r.runs, r.fixed)
	}
	for _, ask := range []func(*lalr.Options){
		func(opts *lalr.Options) { opts.Confirm = true },
		func(opts *lalr.Options) { opts.Examples = slices.Values([][]lalr.Token{}) },
	} {
		r := refusing(toyWith(ask), "f(1 2);", noCommas)
		if len(r.errs) != 1 || strings.Contains(r.fixed, ",") || r.tree != strings.ReplaceAll(r.fixed, " ", "") {
			t.Errorf("got %v, the fix gives %s, and the last run read %s", r.errs, r.fixed, r.tree)
		}
	}
}

func TestRefusalIsTheOnlySign(t *testing.T) {
	g := toyWith(func(opts *lalr.Options) { opts.Confirm = true })
	noStrings := func(_, code int) bool { return code == toy.STRING }
	if r := refusing(g, `a + "s";`, noStrings); brief(r.errs) != "4..7 not here" || r.tree != `a+"s"` {
		t.Errorf("a refusal that is right became %s, and the last run read %s", brief(r.errs), r.tree)
	}
	// Here the tables take a call, and an action knows that `whle` is no function.
	noCalls := func(last, code int) bool { return last == toy.NAME && code == '(' }
	if r := refusing(g, "whle (a) { b; }", noCalls); len(r.errs) != 1 || r.fixed != "while (a) { b; }" {
		t.Errorf("got %s", brief(r.errs))
	}
}

func TestParserThatStopsEarly(t *testing.T) {
	g := toyWith(func(opts *lalr.Options) { opts.Confirm = true })
	file := source.NewFile("a", []byte("lte a = 1; the rest is ) not read"))
	errs := g.Parse(file, g.Tokens(file), func(in *lalr.Input) {
		for _, want := range []int{toy.LET, toy.NAME, '=', toy.NUMBER, ';'} {
			if in.Next().Code != want {
				in.Error("syntax error")
				return
			}
		}
	})
	if len(errs) != 1 || errs[0].Fix.Message != "replace `lte` with `let`" {
		t.Errorf("got %s", brief(errs))
	}
}

func TestTextOfAnInventedOperator(t *testing.T) {
	g := toyWith(func(opts *lalr.Options) {
		opts.Costs = map[int]int{';': 5, toy.NUMBER: 5, '-': 5, '*': 5, '<': 5, toy.LE: 5}
	})
	if r := refusing(g, "1 2;", func(int, int) bool { return false }); r.tree != "1+2;" {
		t.Errorf("the actions read %s", r.tree)
	}
}

func TestMessagesByExample(t *testing.T) {
	g := toyWith(func(opts *lalr.Options) {
		opts.Messages = []lalr.Message{
			{Input: "if a", Text: "a condition goes in parentheses", Hint: "write `if (...)`"},
			{Codes: []int{toy.LET, '='}, Text: "`let` needs a name"},
			{Input: "let 1", Text: "a number is no name"},
		}
	})
	for src, want := range map[string]string{
		"b; if 1 < 2 { c; }": "a condition goes in parentheses",
		"let + = 1;":         "`let` needs a name",
		"let 2 = 1;":         "a number is no name",
		"while a { }":        "missing `(` and `)`",
	} {
		if errs := parse(g, src).errs; len(errs) != 1 || errs[0].Message != want || errs[0].Fix == nil {
			t.Errorf("%s: got %v", src, errs)
		}
	}
	for want, messages := range map[string][]lalr.Message{
		`lalr: the input of the message "x" has no error`:       {{Input: "a;", Text: "x"}},
		`lalr: the messages "x" and "y" are for the same error`: {{Input: "if a", Text: "x"}, {Input: "b; if c", Text: "y"}},
	} {
		opts := toy.Options()
		opts.Messages = messages
		if _, err := lalr.New(toy.Tables(), opts); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestKeywordsOfARuleThatIgnoresCase(t *testing.T) {
	rules := toy.Rules()
	rules[0] = plexer.SimpleRule{Name: "Name", Pattern: `(?i)[a-z]+`}
	g := toyWith(func(opts *lalr.Options) {
		opts.Scanner = scan.MustCompile(rules)
		opts.Names[toy.LET] = "LET"
	})
	if got := outcome(g, "let a = 1; Let b = 2;"); got != "(let a 1)(let b 2)" {
		t.Errorf("got %s", got)
	}
}

func TestUnreadable(t *testing.T) {
	g := toyWith(func(opts *lalr.Options) {
		opts.Unreadable = func(file *source.File, span source.Span) string {
			return map[string]string{"$": "names have no sigil"}[file.Slice(span)]
		}
	})
	if got := brief(parse(g, "$a; ?b;").errs); got != "0..1 names have no sigil; remove `$`\n4..5 cannot read `?`; remove `?`" {
		t.Errorf("got %s", got)
	}
}

// byHand is a lexer for the toy language that tells nothing of itself. Its values are texts.
var byHand = lalr.Lexer[string](func(file *source.File) func(*string) (lalr.Token, error) {
	matches := handPattern.FindAllStringIndex(file.Text(), -1)
	return func(value *string) (lalr.Token, error) {
		if len(matches) == 0 {
			return lalr.Token{}, nil
		}
		tok := lalr.Token{Span: source.NewSpan(matches[0][0], matches[0][1])}
		matches, *value = matches[1:], file.Slice(tok.Span)
		switch text := *value; {
		case handWords[text] != 0:
			tok.Code = handWords[text]
		case text[0] >= 'a' && text[0] <= 'z':
			tok.Code = toy.NAME
		case text[0] >= '0' && text[0] <= '9':
			tok.Code = toy.NUMBER
		case len(text) > 1 && strings.HasSuffix(text, `"`):
			tok.Code = toy.STRING
		case strings.Contains("<+-*=;,()[]{}", text):
			tok.Code = int(text[0])
		default:
			return tok, errors.New("bad text")
		}
		return tok, nil
	}
})

var (
	handPattern = regexp.MustCompile(`[a-z]+|\d+|"[^"\n]*"?|<=|\S`)
	handWords   = map[string]int{"let": toy.LET, "if": toy.IF, "else": toy.ELSE, "while": toy.WHILE, "<=": toy.LE}
)

func TestReplay(t *testing.T) {
	g := lalr.MustNew(toy.Tables(), lalr.Options{Lexer: byHand.Tokens})
	for src, want := range map[string]string{
		"let a = 1;":              "let a = 1 ;",
		"whiel (a) { b; }":        "while ( a ) { b ; } 0..5 expected `while`, found `whiel`; replace `whiel` with `while`",
		"let = 1;":                "let a = 1 ; 4..5 expected a name, found `=`; insert a name",
		"a =< b;":                 "a <= b ; 2..4 expected `<=`, found `=<`; replace `=<` with `<=`",
		"a && b;":                 "a ; b ; 2..4 bad text; replace `&&` with `;`",
		`f("hello there);` + "\n": `f ( "hello there" ) ; 2..14 bad text; insert ` + "`\"`",
	} {
		var values []string
		errs := byHand.Parse(g, source.NewFile("a", []byte(src)), func(in *lalr.Input, lex func(*string) int) {
			values = nil
			var codes []int
			var value string
			for code := lex(&value); code > 0; code = lex(&value) {
				codes, values = append(codes, code), append(values, value)
			}
			if toy.FirstError(codes) >= 0 {
				in.Error("syntax error")
			}
		})
		if got := strings.TrimSpace(strings.Join(values, " ") + " " + brief(errs)); got != want {
			t.Errorf("%q:\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestLexerThatIsStuck(t *testing.T) {
	stuck := lalr.Lexer[int](func(*source.File) func(*int) (lalr.Token, error) {
		return func(*int) (lalr.Token, error) { return lalr.Token{Span: source.NewSpan(0, 1)}, errors.New("no") }
	})
	tokens := stuck.Tokens(source.NewFile("", []byte("?")))
	if got := slices.Collect(tokens); len(got) != 1 || got[0].Code != lalr.Invalid {
		t.Errorf("got %v", got)
	}
}

func ExampleRecovery_Rewrite() {
	g := lalr.MustNew(toy.Tables(), toy.Options())
	file := source.NewFile("", []byte("a += 1;"))
	r := g.Recover(file, slices.Collect(g.Tokens(file)))
	r.Next()
	repair, ok := r.Rewrite("spell it out", diag.Edit{Span: source.NewSpan(0, 4), Text: "let a = a +"})
	fix := r.Fix(repair)
	fmt.Printf("%v, %s: %s\n", ok, fix.Message, diag.Apply([]byte(file.Text()), fix.Edits))
	// Output: true, spell it out: let a = a + 1;
}
