package rt

import (
	"cmp"
	"hash/maphash"
	"math/bits"
	"slices"
	"strings"
)

// Equal returns `x = y`. It uses no Go stack for length or depth.
func Equal(x, y Value) bool {
	if x.isFloat() && y.isFloat() {
		return x.Float() == y.Float()
	}
	if x.IsString() {
		return y.EqualsString(x.Text())
	}
	order, settled := equateOutsides(x, y)
	return order == 0 && (settled || compareParts(x, y, equateOutsides) == 0)
}

// equateOutsides is compareOutsides, for when only the equality of two values matters.
// It cannot take one container to equal itself, since that may hold a NaN.
func equateOutsides(x, y Value) (order int, settled bool) {
	switch {
	case x.isNaN() || x.bits != y.bits && !x.IsNumber(): // another kind, length or truth
		return 1, true
	case x == y:
		return 0, !x.hasParts()
	}
	return compareOutsides(x, y)
}

// Compare returns -1, 0 or 1 as x comes before, with or after y in the total
// order of values. Kinds come in the order of their constants. The result is 0
// just where x = y, but that a NaN is the same as any other, and comes first.
// It uses no Go stack for length or depth.
func Compare(x, y Value) int {
	if x.IsNumber() && y.IsNumber() {
		return compareNumbers(x, y)
	}
	if x.IsString() && y.IsString() {
		return strings.Compare(x.Text(), y.Text())
	}
	if order, settled := compareOutsides(x, y); settled {
		return order
	}
	return compareParts(x, y, compareOutsides)
}

// compareOutsides compares two values, unless that depends on their parts.
func compareOutsides(x, y Value) (order int, settled bool) {
	switch {
	case x.IsNumber() && y.IsNumber():
		return compareNumbers(x, y), true
	case x == y:
		return 0, true
	case x.Kind() != y.Kind():
		return cmp.Compare(x.Kind(), y.Kind()), true
	}
	switch x.Kind() {
	case BoolKind:
		return cmp.Compare(x.bits, y.bits), true
	case StringKind, AtomKind:
		return strings.Compare(x.Text(), y.Text()), true
	case PidKind:
		return cmp.Compare(x.process().id, y.process().id), true
	case IOCapKind:
		return cmp.Compare(x.Stream().ID, y.Stream().ID), true
	case RecordKind:
		order = slices.Compare(x.Names(), y.Names())
	case FuncKind:
		order = strings.Compare(x.function().Name, y.function().Name)
		if order == 0 && !x.isPartial() { // Two modules share a name. Functions never move.
			order = cmp.Compare(uintptr(x.ptr), uintptr(y.ptr))
		}
	}
	return order, order != 0
}

// compareParts compares the contents of two values of one kind, item by item.
func compareParts(x, y Value, outsides func(x, y Value) (order int, settled bool)) int {
	// Most keys and priorities are tuples of plain values, which need no stack.
	for i := 0; x.bits == y.bits && x.Is(TupleKind); i++ {
		if i == x.size() {
			return 0
		}
		order, settled := outsides(x.Item(i), y.Item(i))
		if order != 0 {
			return order
		}
		if !settled {
			break
		}
	}
	open := append(make([][2]cursor, 0, 4), [2]cursor{{rest: x.Contents()}, {rest: y.Contents()}})
	for len(open) > 0 {
		xs, ys := &open[len(open)-1][0], &open[len(open)-1][1]
		switch {
		case xs.done() && ys.done():
			open = open[:len(open)-1]
			continue
		case xs.done():
			return -1
		case ys.done():
			return 1
		}
		x, y := xs.next(), ys.next()
		order, settled := outsides(x, y)
		if order != 0 {
			return order
		}
		if !settled {
			open = append(open, [2]cursor{{rest: x.Contents()}, {rest: y.Contents()}})
		}
	}
	return 0
}

// The seed differs from run to run, so no input can be made to collide. Nothing
// that a program sees depends on it.
var (
	hashSeed  = maphash.MakeSeed()
	hashStart = maphash.String(hashSeed, "")
)

// hash returns the same for any two values that [Compare] finds the same. It
// asks each collection in v for its contents, which freezes that.
func hash(v Value) uint64 {
	sum := mix(hashStart, hashOutside(v))
	if !v.hasParts() {
		return sum
	}
	open := append(make([]cursor, 0, 4), cursor{rest: v.Contents()})
	for len(open) > 0 {
		top := &open[len(open)-1]
		if top.done() {
			sum = mix(sum, uint64(top.taken))
			open = open[:len(open)-1]
			continue
		}
		item := top.next()
		sum = mix(sum, hashOutside(item))
		if item.hasParts() {
			open = append(open, cursor{rest: item.Contents()})
		}
	}
	return sum
}

// hashOutside returns a word that stands for v, but for its parts.
func hashOutside(v Value) uint64 {
	switch v.Kind() {
	case NumberKind:
		if n, ok := v.Int64(); ok {
			return uint64(n)
		}
		if v.IsInt() { // A big and a large float are equal if they show the same digits.
			return maphash.String(hashSeed, v.String())
		}
		return ^rank(v)
	case StringKind, AtomKind:
		return v.bits ^ maphash.String(hashSeed, v.Text())
	case PidKind:
		return v.bits ^ uint64(v.process().id)
	case IOCapKind:
		return v.bits ^ uint64(v.Stream().ID)
	case FuncKind:
		return maphash.String(hashSeed, v.function().Name)
	case RecordKind:
		sum := v.bits
		for _, name := range v.Names() {
			sum = mix(sum, maphash.String(hashSeed, name))
		}
		return sum
	}
	return v.bits
}

// mix adds a word to a hash. It takes two rounds for the high bits, which are
// all that tell small numbers apart, to reach every other.
func mix(sum, word uint64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	high, low := bits.Mul64(sum^word, odd)
	high, low = bits.Mul64(high^low, odd)
	return high ^ low
}
