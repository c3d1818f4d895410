package conflict

import (
	"encoding/binary"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/bitset"
)

// Whether a grammar is ambiguous cannot be decided, so a search must give up
// somewhere. These bound its work, which is about one for each pair that it
// queues, with and without unifying; the whole pairs that it tries to make inputs
// of; and by how many a pending list's symbols may outnumber its tokens, beyond
// those of one rule.
const (
	unifyBudget = 5_000
	plainBudget = 50_000
	maxTries    = 20
	maxEmpty    = 6
)

// A fork is two items of a state, which are both open to some tokens.
type fork struct {
	state  int
	items  [2]item
	tokens bitset.Set
}

// A pair is two readings with the same symbols before the conflict.
type pair struct {
	readings [2]reading
	state    int    // that of both readings' items
	before   *trail // the symbols from the conflict back to those items' dots
	fork     *fork
}

// A search grows two readings outwards from a conflict, shortest first (A*,
// after Isradisaikul and Myers, "Finding Counterexamples from Parsing
// Conflicts", 2015). Both step back over the same symbols, and each climbs to an
// enclosing rule when it is at the start of its own. They end at the start symbol.
//
// To unify them, it also expands what comes after the conflict until both agree.
// Otherwise they share only the token in conflict, and the search is finite.
//
// Each step after the conflict knows its state, so the search makes no move that
// precedence forbids. Nonterminals that it leaves whole are for [analysis.fill].
type search struct {
	*analysis
	unify bool
	owing []int // by place: its distance, while the token in conflict has yet to come
	open  queue[*pair]
	seen  map[string]bool
	key   []byte
	work  int
}

// find returns the shortest two derivations that part at one of some forks.
// Without unify, each fork has one token.
func (a *analysis) find(forks []fork, unify bool) (example, bool) {
	tokens := a.newSet()
	for _, f := range forks {
		tokens.Merge(f.tokens)
	}
	s := &search{analysis: a, unify: unify, owing: a.distancesBefore(tokens), seen: map[string]bool{}}
	for i := range forks {
		s.begin(&forks[i])
	}
	budget := plainBudget
	if unify {
		budget = unifyBudget + min(2*unifyBudget, 50*len(forks)) + len(forks)
	}
	for tries := 0; s.open.Len() > 0 && s.work < budget && tries < maxTries; {
		p, _ := s.open.take()
		if !p.readings[0].isWhole() || !p.readings[1].isWhole() {
			s.grow(p)
			continue
		}
		if e, ok := a.fill(p, unify); ok {
			return e, true
		}
		tries++
	}
	return example{}, false
}

func (s *search) begin(f *fork) {
	p := pair{state: f.state, fork: f}
	for side, it := range f.items {
		steps := s.finish(f.state, it)
		if steps == nil {
			return
		}
		steps[len(steps)-1].isOrigin = true
		p.readings[side] = reading{item: it, pending: steps, next: f.tokens}
	}
	s.add(p)
}

func (r *reading) isWhole() bool { return r.Rule.Number == 0 && r.Dot == 0 && len(r.pending) == 0 }

// grow queues the pairs that are one choice further than p.
func (s *search) grow(p *pair) {
	if !s.isNew(p) {
		return
	}
	first, second := &p.readings[0], &p.readings[1]
	switch {
	case s.unify && len(first.pending) > 0 && len(second.pending) > 0:
		s.match(p)
	case !s.unify && len(first.pending) > 0:
		s.expandSide(p, 0, first.next)
	case !s.unify && len(second.pending) > 0:
		s.expandSide(p, 1, second.next)
	case isStart(first.item) && (len(first.pending) == 0 || !isStart(second.item)):
		s.climb(p, 0)
	case isStart(second.item):
		s.climb(p, 1)
	case first.Dot > 0:
		s.stepBack(p)
	}
}

// isNew reports whether no pair so far had all that the rest of p's search depends on.
func (s *search) isNew(p *pair) bool {
	key := s.key[:0]
	put := func(n int) { key = binary.AppendVarint(key, int64(n)) }
	for i := range p.readings {
		r := &p.readings[i]
		put(int(s.place(p.state, r.item)))
		if r.token == nil {
			put(0)
		}
		if !slices.Equal(r.next, s.anyToken) {
			for _, word := range r.next {
				key = binary.AppendUvarint(key, word)
			}
		}
		for _, pending := range r.pending {
			switch {
			case pending.symbol == nil && s.vetoes[reduction{pending.state, pending.rule}] != nil:
				put(3*pending.state + 1)
			case pending.symbol != nil && pending.symbol.IsToken:
				put(3*pending.symbol.Number + 2)
			case pending.symbol != nil:
				put(3*pending.symbol.Number + 3)
			}
			if !s.unify && s.length(pending.symbol) > 0 {
				break // the token comes by then, and nothing is chosen after that
			}
		}
		put(-1)
	}
	s.key = key
	if s.seen[string(key)] {
		return false
	}
	s.seen[string(key)] = true
	return true
}

