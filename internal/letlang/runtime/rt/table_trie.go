package rt

import (
	"math/bits"
	"slices"
)

// A trie is a node of a hash array mapped trie. Each level takes trieBits of the
// hash, from the lowest, as the number of a slot, which is empty or holds an
// entry or a child. A node below the last level lists entries whose hashes are
// the same. The empty trie is nil.
type trie struct {
	entrySlots, childSlots uint32     // a bit for each slot that holds one
	owner                  *transient // the only one that may change it; may be nil
	entries                []entry
	children               []*trie
}

type entry struct {
	hash       uint64
	key, value Value
}

const trieBits, hashBits = 5, 64

// absent is what a trie has for a key that it lacks. It is no Letlang value.
func absent() Value { return Value{bits: absentTag} }

func (v Value) isAbsent() bool { return v.bits == absentTag }

func slotOf(hash uint64, shift uint) uint32 {
	return 1 << (hash >> (shift % hashBits) % (1 << trieBits))
}

// slotIndex returns how many of the slots come before one.
func slotIndex(slots, slot uint32) int { return bits.OnesCount32(slots & (slot - 1)) }

func (e *entry) is(hash uint64, key Value) bool {
	return e.hash == hash && (e.key == key || sameKey(e.key, key))
}

func sameKey(x, y Value) bool {
	if x.IsString() {
		return y.EqualsString(x.Text())
	}
	return Compare(x, y) == 0
}

// get returns the value of a key, or absent.
func (t *trie) get(hash uint64, key Value) Value {
	if t == nil {
		return absent()
	}
	for shift := uint(0); shift < hashBits; shift += trieBits {
		slot := slotOf(hash, shift)
		if t.childSlots&slot != 0 {
			t = t.children[slotIndex(t.childSlots, slot)]
			continue
		}
		if t.entrySlots&slot != 0 {
			if e := &t.entries[slotIndex(t.entrySlots, slot)]; e.is(hash, key) {
				return e.value
			}
		}
		return absent()
	}
	if i := t.listed(hash, key); i >= 0 {
		return t.entries[i].value
	}
	return absent()
}

// listed returns the index of a key in a node below the last level, or -1.
func (t *trie) listed(hash uint64, key Value) int {
	return slices.IndexFunc(t.entries, func(e entry) bool { return e.is(hash, key) })
}

// ownedBy returns t if the owner may change it, and otherwise a copy that it may.
func (t *trie) ownedBy(owner *transient) *trie {
	switch {
	case t == nil:
		return &trie{owner: owner}
	case t.owner == owner && owner != nil:
		return t
	}
	return &trie{t.entrySlots, t.childSlots, owner, slices.Clone(t.entries), slices.Clone(t.children)}
}

// set returns the trie with the entry, or without its key if its value is
// absent, and the value that the key had. It changes the nodes that belong to
// the owner, and copies any other. If it had the key, e.key becomes the one that
// it held, which may be the other zero.
func (t *trie) set(owner *transient, shift uint, e *entry) (changed *trie, old Value) {
	t = t.ownedBy(owner)
	if shift >= hashBits {
		return t, t.setListed(e)
	}
	slot := slotOf(e.hash, shift)
	if t.childSlots&slot != 0 {
		i := slotIndex(t.childSlots, slot)
		child, old := t.children[i].set(owner, shift+trieBits, e)
		t.children[i] = child
		if len(child.entries) == 1 && child.childSlots == 0 {
			t.childSlots, t.children = t.childSlots&^slot, slices.Delete(t.children, i, i+1)
			t.addEntry(slot, child.entries[0])
		}
		return t, old
	}
	i := slotIndex(t.entrySlots, slot)
	taken := t.entrySlots&slot != 0
	switch {
	case taken && t.entries[i].is(e.hash, e.key):
		e.key, old = t.entries[i].key, t.entries[i].value
		t.entries[i].value = e.value
		if e.value.isAbsent() {
			t.removeEntry(slot)
		}
		return t, old
	case e.value.isAbsent():
	case taken:
		child := pairTrie(owner, shift+trieBits, t.entries[i], *e)
		t.removeEntry(slot)
		t.children = slices.Insert(t.children, slotIndex(t.childSlots, slot), child)
		t.childSlots |= slot
	default:
		t.addEntry(slot, *e)
	}
	return t, absent()
}

func (t *trie) addEntry(slot uint32, e entry) {
	old := t.entries
	t.entries = slices.Insert(old, slotIndex(t.entrySlots, slot), e)
	if len(old) == cap(old) { // They have moved, and a pair's own room must keep nothing alive.
		clear(old)
	}
	t.entrySlots |= slot
}

func (t *trie) removeEntry(slot uint32) {
	i := slotIndex(t.entrySlots, slot)
	t.entries = slices.Delete(t.entries, i, i+1)
	t.entrySlots &^= slot
}

// pairTrie returns the node of two entries whose keys differ.
func pairTrie(owner *transient, shift uint, a, b entry) *trie {
	slotA, slotB := slotOf(a.hash, shift), slotOf(b.hash, shift)
	if slotA == slotB && shift < hashBits {
		return &trie{childSlots: slotA, owner: owner, children: []*trie{pairTrie(owner, shift+trieBits, a, b)}}
	}
	if slotA > slotB {
		a, b = b, a
	}
	pair := &struct { // Most nodes are pairs, and in one piece they are one fetch from memory.
		trie
		room [2]entry
	}{trie{entrySlots: slotA | slotB, owner: owner}, [2]entry{a, b}}
	pair.entries = pair.room[:]
	return &pair.trie
}

// setListed is set, for a node below the last level that may be changed.
func (t *trie) setListed(e *entry) (old Value) {
	old = absent()
	if i := t.listed(e.hash, e.key); i >= 0 {
		e.key, old = t.entries[i].key, t.entries[i].value
		t.entries = slices.Delete(t.entries, i, i+1)
	}
	if !e.value.isAbsent() {
		t.entries = append(t.entries, *e)
	}
	return old
}

// each yields the entries in no set order, and reports whether it came to their end.
func (t *trie) each(yield func(*entry) bool) bool {
	for i := range t.entries {
		if !yield(&t.entries[i]) {
			return false
		}
	}
	for _, child := range t.children {
		if !child.each(yield) {
			return false
		}
	}
	return true
}
