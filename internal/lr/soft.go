package lr

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
)

// This file decides whether a soft word is a keyword or a name.
//
// Both readings run on the tables, a token at a time. A later soft word splits
// a reading again, so each is a set of stacks. Two equal stacks have the same
// future, so the later is dropped, and the keyword's come first. The word is a
// name if the keyword is left with no stack while the name still has one.

// The work that deciding may take, in moves and compared frames. Past either
// limit a word is a keyword.
const (
	workPerWord  = 1 << 20
	workPerToken = 64 // for the whole text, beyond one word's worth
)

// A fork is a stack: the first frames of the parser's own, and then some more.
type fork struct {
	shared int32 // the number of the parser's frames
	top    int32 // an index in decider.frames, or -1 for none
	isName bool  // which reading it belongs to
}

type forkFrame struct{ state, below int32 }

// A decider holds the room and the budget for one text's decisions.
type decider struct {
	*Parser
	stack       []Frame
	frames      []forkFrame
	forks, next []fork
	work        int // so far, in this text
}

// DecideBy gives b the tables on which [Builder.IsName] decides.
func (b *Builder) DecideBy(p *Parser) { b.soft.Parser = p }

// IsName reports whether the soft word at an index is to be read as a name,
// where the parser has a stack.
func (b *Builder) IsName(stack []Frame, at int) bool {
	return b.soft.isName(stack, b.Tokens[at:], len(b.Tokens))
}

func (d *decider) isName(stack []Frame, tokens []flat.Token, total int) bool {
	d.stack, d.frames = stack, d.frames[:0]
	limit := min(d.work, workPerToken*total) + workPerWord
	whole := fork{shared: int32(len(stack)), top: -1}

	d.next = d.next[:0]
	d.follow(whole, tokens[0].Kind)
	whole.isName = true
	d.follow(whole, d.Soft[tokens[0].Kind])
	for _, token := range tokens[1:] {
		switch {
		case len(d.next) == 0 || !d.next[len(d.next)-1].isName:
			return false
		case d.next[0].isName:
			return true
		case d.work > limit:
			return false
		}
		d.forks, d.next = d.next, d.forks[:0]
		for _, f := range d.forks {
			d.follow(f, token.Kind)
			if name := d.Soft[token.Kind]; name != 0 && d.work <= limit {
				d.follow(f, name)
			}
		}
	}
	return len(d.next) > 0 && d.next[0].isName
}

// follow adds to d.next what a fork becomes with a token, unless it fails or is there already.
func (d *decider) follow(f fork, kind uint16) {
	for token := int32(kind); ; {
		d.work++
		state := d.state(f)
		if next := d.Shift(state, token); next != 0 {
			f = d.push(f, next)
			break
		}
		rule := d.Reduction(state, token)
		if rule == Fail {
			return
		}
		if rule < 0 { // accepted
			break
		}
		for range d.R2[rule] {
			f = d.pop(f)
		}
		f = d.push(f, d.Goto(d.state(f), d.R1[rule]))
	}
	if !slices.ContainsFunc(d.next, func(other fork) bool { return d.equal(f, other) }) {
		d.next = append(d.next, f)
	}
}

func (d *decider) state(f fork) int32 {
	if f.top < 0 {
		return d.stack[f.shared-1].State
	}
	return d.frames[f.top].state
}

func (d *decider) push(f fork, state int32) fork {
	d.frames = append(d.frames, forkFrame{state, f.top})
	f.top = int32(len(d.frames) - 1)
	return f
}

func (d *decider) pop(f fork) fork {
	if f.top < 0 {
		f.shared--
	} else {
		f.top = d.frames[f.top].below
	}
	return f
}

// equal reports whether two forks hold the same states. Only the bottom of a
// stack is in state 0, so neither runs out while they agree.
func (d *decider) equal(a, b fork) bool {
	for ; a.top != b.top || a.shared != b.shared; a, b = d.pop(a), d.pop(b) {
		d.work++
		if d.state(a) != d.state(b) {
			return false
		}
	}
	return true
}
