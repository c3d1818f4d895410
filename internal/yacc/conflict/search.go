package conflict

import (
	"encoding/binary"
	"slices"

	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/yacc/bitset"
	"github.com/letlang-go/letc/internal/yacc/shortest"
)

// Whether a grammar is ambiguous cannot be decided, so a search must give up
// somewhere. Its work is about one for each pair that it queues.
const (
	unifyBudget = 5_000  // the work of a search for one input with two readings
	quickBudget = 500    // the same, where it only tells causes apart
	plainBudget = 50_000 // that of a search for two inputs
	maxTries    = 20     // the finished pairs of readings that a search tries to turn into inputs
	maxWords    = 8      // the rules such as `name: KEYWORD` that it tries for one nonterminal
	maxEmpty    = 6      // pending symbols that may be empty, beyond those of one rule
)

// An itemPair is two items of a state that are in conflict on each of the tokens.
type itemPair struct {
	state  int
	items  [2]item
	tokens bitset.Set
}

// A pair is two readings with the same symbols before the conflict.
type pair struct {
	readings [2]reading
	state    int    // that of both readings' items
	before   *trail // the symbols from the conflict back to those items' dots
	itemPair *itemPair
	meeting  *meeting // nil until the readings have met
}

// A meeting is where two readings of one text have come to the same item. From
// there on, both take the same steps.
type meeting struct {
	after  [2]*trail // the steps of each until then
	length int       // of that text
	total  int       // the fewest tokens of a whole input with that text
}

// A search grows two readings outwards from a conflict, shortest first (A*,
// after Isradisaikul and Myers, "Finding Counterexamples from Parsing
// Conflicts", 2015). Both step back over the same symbols, and each climbs to an
// enclosing rule when it is at the start of its own. They end at the start symbol.
//
// To unify them, it also expands what comes after the conflict until both agree.
// It then goes by the length of the ambiguous text alone, so that the size of the
// rest of the grammar matters little. Otherwise the readings share only the token
// in conflict, and the search is finite.
//
// Each step after the conflict knows its state, so the search makes no move that
// precedence forbids. [analysis.fill] derives the nonterminals that it does not expand.
type search struct {
	*analysis
	unify       bool
	beforeToken []int // replaces analysis.distance while the token in conflict has yet to come
	open        graph.Queue[*pair]
	seen        map[string]bool
	key         []byte
	gaveUp      bool // it has left out some pair that might have led to an example
}

// find returns the shortest two derivations that diverge at one of the pairs of items.
// Without unify, each pair has one token. If it returns nil, it says whether it gave up.
func (a *analysis) find(itemPairs []itemPair, unify bool, budget int) (e *example, gaveUp bool) {
	tokens := a.newSet()
	for _, c := range itemPairs {
		tokens.Merge(c.tokens)
	}
	s := &search{analysis: a, unify: unify, beforeToken: a.distancesBefore(tokens), seen: map[string]bool{}}
	for i := range itemPairs {
		s.begin(&itemPairs[i])
	}
	limit := a.work + budget
	for tries := 0; s.open.Len() > 0; {
		if a.work >= limit || tries == maxTries {
			return nil, true
		}
		p, _ := s.open.Take()
		if !p.readings[0].isWhole() || !p.readings[1].isWhole() {
			s.grow(p)
			continue
		}
		if e := a.fill(p, unify); e != nil {
			return e, false
		}
		tries, s.gaveUp = tries+1, true
	}
	return nil, s.gaveUp
}

