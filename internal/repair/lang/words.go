package lang

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsWordByte reports whether a byte may be part of a name.
func IsWordByte(c byte) bool {
	return c >= utf8.RuneSelf || c == '_' || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
}

// InCaseOf returns a word in the case of another: lower, upper, or with a capital.
func InCaseOf(word, model string) string {
	upper, lower := 0, 0
	for _, c := range model {
		if unicode.IsUpper(c) {
			upper++
		} else if unicode.IsLower(c) {
			lower++
		}
	}
	first, _ := utf8.DecodeRuneInString(model)
	_, size := utf8.DecodeRuneInString(word)
	switch {
	case upper > lower:
		return strings.ToUpper(word)
	case unicode.IsUpper(first):
		return strings.ToUpper(word[:size]) + strings.ToLower(word[size:])
	}
	return strings.ToLower(word)
}

// NameParts cuts a name at underscores and before capitals, and puts the parts in lower case.
func NameParts(name string) []string {
	var spaced strings.Builder
	runes := []rune(name)
	for i, c := range runes {
		followsLower := i > 0 && !unicode.IsUpper(runes[i-1])
		startsLower := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if unicode.IsUpper(c) && (followsLower || startsLower) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(c))
	}
	return strings.FieldsFunc(spaced.String(), func(c rune) bool { return strings.ContainsRune(" _-.", c) })
}

// Cased returns a literal's text for a fix to write at a token. Where keywords
// may have any case, it has that of the nearest one.
func (in *Input) Cased(literal string, near int) string {
	const maxDistance = 256
	if !strings.ContainsFunc(literal, unicode.IsLetter) {
		return literal
	}
	for i := range 2 * maxDistance {
		at := near - i/2 - 1
		if i%2 == 1 {
			at = near + i/2
		}
		t, typed := in.Terminal(at), in.Text(at)
		if t.Class != Keyword || in.Tokens[at].Soft || !strings.EqualFold(typed, t.Text) {
			continue
		}
		if in.Vocabulary().AnyCase || in.Lexer == nil && typed != t.Text {
			return InCaseOf(literal, typed)
		}
		break
	}
	return literal
}
