package lr

import (
	"cmp"
	"slices"
)

// This file chooses between readings of one text as one rule. The first of these
// that tells them apart decides:
//
//  1. the first soft word that they read differently: the keyword wins;
//  2. the higher %dprec;
//  3. the earlier alternative;
//  4. the first written item that differs in length: the longer wins;
//  5. the earlier form of the alternative, and then its longer symbols.
//
// From the third on, it is a tie, which the grammar's author should hear of.

// A Rank says how a rule's readings compare with others.
type Rank struct {
	Dprec       int32
	Alternative int32   // the place of its written alternative among the grammar's
	Items       []int32 // for each symbol, the written item that it is part of; nil if each is one
	Repeats     bool    // it adds an item to a repetition, which is its first symbol
}

// A Tie is two readings of a text, between which only their order chose.
type Tie struct {
	Start         int32 // the index of the text's first token
	Winner, Loser Reading
}

// A Reading is a rule, and the index of the token after each of its symbols.
type Reading struct {
	Rule int32
	Ends []int32
}

// compareRivals makes a derivation the best of itself and its rivals. Its rival
// is then one that tied with it, or 0.
func (s *Stepper) compareRivals(first ref) {
	all := s.history.derivations
	if all[first].compared || all[first].rival == 0 {
		return
	}
	all[first].compared = true
	best, tied := first, ref(0)
	for r := all[first].rival; r != 0 && s.allowance >= 0; r = all[r].rival {
		order, isTie := s.compare(r, best)
		loser := r
		if order < 0 {
			best, loser, tied = r, best, 0
		}
		if isTie {
			tied = loser
		}
	}
	all[first], all[best] = all[best], all[first]
	if tied == first {
		tied = best
	}
	all[first].rival, all[first].compared = tied, true
}

// preferredEdge returns the edge of the last node whose reading wins. There are
// several only if the first token is a soft word that guards treat in two ways.
func (s *Stepper) preferredEdge(node Stack) Stack {
	best := node
	for f := s.frames[node].other; f != 0; f = s.frames[f].other {
		if s.compareWords(s.frames[f].derivation, s.frames[best].derivation) < 0 {
			best = f
		}
	}
	return best
}

// compare returns a negative number if the first derivation wins.
func (s *Stepper) compare(a, b ref) (order int, isTie bool) {
	if s.Soft != nil {
		if order := s.compareWords(a, b); order != 0 {
			return order, false
		}
	}
	x, y := s.history.reading(a), s.history.reading(b)
	s.allowance -= len(x.Ends) + len(y.Ends)
	xRank, yRank := s.Ranks[x.Rule], s.Ranks[y.Rule]
	if xRank.Dprec != yRank.Dprec {
		return cmp.Compare(yRank.Dprec, xRank.Dprec), false
	}
	start := s.history.derivations[a].token
	return cmp.Or(
		s.compareRepeats(a, b),
		cmp.Compare(xRank.Alternative, yRank.Alternative),
		compareItems(start, x.Ends, xRank.Items, y.Ends, yRank.Items),
		cmp.Compare(x.Rule, y.Rule),
		slices.Compare(y.Ends, x.Ends),
	), true
}

// compareItems compares two forms of one alternative, given where their symbols
// end and which items those belong to. An item that is absent ends where it starts.
func compareItems(start int32, xEnds, xItems, yEnds, yItems []int32) int {
	endOf := func(item int32, ends, items []int32) int32 {
		end := start
		for i := range ends {
			if items == nil && int32(i) <= item || items != nil && items[i] <= item {
				end = ends[i]
			}
		}
		return end
	}
	count := int32(max(len(xEnds), len(yEnds)))
	for _, item := range slices.Concat(xItems, yItems) {
		count = max(count, item+1)
	}
	for item := range count {
		if order := cmp.Compare(endOf(item, yEnds, yItems), endOf(item, xEnds, xItems)); order != 0 {
			return order
		}
	}
	return 0
}

// compareRepeats compares two readings of a repetition by the first of its items
// that differs. It takes items off the ends of both until they share what is left.
func (s *Stepper) compareRepeats(a, b ref) int {
	const whole = 1<<31 - 1
	xEnd, yEnd := int32(whole), int32(whole) // of the first items that are not shared
	for x, y := s.earlierItems(a), s.earlierItems(b); x.end != y.end; s.allowance-- {
		if x.end > y.end {
			s.compareRivals(x.derivation)
			xEnd, x = x.end, s.earlierItems(x.derivation)
		} else {
			s.compareRivals(y.derivation)
			yEnd, y = y.end, s.earlierItems(y.derivation)
		}
	}
	return cmp.Compare(yEnd, xEnd)
}

// earlierItems returns a repetition without its last item. The end is -1 if nothing is left.
func (s *Stepper) earlierItems(r ref) child {
	d := &s.history.derivations[r]
	if d.move.Op() != Reduce || !s.Ranks[d.move.Target()].Repeats {
		return child{end: -1}
	}
	return s.history.children[d.children]
}

// compareWords compares two derivations by their soft words. It opens both from
// the right, and passes over what they share.
func (s *Stepper) compareWords(a, b ref) int {
	h := s.history
	pending := [2][]ref{h.appendChildren(nil, a), h.appendChildren(nil, b)}
	var names [2][]int32 // the indexes of the words that each reads as names, from the last
	top := func(side int) ref {
		if len(pending[side]) == 0 {
			return 0
		}
		return pending[side][len(pending[side])-1]
	}
	for (top(0) != 0 || top(1) != 0) && s.allowance >= 0 {
		s.allowance--
		if top(0) == top(1) {
			pending[0], pending[1] = pending[0][:len(pending[0])-1], pending[1][:len(pending[1])-1]
			continue
		}
		side := 0
		if top(1) > top(0) { // the later one is the less likely to be shared
			side = 1
		}
		r := top(side)
		s.compareRivals(r)
		if h.derivations[r].renamed {
			names[side] = append(names[side], h.derivations[r].token)
		}
		pending[side] = h.appendChildren(pending[side][:len(pending[side])-1], r)
	}
	for side := range names {
		slices.Reverse(names[side])
		names[side] = append(names[side], 1<<31-1)
	}
	return slices.Compare(names[1], names[0])
}
