package lsp

import (
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"

	"github.com/letlang-go/letc/source"
)

// Changing a few lines gives what changing the whole text would, wherever the
// range lies: reversed, inside a character, or outside the text.
func TestReplaceAgreesWithWholeText(t *testing.T) {
	piece := rapid.SampledFrom([]string{"a", "😀", "\r", "\n", byteOrderMark})
	text := rapid.Map(rapid.SliceOfN(piece, 0, 12), func(pieces []string) string { return strings.Join(pieces, "") })
	number := rapid.SampledFrom([]uint32{0, 1, 2, 3, 4, 5, 1<<32 - 1})
	for seed := range 3000 {
		old, inserted := text.Example(seed), text.Example(-seed)
		n := rapid.SliceOfN(number, 4, 4).Example(seed)
		in := protocol.Range{
			Start: protocol.Position{Line: n[0], Character: n[1]},
			End:   protocol.Position{Line: n[2], Character: n[3]},
		}
		span := bufferMapper(source.NewFile("", []byte(old))).spanOf(in)
		want := splitLines(old[:span.Start] + inserted + old[span.End:])

		doc := document{lines: splitLines(old)}
		doc.replace(in, inserted)
		if !slices.Equal(doc.lines, want) {
			t.Fatalf("%q with %q at %v: got %q, want %q", old, inserted, in, doc.lines, want)
		}
	}
}
