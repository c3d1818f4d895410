package conflict

import (
	"slices"

	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/bitset"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// liveness says what the parser may do on some input, once each conflict has
// been decided. What it leaves out never happens.
//
// It is a least fixed point over two kinds of set. A state has the tokens that may be
// next when the parser enters it, and these propagate forwards along the links. A place has
// the tokens on which its rule may later be reduced, and these propagate backwards.
type liveness struct {
	*analysis
	reduced []bool       // by rule
	sets    []bitset.Set // by place, and then by state; nil if empty
	grown   []int32      // the worklist: sets that have changed
	queued  []bool       // by set: it is in grown
}

func (l *liveness) setOf(state int) int32 { return int32(len(l.stateOf) + state) }

// nextIn returns the tokens that may be next in a state, or nil if the parser never comes there.
func (l *liveness) nextIn(state int) bitset.Set { return l.sets[l.setOf(state)] }

// nextAfter returns the tokens that may be next once a state has taken a symbol, or nil
// if it never does. Recovery may shift `error` whatever token is next.
func (l *liveness) nextAfter(state int, s *grammar.Symbol) bitset.Set {
	if !s.IsToken {
		return l.sets[l.placeOfRules(state, s)]
	}
	if next := l.nextIn(state); next != nil && (next.Has(s.Number) || s.Number == grammar.ErrorToken) {
		return l.anyToken
	}
	return nil
}

// hasChoices reports whether any move has a rival, or a guard. If not, each can be made.
func (a *analysis) hasChoices() bool {
	return len(a.Conflicts)+len(a.Settlements)+len(a.Choices) > 0 || a.hasGuards
}

// findLive also finds the places, if there are choices. If not, it fills in only reduced.
func (a *analysis) findLive() *liveness {
	l := &liveness{analysis: a, reduced: make([]bool, len(a.Grammar.Rules))}
	if !a.hasChoices() {
		for _, s := range a.States {
			for _, r := range s.Reductions {
				l.reduced[r.Rule.Number] = true
			}
		}
		return l
	}
	a.findPlaces()
	count := len(a.stateOf) + len(a.States)
	l.sets, l.queued = make([]bitset.Set, count), make([]bool, count)
	reads := make([]graph.Edge[int32], 0, 2*len(a.links)) // from a set to a link that depends on it
	for i, each := range a.links {
		gate := each.inner
		if gate == 0 {
			gate = l.setOf(a.stateOf[each.from])
		}
		reads = append(reads, graph.Edge[int32]{From: gate, To: int32(i)}, graph.Edge[int32]{From: each.to, To: int32(i)})
	}
	readers := graph.New(count, reads)

	for _, state := range a.variants(0) {
		l.add(l.setOf(state), a.anyToken, a.admitted[state])
	}
	for ; len(l.grown) > 0; l.grown = l.grown[1:] {
		set := l.grown[0]
		l.queued[set] = false
		if state := int(set) - len(a.stateOf); state >= 0 {
			l.reduce(state)
		}
		for _, i := range readers.Successors(set) {
			each := &a.links[i]
			if next := l.nextAfter(a.stateOf[each.from], each.Next()); next != nil {
				l.add(l.setOf(a.stateOf[each.to]), next, a.admitted[a.stateOf[each.to]])
				l.add(each.from, l.sets[each.to], a.anyToken)
			}
		}
	}
	return l
}

// add merges the tokens that are in mask into a set, and queues the set if it grows.
func (l *liveness) add(set int32, tokens, mask bitset.Set) {
	if l.sets[set] == nil && mask.Meets(tokens) {
		l.sets[set] = l.newSet()
	}
	if l.sets[set] != nil && l.sets[set].MergeWithin(tokens, mask) && !l.queued[set] {
		l.queued[set] = true
		l.grown = append(l.grown, set)
	}
}

// reduce notes the reductions that a state makes on its tokens.
func (l *liveness) reduce(state int) {
	s := &l.States[state]
	for _, r := range s.Reductions {
		move := automaton.Action{Kind: automaton.Reduce, Target: int32(r.Rule.Number)}
		chosen := l.newSet()
		if s.Default == move {
			chosen.Merge(l.anyToken)
			for _, t := range s.Shifts {
				chosen.Remove(int(t.Symbol))
			}
		}
		for _, e := range s.Exceptions {
			chosen.Remove(int(e.Token))
			if slices.Contains(l.Moves(state, int(e.Token), flat.AnyGap), move) {
				chosen.Add(int(e.Token))
			}
		}
		if chosen.Meets(l.nextIn(state)) {
			l.reduced[r.Rule.Number] = true
			l.add(l.place(state, completeItem(r.Rule)), chosen, l.nextIn(state))
		}
	}
}
