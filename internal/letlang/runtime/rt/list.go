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
