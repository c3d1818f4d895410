package types

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// A Table makes types and remembers what it has found out about them. It is
// not safe for concurrent use. Its methods keep none of the slices they are given.
type Table struct {
	byID       []*Type
	buckets    []ID // the first of each chain, by hash; a Go map makes a check 8% slower
	seed       maphash.Seed
	spare      []Type // allocated ahead, as are spareParts
	spareParts []*Type

	classes int // how many were declared

	query
	memo *memo
}

const maxSize = math.MaxUint16

// NewTable returns a table that holds only the built-in types.
func NewTable() *Table {
	return &Table{
		byID:    []*Type{nil, Never, Term, Unknown, Int, Number, String, Bool, True, False, Atom, Pid, Iocap, AnyList, EmptyList},
		buckets: make([]ID, 256),
		seed:    maphash.MakeSeed(),
		memo:    new(memo),
	}
}

// ByID returns the type with that number, or nil for 0.
func (tb *Table) ByID(id ID) *Type { return tb.byID[id] }

// BoolConst returns True or False.
func BoolConst(v bool) *Type {
	if v {
		return True
	}
	return False
}

// NumberConst returns the class of a number. As nan equals nothing, its type is
// Number. An int beyond the floats, which no literal spells, is just an Int.
func (tb *Table) NumberConst(number rt.Value) *Type {
	v := number.Number()
	switch {
	case math.IsNaN(v):
		return Number
	case number.BigSize() > 128:
		return Int
	case number.IsWide() && !number.IsLargeFloat():
		return tb.intern(KindNumberConst, 0, nil, number.String(), v, nil)
	}
	return tb.intern(KindNumberConst, 0, nil, "", cmp.Or(v, 0), nil) // -0 is 0
}

// StringConst returns the class of one string.
func (tb *Table) StringConst(text string) *Type {
	return tb.intern(KindStringConst, 0, nil, text, 0, nil)
}

// AtomConst returns the class of one atom.
func (tb *Table) AtomConst(text string) *Type {
	return tb.intern(KindAtomConst, 0, nil, text, 0, nil)
}

// Param returns a type parameter. The types in a declaration mention only its
// own parameters, so a name and an index tell them apart.
func (tb *Table) Param(name string, index int) *Type {
	return tb.intern(KindParam, generic, nil, name, float64(index), nil)
}

// List returns list<elem>.
func (tb *Table) List(elem *Type) *Type {
	switch elem {
	case Term:
		return AnyList
	case Never:
		return EmptyList
	}
	return tb.compound(KindList, 0, elem)
}

// Cons returns the type of `[head | tail]`, where tail holds only lists.
func (tb *Table) Cons(head, tail *Type) *Type { return tb.product(KindCons, false, head, tail) }

// Tuple returns the tuples with those items, and with any further ones if isOpen.
func (tb *Table) Tuple(items []*Type, isOpen bool) *Type {
	return tb.product(KindTuple, isOpen, items...)
}

// Record returns the named tuples with those fields, and with any further ones
// if isOpen. It sorts fields in place, and of two with one name keeps the first.
func (tb *Table) Record(fields []Field, isOpen bool) *Type {
	slices.SortStableFunc(fields, func(a, b Field) int { return strings.Compare(a.Name, b.Name) })
	fields = slices.CompactFunc(fields, func(a, b Field) bool { return a.Name == b.Name })
	parts := make([]*Type, 0, 16)
	for _, f := range fields {
		parts = append(parts, tb.AtomConst(f.Name))
	}
	for _, f := range fields {
		parts = append(parts, f.Type)
	}
	return tb.product(KindRecord, isOpen, parts...)
}

// Func returns a signature, which as a class holds the functions of its arity.
func (tb *Table) Func(params []*Type, result *Type) *Type {
	return tb.compound(KindFunc, 0, append(append(make([]*Type, 0, 8), params...), result)...)
}

// Not returns the values outside t.
func (tb *Table) Not(t *Type) *Type {
	switch t.kind {
	case KindTerm:
		return Never
	case KindNever:
		return Term
	case KindUnknown:
		return Unknown
	case KindNot:
		return t.Elem()
	}
	return tb.compound(KindNot, 0, t)
}

