package lr

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
)

// This file makes the parser's choices. Where a cell holds several moves, a
// stepper reads ahead until one reading is left. That reading's moves in such
// cells are a script, which the parser then follows over the same tokens. So
// nodes and actions only ever come from the winner, and text with one reading
// costs little more under an open choice than it does elsewhere.

// A lookahead is the part of a parse that reads ahead.
type lookahead struct {
	stepper Stepper
	history history
	ahead   Stack // the stepper's readings while it is ahead, or else Rejected
	pending []ref

	failedAhead bool
	cache       queryCache

	gapAt   int32 // the index of the token whose gap was last worked out; or -1
	lastGap flat.Gap

	script     []Move // the next one last
	decided    int32  // the tokens before this index have been read ahead
	insertFrom int32  // nothing more is inserted before the tokens before this index
	paid       int32  // the tokens before this index have added to the allowance of work
}

func (l *lookahead) reset(t *Tables) {
	l.stepper.Tables, l.stepper.allowance = t, MaxForkWork
	l.ahead, l.script, l.failedAhead = Rejected, l.script[:0], false
	l.decided, l.insertFrom, l.paid, l.stepper.rule = 0, 0, 0, 0
	l.gapAt, l.lastGap = -1, flat.Spaced
	l.cache.answers = nil
}

// earn adds to the allowance of work, for the tokens that a stack has read.
func (l *lookahead) earn(top Stack) {
	s, at := &l.stepper, max(l.stepper.frames[top].end, l.paid)
	most := MaxForkWork + s.Depth(top)*ForkWorkPerToken // one token may close all that is open
	s.allowance, l.paid = min(s.allowance+int(at-l.paid)*ForkWorkPerToken, most), at
}

// IsAhead reports whether a parse failed while it was reading ahead. Its stack is then that of the fork's start.
func (b *Builder) IsAhead() bool { return b.failedAhead }

// Forked returns the rule that forks were reducing when they passed their allowance.
func (b *Builder) Forked() int32 { return b.stepper.rule }

// choose returns the option that a state takes on the token at an index. It
// returns a Choose if the parser must read ahead first.
func (b *Builder) choose(state int32, choose Move, at int32) Move {
	p, sym := b.parser, b.symbol(at)
	move, isOnly := p.only(choose, sym.Gap())
	if at < b.decided {
		if isOnly {
			return move
		}
		return b.scripted()
	}
	if p.Insert != 0 && p.Move(state, p.Insert) != 0 && b.mayInsert(at) {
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

func (b *Builder) scripted() Move {
	last := len(b.script) - 1
	if last < 0 { // the winner accepted here, which no derivation records
		return NewMove(Accept, 0)
	}
	move := b.script[last]
	b.script = b.script[:last]
	return move
}

// symbol returns the token at an index as a stepper reads it.
func (b *Builder) symbol(at int32) Symbol {
	if b.parser.UsesGaps && at != b.gapAt { // a gap may be long, and each of many reductions may ask for it
		b.gapAt, b.lastGap = at, b.gap(at)
	}
	return b.parser.typed(b.Tokens[at].Kind, b.lastGap)
}

// typed returns the symbol of a token in a text, where a soft word may be read both ways.
func (t *Tables) typed(kind uint16, gap flat.Gap) Symbol {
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

// decide reads ahead from the next token until one reading is left, and writes its script.
func (b *Builder) decide() Outcome {
	s := &b.stepper
	b.ahead = b.stepperStack()
	b.history.reset()
	s.history = &b.history
	at, outcome := b.readAhead()
	if outcome == going {
		b.writeScript(b.ahead)
		b.decided, b.insertFrom = at+1, max(b.insertFrom, at+1)
	}
	if s.allowance < 0 {
		outcome = TooAmbiguous
	}
	if outcome != going {
		b.At, b.failedAhead = at, true
	}
	b.ahead, s.history = Rejected, nil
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
			return at, going
		case next == Rejected && s.allowance >= 0 && b.mayInsert(at):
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
			return at, going
		}
		if at == b.At {
			outermost = s.cause
		}
		if b.job.OnFork != nil && s.frames[next].state == several {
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

// writeScript collects the choices of the reading on a stack, from the last to
// the first, and renames the soft words that it reads as names.
func (b *Builder) writeScript(top Stack) {
	s, h := &b.stepper, &b.history
	for _, r := range h.ambiguous {
		s.compareRivals(r)
	}
	b.script = b.script[:0]
	for f := s.preferredEdge(top); f > 0 && s.allowance >= 0; f = s.frames[f].below {
		b.pending = append(b.pending[:0], s.frames[f].derivation)
		for len(b.pending) > 0 {
			last := len(b.pending) - 1
			next := b.pending[last]
			b.pending = h.appendChildren(b.pending[:last], next)
			b.take(next)
		}
	}
}

// take adds one derivation to the script.
func (b *Builder) take(r ref) {
	h := &b.history
	d := &h.derivations[r]
	if d.chosen {
		b.script = append(b.script, d.move)
	}
	if d.renamed {
		token := &b.Tokens[d.token]
		token.Kind = b.parser.Soft[token.Kind]
	}
	if d.rival != 0 && b.job.OnTie != nil {
		b.job.OnTie(Tie{d.token, h.reading(r), h.reading(d.rival)})
	}
}
