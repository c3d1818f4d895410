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
//  4. the first written item that differs in length: the longer wins. A group
//     prefers its earlier choice, and within a choice or a repetition the same
//     holds for the items there.
//
// If 3 or 4 decides, that is a tie, which the workbench reports to the grammar's author.

// A Rank says how a rule's readings compare with others.
type Rank struct {
	Dprec       int32
	Alternative int32 // orders the alternatives as they are written
	Repeats     bool  // it adds an item to a repetition, which is its first symbol

	// Paths locates each symbol in the written alternative: the indexes of the items and choices
	// that enclose it, outermost first, and then [PathEnd]. It is nil if symbol i is just item i.
	Paths []int32
}

// PathEnd ends each path of a [Rank].
const PathEnd = -1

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

// disambiguate replaces a derivation by the best of itself and its alternates.
// Afterwards its alternate is one that tied with the winner, or 0.
func (s *Stepper) disambiguate(first ref) {
	all := s.forest.derivations
	if all[first].compared || all[first].alternate == 0 {
		return
	}
	all[first].compared = true
	best, tied := first, ref(0)
	for r := all[first].alternate; r != 0 && s.budget >= 0; r = all[r].alternate {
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
	all[first].alternate, all[first].compared = tied, true
}

// preferredEdge returns the top frame of the reading that wins. There are several
// only at the end, if the first token is a soft word that guards treat in two ways.
func (s *Stepper) preferredEdge(top Stack) Stack {
	best := s.firstHead(top)
	s.heads = s.Heads(s.heads[:0], top)
	for _, node := range s.heads {
		for f := node; f != 0; f = s.frames[f].sibling {
			if f != best && s.compareSoftWords(s.frames[f].derivation, s.frames[best].derivation) < 0 {
				best = f
			}
		}
	}
	return best
}

// compare returns a negative number if the first derivation wins.
func (s *Stepper) compare(a, b ref) (order int, isTie bool) {
	if s.Soft != nil {
		if order := s.compareSoftWords(a, b); order != 0 || s.Ranks == nil {
			return order, false
		}
	}
	x, y := s.forest.reading(a), s.forest.reading(b)
	s.budget -= storeWork * (len(x.Ends) + len(y.Ends))
	xRank, yRank := s.Ranks[x.Rule], s.Ranks[y.Rule]
	if xRank.Dprec != yRank.Dprec {
		return cmp.Compare(yRank.Dprec, xRank.Dprec), false
	}
	start := s.forest.derivations[a].token
	return cmp.Or(
		s.compareRepeats(a, b),
		cmp.Compare(xRank.Alternative, yRank.Alternative),
		compareItems(placeSymbols(x, xRank), placeSymbols(y, yRank), start),
		cmp.Compare(x.Rule, y.Rule),
	), true
}

// A placedSymbol is a symbol of a reading: its path in the written alternative, and where its text ends.
type placedSymbol struct {
	path []int32
	end  int32
}

func placeSymbols(r Reading, rank Rank) []placedSymbol {
	all := make([]placedSymbol, len(r.Ends))
	paths := rank.Paths
	for i, end := range r.Ends {
		all[i] = placedSymbol{[]int32{int32(i)}, end}
		if length := slices.Index(paths, PathEnd); length >= 0 {
			all[i].path, paths = paths[:length], paths[length+1:]
		}
	}
	return all
}

// compareItems compares two expansions of one alternative or group, on the same text.
func compareItems(x, y []placedSymbol, start int32) int {
	for len(x) > 0 && len(y) > 0 && len(x[0].path) > 0 && len(y[0].path) > 0 {
		item := min(x[0].path[0], y[0].path[0])
		xInner, xEnd := symbolsInItem(x, item, start)
		yInner, yEnd := symbolsInItem(y, item, start)
		if order := cmp.Or(cmp.Compare(yEnd, xEnd), compareItems(xInner, yInner, start)); order != 0 {
			return order
		}
		x, y, start = x[len(xInner):], y[len(yInner):], xEnd
	}
	return 0
}

// symbolsInItem returns the leading symbols that lie in an item, with their paths relative
// to it. It also returns where the item ends, which is its start if it is absent.
func symbolsInItem(all []placedSymbol, item, start int32) (inner []placedSymbol, end int32) {
	end = start
	for _, p := range all {
		if p.path[0] != item {
			break
		}
		inner, end = append(inner, placedSymbol{p.path[1:], p.end}), p.end
	}
	return inner, end
}

// compareRepeats compares two readings of a repetition by the first of its items
// that differs. It takes items off the ends of both until they share what is left.
func (s *Stepper) compareRepeats(a, b ref) int {
	const whole = 1<<31 - 1
	xEnd, yEnd := int32(whole), int32(whole) // of the first items that are not shared
	for x, y := s.earlierItems(a), s.earlierItems(b); x.end != y.end; s.budget-- {
		if x.end > y.end {
			s.disambiguate(x.derivation)
			xEnd, x = x.end, s.earlierItems(x.derivation)
		} else {
			s.disambiguate(y.derivation)
			yEnd, y = y.end, s.earlierItems(y.derivation)
		}
	}
	return cmp.Compare(yEnd, xEnd)
}

// earlierItems returns a repetition without its last item. The end is -1 if nothing is left.
func (s *Stepper) earlierItems(r ref) child {
	d := &s.forest.derivations[r]
	if d.move.Op() != Reduce || !s.Ranks[d.move.Target()].Repeats {
		return child{end: -1}
	}
	return s.forest.children[d.children]
}

// compareSoftWords compares two derivations by their soft words. It walks both from
// the right, and skips the subtrees that they share.
func (s *Stepper) compareSoftWords(a, b ref) int {
	forest := s.forest
	pending := [2][]ref{forest.appendChildren(nil, a), forest.appendChildren(nil, b)}
	var names [2][]int32 // the indexes of the words that each reads as names, from the last
	top := func(side int) ref {
		if len(pending[side]) == 0 {
			return 0
		}
		return pending[side][len(pending[side])-1]
	}
	for (top(0) != 0 || top(1) != 0) && s.budget >= 0 {
		s.budget--
		if top(0) == top(1) {
			pending[0], pending[1] = pending[0][:len(pending[0])-1], pending[1][:len(pending[1])-1]
			continue
		}
		side := 0
		if top(1) > top(0) { // the later one is the less likely to be shared
			side = 1
		}
		r := top(side)
		s.disambiguate(r)
		if forest.derivations[r].asName {
			names[side] = append(names[side], forest.derivations[r].token)
		}
		pending[side] = forest.appendChildren(pending[side][:len(pending[side])-1], r)
	}
	for side := range names {
		slices.Reverse(names[side])
		names[side] = append(names[side], 1<<31-1)
	}
	return slices.Compare(names[1], names[0])
}
