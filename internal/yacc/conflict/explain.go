package conflict

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// An Explanation tells of the conflicts that have one cause.
type Explanation struct {
	Diagnostic diag.Diagnostic
	Conflicts  []automaton.Conflict // the first is the one that the readings show
	Finding    Finding
	GaveUp     bool       // a search gave up, so the conflict may be an ambiguity though the Finding is none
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
		rivals = found.origins[:1]
		e.Readings = [2]Reading{found.reading(0), found.reading(1)}
	}
	others := slices.DeleteFunc(slices.Clone(conflicts), func(c automaton.Conflict) bool { return c == shown })
	e.Conflicts = append([]automaton.Conflict{shown}, others...)
	e.Cures = a.advise(e, rivals)
	e.Diagnostic = a.describeConflict(e, rivals)
	return e
}

func (a *analysis) shows(e *example, c automaton.Conflict) bool {
	return c.State == e.state && c.Token == e.token && c.Rule == e.origins[1].Rule && slices.Contains(a.rivals(c), e.origins[0])
}

// example searches for the best kind of example that a group has.
func (a *analysis) example(nearest automaton.Conflict, all group) (e *example, finding Finding, gaveUp bool) {
	clashes := a.clashes(nearest)
	e, gaveUp = a.find(clashes, true, unifyBudget)
	if e == nil && len(all) > 1 {
		e, gaveUp = a.find(a.clashes(all...), true, 3*unifyBudget)
	}
	if e != nil {
		return e, Ambiguous, false
	}
	e, plainGaveUp := a.find(clashes, false, plainBudget)
	if e != nil {
		return e, StartAlike, gaveUp
	}
	if len(clashes) == 0 {
		return nil, NoExample, false
	}
	e = &example{state: nearest.State, token: nearest.Token, origins: clashes[0].items}
	for side, it := range e.origins {
		alone, aloneGaveUp := a.find([]clash{{nearest.State, [2]item{it, it}, clashes[0].tokens}}, false, plainBudget)
		if alone == nil {
			return nil, NoExample, aloneGaveUp
		}
		e.steps[side], e.before[side], e.gaps[side] = alone.steps[0], alone.before[0], alone.gaps[0]
	}
	if slices.Equal(e.steps[0][:e.before[0]], e.steps[1][:e.before[1]]) {
		return e, StartAlike, gaveUp
	}
	return e, StartDifferently, plainGaveUp
}

// reading makes a tree of one side's steps.
func (e *example) reading(side int) Reading {
	r := Reading{Move: automaton.Shift, Gaps: e.gaps[side]}
	if origin := e.origins[side]; origin.Next() == nil {
		r.Move = automaton.Reduce
	} else if origin.Rule.Number == 0 {
		r.Move = automaton.Accept
	}
	var stack []*Node
	for i, s := range e.steps[side] {
		if s.symbol != nil {
			stack = append(stack, &Node{Symbol: s.symbol})
			if s.symbol.Helper == grammar.Entry {
				r.Gaps = r.Gaps[1:]
			} else if i < e.before[side] {
				r.At++
			}
			continue
		}
		first := len(stack) - len(s.rule.Right)
		parent := &Node{s.rule.Left, s.rule, slices.Clone(stack[first:]), s.isOrigin}
		stack = append(stack[:first], parent)
	}
	r.Tree = stack[0].Children[0]
	if r.Tree.Symbol.Helper == grammar.Entry {
		if r.Tree.IsOrigin {
			r.Move = automaton.Accept
		}
		r.Tree = r.Tree.Children[len(r.Tree.Children)-1]
	}
	return r
}
