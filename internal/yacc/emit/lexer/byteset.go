package lexer

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A byteSet says which bytes it holds.
type byteSet [256]bool

// fill gives the bytes of s a value in a table.
func (s *byteSet) fill(table []byte, value byte) {
	for b, in := range s {
		if in {
			table[b] = value
		}
	}
}

// literals returns the bytes of s as Go writes them.
func (s *byteSet) literals() (all []string) {
	for b, in := range s {
		if in {
			all = append(all, strconv.QuoteRuneToASCII(rune(b)))
		}
	}
	return all
}

// everyByte has a 1 in each byte of a word.
const everyByte = 0x0101010101010101

// maxStops is the most bytes, apart from controls, that a test of eight at once looks for.
const maxStops = 4

// stopsInWord returns a Go expression for the eight bytes in w. It is zero if
// all are in s, and else its lowest set bit is the top bit of a byte before which
// all are. It reports false if s lacks too many bytes for that to pay.
//
// Taking n from each byte sets the top bit of one that is below n, and a byte
// equals b if its difference from b is below 1. A borrow spoils only later bytes.
func (s *byteSet) stopsInWord() (string, bool) {
	var terms []string
	controls := 0 // all bytes below this stop the run
	for b := range utf8.RuneSelf {
		switch {
		case s[b]:
		case b < ' ' && (controls > 0 || !s[b+1] || b == 0):
			controls = b + 1
		default:
			terms = append(terms, fmt.Sprintf("((w^%#x)-%#x)", uint64(b)*everyByte, uint64(everyByte)))
		}
	}
	if controls > 0 {
		terms = append(terms, fmt.Sprintf("(w-%#x)", uint64(controls)*everyByte))
	}
	if len(terms) == 0 || len(terms) > maxStops {
		return "", false
	}
	const tops = "0x8080808080808080"
	if s[utf8.RuneSelf] {
		return fmt.Sprintf("(%s) &^ w & %s", strings.Join(terms, " | "), tops), true
	}
	return fmt.Sprintf("(%s | w) & %s", strings.Join(terms, " | "), tops), true
}

// quoteTable returns a Go string that holds some bytes, in lines of a readable length.
func quoteTable(table []byte) string {
	const lineLength = 32
	var out strings.Builder
	out.WriteString(`"`)
	for i, b := range table {
		if i%lineLength == 0 {
			out.WriteString("\" +\n\"")
		}
		fmt.Fprintf(&out, `\x%02x`, b)
	}
	return out.String() + `"`
}
