package lsp

import (
	"strings"

	"go.lsp.dev/protocol"

	"github.com/letlang-go/letc/source"
)

const byteOrderMark = "\uFEFF"

// A mapper converts between offsets in a file and an editor's positions, which
// count lines from 0, and UTF-16 code units along them.
type mapper struct {
	file *source.File
	// Editors hide a byte-order mark when they read a file. But one that is in
	// the text of a buffer is the first unit of its first line.
	countsMark bool
}

func bufferMapper(file *source.File) mapper {
	return mapper{file, strings.HasPrefix(file.Text(), byteOrderMark)}
}

func (r mapper) position(offset int32) protocol.Position {
	line, units := r.file.UTF16(offset)
	if r.countsMark && line == 1 && offset > 0 {
		units++
	}
	return protocol.Position{Line: uint32(line - 1), Character: uint32(units)}
}

// offset is the inverse of position. It clamps what lies outside the text.
func (r mapper) offset(p protocol.Position) int32 {
	if r.countsMark && p.Line == 0 {
		if p.Character == 0 {
			return 0
		}
		p.Character--
	}
	return r.file.OffsetUTF16(int(min(p.Line, source.MaxSize+1))+1, int(min(p.Character, source.MaxSize)))
}

func (r mapper) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: r.position(span.Start), End: r.position(span.End)}
}

func (r mapper) spanOf(in protocol.Range) source.Span {
	start, end := r.offset(in.Start), r.offset(in.End)
	return source.Span{Start: min(start, end), End: max(start, end)}
}
