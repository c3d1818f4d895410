package rt

import (
	"cmp"
	"math"
	"slices"
)

func PrimSort(_ Context, items, keys Value) (Value, *Exception) { return sortBy(items, keys), nil }

// sortBy sorts items by the keys at the same positions, and keeps the order of
// those whose keys are the same.
func sortBy(items, keys Value) Value {
	count, allFloats := 0, true
	for key := range keys.All() {
		count++
		allFloats = allFloats && key.isFloat()
	}
	if allFloats {
		return itemsOf(radixSort(keyItems(items, keys, count, rank)))
	}

	// Breaking ties by position is stable, and unlike slices.SortStableFunc it is n log n.
	type numbered struct {
		value    Value
		position int
	}
	position := 0
	entries := keyItems(items, keys, count, func(key Value) numbered {
		position++
		return numbered{key, position}
	})
	slices.SortFunc(entries, func(a, b keyed[numbered]) int {
		return cmp.Or(Compare(a.key.value, b.key.value), a.key.position-b.key.position)
	})
	return itemsOf(entries)
}

// A keyed is the head of a cell, and what to sort it by.
type keyed[K any] struct {
	key  K
	cell *cell
}

func keyItems[K any](items, keys Value, count int, convert func(Value) K) []keyed[K] {
	entries := make([]keyed[K], 0, count)
	for key := range keys.All() {
		entries, items = append(entries, keyed[K]{convert(key), items.cell()}), items.Tail()
	}
	return entries
}

func itemsOf[K any](entries []keyed[K]) Value {
	var items ListBuilder
	for _, e := range entries {
		items.Add(e.cell.head())
	}
	return items.List()
}

// rank returns an integer that is ordered as a number is, with nan first.
func rank(number Value) uint64 {
	switch x := number.Number(); {
	case x >= 0:
		return math.Float64bits(x) | 1<<63 // which makes -0 and 0 the same
	case x < 0:
		return ^math.Float64bits(x)
	}
	return 0
}

// radixSort sorts stably by each byte of the keys in turn, from the lowest. It
// skips those in which all agree, as ints do in several.
func radixSort(entries []keyed[uint64]) []keyed[uint64] {
	var differing uint64
	for _, e := range entries {
		differing |= e.key ^ entries[0].key
	}
	spare := make([]keyed[uint64], len(entries))
	for shift := 0; shift < 64; shift += 8 {
		if byte(differing>>shift) == 0 {
			continue
		}
		var next [256]int // first how many have each byte, then where the next one goes
		for _, e := range entries {
			next[byte(e.key>>shift)]++
		}
		total := 0
		for b, count := range &next {
			next[b], total = total, total+count
		}
		for _, e := range entries {
			b := byte(e.key >> shift)
			spare[next[b]] = e
			next[b]++
		}
		entries, spare = spare, entries
	}
	return entries
}