// add makes the steps of a pair that need no choice, and queues it by the
// fewest tokens that it could come to.
func (s *search) add(p pair) {
	var totals [2]int
	toGo := 0
	for side := range p.readings {
		r := &p.readings[side]
		for len(r.pending) > 0 && s.isForced(r) {
			if !s.take(r) {
				return
			}
		}
		length, count := 0, 0
		for _, pending := range r.pending {
			if pending.symbol != nil {
				length += s.length(pending.symbol)
				count++
			}
		}
		distances := s.places.around
		if starts, _ := s.opening(r.pending, r.next); r.token == nil && !starts {
			distances = s.owing
		}
		around := distances[s.place(p.state, r.item)]
		if around >= unreached || count > length+s.mostEmpty+maxEmpty {
			return
		}
		toGo += around + length + count
		totals[side] = around + p.before.tokens() + r.after.tokens() + length
	}
	s.work += 1 + (len(p.readings[0].pending)+len(p.readings[1].pending))/16
	if s.unify {
		s.open.add(&p, max(totals[0], totals[1]), toGo)
	} else {
		s.open.add(&p, totals[0]+totals[1], toGo)
	}
}

// isForced reports whether a reading's first pending step is taken as it is.
func (s *search) isForced(r *reading) bool {
	symbol := r.pending[0].symbol
	return symbol == nil || !s.unify && (symbol.IsToken || r.token != nil)
}

// stepBack moves both dots back over the symbol that led to their state.
func (s *search) stepBack(p *pair) {
	next := *p
	next.before = s.extend(p.before, step{symbol: s.States[p.state].Symbol})
	next.readings[0].Dot--
	next.readings[1].Dot--
	for _, source := range s.sources[p.state] {
		next.state = source
		s.add(next)
	}
}

// climb moves one reading out to each rule that waits for its nonterminal.
func (s *search) climb(p *pair, side int) {
	r := &p.readings[side]
	state := s.Goto(p.state, r.Rule.Left.Number)
	wanted := s.wanted(p, side)
	starts, mayBeEmpty := s.opening(r.pending, wanted)
	for _, outer := range s.waiting(p.state, r.Rule.Left) {
		if !starts && !(mayBeEmpty && (s.leads(rest(outer), wanted) || s.length(rest(outer)...) == 0)) {
			continue
		}
		if steps := s.finish(state, item{Rule: outer.Rule, Dot: outer.Dot + 1}); steps != nil {
			next := *p
			next.readings[side].item = outer
			next.readings[side].pending = slices.Concat(r.pending, steps)
			s.add(next)
		}
	}
}

// wanted returns the tokens that one reading's pending steps could start with,
// as far as precedence and the other reading go.
func (s *search) wanted(p *pair, side int) bitset.Set {
	own, other := &p.readings[side], &p.readings[1-side]
	if !s.unify || len(other.pending) == 0 || s.length(other.pending[0].symbol) == 0 {
		return own.next
	}
	firsts := s.firsts(symbols{other.pending[0].symbol})
	return firsts.Without(firsts.Without(own.next))
}

// match takes the next pending symbol of both readings if it is the same, and
// otherwise expands one of them. The token in conflict must be spelt out.
func (s *search) match(p *pair) {
	head := p.readings[0].pending[0].symbol
	if head == p.readings[1].pending[0].symbol && (head.IsToken || p.readings[0].token != nil) {
		next := *p
		if s.take(&next.readings[0]) && s.take(&next.readings[1]) {
			s.add(next)
		}
		return
	}
	for side := range p.readings {
		s.expandSide(p, side, s.wanted(p, side))
	}
}

// expandSide puts each of its rules in place of one reading's first pending symbol.
func (s *search) expandSide(p *pair, side int, wanted bitset.Set) {
	for _, rule := range p.readings[side].pending[0].symbol.Rules {
		if expanded, ok := s.expand(p.readings[side], rule, wanted); ok {
			next := *p
			next.readings[side] = expanded
			s.add(next)
		}
	}
}
