package scan

import (
	"slices"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/source"
)

// A table holds a column for each byte. The byte is the outer index, and moves
// name each other by index, so that each step waits for just one load.
//
// Nearly always, a token ends where the automaton would die in an accepting
// state, and the byte there starts the next token; so the table makes that one
// move. Whatever else happens (backing up, a change of mode, an invalid token, a
// choice among wide characters) is left to a [dfa.Cursor].
type table [256]column

// A column holds what one byte does in each state, as a pair. For state s,
// element 2*s is twice the next state, which is dfa.Dead if only a cursor can tell.
// Element 2*s+1 is the kind of the token that ends before the byte.
type column []uint16

// No move ends a token of these kinds, which leaves their numbers free.
const (
	endsNothing = EOF
	endsSkipped = Invalid
)

func (col column) set(from, next dfa.State, ends Kind) {
	col[2*from], col[2*from+1] = uint16(2*next), uint16(ends)
}

func newTable(a *dfa.Automaton, modes []*dfa.Mode) *table {
	t, wide := new(table), wideColumn(a)
	shared := make([]column, a.Alphabet.Size)
	hasContext := slices.ContainsFunc(a.States, dfa.StateInfo.HasContext) // it tells apart what the classes do not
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
				col.set(m.Start, dfa.Dead, endsNothing)
			}
		}
	}
	return t
}

// asciiColumn returns the moves of an ASCII character.
func asciiColumn(a *dfa.Automaton, b byte) column {
	col, c := make(column, 2*len(a.States)), a.Alphabet.ASCII[b]
	for s := range dfa.State(len(a.States)) {
		info := &a.States[s]
		if next := a.Step(s, c); next != dfa.Dead {
			if !info.MayOutrank(rune(b)) {
				col.set(s, next, endsNothing)
			}
			continue
		}
		switch accept, settled := info.Before(rune(b)); {
		case !settled || accept == nil || accept.IsOpener() || accept.Rule.Push != nil || accept.Rule.Pop:
		case accept.Rule.Skip:
			col.set(s, a.Step(info.Start, c), endsSkipped)
		default:
			col.set(s, a.Step(info.Start, c), Kind(accept.Rule.Kind))
		}
	}
	return col
}

// wideColumn returns the moves of a byte past ASCII. There is one only where
// any number of any wide characters lead to the same state, as in the body of
// a string or a comment: there it does not matter how the bytes decode.
func wideColumn(a *dfa.Automaton) column {
	wide := a.Alphabet.Wide()
	allLead := func(from, to dfa.State) bool {
		target, same := a.SoleTarget(from, wide)
		return same && target == to && !slices.ContainsFunc(a.States[from].Accepts, func(accept *dfa.Accept) bool { return accept.Bonus() > 1 })
	}
	col := make(column, 2*len(a.States))
	for s := range dfa.State(len(a.States)) {
		if to := a.Step(s, wide[0]); allLead(s, to) && allLead(to, to) {
			col.set(s, to, endsNothing)
		}
	}
	return col
}

// scanFast scans src from an offset and a mode's start state, until buf is full or
// the table cannot tell. It returns the number of tokens, and where the next starts.
//
// A scanner's time goes mostly into branches that the processor mispredicts,
// at least one for each token. This loop has none that depends on where tokens
// end. It writes a token at every byte, and advances past it only where one ends.
func scanFast(t *table, buf []Token, src []byte, start int, first dfa.State) (n, rest int) {
	at := 2 * uint(first)
	for i := start; uint(i) < uint(len(src)) && uint(n) < uint(len(buf)); i++ { // unsigned, to spare the bounds checks
		col := t[src[i]]
		ends := Kind(col[at+1])
		at = uint(col[at])
		if at == uint(dfa.Dead) {
			break
		}
		buf[n] = Token{ends, source.NewSpan(start, i)}
		if ends != endsNothing { // these two compile to conditional moves
			start = i
		}
		if ends > endsSkipped {
			n++
		}
	}
	return n, start
}
