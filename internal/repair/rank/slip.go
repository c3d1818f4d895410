package rank

import (
	"math"
	"strings"

	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
)

// Cost returns that of an edit of tokens, for an error that shows at a token.
func (m *Model) Cost(e lang.Edit, errorAt int) float64 {
	cost := Weights.Distance * math.Log(float64(1+max(errorAt-e.End, 0)))
	if e.End > e.At && e.End <= errorAt {
		cost += Weights.Distance / 2
	}
	for at, added, first := e.At, e.Insert, true; at < e.End || len(added) > 0; first = false {
		if !first {
			cost += Weights.Further
		}
		switch {
		case at == e.End:
			cost += m.lost(at, added[0].Kind, len(e.Insert) == 1)
		case len(added) == 0:
			cost += m.stray(at)
		default:
			cost += m.mistaken(at, added[0].Kind)
		}
		if at < e.End {
			at = min(m.in.EndOfRun(at), e.End)
		}
		added = added[min(len(added), 1):]
	}
	return cost + m.change(e)
}

// lost returns the cost of a token being left out before another.
func (m *Model) lost(at int, kind lang.Kind, isAlone bool) float64 {
	w, in, t := &Weights, m.in, &m.in.Terminals[kind]
	if kind == lang.Break {
		return w.Split
	}
	cost := [...]float64{
		lang.Closer: w.LostCloser, lang.Separator: w.LostComma, lang.Value: w.LostValue,
		lang.Opener: w.LostOpener, lang.Sign: w.LostSign, lang.Keyword: w.LostKeyword,
	}[t.Class]
	switch {
	case t.EndsBlock:
		cost = w.LostCloser
	case t.Class == lang.Separator && t.Text != "," && !in.IsText(at):
		cost = w.LostTerminator
	case t.Text == ";" && in.HeedsLines():
		cost = w.LostInLine
	case t.Class == lang.Keyword && m.in.Tables.IsSoft(kind):
		cost = w.LostValue
	}
	if isAlone && m.isMisplaced(at, t) {
		cost += w.Misplaced
	}
	if t.Text == "" && m.Sample(kind) == "" {
		cost += w.Unwritable
	}
	return cost + declared(t)
}

// isMisplaced reports whether a token that goes between two lines would better be on the other.
func (m *Model) isMisplaced(at int, t *lang.Terminal) bool {
	follows := t.Follows()
	if m.in.Kind(at-1) == lang.Break {
		return follows
	}
	last := m.in.Terminal(at - 1).Class
	return m.in.Kind(at) == lang.Break && !follows && (last == lang.Opener || last == lang.Separator)
}

// stray returns the cost of a token being typed in excess.
func (m *Model) stray(at int) float64 {
	w, in, t := &Weights, m.in, m.in.Terminal(at)
	switch {
	case in.Kind(at) == lang.Break:
		return w.Joined
	case in.Text(at) == in.Text(at-1) && (t.Class != lang.Value || text.IsWord(in.Text(at))) || in.Text(at) == "":
		return w.Doubled + declared(t)
	case in.IsValue(at):
		return m.strayValue(at) + declared(t)
	case in.IsBad(at) && strings.ContainsAny(in.Text(at), lang.Quotes):
		return w.StrayOpener
	case in.IsBad(at):
		return w.StrayBad
	}
	return declared(t) + [...]float64{
		lang.Closer: w.StrayCloser, lang.Separator: w.StraySeparator, lang.Value: w.StraySign,
		lang.Opener: w.StrayOpener, lang.Sign: w.StraySign, lang.Keyword: w.StrayKeyword,
	}[t.Class]
}

func (m *Model) strayValue(at int) float64 {
	cost := Weights.StrayValue
	if m.Uses(m.in.Text(at)) <= 1 {
		cost += Weights.Unique
	}
	if m.in.Touches(at) && m.in.IsValue(at-1) || m.in.Touches(at+1) && m.in.IsValue(at+1) {
		cost += Weights.Attached
	}
	return cost
}

// mistaken returns the cost of one token being typed for another.
func (m *Model) mistaken(at int, kind lang.Kind) float64 {
	typed, meant := m.in.Terminal(at), &m.in.Terminals[kind]
	isPunctuation := typed.Class == lang.Closer || typed.Class == lang.Opener || typed.Class == lang.Separator
	switch {
	case m.in.Kind(at) == lang.Break && kind == lang.Break:
		return Weights.Indented
	case isPunctuation && typed.Class == meant.Class:
		return Weights.Kindred + max(declared(typed), declared(meant))
	}
	own := declared(meant)
	return Weights.Mistaken + m.stray(at) + (m.lost(at+1, kind, false)-own)/2 + max(own-declared(typed), 0)
}

func declared(t *lang.Terminal) float64 { return Weights.Declared * float64(max(t.Cost-1, 0)) }
