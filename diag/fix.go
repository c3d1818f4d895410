package diag

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/source"
)

// A Fix is a change to the diagnostic's file that mends the mistake.
type Fix struct {
	Message string // such as "insert `)`"
	Edits   []Edit // in order, and not overlapping
	// Sure says that the fix is no guess at what was meant, so a tool may apply it unasked.
	Sure bool
}

// Replacement returns the fix that puts text in place of a span.
func Replacement(message string, span source.Span, text string) *Fix {
	return &Fix{Message: message, Edits: []Edit{{Span: span, Text: text}}}
}

// An Edit replaces a span with text. An empty span inserts; an empty text deletes.
type Edit struct {
	Span source.Span
	Text string
}

// Edits returns the edits of all the fixes in l, for [Apply]. The diagnostics
// should be those of one file.
func (l List) Edits() []Edit {
	var edits []Edit
	for _, d := range l {
		if d.Fix != nil {
			edits = append(edits, d.Fix.Edits...)
		}
	}
	return edits
}

// Apply returns a copy of src with the edits made. Spans refer to src as given.
// An edit that overlaps an earlier one, or lies outside src, is skipped:
// [Applicable] tells which those are.
func Apply(src []byte, edits []Edit) []byte {
	edits, _ = Applicable(src, edits)
	out := make([]byte, 0, len(src))
	var from int32
	for _, e := range edits {
		out = append(out, src[from:e.Span.Start]...)
		out = append(out, e.Text...)
		from = e.Span.End
	}
	return append(out, src[from:]...)
}

// Applicable returns the edits that [Apply] makes and those that it skips, each in
// order of position. Insertions at one place keep the order in which they are given.
func Applicable(src []byte, edits []Edit) (made, skipped []Edit) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	made = edits[:0]
	rest := source.NewSpan(0, len(src))
	for _, e := range edits {
		if rest.Contains(e.Span) && e.Span.Start <= e.Span.End {
			made = append(made, e)
			rest.Start = e.Span.End
		} else {
			skipped = append(skipped, e)
		}
	}
	return made, skipped
}
