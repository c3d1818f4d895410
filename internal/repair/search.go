package repair

// The search looks for the cheapest way to the goal, which is a token well past
// the error, or the end. A way is a sequence of repairs, since mistakes come in
// groups. Only its first repair is offered; the others are found again when the
// parse gets to them, and get messages of their own.
//
// A candidate is a repair, with the sequence that led to it. Its value is the cost
// of that sequence and, unless it reaches the goal, an estimate for what stops it.
// The search goes in stages, each wider than the last. After each it offers the
// repairs that a later stage is unlikely to beat, and stops if its caller is content.

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/repair/guess"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/repair/rank"
)

const (
	lookNear     = 7   // how many places up to the error are always tried
	lookBack     = 256 // how many tokens before the error every place is tried in the end
	convincing   = 24  // tokens after which a repair is taken to be right, whatever stops it then
	leastRepeats = 2   // of one slip in a row, after which it is taken for a habit
	safeLead     = 2   // tokens that must parse from a safe one on, since `let` or the like may also start other things
)

var weights = &rank.Weights

// stages holds the stages, each with the highest value of a repair that is offered after it.
var stages = []struct {
	run func(*search)
	bar float64
}{
	{(*search).guessHere, -7},
	{(*search).editNear, -1},
	{(*search).editLikely, 3},
	{(*search).lookFurther, 16},
	{(*search).editFar, math.Inf(1)},
}

type search struct {
	*Recovery
	at       int  // where the error showed
	earliest int  // no edit starts before here
	limit    int  // or deletes from here on
	goal     int  // a trial that gets here is as good as any
	deadline int  // in the machine's steps
	isDoubt  bool // the tables take the token, and only an action refuses it

	guessed  []guess.Guess // those for the error that have yet to be tried, the cheapest first
	tried    map[int]bool  // the places where single edits have been tried
	weak     []triedEdit   // those after which the parse stops again at once, until they are admitted
	outcomes map[uint64]outcome
	offers   []*candidate // first repairs that get past the error, and have not been offered
	open     []*candidate // candidates that stop short of the goal, and have not been followed up
	hope     float64      // the least that a guess may come to which needs one more edit, until those have been followed up
	best     float64      // the least value so far
}

// A candidate is a repair at some site, and the last of a sequence.
type candidate struct {
	lang.Repair
	site    *site
	written int        // how many of its edits its Changes make; those came from a guess
	noFix   bool       // that guess is not to be offered
	before  *candidate // the repair before it in the sequence, or nil

	own, cost float64 // of this repair, and of the sequence
	outcome
	progress int // the file's tokens that parse, from the error on
	repeats  int // how many repairs in a row before it undo the same habit

	value float64    // for a first repair, the least of any sequence that starts with it
	last  *candidate // and the end of that sequence
}

// Repairs yields repairs for the current error, the best first, and always one at
// least. It searches on only while the caller asks for more. Stop asking once a
// repair is applied. With no current error, it yields nothing.
func (r *Recovery) Repairs() iter.Seq[*lang.Repair] {
	return func(yield func(*lang.Repair) bool) {
		if !r.pending {
			return
		}
		if !r.Exhausted() {
			s := r.newSearch()
			for _, stage := range stages {
				stage.run(s)
				if !s.offer(min(stage.bar, s.hope), yield) {
					return
				}
			}
		}
		yield(r.skipOrAbandon())
	}
}

// Doubts reads on up to a token that an action refuses. If the tables take that and the next few,
// it reports true, and returns the repairs there that make the text far likelier, or that mend
// a later error too. While they are yielded, the caller may explain and apply one.
func (r *Recovery) Doubts(at int) (iter.Seq[*lang.Repair], bool) {
	const few = 8
	if r.pending || at < r.At() || at >= r.ready || r.advance(at) || r.done {
		return nil, false
	}
	s := r.newSearch()
	s.isDoubt = true
	reach := s.trial(&r.site, r.site.config(at), at).reach
	return func(yield func(*lang.Repair) bool) {
		s.guessHere()
		s.editNear()
		s.offers = slices.DeleteFunc(s.offers, func(c *candidate) bool {
			mendsMore := c.reach > reach+few || c.complete && c.reach > reach
			return c.reach < reach || !mendsMore && c.own > weights.Doubt
		})
		r.pending = true
		s.offer(math.Inf(1), yield)
		if !r.pending {
			r.count++
		}
		r.pending = false
	}, reach >= min(at+few, s.goal)
}

// focus returns the model, ready for the current error.
func (r *Recovery) focus() *rank.Model {
	if r.model == nil {
		r.model = rank.NewModel(r.Input, r.language.habits(), &r.Parser.Steps)
	}
	r.model.Focus(r.At(), r.allowance())
	return r.model
}

