package expand

import (
	"cmp"
	"maps"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// This file takes the declarations by which a token depends on its context: %soft, %contextual and %insert.

// listedTokens returns the tokens that some words name, or nil if one names none that the parser can see.
func (e *expander) listedTokens(words []syntax.Word) (tokens []*grammar.Symbol) {
	for _, word := range words {
		if !word.IsQuoted() && !e.tokenNames[word.Text] {
			e.suggest(e.errorf(word.Span, "undefined", "`%s` is not a token", word.Text), word, slices.Sorted(maps.Keys(e.tokenNames)))
			return nil
		}
		s := e.symbol(word)
		e.checkNotSkipped(s, word.Span)
		tokens = append(tokens, s)
	}
	return tokens
}

func (e *expander) checkNotSkipped(s *grammar.Symbol, at source.Span) {
	if skip, ok := e.skipped[s]; ok {
		e.errorf(at, "lexer", "`%s` is skipped, so the parser never sees it", s).Labels =
			[]diag.Label{{Span: skip, Message: "write %token in place of %skip"}}
	}
}

func (e *expander) soft(d *syntax.Decl) {
	if !e.fitsList(d, `NAME "match" "case"`, isName, isSymbol) || !e.needsLexer(d.Keyword) {
		return
	}
	tokens := e.listedTokens(d.Args)
	for i := 1; i < len(tokens); i++ {
		name, s := tokens[0], tokens[i]
		if other := e.Lexer.Soft[s]; other != nil && other != name || s == name {
			e.errorf(d.Args[i].Span, "duplicate", "`%s` is already read as `%s`", s, cmp.Or(other, s))
		}
		put(&e.Lexer.Soft, s, name)
	}
}

func (e *expander) contextual(d *syntax.Decl) {
	if !e.fitsList(d, `REGEX "<<"`, isSymbol) || !e.needsLexer(d.Keyword) {
		return
	}
	if e.Lexer.Func != "" {
		e.errorf(d.Keyword.Span, "lexer", "`%s` makes all the tokens, so none can be contextual", e.Lexer.Func)
	}
	for i, s := range e.listedTokens(d.Args) {
		if !slices.Contains(e.Lexer.Contextual, s) {
			e.Lexer.Contextual, e.contextualAt = append(e.Lexer.Contextual, s), append(e.contextualAt, d.Args[i].Span)
		}
	}
}

// insert takes %insert. Further lines for the same token add to its list.
func (e *expander) insert(d *syntax.Decl) {
	isAfter := len(d.Args) > 1 && d.Args[0].Text == "after"
	isBefore := len(d.Args) > 0 && d.Args[0].Text == "before"
	if !isAfter && !isBefore || d.Entries == nil || slices.ContainsFunc(d.Args, func(w syntax.Word) bool { return !isSymbol(w) }) {
		e.errorf(d.Span, "syntax", "`%%insert` is written as in `%%insert ';' after NAME ')'`, or `%%insert END before '}'`")
		return
	}
	if !e.needsLexer(d.Keyword) {
		return
	}
	insertion := &e.Lexer.InsertBefore
	if isAfter {
		insertion = &e.Lexer.InsertAfter
	}
	s, at := e.token(d, d.Entries[0]), d.Entries[0].Name.Span
	e.checkNotSkipped(s, at)
	switch {
	case s.Number <= grammar.UnknownToken || e.IsLayout(s):
		e.errorf(at, "lexer", "`%s` has a meaning of its own, so it cannot be inserted", s)
	case insertion.Token == nil:
		insertion.Token, insertion.Span = s, d.Span
	case insertion.Token != s:
		e.again(at, insertion.Span, "only one token can be inserted `%s` others", d.Args[0].Text)
	}
	insertion.Listed = append(insertion.Listed, e.listedTokens(d.Args[1:])...)
}

func (e *expander) isInserted(s *grammar.Symbol) bool {
	return e.Lexer != nil && (s == e.Lexer.InsertAfter.Token || s == e.Lexer.InsertBefore.Token)
}

// hasNoText reports whether a token is only ever made by %layout or %insert.
func (e *expander) hasNoText(s *grammar.Symbol) bool {
	_, hasRule := e.firstRule[s]
	return e.IsLayout(s) || e.isInserted(s) && !hasRule && !s.IsLiteral() && (s.Display == "" || isDescription(s.Display))
}
