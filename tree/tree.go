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

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// A Tree is the result of one parse.
type Tree flat.Tree

func (t *Tree) arrays() *flat.Arrays { return (*flat.Tree)(t).Arrays() }

func (t *Tree) parents() *flat.Parents { return (*flat.Tree)(t).Parents() }

// File returns the file that was parsed.
func (t *Tree) File() *source.File { return t.arrays().File }

// Root returns the node of the start rule.
func (t *Tree) Root() Node { return Node{t, branch, int32(len(t.arrays().Nodes) - 1)} }

// Tokens yields every piece of the file in order: the tree's tokens, skipped
// text, and the tokens that a repair dropped.
func (t *Tree) Tokens() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		a := t.arrays()
		tokens, skips := int32(len(a.Tokens)-1), int32(len(a.Skipped))
		var nextToken, nextSkip, offset int32
		for nextToken < tokens || nextSkip < skips {
			var n Node
			if nextSkip == skips || nextToken < tokens && (Node{t, token, nextToken}).Span().Start <= a.Skipped[nextSkip].Start {
				n = Node{t, token, nextToken}
				nextToken++
			} else {
				n = Node{t, skipped, nextSkip}
				nextSkip++
			}
			span := n.Span()
			if offset < span.Start && !yield(Node{t, gap, offset}) || !yield(n) {
				return
			}
			offset = max(offset, span.End)
		}
		if int(offset) < len(a.File.Text()) {
			yield(Node{t, gap, offset})
		}
	}
}

// At returns the token or the skipped text that holds the byte at an offset.
// Its [Node.Parent] is the innermost node there. Outside the file, At returns
// the zero Node.
func (t *Tree) At(offset int32) Node {
	a := t.arrays()
	if offset < 0 || int(offset) >= len(a.File.Text()) {
		return Node{}
	}
	var gapStart int32
	for _, c := range []class{token, skipped} {
		leaves := t.leaves(c)
		if i := lastWithText(leaves, firstAfter(leaves, offset)); i >= 0 {
			end := leaves[i].End
			if offset < end {
				return Node{t, c, i}
			}
			gapStart = max(gapStart, end)
		}
	}
	return Node{t, gap, gapStart}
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

// leaves returns the array of tokens, or that of skipped text.
func (t *Tree) leaves(c class) []flat.Token {
	if c == skipped {
		return t.arrays().Skipped
	}
	return t.arrays().Tokens
}
