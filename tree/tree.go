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
	"math"
	"slices"
	"sync"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// A Tree is the result of one parse.
type Tree struct {
	//lint:ignore U1000 flat.ArraysOf reaches it through a promoted method
	storage

	indexOnce sync.Once
	*index    // nil until [Tree.Root] is called, so that a parse does not pay for it
}

// An index holds what is derived from a tree's arrays.
type index struct {
	nodes, tokens handles
	dropped       []int32 // the offset of each dropped piece

	// Each of these is built on first use.
	linksOnce, skipsOnce, commentsOnce sync.Once

	links    []link // see [Node.link]
	skips    leaves
	comments []Node
}

// storage keeps the internal type out of the docs.
type storage = flat.Tree

func (t *Tree) arrays() *flat.Arrays { return flat.ArraysOf(t) }

// File returns the file that was parsed.
func (t *Tree) File() *source.File { return t.arrays().File }

// Root returns the node of the start rule.
func (t *Tree) Root() Node {
	a := t.arrays()
	t.indexOnce.Do(func() {
		t.index = new(index)
		t.nodes, t.tokens = t.newHandles(branch, len(a.Nodes), nil), t.newHandles(token, len(a.Tokens), a.Tokens)
		for _, piece := range a.Skipped {
			if piece.Field == flat.Dropped {
				t.dropped = append(t.dropped, piece.Start)
			}
		}
	})
	return t.nodes.at(int32(len(a.Nodes) - 1))
}

// skipped returns all that lies between the tokens: what the parser has stored, and
// a piece with no kind for each stretch of other text.
func (t *Tree) skipped() leaves {
	t.Root()
	t.skipsOnce.Do(func() {
		a := t.arrays()
		var pieces []flat.Token
		var offset int32
		pass := func(next flat.Token) {
			if offset < next.Start {
				pieces = append(pieces, flat.Token{Start: offset, End: next.Start})
			}
			offset = max(offset, next.End)
		}
		tokens, size := a.Tokens, int32(len(a.File.Text()))
		for _, stored := range append(slices.Clip(a.Skipped), flat.Token{Start: size, End: size}) {
			for ; len(tokens) > 0 && tokens[0].End <= stored.Start; tokens = tokens[1:] {
				if tokens[0].Start < tokens[0].End {
					pass(tokens[0])
				}
			}
			pass(stored)
			pieces = append(pieces, stored)
		}
		t.skips = t.newLeaves(pieces[:len(pieces)-1])
	})
	return t.skips
}

// Tokens yields every piece of the file in order: the tree's tokens, skipped
// text, and the tokens that a repair dropped.
func (t *Tree) Tokens() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		skips, next := t.skipped(), int32(0)
		skipsBefore := func(offset int32) bool {
			for ; int(next) < len(skips.list) && skips.list[next].Start < offset; next++ {
				if !yield(skips.at(next)) {
					return false
				}
			}
			return true
		}
		for i := range int32(len(t.arrays().Tokens) - 1) {
			if n := t.tokens.at(i); !skipsBefore(n.Span().Start) || !yield(n) {
				return
			}
		}
		skipsBefore(math.MaxInt32)
	}
}

// At returns the token or the skipped text that holds the byte at an offset.
// Its [Node.Parent] is the innermost node there. Outside the file, At returns
// the zero Node.
func (t *Tree) At(offset int32) Node {
	skips := t.skipped()
	for _, in := range [...]leaves{{t.tokens, t.arrays().Tokens}, skips} {
		if i := lastWithText(in.list, firstAfter(in.list, offset)); i >= 0 && offset < in.list[i].End {
			return in.at(i)
		}
	}
	return Node{}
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
