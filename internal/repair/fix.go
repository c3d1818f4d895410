package repair

// A repair becomes a fix only if it keeps what was typed, and if the lexer reads
// its text as the tokens that were meant.

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/repair/explain"
	"github.com/letlang-go/letc/internal/repair/lang"
)

// write gives a candidate its fix, or none if that would do harm. It reports false if the
// candidate is not worth offering at all, because no text would be read as its tokens.
func (s *search) write(c *candidate) bool {
	s.spell(&c.Repair)
	guessed, edits := slices.Clip(c.Changes), c.Edits[c.written:]
	dropsValue := slices.ContainsFunc(edits, func(e lang.Edit) bool { return e.End > e.At && s.IsValue(e.At) })
	if c.Skips || c.noFix || dropsValue && !s.isSettled(c) {
		c.Changes = nil
		return true
	}
	if len(edits) == 0 {
		return true
	}
	for spacing := range explain.Spacings {
		changes, known := explain.Write(s.Input, c.site.changed(), guessed, edits, spacing)
		c.Changes = changes
		if !known || s.Lexer == nil {
			return true
		}
		if s.changesNothing(changes) {
			c.Changes, c.Skips = nil, true
			return s.Text(edits[0].At) != ""
		}
		if s.confirm(c) {
			if c.written > 0 {
				c.Advice += ", and " + s.current().Advice(edits)
			}
			return true
		}
	}
	return false
}

func (s *search) changesNothing(changes []diag.Edit) bool {
	return !slices.ContainsFunc(changes, func(change diag.Edit) bool {
		typed := s.File.Slice(change.Span)
		return typed != change.Text && (strings.TrimSpace(typed) == "" || typed != strings.TrimSpace(change.Text))
	})
}

// confirm reports whether the lexer reads a candidate's changes as its edits, or as others that serve as well.
func (s *search) confirm(c *candidate) bool {
	read, ok := s.rereadChanges(c.site, c.Changes)
	if !ok || s.tryEdits(c.site, read...).reach < c.reach {
		return false
	}
	if s.growth(read) != s.growth(c.Edits) && !s.Contextual {
		return false
	}
	if s.Contextual || s.HasStates() || s.Tables.UsesGaps { // Only the lexer knows the tokens after the fix, and the gaps.
		c.Shown, c.Edits = c.Edits, read
	} else if e := c.Edits[0]; len(c.Edits) == 1 && e.End == e.At+1 && len(e.Insert) > 0 && s.Text(e.At) == "" { // A filter made that token.
		c.Shown = []lang.Edit{{At: e.End, End: e.End, Insert: e.Insert}}
	}
	return true
}

// growth returns by how many tokens of the text some edits make it longer.
func (s *search) growth(edits []lang.Edit) (count int) {
	for _, e := range edits {
		for _, t := range e.Insert {
			if t.Kind != lang.Break && t.Text != "" {
				count++
			}
		}
		for at := e.At; at < e.End; at++ {
			if s.IsText(at) && s.Text(at) != "" {
				count--
			}
		}
	}
	return count
}

// respelt does the job of rereading where there is no lexer. It knows only changes that put literals in place of whole tokens.
func (s *search) respelt(changes []diag.Edit) (edits []lang.Edit, ok bool) {
	for _, change := range changes {
		e := lang.Edit{At: s.TokenAt(change.Span.Start), End: s.TokenAt(change.Span.End-1) + 1}
		if change.Span.Len() == 0 || s.Span(e.At, e.End) != change.Span {
			return nil, false
		}
		for word := range strings.FieldsSeq(change.Text) {
			literal, found := s.Vocabulary().Fold(word)
			if !found {
				return nil, false
			}
			e.Insert = append(e.Insert, lang.Insertion(literal.Kind))
		}
		edits = append(edits, e)
	}
	return edits, true
}
