package rt

import (
	"iter"
	"unsafe"
)

// A cell is one link of a list. The empty list is the nil cell.
type cell struct {
	bits  uint64 // of its head
	next  *cell
	facts facts // about the items from here to the end
}

// A wideCell has room for the pointer of its head. Every cell is the start of
// one, unless its head is a float: making a list costs about what its bytes do.
type wideCell struct {
	cell
	ptr unsafe.Pointer
}

func (c *cell) wide() *wideCell { return (*wideCell)(unsafe.Pointer(c)) }

func (c *cell) head() Value {
	if c.bits < tagged {
		return Value{bits: c.bits}
	}
	return Value{c.wide().ptr, c.bits}
}

func (c *cell) list() Value { return Value{unsafe.Pointer(c), listTag} }
func (v Value) cell() *cell { return (*cell)(v.ptr) }

// Empty returns the empty list.
func Empty() Value { return Value{bits: listTag} }

// Cons returns `[head | tail]`, where tail is known to be a list.
func Cons(head, tail Value) Value {
	if head.isFloat() {
		return (&cell{bits: head.bits, next: tail.cell()}).list()
	}
	return (&wideCell{cell{bits: head.bits, next: tail.cell()}, head.ptr}).list()
}

// List returns the list of items.
func List(items ...Value) Value { return Prepend(Empty(), items...) }

// Prepend returns `[items... | tail]`, where tail is known to be a list.
func Prepend(tail Value, items ...Value) Value {
	for i := len(items) - 1; i >= 0; i-- {
		tail = Cons(items[i], tail)
	}
	return tail
}

// IsList reports whether v is a list.
func (v Value) IsList() bool { return v.bits == listTag }

// IsEmpty reports whether v is the empty list.
func (v Value) IsEmpty() bool { return v.bits == listTag && v.ptr == nil }

// IsCons reports whether v is a list with a head.
func (v Value) IsCons() bool { return v.bits == listTag && v.ptr != nil }

// Head returns the first item of a list that has one.
func (v Value) Head() Value { return v.cell().head() }

// Tail returns the rest of a list that has a head.
func (v Value) Tail() Value { return Value{unsafe.Pointer((*cell)(v.ptr).next), listTag} }

// All yields the items of a list.
func (v Value) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for c := v.cell(); c != nil && yield(c.head()); c = c.next {
		}
	}
}

// A ListBuilder makes a list from its front to its end. The zero value is
// ready to use.
type ListBuilder struct {
	first, last *cell
	spare       []wideCell // Cells are made in growing batches, which is several times quicker.
	count       int
}

const maxBuilderBatch = 64

// Reserve makes room for the first items, or for as many as suit one batch.
func (b *ListBuilder) Reserve(count int) { b.spare = make([]wideCell, min(count, maxBuilderBatch)) }

// Add puts an item at the end.
func (b *ListBuilder) Add(item Value) {
	if len(b.spare) == 0 {
		b.spare = make([]wideCell, min(1+b.count/4, maxBuilderBatch))
	}
	c := &b.spare[0].cell
	c.bits, b.spare[0].ptr = item.bits, item.ptr
	b.spare, b.count = b.spare[1:], b.count+1
	if b.last == nil {
		b.first = c
	} else {
		b.last.next = c
	}
	b.last = c
}

// List returns the items that were added. The builder must not be used again.
func (b *ListBuilder) List() Value { return b.first.list() }

// Append returns `x ++ y` for two lists. The result shares y.
func Append(x, y Value) Value {
	if x.IsEmpty() {
		return y
	}
	if y.IsEmpty() {
		return x
	}
	var b ListBuilder
	for item := range x.All() {
		b.Add(item)
	}
	b.last.next = y.cell()
	return b.List()
}

// Reverse returns the items of a list, last first, in front of tail. In place, it
// changes the list's cells, which no other value may hold.
func Reverse(list, tail Value, inPlace bool) Value {
	if !inPlace {
		for item := range list.All() {
			tail = Cons(item, tail)
		}
		return tail
	}
	reversed := tail.cell()
	for at := list.cell(); at != nil; {
		next := at.next
		at.next = reversed
		if at.facts.newest.Load() != nil {
			at.facts.newest.Store(nil)
		}
		reversed, at = at, next
	}
	return reversed.list()
}

// In returns `x in list`.
func In(x, list Value) bool {
	for item := range list.All() {
		if Equal(x, item) {
			return true
		}
	}
	return false
}

// Allocating is most of what a cell costs, so a process that keeps adding to the
// front of a list takes its cells from batches.
//
// Go keeps a batch whole while any cell of it is used. That must not keep
// anything else alive, or dead cells could chain all of a program's past together.
// So the cells of a batch are neighbours in one list, and no head of theirs has parts.

// A growingList is one to whose front the process added last.
type growingList struct {
	front     *cell
	spare     int32 // cells after front in its batch
	nextBatch int32 // how many cells that will have
}

// maxBatch bytes are the most that Go collects by its quicker way for small objects.
const maxBatch = 512

// width returns the size of the cell that a head needs, given its bits.
func width(bits uint64) int32 {
	if bits < tagged {
		return int32(unsafe.Sizeof(cell{}))
	}
	return int32(unsafe.Sizeof(wideCell{}))
}

// Cons is the function [Cons], and is quicker in a loop that builds a list or two.
func (c Context) Cons(head, tail Value) Value {
	if head.bits >= tupleTag {
		return Cons(head, tail)
	}
	lists, size := &c.proc.growing, width(head.bits)
	list := &lists[0]
	if list.front != tail.cell() {
		list = &lists[1]
	}
	if list.front != tail.cell() || tail.IsEmpty() || width(list.front.bits) != size {
		first := Cons(head, tail)
		lists[0], lists[1] = growingList{front: first.cell(), nextBatch: 2}, lists[0]
		return first
	}
	var added *cell
	if list.spare > 0 {
		added = (*cell)(unsafe.Add(tail.ptr, size))
		list.spare--
	} else {
		added = newBatch(head, list.nextBatch)
		list.spare, list.nextBatch = list.nextBatch-1, min(2*list.nextBatch, maxBatch/size)
	}
	added.bits, added.next, list.front = head.bits, tail.cell(), added
	if !head.isFloat() {
		added.wide().ptr = head.ptr
	}
	return added.list()
}

// newBatch returns the first of n cells that are wide enough for a head.
func newBatch(head Value, n int32) *cell {
	if head.isFloat() {
		return &make([]cell, n)[0]
	}
	return &make([]wideCell, n)[0].cell
}
