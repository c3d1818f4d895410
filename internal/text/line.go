package text

import (
	"strings"

	"github.com/letlang-go/letc/source"
)

// IsLineEnd reports whether a character is CR or LF.
func IsLineEnd[C byte | rune](c C) bool { return c == '\n' || c == '\r' }

// HasLineEnd reports whether a text holds a CR or an LF.
func HasLineEnd(text string) bool { return strings.ContainsAny(text, "\r\n") }

// LineAt returns the line that holds an offset, without its line end. The cost
// does not depend on the length of the line.
func LineAt(file *source.File, offset int32) source.Span {
	return file.Line(file.Position(offset).Line)
}

// Indent returns the spaces and tabs that start the line which holds an offset.
func Indent(file *source.File, offset int32) string {
	line := file.Slice(LineAt(file, offset))
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// Newline returns the line end that a file uses: its first, or else LF.
func Newline(file *source.File) string {
	end := file.Slice(source.Span{Start: file.Line(1).End, End: file.Line(2).Start})
	if end == "" {
		return "\n"
	}
	return end
}
