package rt

import (
	"slices"
	"strings"
	"unsafe"
)

// A tuple points to an array of values. Slot 0 holds the facts that class
// tests have learnt about it, and the items follow. A record is laid out in
// the same way, with its shape in a last slot.

// Tuple returns the tuple of items.
func Tuple(items ...Value) Value {
	if len(items) == 2 { // An array of a known size is the quicker to allocate and fill.
		return TupleIn([]Value{{}, items[0], items[1]})
	}
	slots := make([]Value, len(items)+1)
	copy(slots[1:], items)
	return TupleIn(slots)
}

// TupleIn returns the tuple that takes over slots: a zero Value, and then the items.
func TupleIn(slots []Value) Value {
	return Value{unsafe.Pointer(&slots[0]), tupleTag | uint64(len(slots)-1)}
}

// IsTuple reports whether v is a tuple of exactly n items.
func (v Value) IsTuple(n int) bool { return v.bits == tupleTag|uint64(n) }

// IsTupleOfAtLeast reports whether v is a tuple of n items or more.
func (v Value) IsTupleOfAtLeast(n int) bool {
	return v.bits >= tupleTag|uint64(n) && v.bits <= tupleTag|lengthMask
}

// Item returns item i of a tuple, counted from 0.
func (v Value) Item(i int) Value {
	return *(*Value)(unsafe.Add(v.ptr, uintptr(i+1)*unsafe.Sizeof(v)))
}

// Items returns the items of a tuple, or those of a record in the order of
// its names. The caller must not change them.
func (v Value) Items() []Value {
	return unsafe.Slice((*Value)(v.ptr), v.bits&lengthMask+1)[1:]
}

// A Shape is the field names of a record: sorted, and all different.
type Shape []string

// Record returns the record whose items are given in the order of its shape.
func (s *Shape) Record(items ...Value) Value {
	slots := make([]Value, len(items)+2)
	copy(slots[1:], items)
	slots[len(slots)-1].ptr = unsafe.Pointer(s)
	return Value{unsafe.Pointer(&slots[0]), recordTag | uint64(len(items))}
}

// A Field is a name and its value.
type Field struct {
	Name  string
	Value Value
}

// Record returns the record of fields, which have different names, in any order.
func Record(fields ...Field) Value {
	fields = slices.Clone(fields)
	slices.SortFunc(fields, func(a, b Field) int { return strings.Compare(a.Name, b.Name) })
	shape, items := make(Shape, len(fields)), make([]Value, len(fields))
	for i, f := range fields {
		shape[i], items[i] = f.Name, f.Value
	}
	return shape.Record(items...)
}

// IsRecord reports whether v is a record.
func (v Value) IsRecord() bool { return v.bits>>lengthBits == recordTag>>lengthBits }

// IsRecordOf reports whether v is a record of exactly n fields.
func (v Value) IsRecordOf(n int) bool { return v.bits == recordTag|uint64(n) }

// Names returns a record's field names. The caller must not change them.
func (v Value) Names() Shape { return *v.shape() }

func (v Value) shape() *Shape { return (*Shape)(v.Item(v.size()).ptr) }

// HasField reports whether v, of any kind, is a record with that field.
func (v Value) HasField(name string) bool { return v.IsRecord() && v.Names().Index(name) >= 0 }

// Field returns a field that the record v is known to have.
func (v Value) Field(name string) Value { return v.Item(v.Names().Index(name)) }

// Index returns the position of a name, or -1.
func (s Shape) Index(name string) int {
	if len(s) <= 16 {
		return slices.Index(s, name)
	}
	if i, found := slices.BinarySearch(s, name); found {
		return i
	}
	return -1
}
