package rt

import (
	"slices"
	"unsafe"
)

// A heap is a leftist heap: no item comes before its parent's, and the shortest
// way down is to the right. The empty heap is nil. Its Value holds its size.
type heap struct {
	facts       facts
	item        Value
	left, right *heap
	rightDepth  int
}

func heapValue(h *heap, size int) Value { return Value{unsafe.Pointer(h), heapTag | uint64(size)} }

func (v Value) heap() *heap { return (*heap)(v.ptr) }

func (h *heap) depth() int {
	if h == nil {
		return 0
	}
	return h.rightDepth
}

func newHeap(item Value, a, b *heap) *heap {
	if a.depth() < b.depth() {
		a, b = b, a
	}
	return &heap{item: item, left: a, right: b, rightDepth: b.depth() + 1}
}

// merge returns the heap of the items of both.
func (h *heap) merge(other *heap) *heap {
	switch {
	case h == nil:
		return other
	case other == nil:
		return h
	case Compare(other.item, h.item) < 0:
		h, other = other, h
	}
	return newHeap(h.item, h.left, h.right.merge(other))
}

func (h *heap) push(item Value) *heap {
	if h == nil || Compare(item, h.item) <= 0 {
		return newHeap(item, h, nil)
	}
	return newHeap(h.item, h.left, h.right.push(item))
}

// each yields the items in no set order. The way to the left may be long, so it is a loop.
func (h *heap) each(yield func(Value) bool) {
	for pending := []*heap{h}; len(pending) > 0; {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for ; at != nil; at = at.left {
			if !yield(at.item) {
				return
			}
			pending = append(pending, at.right)
		}
	}
}

// sorted returns the items, least first.
func (h *heap) sorted() Value {
	list := List(slices.Collect(h.each)...)
	return sortBy(list, list)
}
