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
	p, i := n.locate()
	switch {
	case p.class == none:
		return source.Span{}
	case p.class == skipped || p.class == token && p.leaves[i].Span().Len() > 0:
		return p.leaves[i].Span()
	}
	if span, hasText := n.textSpan(); hasText {
		return span
	}
	var point int32
	start, _ := n.tokenRange()
	if before := lastWithText(p.arrays.Tokens, start); before >= 0 {
		point = p.arrays.Tokens[before].End
	}
	for above := n.Parent(); above.Exists(); above = above.Parent() {
		if span, hasText := above.textSpan(); hasText {
			point = max(point, span.Start)
			break
		}
	}
	return source.Span{Start: point, End: point}
}

// tokenRange returns the indexes of n's tokens. For skipped text it is the empty range at its place.
func (n Node) tokenRange() (start, end int32) {
	switch p, i := n.locate(); p.class {
	case branch:
		return p.arrays.Nodes[i].Start, p.arrays.Nodes[i].End
	case token:
		return i, i + 1
	default:
		next := min(firstAfter(p.arrays.Tokens, n.Span().Start), int32(len(p.arrays.Tokens)-1))
		return next, next
	}
}

// textSpan returns the span of a node or a token, if it has any text.
func (n Node) textSpan() (span source.Span, hasText bool) {
	p, _ := n.locate()
	start, end := n.tokenRange()
	tokens := p.arrays.Tokens[start:end]
	last := lastWithText(tokens, end-start)
	if last < 0 {
		return source.Span{}, false
	}
	return source.Span{Start: tokens[firstWithText(tokens, 0)].Start, End: tokens[last].End}, true
}

// firstAfter returns the index of the first token that starts after an offset.
func firstAfter(tokens []flat.Token, offset int32) int32 {
	return int32(sort.Search(len(tokens), func(i int) bool { return tokens[i].Start > offset }))
}

// longRun is the number of empty tokens from which bisection is quicker than a scan.
const longRun = 8

// firstWithText returns the index of the first token, from a given one, that is
// not empty; or len(tokens). A repair may put a million empty ones in one
// place, so such a run is passed over by bisection.
func firstWithText(tokens []flat.Token, from int32) int32 {
	for int(from) < len(tokens) && tokens[from].Start == tokens[from].End {
		point := tokens[from].End
		from++
		if far := int(from) + longRun; far < len(tokens) && tokens[far].End == point {
			from = int32(sort.Search(len(tokens), func(i int) bool { return tokens[i].End > point }))
		}
	}
	return from
}

// lastWithText returns the index of the last token, before a given one, that is
// not empty; or -1.
func lastWithText(tokens []flat.Token, before int32) int32 {
	for before > 0 && tokens[before-1].Start == tokens[before-1].End {
		before--
		if point := tokens[before].Start; before >= longRun && tokens[before-longRun].Start == point {
			before = firstAfter(tokens[:before], point-1)
		}
	}
	return before - 1
}
