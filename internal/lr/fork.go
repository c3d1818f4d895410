package lr

import (
	"math"

	"github.com/letlang-go/letc/internal/lr/flat"
)

// This file follows several readings at once, on a graph-structured stack.
//
// Readings that reach one state at one token share a node. A reduction pops
// along every path from its node, and each path gives an edge, which is a frame,
// to the node of the next state. An edge that is there already is a second way to
// read one text as one rule.
//
// A node that was made for this token may still gain edges, and an empty rule
// may have led past it. So a reduction that pops such a node waits there, and
// goes on along each edge that is added later.

// The work that forks may take. Each token adds to the allowance, up to its
// maximum, so both the time and the memory for a text are linear.
const (
	MaxForkWork      = 1 << 22
	ForkWorkPerToken = 256
	MaxForkFrames    = 1 << 22 // that one open fork may hold

	storeWork = 6 // to follow or add an edge, which takes memory; to look at one is 1
)

// A forker is the room for one step with several readings.
type forker struct {
	heads   []Stack // the nodes that the step starts from
	open    []Stack // those that its reductions have made
	shifted []Stack // those that it ends with, or that accept
	edges   []edge  // still to be added
	waiting []pop
	moves   []Move
	far     map[edge]Stack // the edges that are not among the first few of their nodes

	sym       Symbol
	renamed   bool  // sym is a soft word that is being read as a name
	at        int32 // the index of its token
	firstOpen Stack // the index of the step's first frame
	accepting Stack // the readings that last accepted
	allowance int   // the work that is left; negative once the limit is passed

	cause Fork  // the latest cell with several moves
	rule  int32 // the latest that was reduced under a fork
}

// A Fork is a cell with several moves: a rule that is reduced beside another
// move, or else a soft word.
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
	taken
	node     Stack // that it has come down to
	left     int32 // the symbols that it has yet to pop
	children list  // those that it has popped
}

