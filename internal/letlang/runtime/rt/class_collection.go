package rt

// A collection remembers its classes as a list does. A changed one shares no
// cell with the old, so it takes over each answer that the change settles.

// testCollection tests every item of a collection of the right kind.
func (k *Class) testCollection(c Context, v Value) (bool, *Exception) {
	holds := true
	var err *Exception
	for key, value := range v.eachEntry {
		holds, err = k.admits(c, key, value)
		if !holds {
			break
		}
	}
	if err == nil {
		v.facts().learn(k, holds, nil)
	}
	return holds, err
}

// eachEntry yields the keys and values of a collection that is not empty, in no
// set order. An item of a heap is both.
func (v Value) eachEntry(yield func(key, value Value) bool) {
	if v.Kind() == HeapKind {
		v.heap().each(func(item Value) bool { return yield(item, item) })
	} else {
		v.table().freeze().root.each(func(e *entry) bool { return yield(e.key, e.value) })
	}
}

// admits reports whether a collection of class k may hold an entry.
func (k *Class) admits(c Context, key, value Value) (bool, *Exception) {
	switch Kind(k.index) {
	case SetKind:
		return k.parts[0].Test(c, key)
	case MapKind:
		if ok, err := k.parts[0].Test(c, key); !ok {
			return false, err
		}
		return k.parts[1].Test(c, value)
	}
	return k.parts[0].Test(c, value)
}

// An edit is how a collection differs from another: at one key, whose old value is
// absent if it was added, and whose new one is if it was removed.
type edit struct{ key, old, new Value }

// inherit takes over the facts of a collection that differs by an edit.
func (f *facts) inherit(c Context, old *facts, e *edit) {
	if known := old.newest.Load(); known != nil {
		f.newest.Store(known.after(c, e))
	}
}

// after returns what the facts say of the edited collection.
func (f *fact) after(c Context, e *edit) *fact {
	if f == nil {
		return nil
	}
	older := f.older.after(c, e)
	holds, known := f.settles(c, e)
	switch {
	case !known:
		return older
	case older == f.older && holds == f.holds:
		return f
	case older != nil:
		return &fact{f.class, holds, older, older.count + 1}
	case holds:
		return &f.class.yes
	}
	return &f.class.no
}

// settles reports whether the edited collection is in the fact's class. That is not
// known once an entry that kept it out has gone, nor after an exception.
func (f *fact) settles(c Context, e *edit) (holds, known bool) {
	if !e.new.isAbsent() {
		if fits, err := f.class.admits(c, e.key, e.new); !fits {
			return false, err == nil
		}
	}
	if f.holds || e.old.isAbsent() {
		return f.holds, true
	}
	fitted, _ := f.class.admits(c, e.key, e.old)
	return false, fitted
}
