package lexer

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/bitset"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/shortest"
)

// follows returns, for each kind of token, those that may come next in some correct
// text. At 0 are those that may come first. It ignores guards and precedence, so it
// may list too many, and never too few.
func follows(g *grammar.Grammar) []flat.Set {
	size := len(g.Tokens) + 1
	first, next := map[*grammar.Symbol]bitset.Set{}, map[*grammar.Symbol]bitset.Set{} // the kinds that start a symbol, and that follow it
	for _, s := range slices.Concat(g.Tokens, g.Nonterminals) {
		first[s], next[s] = bitset.New(size), bitset.New(size)
		if s.IsToken {
			first[s].Add(s.Number)
		}
	}
	grew := true
	add := func(to, from bitset.Set) {
		if to.Merge(from) {
			grew = true
		}
	}
	texts, rest := shortest.Of(g), bitset.New(size)
	for grew {
		grew = false
		for word, name := range g.Lexer.Soft {
			add(first[name], first[word])
			add(next[word], next[name])
		}
		for _, rule := range slices.Backward(g.Rules) {
			clear(rest) // the kinds that start what lies right of s
			restMayBeEmpty := true
			for _, s := range slices.Backward(rule.Right) {
				add(next[s], rest)
				if restMayBeEmpty {
					add(next[s], next[rule.Left])
				}
				if texts.Length(s) > 0 {
					clear(rest)
					restMayBeEmpty = false
				}
				rest.Merge(first[s])
			}
			add(first[rule.Left], rest)
		}
	}

	opening := bitset.New(size)
	for _, start := range g.Starts {
		opening.Merge(first[start.Symbol])
	}
	all := []flat.Set{flat.NewSet(size, opening.Has)}
	for _, token := range g.Tokens {
		all = append(all, flat.NewSet(size, next[token].Has))
	}
	return all
}