func (s *search) begin(c *itemPair) {
	p := pair{state: c.state, itemPair: c}
	for side, it := range c.items {
		steps := s.finish(c.state, it)
		if steps == nil {
			return
		}
		steps[len(steps)-1].isOrigin = true
		p.readings[side] = reading{item: it, pending: steps, next: c.tokens}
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
	isSettled := len(first.pending)+len(second.pending) == 0 && first.token != nil
	switch {
	case s.unify && p.meeting == nil && isSettled && s.place(p.state, first.item) == s.place(p.state, second.item):
		s.meet(p)
	case s.unify && len(first.pending) > 0 && len(second.pending) > 0:
		s.match(p)
	case !s.unify && len(first.pending) > 0:
		s.expandSide(p, 0, first.next)
	case !s.unify && len(second.pending) > 0:
		s.expandSide(p, 1, second.next)
	case isPredicted(first.item) && (len(first.pending) == 0 || !isPredicted(second.item)):
		s.climb(p, 0)
	case isPredicted(second.item):
		s.climb(p, 1)
	case first.Dot > 0:
		s.stepBack(p)
	}
}

// meet continues with one reading in place of two that have come to the same item.
func (s *search) meet(p *pair) {
	first, second := &p.readings[0], &p.readings[1]
	length := p.before.tokens() + first.after.tokens()
	next := *p
	next.meeting = &meeting{[2]*trail{first.after, second.after}, length, length + s.distance[s.place(p.state, first.item)]}
	next.readings[0] = reading{item: first.item, next: first.next.Within(second.next), token: first.token}
	s.add(next)
}

// isNew reports whether p differs from every earlier pair in some way that can
// affect the rest of its search.
func (s *search) isNew(p *pair) bool {
	key := s.key[:0]
	put := func(n int) { key = binary.AppendVarint(key, int64(n)) }
	if p.meeting != nil {
		put(-2)
		put(p.meeting.total)
	}
	for i := range p.readings {
		r := &p.readings[i]
		put(int(s.place(p.state, r.item)))
		if r.token == nil {
			put(0)
		}
		if !slices.Equal(r.next, s.anyToken) {
			key = r.next.AppendKey(key)
		}
		for _, pending := range r.pending {
			switch {
			case pending.symbol == nil && s.forbidden[reduction{pending.state, pending.rule}] != nil:
				put(3*pending.state + 1)
			case pending.symbol != nil && pending.symbol.IsToken:
				put(3*pending.symbol.Number + 2)
			case pending.symbol != nil:
				put(3*pending.symbol.Number + 3)
			}
			if !s.unify && s.Length(pending.symbol) > 0 {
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
	var totals, ahead, behind [2]int
	remaining := 0
	for side := range p.readings {
		r := &p.readings[side]
		if side == 1 && p.meeting != nil {
			*r = p.readings[0]
		}
		for len(r.pending) > 0 && s.isForced(&p, r) {
			if !s.take(r) {
				return
			}
		}
		length, count := 0, 0
		for _, pending := range r.pending {
			if pending.symbol != nil {
				length += s.Length(pending.symbol)
				count++
			}
		}
		distances := s.distance
		if starts, _ := s.opening(r.pending, r.next); r.token == nil && !starts {
			distances = s.beforeToken
		}
		around := distances[s.place(p.state, r.item)]
		if around >= unreached {
			return
		}
		if count > length+s.mostEmpty+maxEmpty {
			s.gaveUp = true
			return
		}
		remaining += around + length + count
		ahead[side], behind[side] = r.after.tokens()+length, p.before.tokens()+s.Length(r.Rule.Right[:r.Dot]...)
		totals[side] = around + p.before.tokens() + ahead[side]
	}
	s.work += 1 + (len(p.readings[0].pending)+len(p.readings[1].pending))/16
	switch m := p.meeting; {
	case m != nil: // only a detour on the way to the start symbol costs more
		s.open.Add(&p, m.length+totals[0]+m.after[0].tokens()-m.total, remaining-shortest.Max)
	case s.unify:
		s.open.Add(&p, max(ahead[0], ahead[1], 1)+max(behind[0], behind[1]), remaining+max(totals[0], totals[1]))
	default:
		s.open.Add(&p, totals[0]+totals[1], remaining)
	}
}

// isForced reports whether a reading's first pending step is taken as it is.
func (s *search) isForced(p *pair, r *reading) bool {
	symbol := r.pending[0].symbol
	return symbol == nil || (!s.unify || p.meeting != nil) && (symbol.IsToken || r.token != nil)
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

// climb moves one reading out to each item whose dot is before its nonterminal.
func (s *search) climb(p *pair, side int) {
	r := &p.readings[side]
	state := s.Goto(p.state, r.Rule.Left.Number)
	wanted := s.wanted(p, side)
	starts, mayBeEmpty := s.opening(r.pending, wanted)
	for _, outer := range s.itemsBefore(p.state, r.Rule.Left) {
		if !starts && !(mayBeEmpty && (s.canStart(wanted, rest(outer)...) || s.Length(rest(outer)...) == 0)) {
			continue
		}
		if steps := s.finish(state, advanced(outer)); steps != nil {
			next := *p
			next.readings[side].item = outer
			next.readings[side].pending = slices.Concat(r.pending, steps)
			s.add(next)
		}
	}
}

// wanted returns the tokens that one reading's pending steps must start with, to
// satisfy precedence and to match the other reading.
func (s *search) wanted(p *pair, side int) bitset.Set {
	own, other := &p.readings[side], &p.readings[1-side]
	if !s.unify || len(other.pending) == 0 || s.Length(other.pending[0].symbol) == 0 {
		return own.next
	}
	return s.firsts(symbols{other.pending[0].symbol}).Within(own.next)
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
// Of a long list of single tokens it tries only a few.
func (s *search) expandSide(p *pair, side int, wanted bitset.Set) {
	words := 0
	for _, rule := range p.readings[side].pending[0].symbol.Rules {
		expanded, ok := s.expand(p.readings[side], rule, wanted)
		if !ok {
			continue
		}
		if len(rule.Right) == 1 && rule.Right[0].IsToken {
			words++
			if words > maxWords {
				s.gaveUp = true
				continue
			}
		}
		next := *p
		next.readings[side] = expanded
		s.add(next)
	}
}
