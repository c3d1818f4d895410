package rt

import (
	"cmp"
	"math"
	"slices"
)

func PrimSort(_ Context, items, keys Value) (Value, *Exception) { return sortBy(items, keys), nil }

// A sorted is a cell of the list that is being sorted.
type sorted struct {
	rank uint64 // of its key, if all are floats, and otherwise its position
	cell *cell
}

// sortBy sorts items by the keys at the same positions, and keeps the order of
// those whose keys are the same.
func sortBy(items, keys Value) Value {
	count, allFloats := 0, true
	for key := range keys.All() {
		count, allFloats = count+1, allFloats && key.isFloat()
	}
	entries := make([]sorted, 0, count)
	for key := range keys.All() {
		entries, items = append(entries, sorted{rank(key), items.cell()}), items.Tail()
	}
	if allFloats {
		entries = radixSort(entries)
	} else {
		byPosition := slices.AppendSeq(make([]Value, 0, count), keys.All())
		for i := range entries {
			entries[i].rank = uint64(i)
		}
		// Breaking ties by position is stable, and unlike slices.SortStableFunc it is n log n.
		slices.SortFunc(entries, func(a, b sorted) int {
			return cmp.Or(Compare(byPosition[a.rank], byPosition[b.rank]), cmp.Compare(a.rank, b.rank))
		})
	}
	var list ListBuilder
	for _, e := range entries {
		list.Add(e.cell.head())
	}
	return list.List()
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

// radixSort sorts stably by each byte of the ranks in turn, from the lowest. It
// skips those in which all agree, as ints do in several.
func radixSort(entries []sorted) []sorted {
	var differing uint64
	for _, e := range entries {
		differing |= e.rank ^ entries[0].rank
	}
	spare := make([]sorted, len(entries))
	for shift := 0; shift < 64; shift += 8 {
		if byte(differing>>shift) == 0 {
			continue
		}
		var next [256]int // first how many have each byte, then where the next one goes
		for _, e := range entries {
			next[byte(e.rank>>shift)]++
		}
		total := 0
		for b, count := range &next {
			next[b], total = total, total+count
		}
		for _, e := range entries {
			b := byte(e.rank >> shift)
			spare[next[b]] = e
			next[b]++
		}
		entries, spare = spare, entries
	}
	return entries
}
