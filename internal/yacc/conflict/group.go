package conflict

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/shortest"
	"github.com/letlang-go/letc/source"
)

// The work of the searches that tell causes apart is bounded by the grammar's size.
const (
	groupBudget        = 4_000
	groupBudgetPerRule = 100
)

// A group holds the conflicts that have one cause.
type group []automaton.Conflict

// A cause is what an author must change to be rid of some conflicts: the
// operators of a nonterminal that lack a precedence, or else two alternatives
// between which the parser cannot choose.
type cause struct {
	operand      *grammar.Symbol
	alternatives [2]source.Span
}

// group gathers conflicts by their cause. The groups are in the file's order.
func (a *analysis) group(conflicts []automaton.Conflict) []group {
	a.findDistances()
	causes := a.blameOperators(conflicts)
	a.blameAlternatives(conflicts, causes)
	index := map[cause]int{}
	var groups []group
	for i, c := range conflicts {
		if _, ok := index[causes[i]]; !ok {
			index[causes[i]] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[causes[i]]] = append(groups[index[causes[i]]], c)
	}
	first := func(g group) int32 {
		return slices.MinFunc(g, func(x, y automaton.Conflict) int { return x.Rule.Number - y.Rule.Number }).Rule.Alternative.Start
	}
	slices.SortStableFunc(groups, func(x, y group) int { return cmp.Compare(first(x), first(y)) })
	return groups
}

// needPrecedence returns the tokens that need a precedence, if that could settle a conflict.
func needPrecedence(c automaton.Conflict) symbols {
	if c.Rival != nil || c.Rule.Prec == nil || isEnd(c.Token) {
		return nil
	}
	return slices.DeleteFunc(symbols{c.Rule.Prec, c.Token}, hasLevel)
}

// isBetweenOperators reports whether a conflict is over an operand that one rule of a nonterminal ends with
// and another starts with, as in `e '+' e • '*' e`. The operand may be another nonterminal, which derives that one.
func (a *analysis) isBetweenOperators(c automaton.Conflict) bool {
	right := c.Rule.Right
	continues := func(it item) bool { return it.Dot == 1 && it.Rule.Left == c.Rule.Left }
	return c.Rival == nil && len(right) > 1 && !right[len(right)-1].IsToken && slices.ContainsFunc(a.rivals(c), continues)
}

// blameOperators returns the cause of each conflict that a precedence for some
// operators would settle, and the zero cause for any other.
func (a *analysis) blameOperators(conflicts []automaton.Conflict) []cause {
	operands := map[*grammar.Symbol]*grammar.Symbol{} // by operator
	for _, c := range conflicts {
		for _, token := range needPrecedence(c) {
			if operands[token] == nil && a.isBetweenOperators(c) {
				operands[token] = c.Rule.Left
			}
		}
	}
	for _, c := range conflicts { // two operators in one conflict need one cure
		tokens := needPrecedence(c)
		if len(tokens) < 2 {
			continue
		}
		kept, dropped := operands[tokens[0]], operands[tokens[1]]
		if kept == nil || dropped == nil || kept == dropped {
			continue
		}
		for token, operand := range operands {
			if operand == dropped {
				operands[token] = kept
			}
		}
	}
	causes := make([]cause, len(conflicts))
	for i, c := range conflicts {
		tokens := needPrecedence(c)
		if len(tokens) > 0 && !slices.ContainsFunc(tokens, func(s *grammar.Symbol) bool { return operands[s] == nil }) {
			causes[i].operand = operands[tokens[0]]
		}
	}
	return causes
}

