package front

// This file gives a %filter the matches of the patterns.

import (
	"iter"
	"slices"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr/flat"
)

const filterBatch = 256

// A filterInput is one pass of a filter over the matches of the patterns.
type filterInput struct {
	lex.Reader
	batch     flat.Stream
	lineStart int32 // of the next token, if it is the first of its line; or 0
	held      heldBack
}

// unfiltered yields what the patterns match. A filter may range over it more than once.
func (f *feed) unfiltered(pause func(struct{}) bool) iter.Seq[Coded] {
	parser, asksParser := f.Context.(flat.Predictor)
	asksParser = asksParser && f.language.hasContextual()
	spare := &f.firstPass
	var skippedUntil int32 // the end of the last skipped text that any pass has recorded
	return func(yield func(Coded) bool) {
		p := spare
		if p == nil {
			p = new(filterInput)
		}
		spare = nil
		p.Reset(f.Spec, f.Text)
		p.Bare, p.Batch, p.Context, p.lineStart = true, filterBatch, f.Context, 0
		if asksParser {
			p.held.reset(&f.Reader, parser)
		}
		for f.stop != 0 {
			p.batch.Tokens, p.batch.Skipped = p.batch.Tokens[:0], p.batch.Skipped[:0]
			if !f.lexer(&p.Reader, &p.batch) {
				f.fail()
				return
			}
			for _, skip := range p.batch.Skipped {
				if skip.Start >= skippedUntil {
					f.out.Skipped, skippedUntil = append(f.out.Skipped, skip), skip.End
				}
			}
			if !p.yieldBatch(f.language.Codes, yield) {
				return
			}
			if !asksParser {
				continue
			}
			p.held.add(p.batch.Tokens, p.Offset)
			if len(f.tokens) > len(f.out.Tokens) { // the parser must read what the filter has yielded
				if !pause(struct{}{}) {
					f.fail()
					return
				}
				p.held.restart(parser, int32(f.Offset))
			}
			p.Context = p.held.predict()
		}
	}
}

// yieldBatch yields the tokens that have text. It reports false at the End, or once the filter stops.
func (p *filterInput) yieldBatch(codes []int32, yield func(Coded) bool) bool {
	tokens := p.batch.Tokens
	for _, token := range tokens {
		if token.Kind == lex.LineMark || token.Start == token.End {
			if token.Kind == lex.LineMark && p.Text[:token.Start] != "\uFEFF" {
				p.lineStart = token.Start
			}
			continue
		}
		if !yield(Coded{Code: int(codes[token.Kind]), Span: token.Span(), LineStart: p.lineStart}) {
			return false
		}
		p.lineStart = 0
	}
	return tokens[len(tokens)-1].Kind != flat.End
}

// heldBack holds the matches that a filter has read and not yet yielded. The lexer decides on
// a contextual token as if the filter were to yield those unchanged.
type heldBack struct {
	layout lex.Reader // adds layout tokens to them
	flat.Stream

	parser flat.Predictor // after the tokens before next
	next   int
	offset int32 // the end of the last of those that has text
}

func (h *heldBack) reset(feed *lex.Reader, parser flat.Predictor) {
	h.layout.Reset(feed.Spec, feed.Text)
	h.layout.Bare, h.layout.Batch, h.Tokens = feed.Bare, 1, nil
	h.restart(parser, 0)
}

// add notes a batch of matches, after which the lexer has stopped at an offset.
func (h *heldBack) add(batch []flat.Token, offset int) {
	r := &h.layout
	if r.Spec.Newline == 0 {
		h.Tokens = append(h.Tokens, batch...)
		return
	}
	tokens, _ := r.Begin(&h.Stream)
	keep := func(longer []flat.Token) {
		if longer != nil { // the filter may yet correct a wrong indentation
			tokens = longer
		}
	}
	for _, token := range batch {
		if token.Kind != lex.LineMark {
			keep(r.Add(tokens, token))
		} else if r.LinesCount() {
			r.Line = int(token.Start)
			keep(r.StartLine(tokens, int(token.End)))
		}
	}
	r.Pause(&h.Stream, tokens, offset)
}

// restart forgets the tokens before an offset, up to which the parser has read.
func (h *heldBack) restart(parser flat.Predictor, offset int32) {
	first := len(h.Tokens)
	for first > 0 && h.Tokens[first-1].Start >= offset {
		first--
	}
	h.Tokens = slices.Delete(h.Tokens, 0, first)
	h.parser, h.next, h.offset = parser, 0, offset
}

// predict returns what the parser would be after the held tokens. Under repair, where
// the reader is bare, the predictor adds layout and inserted tokens itself.
func (h *heldBack) predict() flat.Predictor {
	for ; h.next < len(h.Tokens); h.next++ {
		token := h.Tokens[h.next]
		hasText := token.Start < token.End && token.Kind != lex.LineMark
		if hasText || !h.layout.Bare {
			h.parser = h.parser.After(token.Kind, flat.GapOf(h.layout.Text[h.offset:token.Start]))
		}
		if hasText {
			h.offset = token.End
		}
	}
	return h.parser
}
