package guess

import (
	"slices"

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
		} else if p.Touches(at) && p.IsValue(at-1) { // A call and an index are seldom mixed up.
			cost += 2 * weights.Odd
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
				Edits: []diag.Edit{insert(end, text.Newline(p.File)+outer.Text+closer)}, Cost: weights.Outdented, Partial: true,
				Advice: "insert " + quote.Text(closer) + " on a new line", Problem: problem("syntax", lang.Point(end), "missing %s", closer),
			}
			if t.Closes {
				g.Problem.Labels = []diag.Label{{Span: p.span(opener), Message: "opened here"}}
			}
			guesses = append(guesses, g)
			if more := p.outerClosers(opener, at); t.Closes && more != "" {
				g.Edits, g.Cost = []diag.Edit{insert(end, g.Edits[0].Text+more)}, g.Cost+weights.Place
				g.Advice = "close each block that is open here"
				guesses = append(guesses, g)
			}
		}
	}
	return guesses
}

// outerClosers returns a line with a closer for each block around an opening bracket that is
// ended too by the indentation after a line end, or by the end of the file.
func (p *Place) outerClosers(opener, lineEnd int) (lines string) {
	const maxBlocks = 8
	column := p.Margins[p.Tokens[lineEnd].Margin].Column
	for i := 0; i < maxBlocks && opener >= 0; i++ {
		var outer lang.Margin
		outer, opener = p.blockAround(opener)
		if opener < 0 || outer.Column < column || outer.Column == column && p.Terminal(lineEnd+1).EndsBlock {
			break
		}
		lines += text.Newline(p.File) + outer.Text + p.Terminals[p.Terminal(opener).Closer].Text
	}
	return lines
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
	kept := ""
	if p.Touches(last) && p.Touches(p.At) && p.Terminal(p.At).IsKeyword() {
		kept = " "
	}
	return []Guess{{
		Edits: replace(p.span(last), kept), Cost: weights.Trailing, Habit: "trailing",
		Problem: problem("syntax", p.span(last), "a %s cannot stand before %s", ",", p.Text(p.At)),
	}}
}
