package idiom

import (
	"slices"

	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

// Expected returns, in order, the kinds of token that may follow a text.
// Mistakes in its last statement are repaired first.
func (l *Language) Expected(src []byte) (kinds []lexer.Kind) {
	r := l.recover(source.NewFile("", src))
	if from := l.statementStart(r.Input, len(r.Tokens)-1, 0); from > 0 {
		r = l.recover(source.NewFile("", src[r.Tokens[from].Span.Start:]))
	}
	end := len(r.Tokens) - 1
	for r.Next() && r.At() < end {
		if !r.skipError() {
			return nil
		}
	}
	for _, number := range r.Expected() {
		switch kind := l.kinds[number]; kind {
		case HalfShift:
			kinds = append(kinds, lexer.ShiftRight)
		case HalfGreaterEqual:
			kinds = append(kinds, lexer.GreaterEqual)
		default:
			kinds = append(kinds, l.written(number))
		}
	}
	slices.Sort(kinds)
	kinds = slices.Compact(kinds)

	// The tables take more than the language does.
	if l.siteAt(r.Input, end).amongPatterns() {
		operand, tail := slices.Contains(kinds, lexer.Int), slices.Contains(kinds, lexer.RBracket)
		return slices.DeleteFunc(kinds, func(kind lexer.Kind) bool { return !suitsPattern(kind, operand, tail) })
	}
	return slices.DeleteFunc(kinds, func(kind lexer.Kind) bool { return slices.Contains(patternOnly, kind) })
}

// skipError repairs the current error without ending the text, as a repair near
// its end otherwise would. It reports whether it found such a repair.
func (r *recovery) skipError() bool {
	for repair := range r.Repairs() {
		if len(repair.Edits) > 0 && repair.End() < len(r.Tokens)-1 {
			r.Apply(repair)
			return true
		}
	}
	return false
}

// suitsPattern reports whether a pattern may hold a token, given whether an operand or a list's tail may come.
func suitsPattern(kind lexer.Kind, operand, tail bool) bool {
	switch kind {
	case lexer.Name, lexer.Comma, lexer.Colon:
		return true
	case lexer.Bar:
		return tail
	case lexer.Minus, lexer.LParen, lexer.LBracket, lexer.LBrace:
		return operand
	}
	return closes(kind) || slices.Contains(literals, kind) || slices.Contains(patternOnly, kind)
}

// amongPatterns reports whether the site lies among a clause's patterns.
// Elsewhere, nothing tells a pattern from an expression until its `:=`.
func (s *site) amongPatterns() bool {
	for open := s.enclosing(s.at); open >= 0 && !s.is(open, "${"); open = s.enclosing(open) {
		if s.is(open, "(") && s.is(open-1, "{ ,") && s.holdsClauses(s.enclosing(open)) {
			return true
		}
	}
	return false
}

// holdsClauses reports whether a token is the `{` of some clauses, by the keyword that leads to it.
func (l *list) holdsClauses(brace int) bool {
	const leaders = "match receive catch intercept func tailrec class"
	if !l.is(brace, "{") {
		return false
	}
	i := l.previous(brace)
	for ; i >= 0 && !l.is(i, leaders); i = l.previous(i) {
		if l.is(i, "cond do let after -> ; :=") || opens(l.kind(i)) && (l.partner(i) == i || l.partner(i) > brace) {
			return false
		}
	}
	return i >= 0
}
