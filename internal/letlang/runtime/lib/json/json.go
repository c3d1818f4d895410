// Package json holds the primitives of std::json.
package json

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/letlang-go/letc/internal/letlang/runtime/host"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

func PrimDecode(_ rt.Context, source rt.Value) (rt.Value, *rt.Exception) {
	text := strings.TrimPrefix(source.Text(), host.ByteOrderMark)
	if !json.Valid(bytesOf(text)) {
		var syntax *json.SyntaxError
		errors.As(json.Unmarshal(bytesOf(text), new(json.RawMessage)), &syntax)
		before := text[:max(syntax.Offset-1, 0)]
		column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
		return invalid(strconv.Itoa(strings.Count(before, "\n")+1) + ":" + strconv.Itoa(column+1) + ": " + syntax.Error()), nil
	}
	r := reader{rest: text, pieces: rt.NewPieces(source)}
	v := r.value()
	if r.outOfRange {
		return invalid("a number is too large"), nil
	}
	return rt.Success(v), nil
}

// bytesOf returns the bytes of s, which the caller must not change.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// invalid returns `(@error, (@invalid, detail))`.
func invalid(detail string) rt.Value {
	return rt.Tuple(rt.Atom("error"), rt.Tuple(rt.Atom("invalid"), rt.String(detail)))
}

// A reader builds the value of a text that encoding/json has found valid, and so
// not too deep. That is several times quicker than converting what it would decode.
type reader struct {
	rest       string
	pieces     rt.Pieces
	outOfRange bool
}

// next skips white space and separators, and returns the byte after them.
func (r *reader) next() byte {
	for r.rest[0] <= ' ' || r.rest[0] == ',' || r.rest[0] == ':' {
		r.rest = r.rest[1:]
	}
	return r.rest[0]
}

// take passes a token of that length, and returns v.
func (r *reader) take(length int, v rt.Value) rt.Value {
	r.rest = r.rest[length:]
	return v
}

func (r *reader) value() rt.Value {
	switch r.next() {
	case '{':
		return r.object()
	case '[':
		var items rt.ListBuilder
		for r.rest = r.rest[1:]; r.next() != ']'; {
			items.Add(r.value())
		}
		return r.take(1, items.List())
	case '"':
		return r.string()
	case 't':
		return r.take(len("true"), rt.Bool(true))
	case 'f':
		return r.take(len("false"), rt.Bool(false))
	case 'n':
		return r.take(len("null"), rt.Atom("null"))
	}
	length := len(r.rest) - len(strings.TrimLeft(r.rest, "0123456789+-.eE"))
	number, ok := rt.ParseNumber(r.rest[:length])
	r.outOfRange = r.outOfRange || !ok
	return r.take(length, number)
}

func (r *reader) object() rt.Value {
	entries := make([][2]rt.Value, 0, 16)
	for r.rest = r.rest[1:]; r.next() != '}'; {
		entries = append(entries, [2]rt.Value{r.string(), r.value()})
	}
	return r.take(1, rt.MapOf(entries))
}

func (r *reader) string() rt.Value {
	end, isPlain := 1, true
	for ; r.rest[end] != '"'; end++ {
		if r.rest[end] == '\\' {
			end, isPlain = end+1, false
		}
	}
	if isPlain {
		return r.take(end+1, r.pieces.Value(r.rest[1:end]))
	}
	var text string
	_ = json.Unmarshal(bytesOf(r.rest[:end+1]), &text) // It is valid.
	return r.take(end+1, rt.String(text))
}

func PrimEncode(_ rt.Context, v rt.Value) (rt.Value, *rt.Exception) {
	var w writer
	tree := w.tree(v, 0)
	if len(w.unsupported) > 0 {
		return rt.Tuple(rt.Atom("error"), rt.Tuple(rt.Atom("unsupported"), w.unsupported[0])), nil
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(tree) // It holds only what can be encoded.
	return rt.Success(rt.String(strings.TrimSuffix(text.String(), "\n"))), nil
}

// A writer converts values to what encoding/json encodes, which takes `any`.
type writer struct{ unsupported []rt.Value }

func (w *writer) tree(v rt.Value, depth int) any {
	const maxDepth = 10_000 // as in decoding
	switch kind := v.Kind(); {
	case len(w.unsupported) > 0 || v.EqualsAtom("null"):
		return nil
	case v.IsFinite():
		return json.Number(v.String())
	case kind == rt.BoolKind:
		return v.IsTrue()
	case isText(v):
		return v.Text()
	case depth == maxDepth:
	case kind == rt.RecordKind:
		object := map[string]any{}
		for i, name := range v.Names() {
			object[name] = w.tree(v.Item(i), depth+1)
		}
		return object
	case kind == rt.MapKind:
		object := map[string]any{}
		for pair := range v.Contents().All() {
			if key := pair.Item(0); key.IsString() && isText(key) {
				object[key.Text()] = w.tree(pair.Item(1), depth+1)
			} else {
				w.unsupported = append(w.unsupported, key)
			}
		}
		return object
	case kind == rt.TupleKind:
		return w.tree(rt.List(v.Items()...), depth)
	case kind == rt.ListKind || kind == rt.SetKind || kind == rt.VectorKind:
		array := []any{}
		for item := range v.Contents().All() {
			array = append(array, w.tree(item, depth+1))
		}
		return array
	}
	w.unsupported = append(w.unsupported, v)
	return nil
}

func isText(v rt.Value) bool {
	return (v.IsString() || v.Is(rt.AtomKind)) && utf8.ValidString(v.Text())
}
