package guess

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
)

// rebracket guesses that the pair of brackets which opens at the error, or lies around it, is of the wrong kind.
func rebracket(p *Place) (guesses []Guess) {
	for _, at := range []int{p.At, p.OpenerBefore(p.At, 0)} {
		i := slices.IndexFunc(lang.Brackets, func(pair lang.Delimiters) bool { return pair.Opener == p.Text(at) })
		if i < 0 || at < p.Floor {
			continue
		}
		typed, cost := lang.Brackets[i], weights.Rebracket
		if p.IsBad(at) {
			cost = weights.Synonym
		}
		end, found := p.closerOf(at, typed)
		for _, pair := range lang.Brackets {
			if opener, known := p.Vocabulary().Exact(pair.Opener); !found || !known || pair == typed || !p.Takes(at, opener.Kind) {
				continue
			}
			guesses = append(guesses, Guess{
				Edits: append(replace(p.span(at), pair.Opener), replace(p.span(end), pair.Closer)...), Cost: cost,
				Advice:  "put it between " + quote.Text(pair.Opener) + " and " + quote.Text(pair.Closer),
				Problem: problem("syntax", p.span(at), "expected %s, found %s", pair.Opener, typed.Opener),
			})
		}
	}
	return guesses
}

// closerOf returns the index of the token that matches an opener, whether or not the language has that pair.
func (p *Place) closerOf(first int, pair lang.Delimiters) (int, bool) {
	for at, depth := first, 0; at < min(first+lang.Horizon, len(p.Tokens)); at++ {
		p.Work++
		switch p.Text(at) {
		case pair.Opener:
			depth++
		case pair.Closer:
			depth--
		}
		if depth == 0 {
			return at, true
		}
	}
	return 0, false
}

// closeBlock guesses that a block has lost its closer. That shows late, often only at the
// end of the file. But a line is then outdented further than its first token explains.
func closeBlock(p *Place) (guesses []Guess) {
	const maxGuesses = 8
	if p.Layout.Indent != 0 {
		return nil
	}
	p.Work += (p.At - p.Floor) / 4
	for at := p.At; at >= max(p.Floor, 1) && len(guesses) < maxGuesses; at-- {
		if p.IsText(at) {
			continue
		}
		next := p.Margins[p.Tokens[at].Margin]
		if next.Column >= p.MarginAt(at-1).Column {
			continue
		}
		outer, opener := p.blockAround(at - 1)
		if p.Terminal(at+1).EndsBlock && next.Column >= outer.Column {
			continue
		}
		end := p.LineAt(p.span(at - 1).End).End
		if !p.IsSkipped(p.Slice(p.span(at-1).End, end)) {
			end = p.span(at - 1).End
		}
		for _, kind := range p.Written {
			t := &p.Terminals[kind]
			if !t.EndsBlock || t.Closes && (opener < 0 || p.Terminal(opener).Closer != kind) || !p.Takes(at, kind) && !p.HeedsLines() {
				continue
			}
			closer := p.Cased(t.Text, at)
			g := Guess{
				Edits: []diag.Edit{insert(end, text.Newline(p.File)+outer.Text+closer)}, Cost: weights.Outdented,
				Advice: "insert " + quote.Text(closer) + " on a new line", Problem: problem("syntax", lang.Point(end), "missing %s", closer),
			}
			if t.Closes {
				g.Problem.Labels = []diag.Label{{Span: p.span(opener), Message: "opened here"}}
			}
			guesses = append(guesses, g)
		}
	}
	return guesses
}

// blockAround returns the margin of the last line that is indented less than a token's. It also
// returns the bracket that such a line ends with, or -1. Lines like `case 1:` may come between.
func (p *Place) blockAround(last int) (outer lang.Margin, opener int) {
	inner, found := p.MarginAt(last), false
	for at, lineEnd := last, last; at >= max(last-lang.Horizon, -1); at-- {
		p.Work++
		if at >= 0 && p.IsText(at) {
			continue
		}
		if margin := p.MarginAt(at); margin.Column < inner.Column && (!found || margin.Column <= outer.Column) {
			if found && (margin.Column < outer.Column || p.Terminal(lineEnd).Class == lang.Closer) {
				break
			}
			outer, found = margin, true
			if p.Terminal(lineEnd).Closer != 0 {
				return outer, lineEnd
			}
			if p.Text(lineEnd) != ":" {
				break
			}
		}
		lineEnd = at - 1
	}
	return outer, -1
}

// trailingSeparator guesses that a list may not end in its separator.
func trailingSeparator(p *Place) []Guess {
	last := p.At - 1
	if p.Kind(last) == lang.Break {
		last--
	}
	if last < p.Floor || p.Text(last) != "," || !p.Terminal(p.At).Closes && !p.Terminal(p.At).IsKeyword() {
		return nil
	}
	return []Guess{{
		Edits: replace(p.span(last), ""), Cost: weights.Trailing, Habit: "trailing",
		Problem: problem("syntax", p.span(last), "a %s cannot stand before %s", ",", p.Text(p.At)),
	}}
}

// addContext guesses that a sign is missing which would change the kind of the token
// before it, through trailing context: a key without its colon is a plain word.
func addContext(p *Place) (guesses []Guess) {
	if !p.HasContext() {
		return nil
	}
	for _, at := range p.nearby(3) {
		typed := p.Text(at)
		if len(typed) > maxWord || !p.IsValue(at) {
			continue
		}
		for _, literal := range p.Vocabulary().Spellings {
			p.Work += 64
			for t := range p.Lex(typed + literal.Text) {
				if t.Span.Len() == len(typed) && t.Kind != p.Kind(at) && p.Takes(at, t.Kind) {
					d := problem("syntax", p.span(at), "missing %s after %s", literal.Text, typed)
					guesses = append(guesses, Guess{Edits: []diag.Edit{insert(p.span(at).End, literal.Text)}, Cost: weights.LostCloser, Problem: d})
				}
				break
			}
		}
	}
	return guesses
}

// respace guesses that a blank is missing or in excess, where a guard or trailing context
// cares. It also joins two lines, if the error is at a token that was made for the line end.
func respace(p *Place) (guesses []Guess) {
	for _, at := range p.nearby(2) {
		if p.Text(at) == "" && p.Kind(at+1) == lang.Break && strings.TrimSpace(p.Text(at+1)) == "" {
			edits := replace(p.span(at).To(p.span(at+1)), " ")
			guesses = append(guesses, Guess{Edits: edits, Cost: weights.Joined, Advice: "join this line and the next"})
		}
		if at <= p.Floor || !p.IsText(at-1) || !p.Tables.UsesGaps && !p.HasContext() {
			continue
		}
		between := p.between(at)
		if between.Len() == 0 {
			d := problem("syntax", between, "missing a space between %s and %s", p.Text(at-1), p.Text(at))
			guesses = append(guesses, Guess{Edits: replace(between, " "), Cost: weights.Missign, Advice: "insert a space", Problem: d})
		} else if strings.TrimSpace(p.File.Slice(between)) == "" && p.Tables.UsesGaps && !p.IsValue(at) {
			d := problem("syntax", between, "no space may stand between %s and %s", p.Text(at-1), p.Text(at))
			guesses = append(guesses, Guess{Edits: replace(between, ""), Cost: weights.Missign, Advice: "remove the space", Problem: d})
		}
	}
	return guesses
}
