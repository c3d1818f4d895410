package flat

import (
	"iter"
	"sync"

	"github.com/letlang-go/letc/source"
)

// A Node covers a run of tokens, and the run of nodes just before it.
type Node struct {
	Kind, Field uint16
	First       int32 // the index of its first descendant; its own if it has none
	Start, End  int32 // the indexes of its tokens, without End
}

// Fields that no grammar names.
const (
	NoField = 0
	Unnamed = 1 // of a list's separator, which no outer name may reach
	Dropped = 2 // of a token among the skipped ones, which a repair took out
)

// Names gives the names behind a tree's numbers.
type Names struct {
	Nodes, Tokens, Fields []string
	Layout                []uint16 // the kinds of layout tokens
}

// Arrays are the whole of a tree. The root is the last node.
type Arrays struct {
	File  *source.File
	Names *Names
	Stream
	Nodes    []Node
	Invented []int32 // the indexes of the tokens that a repair put in, in order
}

// A Tree hides its arrays from the users of package tree, whose Tree it underlies.
type Tree struct {
	arrays  Arrays
	once    sync.Once
	parents Parents // on first use
}

// Parents holds the index of each node's and each token's parent, or -1.
type Parents struct {
	OfNode, OfToken []int32
}

// NewTree returns the tree of some arrays, which must not change afterwards.
func NewTree(arrays Arrays) *Tree { return &Tree{arrays: arrays} }

// Arrays returns what t was made of.
func (t *Tree) Arrays() *Arrays { return &t.arrays }

// Parents returns the index of parents, which the first call builds.
func (t *Tree) Parents() *Parents {
	t.once.Do(func() {
		a := &t.arrays
		p := Parents{make([]int32, len(a.Nodes)), make([]int32, len(a.Tokens))}
		p.OfNode[len(a.Nodes)-1], p.OfToken[len(a.Tokens)-1] = -1, -1
		for parent := range int32(len(a.Nodes)) {
			for child, isToken := range a.Backward(parent) {
				if isToken {
					p.OfToken[child] = parent
				} else {
					p.OfNode[child] = parent
				}
			}
		}
		t.parents = p
	})
	return &t.parents
}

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
