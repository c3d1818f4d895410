// Package lalr gives a parser that goyacc generated exact expected tokens and
// error repair: one message for each mistake, with the likeliest fix.
//
// It needs no change to the grammar and no error rules. When the real parser
// fails, the tokens are replayed through a recognizer that reads only the
// parser's tables. Repairs are found there, and the real parser then runs once
// more, on the mended tokens. Correct input is parsed once, as before.
//
// [Grammar.Parse] does all of that. [Grammar.Recover] offers the same search one
// error at a time, to callers who choose among repairs or word their own messages.
package lalr

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/internal/repair/bind"
	"github.com/letlang-go/letc/internal/repair/explain"
	"github.com/letlang-go/letc/internal/repair/guess"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/source"
)

// A Grammar is a parser's tables, ready for use. It is safe for concurrent use.
type Grammar struct {
	language *repair.Language
	tables   Tables
	opts     Options
	codes    []int       // by kind
	rules    []bind.Rule // by the scanner's kind; nil without a scanner

	// softWords holds the keywords that a token of some kind may be, by their text.
	softWords map[lang.Kind]map[string]lang.Kind
}

// New returns the grammar of a parser. The error tells of tables that do not fit
// together, an option that names no token of the grammar, the tokens that the
// scanner and the grammar do not share, or a message or a mistake that cannot be used.
func New(tables Tables, opts Options) (*Grammar, error) {
	g := &Grammar{tables: tables, opts: opts, codes: tables.codes()}
	described, err := g.describe()
	if err != nil {
		return nil, err
	}
	spec := repair.Spec{Language: *described, Words: explain.Words{Nonterminals: tables.Nonterminals, Unreadable: opts.Unreadable}}
	for _, group := range opts.Groups {
		own := explain.Group{Name: group.Name, Tokens: tables.kinds(group.Tokens), Also: tables.kinds(group.Also), Minor: group.Minor}
		spec.Words.Groups = append(spec.Words.Groups, own)
	}
	for _, m := range opts.Messages {
		spec.Messages = append(spec.Messages, repair.Message{Input: m.Input, Kinds: tables.kinds(m.Codes), Text: m.Text, Hint: m.Hint})
	}
	for _, m := range opts.Mistakes {
		spec.Mistakes = append(spec.Mistakes, guess.Mistake(m))
	}
	if opts.Examples != nil {
		spec.Examples = g.examples
	}
	g.language, err = repair.New(spec)
	if err != nil {
		return nil, fmt.Errorf("lalr: %w", err)
	}
	return g, nil
}

// MustNew is like [New], but panics on an error.
func MustNew(tables Tables, opts Options) *Grammar {
	g, err := New(tables, opts)
	if err != nil {
		panic(err)
	}
	return g
}

// checkCodes makes sure that the options name only tokens of the grammar.
func (g *Grammar) checkCodes() error {
	opts, l := &g.opts, g.opts.Layout
	codes := []int{opts.Start, l.Newline, l.Indent, l.Dedent}
	for _, keys := range []iter.Seq[int]{
		maps.Keys(opts.Names), maps.Keys(opts.Samples), maps.Keys(opts.Costs),
		maps.Keys(opts.Brackets), maps.Values(opts.Brackets), maps.Keys(opts.Soft), maps.Values(opts.Soft),
	} {
		codes = slices.AppendSeq(codes, keys)
	}
	for _, group := range opts.Groups {
		if len(group.Tokens) == 0 {
			return fmt.Errorf("lalr: the group %q has no tokens", group.Name)
		}
		codes = slices.Concat(codes, group.Tokens, group.Also)
	}
	slices.Sort(codes)
	for _, code := range codes {
		if g.tables.kind(code) == lang.Invalid {
			return fmt.Errorf("lalr: the options name the code %d (%q), which is no token of the grammar", code, rune(code))
		}
	}
	if (l.Indent == 0) != (l.Dedent == 0) || l.Indent != 0 && l.Newline == 0 {
		return errors.New("lalr: a layout has Newline alone, or all three tokens")
	}
	return nil
}

