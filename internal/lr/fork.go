package lr

import (
	"math"

	"github.com/letlang-go/letc/internal/lr/flat"
)

// This file follows several readings at once, by the GLR algorithm.
//
// Readings that reach one state at one token share a node. A reduction pops
// along every path from its node, and each path adds an edge (a frame) to the
// node of the goto state. If that edge exists already, the text is ambiguous.
//
// A node that was made for this token may gain edges after a reduction has popped
// through it, if empty rules are involved. So such a reduction is noted as waiting
// at that node, and is resumed along each edge that is added later.

// The budget of work for forks. Each token adds to it, up to a maximum, so both
// the time and the memory for a text are linear.
const (
	MaxForkWork      = 1 << 22
	ForkWorkPerToken = 256
	MaxForkFrames    = 1 << 22 // that one open fork may hold

	storeWork = 6 // the cost of following or adding an edge, which takes memory; comparing one costs 1
)

// A forker holds the working memory of one step with several readings.
type forker struct {
	heads     []Stack // the nodes that the step starts from
	reduced   []Stack // the nodes that its reductions have made
	shifted   []Stack // the nodes that it ends with, or that accept
	edges     []edge  // still to be added
	waiting   []pop
	edgeIndex map[edge]Stack // finds the edges of a node that has too many to search

	sym       Symbol
	asName    bool  // sym is a soft word that is being read as a name
	at        int32 // the index of its token
	firstNew  Stack // the index of the step's first frame
	accepting Stack // the readings that last accepted
	budget    int   // the work that is left; negative once the limit is passed

	cause Fork  // the latest cell with several moves
	rule  int32 // the latest rule that was reduced under a fork
}

// A Fork is the cause of several readings: a rule whose reduction conflicts with
// another move, or else a soft word.
type Fork struct {
	Rule int32
	Word uint16
}

// An edge is a frame that is to be added.
type edge struct {
	state      int32
	below      Stack
	derivation ref
}

// A pop is a reduction under way.
type pop struct {
	madeMove
	node     Stack // the node that it has popped down to
	left     int32 // the symbols that it has yet to pop
	children list  // those that it has popped
}

// fork is [Stepper.read] for any stack.
func (s *Stepper) fork(top Stack, sym Symbol) Stack {
	if s.base == nil { // a parser's budget is for its whole text, and any other for one step
		s.budget = MaxForkWork
	}
	before := s.budget
	s.heads, s.shifted = s.Heads(s.heads[:0], top), s.shifted[:0]
	s.at, s.firstNew, s.Failure = s.frames[top].end, Stack(len(s.frames)), multiHead

	s.follow(sym, false)
	if sym&Either != 0 {
		keywords := len(s.shifted)
		s.follow(NewSymbol(s.Soft[sym.Kind()], sym.Gap()), true)
		if keywords > 0 && len(s.shifted) > keywords {
			s.cause = Fork{Word: sym.Kind()}
		}
	}
	s.Steps += (before - s.budget) / storeWork
	s.pin()
	if s.budget < 0 {
		s.budget = math.MinInt / 2 // so that no later token earns it back
	}
	if len(s.shifted) == 0 || s.budget < 0 {
		s.Failure = max(s.Failure, 0)
		return Rejected
	}
	s.summarize()
	top = s.join(s.shifted)
	if sym.Kind() == flat.End {
		s.accepting = top
		return Accepted
	}
	return top
}

// follow makes all the moves that the heads have on a token, which is read as one kind.
func (s *Stepper) follow(sym Symbol, asName bool) {
	s.sym, s.asName, s.edgeIndex = sym, asName, nil
	s.reduced, s.edges, s.waiting = s.reduced[:0], s.edges[:0], s.waiting[:0]
	for _, head := range s.heads {
		if state := s.refined(s.frames[head].state); state != s.frames[head].state {
			head = s.withState(head, state)
		}
		s.makeMoves(head)
	}
	for i := 0; i < len(s.edges) && s.budget >= 0; i++ {
		e := s.edges[i]
		e.state = s.refined(e.state)
		nodes := len(s.reduced)
		node, added := s.add(&s.reduced, e, s.at)
		switch {
		case len(s.reduced) > nodes:
			s.makeMoves(node)
		case added != Rejected:
			s.budget -= len(s.waiting)
			for _, p := range s.waiting {
				if p.node == node {
					s.cross(p, added)
				}
			}
		}
	}
}

// refined returns the state that the Refine moves on the token lead to.
func (s *Stepper) refined(state int32) int32 {
	move := s.Move(state, s.sym.Kind())
	if move.Op() == Choose {
		move, _ = s.soleOption(move, s.sym.Gap())
	}
	if move.Op() == Refine {
		return s.refined(move.Target())
	}
	return state
}