func (r *Recovery) newSearch() *search {
	const trialSteps = 64    // of the allowance, for each token up to the goal
	const lookbackSteps = 48 // likewise, for each byte that the scanner reads before an edit
	r.focus()
	r.Lookback = int32(min(r.allowance()/lookbackSteps, 4*lang.ShortRead))
	s := &search{
		Recovery: r, at: r.At(), earliest: r.At(), deadline: r.Parser.Steps + r.allowance(), best: math.Inf(1), hope: math.Inf(1),
		tried: map[int]bool{}, outcomes: make(map[uint64]outcome, 128),
	}
	horizon := min(r.allowance()/trialSteps, lang.Horizon)
	for s.earliest > max(r.site.base, s.at-lang.Horizon) && (s.earliest == s.at || !r.IsSafe(s.earliest)) {
		s.earliest--
	}
	s.goal = min(r.EndOfRun(s.at)+horizon, len(r.Tokens))
	s.limit = s.goal - 1
	for at := s.at + 1; at < s.goal && r.Safe != nil; at++ {
		if r.IsSafe(at) {
			s.goal, s.limit = min(s.goal, at+safeLead), at
			break
		}
	}
	return s
}

func (s *search) inTime() bool { return s.Parser.Steps < s.deadline && !s.isCancelled() }

// An outcome tells how far a trial got.
type outcome struct {
	reach    int  // the token at which it stopped, or its goal
	complete bool // it got to its goal
	rest     int  // the last token before which it came to rest, or 0
}

// A triedEdit is an edit and how far the parse gets after it.
type triedEdit struct {
	lang.Edit
	outcome
}

// trial parses on from a config before a token, after an edit at a site.
//
// A wrong repair can outlast the right one, by opening a construct that takes in the
// next mistake. So a trial notes where it comes to rest: the input could end just
// before a line that is not indented. Most trials fail within a token or two. Those that
// do not soon arrive at a config that another trial had at the same place, and take its result.
func (s *search) trial(from *site, c lang.Config, at int) (o outcome) {
	// Trials mostly meet soon after the error, so further on they look for each other less often.
	const nearStride, farStride = 2, 32
	defer s.Parser.Release(s.Parser.Mark())
	goal, errorAt := s.goal, from.at()
	if at > s.limit {
		goal = min(at+convincing, len(s.Tokens))
	}
	visited := make([]uint64, 0, 32)
	for start := at; at < goal; at++ {
		if at <= errorAt && !s.isDoubt && s.Hash(c) == s.Hash(from.config(at)) {
			at = errorAt // the edit has left no trace
			break
		}
		if at > start+1 && (at%farStride == 0 || at < errorAt+farStride && at%nearStride == 0) {
			key := (s.Hash(c) ^ uint64(at)<<20) * 0x9E3779B97F4A7C15
			if known, found := s.outcomes[key]; found {
				at = known.reach
				if known.rest > start {
					o.rest = known.rest
				}
				break
			}
			visited = append(visited, key)
		}
		next := s.Step(c, s.Tokens[at])
		if next.Top == lr.Rejected {
			break
		}
		if at > errorAt && s.Kind(at-1) == lang.Break && s.Tokens[at-1].Margin == 0 && s.Takes(c, lang.End) {
			o.rest = at
		}
		c = next
	}
	o.reach, o.complete = at, at >= goal
	for _, key := range visited {
		s.outcomes[key] = o
	}
	return o
}

// isStalled reports whether not one token parses after a candidate's edits and its error.
func (c *candidate) isStalled() bool { return !c.complete && c.reach <= max(c.site.at(), c.End()) }

// admit prices a candidate whose own cost and outcome are known, and keeps it if it is of use.
func (s *search) admit(c *candidate) {
	c.Reach, c.cost = c.reach, c.own
	c.progress = c.reach - c.site.at()
	for _, e := range c.Edits {
		c.progress -= max(e.End-max(e.At, c.site.at()), 0)
	}
	c.progress = max(c.progress, 0)
	h := s.habitOf(&c.Repair)
	isHabit := h != habit{} && s.seen[h]
	first := c
	for first.before != nil {
		first = first.before
		isHabit = isHabit || h != habit{} && h == s.habitOf(&first.Repair)
	}
	if c.before != nil { // However likely it is, one more mistake never makes a sequence likelier.
		c.cost = max(c.before.cost, weights.Floor) + weights.Another + max(c.own, weights.Floor)
		c.progress += c.before.progress
		if isHabit && h == s.habitOf(&c.before.Repair) {
			c.repeats = c.before.repeats + 1
		}
	}
	if isHabit && c.before != nil {
		c.cost = max(c.cost+weights.Again, c.before.cost)
	} else if isHabit {
		c.cost += weights.Seen
	}
	if !c.complete {
		s.open = append(s.open, c)
	}
	if c.written > 0 && c.isStalled() {
		s.hope = min(s.hope, c.cost+weights.Further)
	}
	if c.reach <= c.site.at() {
		return
	}
	value := c.cost + s.tail(c)
	if first.last == nil {
		s.offers = append(s.offers, first)
	}
	if first.last == nil || value < first.value {
		first.value, first.last = value, c
	}
	s.best = min(s.best, value)
}

