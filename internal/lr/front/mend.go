package front

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/lalr"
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

// mend repairs tokens, and fills b with the result.
func (s *session) mend(tokens []lalr.Token) *mending {
	l, b, file, start := s.language, &s.Builder, s.file, s.start
	r := l.Repairs(start).Recover(file, tokens)
	m := &mending{errors: r.Finish()}
	mended := r.Mended()

	next := 0 // the first of tokens that is not accounted for
	dropUpTo := func(end int) {
		for _, token := range tokens[next:end] {
			m.dropped = append(m.dropped, l.flatten(token))
		}
		next = end + 1
	}
	for i, origin := range r.Origins() {
		switch token := mended[i]; {
		case origin.Index >= 0:
			dropUpTo(origin.Index)
		case token.Span.Len() > 0 && origin.Text == file.Slice(token.Span):
			// It is the file's own text, which a fix before it has freed from a string or a comment.
		case token.Invented:
			m.invented = append(m.invented, invention{int32(i), origin.Text})
		}
	}
	dropUpTo(len(tokens))

	l.fill(b, file, mended)
	m.outcome = s.parseList(slices.Clone(b.Tokens), nil)
	m.stuck = m.outcome != lr.Done
	if m.outcome == lr.Refused && len(m.errors) == 0 {
		panic("repair found no error in tokens that the parser refuses; please report this")
	}
	return m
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