// fork is [Stepper.read] for any stack.
func (s *Stepper) fork(top Stack, sym Symbol) Stack {
	if s.base == nil { // a parser's allowance is for its whole text, and any other for one step
		s.allowance = MaxForkWork
	}
	before := s.allowance
	s.heads, s.shifted = s.Heads(s.heads[:0], top), s.shifted[:0]
	s.at, s.firstOpen, s.Failure = s.frames[top].end, Stack(len(s.frames)), several

	s.follow(sym, false)
	if sym&Either != 0 {
		keywords := len(s.shifted)
		s.follow(NewSymbol(s.Soft[sym.Kind()], sym.Gap()), true)
		if keywords > 0 && len(s.shifted) > keywords {
			s.cause = Fork{Word: sym.Kind()}
		}
	}
	s.Steps += (before - s.allowance) / storeWork
	s.pin()
	if s.allowance < 0 {
		s.allowance = math.MinInt / 2 // so that no later token earns it back
	}
	if len(s.shifted) == 0 || s.allowance < 0 {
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

// follow makes all the moves that the heads have on one meaning of a token.
func (s *Stepper) follow(sym Symbol, renamed bool) {
	s.sym, s.renamed, s.far = sym, renamed, nil
	s.open, s.edges, s.waiting = s.open[:0], s.edges[:0], s.waiting[:0]
	for _, head := range s.heads {
		if state := s.refined(s.frames[head].state); state != s.frames[head].state {
			head = s.withState(head, state)
		}
		s.act(head)
	}
	for i := 0; i < len(s.edges) && s.allowance >= 0; i++ {
		e := s.edges[i]
		e.state = s.refined(e.state)
		nodes := len(s.open)
		node, added := s.add(&s.open, e, s.at)
		switch {
		case len(s.open) > nodes:
			s.act(node)
		case added != Rejected:
			s.allowance -= len(s.waiting)
			for _, p := range s.waiting {
				if p.node == node {
					s.cross(p, added)
				}
			}
		}
	}
}

// refined returns a state with its guards settled for the token.
func (s *Stepper) refined(state int32) int32 {
	move := s.Move(state, s.sym.Kind())
	if move.Op() == Choose {
		move, _ = s.only(move, s.sym.Gap())
	}
	if move.Op() == Refine {
		return s.refined(move.Target())
	}
	return state
}

// act makes a node's moves.
func (s *Stepper) act(node Stack) {
	state := s.frames[node].state
	s.moves = s.movesUnder(s.moves[:0], state, s.sym.Kind(), s.sym.Gap())
	if len(s.moves) == 0 && s.Failure == several {
		s.Failure = state
	}
	chosen := len(s.moves) > 1
	for _, move := range s.moves {
		switch move.Op() {
		case Accept:
			s.shifted = append(s.shifted, node)
		case Shift:
			e := edge{state: move.Target(), below: node}
			if s.history != nil && (chosen || s.renamed) {
				e.derivation = s.history.add(taken{move, chosen, s.renamed}, 0, s.at)
			}
			s.add(&s.shifted, e, s.at+1)
		case Reduce:
			if s.isInVain(state, s.sym) {
				continue
			}
			s.rule = move.Target()
			if chosen {
				s.cause = Fork{Rule: s.rule}
			}
			s.descend(pop{taken: taken{move: move, chosen: chosen}, node: node, left: s.Rules[s.rule].Length})
		}
	}
}

// descend takes a reduction down every edge of its node, or ends it there.
func (s *Stepper) descend(p pop) {
	s.allowance -= storeWork
	if p.left == 0 {
		e := edge{state: s.Goto(s.frames[p.node].state, s.Rules[p.move.Target()].Left), below: p.node}
		if s.history != nil {
			e.derivation = s.history.add(p.taken, p.children, s.frames[p.node].end)
		}
		s.edges = append(s.edges, e)
		return
	}
	if p.node >= s.firstOpen && s.frames[p.node].end == s.at {
		s.waiting = append(s.waiting, p)
	}
	for f := p.node; f != 0 && s.allowance >= 0; f = s.frames[f].other {
		s.cross(p, f)
	}
}

// cross takes a reduction down one edge.
func (s *Stepper) cross(p pop, f Stack) {
	if s.history != nil {
		p.children = s.history.prepend(s.frames[f].derivation, s.frames[f].end, p.children)
	}
	p.node, p.left = s.under(f), p.left-1
	s.descend(p)
}

// add gives an edge to the node of its state in a list, which gains that node if
// need be. It returns the node, and the new frame or else Rejected.
func (s *Stepper) add(nodes *[]Stack, e edge, end int32) (node, added Stack) {
	s.allowance -= storeWork + len(*nodes)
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
	for s.frames[last].below != e.below && s.frames[last].other != 0 && count < few {
		last, count = s.frames[last].other, count+1
	}
	s.allowance -= count
	key := edge{state: e.state, below: e.below}
	same, found := last, s.frames[last].below == e.below
	if !found && count == few {
		same, found = s.far[key]
	}
	if found {
		if s.history != nil {
			s.history.addRival(s.frames[same].derivation, e.derivation)
		}
		return Rejected
	}
	added := s.push(e.below, e.state, end, e.derivation)
	s.frames[added].other, s.frames[last].other = s.frames[last].other, added
	if count == few {
		if s.far == nil {
			s.far = map[edge]Stack{}
		}
		s.far[key] = added
	}
	return added
}

// summarize brings the hashes and flags of the step's frames up to date, now
// that no node can gain an edge. A node's first edge leads to an older frame.
func (s *Stepper) summarize() {
	for i := s.firstOpen; int(i) < len(s.frames); i++ {
		node := &s.frames[i]
		if node.below < 0 { // a copy of the parser's frame
			continue
		}
		node.forked = node.other != 0 || s.frames[node.below].forked
		node.hash = mix(s.frames[node.below].hash, uint32(node.state))
	}
	for i := s.firstOpen; int(i) < len(s.frames); i++ {
		if other := s.frames[i].other; other != 0 {
			s.frames[i].hash += s.frames[other].hash
		}
	}
}

// join returns the stack that has the readings of some nodes.
func (s *Stepper) join(nodes []Stack) Stack {
	top := nodes[len(nodes)-1]
	for i := len(nodes) - 2; i >= 0; i-- {
		f := s.frames[nodes[i]]
		f.state, f.below, f.other = several, nodes[i], top
		f.hash, f.forked = f.hash+s.frames[top].hash, true
		s.frames = append(s.frames, f)
		top = Stack(len(s.frames) - 1)
	}
	return top
}
