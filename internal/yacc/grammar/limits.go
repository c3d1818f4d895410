package grammar

import (
	"go/token"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

// Past these limits goyacc's packed fields overflow, and it says nothing.
const (
	maxLevels = 63
	maxTokens = 4095
	maxStates = 8190 // where state numbers run into the codes for "error" and "accept"
)

// Miscompile is the code of a refusal: goyacc would take the grammar, and
// write a parser that does something else.
const Miscompile = "miscompile"

// CheckGoyacc returns the reasons why goyacc cannot make the parser of a
// grammar with so many states. No other use of the grammar has these limits.
func (g *Grammar) CheckGoyacc(states int) diag.List {
	if g.IsForBison() {
		return g.NotGo
	}
	var list diag.List
	refuse := func(span source.Span, code, hint, format string, args ...any) {
		d := diag.Errorf(g.File, span, code, format, args...)
		d.Hint = hint
		list = append(list, d)
	}
	tooHigh := false
	for _, s := range g.Tokens[UnknownToken:] {
		if s.Precedence.Level > maxLevels && !tooHigh {
			tooHigh = true
			refuse(s.Precedence.Span, Miscompile, "goyacc keeps a level in six bits, so later ones would wrap round; merge levels, or give some rules of their own",
				"more than %d precedence levels", maxLevels)
		}
		if !s.IsLiteral() && s.Name[0] != '$' && !token.IsIdentifier(s.Name) {
			refuse(s.Span, "name", "each named token becomes a Go constant", "`%s` cannot be the name of a token", s)
		}
	}
	if len(g.Tokens) > maxTokens {
		refuse(g.Tokens[maxTokens].Span, Miscompile, "goyacc would take this one and the rest for nonterminals", "more than %d tokens", maxTokens)
	}
	if states >= maxStates {
		refuse(g.Start().Span, Miscompile, "goyacc would take a shift to a later state for an error, or for the end of the parse; split the grammar",
			"the grammar has %d states or more", maxStates)
	}
	return list
}
