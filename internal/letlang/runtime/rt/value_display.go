package rt

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// Display returns the display text of v, in which a string is itself.
func Display(v Value) string {
	if v.IsString() {
		return v.Text()
	}
	return v.String()
}

// String returns v as it is shown inside a container, where a string is quoted.
func (v Value) String() string {
	text, _ := Source(v, math.MaxInt)
	return text
}

// Source returns v as it is shown inside a container. If that is longer than
// limit bytes, it returns a shorter text and false, in time that the limit bounds.
func Source(v Value, limit int) (text string, whole bool) {
	b, summarised := appendSource(nil, v, limit)
	if len(b) <= limit {
		return frozen(b), !summarised
	}
	for limit > 0 && !utf8.RuneStart(b[limit]) {
		limit--
	}
	return frozen(b[:limit]), false
}

// Brief returns v as a message shows it: like [Value.String], but cut short.
func Brief(v Value) string { return abridged(v, briefLength) }

const briefLength = 120

func abridged(v Value, limit int) string {
	text, whole := Source(v, limit)
	if !whole && len(text) > limit-utf8.UTFMax {
		return text + "..."
	}
	return text
}

// frozen returns b, which nothing will change again, as a string.
func frozen(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// An openValue is one whose closing bracket is still to be written.
type openValue struct {
	cursor
	isCollection bool
}

// appendSource appends v, and may stop once b is longer than limit. It gives only the size
// of a collection or a number that cannot fit, since sorting the one and writing
// the other take long. It uses no Go stack for depth.
func appendSource(b []byte, v Value, limit int) (_ []byte, summarised bool) {
	open := make([]openValue, 0, 8)
	for len(b) <= limit {
		switch {
		case v.isContainer():
			b = append(b, brackets(v)[0])
			open = append(open, openValue{cursor{rest: v}, false})
		case v.isCollection() && v.size() > limit/len("1, "):
			b, summarised = append(b, "<"+collectionNames[v.Kind()]+" of "+counted(v.size(), "item")+">"...), true
		case v.BigSize() > limit:
			b, summarised = append(b, "<int of "+counted(v.big().BitLen(), "bit")+">"...), true
		case v.isCollection():
			b = append(b, "<"+collectionNames[v.Kind()]+" ["...)
			open = append(open, openValue{cursor{rest: v.Contents()}, true})
		default:
			b = appendScalar(b, v, limit)
		}
		for len(open) > 0 && open[len(open)-1].done() {
			b = open[len(open)-1].appendEnd(b)
			open = open[:len(open)-1]
		}
		if len(open) == 0 {
			break
		}
		top := &open[len(open)-1]
		b = top.appendLabel(b)
		v = top.next()
	}
	return b, summarised
}

func brackets(container Value) string {
	switch container.Kind() {
	case TupleKind:
		return "()"
	case RecordKind:
		return "{}"
	}
	return "[]"
}

// appendLabel appends what comes before the next item.
func (o *openValue) appendLabel(b []byte) []byte {
	if o.taken > 0 {
		b = append(b, ", "...)
	}
	if o.rest.IsRecord() {
		b = append(append(b, o.rest.Names()[o.taken]...), ": "...)
	}
	return b
}

func (o *openValue) appendEnd(b []byte) []byte {
	if o.rest.IsTuple(1) {
		b = append(b, ',')
	}
	b = append(b, brackets(o.rest)[1])
	if o.isCollection {
		b = append(b, '>')
	}
	return b
}

func appendScalar(b []byte, v Value, limit int) []byte {
	switch v.Kind() {
	case NumberKind:
		return appendNumber(b, v)
	case BoolKind:
		return strconv.AppendBool(b, v.IsTrue())
	case StringKind:
		return appendQuoted(b, v.Text(), '"', limit)
	case AtomKind:
		if name := v.Text(); name != "" && wordLength(name) == len(name) {
			return append(append(b, '@'), name...)
		}
		return appendQuoted(append(b, '@'), v.Text(), '\'', limit)
	case PidKind:
		return append(b, "<pid "+strconv.FormatInt(v.process().id, 10)+">"...)
	case IOCapKind:
		return append(b, "<iocap "+v.Stream().Name+">"...)
	}
	return append(b, "<func "+v.function().Name+">"...)
}

// wordLength counts the ASCII letters, digits and underscores that s starts with.
func wordLength(s string) int {
	for i := range len(s) {
		if c := s[i]; c != '_' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') {
			return i
		}
	}
	return len(s)
}

// The characters that have a short escape, and the letter of each.
const (
	escaped       = "\a\b\x1b\f\n\r\t\v\\"
	escapeLetters = `abefnrtv\`
)

func appendQuoted(b []byte, s string, quote byte, limit int) []byte {
	b = append(b, quote)
	for _, r := range s {
		if len(b) > limit {
			break
		}
		if i := strings.IndexRune(escaped, r); i >= 0 {
			b = append(b, '\\', escapeLetters[i])
		} else if r == rune(quote) {
			b = append(b, '\\', quote)
		} else if r < ' ' || 0x7F <= r && r < 0xA0 {
			b = append(b, `\u{`+strings.ToUpper(strconv.FormatInt(int64(r), 16))+"}"...)
		} else {
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, quote)
}
