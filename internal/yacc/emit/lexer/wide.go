package lexer

import (
	"fmt"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lex/dfa"
)

// A wideTable sorts the characters past ASCII into the fewest classes that the
// automaton tells apart.
type wideTable struct {
	Entries []uint32    // as [lex.WideClass] takes them
	members []dfa.Class // for each class, one of the automaton's that is in it
}

func newWideTable(a *dfa.Automaton) *wideTable {
	t := &wideTable{}
	merged, byColumn := map[dfa.Class]uint32{}, map[string]uint32{}
	for _, c := range a.Alphabet.Wide() {
		column := make([]dfa.State, len(a.States))
		for s := range column {
			column[s] = a.Step(dfa.State(s), c)
		}
		key := fmt.Sprint(column)
		if _, known := byColumn[key]; !known {
			byColumn[key], t.members = uint32(len(t.members)), append(t.members, c)
		}
		merged[c] = byColumn[key]
	}
	last := merged[a.Alphabet.ClassOf(utf8.RuneSelf)]
	t.Entries = []uint32{utf8.RuneSelf<<lex.ClassBits | last}
	for i, first := range a.Alphabet.Starts {
		if class := merged[a.Alphabet.Classes[i]]; first > utf8.RuneSelf && first <= utf8.MaxRune && class != last {
			t.Entries, last = append(t.Entries, uint32(first)<<lex.ClassBits|class), class
		}
	}
	return t
}
