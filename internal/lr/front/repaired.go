package front

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// A repaired is the result of repairing a file's tokens.
type repaired struct {
	errors   diag.List
	invented []inventedToken
	dropped  []flat.Token
	outcome  lr.Outcome // of the parse of the repaired tokens
	stuck    bool       // the grammar does not take even the repaired tokens
}

// An inventedToken is a token that a repair put in.
type inventedToken struct {
	index int32 // among the repaired tokens
	text  string
}

// parseRepaired lexes and repairs the file, and parses the result.
func (s *session) parseRepaired() *repaired {
	l, tables := s.language, &s.language.Parser.Tables
	s.Reset()
	opts := repair.Options{Context: s.opts.Context, FirstOnly: s.opts.FirstError, MaxDepth: min(s.opts.MaxDepth, maxRepairDepth)}
	r, errs := l.Repairs(s.start).Mend(s.file, l.bareLexer(s.start, s.opts.Tokens, &s.Skipped), opts)
	m := &repaired{errors: errs}
	for _, e := range r.Applied() {
		m.drop(r.Tokens[e.At:e.End])
	}

	tokens := make([]flat.Token, 0, len(r.Tokens)-len(m.dropped)+16)
	var gaps []flat.Gap
	for t := range r.Mended() {
		// A token may be the file's own text, which an earlier fix has taken out of a string or a comment.
		if t.Invented && (t.Span.Len() == 0 || t.Text != s.file.Slice(t.Span)) {
			m.invented = append(m.invented, inventedToken{int32(len(tokens)), t.Text})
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
	if m.outcome == lr.Refused && len(m.errors) == 0 { // Repair and the parser have lexed a contextual token differently.
		m.errors = diag.List{s.firstError()}
	}
	s.confirmFixes(m.errors)
	return m
}

// confirmFixes parses the fixed text, and withdraws the last fix before any error there. Repair
// checks each fix nearby, but one can change how a contextual token is read much further on.
func (s *session) confirmFixes(errs diag.List) {
	if !s.language.hasContextual() || len(errs) == 0 || slices.ContainsFunc(errs, lacksFix) {
		return
	}
	fixed := text.Apply(s.file, text.Whole(s.file), errs.Edits())
	again := newSession(s.language, source.NewFile(s.file.Name(), []byte(fixed.Text)), s.start, &Options{Options: s.opts.Options})
	defer again.release()
	if again.parseFile() == lr.Done {
		return
	}
	failure, blamed := fixed.Original(again.place()), 0
	for i, d := range errs {
		if d.Span.Start <= failure.Start {
			blamed = i
		}
	}
	errs[blamed].Fix = nil
}

func lacksFix(d diag.Diagnostic) bool { return d.Fix == nil || d.More }

// drop notes the tokens that an edit deletes. A very long run becomes one invalid token.
func (m *repaired) drop(tokens []lang.Token) {
	if len(tokens) > lang.Horizon {
		tokens = []lang.Token{{Kind: lang.Invalid, Span: tokens[0].Span.To(tokens[len(tokens)-1].Span)}}
	}
	for _, t := range tokens {
		if t.Kind != lang.Break {
			m.dropped = append(m.dropped, flat.Token{Start: t.Span.Start, End: t.Span.End, Kind: t.Kind})
		}
	}
}

// adaptForTree makes invented tokens empty, and moves dropped ones to the skipped text.
// The result of [Language.skippedAfterFixes], if any, replaces the skipped text that
// it covers. It returns the indexes of the invented tokens.
func (m *repaired) adaptForTree(b *lr.Builder, afterFixes []flat.Token) (invented []int32) {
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
	if afterFixes != nil {
		b.Skipped = uncovered(sortByStart(b.Skipped), afterFixes)
		for i := range b.Skipped { // the fixes remove these, or make them part of a token
			b.Skipped[i].Field = flat.Dropped
		}
		b.Skipped = append(b.Skipped, slices.DeleteFunc(afterFixes, func(skip flat.Token) bool { return skip.Kind == 0 })...)
	}
	b.Skipped = uncovered(sortByStart(b.Skipped), b.Tokens)
	return invented
}

// uncovered returns the parts of some skipped texts that no token covers. One that a token
// cuts was lexed wrongly, so what is left of it counts as dropped. Both lists are in order.
func uncovered(skips, tokens []flat.Token) (rest []flat.Token) {
	for _, skip := range skips {
		for ; len(tokens) > 0 && tokens[0].Start < skip.End; tokens = tokens[1:] {
			token := tokens[0]
			if token.Start == token.End || token.End <= skip.Start {
				continue
			}
			skip.Field = flat.Dropped
			if skip.Start < token.Start {
				before := skip
				before.End = token.Start
				rest = append(rest, before)
			}
			skip.Start = token.End
			if token.End > skip.End { // it may cover the next skip too
				break
			}
		}
		if skip.Start < skip.End {
			rest = append(rest, skip)
		}
	}
	return rest
}
