package lr

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
)

// This file decides between the moves of a cell. A stepper reads ahead until one
// reading is left. The choices of that reading are collected, and the parser replays
// them over the same tokens. So nodes and actions only ever come from the winner.

// A speculation is the part of a parse that reads ahead.
type speculation struct {
	stepper Stepper
	forest  forest
	ahead   Stack // the stepper's readings while it is ahead, or else Rejected

	failedAhead bool
	cache       queryCache

	gapAt   int32 // the index of the token whose gap was last worked out; or -1
	lastGap flat.Gap

	replay     []Move // the winner's choices that are still to be made, in reverse order
	decided    int32  // the tokens before this index have been read ahead
	insertFrom int32  // no token may be inserted below this index
	earnedUpTo int32  // the tokens before this index have added to the budget of work
}

func (l *speculation) reset(t *Tables) {
	l.stepper.Tables, l.stepper.budget = t, MaxForkWork
	l.ahead, l.replay, l.failedAhead = Rejected, l.replay[:0], false
	l.decided, l.insertFrom, l.earnedUpTo, l.stepper.rule = 0, 0, 0, 0
	l.gapAt, l.lastGap = -1, flat.Spaced
	l.cache.answers = nil
}

// earn adds to the budget of work, for the tokens that a stack has read.
func (l *speculation) earn(top Stack) {
	s, at := &l.stepper, max(l.stepper.frames[top].end, l.earnedUpTo)
	most := MaxForkWork + s.Depth(top)*ForkWorkPerToken // one token may close all that is open
	s.budget, l.earnedUpTo = min(s.budget+int(at-l.earnedUpTo)*ForkWorkPerToken, most), at
}

// FailedAhead reports whether a parse failed while it was reading ahead. Its stack is then that of the fork's start.
func (b *Builder) FailedAhead() bool { return b.failedAhead }

// ForkedRule returns the rule that forks were reducing when they passed their budget.
func (b *Builder) ForkedRule() int32 { return b.stepper.rule }

// choose resolves a Choose for the token at an index. It returns the Choose
// itself if the parser must read ahead first.
func (b *Builder) choose(state int32, choose Move, at int32) Move {
	p, sym := b.parser, b.symbol(at)
	move, isOnly := p.soleOption(choose, sym.Gap())
	if at < b.decided {
		if isOnly {
			return move
		}
		return b.nextReplayed()
	}
	mayNeedInsertion := p.Insert != 0 && p.Move(state, p.Insert) != 0 && b.mayInsert(at)
	if mayNeedInsertion {
		return choose
	}
	if sym&Either != 0 && isOnly && move == 0 { // only a name can stand here
		b.Tokens[at].Kind = p.Soft[sym.Kind()]
		move = p.Move(state, b.Tokens[at].Kind)
		if move.Op() == Choose {
			return b.choose(state, move, at)
		}
		return move
	}
	if sym&Either != 0 || !isOnly {
		return choose
	}
	return move
}

func (b *Builder) nextReplayed() Move {
	last := len(b.replay) - 1
	if last < 0 { // the winner accepted here, which no derivation records
		return NewMove(Accept, 0)
	}
	move := b.replay[last]
	b.replay = b.replay[:last]
	return move
}

// symbol returns the token at an index as a stepper reads it.
func (b *Builder) symbol(at int32) Symbol {
	if b.parser.UsesGaps && at != b.gapAt { // a gap may be long, and each of many reductions may ask for it
		b.gapAt, b.lastGap = at, b.gap(at)
	}
	return b.parser.symbolOf(b.Tokens[at].Kind, b.lastGap)
}

// symbolOf returns the symbol of a token, with [Either] if it is a soft word.
func (t *Tables) symbolOf(kind uint16, gap flat.Gap) Symbol {
	if t.IsSoft(kind) {
		return NewSymbol(kind, gap) | Either
	}
	return NewSymbol(kind, gap)
}

