package rt

import (
	"slices"
	"strconv"
	"strings"
)

// Literal returns the value that [Value.String] shows as text, which must hold
// no pid, iocap or function. Constant data is kept in this form because the Go
// compiler takes minutes over an expression that builds a large table.
func Literal(text string) Value {
	r := literalReader{rest: text}
	return r.value()
}

// Const returns the value of a `const`, which the checker has seen not to throw.
func Const(initialiser Body) Value {
	v, err := initialiser(Context{}) // It makes no call, so it needs no process.
	if err != nil {
		panic("rt: a constant threw " + Brief(err.Value))
	}
	return v
}

type literalReader struct {
	rest string
}

// take skips a prefix, and reports whether it was there.
func (r *literalReader) take(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

func (r *literalReader) cut(n int) string {
	text := r.rest[:n]
	r.rest = r.rest[n:]
	return text
}

func (r *literalReader) value() Value {
	switch {
	case r.take("("):
		_, items := r.items(")")
		return Tuple(items...)
	case r.take("["):
		_, items := r.items("]")
		return List(items...)
	case r.take("{"):
		names, items := r.items("}")
		return names.Record(items...)
	case r.take(`"`):
		return String(r.quoted(`"`))
	case r.take("@'"):
		return Atom(r.quoted("'"))
	case r.take("@"):
		return Atom(r.cut(wordLength(r.rest)))
	case r.take("true"):
		return Bool(true)
	case r.take("false"):
		return Bool(false)
	}
	end := strings.IndexAny(r.rest, ",)]}")
	if end < 0 {
		end = len(r.rest)
	}
	v, ok := ParseNumber(r.cut(end))
	if !ok {
		panic("rt: bad number in a literal")
	}
	return v
}

func (r *literalReader) items(closer string) (names Shape, items []Value) {
	for !r.take(closer) {
		if closer == "}" {
			names = append(names, r.cut(wordLength(r.rest)))
			r.take(": ")
		}
		items = append(items, r.value())
		r.take(",")
		r.take(" ")
	}
	return slices.Clip(names), items
}

func (r *literalReader) quoted(quote string) string {
	var b strings.Builder
	for {
		b.WriteString(r.cut(strings.IndexAny(r.rest, quote+`\`)))
		switch {
		case r.take(quote):
			return b.String()
		case r.take(`\u{`):
			code, _ := strconv.ParseInt(r.cut(wordLength(r.rest)), 16, 32)
			b.WriteRune(rune(code))
			r.take("}")
		case r.take(`\` + quote):
			b.WriteString(quote)
		default:
			b.WriteByte(escaped[strings.IndexByte(escapeLetters, r.cut(2)[1])])
		}
	}
}