// describe returns the language that the tables and the options make.
func (g *Grammar) describe() (*lang.Spec, error) {
	opts, tables := &g.opts, &g.tables
	moves, err := tables.moves()
	if err := cmp.Or(err, g.checkCodes()); err != nil {
		return nil, err
	}
	kind := func(code int) lang.Kind { // with 0 for none
		if code == 0 {
			return 0
		}
		return tables.kind(code)
	}
	s := &lang.Spec{Tables: moves, Start: kind(opts.Start)}
	s.Layout = lang.Layout{Newline: kind(opts.Layout.Newline), Indent: kind(opts.Layout.Indent), Dedent: kind(opts.Layout.Dedent), Unended: opts.Layout.Unended}
	s.Terminals = lang.NewTerminals(moves, s.Start, g.names, len(g.codes))
	if len(opts.Soft) > 0 {
		soft := make([]lang.Kind, len(g.codes))
		for word, name := range opts.Soft {
			soft[kind(word)] = kind(name)
		}
		moves.Soften(soft)
	}
	if err := g.bindLexer(s); err != nil {
		return nil, err
	}
	for code, text := range opts.Samples {
		s.Terminals[kind(code)].Text = text
	}
	for code, cost := range opts.Costs {
		s.Terminals[kind(code)].Cost = min(cost, 1000)
	}
	for opener, closer := range opts.Brackets {
		s.Terminals[kind(opener)].Closer = kind(closer)
	}
	g.softWords = map[lang.Kind]map[string]lang.Kind{}
	for word, name := range opts.Soft {
		if g.softWords[kind(name)] == nil {
			g.softWords[kind(name)] = map[string]lang.Kind{}
		}
		g.softWords[kind(name)][s.Terminals[kind(word)].Text] = kind(word)
	}
	return s, nil
}

// names returns a token's name in the grammar file, and its display name.
func (g *Grammar) names(kind lang.Kind) (declared, display string) {
	code := g.codes[kind]
	if int(kind) <= len(g.tables.Toknames) {
		declared = g.tables.Toknames[kind-1]
	}
	return declared, cmp.Or(g.opts.Names[code], g.tables.Names[code])
}

// bindLexer gives a language its lexer, and the spellings that this tells of.
func (g *Grammar) bindLexer(s *lang.Spec) error {
	tokens := g.opts.Lexer
	if tokens == nil && g.opts.Scanner != nil {
		tokens = g.Tokens
	}
	if tokens != nil {
		s.Lexer = func(file *source.File, _ flat.Context) iter.Seq[lang.Lexeme] { return g.lexemes(file, tokens(file)) }
	}
	if name := g.opts.Names[0]; name != "" {
		s.Terminals[lang.End].Name = name
	}
	if g.opts.Scanner != nil {
		return g.bindScanner(s)
	}
	if tokens != nil {
		bind.Probe(s)
	}
	return nil
}

// lexemes translates a file's tokens, up to the end. A lexer may give any spans, so they are cut until they lie in the file, in order.
func (g *Grammar) lexemes(file *source.File, tokens iter.Seq[Token]) iter.Seq[lang.Lexeme] {
	return func(yield func(lang.Lexeme) bool) {
		var end int32
		size := int32(len(file.Text()))
		for tok := range tokens {
			t := lang.Lexeme{Kind: g.tables.kind(tok.Code), LineStart: tok.LineStart}
			t.Span.Start = min(max(tok.Span.Start, end), size)
			t.Span.End = min(max(tok.Span.End, t.Span.Start), size)
			if word, isSoft := g.softWords[t.Kind][file.Slice(t.Span)]; isSoft {
				t.Kind = word
			}
			if t.Kind == lang.End || !yield(t) {
				return
			}
			end = t.Span.End
		}
	}
}

func (g *Grammar) examples(yield func([]lang.Lexeme) bool) {
	for tokens := range g.opts.Examples {
		lexemes := make([]lang.Lexeme, 0, len(tokens))
		for _, tok := range tokens {
			if tok.Code > 0 {
				lexemes = append(lexemes, lang.Lexeme{Kind: g.tables.kind(tok.Code), Span: tok.Span, LineStart: tok.LineStart})
			}
		}
		if !yield(lexemes) {
			return
		}
	}
}

// Expected returns the codes of exactly those tokens that the parser would take
// after the given ones, with 0 for the end of the input. It returns none if the
// tokens hold an error themselves. Here layout tokens count as they are given.
func (g *Grammar) Expected(tokens []Token) []int {
	m, c := lang.NewMachine(lang.NewInput(g.language.Language, nil))
	for _, tok := range tokens {
		kind := g.tables.kind(tok.Code)
		if kind == lang.End {
			break
		}
		c.Top = m.Parser.Step(c.Top, c.Symbol(lang.Token{Kind: kind, Gap: flat.Spaced, Soft: m.Tables.IsSoft(kind)}))
		if !c.Live() {
			return nil
		}
	}
	return g.codesOf(m.Expected(c.Top))
}

// Describe words a set of token codes for a message, as in "`)` or an expression".
// It uses the grammar's groups, and cuts a long list short.
func (g *Grammar) Describe(codes []int) string {
	return explain.Describe(g.language.Language, g.tables.kinds(codes), g.language.Words.Groups)
}

func (g *Grammar) codesOf(kinds []lang.Kind) (codes []int) {
	for _, kind := range kinds {
		codes = append(codes, g.codes[kind])
	}
	return codes
}