// gap returns what lies between a token and the last one before it that has text.
func (b *Builder) gap(at int32) flat.Gap {
	if b.Gaps != nil {
		return b.Gaps[at]
	}
	token := b.Tokens[at]
	if token.Kind == b.parser.Insert && token.Start == token.End && int(at+1) < len(b.Tokens) {
		token = b.Tokens[at+1]
	}
	if token.Kind == flat.End {
		return flat.LineEnd
	}
	for _, before := range slices.Backward(b.Tokens[:at]) {
		if before.Start < before.End {
			return flat.GapOf(b.Text[before.End:token.Start])
		}
	}
	return flat.LineEnd
}

// stepperStack returns the parser's readings as the stepper has them.
func (b *Builder) stepperStack() Stack {
	if b.ahead != Rejected {
		return b.ahead
	}
	s := &b.stepper
	s.frames, s.base = append(s.frames[:0], frame{}), b.Stack
	return s.load(len(b.Stack)-1, b.At)
}

// decide reads ahead from the next token until one reading is left, and plans its replay.
func (b *Builder) decide() Outcome {
	s := &b.stepper
	b.ahead = b.stepperStack()
	b.forest.reset()
	s.forest = &b.forest
	at, outcome := b.readAhead()
	if outcome == running {
		b.planReplay(b.ahead)
		b.decided, b.insertFrom = at+1, max(b.insertFrom, at+1)
	}
	if s.budget < 0 {
		outcome = TooAmbiguous
	}
	if outcome != running {
		b.At, b.failedAhead = at, true
	}
	b.ahead, s.forest = Rejected, nil
	return outcome
}

// readAhead returns the index of the last token that it looked at.
func (b *Builder) readAhead() (at int32, outcome Outcome) {
	s := &b.stepper
	var outermost Fork
	for at = b.At; ; {
		b.earn(b.ahead)
		next := s.read(b.ahead, b.symbol(at))
		switch {
		case next == Accepted:
			b.ahead = s.accepting
			return at, running
		case next == Rejected && s.budget >= 0 && b.mayInsert(at):
			b.insert(at)
			continue
		case next == Rejected:
			return at, Refused
		case s.Depth(next) > b.job.MaxDepth:
			return at, TooDeep
		case len(s.frames) > MaxForkFrames+len(b.Stack):
			return at, TooAmbiguous
		}
		b.ahead = next
		if !s.IsForked(next) {
			return at, running
		}
		if at == b.At {
			outermost = s.cause
		}
		if b.job.OnFork != nil && s.frames[next].state == multiHead {
			b.job.OnFork(s.cause)
		} else if b.job.OnFork != nil {
			b.job.OnFork(outermost)
		}
		if !b.has(at + 1) {
			return at, Stopped
		}
		at++
	}
}

// planReplay collects the choices of the reading on a stack, from the last to the
// first. It also changes the kinds of the soft words that it reads as names.
func (b *Builder) planReplay(top Stack) {
	s, forest := &b.stepper, &b.forest
	for _, r := range forest.ambiguous {
		s.disambiguate(r)
	}
	b.replay = b.replay[:0]
	pending := make([]ref, 0, 64)
	for f := s.preferredEdge(top); f > 0 && s.budget >= 0; f = s.frames[f].below {
		pending = append(pending[:0], s.frames[f].derivation)
		for len(pending) > 0 {
			last := len(pending) - 1
			next := pending[last]
			pending = forest.appendChildren(pending[:last], next)
			b.addToReplay(next)
		}
	}
}

// addToReplay handles one derivation of the winning reading.
func (b *Builder) addToReplay(r ref) {
	forest := &b.forest
	d := &forest.derivations[r]
	if d.wasChoice {
		b.replay = append(b.replay, d.move)
	}
	if d.asName {
		token := &b.Tokens[d.token]
		token.Kind = b.parser.Soft[token.Kind]
	}
	if d.alternate != 0 && b.job.OnTie != nil {
		b.job.OnTie(Tie{d.token, forest.reading(r), forest.reading(d.alternate)})
	}
}