// tail estimates the cost of what stops a candidate.
func (s *search) tail(c *candidate) float64 {
	if c.complete {
		return 0
	}
	estimate := weights.Stop - weights.Progress*math.Log(float64(1+c.progress))
	if s.stopsAtAnother(c) {
		return min(estimate, weights.Rested)
	}
	return estimate
}

// stopsAtAnother reports whether what stops a candidate is plainly a mistake of its own.
func (s *search) stopsAtAnother(c *candidate) bool {
	isBad := c.progress > 1 && s.IsBad(c.reach) && !strings.ContainsAny(s.Text(c.reach), lang.Quotes)
	return s.hasRested(c) || isBad || c.repeats >= leastRepeats
}

// hasRested reports whether the parse came to rest after a candidate. In a file that
// has shown other mistakes, it is enough that the parse goes on for a few lines.
func (s *search) hasRested(c *candidate) bool {
	return c.rest > 0 || s.count > 1 && !c.complete && c.reach-max(c.End(), c.site.at()) >= convincing
}

// isSettled reports whether the parse goes on after a sequence well enough to vouch for it.
func (s *search) isSettled(last *candidate) bool {
	return last.complete || last.progress >= convincing || s.stopsAtAnother(last)
}

// offer yields the first repairs whose value is within a bar, the best first. It reports whether the caller wants more.
func (s *search) offer(bar float64, yield func(*lang.Repair) bool) bool {
	const maxFailures = 16
	slices.SortStableFunc(s.offers, func(a, b *candidate) int {
		// Values that differ only by rounding are a tie, on every processor.
		return cmp.Or(cmp.Compare(math.Round(a.value*64), math.Round(b.value*64)), b.Edits[0].At-a.Edits[0].At)
	})
	for failures := 0; len(s.offers) > 0 && s.isWithin(s.offers[0], bar) && (failures < maxFailures || s.inTime()); {
		c := s.offers[0]
		s.offers = s.offers[1:]
		if !s.write(c) {
			failures++
			continue
		}
		c.Sure = s.isSettled(c.last) && !s.hasRival(c)
		if !yield(&c.Repair) {
			return false
		}
	}
	s.best = math.Inf(1)
	if len(s.offers) > 0 {
		s.best = s.offers[0].value
	}
	return true
}

// isWithin reports whether a first repair is good enough to be offered at a bar.
func (s *search) isWithin(c *candidate, bar float64) bool {
	switch {
	case c.value <= bar:
		return true
	case c.Habit != "" && s.seen[s.habitOf(&c.Repair)] && !c.isStalled(), c.last.repeats > leastRepeats:
		return true
	}
	// Once the likely places have been tried, it is no use to look beyond another mistake.
	return bar > 0 && s.hasRested(c.last) && c.last.cost <= bar
}

// hasRival reports whether a repair that is still on offer, and says something else, is about as good as one.
func (s *search) hasRival(c *candidate) bool {
	own := s.habitOf(&c.Repair)
	for _, other := range s.offers {
		if other.value >= c.value+weights.Sure {
			break
		}
		if s.habitOf(&other.Repair) != own {
			return true
		}
	}
	return false
}

// lookFurther follows up the most promising candidates with more repairs.
func (s *search) lookFurther() {
	const fewest, most = 12, 96 // that are followed up, if some sequence reaches the goal and if none does
	s.admitWeak()
	followed := map[uint64]bool{}
	defer func() { s.hope = math.Inf(1) }()
	promise := func(c *candidate) float64 {
		return c.cost - weights.Progress*math.Log(float64(1+min(c.progress, convincing)))
	}
	for count := 0; count < most && (count < fewest || s.best > weights.Skip) && s.inTime(); {
		s.Parser.Steps += len(s.open)
		s.open = slices.DeleteFunc(s.open, func(c *candidate) bool { return c.cost >= s.best-weights.Another-weights.Again })
		if len(s.open) == 0 {
			return
		}
		next, least := 0, math.Inf(1)
		for i, c := range s.open {
			if p := promise(c); p < least {
				next, least = i, p
			}
		}
		c := s.open[next]
		s.open = slices.Delete(s.open, next, next+1)
		stop := s.stopOf(c)
		if key := s.Hash(stop.config(stop.at())) ^ uint64(stop.at())<<20; !followed[key] {
			followed[key] = true
			count++
			s.followUp(c, stop)
		}
	}
}

// stopOf returns the site at which a candidate stops.
func (s *search) stopOf(c *candidate) *site {
	stop := s.after(c.site, &c.Repair)
	for at := stop.base; at < c.reach; at++ {
		next := s.Step(stop.config(at), s.Tokens[at])
		if !next.Live() { // Two configs had the same hash.
			break
		}
		stop.configs = append(stop.configs, next)
	}
	return &stop
}
