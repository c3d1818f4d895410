package conflict

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/bitset"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// liveness says what the parser may do on some input, once each conflict has
// been decided. What it leaves out never happens.
type liveness struct {
	*analysis
	shifts  [][]automaton.Transition // by state: with those of a Choose
	tokens  []bitset.Set             // by state: those that may be next on coming there; nil if none
	reduced []bool                   // by rule
	arcs    [][]arc                  // by state: its shifts, then its Gotos; or one for each variant

	reductions [][]liveReduction // by state, then as its Reductions
	changed    []int             // the states whose tokens have grown
	queued     []bool            // by state: it is in changed
	walks      []walk            // those that can go on
	forked     map[walk]bool     // those that have gone on into the variants of their state
}

// An arc is a shift, a goto, or the way into a variant.
type arc struct {
	to      int
	tokens  bitset.Set // that may be next once it is made; nil if it never is
	waiting []walk     // the walks that go on once it is made
}

// A liveReduction is a reduction, and the gotos that it leads to.
type liveReduction struct {
	tokens bitset.Set // on which it may be made
	gotos  []*arc
}

// A walk follows a rule through the states, from where it starts to its reduction.
type walk struct {
	item
	state int
	home  *arc // the goto that it ends with
}

// findLive passes on each state's tokens through its moves, until none gains any.
func (a *analysis) findLive() *liveness {
	states := len(a.States)
	l := &liveness{analysis: a, tokens: make([]bitset.Set, states), reduced: make([]bool, len(a.Grammar.Rules))}
	if !a.hasChoices() {
		for state, s := range a.States {
			l.tokens[state] = a.anyToken
			for _, r := range s.Reductions {
				l.reduced[r.Rule.Number] = true
			}
		}
		return l
	}
	l.arcs, l.reductions, l.queued = make([][]arc, states), make([][]liveReduction, states), make([]bool, states)
	l.shifts, l.forked = make([][]automaton.Transition, states), map[walk]bool{}
	for state, s := range a.States {
		l.shifts[state] = a.AllShifts(state)
		l.arcs[state] = make([]arc, len(l.shifts[state])+len(s.Gotos))
		for i, t := range slices.Concat(l.shifts[state], s.Gotos) {
			l.arcs[state][i].to = int(t.To)
		}
		for _, variant := range s.Variants {
			l.arcs[state] = append(l.arcs[state], arc{to: int(variant)})
		}
		for range s.Reductions {
			l.reductions[state] = append(l.reductions[state], liveReduction{tokens: a.newSet()})
		}
	}
	isOpen := make([]bool, states)
	l.pass(&arc{to: 0}, a.anyToken)
	for ; len(l.changed) > 0; l.changed = l.changed[1:] {
		state := l.changed[0]
		l.queued[state] = false
		l.shift(state)
		l.reduce(state)
		if !isOpen[state] {
			isOpen[state] = true
			l.startWalks(state)
		}
		for len(l.walks) > 0 {
			last := l.walks[len(l.walks)-1]
			l.walks = l.walks[:len(l.walks)-1]
			l.follow(last)
		}
	}
	return l
}

// hasChoices reports whether any move has a rival, or a guard.
func (a *analysis) hasChoices() bool {
	return len(a.Conflicts)+len(a.Settlements)+len(a.Choices) > 0 || a.hasGuards
}

// arc returns a state's transition on a symbol, or nil.
func (l *liveness) arc(state int, symbol *grammar.Symbol) *arc {
	transitions, arcs := l.shifts[state], l.arcs[state]
	if !symbol.IsToken {
		transitions, arcs = l.States[state].Gotos, arcs[len(transitions):]
	}
	i, ok := findTransition(transitions, symbol)
	if !ok {
		return nil
	}
	return &arcs[i]
}

func findTransition(transitions []automaton.Transition, symbol *grammar.Symbol) (index int, ok bool) {
	return slices.BinarySearchFunc(transitions, int32(symbol.Number), func(t automaton.Transition, n int32) int { return cmp.Compare(t.Symbol, n) })
}

