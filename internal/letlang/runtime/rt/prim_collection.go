package rt

import "strconv"

// A set is a map whose values are 0, and a vector is a map from its positions, so they share primitives.

func PrimSize(_ Context, collection Value) (Value, *Exception) {
	return Int(collection.size()), nil
}

func PrimContents(_ Context, collection Value) (Value, *Exception) { return collection.Contents(), nil }

func PrimMapNew(Context) (Value, *Exception) { return tableValue(MapKind, nil, 0), nil }

func PrimMapPut(c Context, m, key, value Value) (Value, *Exception) {
	return c.change(m, key, value), nil
}

func PrimGet(c Context, m, key Value) (Value, *Exception) {
	if v := c.lookup(m, key); !v.isAbsent() {
		return Success(v), nil
	}
	return Refusal("not_found"), nil
}

func PrimGetOr(c Context, m, key, fallback Value) (Value, *Exception) {
	if v := c.lookup(m, key); !v.isAbsent() {
		return v, nil
	}
	return fallback, nil
}

func PrimHasKey(c Context, table, key Value) (Value, *Exception) {
	return Bool(!c.lookup(table, key).isAbsent()), nil
}

func PrimRemoveKey(c Context, table, key Value) (Value, *Exception) {
	return c.change(table, key, absent()), nil
}

func PrimPop(c Context, table Value) (Value, *Exception) {
	if table.size() == 0 {
		return Refusal("empty"), nil
	}
	key := c.leastKey(table)
	item := key
	if table.Is(MapKind) {
		item = Tuple(key, c.lookup(table, key))
	}
	return Tuple(OK(), item, c.change(table, key, absent())), nil
}

func PrimPutField(_ Context, record, name, value Value) (Value, *Exception) {
	if _, err := Select(record, name.Text()); err != nil {
		return Value{}, err
	}
	changed := record.shape().Record(record.Items()...)
	changed.Items()[record.Names().Index(name.Text())] = value
	return changed, nil
}

func PrimSetNew(Context) (Value, *Exception) { return tableValue(SetKind, nil, 0), nil }

func PrimSetPut(c Context, set, item Value) (Value, *Exception) {
	return c.change(set, item, Value{}), nil
}

func PrimUnique(c Context, items Value) (Value, *Exception) {
	var kept ListBuilder
	seen := tableValue(SetKind, nil, 0)
	for item := range items.All() {
		if seen = c.change(seen, item, Value{}); seen.size() > kept.count {
			kept.Add(item)
		}
	}
	return kept.List(), nil
}

func PrimVectorNew(Context) (Value, *Exception) { return tableValue(VectorKind, nil, 0), nil }

func PrimVectorPut(c Context, vector, position, item Value) (Value, *Exception) {
	if position.Number() < 0 || position.Number() >= float64(vector.size()) {
		return Value{}, mismatch("range_error", "`put`", "a position in a vector of size "+strconv.Itoa(vector.size()), Brief(position))
	}
	return c.change(vector, position, item), nil
}

func PrimVectorPush(c Context, vector, item Value) (Value, *Exception) {
	return c.change(vector, Int(vector.size()), item), nil
}

func PrimVectorPop(c Context, vector Value) (Value, *Exception) {
	if vector.size() == 0 {
		return Refusal("empty"), nil
	}
	last := Int(vector.size() - 1)
	item := c.lookup(vector, last)
	return Tuple(OK(), item, c.change(vector, last, absent())), nil
}

func PrimHeapNew(Context) (Value, *Exception) { return heapValue(nil, 0), nil }

func PrimHeapPush(c Context, v, item Value) (Value, *Exception) {
	pushed := v.heap().push(item)
	if v.size() > 0 {
		pushed.facts.inherit(c, &v.heap().facts, &edit{item, absent(), item})
	}
	return heapValue(pushed, v.size()+1), nil
}

func PrimHeapPeek(_ Context, v Value) (Value, *Exception) {
	if v.size() == 0 {
		return Refusal("empty"), nil
	}
	return Success(v.heap().item), nil
}

func PrimHeapPop(c Context, v Value) (Value, *Exception) {
	h := v.heap()
	if h == nil {
		return Refusal("empty"), nil
	}
	rest := h.left.merge(h.right)
	if rest != nil {
		rest.facts.inherit(c, &h.facts, &edit{h.item, h.item, absent()})
	}
	return Tuple(OK(), h.item, heapValue(rest, v.size()-1)), nil
}
