// Package text holds the primitives of std::string.
package text

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/letlang/runtime/host"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// maxRepeated is the most bytes that `repeat` makes. Running out of memory is
// fatal in Go, and a mistaken count is the quickest way there.
const maxRepeated = 1 << 30

func PrimLength(_ rt.Context, text rt.Value) (rt.Value, *rt.Exception) {
	return rt.Int(text.Length()), nil
}

func PrimSlice(_ rt.Context, text, start, end rt.Value) (rt.Value, *rt.Exception) {
	return text.Slice(clamp(text, start), max(clamp(text, start), clamp(text, end))), nil
}

// clamp returns the nearest position from 0 to the string's size in bytes.
func clamp(text, position rt.Value) int {
	return int(min(max(position.Number(), 0), float64(len(text.Text()))))
}

func PrimFind(_ rt.Context, text, part, from rt.Value) (rt.Value, *rt.Exception) {
	start := clamp(text, from)
	before, _, found := strings.Cut(text.Text()[text.Offset(start):], part.Text())
	if !found || start > 0 && from.Number() > float64(text.Length()) {
		return rt.Refusal("not_found"), nil
	}
	return rt.Success(rt.Int(start + utf8.RuneCountInString(before))), nil
}

func PrimContains(_ rt.Context, text, part rt.Value) (rt.Value, *rt.Exception) {
	return rt.Bool(strings.Contains(text.Text(), part.Text())), nil
}

func PrimStartsWith(_ rt.Context, text, part rt.Value) (rt.Value, *rt.Exception) {
	return rt.Bool(strings.HasPrefix(text.Text(), part.Text())), nil
}

func PrimEndsWith(_ rt.Context, text, part rt.Value) (rt.Value, *rt.Exception) {
	return rt.Bool(strings.HasSuffix(text.Text(), part.Text())), nil
}

func PrimSplit(_ rt.Context, text, separator rt.Value) (rt.Value, *rt.Exception) {
	rest, by := text.Text(), separator.Text()
	if len(by) != 1 {
		return rt.PiecesOf(text, strings.SplitSeq(rest, by)), nil
	}
	count, pieces := strings.Count(rest, by), rt.NewPieces(text)
	var list rt.ListBuilder
	list.Reserve(count + 1)
	for range count {
		end := strings.IndexByte(rest, by[0])
		list.Add(pieces.Value(rest[:end]))
		rest = rest[end+1:]
	}
	list.Add(pieces.Value(rest))
	return list.List(), nil
}

func PrimWords(_ rt.Context, text rt.Value) (rt.Value, *rt.Exception) {
	return rt.PiecesOf(text, strings.FieldsSeq(strings.TrimPrefix(text.Text(), host.ByteOrderMark))), nil
}

func PrimLines(_ rt.Context, v rt.Value) (rt.Value, *rt.Exception) {
	text := strings.TrimPrefix(v.Text(), host.ByteOrderMark)
	if text == "" {
		return rt.Empty(), nil
	}
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return rt.PiecesOf(v, strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n")), nil
}

func PrimJoin(_ rt.Context, items, separator rt.Value) (rt.Value, *rt.Exception) {
	var out strings.Builder
	between := ""
	for item := range items.All() {
		out.WriteString(between)
		out.WriteString(rt.Display(item))
		between = separator.Text()
	}
	return rt.String(out.String()), nil
}

func PrimReplace(_ rt.Context, text, old, replacement rt.Value) (rt.Value, *rt.Exception) {
	if growth := len(replacement.Text()) - len(old.Text()); growth > 0 {
		host.ExpectAllocation(len(text.Text()) + growth*strings.Count(text.Text(), old.Text()))
	}
	return rt.String(strings.ReplaceAll(text.Text(), old.Text(), replacement.Text())), nil
}

func PrimRepeat(_ rt.Context, text, times rt.Value) (rt.Value, *rt.Exception) {
	switch size := float64(len(text.Text())) * times.Number(); {
	case !(size > 0):
		return rt.String(""), nil
	case size > maxRepeated:
		return rt.Value{}, rt.Failure("arithmetic_error", "`repeat`: expected a result of at most 1 GiB, found "+rt.Brief(rt.Number(size))+" bytes")
	}
	host.ExpectAllocation(len(text.Text()) * int(times.Number()))
	return rt.String(strings.Repeat(text.Text(), int(times.Number()))), nil
}

func PrimTrim(_ rt.Context, text rt.Value) (rt.Value, *rt.Exception) {
	isBlank := func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }
	if len(text.Text()) < rt.LongString {
		return rt.ShortString(strings.TrimFunc(text.Text(), isBlank)), nil
	}
	whole := text.Text()
	rest := strings.TrimLeftFunc(whole, isBlank)
	before, after := whole[:len(whole)-len(rest)], rest[len(strings.TrimRightFunc(rest, isBlank)):]
	return text.Slice(utf8.RuneCountInString(before), text.Length()-utf8.RuneCountInString(after)), nil
}

func PrimCodes(_ rt.Context, text rt.Value) (rt.Value, *rt.Exception) {
	var codes rt.ListBuilder
	for _, r := range text.Text() {
		codes.Add(rt.Int(r))
	}
	return codes.List(), nil
}

func PrimFromCodes(_ rt.Context, codes rt.Value) (rt.Value, *rt.Exception) {
	var out strings.Builder
	for code := range codes.All() {
		// The bounds are not code points, and keep a large number from wrapping round to one.
		out.WriteRune(rune(min(max(code.Number(), -1), utf8.MaxRune+1)))
	}
	return rt.String(out.String()), nil
}

func PrimToNumber(_ rt.Context, text rt.Value) (rt.Value, *rt.Exception) {
	x, ok := rt.ParseNumber(text.Text())
	// Go also reads "inf", "nan" and hexadecimal.
	if !ok || strings.Trim(text.Text(), "0123456789+-.eE") != "" {
		return rt.Refusal("invalid"), nil
	}
	return rt.Success(x), nil
}

func PrimToInt(c rt.Context, text rt.Value) (rt.Value, *rt.Exception) {
	if strings.ContainsAny(text.Text(), ".eE") {
		return rt.Refusal("invalid"), nil
	}
	return PrimToNumber(c, text)
}

func PrimFixed(_ rt.Context, x, decimals rt.Value) (rt.Value, *rt.Exception) {
	switch {
	case x.IsInt():
		zeros := strings.Repeat("0", int(decimals.Number()))
		return rt.String(strings.TrimSuffix(x.String()+"."+zeros, ".")), nil
	case !x.IsFinite():
		return rt.String(x.String()), nil
	}
	digits := strconv.FormatFloat(math.Abs(x.Number()), 'f', int(decimals.Number()), 64)
	if x.Number() < 0 && strings.Trim(digits, "0.") != "" {
		digits = "-" + digits
	}
	return rt.String(digits), nil
}
