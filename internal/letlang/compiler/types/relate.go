package types

import "slices"

// Within and Disjoint take both types apart, unfolding classes as they go.
//
// Values are finite, and a class recurs only through a container. So a question
// that comes up again while it is open is about smaller values, and by
// induction may be taken as true. If it then turns out false, whatever was
// concluded in the meantime is forgotten.
//
// Classes can unfold without end, as in `t<a>: class[(t<list<a>>,)]`. Each
// query has a fixed budget, past which it answers "not certain".
const (
	maxSteps = 2000
	maxDepth = 200
)

// query is the state of the relations.
type query struct {
	assumed       []queryKey // true in the memo, provided that the open questions are
	budget, depth int
}

// Within reports whether every value of a is certainly in b.
func (tb *Table) Within(a, b *Type) bool {
	tb.budget = maxSteps
	return tb.within(a, b)
}

// Disjoint reports whether certainly no value is in both a and b.
func (tb *Table) Disjoint(a, b *Type) bool {
	tb.budget = maxSteps
	return tb.disjoint(a, b)
}

// Empty reports whether t certainly has no value.
func (tb *Table) Empty(t *Type) bool { return tb.Disjoint(t, t) }

func (tb *Table) within(a, b *Type) bool {
	switch {
	case a.may&^b.all == 0, a == b && a.flags&hasUnknown == 0:
		return true
	case a.all&^b.may != 0, a.IsConst() && (b.IsConst() || a.may&b.may == 0):
		return false
	}
	return tb.decide(opWithin, a, b)
}

func (tb *Table) disjoint(a, b *Type) bool {
	switch {
	case a.may&b.may == 0:
		return true
	case a.all&b.all != 0:
		return false
	case a.IsConst() && b.IsConst():
		return a != b
	case a.IsConst() && a.may&b.all != 0, b.IsConst() && b.may&a.all != 0:
		return false
	}
	return tb.decide(opDisjoint, a, b)
}

func (tb *Table) decide(op operation, a, b *Type) bool {
	q := keyOf(op, a, b)
	if known := tb.memo.get(q); known != 0 {
		return known == True.id
	}
	tb.budget--
	if tb.budget < 0 || tb.depth == maxDepth {
		return false
	}
	mark := len(tb.assumed)
	tb.memo.put(q, True)
	tb.assumed = append(tb.assumed, q)
	tb.depth++
	var holds bool
	if op == opWithin {
		holds = tb.proveWithin(a, b)
	} else {
		holds = tb.proveDisjoint(a, b)
	}
	tb.depth--
	if !holds {
		for _, doubtful := range tb.assumed[mark:] {
			tb.memo.remove(doubtful)
		}
		if tb.budget >= 0 || tb.depth == 0 {
			tb.memo.put(q, False)
		}
	}
	if !holds || tb.depth == 0 {
		tb.assumed = tb.assumed[:mark]
	}
	return holds
}

func (tb *Table) proveWithin(a, b *Type) bool {
	aWithinPart := func(i int) bool { return tb.within(a, b.parts[i]) }
	partWithinB := func(i int) bool { return tb.within(a.parts[i], b) }
	switch {
	case a.kind == KindUnion:
		return tb.every(len(a.parts), partWithinB)
	case b.kind == KindIntersection:
		return tb.every(len(b.parts), aWithinPart)
	case b.kind == KindNot:
		return tb.disjoint(a, b.Elem())
	case b.kind == KindUnion && (b.hasMember(a) || tb.some(len(b.parts), aWithinPart)):
		return true
	case b.kind == KindClass && !b.class.Refined && tb.within(a, tb.Unfold(b)):
		return true
	case a.kind == KindClass:
		return tb.within(tb.Unfold(a), b)
	case a.kind == KindIntersection:
		return tb.some(len(a.parts), partWithinB)
	case a.kind == KindCons && b.kind == KindList:
		return tb.within(a.Head(), b.Elem()) && tb.within(a.Tail(), b)
	case a.kind != b.kind:
		return false
	}
	switch a.kind {
	case KindList, KindCons, KindTuple:
		fits := len(a.parts) == len(b.parts) && !a.Open() || len(a.parts) >= len(b.parts) && b.Open()
		return fits && tb.every(len(b.parts), func(i int) bool { return tb.within(a.parts[i], b.parts[i]) })
	case KindRecord:
		labels, values := b.record()
		fits := b.Open() || !a.Open() && len(a.parts) == len(b.parts)
		return fits && tb.every(len(labels), func(i int) bool {
			value := a.field(labels[i].text)
			return value != nil && tb.within(value, values[i])
		})
	case KindFunc:
		return len(a.parts) == len(b.parts)
	}
	return false
}

