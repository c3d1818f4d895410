package show

import (
	"bufio"
	"bytes"
	"encoding/json"
	"strconv"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

// A printed tree is some twenty times the size of its file, so the forms append
// bytes to a buffer, and escape only the few texts that need it.

// bufferSize is the least that is written at a time.
const bufferSize = 64 << 10

// drain writes a buffer that is full, and returns what to append to.
func drain(out *bufio.Writer, buf []byte) []byte {
	if len(buf) < bufferSize {
		return buf
	}
	out.Write(buf) // out keeps the error for its Flush
	return buf[:0]
}

// plainPrefix returns how many bytes at the start of a text no form needs to escape.
func plainPrefix(text string) int {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return i
		}
	}
	return len(text)
}

func appendName(buf []byte, name string) []byte {
	if plainPrefix(name) < len(name) {
		name = diag.Escape(name)
	}
	return append(buf, name...)
}

// appendQuoted appends a text in quotes. Go and JSON write ASCII alike, but for
// control characters. A text with anything else goes to the given function.
func appendQuoted(buf []byte, text string, quote func([]byte, string) []byte) []byte {
	out, rest := append(buf, '"'), text
	for {
		plain := plainPrefix(rest)
		out = append(out, rest[:plain]...)
		if plain == len(rest) {
			return append(out, '"')
		}
		if rest[plain] != '"' && rest[plain] != '\\' {
			return quote(buf, text)
		}
		out, rest = append(out, '\\', rest[plain]), rest[plain+1:]
	}
}

func quoteJSON(buf []byte, text string) []byte {
	out := bytes.NewBuffer(buf)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.Encode(text) // a string always has an encoding
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

func appendNumber(buf []byte, n int32) []byte { return strconv.AppendInt(buf, int64(n), 10) }

// A place is an offset with its line and column.
type place struct{ offset, line, column int32 }

// moved returns the place of another offset. For one a little further on, it counts
// from p, which is quicker than asking the file.
func (p place) moved(file *source.File, offset int32) place {
	const near = 128
	ask := p.line == 0 || offset < p.offset || offset > p.offset+near
	for text := file.Text(); !ask && p.offset < offset; p.offset++ {
		switch c := text[p.offset]; {
		case c == '\n':
			p.line, p.column = p.line+1, 1
		case c == '\r':
			ask = true
		case utf8.RuneStart(c):
			p.column++
		}
	}
	if ask {
		at := file.Position(offset)
		return place{offset, int32(at.Line), int32(at.Column)}
	}
	return p
}

func (p place) appendTo(buf []byte) []byte {
	return appendNumber(append(appendNumber(buf, p.line), ':'), p.column)
}
