package automaton

import (
	"slices"

	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/yacc/bitset"
)

// A system is a list of sets of terminals, with constraints that one set includes another.
//
// For lookaheads it is DeRemer and Pennello's relation ("Efficient Computation of
// LALR(1) Look-Ahead Sets", 1982), with "includes" and "lookback" in one graph.
// Each kernel item has a set of its own, so paths through the states share their
// edges, and the graph has at most two edges for each item of each state.
type system struct {
	*alphabet
	count     int
	edges     []graph.Edge[int32] // From includes To
	masked    []inclusion
	component []int32 // by set; the sets on a cycle are equal, and share their storage
	sets      bitset.Set
}

// An inclusion says that one set has those terminals of another that are in a mask.
type inclusion struct {
	whole, part int32
	mask        bitset.Set
}

// include makes one set include another within a mask. A nil mask lets nothing through.
func (s *system) include(whole, part int32, mask bitset.Set) {
	if slices.Equal(mask, s.all) {
		s.edges = append(s.edges, graph.Edge[int32]{From: whole, To: part})
	} else if mask != nil {
		s.masked = append(s.masked, inclusion{whole, part, mask})
	}
}

func (s *system) of(set int32) bitset.Set {
	return s.sets[int(s.component[set])*s.words:][:s.words:s.words]
}

// solve finds the least solution of a system, after seed has given the sets their initial
// members. It visits the components in topological order, and repeats that for as long
// as a masked inclusion adds something. It reports whether the work is within the limit.
func (b *builder) solve(s *system, seed func()) bool {
	if !b.spend(s.count * s.words) {
		return false
	}
	includes := graph.New(s.count, s.edges)
	s.component = includes.Components()
	membership := make([]graph.Edge[int32], s.count)
	for set, c := range s.component {
		membership[set] = graph.Edge[int32]{From: c, To: int32(set)}
	}
	components := slices.Max(s.component) + 1
	members := graph.New(int(components), membership)
	s.sets = make(bitset.Set, int(components)*s.words)
	seed()
	for changed := true; changed; {
		if !b.spend((s.count + len(s.edges) + len(s.masked)) * s.words / 64) {
			return false
		}
		for c := range components {
			for _, whole := range members.Successors(c) {
				set := s.of(whole)
				for _, part := range includes.Successors(whole) {
					set.Merge(s.of(part))
				}
			}
		}
		changed = false
		for _, in := range s.masked {
			changed = s.of(in.whole).MergeWithin(s.of(in.part), in.mask) || changed
		}
	}
	return true
}

// first returns the terminals that can come first after an item's dot, within its rule.
func (b *builder) first(item itemID) bitset.Set { return b.firsts.of(int32(b.symbolCount()) + item) }

// findFirsts finds what each symbol and each item can start with.
func (b *builder) findFirsts() bool {
	b.findEmpties()
	b.firsts = &system{alphabet: &b.alphabet, count: b.symbolCount() + len(b.items)}
	for item, it := range b.items {
		self := int32(b.symbolCount() + item)
		if it.Dot == 0 {
			b.firsts.include(b.id(it.Rule.Left), self, b.all)
		}
		if it.Next() != nil {
			b.firsts.include(self, b.next[item], b.guarded(itemID(item), b.all))
			b.firsts.include(self, self+1, b.skips(itemID(item)))
		}
	}
	seed := func() {
		for token := range b.firstNonterminal {
			b.addToken(b.firsts.of(token), int(token))
		}
	}
	if !b.solve(b.firsts, seed) {
		return false
	}
	for _, s := range b.Grammar.Nonterminals {
		b.Firsts = append(b.Firsts, b.tokensOf(b.firsts.of(b.id(s))))
	}
	return true
}

// common returns the terminals that two sets share. Nil stands for none.
func (a *alphabet) common(x, y bitset.Set) bitset.Set {
	switch {
	case x == nil || y == nil:
		return nil
	case slices.Equal(x, a.all):
		return y
	}
	return x.Within(y)
}

// guarded returns the subset of terminals that passes the guards at an item's dot.
func (b *builder) guarded(item itemID, terminals bitset.Set) bitset.Set {
	if b.guards[item] == nil {
		return terminals
	}
	return b.common(terminals, b.guards[item])
}

// skips returns the terminals before which an item's dot can pass over an empty symbol.
func (b *builder) skips(item itemID) bitset.Set {
	if b.next[item] < b.firstNonterminal {
		return nil
	}
	return b.guarded(item, b.emptySymbols[b.next[item]-b.firstNonterminal])
}

// findEmpties computes nullability. With guards, whether a symbol can be empty depends on the next
// terminal, so the result is a set. Each rule is read backwards, and again when one of its symbols' sets grows.
func (b *builder) findEmpties() {
	b.empty, b.emptySymbols = make([]bitset.Set, len(b.items)), make([]bitset.Set, len(b.starts))
	uses := make([][]itemID, len(b.starts)) // by nonterminal: the items whose dot is before it
	var queue []itemID
	for item, symbol := range b.next {
		if symbol == 0 {
			queue = append(queue, itemID(item))
		} else if symbol >= b.firstNonterminal {
			uses[symbol-b.firstNonterminal] = append(uses[symbol-b.firstNonterminal], itemID(item))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		item := queue[0]
		empty := b.guarded(item, b.all)
		if b.next[item] != 0 {
			empty = b.common(b.skips(item), b.empty[item+1])
		}
		if slices.Equal(empty, b.empty[item]) {
			continue
		}
		b.empty[item] = empty
		if b.items[item].Dot > 0 {
			queue = append(queue, item-1)
			continue
		}
		left := b.items[item].Rule.Left.Number
		if b.emptySymbols[left] == nil {
			b.emptySymbols[left] = b.newSet()
		}
		if b.emptySymbols[left].Merge(empty) {
			queue = append(queue, uses[left]...)
		}
	}
}

// lookahead returns one of a state's sets.
func (b *builder) lookahead(s *state, set int32) bitset.Set { return b.lookaheads.of(s.firstSet + set) }

// reducedOn returns the terminals on which a state may make one of its reductions.
func (b *builder) reducedOn(s *state, m member) bitset.Set {
	if s.class == nil {
		return b.lookahead(s, m.set)
	}
	terminals := b.lookahead(s, m.set).Within(s.class)
	terminals.MergeWithin(b.lookahead(s, m.set), b.errors)
	return terminals
}

// findLookaheads gives the sets of all states their terminals.
func (b *builder) findLookaheads() bool {
	b.lookaheads = &system{alphabet: &b.alphabet}
	edges := 0
	for i := range b.states {
		s := &b.states[i]
		s.firstSet = int32(b.lookaheads.count)
		b.lookaheads.count += int(s.sets)
		edges += len(s.follows) + len(s.sources)
	}
	b.lookaheads.edges = make([]graph.Edge[int32], 0, edges)
	for _, s := range b.states {
		for _, f := range s.follows {
			b.lookaheads.include(s.firstSet+f.set, s.firstSet+f.after.set, b.empty[f.after.item])
		}
		for exit, target := range s.targets {
			for i, source := range b.sourcesOf(&s, exit) {
				edge := graph.Edge[int32]{From: b.states[target].firstSet + int32(i), To: s.firstSet + source}
				b.lookaheads.edges = append(b.lookaheads.edges, edge)
			}
		}
	}
	return b.solve(b.lookaheads, func() {
		for _, s := range b.states {
			for _, f := range s.follows {
				b.lookahead(&s, f.set).Merge(b.first(f.after.item))
			}
		}
	})
}
