package types

// A sorts is a set of the coarse sorts into which all values fall.
type sorts uint16

const (
	ints      sorts = 1 << iota
	fractions       // every other number, inf and nan included
	texts
	trues
	falses
	atoms
	pids
	iocaps
	nils
	conses
	tuples
	records
	funcs

	anySort = funcs<<1 - 1
	numbers = ints | fractions
	bools   = trues | falses
	lists   = nils | conses
)

// bounds enclose a type between two sets of sorts. They settle most questions
// about it in one instruction.
type bounds struct {
	may sorts // it has no value outside these
	all sorts // it has every value of these
}

// measure works out t's bounds from those of its parts.
func (t *Type) measure() bounds {
	switch t.kind {
	case KindNumberConst:
		if t.Number().IsInt() {
			return bounds{may: ints}
		}
		return bounds{may: fractions}
	case KindStringConst:
		return bounds{may: texts}
	case KindAtomConst:
		return bounds{may: atoms}
	case KindList:
		return bounds{lists, nils}
	case KindCons:
		return container(conses, t.Head() == Term && t.Tail() == AnyList)
	case KindTuple:
		return container(tuples, t.Open() && len(t.parts) == 0)
	case KindRecord:
		return container(records, t.Open() && len(t.parts) == 0)
	case KindFunc:
		return bounds{may: funcs}
	case KindUnion:
		var b bounds
		for _, p := range t.parts {
			b = bounds{b.may | p.may, b.all | p.all}
		}
		return b
	case KindIntersection:
		b := Term.bounds
		for _, p := range t.parts {
			b = bounds{b.may & p.may, b.all & p.all}
		}
		return b
	case KindNot:
		return bounds{anySort &^ t.Elem().all, anySort &^ t.Elem().may}
	case KindClass:
		return t.class.bounds
	}
	return Unknown.bounds
}

func container(sort sorts, whole bool) bounds {
	if whole {
		return bounds{sort, sort}
	}
	return bounds{may: sort}
}
