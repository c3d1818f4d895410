package tree

import (
	"sort"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// Span returns the bytes that n covers, which lie within its parent's. A node
// runs from its first token that has text to its last. What has no text is
// at the end of the token before it, or else at the start of its parent.
func (n Node) Span() source.Span {
	switch n.class {
	case none:
		return source.Span{}
	case skipped:
		return n.leaf().Span()
	case gap:
		return n.gapSpan()
	}
	if span, hasText := n.textSpan(); hasText {
		return span
	}
	var point int32
	tokens := n.tree.arrays().Tokens
	start, _ := n.tokenRange()
	if before := lastWithText(tokens, start); before >= 0 {
		point = tokens[before].End
	}
	for above := n.Parent(); above.Exists(); above = above.Parent() {
		if span, hasText := above.textSpan(); hasText {
			point = max(point, span.Start)
			break
		}
	}
	return source.Span{Start: point, End: point}
}

func (n Node) tokenRange() (start, end int32) {
	if n.class == token {
		return n.index, n.index + 1
	}
	return n.node().Start, n.node().End
}

// textSpan returns the span of a node or a token, if it has any text.
func (n Node) textSpan() (span source.Span, hasText bool) {
	start, end := n.tokenRange()
	tokens := n.tree.arrays().Tokens[start:end]
	last := lastWithText(tokens, end-start)
	if last < 0 {
		return source.Span{}, false
	}
	return source.Span{Start: tokens[firstWithText(tokens, 0)].Start, End: tokens[last].End}, true
}

func (n Node) gapSpan() source.Span {
	end := int32(len(n.tree.File().Text()))
	for _, c := range []class{token, skipped} {
		leaves := n.tree.leaves(c)
		if i := firstWithText(leaves, firstAfter(leaves, n.index)); int(i) < len(leaves) {
			end = min(end, leaves[i].Start)
		}
	}
	return source.Span{Start: n.index, End: end}
}

// firstAfter returns the index of the first token that starts after an offset.
func firstAfter(tokens []flat.Token, offset int32) int32 {
	return int32(sort.Search(len(tokens), func(i int) bool { return tokens[i].Start > offset }))
}

// firstWithText returns the index of the first token, from a given one, that is
// not empty; or len(tokens). A repair may put a million empty ones in one
// place, so they are passed over by bisection.
func firstWithText(tokens []flat.Token, from int32) int32 {
	for int(from) < len(tokens) && tokens[from].Start == tokens[from].End {
		point := tokens[from].End
		from = int32(sort.Search(len(tokens), func(i int) bool { return tokens[i].End > point }))
	}
	return from
}

// lastWithText returns the index of the last token, before a given one, that is
// not empty; or -1.
func lastWithText(tokens []flat.Token, before int32) int32 {
	for before > 0 && tokens[before-1].Start == tokens[before-1].End {
		before = firstAfter(tokens[:before], tokens[before-1].Start-1)
	}
	return before - 1
}
