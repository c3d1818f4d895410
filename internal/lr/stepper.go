package lr

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
)

// A Stack stands for all the readings of some tokens. Stacks share their frames
// and never change, so trying a token costs no copy.
type Stack int32

// What a step may give in place of a stack.
const (
	Rejected Stack = -1
	Accepted Stack = -2
)

// A Symbol is a token as a stepper reads it: a kind, the gap before it, and
// perhaps [Either]. A kind that is simply converted has the gap [flat.Spaced].
type Symbol int32

// Either marks a soft word that may be read as a keyword or as a name.
const Either Symbol = 1 << 19

const gapShift = 16

// NewSymbol returns the symbol of a token.
func NewSymbol(kind uint16, gap flat.Gap) Symbol {
	return Symbol(kind) | Symbol(gap^flat.Spaced)<<gapShift
}

// Kind returns the token's kind.
func (s Symbol) Kind() uint16 { return uint16(s) }

// Gap returns what lies before the token.
func (s Symbol) Gap() flat.Gap { return flat.Gap(s>>gapShift)&flat.AnyGap ^ flat.Spaced }

// A frame is a state on top of a stack: an edge of the graph-structured stack. Readings
// that reach one state at one token share a node, which is a frame and its chain of siblings.
type frame struct {
	state   int32 // or multiHead
	below   Stack // a node; or, if negative, the complement of an index in Stepper.base
	sibling Stack // the next frame of this node, or 0
	depth   int32
	hash    uint32 // of all the states from here down
	forked  bool   // there is more than one way from here to the bottom

	// These are kept only while reading ahead for a parser.
	end        int32 // the index of the token after the frame's symbol
	derivation ref   // how that symbol was read
}

// multiHead is the state of a frame that lists the heads of a stack: below is one
// head, and sibling the rest of the list.
const multiHead = -1

// A Stepper runs tables on shared stacks. Forks, soft words, guards and inserted
// tokens all happen within a step.
type Stepper struct {
	*Tables

	Steps    int   // the moves so far, which repair uses as a deterministic clock
	Failure  int32 // the state that last rejected a symbol; of several readings, the first's
	Inserted bool  // the latest step put in the token of "%insert ... before"
	Prunes   bool  // reject a token early, before reductions that must fail; Failure is then unreliable

	frames []frame // frames[0] is the stack that holds only state 0
	base   []Frame // a parser's stack, whose frames are copied as they are reached
	pinned int     // the frames before this index are never dropped

	forker
	forest *forest     // nil unless it is reading ahead for a parser
	cache  *queryCache // nil unless it is answering a lexer
}

// NewStepper returns a stepper with capacity for some frames.
func NewStepper(t *Tables, room int) *Stepper {
	return &Stepper{Tables: t, frames: make([]frame, 1, room+1), pinned: 1}
}

// Start returns the stack at the start of the input. The token chooses an entry
// point, and is 0 if there is only one.
func (s *Stepper) Start(token uint16) Stack {
	if token == 0 {
		return 0
	}
	return s.read(0, Symbol(token))
}

// Mark returns the number of frames, for [Stepper.Release].
func (s *Stepper) Mark() int { return len(s.frames) }

// Release drops the stacks that were made since a mark.
func (s *Stepper) Release(mark int) { s.frames = s.frames[:max(mark, s.pinned)] }

// Keep collects garbage: it drops every frame that the given stacks do not reach, and
// renumbers those stacks in place. All other stacks and marks become invalid.
func (s *Stepper) Keep(stacks []Stack) {
	moved := make([]Stack, len(s.frames)) // first nonzero for each frame that is reached, then its new index
	for pending := slices.Clone(stacks); len(pending) > 0; {
		top := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if top > 0 && moved[top] == 0 {
			moved[top] = top
			pending = append(pending, s.frames[top].below, s.frames[top].sibling)
		}
	}
	kept := s.frames[:1]
	for i, f := range s.frames {
		if moved[i] != 0 {
			moved[i], kept = Stack(len(kept)), append(kept, f)
		}
	}
	for i := range kept {
		kept[i].below, kept[i].sibling = moved[kept[i].below], moved[kept[i].sibling]
	}
	for i, top := range stacks {
		if top > 0 {
			stacks[i] = moved[top]
		}
	}
	s.frames = kept
}

// Push returns a stack with one more state. The given stack must have a single head.
func (s *Stepper) Push(below Stack, state int32) Stack {
	return s.push(below, state, s.frames[below].end+1, 0)
}

// pin keeps the frames so far from being dropped while the stepper reads ahead.
func (s *Stepper) pin() {
	if s.forest != nil {
		s.pinned = len(s.frames)
	}
}

