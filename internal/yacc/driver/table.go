package driver

import (
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A table is the automaton as the fast loop reads it. A state that can stay on
// the stack has a row. With n = Steps, an entry e means:
//
//	e < n        take step e: 0 is an error, and then come the rules, Accept and Markers
//	n <= e < 2n  shift the token, and take step e-n without reading another
//	2n <= e      shift the token, or the nonterminal, and go to the row e-2n
//
// So a state that can only reduce has no row: the entries that lead to it name
// its rule. If that rule just renames one symbol, they name what comes after.
//
// The rows are laid out by [table.dense] or by [table.packed].
type table struct {
	Steps   int
	Accept  int
	Markers []marker
	Start   int // the entry that leads to state 0

	Moves            array // if dense
	Entries, Reduces array // if packed

	automaton *automaton.Automaton
	idle      []bool      // by rule: its action does nothing
	rows      map[int]int // by state
	steps     map[int]int // of the markers, by state
	gotos     []jump      // by nonterminal
}

// A marker is the step for a state that reduces an empty rule without reading
// a token. It stays on the stack, so the step records its row first.
type marker struct{ Step, Row, Rule int }

// A jump is a nonterminal's goto: a constant entry, or else a column of the
// row beneath. In a packed table the column is the nonterminal's number.
type jump struct{ Column, Entry int }

func newTable(a *automaton.Automaton, idle []bool) *table {
	t := &table{Accept: len(idle), automaton: a, idle: idle, rows: map[int]int{}, steps: map[int]int{}}
	t.Steps = t.Accept + 1
	t.gotos = make([]jump, len(a.Grammar.Nonterminals))
	for state := range a.States {
		if rule := t.only(state); rule != nil && len(rule.Right) == 0 {
			t.steps[state] = t.Steps
			t.Steps++
		}
	}
	return t
}

// only returns the rule that a state reduces without reading a token, or nil.
func (t *table) only(state int) *grammar.Rule {
	s := &t.automaton.States[state]
	if s.NeedsToken() || s.Default.Kind != automaton.Reduce {
		return nil
	}
	return t.automaton.Grammar.Rules[s.Default.Target]
}

// stays reports whether a state needs a row.
func (t *table) stays(state int) bool {
	rule := t.only(state)
	return rule == nil || len(rule.Right) == 0
}

// renames returns the nonterminal that a state makes of the top symbol, with no
// lookahead and no action; or nil.
func (t *table) renames(state int) *grammar.Symbol {
	rule := t.only(state)
	if rule == nil || len(rule.Right) != 1 || !t.idle[rule.Number] {
		return nil
	}
	return rule.Left
}

// follow returns where the parser is once it has pushed next on any of some
// states, and reduced the rules that rename it, for as long as they all agree.
func (t *table) follow(next int, beneath ...int) int {
	for range t.gotos { // a longer chain is a cycle
		left := t.renames(next)
		if left == nil {
			break
		}
		after := t.automaton.Goto(beneath[0], left.Number)
		for _, state := range beneath[1:] {
			if t.automaton.Goto(state, left.Number) != after {
				return next
			}
		}
		next = after
	}
	return next
}

// enter returns the entry that leads to a state by a goto: its step or its row.
func (t *table) enter(state int) int {
	if step, ok := t.steps[state]; ok {
		return step
	}
	if rule := t.only(state); rule != nil {
		return rule.Number
	}
	return 2*t.Steps + t.rows[state]
}

// shift returns the entry that leads to a state by a token.
func (t *table) shift(state int) int {
	entry := t.enter(state)
	if entry < t.Steps {
		return entry + t.Steps
	}
	return entry
}

// step returns the entry for a move that is no shift.
func (t *table) step(move automaton.Action) int {
	if move.Kind == automaton.Accept {
		return t.Accept
	}
	return int(move.Target)
}

// constantGotos returns where each nonterminal leads, given where one goto
// does. That is -1 if it depends on the state beneath, and 0 if it has no goto.
func (t *table) constantGotos(target func(state, next int) int) []int {
	targets := make([]int, len(t.gotos))
	for state, s := range t.automaton.States {
		for _, edge := range s.Gotos {
			to := target(state, int(edge.To))
			if old := targets[edge.Symbol]; old != 0 && old != to {
				to = -1
			}
			targets[edge.Symbol] = to
		}
	}
	return targets
}

// finish fills in what depends on the rows' places.
func (t *table) finish(constantGotos []int) {
	for n, state := range constantGotos {
		if state > 0 {
			t.gotos[n].Entry = t.enter(state)
		}
	}
	for state := range t.automaton.States {
		if step, ok := t.steps[state]; ok {
			t.Markers = append(t.Markers, marker{step, 2*t.Steps + t.rows[state], t.only(state).Number})
		}
	}
	t.Start = t.enter(0)
}
