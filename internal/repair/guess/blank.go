package guess

// These guesses are for languages in which it matters what follows a token, or what lies between two.

import (
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/source"
)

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

// respace guesses that a blank is missing or in excess, where a guard or trailing context cares.
func respace(p *Place) (guesses []Guess) {
	for _, at := range p.nearby(2) {
		if at <= p.Floor || !p.IsText(at-1) || !p.Tables.UsesGaps && !p.HasContext() {
			continue
		}
		between := p.between(at)
		if between.Len() == 0 {
			d := problem("syntax", between, "missing a space between %s and %s", p.Text(at-1), p.Text(at))
			guesses = append(guesses, Guess{Edits: replace(between, " "), Cost: weights.Missign, Advice: "insert a space", Problem: d})
		} else if strings.TrimSpace(p.File.Slice(between)) == "" && p.Tables.UsesGaps && !(p.IsValue(at) && p.IsValue(at-1)) {
			d := problem("syntax", between, "no space may stand between %s and %s", p.Text(at-1), p.Text(at))
			guesses = append(guesses, Guess{Edits: replace(between, ""), Cost: weights.Missign, Advice: "remove the space", Problem: d})
		}
	}
	return guesses
}

// joinLines guesses that the line end at the error should not be there, where no edit of tokens can
// remove it: a comment lies between the lines, or a filter has made a token of the line end.
func joinLines(p *Place) []Guess {
	at := p.At
	if p.IsText(at) && p.Text(at) == "" {
		at++
	} else if p.IsText(at) {
		at--
	}
	isMade := p.IsText(at-1) && p.Text(at-1) == ""
	if at < max(p.Floor, 1) || p.Kind(at) != lang.Break || !isMade && (!p.HeedsLines() || p.Layout.Newline != 0) {
		return nil
	}
	between := p.span(at)
	g := Guess{Edits: replace(between, " "), Cost: weights.Rejoined, Advice: "join this line and the next"}
	g.Problem = problem("syntax", lang.Point(between.Start), "the line cannot end here")
	if comment := strings.TrimRight(p.File.Slice(between), " \t\r\n"); comment != "" { // The next line moves up before it.
		next := p.restOfLine(between.End)
		moved := source.Span{Start: between.Start + int32(len(comment)), End: between.End + int32(len(next))}
		g.Edits = []diag.Edit{insert(between.Start, " "+next), {Span: moved}}
	} else if !isMade {
		return nil
	}
	return []Guess{g}
}
