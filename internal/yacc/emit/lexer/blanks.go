package lexer

import (
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex/dfa"
)

// A blankness says whether the texts that lead to a state are all white space,
// which decides whether a line end in a skipped match counts for layout.
type blankness uint8

const (
	neverBlank blankness = iota
	alwaysBlank
	sometimesBlank
)

// findBlanks returns the blankness of each state. Only ASCII makes one always blank.
func findBlanks(a *dfa.Automaton, modes []*dfa.Mode) []blankness {
	var starts []dfa.State
	for _, m := range modes {
		starts = append(starts, m.Start, a.States[m.Start].LineStart)
	}
	var spaces, others, every []dfa.Class
	const lastSpace = '\u3000'
	for r := range rune(lastSpace + 1) {
		if unicode.IsSpace(r) {
			spaces = append(spaces, a.Alphabet.ClassOf(r))
		} else if r < utf8.RuneSelf {
			others = append(others, a.Alphabet.ASCII[r])
		}
	}
	others = append(others, a.Alphabet.Wide()...)
	for c := range dfa.Class(a.Alphabet.Size) {
		every = append(every, c)
	}

	blank := reach(a, starts, spaces)
	var afterOther []dfa.State
	for s := range blank {
		for _, c := range others {
			afterOther = append(afterOther, a.Step(s, c))
		}
	}
	mixed := reach(a, afterOther, every)

	blanks := make([]blankness, len(a.States))
	for s := range blank {
		blanks[s] = alwaysBlank
		if mixed[s] {
			blanks[s] = sometimesBlank
		}
	}
	return blanks
}

// reach returns some states, and those that characters of some classes lead to from them.
func reach(a *dfa.Automaton, from []dfa.State, classes []dfa.Class) map[dfa.State]bool {
	reached := map[dfa.State]bool{}
	for ; len(from) > 0; from = from[1:] {
		if s := from[0]; !reached[s] {
			reached[s] = true
			for _, c := range classes {
				from = append(from, a.Step(s, c))
			}
		}
	}
	return reached
}
