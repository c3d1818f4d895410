package text

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxWord is the length in bytes of the longest word whose spelling is compared.
const maxWord = 80

// Typos returns how many typos turn one word into the other, or limit+1 if that
// is more than limit. A typo drops, adds or changes a character, or swaps two
// neighbours (the optimal string alignment distance). Case does not count.
func Typos(a, b string, limit int) int {
	gap := utf8.RuneCountInString(a) - utf8.RuneCountInString(b)
	if max(gap, -gap) > limit || max(len(a), len(b)) > maxWord {
		return limit + 1
	}
	x, y := lower(make([]rune, 0, maxWord), a), lower(make([]rune, 0, maxWord), b)

	var rows [3][maxWord + 1]uint8 // rows[i%3][j] is the distance from x[:i] to y[:j]
	for j := range len(y) + 1 {
		rows[0][j] = uint8(j)
	}
	for i := 1; i <= len(x); i++ {
		row, above, twoAbove := &rows[i%3], &rows[(i+2)%3], &rows[(i+1)%3]
		row[0] = uint8(i)
		least := row[0]
		for j := 1; j <= len(y); j++ {
			row[j] = min(above[j], row[j-1], above[j-1]) + 1
			if x[i-1] == y[j-1] {
				row[j] = min(row[j], above[j-1])
			} else if i > 1 && j > 1 && x[i-1] == y[j-2] && x[i-2] == y[j-1] {
				row[j] = min(row[j], twoAbove[j-2]+1)
			}
			least = min(least, row[j])
		}
		if int(least) > limit {
			return limit + 1
		}
	}
	return min(int(rows[len(x)%3][len(y)]), limit+1)
}

func lower(runes []rune, word string) []rune {
	for _, r := range word {
		runes = append(runes, unicode.ToLower(r))
	}
	return runes
}

// Nearest answers "did you mean". It returns the candidate that is the fewest
// typos from what was typed, or "" if none is near: one typo is allowed for each
// three characters or part of three, so long as some character is left. Of equals
// it takes the longest, as a letter is more often left out than added, and then
// the first in the alphabet. The typed word itself is never the answer.
func Nearest(typed string, candidates iter.Seq[string]) (best string, typos int) {
	length := utf8.RuneCountInString(typed)
	limit := min((length+2)/3, length-1)
	for candidate := range candidates {
		n := Typos(typed, candidate, limit)
		if n > limit || candidate == typed {
			continue
		}
		if n < limit || cmp.Or(len(best)-len(candidate), strings.Compare(candidate, best)) < 0 {
			best, typos, limit = candidate, n, n
		}
	}
	return best, typos
}

// DidYouMean returns the question that offers a word.
func DidYouMean(word string) string { return "did you mean `" + word + "`?" }

// IsWord reports whether a text is a letter or an underscore, and then those or digits.
func IsWord(text string) bool {
	for i, c := range text {
		if c != '_' && !unicode.IsLetter(c) && (i == 0 || !unicode.IsDigit(c)) {
			return false
		}
	}
	return text != ""
}
