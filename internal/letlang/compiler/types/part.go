package types

// A step leads from a container to one of its parts.
type step struct {
	sort  sorts // tuples, records or conses
	index int   // of a tuple's item; 0 for a head and 1 for a tail
	name  string
	class *Class // if not nil, the step is to this class's type argument at index
}

// stepTo returns the step from a tuple, a cons or a named tuple to one of its parts.
func (t *Type) stepTo(part int) step {
	if t.kind == KindRecord {
		labels, _ := t.record()
		return step{sort: records, name: labels[part-len(labels)].text}
	}
	return step{sort: t.may, index: part}
}

// ItemOf returns the type of item i in those values of t that are tuples and have one.
func (tb *Table) ItemOf(t *Type, i int) *Type { return tb.partOf(t, step{sort: tuples, index: i}) }

// FieldOf returns the type of a field in those values of t that have it. That
// is Never if none can.
func (tb *Table) FieldOf(t *Type, name string) *Type {
	return tb.partOf(t, step{sort: records, name: name})
}

// HeadOf returns the type of the first item in those values of t that are lists.
func (tb *Table) HeadOf(t *Type) *Type { return tb.partOf(t, step{sort: conses}) }

// TailOf returns the type of what follows the head in those values of t that are lists.
func (tb *Table) TailOf(t *Type) *Type {
	if tail := tb.partOf(t, step{sort: conses, index: 1}); tail != Term && tail != Unknown {
		return tail
	}
	return AnyList
}

func (tb *Table) partOf(t *Type, s step) *Type {
	budget := 4 * maxAlternatives
	return tb.follow(t, s, &budget)
}

func (tb *Table) follow(t *Type, s step, budget *int) *Type {
	if t.may&s.sort == 0 {
		return Never
	}
	*budget--
	if *budget < 0 || s.class != nil && t.kind != KindClass && !t.isConnective() {
		return Term
	}
	switch t.kind {
	case KindUnknown:
		return Unknown
	case KindClass:
		if t.class == s.class {
			return t.parts[s.index]
		}
		return tb.follow(tb.Unfold(t), s, budget)
	case KindUnion, KindIntersection:
		if len(t.parts) > *budget {
			return Term
		}
		part, combine := Never, tb.Join
		if t.kind == KindIntersection {
			part, combine = Term, tb.Meet
		}
		for _, p := range t.parts {
			part = combine(part, tb.follow(p, s, budget))
		}
		return part
	case KindList:
		if s.index == 0 {
			return t.Elem()
		}
		return t
	case KindCons, KindTuple:
		if s.index < len(t.parts) {
			return t.parts[s.index]
		}
	case KindRecord:
		if value := t.field(s.name); value != nil {
			return value
		}
	default:
		return Term
	}
	if t.Open() {
		return Term
	}
	return Never
}

// ElemOf returns a type that holds each item of those values of t that are lists.
func (tb *Table) ElemOf(t *Type) *Type {
	elem := Never
	for range 4 * maxAlternatives {
		elem = tb.Join(elem, tb.HeadOf(t))
		tail := tb.TailOf(t)
		if tail == t {
			return elem
		}
		t = tail
	}
	return Term
}
