package front

import (
	"strings"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// Of returns the language that made a tree.
func Of(t *tree.Tree) *Language { return flat.ArraysOf(t).Language.(*Language) }

// CanLex reports whether l makes its own tokens, and does not take them from its caller.
func (l *Language) CanLex() bool { return l.hasPatterns() || l.Tokens != nil }

// Spellings returns, by kind, the text of each token that has a fixed one. Of a lexer
// in Go only the names are known, and those without capitals are taken for literals.
func (l *Language) Spellings() []string {
	texts := make([]string, len(l.Names.Tokens))
	if !l.hasPatterns() {
		for kind, name := range l.Names.Tokens {
			if kind > flat.Invalid && name == strings.ToLower(name) {
				texts[kind] = name
			}
		}
		return texts
	}
	for _, rule := range l.Lexer.Rules {
		if !rule.Skip && texts[rule.Kind] == "" {
			texts[rule.Kind] = rule.Literal
		}
	}
	return texts
}

// LexIn returns the tokens of a text that need not parse, without the empty ones. The
// context decides on contextual tokens. Text that cannot be read is [flat.Invalid].
func (l *Language) LexIn(file *source.File, context flat.Context) []flat.Token {
	var tokens []flat.Token
	for t := range l.bareLexer(0, nil, nil)(file, context) {
		if t.Span.Len() > 0 {
			tokens = append(tokens, flat.Token{Start: t.Span.Start, End: t.Span.End, Kind: t.Kind})
		}
	}
	return tokens
}
