package types

import "slices"

// The operations here serve inference. Each returns a type that holds at least
// the values it describes, and gives up precision rather than grow without end.

const (
	maxAlternatives = 12  // in a union that Join makes
	maxInferredSize = 200 // in nodes; see Limit
)

// Join returns a type that holds the values of both a and b.
func (tb *Table) Join(a, b *Type) *Type {
	switch {
	case a == b || b == Never:
		return a
	case a == Never:
		return b
	case a == Unknown || b == Unknown:
		return Unknown
	case b.may&^a.all == 0:
		return a
	case a.may&^b.all == 0:
		return b
	}
	q := keyOf(opJoin, a, b)
	if known := tb.memo.get(q); known != 0 {
		return tb.byID[known]
	}
	return tb.memo.put(q, tb.join(a, b))
}

func (tb *Table) join(a, b *Type) *Type {
	switch {
	case tb.Within(b, a):
		return a
	case tb.Within(a, b):
		return b
	case (a.may|b.may)&^bools == 0:
		return Bool
	case a.alternatives()+b.alternatives() > maxAlternatives:
		return tb.ofSorts(a.may | b.may)
	}
	union := tb.Union(a, b)
	if union.kind != KindUnion {
		return union
	}
	// A constant adds nothing beside its whole sort.
	members := slices.DeleteFunc(slices.Clone(union.parts), func(m *Type) bool {
		return m.IsConst() && m.all == 0 && m.may&^union.all == 0
	})
	return tb.Limit(tb.Union(members...))
}

func (t *Type) alternatives() int {
	if t.kind == KindUnion {
		return len(t.parts)
	}
	return 1
}

// Limit returns t or, if t is large, only the sorts of its values. Without it,
// repeating `x := (x, x)` would double a type at each step.
func (tb *Table) Limit(t *Type) *Type {
	if t.size > maxInferredSize {
		return tb.ofSorts(t.may)
	}
	return t
}

// ofSorts returns a plain type that holds every value of those sorts.
func (tb *Table) ofSorts(s sorts) *Type {
	if s&funcs != 0 {
		return Term
	}
	members := make([]*Type, 0, 10)
	for _, t := range []*Type{Int, Number, String, Bool, Atom, Pid, Iocap, AnyList, tb.Tuple(nil, true), tb.Record(nil, true)} {
		if s&t.may != 0 && (t != Int || s&fractions == 0) {
			members = append(members, t)
			s &^= t.may
		}
	}
	return tb.Union(members...)
}

// Meet returns a type that holds the values that are in both a and b.
func (tb *Table) Meet(a, b *Type) *Type {
	tb.budget = maxSteps
	return tb.meet(a, b)
}

func (tb *Table) meet(a, b *Type) *Type {
	switch {
	case a == b || a.may&^b.all == 0:
		return a
	case a == Term || a == Unknown:
		return b
	case a.may&b.may == 0:
		return Never
	}
	q := keyOf(opMeet, a, b)
	if known := tb.memo.get(q); known != 0 {
		return tb.byID[known]
	}
	tb.budget--
	if tb.budget < 0 {
		return a
	}
	tb.memo.put(q, a) // for when a recursive class brings the question up again
	return tb.memo.put(q, tb.intersect(a, b))
}

func (tb *Table) intersect(a, b *Type) *Type {
	switch {
	case b == Unknown || tb.within(a, b):
		return a
	case tb.disjoint(a, b):
		return Never
	case tb.within(b, a):
		return b
	case a.kind == KindUnion:
		return tb.mapParts(a, func(_ int, p *Type) *Type { return tb.meet(p, b) })
	case a.kind == KindClass && !a.class.Refined:
		return tb.meet(tb.Unfold(a), b)
	case a.kind == KindList && b.kind == KindCons:
		return tb.Cons(tb.meet(a.Elem(), b.Head()), tb.meet(a, b.Tail()))
	case a.kind == b.kind && len(a.parts) == len(b.parts) && (a.kind == KindCons || a.kind == KindTuple && !a.Open()):
		return tb.mapParts(a, func(i int, p *Type) *Type { return tb.meet(p, b.parts[i]) })
	case int(a.size)+int(b.size) > maxInferredSize:
		return a
	}
	return tb.Intersection(a, b)
}

// mapParts returns t with each part narrowed, or t itself if it has too many.
func (tb *Table) mapParts(t *Type, narrow func(int, *Type) *Type) *Type {
	tb.budget -= len(t.parts)
	if tb.budget < 0 {
		return t
	}
	parts := make([]*Type, 0, 8)
	for i, p := range t.parts {
		parts = append(parts, narrow(i, p))
	}
	if slices.Equal(parts, t.parts) {
		return t
	}
	return tb.rebuild(t, parts)
}

// Subtract returns a type that holds the values of a that are not in b. It only
// drops whole alternatives of a, and never adds a negation.
func (tb *Table) Subtract(a, b *Type) *Type {
	switch {
	case a.may&^b.all == 0:
		return Never
	case a.may&b.may == 0 || a == Term || a == Int || a == Number || a == String || a == Atom:
		return a
	}
	q := keyOf(opSubtract, a, b)
	if known := tb.memo.get(q); known != 0 {
		return tb.byID[known]
	}
	tb.budget = maxSteps
	return tb.memo.put(q, tb.subtract(a, b))
}

func (tb *Table) subtract(a, b *Type) *Type {
	switch {
	case tb.within(a, b):
		return Never
	case a.kind == KindUnion:
		return tb.mapParts(a, func(_ int, p *Type) *Type { return tb.subtract(p, b) })
	case a.kind == KindClass && !a.class.Refined && tb.budget > 0:
		if rest := tb.subtract(tb.Unfold(a), b); rest != tb.Unfold(a) {
			return rest
		}
	case a == Bool || a.kind == KindList:
		cases := tb.appendCases(make([]*Type, 0, 2), a)
		if rest := slices.DeleteFunc(cases, func(c *Type) bool { return tb.within(c, b) }); len(rest) == 1 {
			return rest[0]
		}
	}
	return a
}