// Union returns the values that are in any of members.
func (tb *Table) Union(members ...*Type) *Type { return tb.combine(KindUnion, Never, Term, members) }

// Intersection returns the values that are in all of members.
func (tb *Table) Intersection(members ...*Type) *Type {
	return tb.combine(KindIntersection, Term, Never, members)
}

// combine flattens members and sorts them by ID, so that their order and
// grouping make no difference.
func (tb *Table) combine(kind Kind, neutral, absorbing *Type, members []*Type) *Type {
	flat := make([]*Type, 0, 16)
	for _, m := range members {
		switch {
		case m == absorbing:
			return absorbing
		case m.kind == kind:
			flat = append(flat, m.parts...)
		case m != neutral:
			flat = append(flat, m)
		}
	}
	slices.SortFunc(flat, byID)
	flat = slices.Compact(flat)
	switch len(flat) {
	case 0:
		return neutral
	case 1:
		return flat[0]
	}
	return tb.compound(kind, 0, flat...)
}

func byID(a, b *Type) int { return cmp.Compare(a.id, b.id) }

// product makes a container, which has no value if one of its parts has none.
func (tb *Table) product(kind Kind, isOpen bool, parts ...*Type) *Type {
	if slices.Contains(parts, Never) {
		return Never
	}
	if isOpen {
		return tb.compound(kind, open, parts...)
	}
	return tb.compound(kind, 0, parts...)
}

func (tb *Table) compound(kind Kind, f flags, parts ...*Type) *Type {
	return tb.intern(kind, f, parts, "", 0, nil)
}

// rebuild returns a type like t, with other parts.
func (tb *Table) rebuild(t *Type, parts []*Type) *Type {
	switch t.kind {
	case KindList:
		return tb.List(parts[0])
	case KindCons, KindTuple, KindRecord:
		return tb.product(t.kind, t.Open(), parts...)
	case KindUnion:
		return tb.Union(parts...)
	case KindIntersection:
		return tb.Intersection(parts...)
	case KindNot:
		return tb.Not(parts[0])
	}
	return tb.intern(t.kind, 0, parts, "", 0, t.class)
}

// intern returns the one type with that structure.
func (tb *Table) intern(kind Kind, f flags, parts []*Type, text string, num float64, class *Class) *Type {
	mix := func(h, v uint64) uint64 {
		h = (h ^ v) * 0x9E3779B97F4A7C15
		return h ^ h>>32
	}
	h := mix(uint64(kind)<<8|uint64(f), math.Float64bits(num))
	if text != "" {
		h = mix(h, maphash.String(tb.seed, text))
	}
	if class != nil {
		h = mix(h, uint64(class.serial))
	}
	size := 1
	for _, p := range parts {
		h = mix(h, uint64(p.id))
		size += int(p.size)
		f |= p.flags &^ open
	}
	h = mix(h, 0) // Small numbers differ only in high bits, which take two rounds to reach the lowest.
	for t := tb.byID[*tb.bucket(uint32(h))]; t != nil; t = tb.byID[t.next] {
		if t.kind == kind && t.flags == f && t.num == num && t.class == class && t.text == text && slices.Equal(t.parts, parts) {
			return t
		}
	}

	t := &allocate(&tb.spare, 1)[0]
	*t = Type{id: ID(len(tb.byID)), hash: uint32(h), size: uint16(min(size, maxSize)), kind: kind, flags: f, text: text, num: num, class: class}
	t.parts = allocate(&tb.spareParts, len(parts))
	copy(t.parts, parts)
	t.bounds = t.computeBounds()
	tb.byID = append(tb.byID, t)
	unchained := tb.byID[t.id:]
	if 2*len(tb.byID) > len(tb.buckets) {
		tb.buckets, unchained = make([]ID, 4*len(tb.buckets)), tb.byID[EmptyList.id+1:]
	}
	for _, t := range unchained {
		first := tb.bucket(t.hash)
		t.next, *first = *first, t.id
	}
	return t
}

func (tb *Table) bucket(hash uint32) *ID { return &tb.buckets[hash&uint32(len(tb.buckets)-1)] }

// allocate cuts n elements from a slab, which it renews when that runs out.
func allocate[T any](slab *[]T, n int) []T {
	if len(*slab) < n {
		*slab = make([]T, max(n, 128))
	}
	taken := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return taken
}