// pass notes that a transition may be made with some tokens next.
func (l *liveness) pass(t *arc, tokens bitset.Set) {
	if tokens.IsEmpty() {
		return
	}
	if t.tokens == nil {
		l.walks = append(l.walks, t.waiting...)
		t.tokens, t.waiting = l.newSet(), nil
	}
	if !t.tokens.Merge(tokens) {
		return
	}
	if l.tokens[t.to] == nil {
		l.tokens[t.to] = l.newSet()
	}
	if l.tokens[t.to].Merge(tokens) && !l.queued[t.to] {
		l.queued[t.to] = true
		l.changed = append(l.changed, t.to)
	}
}

func (l *liveness) startWalks(state int) {
	for _, t := range l.States[state].Gotos {
		left := l.Grammar.Nonterminals[t.Symbol]
		home := l.arc(state, left)
		for _, rule := range left.Rules {
			l.follow(walk{item{Rule: rule}, state, home})
		}
	}
}

// follow takes a walk as far as the parser is known to go.
func (l *liveness) follow(w walk) {
	for ; w.Next() != nil && l.States[w.state].Variants == nil; w.Dot++ {
		t := l.arc(w.state, w.Next())
		if t == nil || !l.hasKernelItem(t.to, advanced(w.item)) {
			return
		}
		if t.tokens == nil {
			t.waiting = append(t.waiting, w)
			return
		}
		w.state = t.to
	}
	if l.States[w.state].Variants != nil {
		l.followVariants(w)
		return
	}
	i := slices.IndexFunc(l.States[w.state].Reductions, func(r automaton.Reduction) bool { return r.Rule == w.Rule })
	if i < 0 { // an empty rule that a guard keeps out
		return
	}
	o := &l.reductions[w.state][i]
	o.gotos = append(o.gotos, w.home)
	l.pass(w.home, o.tokens)
}

// followVariants takes a walk into each variant that has its item.
func (l *liveness) followVariants(w walk) {
	if l.forked[w] {
		return
	}
	l.forked[w] = true
	for i := range l.arcs[w.state] {
		t := &l.arcs[w.state][i]
		switch inner := (walk{w.item, t.to, w.home}); {
		case !l.hasKernelItem(t.to, w.item):
		case t.tokens == nil:
			t.waiting = append(t.waiting, inner)
		default:
			l.walks = append(l.walks, inner)
		}
	}
}

// shift makes a state's shifts, or enters its variants. Recovery may shift `error` whatever token is next.
func (l *liveness) shift(state int) {
	for i, variant := range l.States[state].Variants {
		l.pass(&l.arcs[state][i], l.tokens[state].Within(l.admitted(int(variant))))
	}
	for i, t := range l.shifts[state] {
		if l.tokens[state].Has(int(t.Symbol)) || t.Symbol == grammar.ErrorToken {
			l.pass(&l.arcs[state][i], l.anyToken)
		}
	}
}

// reduce makes a state's reductions.
func (l *liveness) reduce(state int) {
	s, tokens := &l.States[state], l.tokens[state]
	listed := l.newSet()
	for _, t := range s.Shifts {
		listed.Add(int(t.Symbol))
	}
	chosen := map[int32]bitset.Set{} // by rule
	for _, r := range s.Reductions {
		chosen[int32(r.Rule.Number)] = l.newSet()
	}
	for _, e := range s.Exceptions {
		listed.Add(int(e.Token))
		for _, move := range l.Moves(state, int(e.Token), flat.AnyGap) {
			if move.Kind == automaton.Reduce && tokens.Has(int(e.Token)) {
				chosen[move.Target].Add(int(e.Token))
			}
		}
	}
	if s.Default.Kind == automaton.Reduce {
		chosen[s.Default.Target].Merge(tokens.Without(listed))
	}
	for i, r := range s.Reductions {
		o := &l.reductions[state][i]
		if !o.tokens.Merge(chosen[int32(r.Rule.Number)]) {
			continue
		}
		l.reduced[r.Rule.Number] = true
		for _, t := range o.gotos {
			l.pass(t, o.tokens)
		}
	}
}
