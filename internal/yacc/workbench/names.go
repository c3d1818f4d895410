package workbench

import (
	"slices"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/language"
)

// namesLexer returns a lexer for a grammar that has no patterns.
func namesLexer(g *grammar.Grammar) (*lex.Lexer, diag.List) {
	compiled, err := lex.Compile(namesSpec(g))
	if err != nil {
		return nil, diag.List{diag.Errorf(g.File, g.Rules[0].Span, "limit", "the names of the tokens cannot be read: %v", err)}
	}
	return compiled, nil
}

// namesSpec describes a lexer that takes each token by its name, or by its
// spelling if it has one, with or without quotes.
func namesSpec(g *grammar.Grammar) lex.Spec {
	spec := lex.Spec{Rules: []lex.Rule{{State: grammar.MainState, Pattern: `\s+`, Skip: true}}}
	taken := map[string]bool{}
	add := func(token *grammar.Symbol, text string) {
		if !taken[text] && len(strings.Fields(text)) == 1 && strings.TrimSpace(text) == text {
			taken[text] = true
			spec.Rules = append(spec.Rules, lex.Rule{State: grammar.MainState, Kind: uint16(token.Number), Literal: text})
		}
	}
	tokens := slices.DeleteFunc(slices.Clone(g.Tokens[grammar.UnknownToken:]), func(s *grammar.Symbol) bool { return s.Helper == grammar.Entry })
	for _, token := range tokens {
		add(token, token.String()) // first, so that a name means its own token
	}
	for _, token := range tokens {
		add(token, language.KindOf(token))
		add(token, token.Display)
		if token.Display != "" {
			add(token, strconv.Quote(token.Display))
		}
	}
	// Any other word is unknown as a whole, so that NUMBER is not NUM and some more.
	spec.Rules = append(spec.Rules, lex.Rule{State: grammar.MainState, Kind: grammar.UnknownToken, Pattern: `[\pL_][\pL\d_]*`})
	return spec
}
