package types

// Infer returns a signature's count type arguments for a call with arguments of the given
// types. Each holds all the values that the arguments bring in for it: as themselves, as
// items of containers, or as the results of functions. It is Term if they bring in none.
func (tb *Table) Infer(signature *Type, count int, args []*Type) []*Type {
	in := inference{table: tb, bounds: make([]*Type, count), budget: maxInferredSize}
	for i := range in.bounds {
		in.bounds[i] = Never
	}
	for i, param := range signature.Params() {
		in.match(param, args[i])
	}
	for i, bound := range in.bounds {
		if bound == Never {
			in.bounds[i] = Term
		}
	}
	return in.bounds
}

type inference struct {
	table  *Table
	bounds []*Type // a lower bound for each type parameter
	budget int     // steps left, since classes can unfold without end
}

// match widens the bounds so that param holds the values of arg that it can.
func (in *inference) match(param, arg *Type) {
	tb := in.table
	in.budget--
	switch {
	case !param.Generic() || param.may&arg.may == 0:
	case param.kind == KindParam:
		bound := in.bounds[param.Index()]
		if bound.kind == KindClass && bound.class == arg.class && len(bound.parts) > 0 && bound.parts[0] == Never {
			bound = Never // an empty collection, as a fold starts with, adds nothing to a full one
		}
		in.bounds[param.Index()] = tb.Join(bound, arg)
	case arg == Term || in.budget < 0:
		in.matchParts(param, Term)
	case param.kind == KindList:
		in.match(param.Elem(), tb.ElemOf(arg))
	case param.kind == KindTuple || param.kind == KindRecord:
		for i, part := range param.parts {
			if part.Generic() {
				in.match(part, tb.partOf(arg, param.stepTo(i)))
			}
		}
	case param.kind == KindFunc && arg.kind == KindFunc:
		in.match(param.Result(), arg.Result())
	case param.kind == KindUnion:
		in.matchUnion(param, arg)
	case param.kind == KindIntersection:
		in.matchParts(param, arg)
	case param.kind == KindClass:
		for i, part := range param.parts {
			given := tb.partOf(arg, step{sort: param.may, class: param.class, index: i})
			if given == Term && !param.class.Refined {
				in.match(tb.Unfold(param), arg)
				return
			}
			in.match(part, given)
		}
	default:
		in.matchParts(param, Term)
	}
}

func (in *inference) matchParts(param, arg *Type) {
	if param.kind == KindFunc {
		in.match(param.Result(), arg) // its parameters bring in no values
		return
	}
	for _, part := range param.parts {
		in.match(part, arg)
	}
}

// matchUnion gives each member of a union only those alternatives of arg that it may hold,
// so `(@ok, t) | (@error, term)` learns nothing of t from an error.
func (in *inference) matchUnion(union, arg *Type) {
	tb := in.table
	for _, member := range union.parts {
		if !member.Generic() {
			arg = tb.Subtract(arg, member)
		}
	}
	for alternative := range tb.Alternatives(arg) {
		for _, member := range union.parts {
			if tag := member.Tag(); tag == nil || !tb.Disjoint(tag, tb.ItemOf(alternative, 0)) {
				in.match(member, alternative)
			}
		}
	}
}
