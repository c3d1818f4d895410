package dfa

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// This file holds the classes of Unicode's annex 31, which package unicode lacks.
// The annex derives them from properties that the package has.

var (
	idStart    = []*unicode.RangeTable{unicode.L, unicode.Nl, unicode.Other_ID_Start}
	idContinue = append(slices.Clip(idStart), unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
)

// The XID classes leave out what NFKC would turn into something that is no identifier.
const (
	notXIDContinue = "\u037a\u309b\u309c\ufc5e\ufc5f\ufc60\ufc61\ufc62\ufc63\ufdfa\ufdfb\ufe70\ufe72\ufe74\ufe76\ufe78\ufe7a\ufe7c\ufe7e"
	notXIDStart    = notXIDContinue + "\u0e33\u0eb3\uff9e\uff9f"
)

// Each function returns the ranges of a class, and of its complement, as they stand between brackets.
var identifierClasses = map[string]func() (ranges, complement string){
	"ID_Start":     identifierClass(idStart, ""),
	"ID_Continue":  identifierClass(idContinue, ""),
	"XID_Start":    identifierClass(idStart, notXIDStart),
	"XID_Continue": identifierClass(idContinue, notXIDContinue),
}

// identifierRanges writes out an item such as \p{XID_Start}, and reports whether it is one.
func identifierRanges(item string) (string, bool) {
	name, negated := strings.CutPrefix(item, `\P{`)
	if !negated && !strings.HasPrefix(item, `\p{`) {
		return "", false
	}
	name, caret := strings.CutPrefix(strings.TrimPrefix(name, `\p{`), "^")
	class, ok := identifierClasses[strings.TrimSuffix(name, "}")]
	if !ok {
		return "", false
	}
	ranges, complement := class()
	if negated != caret {
		return complement, true
	}
	return ranges, true
}

func identifierClass(tables []*unicode.RangeTable, except string) func() (string, string) {
	return sync.OnceValues(func() (string, string) {
		in := make([]bool, unicode.MaxRune+1)
		for _, table := range tables {
			mark(in, table, true)
		}
		mark(in, unicode.Pattern_Syntax, false)
		mark(in, unicode.Pattern_White_Space, false)
		for _, r := range except {
			in[r] = false
		}
		return writeRanges(in, true), writeRanges(in, false)
	})
}

func mark(in []bool, table *unicode.RangeTable, value bool) {
	for _, r := range table.R16 {
		for c := int(r.Lo); c <= int(r.Hi); c += int(r.Stride) {
			in[c] = value
		}
	}
	for _, r := range table.R32 {
		for c := r.Lo; c <= r.Hi; c += r.Stride {
			in[c] = value
		}
	}
}

// writeRanges spells each run of code points that have a value.
func writeRanges(in []bool, value bool) string {
	var out strings.Builder
	for first := 0; first < len(in); {
		size := slices.Index(in[first:], !in[first])
		if size < 0 {
			size = len(in) - first
		}
		if in[first] == value {
			fmt.Fprintf(&out, `\x{%x}-\x{%x}`, first, first+size-1)
		}
		first += size
	}
	return out.String()
}
