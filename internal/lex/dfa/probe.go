package dfa

import (
	"slices"

	"github.com/letlang-go/letc/source"
)

// A Probe finds the strings, comments and modes that a text opens and never closes, for repair.
type Probe struct {
	first, here, next Cursor // at the start, at some match, and after that match
}

// Unclosed is the start of a token, such as a string or a comment, whose end is missing.
type Unclosed struct {
	Name   string // of the rule that would match
	Skip   bool
	End    int    // how far it ran; never between CR and LF
	Closer string // the shortest text that closes it there
}

// An OpenState is a mode that the text enters and never leaves.
type OpenState struct {
	Opener source.Span
	Closer string // the shortest text that leaves it; or empty if none does
}

// Probe returns a probe for a text.
func (m *Machine) Probe(text []byte) *Probe {
	c := m.Cursor(text, 0)
	return &Probe{c, c, c}
}

// seek returns a cursor at the match that holds an offset.
func (p *Probe) seek(offset int) Cursor {
	if len(p.first.machine.modes) == 1 {
		return p.first
	}
	if offset < p.here.Offset {
		p.here, p.next = p.first, p.first
	}
	for p.next.Offset <= offset {
		p.here = p.next
		if _, more := p.next.Next(); !more {
			break
		}
	}
	return p.here
}

// Unclosed reports whether a token with a body starts at an offset, in the mode
// that scanning has there, and is not closed before a limit. A shorter token may
// match there, as `/` does of `/*`. Asking in rising order of offset is cheapest.
func (p *Probe) Unclosed(offset, limit int) (Unclosed, bool) {
	limit = min(limit, len(p.first.Text))
	if offset < 0 || offset >= limit {
		return Unclosed{}, false
	}
	at := p.seek(offset)
	c := Cursor{machine: at.machine, Text: at.Text[:limit], Offset: offset, Mode: at.Mode, outer: at.outer}
	for {
		open, ok := c.unclosed()
		if ok && at.splitsLineEnd(open.End) {
			return p.Unclosed(offset, open.End-1)
		}
		if ok || !c.Mode.Returns || !c.pop() {
			return open, ok
		}
	}
}

func (c *Cursor) splitsLineEnd(offset int) bool {
	return offset < len(c.Text) && c.Text[offset-1] == '\r' && c.Text[offset] == '\n'
}

func (c *Cursor) unclosed() (Unclosed, bool) {
	winner, end := c.winner(c.Mode)
	if winner != nil && winner.IsOpener() {
		captured := winner.Rest.captured(c.Text[c.Offset:end.offset])
		found := c.close(winner.Rest, captured, end.offset)
		if found.closed {
			return Unclosed{}, false
		}
		return Unclosed{winner.Rule.Name, winner.Rule.Skip, found.offset, winner.Rest.closing(found.at, captured)}, true
	}
	a := c.machine.automaton
	at, i, hasBody := c.start(c.Mode), c.Offset, false
	for i < len(c.Text) {
		class, size := a.Alphabet.read(c.Text, i)
		next := a.Step(at, class)
		if next == Dead {
			break
		}
		at, i = next, i+size
		hasBody = hasBody || i > end.offset && a.takesFreeText(at)
	}
	if !hasBody {
		return Unclosed{}, false
	}
	closer, last := a.shortest(a.accepts, at)
	if closer == "" || a.States[last].Accepts[0].IsOpener() {
		return Unclosed{}, false
	}
	r := a.States[last].Accepts[0].Rule
	return Unclosed{r.Name, r.Skip, i, closer}, true
}

// takesFreeText tells the body of a string or a comment from the middle of a number or an operator.
func (a *Automaton) takesFreeText(s State) bool {
	return a.StepRune(s, ' ') != Dead && a.StepRune(s, 'x') != Dead
}

// OpenStates returns the modes that are open at the end of the text, the outermost first.
func (p *Probe) OpenStates() []OpenState {
	end := p.seek(len(p.first.Text))
	a := end.machine.automaton
	pops := func(s State) bool { return a.accepts(s) && a.States[s].Accepts[0].Rule.Pop }
	closers := map[*Mode]string{}
	var states []OpenState
	for _, open := range slices.Backward(slices.Collect(end.openModes)) {
		closer, known := closers[open.Mode]
		if !known {
			closer, _ = a.shortest(pops, a.starts([]*Mode{open.Mode})...)
			closers[open.Mode] = closer
		}
		for i, cl := range open.Mode.Closers {
			if closer == "" && cl.Rule.Pop {
				closer = cl.closing(SoleStart, open.outer.captures[i])
			}
		}
		states = append(states, OpenState{open.outer.opener, closer})
	}
	return states
}
