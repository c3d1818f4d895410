package tree

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// A Node is a node of a tree, a token, or a piece of skipped text. Nodes can be
// compared, and used as keys.
//
// The zero Node stands for one that is not there, such as an optional field.
// Its methods return zero values, so calls can be chained.
type Node struct {
	tree  *Tree
	class class
	index int32 // in its class's array; for a gap, the offset of its start
}

// A class says where a Node is stored.
type class uint8

const (
	none    class = iota
	branch        // among the nodes
	token         // among the tokens
	skipped       // among the named skips and dropped tokens
	gap           // nowhere: it is text between two others
)

// A View is a [Node], or one of the types that letyacc generates for the kinds
// of node. Each of those embeds a Node, and has a method for each field.
type View interface {
	Untyped() Node
	Span() source.Span
}

// Untyped returns n. In a generated type, it returns the Node within.
func (n Node) Untyped() Node { return n }

// Exists reports whether n is not the zero Node.
func (n Node) Exists() bool { return n.class != none }

// Tree returns the tree that n is part of.
func (n Node) Tree() *Tree { return n.tree }

// IsToken reports whether n is a leaf: a token, or skipped text.
func (n Node) IsToken() bool { return n.class >= token }

// IsSkipped reports whether n is text that is no node's child: a match of %skip,
// or a token that a repair dropped.
func (n Node) IsSkipped() bool { return n.class >= skipped }

// IsLayout reports whether n is a token of %layout. Those have no text.
func (n Node) IsLayout() bool {
	return n.class == token && slices.Contains(n.tree.arrays().Names.Layout, n.leaf().Kind)
}

// IsInvented reports whether n is a token that a repair put in. Those have no text.
func (n Node) IsInvented() bool {
	if n.class != token {
		return false
	}
	_, found := slices.BinarySearch(n.tree.arrays().Invented, n.index)
	return found
}

// IsDropped reports whether n is a token that a repair took out or replaced, or
// text that the lexer could not read.
func (n Node) IsDropped() bool { return n.class == skipped && n.leaf().Field == flat.Dropped }

// Kind returns a node's name in the grammar, a token's name, or a literal
// token's text. It is empty for skipped text that has no name.
func (n Node) Kind() string {
	switch n.class {
	case branch:
		return n.tree.arrays().Names.Nodes[n.node().Kind]
	case token, skipped:
		return n.tree.arrays().Names.Tokens[n.leaf().Kind]
	}
	return ""
}

// FieldName returns the name that n has in its parent, or "".
func (n Node) FieldName() string {
	switch n.class {
	case branch:
		return n.tree.arrays().Names.Fields[n.node().Field]
	case token:
		return n.tree.arrays().Names.Fields[n.leaf().Field]
	}
	return ""
}

// Text returns the text of n's span.
func (n Node) Text() string {
	if !n.Exists() {
		return ""
	}
	return n.tree.File().Slice(n.Span())
}

func (n Node) node() *flat.Node { return &n.tree.arrays().Nodes[n.index] }

func (n Node) leaf() *flat.Token { return &n.tree.leaves(n.class)[n.index] }
