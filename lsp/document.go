package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/letlang-go/letc/source"
)

// A document is an open buffer. It is kept as lines, so that the thousands of
// changes that formatting can bring do not each cost a pass over the text.
type document struct {
	uri     uri.URI // as the editor spells it
	version int32
	lines   []string // each with its line end, but for the last, which may be empty
	text    Text     // the lines joined and parsed; zero until that is asked for
}

// replace puts text in place of a range.
func (d *document) replace(in protocol.Range, text string) {
	final := uint32(len(d.lines) - 1)
	first, last := min(in.Start.Line, in.End.Line, final), min(max(in.Start.Line, in.End.Line), final)
	first = max(first, 1) - 1 // a CR at the end of the line before may gain an LF
	in.Start.Line -= first
	in.End.Line -= first

	old := strings.Join(d.lines[first:last+1], "")
	span := bufferMapper(source.NewFile("", []byte(old))).spanOf(in)
	lines := splitLines(old[:span.Start] + text + old[span.End:])
	if last < final {
		lines = lines[:len(lines)-1] // the empty one after the last line end
	}
	d.lines = slices.Replace(d.lines, int(first), int(last+1), lines...)
}

func splitLines(text string) (lines []string) {
	for {
		i := strings.IndexAny(text, "\r\n")
		if i < 0 {
			return append(lines, text)
		}
		if strings.HasPrefix(text[i:], "\r\n") {
			i++
		}
		lines, text = append(lines, text[:i+1]), text[i+1:]
	}
}
