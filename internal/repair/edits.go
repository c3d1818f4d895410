package repair

// This file makes the search's candidates.

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/internal/repair/explain"
	"github.com/letlang-go/letc/internal/repair/guess"
	"github.com/letlang-go/letc/internal/repair/lang"
)

// guessesAt returns the guesses for the error at a site, the cheapest first.
func (s *search) guessesAt(at *site, floor int) (all []guess.Guess) {
	p := &guess.Place{
		Input: s.Input, At: at.at(), Floor: floor, Uses: s.model.Uses, Work: 500,
		Takes: func(i int, kind lang.Kind) bool { return i >= at.base && i <= at.at() && s.Takes(at.config(i), kind) },
	}
	for _, guessAt := range s.language.guesses {
		all = append(all, guessAt(p)...)
	}
	s.Parser.Steps += p.Work
	slices.SortStableFunc(all, func(a, b guess.Guess) int { return cmp.Compare(a.Cost, b.Cost) })
	return all
}

func (s *search) guessHere() {
	s.guessed = s.guessesAt(&s.site, s.earliest)
	s.tryGuesses()
}

// tryGuesses tries those for the error that could beat the best repair so far.
// They may take as long as a stage, and the next stage then still has its time.
func (s *search) tryGuesses() {
	left := s.deadline - s.Parser.Steps
	for len(s.guessed) > 0 && s.guessed[0].Cost < s.best && s.inTime() {
		s.tryGuess(&s.site, nil, s.guessed[0])
		s.guessed = s.guessed[1:]
	}
	s.deadline = max(s.deadline, s.Parser.Steps+left/2)
}

// tryGuess admits a guess if the lexer reads the changed text, and the parser takes its new tokens.
func (s *search) tryGuess(at *site, before *candidate, g guess.Guess) {
	defer s.Parser.Release(s.Parser.Mark())
	edits, ok := s.rereadChanges(at, g.Edits)
	if s.Lexer == nil {
		edits, ok = s.respelt(g.Edits)
	}
	config := s.replay(at, edits)
	if !ok || !config.Live() {
		return
	}
	c := &candidate{site: at, before: before, written: len(edits), noFix: g.NoFix, own: g.Cost}
	c.Repair = lang.Repair{Edits: edits, Changes: g.Edits, Advice: g.Advice, Problem: g.Problem, Habit: g.Habit, Known: g.Known}
	if e := edits[0]; len(edits) == 1 && e.End > e.At && len(e.Insert) == 1 && !g.Known {
		c.own += weights.Respelt * s.model.Change(e)
	}
	if c.Advice == "" {
		c.Advice = explain.Change(s.File, g.Edits)
	}
	c.outcome = s.trial(at, config, c.End())
	if c.reach > at.at() || g.Partial && s.isOfUse(at, c.End(), c.outcome) {
		s.admit(c)
	}
}

// editNear tries the edits at the error and just before it, and those of the last few lines' indentation.
func (s *search) editNear() {
	s.tryGuesses()
	for at := s.at; at > s.at-lookNear && at >= s.earliest; at-- {
		s.editAt(at)
	}
	s.reindent(&s.site, nil, s.earliest)
}

// editLikely tries opening brackets, and the edges of the last few lines.
func (s *search) editLikely() {
	const lines = 3
	s.tryGuesses()
	s.editUnclosedLine()
	for at, found := s.at, 0; at >= max(s.earliest, s.at-lookBack) && found < lines; at-- {
		if !s.IsText(at - 1) {
			for edge := at; edge >= max(at-2, s.earliest); edge-- { // its first token, the break, and the last token before that
				s.editAt(edge)
			}
			found++
		}
	}
	s.insertPairs()
}

// editUnclosedLine tries, however little time is left, the end of the line where the indentation
// says that the innermost open bracket has ended. Its lost closer may show only lines later.
func (s *search) editUnclosedLine() {
	opener := s.OpenerBefore(s.at, 0)
	if opener < 0 {
		return
	}
	column := s.MarginAt(opener).Column
	for at := max(opener, s.earliest); at < s.at; at++ {
		if s.Kind(at) == lang.Break && s.MarginAt(at).Column <= column {
			s.editOnce(at)
			return
		}
	}
}

