package conflict

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// An Explanation describes the conflicts that have one cause.
type Explanation struct {
	Diagnostic diag.Diagnostic
	Conflicts  []automaton.Conflict // the first is the one that the readings show
	Finding    Finding
	GaveUp     bool       // a search gave up, so the conflict may be an ambiguity even if the Finding is another
	Readings   [2]Reading // the parser's own choice first; zero with NoExample
	Cures      []string   // as in the diagnostic's hint, the most fitting first
}

// A Finding says what the two readings of a conflict show.
type Finding uint8

// The zero Finding is that no input was found to reach the conflict.
const (
	NoExample        Finding = iota
	Ambiguous                // they are of one input
	StartAlike               // their inputs are the same as far as the token in conflict
	StartDifferently         // their inputs differ, and each leads to the conflict's state
)

// A Reading is a derivation of a whole input. Precedence allows each of its moves.
type Reading struct {
	Move automaton.Kind // what it does at the conflict: Shift, Reduce or Accept
	Tree *Node          // its symbol is the start symbol that the author wrote
	At   int            // the number of leaves before the conflict
	Gaps []flat.Gap     // by leaf, and then for the end: those that the guards allow before it
}

// A Node is a symbol in a derivation.
type Node struct {
	Symbol   *grammar.Symbol
	Rule     *grammar.Rule // nil for a leaf: a token, or a nonterminal that is too long to spell out
	Children []*Node
	IsOrigin bool // its rule is the one that the reading goes on with, or reduces, at the conflict

	gaps flat.Gap // those that the guards allow before a leaf
}

// Label returns the node's symbol in the author's words.
func (n *Node) Label() string { return spell(n.Symbol) }

// Leaves returns the input that a node derives.
func (n *Node) Leaves() []*Node {
	if n.Rule == nil {
		return []*Node{n}
	}
	var leaves []*Node
	for _, child := range n.Children {
		leaves = append(leaves, child.Leaves()...)
	}
	return leaves
}

// explain describes a group by an ambiguity in it, or else by the conflict that
// is nearest the start of an input.
func (a *analysis) explain(conflicts group) Explanation {
	shown := a.nearest(conflicts)
	var e Explanation
	var found *example
	found, e.Finding, e.GaveUp = a.example(shown, conflicts)
	rivals := a.rivals(shown)
	if found != nil {
		shown = conflicts[slices.IndexFunc(conflicts, func(c automaton.Conflict) bool { return a.shows(found, c) })]
		rivals = found.items[:1]
		e.Readings = [2]Reading{found.reading(0), found.reading(1)}
	}
	others := slices.DeleteFunc(slices.Clone(conflicts), func(c automaton.Conflict) bool { return c == shown })
	e.Conflicts = append([]automaton.Conflict{shown}, others...)
	e.Cures = a.advise(e, rivals)
	e.Diagnostic = a.describeConflict(e, rivals)
	return e
}

func (a *analysis) shows(e *example, c automaton.Conflict) bool {
	return c.State == e.state && c.Token == e.token && c.Rule == e.items[1].Rule && slices.Contains(a.rivals(c), e.items[0])
}

// example searches for the best kind of example that a group has.
func (a *analysis) example(nearest automaton.Conflict, all group) (e *example, finding Finding, gaveUp bool) {
	itemPairs := a.itemPairs(nearest)
	e, gaveUp = a.find(itemPairs, true, unifyBudget)
	if e == nil && len(all) > 1 {
		e, gaveUp = a.find(a.itemPairs(all...), true, 3*unifyBudget)
	}
	if e != nil {
		return e, Ambiguous, false
	}
	e, plainGaveUp := a.find(itemPairs, false, plainBudget)
	if e == nil && len(itemPairs) > 0 { // find an input for each move by itself
		e = &example{itemPair: &itemPairs[0], token: nearest.Token}
		for side, it := range e.items {
			alone, aloneGaveUp := a.find([]itemPair{{e.state, [2]item{it, it}, e.tokens}}, false, plainBudget)
			if alone == nil {
				return nil, NoExample, aloneGaveUp
			}
			e.sides[side] = alone.sides[0]
		}
	}
	if e == nil {
		return nil, NoExample, false
	}
	first, second := e.reading(0), e.reading(1)
	x, y := first.Tree.Leaves(), second.Tree.Leaves()
	sameSymbol := func(x, y *Node) bool { return x.Symbol == y.Symbol }
	sameGap := func(x, y flat.Gap) bool { return grammar.PlainestGap(x) == grammar.PlainestGap(y) }
	switch {
	case !slices.EqualFunc(x[:first.At], y[:second.At], sameSymbol):
		return e, StartDifferently, plainGaveUp
	case slices.EqualFunc(x, y, sameSymbol) && slices.EqualFunc(first.Gaps, second.Gaps, sameGap):
		return e, Ambiguous, false
	}
	return e, StartAlike, gaveUp
}

// reading returns one side without the rules and tokens that the author did not write.
func (e *example) reading(side int) Reading {
	root := e.sides[side].root
	r, leaves := Reading{Move: automaton.Shift, Tree: root.Children[0]}, root.Leaves()
	isEntry := r.Tree.Symbol.Helper == grammar.Entry
	if root.IsOrigin || isEntry && r.Tree.IsOrigin {
		r.Move = automaton.Accept
	} else if e.items[side].Next() == nil {
		r.Move = automaton.Reduce
	}
	if isEntry {
		r.Tree = r.Tree.Children[len(r.Tree.Children)-1]
	}
	leaves = slices.DeleteFunc(leaves, func(leaf *Node) bool { return leaf.Symbol.Helper == grammar.Entry })
	r.At = slices.Index(leaves, e.sides[side].next)
	for _, leaf := range leaves {
		r.Gaps = append(r.Gaps, leaf.gaps)
	}
	return r
}
