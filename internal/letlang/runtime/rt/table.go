package rt

import (
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A table is one version of a map, a set or a vector: a trie of keys and values.
//
// Most versions are used only to make the next, and copying a path of the trie
// for each would be most of the cost. So a run of versions shares one transient: a
// mutable trie, which holds the newest version. Each older version keeps the entry that
// undoes its successor's change.
//
// A version is frozen if it is used after it has a successor, if another process uses
// it, or if all its entries are listed. The transient then ends, and the changes are
// undone by copying paths, which gives each version on the way an immutable trie.
// That happens at most once to a version, so however versions are used, each
// change costs amortised logarithmic time.
type table struct {
	facts     facts
	snapshot  atomic.Pointer[snapshot] // nil until it is frozen
	transient *transient
	order     atomic.Pointer[keyOrder] // nil until its least key is wanted

	// The transient's lock guards these, which are set while it has a successor and is not frozen.
	next                 *table
	changedKey, oldValue Value
}

// A transient is the mutable trie that a run of versions shares.
type transient struct {
	author int64 // the id of the process that may change it

	mu     sync.Mutex // guards the rest
	root   *trie
	newest *table // nil once the transient has ended
	// changesLeft bounds the run, since an old version keeps all that follow it alive.
	changesLeft int
}

// A snapshot is a trie that never changes again.
type snapshot struct {
	root     *trie
	contents atomic.Pointer[cell] // nil until needed
}

// The Value of a table holds its size. An empty one points to nothing.
func tableValue(kind Kind, t *table, size int) Value {
	if size == 0 {
		t = nil
	}
	return Value{unsafe.Pointer(t), tagOf(kind) | uint64(size)}
}

func (v Value) table() *table { return (*table)(v.ptr) }

// hashKey returns the hash of a key. Whole numbers are mostly dense, as a
// vector's positions are. With their digits reversed, neighbours fill a node, and
// no two have the same hash.
func hashKey(key Value) uint64 {
	const levels = 4
	if key.IsString() {
		return maphash.String(hashSeed, key.Text())
	}
	if !isSmallWhole(key.Float()) {
		return hash(key)
	}
	position, reversed := uint64(int64(key.Float())), uint64(0)
	for range levels {
		reversed = reversed<<trieBits | position%(1<<trieBits)
		position >>= trieBits
	}
	return position<<(levels*trieBits) | reversed
}

// lockTransient locks the transient, if the process may use it for t, and reports whether it did.
func (t *table) lockTransient(p *process) bool {
	if t.transient.author != p.id || t.snapshot.Load() != nil {
		return false
	}
	t.transient.mu.Lock()
	if t.transient.newest == t {
		return true
	}
	t.transient.mu.Unlock()
	return false
}

// lookup returns the value of a key in a map, set or vector, or absent.
func (c Context) lookup(v, key Value) Value {
	t := v.table()
	if t == nil {
		return absent()
	}
	sum := hashKey(key)
	if !t.lockTransient(c.proc) {
		return t.freeze().root.get(sum, key)
	}
	value := t.transient.root.get(sum, key)
	t.transient.mu.Unlock()
	return value
}

// change returns a map, set or vector in which the key has a value, which may be absent.
func (c Context) change(v, key, value Value) Value {
	t, kind, size := v.table(), v.Kind(), v.size()
	// Hashing freezes the tables within the key, so comparing it takes no other lock.
	e := entry{hashKey(key), key, value}
	var shared *transient
	inPlace := t != nil && t.lockTransient(c.proc)
	if inPlace {
		shared = t.transient
	} else {
		shared = c.newTransient(v)
		shared.mu.Lock()
	}
	root, old := shared.root.set(shared, 0, &e)
	changed := &table{transient: shared}
	shared.root, shared.newest = root, changed
	if inPlace {
		t.next, t.changedKey, t.oldValue = changed, e.key, old
	}
	shared.changesLeft--
	if shared.changesLeft == 0 {
		shared.end()
	}
	shared.mu.Unlock()

	if old.isAbsent() {
		size++
	}
	if value.isAbsent() {
		size--
	}
	if t != nil {
		changed.facts.inherit(c, &t.facts, &edit{e.key, old, value})
		changed.inheritOrder(t, kind, size, &edit{e.key, old, value})
	}
	return tableValue(kind, changed, size)
}

// MapOf returns the map of some keys and values. Of those with the same key, the last counts.
func MapOf(entries [][2]Value) Value {
	made := &struct { // in one piece, which is quicker to allocate
		table
		snapshot
		trie
	}{trie: trie{owner: noProcess, entries: make([]entry, 0, min(len(entries), 1<<trieBits))}}
	size := 0
	for _, e := range entries {
		if _, old := made.trie.set(noProcess, 0, &entry{hashKey(e[0]), e[0], e[1]}); old.isAbsent() {
			size++
		}
	}
	made.root, made.transient = &made.trie, noProcess
	made.table.snapshot.Store(&made.snapshot)
	return tableValue(MapKind, &made.table, size)
}

// noProcess is a transient that no process can use.
var noProcess = &transient{}

// newTransient starts a transient from a table. It lasts for long enough that copying
// the whole trie adds little to each change.
func (c Context) newTransient(from Value) *transient {
	shared := &transient{author: c.proc.id, changesLeft: 64 + 4*from.size()}
	if t := from.table(); t != nil {
		shared.root = t.freeze().root
	}
	return shared
}

// end freezes the newest version. The caller holds the lock.
func (shared *transient) end() {
	if shared.newest != nil {
		shared.newest.snapshot.Store(&snapshot{root: shared.root})
		shared.newest, shared.root = nil, nil
	}
}

// freeze returns the entries of t as a trie that never changes.
func (t *table) freeze() *snapshot {
	if s := t.snapshot.Load(); s != nil {
		return s
	}
	shared := t.transient
	shared.mu.Lock()
	defer shared.mu.Unlock()
	shared.end()
	var unfrozen []*table
	for at := t; at.snapshot.Load() == nil; at = at.next {
		unfrozen = append(unfrozen, at)
	}
	for len(unfrozen) > 0 {
		at := unfrozen[len(unfrozen)-1]
		unfrozen = slices.Delete(unfrozen, len(unfrozen)-1, len(unfrozen)) // which lets the collector have it
		undo := entry{hashKey(at.changedKey), at.changedKey, at.oldValue}
		root, _ := at.next.snapshot.Load().root.set(nil, 0, &undo)
		at.snapshot.Store(&snapshot{root: root})
		at.next, at.changedKey, at.oldValue = nil, Value{}, Value{}
	}
	return t.snapshot.Load()
}

// sorted returns, in the order of the keys, the `(key, value)` pairs of a map,
// the keys of a set or the values of a vector. The trie is not empty.
func (s *snapshot) sorted(kind Kind) Value {
	if known := s.contents.Load(); known != nil {
		return known.list()
	}
	var keys, items ListBuilder
	s.root.each(func(e *entry) bool {
		keys.Add(e.key)
		switch kind {
		case MapKind:
			items.Add(Tuple(e.key, e.value))
		case SetKind:
			items.Add(e.key)
		default:
			items.Add(e.value)
		}
		return true
	})
	list := sortBy(items.List(), keys.List())
	s.contents.Store(list.cell())
	return list
}
