package front

// A fix can change how other text is read: one that closes a string may free a
// comment, and one that closes a comment makes it one. So the text is read again
// with the fixes made, and what is skipped there is skipped in the tree.

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// reskip returns the pieces of a file that are skipped once it is fixed, with
// the kind 0 between the named ones. It returns nil if the fixes remove all
// that the repairs dropped, since the first reading then stands.
func (l *Language) reskip(file *source.File, m *mending) []flat.Token {
	lacksFix := func(d diag.Diagnostic) bool { return d.Fix == nil || d.More }
	if !l.hasPatterns() || slices.ContainsFunc(m.errors, lacksFix) {
		return nil
	}
	edits := m.errors.Edits()
	var removed []flat.Token
	for _, e := range edits {
		removed = append(removed, flat.Token{Start: e.Span.Start, End: e.Span.End})
	}
	if len(outside(m.dropped, inOrder(removed))) == 0 {
		return nil
	}
	var parts []flat.Token
	fixed := text.Apply(file, text.Whole(file), edits)
	for _, piece := range l.skippedIn(fixed.Text) {
		for kept := range fixed.Kept(piece.Span()) {
			parts = append(parts, flat.Token{Start: kept.Span.Start + kept.Shift, End: kept.Span.End + kept.Shift, Kind: piece.Kind})
		}
	}
	return parts
}

// skippedIn returns all that lies between the tokens of a text, in order.
func (l *Language) skippedIn(fixed string) []flat.Token {
	var gaps []flat.Token
	var end int32
	tokens, named := l.compiledLexer().Matches(fixed)
	for _, token := range tokens {
		gaps, end = append(gaps, flat.Token{Start: end, End: token.Start}), token.End
	}
	gaps = append(gaps, flat.Token{Start: end, End: int32(len(fixed))})
	return inOrder(append(outside(gaps, named), named...))
}

func inOrder(pieces []flat.Token) []flat.Token {
	slices.SortFunc(pieces, func(a, b flat.Token) int { return cmp.Compare(a.Start, b.Start) })
	return pieces
}
