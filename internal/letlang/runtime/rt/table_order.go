package rt

// A loop that takes the least key out of a map or a set must not sort it at each
// step. So what is known of the order of a table's keys passes to the next version.

// A keyOrder is a heap of all the keys of a table, and of some that it has lost.
type keyOrder struct {
	keys *heap
	size int
}

// inheritOrder takes over what is known of a table that differs by an edit: its heap of
// keys, and the rest of its sorted entries if the edit removed the first.
func (t *table) inheritOrder(from *table, kind Kind, size int, e *edit) {
	if order := from.order.Load(); order != nil && order.size <= 2*size {
		if e.old.isAbsent() {
			order = &keyOrder{order.keys.push(e.key), order.size + 1}
		}
		t.order.Store(order)
	}
	if s := from.snapshot.Load(); s != nil && e.new.isAbsent() && kind != VectorKind && s.contents.Load() != nil {
		sorted := s.contents.Load().list()
		first := sorted.Head()
		if kind == MapKind {
			first = first.Item(0)
		}
		if sameKey(first, e.key) {
			t.freeze().contents.Store(sorted.Tail().cell())
		}
	}
}

// leastKey returns that of a map or a set that is not empty.
func (c Context) leastKey(v Value) Value {
	order := v.table().order.Load()
	if order == nil {
		order = &keyOrder{size: v.size()}
		for key := range v.eachEntry {
			order.keys = order.keys.push(key)
		}
	}
	for c.lookup(v, order.keys.item).isAbsent() {
		order = &keyOrder{order.keys.left.merge(order.keys.right), order.size - 1}
	}
	v.table().order.Store(order)
	return order.keys.item
}
