package rt

import (
	"hash/maphash"
	"math/bits"
)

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
	open := append(make([]cursor, 0, 4), cursor{rest: v.contents()})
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
			open = append(open, cursor{rest: item.contents()})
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
		return v.bits ^ uint64(v.IOCap().id)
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
