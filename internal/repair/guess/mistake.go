package guess

import (
	"fmt"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/repair/mistake"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// A Mistake is a habit that a language knows, in the notation of %mistake.
type Mistake struct {
	Wrong, Right string
	Message      string // may be empty
}

// Mistakes returns the guess for a language's own mistakes. The error tells of one that cannot be read.
func Mistakes(l *lang.Language, mistakes []Mistake) (Func, error) {
	lex := func(pattern string) (tokens []mistake.Token) {
		for t := range l.Lex(pattern) {
			tokens = append(tokens, mistake.Token{Kind: int(t.Kind), Span: t.Span, Invalid: t.Kind == lang.Invalid})
		}
		return tokens
	}
	patterns := make([]*mistake.Pattern, len(mistakes))
	for i, m := range mistakes {
		var err error
		patterns[i], err = mistake.Compile(m.Wrong, m.Right, lex)
		if err != nil {
			return nil, fmt.Errorf("the mistake %q: %w", m.Wrong, err)
		}
	}
	return func(p *Place) (guesses []Guess) {
		site := p.site()
		for i, pattern := range patterns {
			cost := weights.Known
			for edits := range pattern.Fixes(site) {
				guesses = append(guesses, p.known(mistakes[i], edits, cost))
				cost += weights.Place
			}
		}
		p.Work += 8 * site.Steps()
		return guesses
	}, nil
}

// site returns the tokens from the floor on, for the patterns.
func (p *Place) site() *mistake.Site {
	span := func(i int) source.Span {
		if !p.IsText(p.Floor + i) {
			return source.Span{}
		}
		return p.span(p.Floor + i)
	}
	return mistake.NewSite(p.File, len(p.Tokens)-p.Floor, span, p.At-p.Floor)
}

func (p *Place) known(m Mistake, edits []diag.Edit, cost float64) Guess {
	g := Guess{Edits: edits, Cost: cost, Habit: m.Wrong, Known: true}
	changed := edits[0].Span.To(edits[len(edits)-1].Span)
	span := p.Span(p.TokenAt(changed.Start), max(p.TokenAt(changed.End-1), p.TokenAt(changed.Start))+1)
	span = source.Span{Start: min(span.Start, changed.Start), End: changed.End}
	if len(edits) > 1 {
		g.Advice = "write " + quote.Text(text.Apply(p.File, span, edits).Text)
	}
	if m.Message != "" {
		g.Problem = &diag.Diagnostic{Code: "syntax", Span: span, Message: m.Message}
	}
	return g
}
