package rt

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxRepeated is the most bytes that `repeat` makes. Running out of memory is
// fatal in Go, and a mistaken count is the quickest way there.
const maxRepeated = 1 << 30

func PrimLength(_ Context, text Value) (Value, *Exception) {
	return Int(text.codePoints()), nil
}

func PrimSlice(_ Context, text, start, end Value) (Value, *Exception) {
	return text.slice(text.clamp(start), max(text.clamp(start), text.clamp(end))), nil
}

// clamp returns the nearest position from 0 to the string's size in bytes.
func (v Value) clamp(position Value) int {
	return int(min(max(position.Number(), 0), float64(v.size())))
}

func PrimFind(_ Context, text, part, from Value) (Value, *Exception) {
	start := text.clamp(from)
	before, _, found := strings.Cut(text.Text()[text.offset(start):], part.Text())
	if !found || start > 0 && from.Number() > float64(text.codePoints()) {
		return refusal("not_found"), nil
	}
	return success(Int(start + utf8.RuneCountInString(before))), nil
}

func PrimContains(_ Context, text, part Value) (Value, *Exception) {
	return Bool(strings.Contains(text.Text(), part.Text())), nil
}

func PrimStartsWith(_ Context, text, part Value) (Value, *Exception) {
	return Bool(strings.HasPrefix(text.Text(), part.Text())), nil
}

func PrimEndsWith(_ Context, text, part Value) (Value, *Exception) {
	return Bool(strings.HasSuffix(text.Text(), part.Text())), nil
}

func PrimSplit(_ Context, text, separator Value) (Value, *Exception) {
	rest, by := text.Text(), separator.Text()
	if len(by) != 1 {
		return piecesOf(text, strings.SplitSeq(rest, by)), nil
	}
	count, pieces := strings.Count(rest, by), newPieces(text)
	list := ListBuilder{spare: make([]wideCell, min(count+1, maxBuilderBatch))}
	for range count {
		end := strings.IndexByte(rest, by[0])
		list.Add(pieces.value(rest[:end]))
		rest = rest[end+1:]
	}
	list.Add(pieces.value(rest))
	return list.List(), nil
}

func PrimWords(_ Context, text Value) (Value, *Exception) {
	return piecesOf(text, strings.FieldsSeq(strings.TrimPrefix(text.Text(), byteOrderMark))), nil
}

func PrimLines(_ Context, v Value) (Value, *Exception) {
	text := strings.TrimPrefix(v.Text(), byteOrderMark)
	if text == "" {
		return Empty(), nil
	}
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return piecesOf(v, strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n")), nil
}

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

func PrimReplace(_ Context, text, old, replacement Value) (Value, *Exception) {
	if growth := len(replacement.Text()) - len(old.Text()); growth > 0 {
		expectAllocation(len(text.Text()) + growth*strings.Count(text.Text(), old.Text()))
	}
	return String(strings.ReplaceAll(text.Text(), old.Text(), replacement.Text())), nil
}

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

func PrimTrim(_ Context, text Value) (Value, *Exception) {
	isBlank := func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }
	if !text.isLongString() {
		return ShortString(strings.TrimFunc(text.Text(), isBlank)), nil
	}
	s := text.longString()
	start := len(s.text) - len(strings.TrimLeftFunc(s.text, isBlank))
	end := start + len(strings.TrimRightFunc(s.text[start:], isBlank))
	return s.cut(
		textPosition{utf8.RuneCountInString(s.text[:start]), start},
		textPosition{s.count - utf8.RuneCountInString(s.text[end:]), end},
	), nil
}

func PrimCodes(_ Context, text Value) (Value, *Exception) {
	var codes ListBuilder
	for _, r := range text.Text() {
		codes.Add(Int(r))
	}
	return codes.List(), nil
}

func PrimFromCodes(_ Context, codes Value) (Value, *Exception) {
	var out strings.Builder
	for code := range codes.All() {
		// The bounds are not code points, and keep a large number from wrapping round to one.
		out.WriteRune(rune(min(max(code.Number(), -1), utf8.MaxRune+1)))
	}
	return String(out.String()), nil
}

const numberCharacters = "0123456789+-.eE"

func PrimToNumber(_ Context, text Value) (Value, *Exception) {
	x, ok := ParseNumber(text.Text())
	// Go also reads "inf", "nan" and hexadecimal.
	if !ok || strings.Trim(text.Text(), numberCharacters) != "" {
		return refusal("invalid"), nil
	}
	return success(x), nil
}

func PrimToInt(c Context, text Value) (Value, *Exception) {
	if strings.ContainsAny(text.Text(), ".eE") {
		return refusal("invalid"), nil
	}
	return PrimToNumber(c, text)
}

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
