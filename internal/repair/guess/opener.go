package guess

// If the opener of a long string, a comment or a heredoc is damaged, the text is
// read as code, and only the closer tells of it.

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

const (
	openerBack = 32 // how many tokens before the error an opener may belong
	maxLines   = 64 // how many lines after an opener its closer may belong
)

// lostFence guesses that the next closer of a fence has lost all or part of its opener.
func lostFence(p *Place) (guesses []Guess) {
	for _, f := range p.Fences() {
		if len(f.Opener) == 1 || !p.IsText(p.At) { // A single lost quote is found as a string that is never closed.
			continue
		}
		end, found := p.strayCloser(f)
		if !found {
			continue
		}
		holds, isProse := "string", p.isProse(end)
		if f.IsComment {
			holds = "comment"
		}
		for _, at := range p.nearby(openerBack) {
			replaced, cost, ok := p.openerPlace(f, at, end)
			if !ok || replaced.Len() == 0 && !isProse {
				continue
			}
			message := fmt.Sprintf("expected %s, to open the %s that ends on line %d", quote.Text(f.Opener), holds, p.line(end))
			cost += weights.Delimiter + float64(len(f.Opener)-replaced.Len()) + weights.Place*float64(p.At-at)
			guesses = append(guesses, Guess{
				Edits: replace(replaced, f.Opener), Cost: cost, Problem: &diag.Diagnostic{Code: "syntax", Span: replaced, Message: message},
			})
		}
	}
	return guesses
}

// strayCloser returns the offset of the next closer, if that seems to have no opener.
func (p *Place) strayCloser(f lang.Delimiters) (int32, bool) {
	from := p.span(p.At).Start
	rest := p.Slice(from, from+lang.LongRead)
	between, _, found := strings.Cut(rest, f.Closer)
	p.Work += len(rest) / 64
	if !found {
		return 0, false
	}
	end := from + int32(len(between))
	if f.Opener == f.Closer {
		open, lost := p.lostQuote()
		return end, !(lost && open.start < from) && strings.Count(rest, f.Closer)%2 == 1
	}
	at := p.TokenAt(end)
	if p.span(at).Start != end && !p.IsBad(at) || strings.Contains(between, f.Opener) {
		return 0, false
	}
	line := p.Slice(p.LineAt(end).Start, end)
	return end, f.Closer != "]]" || strings.Count(line, "[")-strings.Count(line, "]") < 2 // as in a[b[1]]
}

// isProse reports whether words follow each other around the error as they seldom do in code.
func (p *Place) isProse(end int32) bool {
	const leastPairs = 3
	pairs := 0
	for at := max(p.At-near, 1); at < min(p.At+2*near, p.TokenAt(end)); at++ {
		if p.IsValue(at-1) && p.IsValue(at) {
			pairs++
		}
	}
	return pairs >= leastPairs || pairs > 0 && p.TokenAt(end) < p.At+near
}

// openerPlace returns what an opener would replace at a token, and the cost of that place.
func (p *Place) openerPlace(f lang.Delimiters, at int, end int32) (replaced source.Span, cost float64, ok bool) {
	start, errorLine := p.span(at).Start, p.line(p.span(p.At).Start)
	onErrorLine := p.line(start) == errorLine
	remnant := p.remnant(f, start)
	hasRemnant := remnant.Len() > 0 && (onErrorLine || remnant.End == p.LineAt(start).End)
	switch {
	case f.Opener != f.Closer && errorLine == p.line(end): // Such a closer may as well be two signs of the code.
		return remnant, 0, hasRemnant && at == p.At
	case hasRemnant:
		return remnant, 0, true
	case !p.IsText(at-1) || p.Text(at-1) == "=":
		return lang.Point(start), 0, true
	}
	return lang.Point(start), weights.Odd, onErrorLine && !text.IsWord(p.Text(at-1))
}

// remnant returns the longest start or end of an opener that stands at an offset,
// perhaps after a string's prefix of letters.
func (p *Place) remnant(f lang.Delimiters, offset int32) source.Span {
	const maxPrefix = 2
	start := offset
	if prefix := p.Slice(offset, offset+maxPrefix); f.Opener == f.Closer {
		start += int32(len(prefix) - len(strings.TrimLeftFunc(prefix, unicode.IsLetter)))
	}
	rest := p.File.Text()[start:]
	for length := len(f.Opener) - 1; length > 0; length-- {
		if strings.HasPrefix(rest, f.Opener[:length]) || strings.HasPrefix(rest, f.Opener[len(f.Opener)-length:]) {
			return lang.Point(start).Sub(0, length)
		}
	}
	return lang.Point(offset)
}

// lostHeredoc guesses that the error's line, or the one before, was meant to end
// in the opener of a heredoc, whose word stands alone on a later line.
func lostHeredoc(p *Place) (guesses []Guess) {
	const maxReplaced = 4 // tokens
	line := p.line(p.span(p.At).Start)
	for _, signs := range p.Heredocs() {
		for n := line; n >= max(line-1, 1); n-- {
			word, found := p.closingWord(signs.Opener, n)
			if !found {
				continue
			}
			opener, span := signs.Opener+word+signs.Closer, p.File.Line(n)
			end := span.Start + int32(len(strings.TrimRight(p.File.Slice(span), " \t")))
			if strings.HasSuffix(p.Slice(span.Start, end), opener) {
				continue
			}
			edits := []diag.Edit{insert(end, " "+opener)}
			if i := strings.Index(p.File.Slice(span), opener); i >= 0 { // The text has begun on the opener's line.
				edits[0] = diag.Edit{Span: span.Sub(i, i+len(opener)), Text: opener + text.Newline(p.File)}
			}
			for at := p.TokenAt(end) - 1; at >= p.Floor && p.span(at).Start >= span.Start && len(edits) <= maxReplaced; at-- {
				if p.IsValue(at) && text.Typos(p.Text(at), word, 1) > 1 {
					break
				}
				edits = append(edits, diag.Edit{Span: p.span(at).To(lang.Point(end)), Text: opener})
			}
			for i, edit := range edits {
				guesses = append(guesses, Guess{
					Edits: edits[i : i+1], Cost: weights.Delimiter + weights.Place*float64(i),
					Problem: problem("syntax", edit.Span, "expected %s, to open the text that %s closes", opener, word),
				})
			}
		}
	}
	return guesses
}

// closingWord looks for a lone word that a line may have been meant to open a
// heredoc with. Either the line has the word, or that is in capitals and more
// speaks for it: the opener's first sign, or text between that is no code.
func (p *Place) closingWord(opener string, line int) (string, bool) {
	opening := p.restOfLine(p.File.Line(line).Start)
	for n := line + 1; n <= line+maxLines && int(p.File.Line(n).Start) < len(p.File.Text()); n++ {
		start := p.File.Line(n).Start
		word := strings.TrimSpace(p.restOfLine(start))
		p.Work += 16
		if strings.Contains(word, opener) {
			break
		}
		if _, isKeyword := p.Vocabulary().Exact(word); isKeyword || !text.IsWord(word) {
			continue
		}
		between := p.Tokens[p.At:min(max(p.At, p.TokenAt(start)), p.At+lang.Horizon)]
		isProse := slices.ContainsFunc(between, func(t lang.Token) bool { return t.Kind == lang.Invalid })
		if strings.Contains(opening, word) || word == strings.ToUpper(word) && (isProse || strings.Contains(opening, opener[:1])) {
			return word, true
		}
	}
	return "", false
}
