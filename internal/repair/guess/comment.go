package guess

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/source"
)

// foreignComment guesses that the error is at a comment in another language's signs.
// That is written in the language's own signs, or else removed.
func foreignComment(p *Place) []Guess {
	for _, at := range p.nearby(2) {
		for _, typed := range lang.CommentSigns {
			if span, found := p.commentAt(at, typed); found {
				return p.recomment(typed, span)
			}
		}
	}
	return nil
}

// commentAt returns the span of a comment that starts at a token, and whether there seems to be one.
func (p *Place) commentAt(at int, signs lang.Delimiters) (source.Span, bool) {
	start := p.span(at).Start
	rest, opens := strings.CutPrefix(p.Slice(start, start+lang.LongRead), signs.Opener)
	opener := lang.Point(start).Sub(0, len(signs.Opener))
	if !opens || p.Lexer == nil || opener.End <= p.span(p.At).Start || slices.Contains(p.Comments(), signs) {
		return source.Span{}, false
	}
	// After code, the opener must stand apart, and be no operator.
	if p.IsText(at-1) && (p.Touches(at) || p.KindOf(signs.Opener) != 0) {
		return source.Span{}, false
	}
	if signs.Closer == "" {
		return opener.To(p.LineAt(start)), signs.Opener != "--" || strings.HasPrefix(rest, " ")
	}
	inside, _, closes := strings.Cut(rest, signs.Closer)
	p.Work += len(inside) / 64
	return opener.Sub(0, len(signs.Opener)+len(inside)+len(signs.Closer)), closes
}

func (p *Place) recomment(typed lang.Delimiters, span source.Span) (guesses []Guess) {
	opener, closer := span.Sub(0, len(typed.Opener)), span.Sub(span.Len()-len(typed.Closer), span.Len())
	add := func(advice string, edits []diag.Edit) {
		guesses = append(guesses, Guess{
			Edits: edits, Cost: weights.Delimiter + weights.Place*float64(len(guesses)), Advice: advice, Habit: "comment " + typed.Opener,
			Problem: problem("syntax", opener, "%s does not start a comment", typed.Opener),
		})
	}
	for _, own := range p.Comments() {
		if own.Closer == "" && strings.TrimSpace(p.restOfLine(span.End)) != "" {
			continue
		}
		edits := replace(opener, own.Opener)
		for n := p.line(span.Start) + 1; own.Closer == "" && n <= p.line(span.End); n++ {
			edits = append(edits, insert(p.File.Line(n).Start, own.Opener))
		}
		if own.Closer != "" {
			edits = append(edits, diag.Edit{Span: closer, Text: " " + own.Closer})
		} else if typed.Closer != "" {
			edits = append(edits, diag.Edit{Span: closer})
		}
		add("write it with "+quote.Text(own.Opener), edits)
	}
	if guesses == nil {
		add("remove the comment", replace(span, ""))
	}
	return guesses
}
