// Package idiom fits the repair of package repair to Letlang. It describes the
// language, words its errors, and knows the habits that people bring from others.
//
// The habits are the rows of table.go. Most are pairs of patterns, as in %mistake,
// and the rest are the functions of find_*.go. Each that fits at an error is a guess,
// which the repair checks and ranks among its own.
package idiom

import (
	_ "embed"
	"iter"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/runtime/std"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/internal/repair/explain"
	"github.com/letlang-go/letc/internal/repair/guess"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

// The grammar has these tokens in place of the lexer's `<`, `>>` and `>=`.
const (
	Compare          = lexer.Pipe + 1 + iota // a `<` that does not open a call's type arguments
	OpenArgs                                 // a `<` that does
	HalfShift                                // the first `>` of `>>`
	HalfGreaterEqual                         // the `>` of `>=`
)

// Parser is what a [Language] needs of package gen.
type Parser struct {
	Tables   *lr.Tables
	MaxDepth int // of the parser's stack

	// Numbers holds the grammar's number for each kind, with the four above.
	Numbers []lang.Kind

	// Feed yields, once, the tokens that a function gives before EOF, as they would reach the parser.
	Feed func(next func() scan.Token) iter.Seq[lang.Lexeme]

	// Check parses mended tokens, and returns the invalid patterns among them.
	Check func(*source.File, []scan.Token) diag.List
}

// A Language repairs Letlang. It is safe for concurrent use.
type Language struct {
	Parser
	engine *repair.Language
	kinds  []lexer.Kind // by number
}

// patternOnly holds what the grammar takes in any expression, and the language only in a pattern.
var patternOnly = []lexer.Kind{lexer.Wildcard, lexer.Ellipsis, lexer.DollarBrace}

// New returns the language of a parser.
func New(p Parser) *Language {
	l := &Language{Parser: p, kinds: make([]lexer.Kind, slices.Max(p.Numbers)+1)}
	for kind, number := range p.Numbers {
		if kind := lexer.Kind(kind); kind != lexer.Comment && (kind == lexer.Invalid || !kind.IsBad()) {
			l.kinds[number] = kind
		}
	}
	var err error
	l.engine, err = repair.New(repair.Spec{
		Language: lang.Spec{Tables: p.Tables, Terminals: l.terminals(), Lexer: l.lex, Safe: l.isSafe},
		Words:    explain.Words{Groups: l.groups()},
		Guesses:  []guess.Func{l.guesses, l.wholeSymbol},
		Examples: l.examples,
	})
	if err != nil {
		panic(err) // only messages and mistakes can be refused, and there are none
	}
	return l
}

// written returns the lexer's kind for one of the grammar's tokens.
func (l *Language) written(number lang.Kind) lexer.Kind {
	switch kind := l.kinds[number]; kind {
	case Compare, OpenArgs:
		return lexer.Less
	case HalfShift, HalfGreaterEqual:
		return lexer.Greater
	default:
		return kind
	}
}

func (l *Language) terminals() []lang.Terminal {
	names := func(number lang.Kind) (declared, display string) { return "", l.written(number).Text() }
	terminals := lang.NewTerminals(l.Tables, 0, names, len(l.kinds))
	describe := func(kind lexer.Kind, name, sample string) {
		t := &terminals[l.Numbers[kind]]
		t.Name, t.Text = name, sample
	}
	describe(lexer.Name, "a name", "name")
	describe(lexer.Int, "a number", "0")
	describe(lexer.Float, "a number", "0.0")
	describe(lexer.String, "a string", `""`)
	describe(lexer.Atom, "an atom", "@ok")
	// These are rarely meant where a name or an integer would do.
	for _, number := range l.numbers(lexer.Wildcard, lexer.Ellipsis, lexer.Float) {
		terminals[number].Cost = 2
	}
	terminals[l.Numbers[lexer.Extern]].Used = true // no rule has it, but it is a word like any other
	return terminals
}

func (l *Language) groups() []explain.Group {
	values := append(l.numbers(literals...), l.numbers(lexer.Name, lexer.LParen, lexer.LBrace, lexer.Minus)...)
	afterName := l.numbers(lexer.DoubleColon, Compare, OpenArgs)
	return []explain.Group{
		{
			Name:   "a declaration",
			Tokens: l.numbers(lexer.Import, lexer.From, lexer.Export, lexer.Const, lexer.Let),
			Also:   l.numbers(lexer.Module, lexer.EOF),
		},
		{Name: "an expression", Also: l.numbers(patternOnly...), Tokens: slices.Concat(values, l.numbers(
			lexer.LBracket, lexer.Not, lexer.Tilde, lexer.Throw, lexer.Perform, lexer.Spawn, lexer.Recurse, lexer.Final,
			lexer.Let, lexer.Match, lexer.Cond, lexer.Receive, lexer.Do))},
		{Name: "a type", Tokens: slices.Concat(values, l.numbers(lexer.Func, lexer.Bang))},
		{Name: "a name", Tokens: l.numbers(lexer.Name, lexer.Ellipsis)},
		{
			Name: "an operator", Minor: true,
			Tokens: l.numbers(lexer.Plus, lexer.Minus, lexer.Star, lexer.Slash, lexer.Percent, lexer.Power, lexer.Bind),
			Also: slices.Concat(afterName, l.numbers(
				lexer.Is, lexer.Pipe, lexer.Or, lexer.And, lexer.Bar, lexer.Caret, lexer.Ampersand, lexer.In, lexer.Not,
				lexer.Equal, lexer.NotEqual, lexer.LessEqual, HalfGreaterEqual, lexer.Greater, lexer.ShiftLeft,
				HalfShift, lexer.Concat, lexer.Append, lexer.Dot, lexer.LParen)),
		},
		{Name: "an operator", Minor: true, Tokens: l.numbers(lexer.Bar, lexer.Ampersand), Also: afterName},
	}
}

func (l *Language) numbers(kinds ...lexer.Kind) []lang.Kind {
	numbers := make([]lang.Kind, len(kinds))
	for i, kind := range kinds {
		numbers[i] = l.Numbers[kind]
	}
	return numbers
}

func (l *Language) isSafe(in *lang.Input, at int) bool {
	return startsStatement(func(n int) lexer.Kind { return l.written(in.Kind(at + n)) })
}

//go:embed sample.let
var sample string

// examples yields what repair learns from.
func (l *Language) examples(yield func([]lang.Lexeme) bool) {
	for _, module := range std.Modules() {
		src, _ := std.Source(module)
		if !yield(repair.Lexemes(&l.engine.Spec, string(src))) {
			return
		}
	}
	yield(repair.Lexemes(&l.engine.Spec, sample))
}
