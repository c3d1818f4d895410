package automaton

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A cell is the move of a terminal, in the state being resolved.
type cell struct {
	Action
	taken bool // it has a move, or an error that %nonassoc asked for
}

// resolve makes the automaton's States, with their moves.
func (b *builder) resolve() bool {
	b.States = make([]State, len(b.states))
	cells := make([]cell, len(b.gaps)*b.stride)
	row := cells[:b.firstNonterminal]
	for i := range b.states {
		s, out := &b.states[i], &b.States[i]
		*out = b.export(s)
		if len(s.reductions) == 0 && !b.accepts(s) {
			continue
		}
		b.fillCells(i, cells)
		if len(b.gaps) > 1 {
			b.joinGaps(out, cells)
		}
		out.Default = b.chooseDefault(row)
		b.setMoves(out, row)
		if !b.spend(len(cells)/16*len(s.reductions) + len(out.Exceptions)) {
			return false
		}
	}
	for i := range b.States {
		if b.States[i].Variants != nil && b.spend(len(cells)) {
			b.fold(&b.States[i], row)
		}
	}
	b.markUncounted()
	return b.work <= MaxWork
}

// fillCells chooses a state's move for each terminal, and notes its conflicts and settlements.
func (b *builder) fillCells(state int, cells []cell) {
	s := &b.states[state]
	clear(cells)
	b.eachShift(s, func(token int, move Action) {
		for i := range b.gaps {
			cells[i*b.stride+token] = cell{move, true}
		}
	})
	for _, m := range s.reductions {
		for terminal := range b.reducedOn(s, m).All() {
			cells[terminal] = cell{reduce(b.items[m.item].Rule), true}
		}
	}
	var conflicts []Conflict
	var settlements []Settlement
	for _, c := range b.contests(s) {
		v := b.decide(s.core, c)
		cells[c.terminal].Action = b.choose(addOptions(nil, flat.AnyGap, v.moves), flat.AnyGap)
		conflicts, settlements = append(conflicts, v.conflicts...), append(settlements, v.settlements...)
	}
	// Each gap may have given the same ones.
	slices.SortStableFunc(conflicts, func(x, y Conflict) int { return compareCells(x.Rule, y.Rule, x.Token, y.Token) })
	slices.SortStableFunc(settlements, func(x, y Settlement) int { return compareCells(x.Rule, y.Rule, x.Token, y.Token) })
	if len(b.gaps) > 1 {
		conflicts, settlements = slices.Compact(conflicts), slices.Compact(settlements)
	}
	for _, c := range conflicts {
		c.State = state
		b.Conflicts = append(b.Conflicts, c)
	}
	for _, each := range settlements {
		each.State = state
		b.Settlements = append(b.Settlements, each)
	}
}

func compareCells(rule, otherRule *grammar.Rule, token, otherToken *grammar.Symbol) int {
	return cmp.Or(rule.Number-otherRule.Number, token.Number-otherToken.Number)
}

// joinGaps merges the cells that a token has for its gaps into one, at the token's number.
// If all the gaps that have a move make the same reduction, the others make it too:
// like a default reduction, that only delays the error.
func (b *builder) joinGaps(s *State, cells []cell) {
	for token := range int(b.firstNonterminal) {
		var options []Option
		var taken flat.Gap
		for i, gap := range b.gaps {
			if c := cells[i*b.stride+token]; c.taken && s.Admits(token)&gap != 0 {
				options, taken = addOptions(options, gap, b.movesOf(c.Action, gap)), taken|gap
			}
		}
		cells[token] = cell{b.choose(options, taken), taken != 0}
	}
}

// addOptions adds the moves of one gap to those of others.
func addOptions(options []Option, gap flat.Gap, moves []Action) []Option {
	for _, move := range moves {
		if i := slices.IndexFunc(options, func(o Option) bool { return o.Action == move }); i >= 0 {
			options[i].Gaps |= gap
		} else {
			options = append(options, Option{gap, move})
		}
	}
	return options
}

// choose returns a Choose among the options, or the only option's action if it applies under all the given gaps.
func (b *builder) choose(options []Option, gaps flat.Gap) Action {
	if len(options) == 0 {
		return Action{}
	}
	if len(options) == 1 && options[0].Gaps == gaps {
		return options[0].Action
	}
	rank := func(o Option) int32 {
		if o.Action.Kind != Reduce {
			return 0
		}
		return o.Action.Target
	}
	slices.SortStableFunc(options, func(x, y Option) int { return cmp.Compare(rank(x), rank(y)) })
	key := fmt.Sprint(options)
	if _, ok := b.choices[key]; !ok {
		b.choices[key] = int32(len(b.Choices))
		b.Choices = append(b.Choices, options)
	}
	return Action{Choose, b.choices[key]}
}

// setMoves gives a state the moves of a row, which has a cell for each token.
func (b *builder) setMoves(s *State, row []cell) {
	s.Shifts = s.Shifts[:0]
	for token, c := range row {
		if c.Kind == Shift {
			s.Shifts = append(s.Shifts, Transition{int32(token), c.Target})
		} else if c.taken && (c.Kind == Fail || c.Action != s.Default) {
			s.Exceptions = append(s.Exceptions, Exception{int32(token), c.Action})
		}
	}
}

// chooseDefault returns the reduction that has the most tokens; of equals, the
// one with the lowest token. It leaves b.votes all zero.
//
// A state that would shift `error` has no default, so that an error shows while
// that state is still on the stack. In a grammar with forks, an empty rule is no
// default: with hidden left recursion, a wrong token could push it for ever.
func (b *builder) chooseDefault(row []cell) Action {
	if c := row[grammar.ErrorToken]; c.taken && c.Kind != Reduce {
		return Action{}
	}
	for _, c := range row {
		if c.Kind == Reduce && (!b.hasForks || len(b.Grammar.Rules[c.Target].Right) > 0) {
			b.votes[c.Target]++
		}
	}
	best, most := Action{}, 0
	for _, c := range row {
		if c.Kind != Reduce {
			continue
		}
		if b.votes[c.Target] > most {
			best, most = c.Action, b.votes[c.Target]
		}
		b.votes[c.Target] = 0
	}
	return best
}

// markUncounted sets [Conflict.Uncounted].
func (b *builder) markUncounted() {
	reached := make([]bool, len(b.states))
	if b.Grammar.IsForBison() {
		b.reach(0, reached)
	}
	kernels, kernel := map[string]int{}, 0 // a number for each kernel, and that of the current state
	seen := map[Conflict]bool{}
	for i, c := range b.Conflicts {
		b.Conflicts[i].Uncounted = b.Grammar.IsForBison() && !reached[c.State]
		if !b.splits() && !b.hasGuards {
			continue
		}
		if i == 0 || b.Conflicts[i-1].State != c.State {
			key := fmt.Sprint(b.states[c.State].kernel)
			kernel = cmp.Or(kernels[key], c.State+1)
			kernels[key] = kernel
		}
		c.State = kernel
		b.Conflicts[i].Uncounted = b.Conflicts[i].Uncounted || seen[c]
		seen[c] = true
	}
}

// reach marks the states that one leads to, by the moves that precedence has left.
func (b *builder) reach(state int32, reached []bool) {
	reached[state] = true
	s := &b.states[state]
	for _, target := range s.targets {
		isLeft := s.hasVariants
		if !isLeft {
			_, isLeft = b.Next(int(state), b.states[target].symbol)
		}
		if isLeft && !reached[target] {
			b.reach(target, reached)
		}
	}
}
