package types

import (
	"iter"
	"slices"
)

// The cases of a type are those of its alternatives that a pattern can name: an atom, a
// tuple that starts with an atom, true, false, the empty list, and the other lists.

// Tag returns what tells a case from the others: its atom or boolean, EmptyList, or AnyList
// for the lists that are not empty. It returns nil if t is no case.
func (t *Type) Tag() *Type {
	switch {
	case t.kind == KindAtomConst || t.kind == KindBoolConst || t == EmptyList:
		return t
	case t.kind == KindCons:
		return AnyList
	case t.kind == KindTuple && len(t.parts) > 0 && t.parts[0].kind == KindAtomConst:
		return t.parts[0]
	}
	return nil
}

// Mentions reports whether t, or a part of it, may have that tag.
func (t *Type) Mentions(tag *Type) bool {
	return t.size > maxInferredSize || t.Tag() == tag || slices.ContainsFunc(t.parts, func(p *Type) bool { return p.Mentions(tag) })
}

// Missing returns the cases of t, and of the containers in t, that are disjoint from all the
// patterns. It looks at each position in a container by itself, not at their combinations.
// It leaves out the cases whose tag is excused, and what it does not find within a budget.
func (tb *Table) Missing(t *Type, patterns []*Type, excused func(tag *Type) bool) []*Type {
	search := caseSearch{table: tb, excused: excused, budget: 250_000}
	return search.missing(t, patterns)
}

type caseSearch struct {
	table   *Table
	excused func(tag *Type) bool
	budget  int // comparisons left
}

func (s *caseSearch) missing(t *Type, patterns []*Type) (missing []*Type) {
	takesAll := func(p *Type) bool { return t.may&^p.all == 0 }
	if t == Term || t == Unknown || slices.ContainsFunc(patterns, takesAll) {
		return nil
	}
	cases := s.table.appendCases(make([]*Type, 0, 8), t)
	fitting := make([]*Type, 0, 8)
	for _, c := range cases {
		s.budget -= len(patterns)
		if s.budget < 0 {
			break
		}
		fitting = fitting[:0]
		for _, p := range patterns {
			if !s.table.Disjoint(c, p) {
				fitting = append(fitting, p)
			}
		}
		if len(fitting) > 0 {
			missing = append(missing, s.missingInside(c, fitting)...)
		} else if len(cases) > 1 && c.Tag() != nil && !s.excused(c.Tag()) {
			missing = append(missing, c)
		}
	}
	return missing
}

// missingInside returns copies of a container, each with a missing case in place of one part.
func (s *caseSearch) missingInside(container *Type, patterns []*Type) (missing []*Type) {
	if container.kind != KindTuple && container.kind != KindCons && container.kind != KindRecord {
		return nil
	}
	inner := make([]*Type, 0, 8)
	for i, part := range container.parts {
		s.budget -= len(patterns)
		if s.budget < 0 || part.IsConst() || part.may&(atoms|bools|lists|tuples|records) == 0 {
			continue
		}
		inner = inner[:0]
		for _, p := range patterns {
			inner = append(inner, s.table.partOf(p, container.stepTo(i)))
		}
		for _, lacking := range s.missing(part, inner) {
			parts := slices.Clone(container.parts)
			parts[i] = lacking
			s.budget -= len(parts)
			missing = append(missing, s.table.rebuild(container, parts))
		}
	}
	return missing
}

// appendCases appends the alternatives of t, with each boolean and list type split in two.
func (tb *Table) appendCases(cases []*Type, t *Type) []*Type {
	for alternative := range tb.Alternatives(t) {
		switch {
		case alternative == Bool:
			cases = append(cases, True, False)
		case alternative.kind == KindList && alternative != EmptyList:
			cases = append(cases, EmptyList, tb.Cons(alternative.Elem(), alternative))
		default:
			cases = append(cases, alternative)
		}
	}
	return cases
}

// The functions below serve warnings. Each looks at a bounded part of a type, so it
// may miss what is there, but yields nothing that is not.

const maxUnfolded = 64 // classes unfolded

// Alternatives yields types whose union is t, looking through unions and through
// classes without clauses.
func (tb *Table) Alternatives(t *Type) iter.Seq[*Type] {
	return func(yield func(*Type) bool) {
		budget := maxUnfolded
		tb.eachAlternative(t, false, &budget, yield)
	}
}

// FieldNames yields the fields that t lists for any of its named tuples.
func (tb *Table) FieldNames(t *Type) iter.Seq[string] {
	return func(yield func(string) bool) {
		budget := maxUnfolded
		tb.eachAlternative(t, true, &budget, func(part *Type) bool {
			labels, _ := part.record()
			stops := func(label *Type) bool { return !yield(label.text) }
			return part.kind != KindRecord || !slices.ContainsFunc(labels, stops)
		})
	}
}

// eachAlternative yields t's alternatives. With bases, it also takes apart intersections
// and classes with clauses, whose parts hold more than they do.
func (tb *Table) eachAlternative(t *Type, bases bool, budget *int, yield func(*Type) bool) bool {
	switch {
	case t.kind == KindUnion || t.kind == KindIntersection && bases:
		for _, p := range t.parts {
			if !tb.eachAlternative(p, bases, budget, yield) {
				return false
			}
		}
		return true
	case t.kind == KindClass && (bases || !t.class.Refined) && *budget > 0:
		*budget--
		return tb.eachAlternative(tb.Unfold(t), bases, budget, yield)
	}
	return yield(t)
}

// Branching returns how many values of its own class a value of type t can hold
// directly: 0, 1 for a chain, or 2 for any more. A list of trees counts as a tree.
func (t *Type) Branching() int {
	for t.kind == KindList {
		t = t.Elem()
	}
	if t.kind != KindClass {
		return 0
	}
	c, budget := t.class, maxUnfolded
	var count func(t *Type) int
	count = func(t *Type) int {
		n := 0
		switch t.kind {
		case KindClass:
			if t.class == c {
				return 1
			}
			for _, arg := range t.parts {
				n += count(arg)
			}
			if budget > 0 {
				budget--
				n += count(t.class.Base)
			}
		case KindList:
			n = 2 * count(t.Elem())
		case KindTuple, KindRecord:
			for _, p := range t.parts {
				n += count(p)
			}
		case KindUnion, KindIntersection:
			for _, p := range t.parts {
				n = max(n, count(p))
			}
		}
		return min(n, 2)
	}
	if c.branching == nil {
		c.branching = new(count(c.Base))
	}
	return *c.branching
}