// blameAlternatives fills in the other causes, each from an example of its conflict.
// Past the budget, a conflict gets the cause of an earlier one between the same
// alternatives. So the first pass takes only one conflict for each pair of alternatives.
func (a *analysis) blameAlternatives(conflicts []automaton.Conflict, causes []cause) {
	known, limit := map[cause]cause{}, a.work+groupBudget+groupBudgetPerRule*len(a.Grammar.Rules)
	for pass := range 2 {
		for i, c := range conflicts {
			between := cause{alternatives: [2]source.Span{c.Rule.Alternative}}
			if rivals := a.rivals(c); len(rivals) > 0 {
				between.alternatives[1] = rivals[0].Rule.Alternative
			}
			earlier, isKnown := known[between]
			if causes[i] != (cause{}) || pass == 0 && isKnown {
				continue
			}
			if a.work < limit {
				causes[i] = a.blameByExample(c)
			}
			causes[i] = cmp.Or(causes[i], earlier, between)
			known[between] = cmp.Or(earlier, causes[i])
		}
	}
}

// blameByExample returns the alternatives at which two readings of a conflict
// diverge, or the zero cause if it finds none.
func (a *analysis) blameByExample(c automaton.Conflict) cause {
	e, _ := a.find(a.itemPairs(c), true, quickBudget)
	if e == nil {
		e, _ = a.find(a.itemPairs(c), false, unifyBudget)
	}
	if e == nil {
		return cause{}
	}
	nodes := divergence([2]Reading{e.reading(0), e.reading(1)})
	if nodes[0] == nil {
		return cause{}
	}
	spans := [2]source.Span{nodes[0].Rule.Alternative, nodes[1].Rule.Alternative}
	if spans[0].Start > spans[1].Start {
		spans[0], spans[1] = spans[1], spans[0]
	}
	return cause{alternatives: spans}
}

// A branch is a node on the way from a reading's root to its rule in conflict.
type branch struct {
	*Node
	start int // the number of leaves before it
}

// branches returns the branches within a node, the innermost first.
func branches(n *Node, start int) []branch {
	if n.IsOrigin {
		return []branch{{n, start}}
	}
	at := start
	for _, child := range n.Children {
		if inner := branches(child, at); inner != nil {
			return append(inner, branch{n, start})
		}
		at += len(child.Leaves())
	}
	return nil
}

// divergence returns the innermost nodes around the conflict in which two readings
// start the same nonterminal at the same leaf. They may be nil.
func divergence(readings [2]Reading) [2]*Node {
	others := branches(readings[1].Tree, 0)
	for _, own := range branches(readings[0].Tree, 0) {
		for _, other := range others {
			if own.Symbol == other.Symbol && own.start == other.start {
				return [2]*Node{own.Node, other.Node}
			}
		}
	}
	return [2]*Node{}
}

// rivals returns the items that the parser prefers to the conflict's rule.
func (a *analysis) rivals(c automaton.Conflict) []item {
	if c.Rival != nil {
		return []item{completeItem(c.Rival)}
	}
	return a.itemsBefore(c.State, c.Token)
}

// itemPairs returns each pair of items that is in one of the conflicts, with all its tokens.
func (a *analysis) itemPairs(conflicts ...automaton.Conflict) []itemPair {
	type identity struct {
		state int
		items [2]item
	}
	index := map[identity]int{}
	var itemPairs []itemPair
	for _, c := range conflicts {
		for _, rival := range a.rivals(c) {
			id := identity{c.State, [2]item{rival, completeItem(c.Rule)}}
			if _, ok := index[id]; !ok {
				index[id] = len(itemPairs)
				itemPairs = append(itemPairs, itemPair{id.state, id.items, a.newSet()})
			}
			itemPairs[index[id]].tokens.Add(c.Token.Number)
		}
	}
	return itemPairs
}

// nearest returns the conflict that should have the shortest example.
func (a *analysis) nearest(conflicts group) automaton.Conflict {
	distance := func(c automaton.Conflict) int {
		remaining := shortest.Max
		for _, it := range a.rivals(c) {
			remaining = min(remaining, a.Length(it.Rule.Right[it.Dot:]...))
		}
		return a.distance[a.place(c.State, completeItem(c.Rule))] + remaining
	}
	return slices.MinFunc(conflicts, func(x, y automaton.Conflict) int { return cmp.Compare(distance(x), distance(y)) })
}
