package flat

import (
	"iter"

	"github.com/letlang-go/letc/source"
)

// A Node covers a range of tokens. Its descendants are the nodes just before it.
type Node struct {
	Kind, Field uint16
	First       int32 // the index of its first descendant; its own if it has none
	Start, End  int32 // the indexes of its tokens; End is exclusive
}

// Fields that no grammar names.
const (
	NoField = 0
	Unnamed = 1 // of a list's separator, so that the list's own field does not apply to it
	Dropped = 2 // of a token that a repair deleted, which is kept among the skipped ones
)

// Names gives the names behind a tree's numbers.
type Names struct {
	Nodes, Tokens, Fields []string
	Layout                []uint16 // the kinds of layout tokens

	// Rights holds the right sides of all rules in turn, for package grep. A
	// symbol is a token's kind, or a negated nonterminal.
	Rights []int32
}

// Arrays are the whole of a tree. The root is the last node.
type Arrays struct {
	File  *source.File
	Names *Names
	Stream
	Nodes    []Node
	Invented []int32  // the indexes of the tokens that a repair put in, in order
	Written  []string // for each of those, the text that its fix writes

	// What made the tree, for the packages that take a Parse function and need its
	// grammar. Language is a *front.Language, which this package cannot import.
	Language any
	Start    int // the index of the entry point
}

// A Tree is embedded in the Tree of package tree. It has no exported members, so
// it gives the arrays to this module alone, through [ArraysOf].
type Tree struct{ arrays Arrays }

func (t *Tree) embedded() *Arrays { return &t.arrays }

// ArraysOf returns the arrays of a *tree.Tree. They must not change once the tree is in use.
func ArraysOf(t interface{ embedded() *Arrays }) *Arrays { return t.embedded() }

// Backward yields the children of a node from the last to the first: each
// one's index, and whether it is a token.
func (a *Arrays) Backward(parent int32) iter.Seq2[int32, bool] {
	return func(yield func(int32, bool) bool) {
		p := a.Nodes[parent]
		for node, token := parent, p.End; node > p.First || token > p.Start; {
			child, isToken := token-1, true
			if node > p.First && a.Nodes[node-1].End == token {
				child, isToken = node-1, false
				node, token = a.Nodes[child].First, a.Nodes[child].Start
			} else {
				token--
			}
			if !yield(child, isToken) {
				return
			}
		}
	}
}
