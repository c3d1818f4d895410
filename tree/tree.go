// Package tree holds the syntax tree of a parser that letyacc generated from a
// grammar without actions. It knows no language.
//
// A tree is a few arrays without pointers, and a [Node] is a small value that
// points into them. Tokens are the leaves. Nothing of the file is lost, even
// after errors: the texts of [Tree.Tokens] make it up byte for byte.
//
// A tree never changes, so it is safe for concurrent use. Nothing here recurses,
// and there is no limit on depth. A walk of your own that recurses should check
// [Tree.Depth] first.
package tree

import (
	"iter"
	"sync"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// A Tree is the result of one parse.
type Tree struct {
	//lint:ignore U1000 flat.ArraysOf reaches it through a promoted method
	storage

	// The rest is built on first use, so that a parse does not pay for it.
	handlesOnce, indexOnce sync.Once
	nodes, tokens          handles
	indexed                index
}

// storage keeps the internal type out of the docs.
type storage = flat.Tree

// An index holds what a walk down from the root does not need.
type index struct {
	nodeParents, tokenParents []int32
	skips, gaps               handles
	dropped                   []int32 // the offset of each dropped piece
}

func (t *Tree) arrays() *flat.Arrays { return flat.ArraysOf(t) }

func (t *Tree) makeHandles() {
	t.handlesOnce.Do(func() {
		a := t.arrays()
		t.nodes, t.tokens = t.newHandles(branch, len(a.Nodes)), t.newHandles(token, len(a.Tokens))
	})
}

func (t *Tree) index() *index {
	x := &t.indexed
	t.indexOnce.Do(func() {
		t.makeHandles()
		a := t.arrays()
		x.skips, x.gaps = t.newHandles(skipped, len(a.Skipped)), t.newHandles(gap, len(a.Tokens)+len(a.Skipped))
		for _, piece := range a.Skipped {
			if piece.Field == flat.Dropped {
				x.dropped = append(x.dropped, piece.Start)
			}
		}
		x.nodeParents, x.tokenParents = make([]int32, len(a.Nodes)), make([]int32, len(a.Tokens))
		for parent := range int32(len(a.Nodes)) {
			for child, isToken := range a.Backward(parent) {
				if isToken {
					x.tokenParents[child] = parent
				} else {
					x.nodeParents[child] = parent
				}
			}
		}
	})
	return x
}

// File returns the file that was parsed.
func (t *Tree) File() *source.File { return t.arrays().File }

// Root returns the node of the start rule.
func (t *Tree) Root() Node {
	t.makeHandles()
	return t.nodes.at(int32(len(t.arrays().Nodes) - 1))
}

// Tokens yields every piece of the file in order: the tree's tokens, skipped
// text, and the tokens that a repair dropped.
func (t *Tree) Tokens() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		a, x := t.arrays(), t.index()
		tokens, skips := int32(len(a.Tokens)-1), int32(len(a.Skipped))
		var nextToken, nextSkip, offset int32
		for nextToken < tokens || nextSkip < skips {
			n := t.tokens.at(nextToken)
			before := t.gapBefore(firstWithText(a.Tokens, nextToken), nextSkip)
			if nextSkip == skips || nextToken < tokens && n.Span().Start <= a.Skipped[nextSkip].Start {
				nextToken++
			} else {
				n = x.skips.at(nextSkip)
				nextSkip++
			}
			span := n.Span()
			if offset < span.Start && !yield(before) {
				return
			}
			if !yield(n) {
				return
			}
			offset = max(offset, span.End)
		}
		if int(offset) < len(a.File.Text()) {
			yield(t.gapBefore(tokens, skips))
		}
	}
}

// At returns the token or the skipped text that holds the byte at an offset.
// Its [Node.Parent] is the innermost node there. Outside the file, At returns
// the zero Node.
func (t *Tree) At(offset int32) Node {
	a, x := t.arrays(), t.index()
	if offset < 0 || int(offset) >= len(a.File.Text()) {
		return Node{}
	}
	nextToken, nextSkip := firstAfter(a.Tokens, offset), firstAfter(a.Skipped, offset)
	if i := lastWithText(a.Tokens, nextToken); i >= 0 && offset < a.Tokens[i].End {
		return t.tokens.at(i)
	}
	if i := nextSkip - 1; i >= 0 && offset < a.Skipped[i].End {
		return x.skips.at(i)
	}
	return t.gapBefore(firstWithText(a.Tokens, nextToken), nextSkip)
}

// gapBefore returns the unnamed skipped text that ends at a token with text or at a
// named skip, whichever comes first. Either index may be past the last. A gap has
// the index of that token, or the skip's index plus the number of tokens. The one at
// the end of the file has the index of the End token.
func (t *Tree) gapBefore(nextToken, nextSkip int32) Node {
	a, gaps := t.arrays(), t.index().gaps
	end := int32(len(a.Tokens) - 1)
	if int(nextSkip) < len(a.Skipped) && (nextToken >= end || a.Skipped[nextSkip].Start < a.Tokens[nextToken].Start) {
		return gaps.at(end + 1 + nextSkip)
	}
	return gaps.at(min(nextToken, end))
}

// Depth returns the number of nodes on the longest way down from the root,
// without the token at its end.
func (t *Tree) Depth() int {
	nodes := t.arrays().Nodes
	var open []int32 // the first descendant of each ancestor
	deepest := 0
	for i := int32(len(nodes)) - 1; i >= 0; i-- {
		for len(open) > 0 && open[len(open)-1] > i {
			open = open[:len(open)-1]
		}
		open = append(open, nodes[i].First)
		deepest = max(deepest, len(open))
	}
	return deepest
}