// editFar tries every place within reach, until one edit mends all. It also tries skipping.
func (s *search) editFar() {
	s.tryGuesses()
	for at := s.at; at >= max(s.earliest, s.at-lookBack) && s.best > weights.Rested && s.inTime(); at-- {
		s.editAt(at)
	}
	s.admitWeak()
	s.trySkip()
}

func (s *search) editAt(at int) {
	if at == s.at || s.inTime() {
		s.editOnce(at)
	}
}

// editOnce tries each single edit at a token, unless that has been done.
func (s *search) editOnce(at int) {
	if s.tried[at] {
		return
	}
	s.tried[at] = true
	s.singleEdits(&s.site, at, func(e lang.Edit, o outcome) {
		if o.complete || o.rest > 0 || o.reach > s.at+2 {
			s.admitEdit(e, o)
		} else {
			s.weak = append(s.weak, triedEdit{e, o})
		}
	})
}

// admitEdit admits one edit as a repair of the error.
func (s *search) admitEdit(e lang.Edit, o outcome) {
	s.admit(&candidate{Repair: lang.Repair{Edits: []lang.Edit{e}}, site: &s.site, own: s.model.Cost(e, s.at), outcome: o})
}

// admitWeak admits the edits that were put aside. Most errors are mended without the cost of ranking those.
func (s *search) admitWeak() {
	for _, tried := range s.weak {
		s.admitEdit(tried.Edit, tried.outcome)
	}
	s.weak = nil
}

// isOfUse reports whether edits that end before a token get past a site's error, or end at
// that error or the line before it, so that a further edit may.
func (s *search) isOfUse(from *site, end int, o outcome) bool {
	at := from.at()
	return o.reach > at || o.reach == at && (end >= at || end == at-1 && !s.IsText(end))
}

// singleEdits tries to delete a token, to replace it, and to insert one before it. It keeps the edits that are of use.
func (s *search) singleEdits(from *site, at int, keep func(lang.Edit, outcome)) {
	c, errorAt, end := from.config(at), from.at(), s.EndOfRun(at)
	s.Parser.Steps += end - at + len(s.Written)
	try := func(next lang.Config, end int, added *lang.NewToken) {
		o := s.trial(from, next, end)
		if s.isOfUse(from, end, o) && (added != nil || o.reach > errorAt) {
			e := lang.Edit{At: at, End: end}
			if added != nil {
				e.Insert = []lang.NewToken{*added}
			}
			keep(e, o)
		}
	}
	mark := s.Parser.Mark()
	isReplaceable := s.IsText(at) && at < s.limit
	if isReplaceable || s.isJoinable(c, at) {
		try(c, end, nil)
	}
	if at == 0 && s.Kind(0) == lang.Break {
		return // nothing goes before the first line's indentation
	}
	for _, kind := range s.Written {
		added := lang.Insertion(kind)
		if next := s.Step(c, added.Token); next.Live() {
			try(next, at, &added)
			if isReplaceable && kind != s.Kind(at) {
				try(next, end, &added)
			}
		}
		s.Parser.Release(mark)
	}
	if s.HeedsLines() && c.LinesCount() && s.IsText(at) && s.IsText(at-1) {
		for _, margin := range s.marginsAt(c, at) {
			added := lang.NewToken{Token: s.BreakFor(margin, s.Span(at, at))}
			if next := s.Step(c, added.Token); next.Live() {
				try(next, at, &added)
			}
		}
		s.Parser.Release(mark)
	}
}

