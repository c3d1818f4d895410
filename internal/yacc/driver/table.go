package driver

import (
	"slices"

	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// maxDense bounds a dense table, which grows with states times symbols.
const maxDense = 1 << 20

// A table is the automaton as the fast loop reads it. With n = Steps, an entry e means:
//
//	e < n        take step e: 0 is an error, and then come the rules, Accept and Markers
//	n <= e < 2n  shift the token, and take step e-n without reading another
//	2n <= e      shift the token, or the nonterminal, and go to the row e-2n
//
// So the parser never enters a state that can only reduce: the entry that leads there
// names its rule. If that rule just renames one symbol, it names what comes after.
type table struct {
	Steps, Accept int
	Markers       []marker
	Start         int // the entry that leads to state 0

	Moves            []int // see dense
	Entries, Reduces []int // see packed

	automaton *automaton.Automaton
	noOp      []bool // by rule: its action does nothing
	steps     []int  // by state: what it does without reading a token; or 0
	rows      []int  // by state
	gotos     []int  // by nonterminal: its entry; or -1 if that depends on the state beneath
}

// A marker is the step for a state that reduces an empty rule without reading
// a token. The state stays on the stack, so the step records its row first.
type marker struct{ Step, Row, Rule int }

// newTable gives each state the offset of its row. With a width of 1 that is the state's
// number. With wider rows, a state that never stays on the stack takes no room.
func newTable(a *automaton.Automaton, noOp []bool, width int) (t *table, size int) {
	t = &table{Accept: len(noOp), automaton: a, noOp: noOp, steps: make([]int, len(a.States)), gotos: make([]int, len(a.Grammar.Nonterminals))}
	for state := range a.States {
		t.rows = append(t.rows, size)
		rule := onlyRule(a, state)
		if rule != nil && len(rule.Right) > 0 {
			t.steps[state] = rule.Number
		} else if rule != nil {
			t.steps[state] = t.Accept + 1 + len(t.Markers)
			t.Markers = append(t.Markers, marker{t.steps[state], size, rule.Number})
		}
		if width == 1 || rule == nil || len(rule.Right) == 0 {
			size += width
		}
	}
	t.Steps = t.Accept + 1 + len(t.Markers)
	t.Start = t.entry(0)
	return t, size
}

// dense returns a table with all of its rows in Moves, or nil if that would pass maxDense.
// A row holds goyacc's number for its state, and an entry for each token and each nonterminal.
func dense(a *automaton.Automaton, noOp []bool) *table {
	tokens := len(a.Grammar.Tokens)
	t, size := newTable(a, noOp, 1+tokens+len(a.Grammar.Nonterminals))
	if size > maxDense {
		return nil
	}
	t.Moves = make([]int, size)
	for state, s := range a.States {
		if step := t.steps[state]; step > 0 && step < t.Accept {
			continue
		}
		row := t.Moves[t.rows[state]:]
		row[0] = state
		for token := grammar.EndToken; token <= tokens; token++ {
			switch move := a.Action(state, token); move.Kind {
			case automaton.Shift:
				row[token] = t.entry(int(move.Target), state)
			case automaton.Accept:
				row[token] = t.Accept
			default:
				row[token] = int(move.Target)
			}
		}
		for _, edge := range s.Gotos {
			row[tokens+int(edge.Symbol)] = t.entry(int(edge.To), state)
		}
	}
	return t
}

// packed returns a table for finding shifts and gotos in goyacc's own arrays, which the
// file holds anyway. It adds two arrays, by state. Entries has the entry that leads there. Reduces
// has the default step, or else the negated index of the state's exceptions, for which goyacc would search.
func packed(a *automaton.Automaton, noOp []bool, exceptions []int32) *table {
	t, _ := newTable(a, noOp, 1)
	beneath := make([][]int, len(a.States))
	for state, s := range a.States {
		for _, edge := range slices.Concat(s.Shifts, s.Gotos) {
			beneath[edge.To] = append(beneath[edge.To], state)
		}
	}
	for state, s := range a.States {
		t.Entries, t.Reduces = append(t.Entries, t.entry(state, beneath[state]...)), append(t.Reduces, int(s.Default.Target))
	}
	for i := 0; i < len(exceptions); i += 2 {
		if exceptions[i] == -1 { // the next number is a state, whose exceptions follow
			t.Reduces[exceptions[i+1]] = -(i + 2)
		}
	}
	return t
}

// entry returns the entry that leads to a state from any of those beneath. For a goto, it also updates t.gotos.
func (t *table) entry(state int, beneath ...int) int {
	symbol, final := t.automaton.States[state].Symbol, skipRenames(t.automaton, state, beneath, t.noOp)
	entry := t.steps[final]
	if entry == 0 {
		entry = 2*t.Steps + t.rows[final]
	} else if symbol != nil && symbol.IsToken {
		entry += t.Steps
	}
	if symbol != nil && !symbol.IsToken {
		if known := &t.gotos[symbol.Number]; *known == 0 || *known == entry {
			*known = entry
		} else {
			*known = -1
		}
	}
	return entry
}

// onlyRule returns the rule that a state reduces without reading a token, or nil.
func onlyRule(a *automaton.Automaton, state int) *grammar.Rule {
	s := &a.States[state]
	if s.NeedsToken() || s.Default.Kind != automaton.Reduce {
		return nil
	}
	return a.Grammar.Rules[s.Default.Target]
}

// skipRenames eliminates unit rules. From a state pushed on any of those beneath, it follows the no-op
// rules of one symbol that need no token, while their gotos all agree, and returns the state that it reaches.
func skipRenames(a *automaton.Automaton, state int, beneath []int, noOp []bool) int {
	for range a.Grammar.Nonterminals { // a longer chain is a cycle
		rule := onlyRule(a, state)
		if rule == nil || len(rule.Right) != 1 || !noOp[rule.Number] || len(beneath) == 0 {
			break
		}
		next := a.Goto(beneath[0], rule.Left.Number)
		if slices.ContainsFunc(beneath, func(other int) bool { return a.Goto(other, rule.Left.Number) != next }) {
			break
		}
		state = next
	}
	return state
}
