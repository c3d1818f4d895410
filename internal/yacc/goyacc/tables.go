package goyacc

import (
	"fmt"

	"github.com/letlang-go/letc/internal/yacc/automaton"
)

// Tables are goyacc's packed arrays. The methods read them as goyacc's loop does.
type Tables struct {
	act, pact, pgo, chk, def, exca, r1, r2 []int

	noShifts   int         // in pact
	exceptions map[int]int // by state, the place of its first pair in exca
}

// Numbers with a fixed meaning.
const (
	hasExceptions = -2 // in def
	rowStart      = -1 // in exca, before a state
	accept        = -1 // in exca, in place of a rule
)

// Exceptions returns the place in yyExca of a state's first pair of token and rule.
func (t *Tables) Exceptions(state int) int { return t.exceptions[state] }

func (t *Tables) indexExceptions() {
	t.exceptions = map[int]int{}
	for i := 0; i+1 < len(t.exca); i += 2 {
		if t.exca[i] == rowStart {
			t.exceptions[t.exca[i+1]] = i + 2
		}
	}
}

// check returns an error unless the tables have the rules, the states and the gotos
// of a. Their moves may differ, since goyacc can lose a lookahead.
func (t *Tables) check(a *automaton.Automaton) error {
	if difference := t.differ(a); difference != "" {
		return fmt.Errorf("goyacc and letyacc disagree about %s of %s, so no parser was written; please report this", difference, a.Grammar.File.Name())
	}
	return nil
}

// differ names the first thing in which the tables differ from a, if any.
func (t *Tables) differ(a *automaton.Automaton) string {
	g := a.Grammar
	if len(t.r1) != len(g.Rules) || len(t.r2) != len(g.Rules) || len(t.pgo) != len(g.Nonterminals) {
		return "the rules"
	}
	for _, rule := range g.Rules[1:] {
		if t.r1[rule.Number] != rule.Left.Number || t.r2[rule.Number] != len(rule.Right) {
			return fmt.Sprint("rule ", rule.Number)
		}
	}
	if n := len(a.States); len(t.pact) != n || len(t.def) != n || len(t.chk) != n {
		return "the number of states"
	}
	for state, s := range a.States {
		for _, edge := range s.Gotos {
			if t.goTo(state, int(edge.Symbol)) != int(edge.To) {
				return fmt.Sprintf("the goto on %s in state %d", g.Nonterminals[edge.Symbol], state)
			}
		}
	}
	return ""
}

func (t *Tables) goTo(state, nonterminal int) int {
	if j := t.pgo[nonterminal] + state + 1; j < len(t.act) && t.chk[t.act[j]] == -nonterminal {
		return t.act[j]
	}
	return t.act[t.pgo[nonterminal]]
}
