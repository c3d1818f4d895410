package lexer

import (
	"math"
	"strconv"
	"strings"
)

// DecodeInt returns the value of an [Int] token's text. It reports false if the
// text is no integer, or does not fit in an int64.
func DecodeInt(text string) (int64, bool) {
	if value, end := leadingDigits(text, 0); end == len(text) && 0 < end && end <= exactDigits {
		return value, true
	}
	if text == "" || !isDigit(text[0]) {
		return 0, false
	}
	value, err := parseUint(text, 63)
	return int64(value), err == nil
}

// IsLeastInt reports whether an [Int] token's text is 2⁶³, which fits in an int64 only after a minus.
func IsLeastInt(text string) bool {
	value, _ := parseUint(text, 64)
	return value == 1<<63
}

func parseUint(text string, bits int) (uint64, error) {
	base, digits := splitBase(text)
	return strconv.ParseUint(strings.ReplaceAll(digits, "_", ""), base, bits)
}

// DecodeFloat returns the value of a [Float] token's text. It reports false if
// the text is no number, or its value is not finite.
func DecodeFloat(text string) (float64, bool) {
	if whole, point := leadingDigits(text, 0); 0 < point && point < len(text) && text[point] == '.' && len(text) <= exactDigits {
		fraction := text[point+1:]
		if all, end := leadingDigits(fraction, whole); end == len(fraction) {
			return float64(all) / math.Pow10(end), true // both are exact, so this rounds once, and rightly
		}
	}
	if text == "" || text[0] != '.' && !isDigit(text[0]) || strings.ContainsAny(text, "xX") {
		return 0, false // strconv would take "inf", "nan" and hexadecimal
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return value, err == nil
}

// exactDigits is how many decimal digits always fit in a float64, and so in an
// int64. Most numbers have no more, and nothing else, and are decoded on the spot.
const exactDigits = 15

// leadingDigits appends the decimal digits that text starts with to a number,
// and returns that, and where they end.
func leadingDigits(text string, number int64) (_ int64, end int) {
	for end < len(text) && isDigit(text[end]) {
		number = 10*number + int64(text[end]-'0')
		end++
	}
	return number, end
}

// splitBase separates an integer's prefix from its digits.
func splitBase(text string) (base int, digits string) {
	if len(text) >= 2 && text[0] == '0' {
		switch text[1] {
		case 'b':
			return 2, text[2:]
		case 'o':
			return 8, text[2:]
		case 'x':
			return 16, text[2:]
		}
	}
	return 10, text
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
