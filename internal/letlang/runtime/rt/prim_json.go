package rt

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

func PrimJsonDecode(_ Context, source Value) (Value, *Exception) {
	text := strings.TrimPrefix(source.Text(), byteOrderMark)
	if !json.Valid(bytesOf(text)) {
		var syntax *json.SyntaxError
		errors.As(json.Unmarshal(bytesOf(text), new(json.RawMessage)), &syntax)
		before := text[:max(syntax.Offset-1, 0)]
		column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
		return invalid(strconv.Itoa(strings.Count(before, "\n")+1) + ":" + strconv.Itoa(column+1) + ": " + syntax.Error()), nil
	}
	r := jsonReader{rest: text, pieces: newPieces(source)}
	v := r.value()
	if r.outOfRange {
		return invalid("a number is too large"), nil
	}
	return success(v), nil
}

// invalid returns `(@error, (@invalid, detail))`.
func invalid(detail string) Value {
	return Tuple(Atom("error"), Tuple(Atom("invalid"), String(detail)))
}

// A jsonReader builds the value of a text that encoding/json has found valid, and so
// not too deep. That is several times quicker than converting what it would decode.
type jsonReader struct {
	rest       string
	pieces     pieces
	outOfRange bool
}

// next skips white space and separators, and returns the byte after them.
func (r *jsonReader) next() byte {
	for r.rest[0] <= ' ' || r.rest[0] == ',' || r.rest[0] == ':' {
		r.rest = r.rest[1:]
	}
	return r.rest[0]
}

// take passes a token of that length, and returns v.
func (r *jsonReader) take(length int, v Value) Value {
	r.rest = r.rest[length:]
	return v
}

func (r *jsonReader) value() Value {
	switch r.next() {
	case '{':
		return r.object()
	case '[':
		var items ListBuilder
		for r.rest = r.rest[1:]; r.next() != ']'; {
			items.Add(r.value())
		}
		return r.take(1, items.List())
	case '"':
		return r.string()
	case 't':
		return r.take(len("true"), Bool(true))
	case 'f':
		return r.take(len("false"), Bool(false))
	case 'n':
		return r.take(len("null"), Atom("null"))
	}
	length := len(r.rest) - len(strings.TrimLeft(r.rest, numberCharacters))
	number, ok := ParseNumber(r.rest[:length])
	r.outOfRange = r.outOfRange || !ok
	return r.take(length, number)
}

func (r *jsonReader) object() Value {
	entries := make([]entry, 0, 16)
	for r.rest = r.rest[1:]; r.next() != '}'; {
		key := r.string()
		entries = append(entries, entry{hashKey(key), key, r.value()})
	}
	return r.take(1, mapOf(entries))
}

func (r *jsonReader) string() Value {
	end, isPlain := 1, true
	for ; r.rest[end] != '"'; end++ {
		if r.rest[end] == '\\' {
			end, isPlain = end+1, false
		}
	}
	if isPlain {
		return r.take(end+1, r.pieces.value(r.rest[1:end]))
	}
	var text string
	_ = json.Unmarshal(bytesOf(r.rest[:end+1]), &text) // It is valid.
	return r.take(end+1, String(text))
}

func PrimJsonEncode(_ Context, v Value) (Value, *Exception) {
	var w jsonWriter
	tree := w.tree(v, 0)
	if len(w.unsupported) > 0 {
		return Tuple(Atom("error"), Tuple(Atom("unsupported"), w.unsupported[0])), nil
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(tree) // It holds only what can be encoded.
	return success(String(strings.TrimSuffix(text.String(), "\n"))), nil
}

// A jsonWriter converts values to what encoding/json encodes, which takes `any`.
type jsonWriter struct{ unsupported []Value }

func (w *jsonWriter) tree(v Value, depth int) any {
	const maxDepth = 10_000 // as in decoding
	switch kind := v.Kind(); {
	case len(w.unsupported) > 0 || v.EqualsAtom("null"):
		return nil
	case v.IsInt() || v.Num().IsSmall():
		return json.Number(v.String())
	case kind == BoolKind:
		return v.IsTrue()
	case isText(v):
		return v.Text()
	case depth == maxDepth:
	case kind == RecordKind:
		object := map[string]any{}
		for i, name := range v.Names() {
			object[name] = w.tree(v.Item(i), depth+1)
		}
		return object
	case kind == MapKind:
		object := map[string]any{}
		for pair := range v.contents().All() {
			if key := pair.Item(0); key.IsString() && isText(key) {
				object[key.Text()] = w.tree(pair.Item(1), depth+1)
			} else {
				w.unsupported = append(w.unsupported, key)
			}
		}
		return object
	case v.isContainer() || kind == SetKind || kind == VectorKind:
		array := []any{}
		for items := (cursor{rest: v.contents()}); !items.done(); {
			array = append(array, w.tree(items.next(), depth+1))
		}
		return array
	}
	w.unsupported = append(w.unsupported, v)
	return nil
}

func isText(v Value) bool { return (v.IsString() || v.Is(AtomKind)) && utf8.ValidString(v.Text()) }
