package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// Go changes case one code point at a time. These functions add the mappings of
// Unicode's SpecialCasing.txt that hold in every language.

// longerUpper has each letter whose upper case is several letters, between a space and those.
const longerUpper = " \u00DFSS \u0149\u02BCN \u01F0J\u030C \u0390\u0399\u0308\u0301 \u03B0\u03A5\u0308\u0301 \u0587\u0535\u0552" +
	" \u1E96H\u0331 \u1E97T\u0308 \u1E98W\u030A \u1E99Y\u030A \u1E9AA\u02BE \u1F50\u03A5\u0313" +
	" \u1F52\u03A5\u0313\u0300 \u1F54\u03A5\u0313\u0301 \u1F56\u03A5\u0313\u0342 \u1FB2\u1FBA\u0399 \u1FB3\u0391\u0399" +
	" \u1FB4\u0386\u0399 \u1FB6\u0391\u0342 \u1FB7\u0391\u0342\u0399 \u1FBC\u0391\u0399 \u1FC2\u1FCA\u0399" +
	" \u1FC3\u0397\u0399 \u1FC4\u0389\u0399 \u1FC6\u0397\u0342 \u1FC7\u0397\u0342\u0399 \u1FCC\u0397\u0399" +
	" \u1FD2\u0399\u0308\u0300 \u1FD3\u0399\u0308\u0301 \u1FD6\u0399\u0342 \u1FD7\u0399\u0308\u0342" +
	" \u1FE2\u03A5\u0308\u0300 \u1FE3\u03A5\u0308\u0301 \u1FE4\u03A1\u0313 \u1FE6\u03A5\u0342 \u1FE7\u03A5\u0308\u0342" +
	" \u1FF2\u1FFA\u0399 \u1FF3\u03A9\u0399 \u1FF4\u038F\u0399 \u1FF6\u03A9\u0342 \u1FF7\u03A9\u0342\u0399" +
	" \u1FFC\u03A9\u0399 \uFB00FF \uFB01FI \uFB02FL \uFB03FFI \uFB04FFL \uFB05ST \uFB06ST \uFB13\u0544\u0546" +
	" \uFB14\u0544\u0535 \uFB15\u0544\u053B \uFB16\u054E\u0546 \uFB17\u0544\u053D"

func PrimUpper(_ rt.Context, text rt.Value) (rt.Value, *rt.Exception) {
	return mapCase(text.Text(), unicode.ToUpper, func(r rune, _ int) string {
		if 0x1F80 <= r && r < 0x1FB0 { // Greek vowels with an iota below, in three runs of sixteen
			return string([]rune{0x1F08, 0x1F28, 0x1F68}[(r-0x1F80)/16]+r%8) + "\u0399"
		}
		_, rest, _ := strings.Cut(longerUpper, " "+string(r))
		letters, _, _ := strings.Cut(rest, " ")
		return letters
	}), nil
}

func PrimLower(_ rt.Context, v rt.Value) (rt.Value, *rt.Exception) {
	text := v.Text()
	return mapCase(text, unicode.ToLower, func(r rune, at int) string {
		switch r {
		case 'İ':
			return "i\u0307"
		case 'Σ': // It has another form at the end of a word.
			before, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(text[:at], isCaseIgnorable))
			after, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text[at+len("Σ"):], isCaseIgnorable))
			if isCased(before) && !isCased(after) {
				return "ς"
			}
		}
		return ""
	}), nil
}

func isCased(r rune) bool { return unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lt) }

func isCaseIgnorable(r rune) bool {
	return unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk) || strings.ContainsRune("'.:·‘’", r)
}

// mapCase maps each code point by special, or if that yields "", by simple. It keeps
// bytes that are not UTF-8.
func mapCase(text string, simple func(rune) rune, special func(r rune, at int) string) rt.Value {
	var mapped strings.Builder
	mapped.Grow(len(text))
	for at, r := range text {
		letters := ""
		if r == utf8.RuneError {
			_, size := utf8.DecodeRuneInString(text[at:])
			letters = text[at : at+size]
		} else if r >= utf8.RuneSelf {
			letters = special(r, at)
		}
		if letters == "" {
			mapped.WriteRune(simple(r))
		}
		mapped.WriteString(letters)
	}
	return rt.String(mapped.String())
}
