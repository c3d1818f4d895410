package rt

import "unsafe"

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
