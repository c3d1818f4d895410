// Package bitset holds sets of small numbers, such as those of tokens.
package bitset

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// A Set has a bit for each number. The sets that a method combines must have the same length.
type Set []uint64

// Words returns the length of a set of the numbers below n.
func Words(n int) int { return (n + 63) / 64 }

// New returns an empty set with room for the numbers below n.
func New(n int) Set { return make(Set, Words(n)) }

// Has reports whether n is in the set.
func (s Set) Has(n int) bool { return s[n/64]>>(n%64)&1 != 0 }

// Add puts n in the set.
func (s Set) Add(n int) { s[n/64] |= 1 << (n % 64) }

// Remove takes n out of the set.
func (s Set) Remove(n int) { s[n/64] &^= 1 << (n % 64) }

// IsEmpty reports whether the set has no number.
func (s Set) IsEmpty() bool { return !s.Meets(s) }

// All yields the set's numbers, lowest first.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Merge adds the numbers of another set, and reports whether any was new.
func (s Set) Merge(other Set) bool {
	var gained uint64
	for i, word := range other {
		gained |= word &^ s[i]
		s[i] |= word
	}
	return gained != 0
}

// MergeWithin is like Merge, but adds only the numbers that are also in a mask.
func (s Set) MergeWithin(other, mask Set) bool {
	var gained uint64
	for i, word := range other {
		gained |= word & mask[i] &^ s[i]
		s[i] |= word & mask[i]
	}
	return gained != 0
}

// Meets reports whether two sets share a number.
func (s Set) Meets(other Set) bool {
	for i, word := range other {
		if word&s[i] != 0 {
			return true
		}
	}
	return false
}

// Within returns a new set of the numbers that are also in another.
func (s Set) Within(other Set) Set {
	common := make(Set, len(s))
	common.MergeWithin(s, other)
	return common
}

// Without returns a new set of the numbers that are not in another.
func (s Set) Without(other Set) Set {
	rest := slices.Clone(s)
	for i, word := range other {
		rest[i] &^= word
	}
	return rest
}

// AppendKey appends bytes that differ for any two sets of one length.
func (s Set) AppendKey(key []byte) []byte {
	for _, word := range s {
		key = binary.AppendUvarint(key, word)
	}
	return key
}

// Window returns the 64 bits from a number on. Those past the set's end are zero.
func (s Set) Window(from int) uint64 {
	word, shift := uint(from)/64, uint(from)%64
	var window uint64
	if word < uint(len(s)) {
		window = s[word] >> shift
	}
	if word+1 < uint(len(s)) {
		window |= s[word+1] << (64 - shift)
	}
	return window
}
