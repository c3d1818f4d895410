package tree

import (
	"unsafe"

	"github.com/letlang-go/letc/internal/lr/flat"
)

// A Node is a single pointer, because Go puts only such a value in an interface
// without allocating, and every typed view passes through one. It points at a
// byte in a page. That byte holds its own offset, which leads back to the start
// of the page, and the page says which tree, array and index the Node stands for.
// So handles cost a little over one byte for each node and token.

const pageSize = 128

// A page holds the handles of a run of items in one array.
type page struct {
	slots  [pageSize]uint8 // slots[i] is i; this must be the first field
	tree   *Tree
	index  *index // the tree's
	arrays *flat.Arrays
	leaves []flat.Token // the array, unless it is that of the nodes
	first  int32        // the index of the item that slots[0] stands for
	class  class
}

// A class says which array a Node is in.
type class uint8

const (
	none    class = iota
	branch        // the nodes
	token         // the tokens
	skipped       // what lies between the tokens
)

// noPage is the page of the zero Node.
var noPage page

// locate returns n's page, and n's index in the array of that page's class.
func (n Node) locate() (*page, int32) {
	if n.slot == nil {
		return &noPage, 0
	}
	p := (*page)(unsafe.Add(unsafe.Pointer(n.slot), -int(*n.slot)))
	return p, p.first + int32(*n.slot)
}

// handles are the pages for one array.
type handles []page

func (t *Tree) newHandles(c class, count int, leaves []flat.Token) handles {
	blank := page{tree: t, index: t.index, arrays: t.arrays(), leaves: leaves, class: c}
	for i := range blank.slots {
		blank.slots[i] = uint8(i)
	}
	pages := make(handles, (count+pageSize-1)/pageSize)
	for i := range pages {
		pages[i] = blank
		pages[i].first = int32(i * pageSize)
	}
	return pages
}

func (h handles) at(index int32) Node {
	return Node{&h[uint32(index)/pageSize].slots[uint32(index)%pageSize]}
}

// leaves are pieces of the text in their order, and the handles for them.
type leaves struct {
	handles
	list []flat.Token
}

func (t *Tree) newLeaves(list []flat.Token) leaves {
	return leaves{t.newHandles(skipped, len(list), list), list}
}
