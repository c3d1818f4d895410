package dfa

import (
	"slices"
	"unicode/utf8"
)

// This file finds one longest match at a time, in every case.
//
// A search reads on past its last match until the automaton dies. Done naively,
// that is quadratic: each of n comment openers that are never closed is read to
// the end of the text. Reps's remedy ("Maximal-munch" tokenization in linear
// time, 1998) is to remember each pair of state and offset from which a search
// failed. Such pairs lie along paths of the automaton, so we keep only the state
// that each path has at the cursor's offset. These dead ends are stepped beside
// every later search. A search that meets one would fail as it did, and stops.
// A match that lost to the bonus of another's trailing context may lie just past a
// dead end, so no search stops within the largest bonus.

// shortFailure is how many characters a failed search may spend in loops and still be
// forgotten. Short failures are common, and cheaper to repeat than to track.
const shortFailure = 16

// A matchEnd is where a match ends.
type matchEnd struct {
	offset  int
	deadEnd State // the state there, if the search read far past it in vain; or Dead
}

// start returns the state in which a match of a mode's rules starts, at the cursor's offset.
func (c *Cursor) start(rules *Mode) State {
	return c.machine.automaton.StartAt(rules.Start, c.Text, c.Offset)
}

// match returns what the automaton accepts of a mode's rules at the cursor's
// offset, or nil. It does not move the cursor.
func (c *Cursor) match(rules *Mode) (winner *Accept, end matchEnd) {
	a := c.machine.automaton
	var scratch [8]State
	deadEnds := append(scratch[:0], c.deadEnds...)
	at := c.start(rules)
	accepted := at
	chars, score := 0, 0 // the characters read, and those that the winner counts
	end.offset = c.Offset
	i := c.Offset
	for i < len(c.Text) {
		class, size := a.Alphabet.read(c.Text, i)
		next := a.Step(at, class)
		if next == Dead {
			break
		}
		i, chars = i+size, chars+1
		if next == at && len(deadEnds) == 0 && !a.States[at].HasContext() {
			run := a.run(at, c.Text[i:])
			i, chars = i+run, chars+run
		}
		at = next
		if accepts := a.States[at].Accepts; accepts != nil {
			if found := c.choose(accepts, i); found != nil && (chars+found.Bonus() >= score || found.IsOpener()) {
				winner, accepted, end.offset, score = found, at, i, chars+found.Bonus()
			}
		}
		if len(deadEnds) > 0 {
			deadEnds = a.stepAll(deadEnds, class)
			if chars >= a.maxBonus && slices.Contains(deadEnds, at) {
				break
			}
		}
	}
	if i > end.offset && chars > a.States[at].depth+shortFailure {
		if winner == nil {
			c.addDeadEnd(accepted)
		} else {
			end.deadEnd = accepted
		}
	}
	return winner, end
}

// run returns how many ASCII characters at the start of a text leave a state as it is.
func (a *Automaton) run(at State, text []byte) int {
	row := a.next[int(at)*a.Alphabet.Size:]
	for i, b := range text {
		if b >= utf8.RuneSelf || row[a.Alphabet.ASCII[b]] != at {
			return i
		}
	}
	return len(text)
}

// advance moves the cursor, with its dead ends, to the end of a match.
func (c *Cursor) advance(end matchEnd) {
	if len(c.deadEnds) > 0 {
		a := c.machine.automaton
		var scratch [8]State
		deadEnds := append(scratch[:0], c.deadEnds...)
		for i := c.Offset; i < end.offset && len(deadEnds) > 0; {
			class, size := a.Alphabet.read(c.Text, i)
			deadEnds, i = a.stepAll(deadEnds, class), i+size
		}
		slices.Sort(deadEnds)
		deadEnds = slices.Compact(deadEnds)
		if !slices.Equal(deadEnds, c.deadEnds) {
			c.deadEnds = append([]State(nil), deadEnds...)
		}
	}
	c.Offset = end.offset
	if end.deadEnd != Dead {
		c.addDeadEnd(end.deadEnd)
	}
}

// addDeadEnd notes that no further match can be reached from a state at the cursor's offset.
func (c *Cursor) addDeadEnd(at State) {
	if !slices.Contains(c.deadEnds, at) {
		c.deadEnds = append(slices.Clip(c.deadEnds), at)
	}
}

// stepAll steps each state in place, and drops those that die.
func (a *Automaton) stepAll(states []State, c Class) []State {
	alive := states[:0]
	for _, at := range states {
		if next := a.Step(at, c); next != Dead {
			alive = append(alive, next)
		}
	}
	return alive
}
