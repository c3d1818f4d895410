package automaton

import (
	"math"

	"github.com/letlang-go/letc/internal/lr"
)

// Numbers with a fixed meaning in goyacc's arrays.
const (
	hasExceptions = -2 // in Def
	rowStart      = -1 // in Exca, before a state
	rowEnd        = -2 // in Exca, before that state's default
)

// Arrays packs the automaton in goyacc's format. The moves are the same as in
// goyacc's own arrays, though their places in Act are not.
func (a *Automaton) Arrays() lr.Goyacc {
	t := lr.Goyacc{Flag: min(math.MinInt16, -len(a.Grammar.Tokens)-1)}
	for _, rule := range a.Grammar.Rules {
		t.R1, t.R2 = append(t.R1, int32(rule.Left.Number)), append(t.R2, int32(len(rule.Right)))
	}
	var rows [][]Transition
	for state, s := range a.States {
		rows, t.Chk, t.Def = append(rows, s.Shifts), append(t.Chk, s.SignedSymbol()), append(t.Def, s.Default.Target)
		if len(s.Exceptions) == 0 {
			continue
		}
		t.Def[state] = hasExceptions
		t.Exca = append(t.Exca, rowStart, int32(state))
		for _, e := range s.Exceptions {
			if e.Action.Kind == Accept {
				e.Action.Target = -1
			}
			t.Exca = append(t.Exca, e.Token, e.Action.Target)
		}
		t.Exca = append(t.Exca, rowEnd, s.Default.Target)
	}
	t.R2[0], t.Chk[0] = 0, int32(t.Flag) // the first rule is never reduced, and nothing leads to the first state

	// A nonterminal's row has its commonest goto in column 0, and each other one after the state that it leaves.
	commonest, others := a.GotoRows()
	for nonterminal, to := range commonest {
		row := []Transition{{0, to}}
		for _, other := range others[nonterminal] {
			row = append(row, Transition{other.Symbol + 1, other.To})
		}
		rows = append(rows, row)
	}
	act, bases := Pack(rows, int32(t.Flag))
	t.Act, t.Pact, t.Pgo = act, bases[:len(a.States)], bases[len(a.States):]
	return t
}

// SignedSymbol returns the Number of the token that leads to a state, or that of the nonterminal, negated; or 0.
func (s *State) SignedSymbol() int32 {
	switch {
	case s.Symbol == nil:
		return 0
	case s.Symbol.IsToken:
		return int32(s.Symbol.Number)
	}
	return -int32(s.Symbol.Number)
}

// GotoRows returns, by nonterminal, the state that it leads to most often, and a row
// of its other gotos. In such a row, Symbol holds the state that the goto leaves.
func (a *Automaton) GotoRows() (commonest []int32, others [][]Transition) {
	commonest, others = make([]int32, len(a.Grammar.Nonterminals)), make([][]Transition, len(a.Grammar.Nonterminals))
	votes := make([]int, len(a.States))
	for _, s := range a.States {
		for _, t := range s.Gotos {
			votes[t.To]++
			if votes[t.To] > votes[commonest[t.Symbol]] {
				commonest[t.Symbol] = t.To
			}
		}
	}
	for state, s := range a.States {
		for _, t := range s.Gotos {
			if t.To != commonest[t.Symbol] {
				others[t.Symbol] = append(others[t.Symbol], Transition{int32(state), t.To})
			}
		}
	}
	return commonest, others
}
