package lex_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr/flat"
)

const (
	word = firstLiteral + iota
	slash
	regex
	hex
	heredoc
	end
)

func contextualSpec() lex.Spec {
	s := lex.Spec{Rules: []lex.Rule{
		{Kind: word, Pattern: `[a-z]+`},
		{Kind: hex, Pattern: `[0-9a-f]+|#[0-9a-f]+`},
		{Kind: slash, Literal: "/"},
		{Kind: regex, Pattern: `/[^/\n]+/`},
		{Kind: heredoc, Pattern: `/<(\w+) (?s:.*?)\1`},
		{Pattern: `\s+|#.*`, Skip: true},
	}}
	for _, kind := range []uint16{regex, hex, heredoc} {
		s.AddTrait(kind, lex.Contextual)
	}
	return s
}

// A parser takes the same kinds everywhere, and notes what it had read when it was asked.
type parser struct {
	takes, afterInsertion []uint16

	read  []flat.Token
	asked []string
}

var letters = map[uint16]string{word: "w", slash: "/", regex: "R", hex: "H", heredoc: "D", end: "!", newline: ";", indent: ">", dedent: "<", flat.Invalid: "?"}

func spell(tokens []flat.Token) (text string) {
	for _, token := range tokens {
		text += letters[token.Kind]
	}
	return text
}

func (p *parser) Takes(kind uint16, gap flat.Gap) bool {
	if len(p.read) < 10 && len(p.asked) < 100 {
		p.asked = append(p.asked, spell(p.read)+map[flat.Gap]string{flat.Spaced: " ", flat.LineEnd: "\n"}[gap])
	}
	return slices.Contains(p.takes, kind)
}

func (p *parser) TakesAfterInsertion(kind uint16, gap flat.Gap) bool {
	return gap == flat.LineEnd && slices.Contains(p.afterInsertion, kind)
}

func (p *parser) run(t *testing.T, l *lex.Lexer, text string, bare bool) {
	var r lex.Reader
	var out flat.Stream
	r.Reset(new(l.Spec()), text)
	r.Context, r.Bare = p, bare
	for len(p.read) == 0 || p.read[len(p.read)-1].Kind != flat.End {
		if !l.Read(&r, &out) || len(out.Tokens) == len(p.read) {
			t.Fatalf("%.40q: stopped after %d tokens", text, len(p.read))
		}
		p.read = out.Tokens
	}
}

func TestContextualTokens(t *testing.T) {
	l := compile(t, contextualSpec())
	for _, test := range []struct {
		text                  string
		takes, afterInsertion []uint16
		want                  string
	}{
		{"x /y/ face 12", nil, nil, "w/w/w?"},
		{"x /y/ face 12", []uint16{regex}, nil, "wRw?"},
		{"x /y/ face 12 faces", []uint16{hex, word}, nil, "w/w/HHw"},
		{"x / y", []uint16{regex}, nil, "w/w"},
		{"#ff\n#ff x", []uint16{hex}, nil, "H"},
		{"/<x y/ x", []uint16{regex, heredoc}, nil, "D"},
		{"/<x y/ x", []uint16{regex}, nil, "Rw"},
		{"x\n/y/", nil, []uint16{regex}, "wR"},
		{"x /y/", nil, []uint16{regex}, "w/w/"},
		{"x\n/y/", []uint16{slash}, []uint16{regex}, "w/w/"},
	} {
		p := parser{takes: test.takes, afterInsertion: test.afterInsertion}
		p.run(t, l, test.text, true)
		if got := spell(p.read); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestTheParserHasReadAllWhenItIsAsked(t *testing.T) {
	s := contextualSpec()
	s.Newline, s.Indent, s.Dedent, s.Inserted = newline, indent, dedent, end
	s.AddTrait(word, lex.Inserts)
	p := parser{takes: []uint16{regex}}
	p.run(t, compile(t, s), "x/y/ z\n      #ff\n  /y/", false)
	if got, want := slices.Compact(p.asked), []string{"w", "wRw!;>"}; !slices.Equal(got, want) || spell(p.read) != "wRw!;>R;<" {
		t.Errorf("read %s, and asked at %q; want %q", spell(p.read), got, want)
	}
}

func TestWithoutAParserTheTokenBeforeDecides(t *testing.T) {
	s := contextualSpec()
	s.Follows = make([]flat.Set, end)
	for before, kinds := range map[uint16][]int{0: {regex}, word: {slash, regex}, regex: {slash}, slash: {word, regex}} {
		s.Follows[before] = flat.NewSet(end, func(kind int) bool { return slices.Contains(kinds, kind) })
	}
	if got := spell(compile(t, s).Tokens("/x/ / x / /x/")); got != "R/w/R" {
		t.Errorf("got %s", got)
	}
}

// Each of these would take minutes if the time were quadratic.
func TestContextualTokensTakeLinearTime(t *testing.T) {
	const count = 200_000
	for _, test := range []struct {
		ordinary, contextual, text string
		takes                      []uint16
	}{
		{`<|>`, `<[^>]*>`, strings.Repeat("<", count), []uint16{regex}},
		{`<|>`, `<[^>]*>`, strings.Repeat("<", count) + ">", nil},
		{`<<`, `<|<[^>]*>`, strings.Repeat("<", count), []uint16{regex}},
		{`<|<[^>]*>`, `<<`, strings.Repeat("<", count), []uint16{regex}},
		{`x`, `1`, strings.Repeat("1", count), []uint16{regex}},
		{`x`, `-+x`, strings.Repeat("-", 10*count), nil},
	} {
		s := lex.Spec{Rules: []lex.Rule{{Kind: word, Pattern: test.ordinary}, {Kind: regex, Pattern: test.contextual}, {Literal: "-", Skip: true}}}
		s.AddTrait(regex, lex.Contextual)
		p := parser{takes: test.takes}
		p.run(t, compile(t, s), test.text, false)
	}
}
