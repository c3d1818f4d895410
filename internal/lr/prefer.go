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
// From the third on, it is a tie, which the grammar's author should hear of.

// A Rank says how a rule's readings compare with others.
type Rank struct {
	Dprec       int32
	Alternative int32 // the place of its written alternative among the grammar's
	Repeats     bool  // it adds an item to a repetition, which is its first symbol

	// Paths has, for each symbol, the indexes of the items and choices that it was
	// written in, from the outermost, and then [PathEnd]. It is nil if the symbols are the items.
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

// preferredEdge returns the top frame of the reading that wins. There are several
// only at the end, if the first token is a soft word that guards treat in two ways.
func (s *Stepper) preferredEdge(top Stack) Stack {
	best := s.firstHead(top)
	s.heads = s.Heads(s.heads[:0], top)
	for _, node := range s.heads {
		for f := node; f != 0; f = s.frames[f].other {
			if f != best && s.compareWords(s.frames[f].derivation, s.frames[best].derivation) < 0 {
				best = f
			}
		}
	}
	return best
}

// compare returns a negative number if the first derivation wins.
func (s *Stepper) compare(a, b ref) (order int, isTie bool) {
	if s.Soft != nil {
		if order := s.compareWords(a, b); order != 0 || s.Ranks == nil {
			return order, false
		}
	}
	x, y := s.history.reading(a), s.history.reading(b)
	s.allowance -= storeWork * (len(x.Ends) + len(y.Ends))
	xRank, yRank := s.Ranks[x.Rule], s.Ranks[y.Rule]
	if xRank.Dprec != yRank.Dprec {
		return cmp.Compare(yRank.Dprec, xRank.Dprec), false
	}
	start := s.history.derivations[a].token
	return cmp.Or(
		s.compareRepeats(a, b),
		cmp.Compare(xRank.Alternative, yRank.Alternative),
		compareParts(parts(x, xRank), parts(y, yRank), start),
		cmp.Compare(x.Rule, y.Rule),
	), true
}

// A part is a symbol of a reading: where it was written, and where it ends.
type part struct {
	path []int32
	end  int32
}

func parts(r Reading, rank Rank) []part {
	all := make([]part, len(r.Ends))
	paths := rank.Paths
	for i, end := range r.Ends {
		all[i] = part{[]int32{int32(i)}, end}
		if length := slices.Index(paths, PathEnd); length >= 0 {
			all[i].path, paths = paths[:length], paths[length+1:]
		}
	}
	return all
}

// compareParts compares two forms of one alternative or group, on the same text.
func compareParts(x, y []part, start int32) int {
	for len(x) > 0 && len(y) > 0 && len(x[0].path) > 0 && len(y[0].path) > 0 {
		item := min(x[0].path[0], y[0].path[0])
		xInner, xEnd := enter(x, item, start)
		yInner, yEnd := enter(y, item, start)
		if order := cmp.Or(cmp.Compare(yEnd, xEnd), compareParts(xInner, yInner, start)); order != 0 {
			return order
		}
		x, y, start = x[len(xInner):], y[len(yInner):], xEnd
	}
	return 0
}

// enter returns the first parts, as far as they lie in an item, with their paths from
// there. It also returns where the item ends, which is its start if it is absent.
func enter(all []part, item, start int32) (inner []part, end int32) {
	end = start
	for _, p := range all {
		if p.path[0] != item {
			break
		}
		inner, end = append(inner, part{p.path[1:], p.end}), p.end
	}
	return inner, end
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
