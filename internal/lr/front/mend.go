package front

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/internal/repair/lang"
)

// A mending is what repair did to a file's tokens.
type mending struct {
	errors   diag.List
	invented []invention
	dropped  []flat.Token
	outcome  lr.Outcome // of the parse of the mended tokens
	stuck    bool       // the grammar does not take even the mended tokens
}

// An invention is a token that a repair put in.
type invention struct {
	index int32 // among the mended tokens
	text  string
}

// mend lexes and repairs the file, and parses the result.
func (s *session) mend() *mending {
	l, tables := s.language, &s.language.Parser.Tables
	s.Reset()
	opts := repair.Options{Context: s.opts.Context, FirstOnly: s.opts.FirstError, MaxDepth: min(s.opts.MaxDepth, maxRepairDepth)}
	r, errs := l.Repairs(s.start).Mend(s.file, l.bareLexer(s.start, s.opts.Tokens, &s.Skipped), opts)
	m := &mending{errors: errs}
	for _, e := range r.Applied() {
		m.drop(r.Tokens[e.At:e.End])
	}

	tokens := make([]flat.Token, 0, len(r.Tokens)-len(m.dropped)+16)
	var gaps []flat.Gap
	for t := range r.Mended() {
		// A token may be the file's own text, which a fix before it has freed from a string or a comment.
		if t.Invented && (t.Span.Len() == 0 || t.Text != s.file.Slice(t.Span)) {
			m.invented = append(m.invented, invention{int32(len(tokens)), t.Text})
		}
		tokens = append(tokens, flat.Token{Start: t.Span.Start, End: t.Span.End, Kind: t.Kind})
		if tables.UsesGaps || tables.Insert != 0 {
			gaps = append(gaps, t.Gap)
		}
	}
	m.outcome = s.parseList(tokens, gaps)
	m.stuck = m.outcome != lr.Done
	before := 0 // how many tokens the parser has inserted before an invented one
	for i := range m.invented {
		for before < len(s.Inserted) && s.Inserted[before] <= m.invented[i].index+int32(before) {
			before++
		}
		m.invented[i].index += int32(before)
	}
	if m.outcome == lr.Refused && len(m.errors) == 0 { // The two read a contextual token differently.
		m.errors = diag.List{s.firstError()}
	}
	return m
}

// drop notes the tokens that an edit deletes. A great many become one piece.
func (m *mending) drop(tokens []lang.Token) {
	if len(tokens) > lang.Horizon {
		tokens = []lang.Token{{Kind: lang.Invalid, Span: tokens[0].Span.To(tokens[len(tokens)-1].Span)}}
	}
	for _, t := range tokens {
		if t.Kind != lang.Break {
			m.dropped = append(m.dropped, flat.Token{Start: t.Span.Start, End: t.Span.End, Kind: t.Kind})
		}
	}
}

// mark turns b's mended tokens into a tree's: invented ones lose their text,
// and dropped ones join the skipped text. The pieces from [Language.reskip] take
// the place of what they cover. It returns the indexes of the invented.
func (m *mending) mark(b *lr.Builder, reskipped []flat.Token) (invented []int32) {
	for _, in := range m.invented {
		invented = append(invented, in.index)
		b.Tokens[in.index].End = b.Tokens[in.index].Start
	}
	// An empty token may now be out of order. Where it lies makes no difference to a tree.
	var offset int32
	for i := range len(b.Tokens) - 1 {
		token := &b.Tokens[i]
		if token.Start == token.End {
			token.Start, token.End = offset, offset
		}
		offset = token.End
	}
	for _, token := range m.dropped {
		if token.Start < token.End {
			token.Field = flat.Dropped
			b.Skipped = append(b.Skipped, token)
		}
	}
	if reskipped != nil {
		b.Skipped = outside(inOrder(b.Skipped), reskipped)
		for i := range b.Skipped { // the fixes remove these, or make them part of a token
			b.Skipped[i].Field = flat.Dropped
		}
		b.Skipped = append(b.Skipped, slices.DeleteFunc(reskipped, func(piece flat.Token) bool { return piece.Kind == 0 })...)
	}
	b.Skipped = outside(inOrder(b.Skipped), b.Tokens)
	return invented
}

// outside returns the parts of some pieces that no token covers. A piece that
// is cut was misread, so what is left of it counts as dropped. Both lists are in order.
func outside(pieces, tokens []flat.Token) (rest []flat.Token) {
	for _, piece := range pieces {
		for ; len(tokens) > 0 && tokens[0].Start < piece.End; tokens = tokens[1:] {
			token := tokens[0]
			if token.Start == token.End || token.End <= piece.Start {
				continue
			}
			piece.Field = flat.Dropped
			if piece.Start < token.Start {
				before := piece
				before.End = token.Start
				rest = append(rest, before)
			}
			piece.Start = token.End
			if token.End > piece.End { // it may cover the next piece too
				break
			}
		}
		if piece.Start < piece.End {
			rest = append(rest, piece)
		}
	}
	return rest
}
