package types

import "slices"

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
	search := caseSearch{table: tb, excused: excused, budget: 20_000}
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
