package conflict

import (
	"slices"

	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

const (
	maxExpanded = 40  // a nonterminal whose shortest input is longer is shown by name
	maxSteps    = 400 // and so is one whose shortest derivation is longer
	maxChanges  = 6   // other derivations of a nonterminal that an example may try
)

// An example is two whole derivations that diverge at a conflict.
type example struct {
	*itemPair
	token *grammar.Symbol
	sides [2]derivation
}

// A derivation is a tree of the grammar's first rule. The two of an example
// share the nodes of the input that they have in common.
type derivation struct {
	root     *Node
	frontier []*Node // the symbols that the search did not expand, in order
	next     *Node   // the token in conflict
}

// fill derives an input for each nonterminal of a finished pair, so that precedence and
// the guards allow every move of both readings. It starts with the shortest, and while a
// move is forbidden, tries others for the nonterminals beside that move.
// It returns nil if none will do.
func (a *analysis) fill(p *pair, unified bool) *example {
	e, before := &example{itemPair: p.itemPair, token: p.readings[0].token}, p.before.steps()
	var shared []*Node
	for side, r := range p.readings {
		after := r.after.steps()
		if p.meeting != nil {
			after = append(after, p.meeting.after[side].steps()...)
		}
		slices.Reverse(after)
		d := a.assemble(slices.Concat(before, after), shared)
		d.next, shared = d.frontier[len(before)], d.frontier
		if !unified {
			shared = shared[:len(before)+1]
		}
		e.sides[side] = d
	}
	for {
		side, passed := a.firstFailure(e)
		if side == len(e.sides) {
			return e
		}
		isFurther := func() bool {
			nowSide, now := a.firstFailure(e)
			return nowSide > side || nowSide == side && now > passed
		}
		frontier := e.sides[side].frontier
		beside := frontier[max(passed-1, 0):min(passed+2, len(frontier))]
		if !slices.ContainsFunc(beside, func(n *Node) bool { return a.rederive(n, isFurther) }) {
			return nil
		}
	}
}

// assemble builds the tree of a list of steps. It reuses the given nodes for the start of its frontier.
func (a *analysis) assemble(steps []step, given []*Node) (d derivation) {
	var stack []*Node
	for _, s := range steps {
		switch {
		case s.symbol == nil:
			first := len(stack) - len(s.rule.Right)
			parent := &Node{Symbol: s.rule.Left, Rule: s.rule, Children: slices.Clone(stack[first:]), IsOrigin: s.isOrigin}
			stack = append(stack[:first], parent)
			continue
		case len(d.frontier) < len(given):
			stack = append(stack, given[len(d.frontier)])
		default:
			stack = append(stack, a.derive(s.symbol))
		}
		d.frontier = append(d.frontier, stack[len(stack)-1])
	}
	d.root = stack[0]
	return d
}

// derive returns a symbol's shortest derivation, or a leaf if that is too long to show.
func (a *analysis) derive(s *grammar.Symbol) *Node {
	if s.IsToken || a.Length(s) > maxExpanded || a.Steps[s.Number] > maxSteps {
		return &Node{Symbol: s}
	}
	return a.deriveBy(a.Rules[s.Number])
}

func (a *analysis) deriveBy(rule *grammar.Rule) *Node {
	n := &Node{Symbol: rule.Left, Rule: rule}
	for _, s := range rule.Right {
		n.Children = append(n.Children, a.derive(s))
	}
	return n
}

// rederive changes the rule at one node of a tree, so that test passes. It tries
// the few changes that add the least text, and reports whether one of them worked.
func (a *analysis) rederive(root *Node, test func() bool) bool {
	type change struct {
		node *Node
		rule *grammar.Rule
	}
	var changes graph.Queue[change]
	for nodes := []*Node{root}; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Children...) {
		for _, rule := range nodes[0].Symbol.Rules {
			if old := nodes[0].Rule; old != nil && rule != old {
				changes.Add(change{nodes[0], rule}, a.Length(rule.Right...)-a.Length(old.Right...), 0)
			}
		}
	}
	for range min(changes.Len(), maxChanges) {
		c, _ := changes.Take()
		old := *c.node
		*c.node = *a.deriveBy(c.rule)
		if test() {
			return true
		}
		*c.node = old
	}
	return false
}

// firstFailure returns the first side that has a forbidden move, and how much of its
// frontier comes before that. The side is 2 if there is none. It also sets the leaves' gaps.
func (a *analysis) firstFailure(e *example) (side, passed int) {
	leaves := [2][]*Node{e.sides[0].root.Leaves(), e.sides[1].root.Leaves()}
	for _, leaf := range slices.Concat(leaves[:]...) {
		leaf.gaps = flat.AnyGap
	}
	for side, d := range e.sides {
		leaves[side][0].gaps &= flat.LineEnd
		applyGuards(d.root, leaves[side])
	}
	for side, d := range e.sides {
		c := checker{a, leaves[side], d.frontier}
		if state, ok := c.enter(0); !ok {
			return side, 0
		} else if _, ok := c.parse(d.root.Children[0], state); !ok {
			return side, len(d.frontier) - len(c.frontier)
		}
	}
	return len(e.sides), 0
}

// applyGuards takes from each leaf the gaps that the guards within a node forbid before it.
// It is given the leaves from that node on, and returns those after it.
func applyGuards(n *Node, leaves []*Node) []*Node {
	if n.Rule == nil {
		return leaves[1:]
	}
	for i := range len(n.Children) + 1 {
		for _, guard := range n.Rule.Guards {
			if guard.Before == i && slices.Contains(guard.Not, leaves[0].Symbol) {
				leaves[0].gaps = 0
			} else if guard.Before == i {
				leaves[0].gaps &= guard.Gaps
			}
		}
		if i < len(n.Children) {
			leaves = applyGuards(n.Children[i], leaves)
		}
	}
	return leaves
}

// A checker verifies the moves of a given derivation. The real parser cannot, as one of them loses a conflict.
type checker struct {
	*analysis
	leaves, frontier []*Node // those still to come
}

// parse returns the state that follows on a node, and whether all its moves are allowed.
// A nonterminal that is shown by name hides its first token, so any move passes before it.
func (c *checker) parse(n *Node, state int) (next int, ok bool) {
	top := state
	for _, child := range n.Children {
		if top, ok = c.parse(child, top); !ok {
			return 0, false
		}
	}
	if n.Rule == nil {
		c.leaves = c.leaves[1:]
	} else if token := c.leaves[0].Symbol; token.IsToken {
		forbidden := c.forbidden[reduction{top, n.Rule}]
		if forbidden != nil && forbidden.Has(token.Number) || c.Action(top, token.Number).Kind == automaton.Fail {
			return 0, false
		}
	}
	if next, ok = c.Next(state, n.Symbol); !ok {
		return 0, false
	}
	if n == c.frontier[0] {
		c.frontier = c.frontier[1:]
	}
	return c.enter(next)
}

// enter returns the variant of a state for the next leaf, and whether the guards allow that leaf.
func (c *checker) enter(state int) (variant int, ok bool) {
	next := c.leaves[0]
	if next.Symbol.IsToken {
		state = c.variantFor(state, next.Symbol.Number, grammar.PlainestGap(next.gaps))
	}
	return state, next.gaps != 0
}
