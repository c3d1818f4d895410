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
	if m.in.Kind(e.At) == lang.Break && e.End == e.At+1 && e.End == errorAt && len(e.Insert) == 0 && m.in.Layout.Newline == 0 {
		return Weights.Continued
	}
	for at, added, first := e.At, e.Insert, true; at < e.End || len(added) > 0; first = false {
		if !first {
			cost += Weights.Further
		}
		switch {
		case at == e.End:
			cost += m.lost(at, added[0].Kind, first)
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
	return cost + m.Change(e)
}

// lost returns the cost of a token being left out before another.
func (m *Model) lost(at int, kind lang.Kind, isFirst bool) float64 {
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
	case t.Follows() && !in.IsText(at) && (t.Text != "," || in.Layout.Inserted != 0):
		cost = w.LostTerminator
	case t.Text == ";" && (in.Layout.Newline != 0 || in.Layout.Inserted != 0) && in.Terminal(at).Class != lang.Keyword:
		cost = w.LostInLine
	case t.IsConstant || m.in.Tables.IsSoft(kind):
		cost = w.LostValue + w.Place
	case t.Class == lang.Value && in.Kind(at) == lang.End:
		cost += w.Unfinished
	}
	if isFirst && m.isMisplaced(at, t) {
		cost += w.Misplaced
	}
	if t.Text == "" && m.Sample(kind) == "" {
		cost += w.Unwritable
	}
	return cost + declared(t)
}

// isMisplaced reports whether a token that goes between two lines would better be on the other,
// or a closer would part a name from the brackets that touch it.
func (m *Model) isMisplaced(at int, t *lang.Terminal) bool {
	follows := t.Follows()
	if m.in.Kind(at-1) == lang.Break {
		return follows && !(t.Closes && m.closesBlock(at))
	}
	if m.in.Kind(at) != lang.Break {
		return t.Closes && m.in.Touches(at) && m.in.IsValue(at-1) && m.in.Terminal(at).Closer != 0
	}
	last := m.in.Terminal(at - 1).Class
	return t.Closes && m.closesBlock(at+1) || !follows && (last == lang.Opener || last == lang.Separator)
}

// closesBlock reports whether a line that starts at a token is where a block should end: it starts
// with a closer, and is indented as an earlier line that ends in the innermost open bracket.
func (m *Model) closesBlock(at int) bool {
	if !m.in.Terminal(at).Closes {
		return false
	}
	opener := m.in.OpenerBefore(at, 0)
	return opener >= 0 && m.in.Kind(opener+1) == lang.Break && m.in.MarginAt(opener) == m.in.MarginAt(at)
}

// stray returns the cost of a token being typed in excess.
func (m *Model) stray(at int) float64 {
	w, in, t := &Weights, m.in, m.in.Terminal(at)
	switch {
	case in.Kind(at) == lang.Break && in.Layout.Newline == 0:
		return w.Rejoined
	case in.Kind(at) == lang.Break:
		return w.Joined
	case in.Text(at) == in.Text(at-1) && (t.Class != lang.Value || text.IsWord(in.Text(at))) || in.Text(at) == "":
		return w.Doubled + declared(t)
	case t.Class == lang.Separator && text.HasLineEnd(in.Text(at)):
		return w.StrayKeyword
	case in.IsValue(at):
		return m.strayValue(at) + declared(t)
	case in.IsBad(at) && strings.ContainsAny(in.Text(at), lang.Quotes):
		return w.StrayOpener
	case in.IsBad(at):
		return w.StrayBad
	case t.Class == lang.Sign && in.IsText(at-1) && !in.Touches(at):
		return w.StrayOperator + declared(t)
	}
	return declared(t) + [...]float64{
		lang.Closer: w.StrayCloser, lang.Separator: w.StraySeparator, lang.Value: w.StraySign,
		lang.Opener: w.StrayOpener, lang.Sign: w.StraySign, lang.Keyword: w.StrayKeyword,
	}[t.Class]
}

func (m *Model) strayValue(at int) float64 {
	cost := Weights.StrayValue
	if own := m.in.Text(at); m.Uses(own) <= 1 || strings.IndexAny(own, "0123456789") == 0 {
		cost += Weights.Unique
	}
	if !m.in.IsText(at+1) || m.in.Touches(at+1) {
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
	case m.in.Text(at) == "" && meant.Follows(): // A filter made the token, and nothing was typed.
		return Weights.LostTerminator
	case isPunctuation && typed.Class == meant.Class:
		return Weights.Kindred + max(declared(typed), declared(meant))
	}
	own := declared(meant)
	return Weights.Mistaken + m.stray(at) + (m.lost(at+1, kind, false)-own)/2 + max(own-declared(typed), 0)
}

func declared(t *lang.Terminal) float64 { return Weights.Declared * float64(max(t.Cost-1, 0)) }
