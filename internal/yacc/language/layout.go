package language

import (
	"slices"

	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/shortest"
)

// endInLayout returns the symbols that have a text whose last token is one of the given kinds.
func endInLayout(g *grammar.Grammar, layout []uint16) map[*grammar.Symbol]bool {
	texts := shortest.Of(g)
	ends := map[*grammar.Symbol][]*grammar.Symbol{} // the nonterminals that a symbol can end
	for _, rule := range g.Rules {
		for _, s := range slices.Backward(rule.Right) {
			ends[s] = append(ends[s], rule.Left)
			if texts.Length(s) > 0 {
				break
			}
		}
	}
	var queue []*grammar.Symbol
	for _, kind := range layout {
		queue = append(queue, g.Tokens[kind-1])
	}
	found := map[*grammar.Symbol]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if s := queue[0]; !found[s] {
			found[s] = true
			queue = append(queue, ends[s]...)
		}
	}
	return found
}
