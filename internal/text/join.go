package text

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/source"
)

// WouldJoin reports whether one text ends in a word and another starts with one,
// so that they need a blank between them.
func WouldJoin(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	inWord := func(c rune) bool { return c == '_' || unicode.In(c, unicode.Letter, unicode.Digit) }
	return inWord(last) && inWord(first)
}

// Apart returns a text that is to take the place of a span, with the blanks that keep
// the words on each side from running into it, or into each other.
func Apart(file *source.File, span source.Span, written string) string {
	before, after := file.Text()[:span.Start], file.Text()[span.End:]
	if WouldJoin(before, cmp.Or(written, after)) {
		written = " " + written
	}
	if WouldJoin(written, after) {
		written += " "
	}
	return written
}
