package lr

import "github.com/letlang-go/letc/internal/lr/flat"

// This file makes a Builder the [flat.Context] of its lexer, which asks whether the
// parser could take a contextual token. The stepper finds out by reading that token.
//
// A query may unwind a whole right recursion, and there may be one at every level. To keep
// the time linear, each answer is cached at checkpoints along the part of the stack that it unwound.

// checkpointSpacing is the number of frames from one checkpoint to the next.
const checkpointSpacing = 32

// passesCheckpoint reports whether a reduction of some symbols, down to a depth, lowers the stack past a checkpoint.
func passesCheckpoint(depth, length int32) bool {
	return (depth+1)/checkpointSpacing < (depth+length)/checkpointSpacing
}

// A checkpoint is a query that has reduced its way down to a frame.
type checkpoint struct {
	query
	token      Symbol // that is being read: the query's, or the one inserted before it
	state      int32  // that the last reduction put on the frame
	depth, end int32  // with hash, these identify the frame and all beneath it
	hash       uint32
}

// A query asks whether the parser could take a token.
type query struct {
	sym            Symbol
	afterInsertion bool
}

// A queryCache holds the answers for one parse.
type queryCache struct {
	answers map[checkpoint]Stack // Accepted or Rejected

	// These describe the query that is running.
	query
	unsettled [2]int32 // frames that end at these tokens may yet be reduced, so they get no checkpoint
	passed    []checkpoint
}

// lookUp returns the cached answer for a state on top of a frame. If there is none, it notes the checkpoint.
func (c *queryCache) lookUp(below *frame, state int32, token Symbol) (answer Stack, ok bool) {
	if below.end == c.unsettled[0] || below.end >= c.unsettled[1] {
		return 0, false
	}
	key := checkpoint{c.query, token, state, below.depth, below.end, below.hash}
	c.passed = append(c.passed, key)
	answer, ok = c.answers[key]
	return answer, ok
}

// Takes is part of [flat.Context].
func (b *Builder) Takes(kind uint16, gap flat.Gap) bool { return b.predictor().Takes(kind, gap) }

// TakesAfterInsertion is part of [flat.Context].
func (b *Builder) TakesAfterInsertion(kind uint16, gap flat.Gap) bool {
	return b.predictor().TakesAfterInsertion(kind, gap)
}

// After is part of [flat.Predictor].
func (b *Builder) After(kind uint16, gap flat.Gap) flat.Predictor {
	return b.predictor().After(kind, gap)
}

func (b *Builder) predictor() predictor {
	top := b.stepperStack()
	b.cache.unsettled = [2]int32{b.At, b.stepper.frames[top].end}
	return predictor{b, top}
}

// A predictor is a stack of the parser's stepper. Tokens that are tried on it leave no forest.
type predictor struct {
	*Builder
	top Stack
}

func (p predictor) Takes(kind uint16, gap flat.Gap) bool {
	return p.answer(query{p.parser.symbolOf(kind, gap), false}, (*Stepper).read)
}

func (p predictor) TakesAfterInsertion(kind uint16, gap flat.Gap) bool {
	sym := p.parser.symbolOf(kind, gap)
	return p.parser.MayInsert(sym) && p.answer(query{sym, true}, (*Stepper).readAfterInsertion)
}

func (p predictor) After(kind uint16, gap flat.Gap) flat.Predictor {
	p.stepper.budget += ForkWorkPerToken // the parser will read this token again
	if next := p.try((*Stepper).Step, p.parser.symbolOf(kind, gap)); next != Rejected {
		p.top = next
	}
	return p
}

func (p predictor) answer(q query, step func(*Stepper, Stack, Symbol) Stack) bool {
	s, c := &p.stepper, &p.cache
	defer s.Release(s.Mark())
	c.query, c.passed, s.cache = q, c.passed[:0], c
	answer := Accepted
	if p.try(step, q.sym) == Rejected {
		answer = Rejected
	}
	s.cache = nil
	for _, key := range c.passed {
		if c.answers == nil {
			c.answers = map[checkpoint]Stack{}
		}
		c.answers[key] = answer
	}
	return answer == Accepted
}

func (p predictor) try(step func(*Stepper, Stack, Symbol) Stack, sym Symbol) Stack {
	s, forest := &p.stepper, p.stepper.forest
	p.earn(p.top)
	s.forest = nil
	next := step(s, p.top, sym)
	s.forest = forest
	return next
}
