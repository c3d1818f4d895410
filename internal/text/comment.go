package text

import (
	"iter"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/source"
)

// CommentLines yields what is not blank on each line of some skipped text. A
// backslash alone only joins two lines, and is left out.
func CommentLines(file *source.File, skipped source.Span) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for rest := Trim(file, skipped); rest.Len() > 0; {
			line := rest
			if end := strings.IndexAny(file.Slice(rest), "\r\n"); end >= 0 {
				line = Trim(file, rest.Sub(0, end))
			}
			if file.Slice(line) != `\` && !yield(line) {
				return
			}
			rest = Trim(file, source.Span{Start: line.End, End: rest.End})
		}
	}
}

// Trim returns a span without the blanks, or a byte-order mark, at its ends.
func Trim(file *source.File, span source.Span) source.Span {
	text := file.Slice(span)
	rest := strings.TrimLeftFunc(strings.TrimPrefix(text, "\uFEFF"), unicode.IsSpace)
	start := len(text) - len(rest)
	return span.Sub(start, start+len(strings.TrimRightFunc(rest, unicode.IsSpace)))
}
