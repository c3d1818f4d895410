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
// of each path at the cursor's offset, its doomed states, and step those beside
// every later search. A search that meets one would fail as it did, and stops.
// A match that lost to the bonus of another's trailing context may lie just past such
// a state, so no search stops within the largest bonus.

// slack is how many characters a failed search may spend in loops and still be
// forgotten. Short failures are common, and cheaper to repeat than to track.
const slack = 16

// A stop is where a match ends.
type stop struct {
	offset int
	doomed State // the state there, if it is worth remembering; or Dead
}

// start returns the state in which a match of a mode's rules starts, at the cursor's offset.
func (c *Cursor) start(rules *Mode) State {
	return c.machine.automaton.StartAt(rules.Start, c.Text, c.Offset)
}

// match returns what the automaton accepts of a mode's rules at the cursor's
// offset, or nil. It does not move the cursor.
func (c *Cursor) match(rules *Mode) (winner *Accept, end stop) {
	a := c.machine.automaton
	var scratch [8]State
	doomed := append(scratch[:0], c.doomed...)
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
		if next == at && len(doomed) == 0 && !a.States[at].HasContext() {
			run := a.run(at, c.Text[i:])
			i, chars = i+run, chars+run
		}
		at = next
		if accepts := a.States[at].Accepts; accepts != nil {
			if found := c.choose(accepts, i); found != nil && (chars+found.Bonus() >= score || found.IsOpener()) {
				winner, accepted, end.offset, score = found, at, i, chars+found.Bonus()
			}
		}
		if len(doomed) > 0 {
			doomed = a.stepAll(doomed, class)
			if chars >= a.maxBonus && slices.Contains(doomed, at) {
				break
			}
		}
	}
	if i > end.offset && chars > a.States[at].depth+slack {
		if winner == nil {
			c.doom(accepted)
		} else {
			end.doomed = accepted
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

// advance moves the cursor, with its doomed states, to the end of a match.
func (c *Cursor) advance(end stop) {
	if len(c.doomed) > 0 {
		a := c.machine.automaton
		var scratch [8]State
		doomed := append(scratch[:0], c.doomed...)
		for i := c.Offset; i < end.offset && len(doomed) > 0; {
			class, size := a.Alphabet.read(c.Text, i)
			doomed, i = a.stepAll(doomed, class), i+size
		}
		slices.Sort(doomed)
		doomed = slices.Compact(doomed)
		if !slices.Equal(doomed, c.doomed) {
			c.doomed = append([]State(nil), doomed...)
		}
	}
	c.Offset = end.offset
	if end.doomed != Dead {
		c.doom(end.doomed)
	}
}

// doom notes that no further match can be reached from a state at the cursor's offset.
func (c *Cursor) doom(at State) {
	if !slices.Contains(c.doomed, at) {
		c.doomed = append(slices.Clip(c.doomed), at)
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
