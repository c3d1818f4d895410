package text

import (
	"unicode"
	"unicode/utf8"
)

// WouldJoin reports whether one text ends in a word and another starts with one,
// so that they need a blank between them.
func WouldJoin(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	inWord := func(c rune) bool { return c == '_' || unicode.In(c, unicode.Letter, unicode.Digit) }
	return inWord(last) && inWord(first)
}
