package front

// A fix can change how other text is read: one that closes a string may free a
// comment, and one that closes a comment makes it one. So the text is read again
// with the fixes made, and what is skipped there is skipped in the tree.

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// A stretch is a part of a file that the fixes leave as it is.
type stretch struct {
	source.Span       // in the fixed text
	shift       int32 // from there to the file
}

// reskip returns the pieces of a file that are skipped once it is fixed, with
// the kind 0 between the named ones. It returns nil if the fixes remove all
// that the repairs dropped, since the first reading then stands.
func (l *Language) reskip(file *source.File, m *mending) []flat.Token {
	lacksFix := func(d diag.Diagnostic) bool { return d.Fix == nil }
	if !l.hasPatterns() || slices.ContainsFunc(m.errors, lacksFix) {
		return nil
	}
	edits := m.errors.Edits()
	slices.SortStableFunc(edits, func(a, b diag.Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	var removed []flat.Token
	for _, e := range edits {
		removed = append(removed, flat.Token{Start: e.Span.Start, End: e.Span.End})
	}
	if len(outside(m.dropped, removed)) == 0 {
		return nil
	}
	fixed, kept := applyEdits(file, edits)
	return inFile(l.skippedIn(fixed), kept)
}

// applyEdits returns a file's text with some edits made, which are in order, and what they keep.
func applyEdits(file *source.File, edits []diag.Edit) (fixed string, kept []stretch) {
	var text []byte
	var from int32
	size := len(file.Text())
	for _, e := range append(edits, diag.Edit{Span: source.NewSpan(size, size)}) {
		if e.Span.Start < from {
			continue
		}
		start := len(text)
		text = append(text, file.Slice(source.Span{Start: from, End: e.Span.Start})...)
		kept = append(kept, stretch{source.NewSpan(start, len(text)), from - int32(start)})
		text, from = append(text, e.Text...), e.Span.End
	}
	return string(text), kept
}

// skippedIn returns all that lies between the tokens of a text, in order.
func (l *Language) skippedIn(text string) []flat.Token {
	var gaps, named []flat.Token
	var end int32
	for _, token := range slices.Collect(l.matches(text, &named)) {
		gaps, end = append(gaps, flat.Token{Start: end, End: token.Span.Start}), token.Span.End
	}
	gaps = append(gaps, flat.Token{Start: end, End: int32(len(text))})
	return inOrder(append(outside(gaps, named), named...))
}

// inFile returns the parts of some pieces of the fixed text that are the file's own, at their places there.
func inFile(pieces []flat.Token, kept []stretch) (parts []flat.Token) {
	for _, piece := range pieces {
		for len(kept) > 0 && kept[0].End <= piece.Start {
			kept = kept[1:]
		}
		for _, s := range kept {
			if s.Start >= piece.End {
				break
			}
			part := flat.Token{Start: max(piece.Start, s.Start) + s.shift, End: min(piece.End, s.End) + s.shift, Kind: piece.Kind}
			if part.Start < part.End {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

func inOrder(pieces []flat.Token) []flat.Token {
	slices.SortFunc(pieces, func(a, b flat.Token) int { return cmp.Compare(a.Start, b.Start) })
	return pieces
}
