package rt

// Maps, sets, vectors, heaps and partial functions are opaque to patterns. To
// equality, order, hashing and display, each is its kind and its contents: a
// plain value that does not depend on how it was built.

func (v Value) isContainer() bool { return v.bits >= tupleTag && v.bits <= listTag }

func (v Value) isCollection() bool { return v.bits >= mapTag && v.bits < classTag }

func (v Value) isPartial() bool {
	return v.bits == funcTag && v.function().madeOf.IsTuple(partialParts)
}

// hasParts reports whether v holds other values.
func (v Value) hasParts() bool {
	return v.bits >= tupleTag && (v.isContainer() || v.isCollection() || v.isPartial())
}

// Contents returns a tuple, record or list that stands for a value with parts.
func (v Value) Contents() Value {
	switch {
	case v.isContainer():
		return v
	case v.isPartial():
		return v.function().madeOf
	case v.size() == 0:
		return Empty()
	case v.Kind() == HeapKind:
		return v.heap().sorted()
	}
	return v.table().freeze().sorted(v.Kind())
}

// size returns the number of items in a collection.
func (v Value) size() int { return int(v.bits & lengthMask) }

// collectionNames holds what programs call each kind of collection.
var collectionNames = [...]string{MapKind: "map", SetKind: "set", VectorKind: "vector", HeapKind: "heap"}

// A cursor goes through the items of a tuple, record or list.
type cursor struct {
	rest  Value // the container, or what is left of a list
	taken int
}

func (c *cursor) done() bool {
	if c.rest.IsList() {
		return c.rest.IsEmpty()
	}
	return c.taken == c.rest.size()
}

func (c *cursor) next() Value {
	v := c.rest
	c.taken++
	if v.IsList() {
		c.rest = v.Tail()
		return v.Head()
	}
	return v.Item(c.taken - 1)
}
