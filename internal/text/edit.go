// Package text holds what lexers, parsers and tools all do with source text:
// making edits and mapping offsets across them, finding lines, and telling
// which word a misspelt one was meant to be.
package text

import (
	"iter"
	"slices"
	"sort"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

// Edited is a part of a file with some edits made. It maps offsets between the
// file and the new text in logarithmic time.
type Edited struct {
	Text string
	kept []Piece // before each edit, and after the last; some are empty
}

// A Piece is a run of text that the edits leave as it is.
type Piece struct {
	Span  source.Span // in the new text
	Shift int32       // added to an offset in Span, it gives the offset in the file
}

// Apply makes edits, whose spans refer to the file, within one span of it. Like
// [diag.Apply], it skips those that overlap an earlier one or lie outside the span.
func Apply(file *source.File, within source.Span, edits []diag.Edit) Edited {
	src := []byte(file.Slice(within))
	edits = slices.Clone(edits)
	for i := range edits {
		edits[i].Span.Start -= within.Start
		edits[i].Span.End -= within.Start
	}
	edits, _ = diag.Applicable(src, edits)

	e := Edited{Text: string(diag.Apply(src, edits)), kept: make([]Piece, 0, len(edits)+1)}
	var from, to int32 // where the next piece starts, in src and in the new text
	for _, edit := range append(edits, diag.Edit{Span: source.NewSpan(len(src), len(src))}) {
		end := to + edit.Span.Start - from
		e.kept = append(e.kept, Piece{source.Span{Start: to, End: end}, within.Start + from - to})
		from, to = edit.Span.End, end+int32(len(edit.Text))
	}
	return e
}

// Whole returns the span of all of a file.
func Whole(file *source.File) source.Span { return source.NewSpan(0, len(file.Text())) }

// Original returns the span of the file that a span of the new text comes from.
// Where it starts or ends in text that an edit wrote, it takes in all that the
// edit replaced, so a span of inserted text becomes an empty one.
func (e Edited) Original(span source.Span) source.Span {
	i := sort.Search(len(e.kept), func(i int) bool { return e.kept[i].Span.Start > span.Start })
	first := e.kept[max(i-1, 0)]
	start := min(span.Start, first.Span.End) + first.Shift

	j := sort.Search(len(e.kept)-1, func(j int) bool { return e.kept[j].Span.End >= span.End })
	last := e.kept[j]
	end := max(span.End, last.Span.Start) + last.Shift
	return source.Span{Start: start, End: max(start, end)}
}

// Offset returns where a byte of the file is in the new text. For one that was
// replaced, that is the start of its replacement.
func (e Edited) Offset(original int32) int32 {
	i := sort.Search(len(e.kept), func(i int) bool { return e.kept[i].Span.Start+e.kept[i].Shift > original })
	piece := e.kept[max(i-1, 0)]
	return min(original-piece.Shift, piece.Span.End)
}

// Kept yields, in order, the parts of a span of the new text that are the file's own.
func (e Edited) Kept(span source.Span) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		i := sort.Search(len(e.kept), func(i int) bool { return e.kept[i].Span.End > span.Start })
		for _, piece := range e.kept[i:] {
			if piece.Span.Start >= span.End {
				return
			}
			piece.Span = source.Span{Start: max(piece.Span.Start, span.Start), End: min(piece.Span.End, span.End)}
			if piece.Span.Len() > 0 && !yield(piece) {
				return
			}
		}
	}
}
