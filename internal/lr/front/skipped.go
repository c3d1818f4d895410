package front

// A fix can change how other text is lexed: closing a string may reveal a comment after
// it, and closing a comment turns invalid text into one. So the fixed text is lexed
// again, and what is skipped there is skipped in the tree.

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// skippedAfterFixes returns the spans of a file that are skipped once it is fixed; unnamed
// ones have the kind 0. It returns nil if the fixes delete all the tokens that
// repair dropped, since the first lexing then stands.
func (l *Language) skippedAfterFixes(file *source.File, m *repaired) []flat.Token {
	if !l.hasPatterns() || slices.ContainsFunc(m.errors, lacksFix) {
		return nil
	}
	edits := m.errors.Edits()
	var removed []flat.Token
	for _, e := range edits {
		removed = append(removed, flat.Token{Start: e.Span.Start, End: e.Span.End})
	}
	if len(uncovered(m.dropped, sortByStart(removed))) == 0 {
		return nil
	}
	var parts []flat.Token
	fixed := text.Apply(file, text.Whole(file), edits)
	for _, skip := range l.skippedIn(fixed.Text) {
		for kept := range fixed.Kept(skip.Span()) {
			parts = append(parts, flat.Token{Start: kept.Span.Start + kept.Shift, End: kept.Span.End + kept.Shift, Kind: skip.Kind})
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
	return sortByStart(append(uncovered(gaps, named), named...))
}

func sortByStart(skips []flat.Token) []flat.Token {
	slices.SortFunc(skips, func(a, b flat.Token) int { return cmp.Compare(a.Start, b.Start) })
	return skips
}
