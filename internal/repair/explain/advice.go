package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// Change words some changes to the text, as in "insert `)`". Several are told by the text that they give.
func Change(file *source.File, changes []diag.Edit) string {
	span := changes[0].Span.To(changes[len(changes)-1].Span)
	typed, meant := strings.TrimSpace(file.Slice(span)), strings.TrimSpace(text.Apply(file, span, changes).Text)
	switch {
	case meant == "":
		return "remove " + quote.Text(typed)
	case typed == "":
		return "insert " + quote.Text(meant)
	case len(changes) == 1:
		return "replace " + quote.Text(typed) + " with " + quote.Text(meant)
	}
	return "write " + quote.Text(meant)
}

// advice words a repair.
func (e *Error) advice(r *lang.Repair) string {
	if r.Advice != "" {
		return r.Advice
	}
	return e.Advice(r.Edits)
}

// Advice words some edits of tokens.
func (e *Error) Advice(edits []lang.Edit) string {
	var parts []string
	for len(edits) > 0 {
		moves := 0
		for moves < len(edits) && movesLine(e.Input, edits[moves]) {
			moves++
		}
		if moves > 0 {
			parts = append(parts, e.moveAdvice(edits[0], moves))
		} else {
			parts = append(parts, e.editAdvice(edits[0]))
		}
		edits = edits[max(moves, 1):]
	}
	if len(parts) == 2 && strings.HasPrefix(parts[0], "insert ") {
		parts[1] = strings.TrimPrefix(parts[1], "insert ")
	}
	return series(parts, "and")
}

func (e *Error) editAdvice(edit lang.Edit) string {
	switch {
	case edit.End == edit.At && len(edit.Insert) == 1 && edit.Insert[0].Kind == lang.Break:
		return "start a new line"
	case edit.End == edit.At:
		return "insert " + e.inserted(edit)
	case edit.End == edit.At+1 && len(edit.Insert) == 0 && e.Kind(edit.At) == lang.Break:
		return "join this line and the next"
	case len(edit.Insert) == 0:
		return "remove " + e.spelling(edit.At, edit.End)
	}
	return "replace " + e.spelling(edit.At, edit.End) + " with " + e.inserted(edit)
}

// moveAdvice words the edits that give some lines another margin, by the first of them.
func (e *Error) moveAdvice(first lang.Edit, count int) string {
	lines := "this line"
	if count > 1 {
		lines = fmt.Sprintf("these %d lines", count)
	}
	from, to := e.MarginAt(first.At).Text, e.Margins[first.Insert[0].Margin].Text
	switch {
	case strings.HasPrefix(to, from):
		return "indent " + lines
	case strings.HasPrefix(from, to):
		return "unindent " + lines
	case strings.Contains(to, "\t"):
		return "indent " + lines + " with tabs"
	}
	return "indent " + lines + " with spaces"
}

// inserted words what an edit puts in.
func (e *Error) inserted(edit lang.Edit) string {
	const maxNames = 6
	if len(edit.Insert) == 1 {
		return e.insertedToken(edit)
	}
	edit.Insert = edit.Insert[:min(len(edit.Insert), lang.ShortRead)]
	if written, known := (writer{e.Input, Natural}).tokens("", edit); known {
		return quote.Text(strings.Join(strings.Fields(written), " "))
	}
	var names []string
	for _, t := range edit.Insert[:min(len(edit.Insert), maxNames)] {
		names = append(names, e.Terminals[t.Kind].Name)
	}
	return series(names, "and")
}

// insertedToken words the first token that an edit puts in.
func (e *Error) insertedToken(edit lang.Edit) string {
	token := edit.Insert[0]
	t := &e.Terminals[token.Kind]
	if t.Literal && t.Name == quote.Text(t.Text) {
		return quote.Text(token.Text)
	}
	if !t.Literal && (edit.At == e.At || edit.At == e.At-1 && !e.IsText(edit.At)) { // any of its group would do as well
		expected := e.Expected()
		for _, group := range e.groups() {
			if slices.Contains(group.Tokens, token.Kind) && group.within(expected) {
				return group.Name
			}
		}
	}
	return t.Name
}

// spelling words some tokens as they were typed, or by name if they do not show.
func (e *Error) spelling(at, end int) string {
	if end > at+1 && e.Kind(at) == lang.Break {
		at++
	}
	typed := e.File.Slice(e.Span(at, end))
	switch {
	case !e.IsText(at) || e.Kind(at) != lang.Invalid && strings.TrimSpace(typed) == "":
		return e.Terminal(at).Name
	case isLineEnd(typed):
		return "the line end"
	}
	return quote.Text(typed)
}

func isLineEnd(typed string) bool { return typed == "\n" || typed == "\r\n" || typed == "\r" }
