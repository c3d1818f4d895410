package lexdecl

import (
	"cmp"
	"maps"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/expand/symbols"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// Soft takes %soft.
func (l *Reader) Soft(d *syntax.Decl) {
	if !l.log.FitsList(d, `NAME "match" "case"`, report.IsName, report.IsSymbol) || !l.Require(d.Keyword) {
		return
	}
	tokens := l.listedTokens(d.Args)
	for i := 1; i < len(tokens); i++ {
		name, s := tokens[0], tokens[i]
		if other := l.g.Lexer.Soft[s]; other != nil && other != name || s == name {
			l.log.Errorf(d.Args[i].Span, "duplicate", "`%s` is already read as `%s`", s, cmp.Or(other, s))
		}
		if l.g.Lexer.Soft == nil {
			l.g.Lexer.Soft = map[*grammar.Symbol]*grammar.Symbol{}
		}
		l.g.Lexer.Soft[s] = name
	}
}

// Contextual takes %contextual.
func (l *Reader) Contextual(d *syntax.Decl) {
	if !l.log.FitsList(d, `REGEX "<<"`, report.IsSymbol) || !l.Require(d.Keyword) {
		return
	}
	if l.g.Lexer.Func != "" {
		l.log.Errorf(d.Keyword.Span, "lexer", "`%s` makes all the tokens, so none can be contextual", l.g.Lexer.Func)
	}
	for i, s := range l.listedTokens(d.Args) {
		if !slices.Contains(l.g.Lexer.Contextual, s) {
			l.g.Lexer.Contextual, l.contextualAt = append(l.g.Lexer.Contextual, s), append(l.contextualAt, d.Args[i].Span)
		}
	}
}

// Insert takes %insert. Further lines for the same token add to its list.
func (l *Reader) Insert(d *syntax.Decl) {
	isAfter := len(d.Args) > 1 && d.Args[0].Text == "after"
	isBefore := len(d.Args) > 0 && d.Args[0].Text == "before"
	if !isAfter && !isBefore || d.Entries == nil || slices.ContainsFunc(d.Args, func(w syntax.Word) bool { return !report.IsSymbol(w) }) {
		l.log.Errorf(d.Span, "syntax", "`%%insert` is written as in `%%insert ';' after NAME ')'`, or `%%insert END before '}'`")
		return
	}
	if !l.Require(d.Keyword) {
		return
	}
	insertion := &l.g.Lexer.InsertBefore
	if isAfter {
		insertion = &l.g.Lexer.InsertAfter
	}
	s, at := l.symbols.DeclareToken(d.Entries[0]), d.Entries[0].Name.Span
	l.CheckNotSkipped(s, at)
	switch {
	case s.Number <= grammar.UnknownToken || l.g.IsLayout(s):
		l.log.Errorf(at, "lexer", "`%s` has a meaning of its own, so it cannot be inserted", s)
	case insertion.Token == nil:
		insertion.Token, insertion.Span = s, d.Span
	case insertion.Token != s:
		l.log.Again(at, insertion.Span, "only one token can be inserted `%s` others", d.Args[0].Text)
	}
	insertion.Listed = append(insertion.Listed, l.listedTokens(d.Args[1:])...)
}

// listedTokens returns the tokens that the words name. If a word is no token, it reports that and returns nil.
func (l *Reader) listedTokens(words []syntax.Word) (tokens []*grammar.Symbol) {
	for _, word := range words {
		if !word.IsQuoted() && !l.symbols.TokenNames[word.Text] {
			l.log.Suggest(l.log.Errorf(word.Span, "undefined", "`%s` is not a token", word.Text), word, maps.Keys(l.symbols.TokenNames))
			return nil
		}
		s := l.symbols.Lookup(word)
		l.CheckNotSkipped(s, word.Span)
		tokens = append(tokens, s)
	}
	return tokens
}

// CheckNotSkipped refuses a use of a token that %skip names.
func (l *Reader) CheckNotSkipped(s *grammar.Symbol, at source.Span) {
	if skip, ok := l.skipped[s]; ok {
		l.log.Errorf(at, "lexer", "`%s` is skipped, so the parser never sees it", s).Labels =
			[]diag.Label{{Span: skip, Message: "write %token in place of %skip"}}
	}
}

func (l *Reader) isInserted(s *grammar.Symbol) bool {
	return l.g.Lexer != nil && (s == l.g.Lexer.InsertAfter.Token || s == l.g.Lexer.InsertBefore.Token)
}

// HasNoText reports whether a token is only ever made by %layout or %insert.
func (l *Reader) HasNoText(s *grammar.Symbol) bool {
	_, hasRule := l.firstRule[s]
	return l.g.IsLayout(s) || l.isInserted(s) && !hasRule && !s.IsLiteral() && (s.Display == "" || symbols.IsDescription(s.Display))
}
