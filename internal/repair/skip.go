package repair

// Skipping follows Röhrich's method. The shortest ending of the input so far
// closes each open construct in turn. Tokens are dropped up to the first from
// which the parse can go on after some part of that ending, and that part is
// inserted. The end of the input is always such a place.
//
// That lets the parse go on, but it is a fix only if nothing is dropped.

import (
	"maps"
	"math"
	"slices"

	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
)

// trySkip admits the repair that drops the fewest tokens at the error, if that is not too many.
func (s *search) trySkip() {
	e, found := s.skip(s.at + lookBack)
	if !found {
		return
	}
	if e.End == e.At && e.At > s.site.base && s.Kind(e.At-1) == lang.Break && !s.HeedsLines() { // It ends the line before.
		e.At, e.End = e.At-1, e.End-1
	}
	c := &candidate{Repair: lang.Repair{Edits: []lang.Edit{e}, Skips: e.End > e.At}, site: &s.site, outcome: s.tryEdits(&s.site, e)}
	c.own = weights.Skip + weights.Skipped*math.Log(float64(1+e.End-e.At))
	for at := e.At + 1; at < e.End; at++ { // Each further line or statement would be one more mistake.
		if before := s.Text(at - 1); text.HasLineEnd(before) || before == ";" && s.Terminal(at).IsKeyword() {
			c.own += weights.Another
		}
	}
	if !c.Skips {
		c.own = s.endingCost(e)
	}
	s.admit(c)
}

// endingAt returns the edit that ends the input, if a site's error is at its end.
func (s *search) endingAt(stop *site) lang.Edit {
	if at := stop.at(); s.Kind(at) == lang.End {
		return lang.Edit{At: at, End: at, Insert: s.Ending(stop.config(at), lookBack)}
	}
	return lang.Edit{}
}

// endingCost returns that of an edit which ends some open constructs. Text that was cut short is one mistake, however much it lacks.
func (s *search) endingCost(e lang.Edit) float64 {
	cost := weights.Further * math.Log2(float64(len(e.Insert)))
	for _, t := range e.Insert {
		if own := &s.Terminals[t.Kind]; t.Kind != lang.Break && (!own.Literal || own.IsConstant) {
			cost += weights.LostValue
		}
	}
	return min(cost, weights.Skip)
}

// skipOrAbandon returns a repair that always exists.
func (r *Recovery) skipOrAbandon() *lang.Repair {
	e, found := r.skip(len(r.Tokens))
	if !found {
		r.endInput(r.Tokens[len(r.Tokens)-1].Span.End)
		r.isAbandoned = true
		ending, _ := r.ending()
		e = lang.Edit{At: r.At(), End: len(r.Tokens) - 1, Insert: ending}
	}
	repair := &lang.Repair{Edits: []lang.Edit{e}, Reach: e.End + 1, Skips: true}
	r.spell(repair)
	return repair
}

// ending returns a short text after which the parse so far accepts, and the config
// after each of its first few prefixes and after all of it. It stops early if conflicts bar that text, or if it is vast.
func (r *Recovery) ending() (tokens []lang.NewToken, after map[int]lang.Config) {
	const maxPartial = 32
	c := r.site.config(r.At())
	tokens, after = r.Ending(c, lang.Horizon), map[int]lang.Config{0: c}
	for i, t := range tokens {
		next := r.Step(c, t.Token)
		if !next.Live() {
			tokens = tokens[:i]
			break
		}
		c = next
		if i < maxPartial {
			after[i+1] = c
		}
	}
	after[len(tokens)] = c
	return tokens, after
}

// skip returns the edit that drops the fewest tokens at the error, and whether there is one that ends before a token.
func (r *Recovery) skip(end int) (lang.Edit, bool) {
	const likely = 8 // tokens that must parse
	if r.Exhausted() {
		return lang.Edit{}, false
	}
	defer r.Parser.Release(r.Parser.Mark())
	ending, after := r.ending()
	lengths := slices.Sorted(maps.Keys(after))
	takers := map[lang.Kind][]int{} // the lengths of the ending after which a token may come

	first := r.At()
	depth := 0 // of the brackets opened in what is dropped
	for at, safe := first, first; at < min(end, len(r.Tokens)) && !r.Exhausted(); at++ {
		r.Parser.Steps += 2
		safe = max(safe, at)
		for safe < min(at+lang.Horizon, len(r.Tokens)) && !r.IsSafe(safe) {
			safe++
		}
		kind := r.Kind(at)
		if _, known := takers[kind]; !known {
			takers[kind] = slices.DeleteFunc(slices.Clone(lengths), func(n int) bool { return r.Read(after[n], r.Tokens[at]) == 0 })
		}
		// The inside of a dropped bracket may parse well enough, until it closes.
		rest, need := r.Tokens[at:min(safe+safeLead, len(r.Tokens))], likely
		if depth > 0 {
			need = lang.Horizon
		}
		best, furthest := -1, min(need, len(rest))-1
		for _, n := range takers[kind] {
			if read := r.Read(after[n], rest[:min(len(rest), max(need, lookBack))]...); read > furthest && at+n > first {
				best, furthest = n, read
			}
		}
		if best >= 0 && (r.isLoaded() || at < len(r.Tokens)-lang.Horizon) {
			return lang.Edit{At: first, End: at, Insert: ending[:best]}, true
		}
		if t := r.Terminal(at); t.Closer != 0 {
			depth++
		} else if t.Closes {
			depth = max(depth-1, 0)
		}
	}
	return lang.Edit{}, false
}