// hasMember reports whether member is one of a union's own.
func (t *Type) hasMember(member *Type) bool {
	_, found := slices.BinarySearchFunc(t.parts, member, byID)
	return found && member.flags&hasUnknown == 0
}

func (tb *Table) proveDisjoint(a, b *Type) bool {
	standsForOthers := func(t *Type) bool { return t.isConnective() || t.kind == KindClass }
	if b.kind == KindUnion && a.kind != KindUnion || !standsForOthers(a) && standsForOthers(b) {
		a, b = b, a
	}
	switch {
	case a.kind == KindUnion:
		return tb.every(len(a.parts), func(i int) bool { return tb.disjoint(a.parts[i], b) })
	case standsForOthers(a):
		return tb.disjointPart(a, b) || standsForOthers(b) && tb.disjointPart(b, a)
	case a.kind == KindList && b.kind == KindCons:
		return tb.disjoint(a.Elem(), b.Head()) || tb.disjoint(a, b.Tail())
	case a.kind == KindCons && b.kind == KindList:
		return tb.disjoint(b, a)
	case a.kind != b.kind:
		return false
	}
	switch a.kind {
	case KindCons, KindTuple:
		if len(a.parts) > len(b.parts) {
			a, b = b, a
		}
		return len(a.parts) < len(b.parts) && !a.Open() ||
			tb.some(len(a.parts), func(i int) bool { return tb.disjoint(a.parts[i], b.parts[i]) })
	case KindRecord:
		return tb.fieldClashes(a, b) || tb.fieldClashes(b, a)
	case KindFunc:
		return len(a.parts) != len(b.parts)
	}
	return false
}

// disjointPart takes apart a, which is an intersection, a class or a negation.
func (tb *Table) disjointPart(a, b *Type) bool {
	switch a.kind {
	case KindIntersection:
		return tb.some(len(a.parts), func(i int) bool { return tb.disjoint(a.parts[i], b) })
	case KindClass:
		return tb.disjoint(tb.Unfold(a), b)
	}
	return tb.within(b, a.Elem())
}

// fieldClashes reports whether a needs a field that b cannot have.
func (tb *Table) fieldClashes(a, b *Type) bool {
	labels, values := a.record()
	return tb.some(len(labels), func(i int) bool {
		if value := b.field(labels[i].text); value != nil {
			return tb.disjoint(values[i], value)
		}
		return !b.Open()
	})
}

// every and some are loops that spend the budget, and yield false when it runs out.
func (tb *Table) every(n int, holds func(int) bool) bool {
	for i := range n {
		tb.budget--
		if tb.budget < 0 || !holds(i) {
			return false
		}
	}
	return true
}

func (tb *Table) some(n int, holds func(int) bool) bool {
	for i := 0; i < n && tb.budget >= 0; i++ {
		tb.budget--
		if holds(i) {
			return true
		}
	}
	return false
}

// A queryKey is an operation on two types, packed into one word. It is never 0.
type queryKey uint64

type operation uint8

const (
	opWithin operation = iota
	opDisjoint
	opMeet
	opJoin
	opSubtract
)

func keyOf(op operation, a, b *Type) queryKey {
	return queryKey(op)<<60 | queryKey(a.id)<<30 | queryKey(b.id)
}

// A memo holds recent answers: a type's ID, which for a relation is that of True
// or False. A question has one entry in it, and evicts whatever was there. In a
// large program that is several times faster than a map, as it stays in the
// processor's cache, and forgetting an answer only means working it out again.
type memo [1 << memoBits]answer

const memoBits = 12

type answer struct {
	to queryKey
	id ID
}

func (m *memo) entry(q queryKey) *answer { return &m[q*0x9E3779B97F4A7C15>>(64-memoBits)] }

// get returns the answer to q, or 0.
func (m *memo) get(q queryKey) ID {
	if a := m.entry(q); a.to == q {
		return a.id
	}
	return 0
}

func (m *memo) put(q queryKey, t *Type) *Type {
	*m.entry(q) = answer{q, t.id}
	return t
}

func (m *memo) remove(q queryKey) { *m.entry(q) = answer{} }
