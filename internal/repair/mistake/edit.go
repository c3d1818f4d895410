package mistake

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

const blanks = " \t"

// appendEdits adds the edits for one change. Blanks beside it become those of the
// right form, but comments and line ends stay.
func (m *matcher) appendEdits(edits []diag.Edit, c change) []diag.Edit {
	s := m.site
	from, to := m.bounds[c.wrong.from], m.bounds[c.wrong.to]
	written := m.written(c.right)
	before, after := s.gap(from), s.gap(to)
	ownsBefore := c.wrong.from > 0 && m.isBlank(before)
	ownsAfter := c.wrong.to < len(m.wrong) && m.isBlank(after)

	span := source.Span{Start: before.End, End: after.Start}
	if from == to { // An insertion goes beside the token that it touches in the right form.
		span = before.Sub(0, 0)
		if before.Len() == 0 && m.isSpaced(c.wrong.from) && strings.HasPrefix(written, " ") != strings.HasSuffix(written, " ") {
			written = strings.Trim(written, " ") // the author leaves out a blank that both forms have
		}
		if c.wrong.from == 0 || c.wrong.to < len(m.wrong) && strings.HasPrefix(written, " ") && !strings.HasSuffix(written, " ") {
			span = source.Span{Start: before.End, End: before.End}
		}
	}
	if ownsBefore {
		span.Start = before.Start
	}
	if ownsAfter {
		span.End = after.End
	}

	// A comment among the old tokens stays, unless a hole moves it.
	for k := c.wrong.from + 1; k < c.wrong.to; k++ {
		gap := s.gap(m.bounds[k])
		if from < m.bounds[k] && m.bounds[k] < to && gap.Start > span.Start && strings.TrimSpace(s.file.Slice(gap)) != "" {
			edits = appendSpaced(edits, s.file, source.Span{Start: span.Start, End: gap.Start}, written)
			span.Start, written = gap.End, ""
		}
	}
	return appendSpaced(edits, s.file, span, written)
}

// isSpaced reports whether the wrong form has a blank between its k'th item and the one before.
func (p *Pattern) isSpaced(k int) bool {
	return 0 < k && k < len(p.wrong) && p.wrong[k-1].span.End < p.wrong[k].span.Start
}

func (m *matcher) isBlank(gap source.Span) bool {
	return strings.Trim(m.site.file.Slice(gap), blanks) == ""
}

// written returns some items of the right form, with the blanks around them and their holes filled.
func (m *matcher) written(items run) string {
	start, end := 0, len(m.template)
	if items.from > 0 {
		start = int(m.right[items.from-1].span.End)
	}
	if items.to < len(m.right) {
		end = int(m.right[items.to].span.Start)
	}
	template := strings.ReplaceAll(m.template[start:end], "\n", text.Newline(m.site.file))
	return holeSyntax.ReplaceAllStringFunc(template, func(hole string) string {
		k := indexOf(m.wrong, item{text: hole})
		return m.site.text(run{m.bounds[k], m.bounds[k+1]})
	})
}

// appendSpaced adds the edit that puts a text in place of a span. It doubles no
// blank, runs no words together, and leaves alone the blanks that stay the same.
func appendSpaced(edits []diag.Edit, file *source.File, span source.Span, written string) []diag.Edit {
	before, after := file.Text()[file.Line(1).Start:span.Start], file.Text()[span.End:]
	left, _ := utf8.DecodeLastRuneInString(before)
	right, _ := utf8.DecodeRuneInString(after)
	spacedBefore := before == "" || unicode.IsSpace(left)
	if spacedBefore {
		written = strings.TrimLeft(written, blanks)
	}
	if after == "" || unicode.IsSpace(right) {
		written = strings.TrimRight(written, blanks)
	}
	if written == "" && spacedBefore {
		span.End += int32(len(after) - len(strings.TrimLeft(after, blanks)))
	}
	written = text.Apart(file, span, written)

	for strings.HasPrefix(written, " ") && strings.HasPrefix(file.Slice(span), " ") {
		written, span.Start = written[1:], span.Start+1
	}
	for strings.HasSuffix(written, " ") && strings.HasSuffix(file.Slice(span), " ") {
		written, span.End = written[:len(written)-1], span.End-1
	}
	if written == file.Slice(span) {
		return edits
	}
	return append(edits, diag.Edit{Span: span, Text: written})
}
