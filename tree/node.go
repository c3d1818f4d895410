package tree

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// A Node is a node of a tree, a token, or a piece of skipped text. Nodes can be
// compared with ==, and used as keys.
//
// The zero Node stands for one that is not there, such as an optional field.
// Its methods return zero values, so calls can be chained.
type Node struct{ slot *uint8 }

// A View is a [Node], or one of the types that letyacc generates for the kinds
// of node. Each of those embeds a Node, and has a method for each field.
type View interface {
	Untyped() Node
	Span() source.Span
}

// Untyped returns n. In a generated type, it returns the Node within.
func (n Node) Untyped() Node { return n }

// Exists reports whether n is not the zero Node.
func (n Node) Exists() bool { return n.slot != nil }

// Tree returns the tree that n is part of.
func (n Node) Tree() *Tree {
	p, _ := n.locate()
	return p.tree
}

// IsToken reports whether n is a leaf: a token, or skipped text.
func (n Node) IsToken() bool {
	p, _ := n.locate()
	return p.class >= token
}

// IsSkipped reports whether n is text that is no node's child: a match of %skip,
// or a token that a repair dropped.
func (n Node) IsSkipped() bool {
	p, _ := n.locate()
	return p.class == skipped
}

// IsLayout reports whether n is a token that %layout or %insert made. Those have no text.
func (n Node) IsLayout() bool {
	p, i := n.locate()
	return p.class == token && p.leaves[i].Span().Len() == 0 && slices.Contains(p.arrays.Names.Layout, p.leaves[i].Kind)
}

// Kind returns a node's name in the grammar, a token's name, or a literal
// token's text. It is empty for skipped text that has no name.
func (n Node) Kind() string {
	switch p, i := n.locate(); p.class {
	case branch:
		return p.arrays.Names.Nodes[p.arrays.Nodes[i].Kind]
	case token, skipped:
		return p.arrays.Names.Tokens[p.leaves[i].Kind]
	}
	return ""
}

// KindID returns a small number for a node's kind, from 1, and 0 for a leaf. It
// suits a table by kind. The numbers change when the grammar does.
func (n Node) KindID() int {
	if p, i := n.locate(); p.class == branch {
		return int(p.arrays.Nodes[i].Kind)
	}
	return 0
}

// FieldName returns the name that n has in its parent, or "".
func (n Node) FieldName() string {
	if p, i := n.locate(); p.class == branch || p.class == token {
		return fieldName(p.arrays, i, p.class == token)
	}
	return ""
}

func fieldName(a *flat.Arrays, index int32, isToken bool) string {
	if isToken {
		return a.Names.Fields[a.Tokens[index].Field]
	}
	return a.Names.Fields[a.Nodes[index].Field]
}

// Text returns the text of n's span. See also [Node.FixedText].
func (n Node) Text() string {
	if p, _ := n.locate(); p.class != none {
		return p.arrays.File.Slice(n.Span())
	}
	return ""
}
