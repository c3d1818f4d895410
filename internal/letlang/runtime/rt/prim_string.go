package rt

import (
	"iter"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxRepeated is the most bytes that `repeat` makes. Running out of memory is
// fatal in Go, and a mistaken count is the quickest way there.
const maxRepeated = 1 << 30

// PrimLength is `length: (string) -> int`.
func PrimLength(_ Context, text Value) (Value, *Exception) {
	return Int(text.codePoints()), nil
}

// PrimSlice is `slice: (string, int, int) -> string`.
func PrimSlice(_ Context, text, start, end Value) (Value, *Exception) {
	size := float64(len(text.Text())) // which no position can be past
	to := min(max(end.Number(), 0), size)
	from := min(max(start.Number(), 0), to)
	return text.slice(int(from), int(to)), nil
}

// PrimIndex is `index: (string, string) -> int`. It is -1 if the part is missing.
func PrimIndex(_ Context, text, part Value) (Value, *Exception) {
	before, _, found := strings.Cut(text.Text(), part.Text())
	if !found {
		return Number(-1), nil
	}
	return Int(utf8.RuneCountInString(before)), nil
}

// PrimStartsWith is `starts_with: (string, string) -> bool`.
func PrimStartsWith(_ Context, text, part Value) (Value, *Exception) {
	return Bool(strings.HasPrefix(text.Text(), part.Text())), nil
}

// PrimEndsWith is `ends_with: (string, string) -> bool`.
func PrimEndsWith(_ Context, text, part Value) (Value, *Exception) {
	return Bool(strings.HasSuffix(text.Text(), part.Text())), nil
}

// PrimSplit is `split: (string, string) -> list<string>`.
func PrimSplit(_ Context, text, separator Value) (Value, *Exception) {
	return stringList(strings.SplitSeq(text.Text(), separator.Text())), nil
}

// PrimWords is `words: (string) -> list<string>`.
func PrimWords(_ Context, text Value) (Value, *Exception) {
	return stringList(strings.FieldsSeq(text.Text())), nil
}

func stringList(pieces iter.Seq[string]) Value {
	var list ListBuilder
	for piece := range pieces {
		list.Add(String(piece))
	}
	return list.List()
}

// PrimJoin is `join: (list, string) -> string`.
func PrimJoin(_ Context, items, separator Value) (Value, *Exception) {
	var out strings.Builder
	between := ""
	for item := range items.All() {
		out.WriteString(between)
		out.WriteString(Display(item))
		between = separator.Text()
	}
	return String(out.String()), nil
}

// PrimReplace is `replace: (string, string, string) -> string`.
func PrimReplace(_ Context, text, old, replacement Value) (Value, *Exception) {
	if growth := len(replacement.Text()) - len(old.Text()); growth > 0 {
		expectAllocation(len(text.Text()) + growth*strings.Count(text.Text(), old.Text()))
	}
	return String(strings.ReplaceAll(text.Text(), old.Text(), replacement.Text())), nil
}

// PrimRepeat is `repeat: (string, int) -> string`.
func PrimRepeat(_ Context, text, times Value) (Value, *Exception) {
	switch size := float64(len(text.Text())) * times.Number(); {
	case !(size > 0):
		return String(""), nil
	case size > maxRepeated:
		return Value{}, mismatch("arithmetic_error", "`repeat`", "a result of at most 1 GiB", Brief(Number(size))+" bytes")
	}
	expectAllocation(len(text.Text()) * int(times.Number()))
	return String(strings.Repeat(text.Text(), int(times.Number()))), nil
}

// PrimTrim is `trim: (string) -> string`.
func PrimTrim(_ Context, text Value) (Value, *Exception) {
	if !text.isLongString() {
		return ShortString(strings.TrimSpace(text.Text())), nil
	}
	s := text.longString()
	start := len(s.text) - len(strings.TrimLeftFunc(s.text, unicode.IsSpace))
	end := start + len(strings.TrimRightFunc(s.text[start:], unicode.IsSpace))
	return s.cut(
		textPosition{utf8.RuneCountInString(s.text[:start]), start},
		textPosition{s.count - utf8.RuneCountInString(s.text[end:]), end},
	), nil
}

// PrimLower is `lower: (string) -> string`.
func PrimLower(_ Context, text Value) (Value, *Exception) {
	return String(strings.ToLower(text.Text())), nil
}

// PrimUpper is `upper: (string) -> string`.
func PrimUpper(_ Context, text Value) (Value, *Exception) {
	return String(strings.ToUpper(text.Text())), nil
}

// PrimCodes is `codes: (string) -> list<int>`.
func PrimCodes(_ Context, text Value) (Value, *Exception) {
	var codes ListBuilder
	for _, r := range text.Text() {
		codes.Add(Int(r))
	}
	return codes.List(), nil
}

// PrimFromCodes is `from_codes: (list<int>) -> string`.
func PrimFromCodes(_ Context, codes Value) (Value, *Exception) {
	var out strings.Builder
	for code := range codes.All() {
		// The bounds are not code points, and keep a large number from wrapping round to one.
		out.WriteRune(rune(min(max(code.Number(), -1), utf8.MaxRune+1)))
	}
	return String(out.String()), nil
}

// PrimToNumber is `to_number: (string) -> (@ok, number) | (@error, @invalid)`.
func PrimToNumber(_ Context, text Value) (Value, *Exception) {
	x, ok := ParseNumber(text.Text())
	// Go also reads "inf", "nan" and hexadecimal.
	if !ok || strings.Trim(text.Text(), "0123456789+-.eE") != "" {
		return refusal("invalid"), nil
	}
	return success(x), nil
}

// PrimFixed is `fixed: (number, int) -> string`.
func PrimFixed(_ Context, x, decimals Value) (Value, *Exception) {
	switch {
	case x.IsInt():
		zeros := strings.Repeat("0", int(decimals.Number()))
		return String(strings.TrimSuffix(x.String()+"."+zeros, ".")), nil
	case !x.Num().IsSmall():
		return String(x.String()), nil
	}
	digits := strconv.FormatFloat(math.Abs(x.Number()), 'f', int(decimals.Number()), 64)
	if x.Number() < 0 && strings.Trim(digits, "0.") != "" {
		digits = "-" + digits
	}
	return String(digits), nil
}
