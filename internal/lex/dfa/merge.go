package dfa

import (
	"encoding/binary"
	"slices"
)

// Merged returns a copy of a in which every move leads to the first of the states
// that no text tells apart. States keep their numbers. They differ at least if
// they have different labels, which are indexed by state; Dead needs its own.
func (a *Automaton) Merged(labels []string) *Automaton {
	first, count := group(len(labels), func(s State) string { return labels[s] })
	for before := 0; count > before; {
		old := first
		before = count
		first, count = group(len(labels), func(s State) string {
			row := binary.LittleEndian.AppendUint16(nil, uint16(old[s]))
			for c := range Class(a.Alphabet.Size) {
				row = binary.LittleEndian.AppendUint16(row, uint16(old[a.Step(s, c)]))
			}
			return string(row)
		})
	}
	merged := *a
	merged.next = slices.Clone(a.next)
	for i, to := range a.next {
		merged.next[i] = first[to]
	}
	return &merged
}

// group returns for each state the first with the same key, and the number of keys.
func group(states int, key func(State) string) (first []State, count int) {
	byKey := map[string]State{}
	for s := range State(states) {
		k := key(s)
		if _, known := byKey[k]; !known {
			byKey[k] = s
		}
		first = append(first, byKey[k])
	}
	return first, len(byKey)
}
