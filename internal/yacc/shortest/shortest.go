// Package shortest finds the shortest text that each symbol of a grammar derives.
// It ignores guards and precedence.
package shortest

import (
	"slices"

	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// Max is where lengths and steps stop, as they can grow exponentially. It is also
// the length of a nonterminal that derives no text.
const Max = 1 << 20

// Texts describes the shortest derivations. Each slice is by nonterminal.
type Texts struct {
	Rules []*grammar.Rule   // the rule at the root of its derivation; nil if it derives no text
	Steps []int             // the shifts and reductions that parse its text
	Users [][]*grammar.Rule // the rule of each of its mentions

	lengths     []int
	tokenLength func(*grammar.Symbol) int
}

// Of returns the texts with the fewest tokens.
func Of(g *grammar.Grammar) *Texts { return Weighted(g, func(*grammar.Symbol) int { return 1 }) }

// Weighted is like [Of], with a length for each token.
//
// It settles the nonterminals shortest first, and offers each rule once all its
// symbols are settled (Knuth, "A Generalization of Dijkstra's Algorithm", 1977).
func Weighted(g *grammar.Grammar, tokenLength func(*grammar.Symbol) int) *Texts {
	n := len(g.Nonterminals)
	t := &Texts{make([]*grammar.Rule, n), make([]int, n), make([][]*grammar.Rule, n), slices.Repeat([]int{Max}, n), tokenLength}
	unsettled := make([]int, len(g.Rules)) // by rule: how many of its symbols
	var ready graph.Queue[*grammar.Rule]
	offer := func(rule *grammar.Rule) {
		if unsettled[rule.Number] == 0 && t.Rules[rule.Left.Number] == nil {
			ready.Add(rule, t.Length(rule.Right...), rule.Number)
		}
	}
	for _, rule := range g.Rules {
		for _, s := range rule.Right {
			if !s.IsToken {
				unsettled[rule.Number]++
				t.Users[s.Number] = append(t.Users[s.Number], rule)
			}
		}
		offer(rule)
	}
	for ready.Len() > 0 {
		rule, length := ready.Take()
		left := rule.Left.Number
		if t.Rules[left] != nil {
			continue
		}
		t.Rules[left], t.lengths[left], t.Steps[left] = rule, length, t.steps(rule)
		for _, user := range t.Users[left] {
			unsettled[user.Number]--
			offer(user)
		}
	}
	return t
}

func (t *Texts) steps(rule *grammar.Rule) int {
	total := 1
	for _, s := range rule.Right {
		if s.IsToken {
			total++
		} else {
			total = min(total+t.Steps[s.Number], Max)
		}
	}
	return total
}

// Length returns the length of the shortest text of a list of symbols. A nil symbol counts as empty.
func (t *Texts) Length(symbols ...*grammar.Symbol) int {
	total := 0
	for _, s := range symbols {
		if s != nil && s.IsToken {
			total += t.tokenLength(s)
		} else if s != nil {
			total += t.lengths[s.Number]
		}
		total = min(total, Max)
	}
	return total
}
