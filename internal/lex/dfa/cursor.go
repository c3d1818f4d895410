package dfa

import (
	"bytes"
	"slices"

	"github.com/letlang-go/letc/source"
)

// ByteOrderMark is passed over at the start of a text.
const ByteOrderMark = "\uFEFF"

// A Cursor finds the matches in one text. A copy is independent of it.
type Cursor struct {
	Text   []byte
	Offset int // a caller may move it over whole tokens that change no mode, if CanJump says so
	Mode   *Mode

	machine *Machine
	outer   *frame // the modes to go back to; nil at the root

	// These are shared with copies, so never changed in place.
	deadEnds []State                // see match.go
	tried    []State                // start states from which Try read far in vain; they become dead ends when the cursor moves
	contexts map[*Context]offsetSet // see context.go
}

// A frame is an immutable stack of modes.
type frame struct {
	mode     *Mode
	outer    *frame
	opener   source.Span // the match that left mode
	captures [][]byte    // the text that each closer of the entered mode must repeat
}

// A Match is a span of the text, and the rule that matched it.
type Match struct {
	Rule *Rule // nil for a run of text that no rule matches, or a Pop with no mode to go back to
	Span source.Span
}

// Cursor returns a cursor in the root mode. The offset is clamped to the text,
// and passes over a leading byte-order mark.
func (m *Machine) Cursor(text []byte, offset int) Cursor {
	if bytes.HasPrefix(text, []byte(ByteOrderMark)) {
		offset = max(offset, len(ByteOrderMark))
	}
	return Cursor{machine: m, Text: text, Offset: min(max(offset, 0), len(text)), Mode: m.modes[0]}
}

// Resume moves c forward to an offset, and gives it a mode with none to go back to.
func (c *Cursor) Resume(offset int, mode *Mode) {
	c.advance(matchEnd{offset: offset})
	c.Mode, c.outer, c.tried = mode, nil, nil
}

// IsNested reports whether c has a mode to go back to.
func (c *Cursor) IsNested() bool { return c.outer != nil }

// CanJump reports whether a caller may set c's offset, because c remembers no dead end there.
func (c *Cursor) CanJump() bool { return len(c.deadEnds) == 0 }

// Next returns the next match of the ordinary rules, skipped or not. It reports false at the end of the text.
func (c *Cursor) Next() (Match, bool) { return c.NextOf(c.Mode) }

// Try returns the match that [Cursor.NextOf] would, or else an empty one, and does
// not move the cursor. For the time to stay linear, the match that is then
// taken must be no shorter.
func (c *Cursor) Try(rules *Mode) Match {
	winner, end := c.winner(rules)
	if winner == nil {
		return Match{Span: source.NewSpan(c.Offset, c.Offset)}
	}
	if end.deadEnd != Dead {
		c.tried = append(slices.Clip(c.tried), c.start(rules))
	}
	if closer := winner.Rest; closer != nil {
		end.offset = c.close(closer, closer.captured(c.Text[c.Offset:end.offset]), end.offset).offset
	}
	return Match{winner.Rule, source.NewSpan(c.Offset, end.offset)}
}

// NextOf is like [Cursor.Next] for the rules of c's mode, or of one of its submodes.
func (c *Cursor) NextOf(rules *Mode) (Match, bool) {
	if c.Offset >= len(c.Text) {
		return Match{}, false
	}
	start := c.Offset
	winner, end := c.winner(rules)
	for winner == nil && c.Mode.Returns && c.pop() {
		winner, end = c.winner(c.Mode)
	}
	for ; len(c.tried) > 0; c.tried = c.tried[1:] {
		c.addDeadEnd(c.tried[0])
	}
	if winner == nil {
		c.skipInvalid()
		return Match{Span: source.NewSpan(start, c.Offset)}, true
	}
	c.advance(end)
	valid := !winner.IsOpener() || c.finish(winner.Rest, start)
	found := Match{winner.Rule, source.NewSpan(start, c.Offset)}
	if !valid || !c.changeMode(found) {
		found.Rule = nil
	}
	return found, true
}

// winner returns the better of the automaton's match and the mode's closers.
func (c *Cursor) winner(rules *Mode) (*Accept, matchEnd) {
	winner, end := c.match(rules)
	if c.outer == nil || winner != nil && winner.IsOpener() {
		return winner, end
	}
	for i, cl := range slices.Backward(rules.Closers) { // the last to be tried wins a tie
		found := c.close(cl, c.outer.captures[i], c.Offset)
		if found.closed && found.offset > c.Offset && found.offset >= end.offset {
			winner, end = &Accept{Rule: cl.Rule}, matchEnd{offset: found.offset}
		}
	}
	return winner, end
}

// finish reads on from an opener, and reports whether its closer came.
func (c *Cursor) finish(cl *Closer, start int) bool {
	end := c.close(cl, cl.captured(c.Text[start:c.Offset]), c.Offset)
	c.advance(matchEnd{offset: end.offset})
	return end.closed
}

// changeMode does what a match's rule says, and reports whether it could.
func (c *Cursor) changeMode(m Match) bool {
	if to := m.Rule.Push; to != nil {
		c.outer = &frame{mode: c.Mode, outer: c.outer, opener: m.Span}
		for _, cl := range to.Closers {
			c.outer.captures = append(c.outer.captures, m.Rule.groups.find(cl.group, c.Text[m.Span.Start:m.Span.End]))
		}
		c.Mode = to
	}
	return !m.Rule.Pop || c.pop() || c.machine.sparePop
}

// pop goes back to the mode before, and reports whether there was one.
func (c *Cursor) pop() bool {
	if c.outer == nil {
		return false
	}
	c.Mode, c.outer = c.outer.mode, c.outer.outer
	return true
}

// skipInvalid moves on from a place where no rule matches to the next where one does.
func (c *Cursor) skipInvalid() {
	for {
		_, size := c.machine.automaton.Alphabet.read(c.Text, c.Offset)
		c.advance(matchEnd{offset: c.Offset + size})
		if winner, _ := c.winner(c.Mode); winner != nil || c.Offset == len(c.Text) {
			return
		}
	}
}

// Unclosed returns the matches that entered a mode which is still open, the
// outermost first. A mode that a line end or a Return would leave does not count.
func (c *Cursor) Unclosed() []source.Span {
	var openers []source.Span
	for open := range c.openModes {
		openers = append(openers, open.outer.opener)
	}
	slices.Reverse(openers)
	return openers
}

// openModes yields a cursor in each mode that counts for Unclosed, the innermost first.
func (c *Cursor) openModes(yield func(Cursor) bool) {
	end := Cursor{machine: c.machine, Text: []byte("\n"), Mode: c.Mode, outer: c.outer}
	if winner, _ := end.match(end.Mode); winner != nil && winner.Rule.Pop {
		end.pop()
	}
	for ; end.outer != nil; end.pop() {
		if !end.Mode.Returns && !yield(end) {
			return
		}
	}
}