// followUp tries a repair of what stops a candidate. If no token parses in between, the two are one repair.
func (s *search) followUp(c *candidate, stop *site) {
	const maxGuesses, places = 6, 3
	dropsValue := func(e lang.Edit) bool { return e.End > e.At && s.IsValue(e.At) }
	isStalled := c.isStalled() && (c.written == 0 || c.reach <= c.site.at() || s.Kind(c.reach) == lang.End)
	for at := stop.at(); at >= stop.base && at > stop.at()-places; at-- {
		s.singleEdits(stop, at, func(e lang.Edit, o outcome) {
			cost := s.model.Cost(e, stop.at())
			if !isStalled {
				s.admit(&candidate{Repair: lang.Repair{Edits: []lang.Edit{e}}, site: stop, before: c, own: cost, outcome: o})
			} else if !dropsValue(e) && (c.written > 0 || !dropsValue(c.Edits[0])) {
				s.admit(s.extended(c, e, cost, o))
			}
		})
	}
	if ending := s.endingAt(stop); isStalled && len(ending.Insert) > 1 {
		if o := s.tryEdits(stop, ending); o.complete {
			s.admit(s.extended(c, ending, s.endingCost(ending), o))
		}
	}
	// The end of one line and the start of the next are two places, though the error shows at one.
	endsLine := c.End() < stop.at() && c.own <= weights.LostComma
	if c.reach <= c.site.at() && !endsLine {
		return
	}
	s.reindent(stop, c, stop.base)
	guesses := s.guessesAt(stop, stop.base)
	for _, g := range guesses[:min(len(guesses), maxGuesses)] {
		if c.cost+weights.Another+weights.Again < s.best {
			s.tryGuess(stop, c, g)
		}
	}
}

// extended returns a candidate with one more edit, which has a cost of its own.
func (s *search) extended(c *candidate, e lang.Edit, cost float64, o outcome) *candidate {
	longer := &candidate{Repair: c.Repair, site: c.site, written: c.written, noFix: c.noFix, before: c.before, outcome: o}
	last := len(c.Edits) - 1
	if tail := c.Edits[last]; last >= c.written && tail.End == e.At && s.Kind(tail.At) != lang.Break || last >= c.written && tail.End == tail.At && tail.End == e.At {
		e = lang.Edit{At: tail.At, End: e.End, Insert: slices.Concat(tail.Insert, e.Insert)}
		longer.Edits = append(slices.Clone(c.Edits[:last]), e)
		longer.own = c.own - s.model.Cost(tail, c.site.at()) + s.model.Cost(e, c.site.at())
		return longer
	}
	longer.Edits, longer.own = append(slices.Clone(c.Edits), e), c.own+weights.Further+cost
	return longer
}

// insertPairs tries an opening bracket before the error, alone and with its closer. That goes where
// the parse stops after the opener, or at the end of the line.
func (s *search) insertPairs() {
	const maxBack = 48
	lineEnd := s.at
	for s.IsText(lineEnd) && lineEnd < s.limit {
		lineEnd++
	}
	for at := s.at; at >= max(s.earliest, s.at-maxBack, s.OpenerBefore(s.at, 0)+1) && s.inTime(); at-- {
		for _, kind := range s.Written {
			if s.Terminals[kind].Closer == 0 || !s.IsText(at) {
				continue
			}
			open := lang.Edit{At: at, End: at, Insert: []lang.NewToken{lang.Insertion(kind)}}
			alone := s.tryEdits(&s.site, open)
			stop := alone.reach
			if stop > s.at && !s.tried[at] {
				s.admitEdit(open, alone)
			}
			for _, end := range slices.Compact([]int{lineEnd, stop - 1, stop}) {
				if stop <= s.at || end <= at || end > min(stop, s.limit) {
					continue
				}
				closing := lang.Edit{At: end, End: end, Insert: []lang.NewToken{lang.Insertion(s.Terminals[kind].Closer)}}
				if o := s.tryEdits(&s.site, open, closing); o.reach > max(end, s.at) {
					cost := weights.LostPair + s.model.Cost(open, at) + s.model.Cost(closing, end)
					if s.IsValue(at-1) && !s.Touches(at) && at == s.at {
						cost += weights.LostCall
					}
					s.admit(&candidate{Repair: lang.Repair{Edits: []lang.Edit{open, closing}}, site: &s.site, own: cost, outcome: o})
				}
			}
		}
	}
}

// tryEdits returns how far the parse gets after some edits, which is nowhere if it cannot follow them.
func (s *search) tryEdits(at *site, edits ...lang.Edit) outcome {
	defer s.Parser.Release(s.Parser.Mark())
	c := s.replay(at, edits)
	if !c.Live() {
		return outcome{}
	}
	return s.trial(at, c, edits[len(edits)-1].End)
}
