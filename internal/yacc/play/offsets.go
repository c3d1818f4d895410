package play

import (
	"strings"
	"unicode/utf16"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

// An offsetMap gives the page's offset for each byte offset of a text. The page counts
// UTF-16 code units, and CRLF as one, because a textarea holds every line end as LF.
type offsetMap []int32

func newOffsetMap(text string) offsetMap {
	r := make(offsetMap, 0, len(text)+1)
	units := int32(0)
	for at, char := range text {
		for len(r) <= at {
			r = append(r, units)
		}
		if !strings.HasPrefix(text[at:], "\r\n") {
			units += int32(utf16.RuneLen(char))
		}
	}
	for len(r) <= len(text) {
		r = append(r, units)
	}
	return r
}

func (r offsetMap) span(s source.Span) span { return span{r[s.Start], r[s.End]} }

func (r offsetMap) notes(found diag.List, all []lsp.Colour) notes {
	n := notes{Colours: colours{lsp.RoleNames(), []int32{}, []int32{}, []int32{}}}
	for _, d := range found {
		n.Problems = append(n.Problems, r.problem(d))
	}
	for _, c := range all {
		if c.Role != lsp.Plain {
			n.Colours.Role = append(n.Colours.Role, int32(c.Role))
			n.Colours.Start = append(n.Colours.Start, r[c.Span.Start])
			n.Colours.End = append(n.Colours.End, r[c.Span.End])
		}
	}
	return n
}

func (r offsetMap) problem(d diag.Diagnostic) problem {
	p := problem{span: r.span(d.Span), Severity: d.Severity.String(), Code: d.Code, Message: diag.Escape(d.Message)}
	p.Hint = strings.TrimSpace(d.Hint + "\n" + d.Omission())
	for _, l := range d.Labels {
		p.Labels = append(p.Labels, label{r.span(l.Span), diag.Escape(l.Message)})
	}
	if d.Fix != nil && len(d.Fix.Edits) > 0 {
		p.Fix = &fix{Message: diag.Escape(d.Fix.Message)}
		for _, edit := range d.Fix.Edits {
			p.Fix.Edits = append(p.Fix.Edits, label{r.span(edit.Span), edit.Text})
		}
	}
	return p
}
