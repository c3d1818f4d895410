package driver

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// maxDense bounds a dense table, which grows with states times symbols.
const maxDense = 1 << 20

// dense lays the rows out in full. A row holds goyacc's number for its state,
// an entry for each token, and then the gotos that vary, up to the
// last that it has. It reports false if that would pass maxDense.
func (t *table) dense() bool {
	a, tokens := t.automaton, len(t.automaton.Grammar.Tokens)
	var states []int
	for state := range a.States {
		if t.stays(state) {
			states = append(states, state)
		}
	}
	if len(states)*tokens > maxDense {
		return false
	}
	constant := t.constantGotos(func(state, next int) int { return t.follow(next, state) })
	t.placeColumns(constant, tokens+1)
	size := 0
	for _, state := range states {
		last := tokens
		for _, edge := range a.States[state].Gotos {
			last = max(last, t.gotos[edge.Symbol].Column)
		}
		t.rows[state] = size
		size += last + 1
	}
	if size > maxDense {
		return false
	}

	t.Moves = make(array, size)
	for _, state := range states {
		s, row := &a.States[state], t.Moves[t.rows[state]:]
		row[0] = state
		for token := grammar.EndToken; token <= tokens; token++ {
			row[token] = t.step(s.Default)
		}
		for _, e := range s.Exceptions {
			row[e.Token] = t.step(e.Action)
		}
		for _, edge := range s.Shifts {
			row[edge.Symbol] = t.shift(t.follow(int(edge.To), state))
		}
		for _, edge := range s.Gotos {
			if column := t.gotos[edge.Symbol].Column; column > 0 {
				row[column] = t.enter(t.follow(int(edge.To), state))
			}
		}
	}
	t.finish(constant)
	return true
}

// placeColumns gives a column to each nonterminal whose goto varies. Those that
// most states have come first, which keeps the rows short.
func (t *table) placeColumns(constantGotos []int, first int) {
	count := make([]int, len(t.gotos))
	for _, s := range t.automaton.States {
		for _, edge := range s.Gotos {
			count[edge.Symbol]++
		}
	}
	var varying []int
	for n, state := range constantGotos {
		if state < 0 {
			varying = append(varying, n)
		}
	}
	slices.SortStableFunc(varying, func(a, b int) int { return cmp.Compare(count[b], count[a]) })
	for i, n := range varying {
		t.gotos[n].Column = first + i
	}
}

// packed has the loop find shifts and gotos in goyacc's own compressed arrays,
// which the file holds anyway. A row is a state's number. Two arrays are added,
// by state: Entries leads to it, and Reduces has its default step, or else minus
// the place of its exceptions, for which goyacc would search.
func (t *table) packed(exca []int32) {
	a := t.automaton
	beneath := make([][]int, len(a.States))
	for state, s := range a.States {
		t.rows[state] = state
		for _, edge := range slices.Concat(s.Shifts, s.Gotos) {
			beneath[edge.To] = append(beneath[edge.To], state)
		}
	}
	t.Entries, t.Reduces = make(array, len(a.States)), make(array, len(a.States))
	final := make([]int, len(a.States))
	for state, s := range a.States {
		t.Reduces[state] = t.step(s.Default)
		if len(beneath[state]) == 0 {
			continue
		}
		final[state] = t.follow(state, beneath[state]...)
		if s.Symbol.IsToken {
			t.Entries[state] = t.shift(final[state])
		} else {
			t.Entries[state] = t.enter(final[state])
		}
	}
	for i := 0; i < len(exca); i += 2 {
		if exca[i] == -1 { // the next number is a state, whose exceptions follow
			t.Reduces[exca[i+1]] = -(i + 2)
		}
	}
	constant := t.constantGotos(func(_, next int) int { return final[next] })
	for n, state := range constant {
		if state < 0 {
			t.gotos[n].Column = n
		}
	}
	t.finish(constant)
}