// makeMoves makes a node's shift, and starts its reductions.
func (s *Stepper) makeMoves(node Stack) {
	state := s.frames[node].state
	var room [4]Move
	moves := s.movesUnder(room[:0], state, s.sym.Kind(), s.sym.Gap())
	if len(moves) == 0 && s.Failure == multiHead {
		s.Failure = state
	}
	wasChoice := len(moves) > 1
	for _, move := range moves {
		switch move.Op() {
		case Accept:
			s.shifted = append(s.shifted, node)
		case Shift:
			e := edge{state: move.Target(), below: node}
			if s.forest != nil && (wasChoice || s.asName) {
				e.derivation = s.forest.add(madeMove{move, wasChoice, s.asName}, 0, s.at)
			}
			s.add(&s.shifted, e, s.at+1)
		case Reduce:
			if s.isDoomed(state, s.sym) {
				continue
			}
			s.rule = move.Target()
			if wasChoice {
				s.cause = Fork{Rule: s.rule}
			}
			s.descend(pop{madeMove: madeMove{move: move, wasChoice: wasChoice}, node: node, left: s.Rules[s.rule].Length})
		}
	}
}

// descend continues a reduction along every edge of its node. If nothing is left to pop, it queues the goto.
func (s *Stepper) descend(p pop) {
	s.budget -= storeWork
	if p.left == 0 {
		e := edge{state: s.Goto(s.frames[p.node].state, s.Rules[p.move.Target()].Left), below: p.node}
		if s.forest != nil {
			e.derivation = s.forest.add(p.madeMove, p.children, s.frames[p.node].end)
		}
		s.edges = append(s.edges, e)
		return
	}
	if p.node >= s.firstNew && s.frames[p.node].end == s.at {
		s.waiting = append(s.waiting, p)
	}
	for f := p.node; f != 0 && s.budget >= 0; f = s.frames[f].sibling {
		s.cross(p, f)
	}
}

// cross pops one edge, and continues the reduction beneath it.
func (s *Stepper) cross(p pop, f Stack) {
	if s.forest != nil {
		p.children = s.forest.prepend(s.frames[f].derivation, s.frames[f].end, p.children)
	}
	p.node, p.left = s.under(f), p.left-1
	s.descend(p)
}

// add gives an edge to the node of its state in a list, and creates that node if
// need be. It returns the node, and what [Stepper.addTo] does.
func (s *Stepper) add(nodes *[]Stack, e edge, end int32) (node, added Stack) {
	s.budget -= storeWork + len(*nodes)
	for _, node := range *nodes {
		if s.frames[node].state == e.state {
			return node, s.addTo(node, e, end)
		}
	}
	node = s.push(e.below, e.state, end, e.derivation)
	*nodes = append(*nodes, node)
	return node, node
}

// addTo returns the frame that it adds to a node, or Rejected if the node has that edge.
func (s *Stepper) addTo(node Stack, e edge, end int32) Stack {
	const few = 8 // a long right recursion gives one node an edge for each level
	last, count := node, 1
	for s.frames[last].below != e.below && s.frames[last].sibling != 0 && count < few {
		last, count = s.frames[last].sibling, count+1
	}
	s.budget -= count
	key := edge{state: e.state, below: e.below}
	same, found := last, s.frames[last].below == e.below
	if !found && count == few {
		same, found = s.edgeIndex[key]
	}
	if found {
		if s.forest != nil {
			s.forest.addAlternate(s.frames[same].derivation, e.derivation)
		}
		return Rejected
	}
	added := s.push(e.below, e.state, end, e.derivation)
	s.frames[added].sibling, s.frames[last].sibling = s.frames[last].sibling, added
	if count == few {
		if s.edgeIndex == nil {
			s.edgeIndex = map[edge]Stack{}
		}
		s.edgeIndex[key] = added
	}
	return added
}

// summarize brings the hashes and flags of the step's frames up to date, now
// that no node can gain an edge. A node's first edge leads to an older frame.
func (s *Stepper) summarize() {
	for i := s.firstNew; int(i) < len(s.frames); i++ {
		node := &s.frames[i]
		if node.below < 0 { // a copy of the parser's frame
			continue
		}
		node.forked = node.sibling != 0 || s.frames[node.below].forked
		node.hash = mix(s.frames[node.below].hash, uint32(node.state))
	}
	for i := s.firstNew; int(i) < len(s.frames); i++ {
		if sibling := s.frames[i].sibling; sibling != 0 {
			s.frames[i].hash += s.frames[sibling].hash
		}
	}
}

// join returns the stack that has the readings of some nodes.
func (s *Stepper) join(nodes []Stack) Stack {
	top := nodes[len(nodes)-1]
	for i := len(nodes) - 2; i >= 0; i-- {
		f := s.frames[nodes[i]]
		f.state, f.below, f.sibling = multiHead, nodes[i], top
		f.hash, f.forked = f.hash+s.frames[top].hash, true
		*extend(&s.frames) = f
		top = Stack(len(s.frames) - 1)
	}
	return top
}
