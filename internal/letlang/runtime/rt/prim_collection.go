package rt

import "strconv"

func valueOrNotFound(v Value) Value {
	if v.isAbsent() {
		return refusal("not_found")
	}
	return success(v)
}

func valueOr(v, fallback Value) Value {
	if v.isAbsent() {
		return fallback
	}
	return v
}

// PrimSize is `size: (collection) -> int`.
func PrimSize(_ Context, collection Value) (Value, *Exception) {
	return Int(collection.size()), nil
}

// PrimContents is `contents: (collection) -> list`.
func PrimContents(_ Context, collection Value) (Value, *Exception) { return collection.contents(), nil }

// PrimMapNew is `map_new: () -> map`.
func PrimMapNew(Context) (Value, *Exception) { return tableValue(MapKind, nil, 0), nil }

// PrimMapPut is `map_put: (map, term, term) -> map`.
func PrimMapPut(c Context, m, key, value Value) (Value, *Exception) {
	return c.change(m, key, value), nil
}

// PrimMapGet is `map_get: (map, term) -> (@ok, term) | (@error, @not_found)`.
func PrimMapGet(c Context, m, key Value) (Value, *Exception) {
	return valueOrNotFound(c.lookup(m, key)), nil
}

// PrimMapGetOr is `map_get_or: (map, term, term) -> term`.
func PrimMapGetOr(c Context, m, key, fallback Value) (Value, *Exception) {
	return valueOr(c.lookup(m, key), fallback), nil
}

// PrimHasKey is `has_key: (map | set, term) -> bool`.
func PrimHasKey(c Context, table, key Value) (Value, *Exception) {
	return Bool(!c.lookup(table, key).isAbsent()), nil
}

// PrimRemoveKey is `remove_key<t>: (t, term) -> t`, for a map or a set.
func PrimRemoveKey(c Context, table, key Value) (Value, *Exception) {
	return c.change(table, key, absent()), nil
}

// PrimSetNew is `set_new: () -> set`.
func PrimSetNew(Context) (Value, *Exception) { return tableValue(SetKind, nil, 0), nil }

// PrimSetPut is `set_put: (set, term) -> set`.
func PrimSetPut(c Context, set, item Value) (Value, *Exception) {
	return c.change(set, item, Value{}), nil
}

// PrimVectorNew is `vector_new: () -> vector`.
func PrimVectorNew(Context) (Value, *Exception) { return tableValue(VectorKind, nil, 0), nil }

func (v Value) hasPosition(position Value) bool {
	return position.Number() >= 0 && position.Number() < float64(v.size())
}

func (c Context) itemAt(vector, position Value) Value {
	if !vector.hasPosition(position) {
		return absent()
	}
	return c.lookup(vector, position)
}

func outOfRange(subject string, vector, position Value) *Exception {
	return mismatch("range_error", subject, "a position in a vector of size "+strconv.Itoa(vector.size()), Brief(position))
}

// PrimVectorGet is `vector_get: (vector, int) -> (@ok, term) | (@error, @not_found)`.
func PrimVectorGet(c Context, vector, position Value) (Value, *Exception) {
	return valueOrNotFound(c.itemAt(vector, position)), nil
}

// PrimVectorGetOr is `vector_get_or: (vector, int, term) -> term`.
func PrimVectorGetOr(c Context, vector, position, fallback Value) (Value, *Exception) {
	return valueOr(c.itemAt(vector, position), fallback), nil
}

// PrimVectorPut is `vector_put: (vector, int, term) -> vector`.
func PrimVectorPut(c Context, vector, position, item Value) (Value, *Exception) {
	if !vector.hasPosition(position) {
		return Value{}, outOfRange("`put`", vector, position)
	}
	return c.change(vector, position, item), nil
}

// PrimVectorPush is `vector_push: (vector, term) -> vector`.
func PrimVectorPush(c Context, vector, item Value) (Value, *Exception) {
	return c.change(vector, Int(vector.size()), item), nil
}

// PrimVectorPop is `vector_pop: (vector) -> (@ok, term, vector) | (@error, @empty)`.
func PrimVectorPop(c Context, vector Value) (Value, *Exception) {
	if vector.size() == 0 {
		return refusal("empty"), nil
	}
	last := Int(vector.size() - 1)
	item := c.lookup(vector, last)
	return Tuple(OK(), item, c.change(vector, last, absent())), nil
}

// PrimHeapNew is `heap_new: () -> heap`.
func PrimHeapNew(Context) (Value, *Exception) { return heapValue(nil, 0), nil }

// PrimHeapPush is `heap_push: (heap, term) -> heap`.
func PrimHeapPush(c Context, v, item Value) (Value, *Exception) {
	added := newHeapItem(item)
	pushed := v.heap().push(&added)
	if v.size() > 0 {
		pushed.facts.inherit(c, &v.heap().facts, &edit{item, absent(), item})
	}
	return heapValue(pushed, v.size()+1), nil
}

// PrimHeapPeek is `heap_peek: (heap) -> (@ok, term) | (@error, @empty)`.
func PrimHeapPeek(_ Context, v Value) (Value, *Exception) {
	if v.size() == 0 {
		return refusal("empty"), nil
	}
	return success(v.heap().item), nil
}

// PrimHeapPop is `heap_pop: (heap) -> (@ok, term, heap) | (@error, @empty)`.
func PrimHeapPop(c Context, v Value) (Value, *Exception) {
	h := v.heap()
	if h == nil {
		return refusal("empty"), nil
	}
	rest := h.left.merge(h.right)
	if rest != nil {
		rest.facts.inherit(c, &h.facts, &edit{h.item, h.item, absent()})
	}
	return Tuple(OK(), h.item, heapValue(rest, v.size()-1)), nil
}
