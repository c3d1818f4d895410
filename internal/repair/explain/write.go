package explain

import (
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// A Spacing is a way to put blanks around the tokens that a fix writes. Only the
// lexer knows which is right: within a string a space is text, and some languages have no blanks at all.
type Spacing int

// The spacings, in the order in which to try them.
const (
	Natural   Spacing = iota // as a person would
	Tight                    // none
	Loose                    // a space wherever there is no blank
	OnNewLine                // a line end first, as after the closer of a heredoc
	Spacings                 // their number
)

type writer struct {
	*lang.Input
	spacing Spacing
}

// Write appends to some changes of the text those that make some later edits of tokens.
// None starts before an offset. It reports false if one inserts a token for which no text is known.
func Write(in *lang.Input, from int32, changes []diag.Edit, edits []lang.Edit, spacing Spacing) ([]diag.Edit, bool) {
	for _, edit := range edits {
		change, known := writer{in, spacing}.change(edit)
		if !known {
			return nil, false
		}
		if n := len(changes); n > 0 { // a blank between two edits goes with the first
			from = changes[n-1].Span.End
			if endsLineOf(in, edit, from) {
				change = diag.Edit{Span: lang.Point(from), Text: edit.Insert[0].Text}
			}
		}
		change.Span = source.Span{Start: max(change.Span.Start, from), End: max(change.Span.End, from)}
		changes = append(changes, change)
	}
	return changes, true
}

// endsLineOf reports whether an edit puts a separator at the start of a line, straight after a
// change that ends at an offset on an earlier line. The separator belongs there.
func endsLineOf(in *lang.Input, edit lang.Edit, changed int32) bool {
	isSeparator := edit.End == edit.At && len(edit.Insert) == 1 && in.Terminals[edit.Insert[0].Kind].Class == lang.Separator
	return isSeparator && in.Kind(edit.At-1) == lang.Break && in.Tokens[edit.At-1].Span.Start == changed
}

// movesLine reports whether an edit gives a line another margin.
func movesLine(in *lang.Input, edit lang.Edit) bool {
	return edit.End == edit.At+1 && len(edit.Insert) == 1 && in.Kind(edit.At) == lang.Break && edit.Insert[0].Kind == lang.Break
}

// insertionPoint returns where tokens are written that replace none: straight after
// the token before if they belong to it or end its line, and else just before the next.
func insertionPoint(in *lang.Input, edit lang.Edit) int32 {
	first := &in.Terminals[edit.Insert[0].Kind]
	follows := first.Follows() || edit.Insert[0].Kind == lang.Break
	if !in.IsText(edit.At) || follows && in.IsText(edit.At-1) {
		return in.Span(edit.At, edit.At).Start
	}
	return in.Tokens[edit.At].Span.Start
}

func (w writer) change(edit lang.Edit) (diag.Edit, bool) {
	span := w.Span(edit.At, edit.End)
	switch {
	case movesLine(w.Input, edit):
		return w.move(edit), true
	case len(edit.Insert) == 0:
		return w.deletion(edit, span), true
	case edit.End == edit.At:
		span = lang.Point(insertionPoint(w.Input, edit))
		if w.spacing == Natural && w.Touches(edit.At) && len(edit.Insert) == 1 && w.Terminals[edit.Insert[0].Kind].Class == lang.Sign {
			w.spacing = Tight // as the author wrote the tokens on each side
		}
		if w.opensCall(edit) {
			span.Start--
		}
	}
	last := edit.Insert[len(edit.Insert)-1].Kind
	if last == lang.Break {
		span.End += int32(len(lang.LeadingBlanks(w.after(span))))
	}
	written, known := w.tokens(w.before(span), edit)
	if w.spacing == OnNewLine {
		written = text.Newline(w.File) + strings.TrimLeft(written, " ")
	}
	written += w.space(written, w.after(span), last, w.Kind(edit.End), edit.At)
	return diag.Edit{Span: span, Text: written}, known
}

// opensCall reports whether an edit inserts an opening bracket after a value and a space, where it would touch that value.
func (w writer) opensCall(edit lang.Edit) bool {
	opener, last := edit.Insert[0], edit.At-1
	if w.spacing != Natural || w.Terminals[opener.Kind].Closer == 0 || !w.IsValue(last) || !w.IsText(edit.At) {
		return false
	}
	return w.Slice(w.Tokens[last].Span.End, w.Tokens[edit.At].Span.Start) == " " && w.space(w.Text(last), opener.Text, w.Kind(last), opener.Kind, last) == ""
}

func (w writer) before(span source.Span) string { return w.Slice(w.File.Line(1).Start, span.Start) }
func (w writer) after(span source.Span) string  { return w.Slice(span.End, source.MaxSize) }

// move returns the least change to the text that gives a line another margin.
func (w writer) move(edit lang.Edit) diag.Edit {
	from, to := w.MarginAt(edit.At).Text, w.Margins[edit.Insert[0].Margin].Text
	span := lang.Point(text.LineAt(w.File, w.Tokens[edit.At].Span.End).Start).Sub(0, len(from))
	for span.Len() > 0 && to != "" && w.File.Text()[span.Start] == to[0] {
		span.Start++
		to = to[1:]
	}
	return diag.Edit{Span: span, Text: to}
}

// deletion returns the change that deletes some tokens. It takes the space on one
// side along, unless that is indentation, and a line that is left empty.
func (w writer) deletion(edit lang.Edit, span source.Span) diag.Edit {
	before, after := w.before(span), w.after(span)
	keptBefore, hasSpaceBefore := strings.CutSuffix(before, " ")
	keptAfter, hasSpaceAfter := strings.CutPrefix(after, " ")
	space := func(left, right string) string {
		return w.space(left, right, w.Kind(edit.At-1), w.Kind(edit.End), edit.At)
	}
	switch {
	case w.spacing == Tight:
	case !w.IsText(edit.At - 1):
		span.End += int32(len(lang.LeadingBlanks(after)))
		if line := text.LineAt(w.File, span.Start); line.End == span.End && strings.TrimSpace(w.Slice(line.Start, span.Start)) == "" {
			span = source.Span{Start: line.Start, End: w.File.Line(w.File.Position(span.End).Line + 1).Start}
		}
		return diag.Edit{Span: span}
	case hasSpaceBefore && space(keptBefore, after) == "" && w.Tokens[edit.At-1].Span.End < span.Start:
		span.Start--
	case hasSpaceAfter && space(before, keptAfter) == "":
		span.End++
	}
	if w.Touches(edit.At) && w.Touches(edit.End) && !(lang.IsWordByte(before[len(before)-1]) && lang.IsWordByte(after[0])) && w.spacing != Loose {
		return diag.Edit{Span: span}
	}
	return diag.Edit{Span: span, Text: space(before, after)}
}

// tokens returns the text of an edit's tokens after another text, and whether one is known for each.
func (w writer) tokens(before string, edit lang.Edit) (string, bool) {
	var out strings.Builder
	last := w.Kind(edit.At - 1)
	for _, t := range edit.Insert {
		if t.Kind == lang.Break {
			t.Text = text.Newline(w.File) + w.Margins[t.Margin].Text
		}
		if t.Text == "" {
			return "", false
		}
		out.WriteString(w.space(before, t.Text, last, t.Kind, edit.At) + t.Text)
		before, last = t.Text, t.Kind
	}
	return out.String(), true
}

// space returns the space, if any, that belongs between two texts, which end and start with known tokens.
func (w writer) space(left, right string, leftKind, rightKind lang.Kind, near int) string {
	const blanks = " \t\f\r\n"
	if w.spacing == Tight || left == "" || right == "" {
		return ""
	}
	last, first := left[len(left)-1:], right[:1]
	switch {
	case strings.Contains(blanks, last) || strings.Contains(blanks, first):
		return ""
	case w.spacing == Loose || lang.IsWordByte(last[0]) && lang.IsWordByte(first[0]):
		return " "
	}
	if habit := w.touching(leftKind, rightKind, near); habit != 0 {
		if habit > 0 {
			return ""
		}
		return " "
	}
	isCall := w.Terminals[leftKind].Class != lang.Keyword && (lang.IsWordByte(last[0]) || last == ")") && strings.Contains("([", first)
	if isCall || strings.Contains("([.", last) || strings.Contains(")],;:.", first) {
		return ""
	}
	return " "
}

// touching returns how many more pairs of two kinds touch than do not, near a token.
func (w writer) touching(left, right lang.Kind, near int) (count int) {
	for at := max(near-lang.ShortRead, 1); at < min(near+lang.ShortRead, len(w.Tokens)); at++ {
		if w.Tokens[at].Kind != right || w.Tokens[at-1].Kind != left {
			continue
		}
		if w.Touches(at) {
			count++
		} else {
			count--
		}
	}
	return count
}