// Step reads a token. It returns Accepted only for the End.
func (s *Stepper) Step(top Stack, sym Symbol) Stack {
	s.Inserted = false
	next := s.read(top, sym)
	if next != Rejected || !s.MayInsert(sym) {
		return next
	}
	failure := s.Failure
	next = s.readAfterInsertion(top, sym)
	s.Failure, s.Inserted = failure, next != Rejected
	return next
}

// Takes reports whether a step would succeed, and keeps no frames.
func (s *Stepper) Takes(top Stack, sym Symbol) bool {
	defer s.Release(s.Mark())
	return s.Step(top, sym) != Rejected
}

// MayInsert reports whether "%insert ... before" allows its token before another.
func (t *Tables) MayInsert(sym Symbol) bool {
	if t.Insert == 0 {
		return false
	}
	return sym.Gap() == flat.LineEnd || sym.Kind() == flat.End || slices.Contains(t.InsertBefore, sym.Kind())
}

func (s *Stepper) readAfterInsertion(top Stack, sym Symbol) Stack {
	top = s.read(top, NewSymbol(s.Insert, sym.Gap()))
	if top < 0 {
		return top
	}
	return s.read(top, sym)
}

// Hash is the same for stacks that hold the same states, and seldom otherwise.
func (s *Stepper) Hash(top Stack) uint64 {
	f := &s.frames[top]
	return uint64(f.hash)<<32 | uint64(uint16(f.state))<<16 | uint64(uint16(f.depth))
}

// Depth returns the number of symbols on a stack, in its first reading.
func (s *Stepper) Depth(top Stack) int { return int(s.frames[top].depth) }

// TokensRead returns the number of tokens that the symbols on a stack cover.
func (s *Stepper) TokensRead(top Stack) int { return int(s.frames[s.firstHead(top)].end) }

// IsForked reports whether a stack has several readings.
func (s *Stepper) IsForked(top Stack) bool { return s.frames[top].forked }

// Heads appends to a list one stack for each state that is on top in some reading.
func (s *Stepper) Heads(list []Stack, top Stack) []Stack {
	for ; s.frames[top].state == multiHead; top = s.frames[top].sibling {
		list = append(list, s.frames[top].below)
	}
	return append(list, top)
}

// State returns the state on top of a stack's first reading.
func (s *Stepper) State(top Stack) int32 { return s.frames[s.firstHead(top)].state }

// Below returns a stack's first reading without its top. The initial stack, 0, is below itself.
func (s *Stepper) Below(top Stack) Stack { return s.under(s.firstHead(top)) }

func (s *Stepper) firstHead(top Stack) Stack {
	if s.frames[top].state == multiHead {
		return s.frames[top].below
	}
	return top
}

// under returns the node beneath a frame.
func (s *Stepper) under(top Stack) Stack {
	below := s.frames[top].below
	if below < 0 {
		below = s.load(int(^below), s.base[^below+1].Token)
		s.frames[top].below = below
	}
	return below
}

// load copies a frame of the parser's stack, whose symbol ends before a token.
func (s *Stepper) load(index int, end int32) Stack {
	f := frame{state: s.base[index].State, depth: int32(index), end: end}
	if index > 0 {
		f.below = ^Stack(index - 1)
	}
	s.frames = append(s.frames, f)
	s.pinned = len(s.frames)
	return Stack(s.pinned - 1)
}

// push puts a state on a node.
func (s *Stepper) push(below Stack, state, end int32, derivation ref) Stack {
	// A literal would be built on Go's stack, and reading it back whole stalls the processor.
	f := extend(&s.frames)
	b := &s.frames[below]
	f.state, f.below, f.end, f.derivation = state, below, end, derivation
	f.depth, f.hash, f.forked = b.depth+1, mix(b.hash, uint32(state)), b.forked
	return Stack(len(s.frames) - 1)
}

// extend adds a zero item to a slice, and returns it. It doubles a slice that is full,
// where append grows a large one by a quarter, and leaves four times its size in garbage.
func extend[T any](items *[]T) *T {
	if len(*items) == cap(*items) {
		*items = slices.Grow(*items, len(*items))
	}
	var zero T
	*items = append(*items, zero)
	return &(*items)[len(*items)-1]
}

func mix(hash, n uint32) uint32 {
	hash = (hash + n + 1) * 0x9E3779B1
	return hash ^ hash>>15
}

