package lex_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/testkit/lextest"
)

const (
	newline = 4 + iota
	indent
	dedent
	name
	comment
	firstLiteral
)

func spec() lex.Spec {
	s := lex.Spec{Newline: newline, Indent: indent, Dedent: dedent, Rules: []lex.Rule{
		{Kind: name, Pattern: `\pL+`},
		{Pattern: `[ \t\f]+`, Skip: true},
		{Pattern: `\r\n|\r|\n`, Skip: true},
		{Pattern: `\\\r?\n`, Skip: true},
		{Kind: comment, Pattern: `#[^\r\n]*|/\*(?s:.*?)\*/`, Skip: true},
		{Pattern: `<!`, Skip: true, Push: "Root"},
		{State: "Root", Pattern: `[^>]+`, Skip: true},
		{State: "Root", Pattern: `>`, Skip: true, Pop: true},
		{Kind: firstLiteral, Literal: "${", Push: "main"},
		{Kind: firstLiteral + 1, Literal: "}", Pop: true},
	}}
	for i, text := range []string{"(", ")", "[", "]", "{", "ask"} {
		s.Rules = append(s.Rules, lex.Rule{Kind: firstLiteral + 2 + uint16(i), Literal: text})
	}
	return s
}

func compile(t *testing.T, s lex.Spec) *lex.Lexer {
	t.Helper()
	l, err := lex.Compile(s)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// show writes a newline token as ";", an indent as ">" and a dedent as "<".
func show(l *lex.Lexer, text string) string {
	var out flat.Stream
	if !lextest.Scan(l, text, &out) {
		return "refused"
	}
	var words []string
	for _, tok := range out.Tokens[:len(out.Tokens)-1] {
		words = append(words, text[tok.Start:tok.End]+map[uint16]string{newline: ";", indent: ">", dedent: "<"}[tok.Kind])
	}
	return strings.Join(words, " ")
}

// Each text must give the same with any line end, and after a byte-order mark.
func checkAll(t *testing.T, l *lex.Lexer, cases map[string]string) {
	for text, want := range cases {
		for _, form := range []string{text, "\uFEFF" + text, strings.ReplaceAll(text, "\n", "\r\n")} {
			if got := show(l, form); got != want {
				t.Errorf("%q: got %q, want %q", form, got, want)
			}
		}
	}
}

func TestIndentation(t *testing.T) {
	checkAll(t, compile(t, spec()), map[string]string{
		"":                           "",
		"\n  # only\n":               "",
		"a":                          "a ;",
		"a\rb":                       "a ; b ;",
		"  a\nb\n":                   "> a ; < b ;",
		"a\n b\n  c\nd":              "a ; > b ; > c ; < < d ;",
		"a\n  b\n\n# c\n      \n  d": "a ; > b ; d ; <",
		"a (\nb [\n  c ]\n ) d\ne":   "a ( b [ c ] ) d ; e ;",
		"a {\nb }\n${\nc }":          "a { b } ; ${ c } ;",
		"a )\nb":                     "a ) ; b ;",
		"a \\\n  b /*\n*/ c\nd":      "a b c ; d ;",
		"a <!\n  > b\nc":             "a b ; c ;",
		"a\n /* b */ c\n d":          "a ; > c ; d ; <",
		"a\n\tb\n\t c\n\td":          "a ; > b ; > c ; < d ; <",
		"a\n b\n   \f c":             "a ; > b ; c ; <",
		"a\n  b\n c":                 "refused",
		"a\n\tb\n        c":          "refused",
		"a\n    b\n\tc":              "refused",
		"a ?":                        "refused",
		"a <! b":                     "refused",
		"a ${ b":                     "refused",
	})
}

func TestLineEndsOnly(t *testing.T) {
	s := spec()
	s.Indent, s.Dedent = 0, 0
	checkAll(t, compile(t, s), map[string]string{
		"  a\n\n b":               "a ; b ;",
		"a {\nb\n}":               "a { ; b ; } ;",
		"(\na {\nb [\nc\n]\n}\n)": "( a { ; b [ c ] ; } ) ;",
	})
}

func TestLineEndThatLeavesAComment(t *testing.T) {
	s := spec()
	s.Rules = append(s.Rules,
		lex.Rule{Literal: ";", Skip: true, Push: "line"},
		lex.Rule{State: "line", Pattern: `[^\r\n]+`, Skip: true},
		lex.Rule{State: "line", Pattern: `\r?\n`, Skip: true, Pop: true})
	checkAll(t, compile(t, s), map[string]string{"a ; b\n c": "a ; > c ; <"})
}

func TestInsertedTokens(t *testing.T) {
	s := spec()
	s.Newline, s.Indent, s.Dedent, s.Inserted = 0, 0, 0, newline
	s.AddTrait(name, lex.Inserts)
	l := compile(t, s)
	checkAll(t, l, map[string]string{
		"":                     "",
		"a":                    "a ;",
		"a\rb c\n\n":           "a ; b c ;",
		"a (\nb\n)\nask":       "a ( b ; ) ask",
		"a # b\nc /* d */ e":   "a ; c e ;",
		"a /*\n*/ b <!\n> c #": "a ; b ; c ;",
	})

	var r lex.Reader
	var got flat.Stream
	r.Reset(&s, "a \nb\n")
	r.Unended = true
	if want := "[{0 1 7 0} {1 1 4 0} {3 4 7 0} {5 5 1 0}]"; !lex.ReadFunc(l.Read).All(&r, &got) || fmt.Sprint(got.Tokens) != want {
		t.Errorf("got %v, want %s", got.Tokens, want)
	}
}

func TestStartOfALine(t *testing.T) {
	l := compile(t, lex.Spec{Rules: []lex.Rule{
		{Kind: indent, Pattern: `(?m)^#+|^=|%`},
		{Kind: name, Pattern: `[a-z#=]+`},
		{Pattern: `\s`, Skip: true},
		{Kind: newline, Pattern: `<(\w+)`, Push: "text"},
		{State: "text", Kind: dedent, Pattern: `^\1`, Pop: true},
		{State: "text", Pattern: `(?s:.)`, Skip: true},
	}})
	checkAll(t, l, map[string]string{
		"# a\n## #\n #": "#> a ##> # #",
		"a\r= = %\n#a":  "a => = %> #a",
		"<e e\n e\ne e": "<e; e< e",
	})
	for _, pattern := range []string{`a^b`, `(^a)+`, `\Aa`, `a$`, `a(?=^b)`, `^`} {
		if _, err := lex.Compile(lex.Spec{Rules: []lex.Rule{{Kind: name, Pattern: pattern}}}); err == nil {
			t.Errorf("%s was taken", pattern)
		}
	}
}

func TestPlacesOfTokens(t *testing.T) {
	var got flat.Stream
	ok := lextest.Scan(compile(t, spec()), "a #c\n  b\n", &got)
	want := "{[{0 1 7 0} {1 1 4 0} {7 7 5 0} {7 8 7 0} {8 8 4 0} {9 9 6 0} {9 9 1 0}] [{2 4 8 0}]}"
	if !ok || fmt.Sprint(got) != want {
		t.Errorf("got %v, %t; want %s", got, ok, want)
	}
}

func TestNoCase(t *testing.T) {
	s := spec()
	s.NoCase = true
	s.Rules = append(s.Rules, lex.Rule{Kind: 30, Literal: "été"})
	l := compile(t, s)
	for text, isName := range map[string]bool{"ask": false, "AsK": false, "ÉtÉ": false, "aſk": true, "as\u212A": true, "asks": true} {
		var out flat.Stream
		if !lextest.Scan(l, text, &out) || (out.Tokens[0].Kind == name) != isName {
			t.Errorf("%q: got %v", text, out.Tokens)
		}
	}
}

func TestBareTokens(t *testing.T) {
	l := compile(t, spec())
	var r lex.Reader
	var got flat.Stream
	r.Reset(new(l.Spec()), "a (#c\n  ?? }\n<! b")
	r.Bare = true
	want := "{[{0 0 0 0} {0 1 7 0} {2 3 11 0} {6 8 0 0} {8 10 3 0} {11 12 10 0} {13 13 0 0} {13 15 3 0} {17 17 1 0}] [{3 5 8 0}]}"
	if !lex.ReadFunc(l.Read).All(&r, &got) || fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
