package dfa

import (
	"slices"
	"unicode/utf8"
)

// A Table holds a column for each byte. The byte is the outer index, and moves
// name each other by index, so that each step waits for just one load.
//
// Nearly always, a token ends where the automaton would die in an accepting
// state, and the byte there starts the next token; so the table makes that one
// move. Whatever else happens (backing up, a change of mode, an invalid token, a
// choice among wide characters) is left to a [Cursor].
type Table [256]Column

// A Column holds what one byte does in each state, as a pair. For state s,
// element 2*s is twice the next state, which is Dead if only a cursor can tell.
// Element 2*s+1 is the kind of the token that ends before the byte.
type Column []uint16

// No move ends a token of these kinds, which leaves their numbers free.
const (
	EndsNothing = EOF
	EndsSkipped = Invalid
)

func (col Column) set(from, next State, ends uint16) {
	col[2*from], col[2*from+1] = uint16(2*next), ends
}

func newTable(a *Automaton, modes []*Mode) *Table {
	t, wide := new(Table), wideColumn(a)
	shared := make([]Column, a.Alphabet.Size)
	hasContext := slices.ContainsFunc(a.States, StateInfo.HasContext) // it tells apart what the classes do not
	for b := range t {
		if b >= utf8.RuneSelf {
			t[b] = wide
			continue
		}
		c := a.Alphabet.ASCII[b]
		if shared[c] == nil || hasContext {
			shared[c] = asciiColumn(a, byte(b))
		}
		t[b] = shared[c]
	}
	for _, m := range modes {
		if m.Closers != nil { // any token there may be a closer
			for _, col := range t {
				col.set(m.Start, Dead, EndsNothing)
			}
		}
	}
	return t
}

// HasContext reports whether what s accepts depends on the text that follows.
func (s StateInfo) HasContext() bool { return s.Accepts != nil && s.Accepts[0].Context != nil }

// asciiColumn returns the moves of an ASCII character.
func asciiColumn(a *Automaton, b byte) Column {
	col, c := make(Column, 2*len(a.States)), a.Alphabet.ASCII[b]
	for s := range State(len(a.States)) {
		info := &a.States[s]
		if next := a.Step(s, c); next != Dead {
			if !info.MayOutrank(rune(b)) {
				col.set(s, next, EndsNothing)
			}
			continue
		}
		switch accept, settled := info.Before(rune(b)); {
		case !settled || accept == nil || accept.IsOpener() || accept.Rule.Push != nil || accept.Rule.Pop:
		case accept.Rule.Skip:
			col.set(s, a.Step(info.Start, c), EndsSkipped)
		default:
			col.set(s, a.Step(info.Start, c), accept.Rule.Kind)
		}
	}
	return col
}

// Before returns what a state accepts before a character, if that one character settles it.
func (s *StateInfo) Before(r rune) (accept *Accept, settled bool) {
	for _, a := range s.Accepts {
		if a.Context == nil {
			return a, true
		}
		if holds, settled := a.Context.Decide(r); holds || !settled {
			return a, settled
		}
	}
	return nil, true
}

// MayOutrank reports whether a match that ends before a character could beat a longer one.
func (s *StateInfo) MayOutrank(r rune) bool {
	return slices.ContainsFunc(s.Accepts, func(a *Accept) bool {
		if a.Bonus() <= 1 {
			return false
		}
		holds, settled := a.Context.Decide(r)
		return holds || !settled
	})
}

// wideColumn returns the moves of a byte past ASCII. There is one only where
// any number of any wide characters lead to the same state, as in the body of
// a string or a comment: there it does not matter how the bytes decode.
func wideColumn(a *Automaton) Column {
	wide := a.Alphabet.Wide()
	allLead := func(from, to State) bool {
		target, same := a.SoleTarget(from, wide)
		return same && target == to && !slices.ContainsFunc(a.States[from].Accepts, func(accept *Accept) bool { return accept.Bonus() > 1 })
	}
	col := make(Column, 2*len(a.States))
	for s := range State(len(a.States)) {
		if to := a.Step(s, wide[0]); allLead(s, to) && allLead(to, to) {
			col.set(s, to, EndsNothing)
		}
	}
	return col
}