// read makes the reductions that a token calls for, and shifts it. It is the fast path for
// one reading, and hands over to [Stepper.fork] when it meets a second. The given stack
// stays valid, so default reductions before an error lose nothing.
func (s *Stepper) read(top Stack, sym Symbol) Stack {
	if s.frames[top].state == multiHead {
		return s.fork(top, sym)
	}
	// A reduction's result is often popped again at once, so it is not stored until needed.
	// Meanwhile top is Rejected, and these variables hold the fields of the top frame.
	state, below, derivation := s.frames[top].state, Stack(0), ref(0)
	at := s.frames[top].end
	var cycle cycleFinder
	for longRun := s.Steps + len(s.States); ; {
		s.Steps++
		move := s.Move(state, sym.Kind())
		if move.Op() == Choose {
			var isOnly bool
			move, isOnly = s.soleOption(move, sym.Gap())
			if !isOnly || sym&Either != 0 {
				return s.fork(s.store(top, below, state, at, derivation), sym)
			}
		}
		switch move.Op() {
		case Shift:
			if top == Rejected && s.forest != nil { // no other stack is left that could reach the frames above
				s.Release(int(below) + 1)
			}
			return s.push(s.store(top, below, state, at, derivation), move.Target(), at+1, 0)
		case Accept:
			s.accepting = s.store(top, below, state, at, derivation)
			return Accepted
		case Fail:
			s.Failure = state
			return Rejected
		case Refine:
			if top != Rejected {
				top = s.withState(top, move.Target())
			}
			state = move.Target()
			continue
		}

		if s.isDoomed(state, sym) {
			return Rejected
		}
		rule := s.Rules[move.Target()]
		rest, toPop, combined := top, rule.Length, ref(0)
		if toPop == 0 {
			rest = s.store(top, below, state, at, derivation)
		} else if top == Rejected {
			rest, toPop, combined = below, toPop-1, derivation
		}
		for ; toPop > 0; toPop-- {
			if s.frames[rest].sibling != 0 {
				return s.fork(s.store(top, below, state, at, derivation), sym)
			}
			if inner := s.frames[rest].derivation; inner != 0 && s.forest != nil {
				combined = s.forest.join(inner, combined)
			}
			rest = s.under(rest)
		}
		top, state, below, derivation = Rejected, s.Goto(s.frames[rest].state, rule.Left), rest, combined
		if s.cache != nil && passesCheckpoint(s.frames[rest].depth, rule.Length) {
			if answer, ok := s.cache.lookUp(&s.frames[rest], state, sym); ok {
				return answer
			}
		}
		if s.Steps > longRun && cycle.isEndless(int(rule.Length), len(s.States)) {
			s.Failure = state
			return Rejected
		}
	}
}

// A cycleFinder detects an endless run of reductions, which goyacc's tables may have. A run is
// endless once it has pushed more frames than there are states, or has come back to one
// height that often without going lower. As in Brent's method, that height is chosen afresh
// each time that the length of the run doubles.
type cycleFinder struct{ length, height, watched, visits int }

// isEndless notes a reduction of some symbols, and reports whether the run is now known to be endless.
func (c *cycleFinder) isEndless(symbols, states int) bool {
	c.length++
	c.height += 1 - symbols
	switch {
	case c.height < c.watched || c.length&(c.length-1) == 0:
		c.watched, c.visits = c.height, 0
	case c.height == c.watched:
		c.visits++
	}
	return max(c.height, c.visits) > states
}

// isDoomed reports whether a token is outside the lookahead of a state's default reduction.
// Without this test, the loser of each fork in a right recursion would unwind all of it.
func (s *Stepper) isDoomed(state int32, sym Symbol) bool {
	if s.base == nil && !s.Prunes || s.Lookaheads == nil {
		return false
	}
	return s.Lookaheads[state] != "" && !s.Lookaheads[state].Has(uint(sym.Kind()))
}

// store returns top, or if that is Rejected, pushes the frame that has not been stored yet.
func (s *Stepper) store(top, below Stack, state, end int32, derivation ref) Stack {
	if top != Rejected {
		return top
	}
	return s.push(below, state, end, derivation)
}

// withState returns a copy of a node, in another state.
func (s *Stepper) withState(node Stack, state int32) Stack {
	s.under(node) // so that both share what is beneath
	first := Stack(len(s.frames))
	for ; ; node = s.frames[node].sibling {
		f := s.frames[node]
		f.state, f.hash = state, mix(f.hash, uint32(state))
		if f.sibling == 0 {
			s.frames = append(s.frames, f)
			s.pin()
			return first
		}
		f.sibling = Stack(len(s.frames) + 1)
		s.frames = append(s.frames, f)
	}
}
