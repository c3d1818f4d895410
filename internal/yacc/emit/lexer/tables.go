package lexer

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex/dfa"
)

// The small automata of contexts and closers are tables, which the helpers in
// scan.go.tmpl run. A table has a row for each state, from the start. A row has
// a column for each ASCII character, one for all others, and one for the end of
// the text. A column is two bytes: the move, and whether a match ends before it.

// The moves that lead to no row. Any other is the number of a row, plus firstRow.
const (
	deadMove = iota
	unknownMove
	firstRow
)

// Whether a match ends before a character.
const (
	noMatch = iota
	unknownMatch
	sureMatch
)

// smallTable returns the table of an automaton. With shortest, it goes no further than a match.
func smallTable(a *dfa.Automaton, start dfa.State, shortest bool) []byte {
	rows := []dfa.State{start}
	move := func(from dfa.State, classes ...dfa.Class) byte {
		to, same := a.SoleTarget(from, classes)
		switch {
		case same && to == dfa.Dead, shortest && a.States[from].Accepts != nil:
			return deadMove
		case !same, !slices.Contains(rows, to) && firstRow+len(rows) > math.MaxUint8:
			return unknownMove
		case !slices.Contains(rows, to):
			rows = append(rows, to)
		}
		return byte(firstRow + slices.Index(rows, to))
	}
	var table []byte
	wide := a.Alphabet.Wide()
	for i := 0; i < len(rows); i++ {
		info := a.States[rows[i]]
		for r, class := range a.Alphabet.ASCII {
			table = append(table, move(rows[i], class), matchOf(info.Before(rune(r))))
		}
		var last *dfa.Accept // at the end of the text, only a negated context holds
		if at := slices.IndexFunc(info.Accepts, func(a *dfa.Accept) bool { return a.Context == nil || a.Context.Negated }); at >= 0 {
			last = info.Accepts[at]
		}
		table = append(table, move(rows[i], wide...), matchOf(info.Before(utf8.RuneSelf)), deadMove, matchOf(last, true))
		if info.HasContext() { // which may tell wide characters apart
			table[len(table)-3] = unknownMatch
		}
	}
	return table
}

func matchOf(accept *dfa.Accept, settled bool) byte {
	switch {
	case settled && accept == nil:
		return noMatch
	case settled && accept.Lead() <= 1 && !accept.IsOpener():
		return sureMatch
	}
	return unknownMatch
}
