package rt

import (
	"math"
	"unsafe"
)

// A heap is a leftist heap: no item comes before its parent's, and the shortest
// way down is to the right. The empty heap is nil. Its Value holds its size.
type heap struct {
	facts facts
	heapItem
	left, right *heap
	rightDepth  int
}

// A heapItem holds its priority beside it, so that most comparisons fetch nothing else.
type heapItem struct {
	item Value
	// priority is the first item of a tuple, if that is a float. Otherwise it is
	// NaN, which comes neither before nor after any other.
	priority float64
}

func newHeapItem(item Value) heapItem {
	if item.IsTupleOfAtLeast(1) {
		return heapItem{item, item.Item(0).Float()}
	}
	return heapItem{item, math.NaN()}
}

func (a *heapItem) before(b *heapItem) bool {
	return a.priority < b.priority || !(a.priority > b.priority) && Compare(a.item, b.item) < 0
}

func heapValue(h *heap, size int) Value { return Value{unsafe.Pointer(h), heapTag | uint64(size)} }

func (v Value) heap() *heap { return (*heap)(v.ptr) }

func (h *heap) depth() int {
	if h == nil {
		return 0
	}
	return h.rightDepth
}

func newHeap(item *heapItem, a, b *heap) *heap {
	if a.depth() < b.depth() {
		a, b = b, a
	}
	return &heap{heapItem: *item, left: a, right: b, rightDepth: b.depth() + 1}
}

// merge returns the heap of the items of both.
func (h *heap) merge(other *heap) *heap {
	switch {
	case h == nil:
		return other
	case other == nil:
		return h
	case other.before(&h.heapItem):
		h, other = other, h
	}
	return newHeap(&h.heapItem, h.left, h.right.merge(other))
}

func (h *heap) push(item *heapItem) *heap {
	if h == nil || !h.before(item) {
		return newHeap(item, h, nil)
	}
	return newHeap(&h.heapItem, h.left, h.right.push(item))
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
	var items ListBuilder
	for item := range h.each {
		items.Add(item)
	}
	list := items.List()
	return sortBy(list, list)
}
