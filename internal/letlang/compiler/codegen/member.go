package codegen

import (
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// proved reports whether x need not be tested for t.
func (b *body) proved(x operand, t *types.Type) bool {
	return t == types.Term || b.optimize && (b.types.Within(typeOf(x), t) || b.types.Within(reps[x.rep].holds, t))
}

func (b *body) isList(x operand) operand {
	return either(knownBool(b.proved(x, types.AnyList)), b.ask(x, "IsList()"))
}

// test returns `x is t`, for an x that may be repeated.
func (b *body) test(at ast.Node, x operand, t *types.Type) operand {
	if test, exact := b.inlineTest(x, t); exact {
		return test
	}
	b.calls = true
	return b.try(at, boolean, "%s.Test(c, %s)", b.class(t), b.value(x))
}

// check throws a `@type_error` about the subject unless x is in t, and returns x.
func (b *body) check(at ast.Node, subject string, x operand, t *types.Type) operand {
	if b.proved(x, t) {
		return x
	}
	if !x.cheap {
		x = b.name("v", x)
	}
	test, exact := b.inlineTest(x, t)
	b.unless(test, func() {
		if exact {
			b.throw(at, "%s.Mismatch(c, %q, %s)", b.class(t), subject, b.value(x))
			return
		}
		b.needGeneral()
		b.calls = true
		b.open("if err := %s.Check(c, %q, %s); err != nil", b.class(t), subject, b.value(x))
		b.passOn(at)
		b.close()
	})
	return typed(x, t)
}

// inlineTest returns a short Go expression that holds only if x is in t. If it is
// exact, it also fails only if x is not; otherwise the runtime must then decide.
//
// It leaves out what the types of x and of its parts prove. So a new node of a
// recursive class costs a test of its new items alone.
func (b *body) inlineTest(x operand, t *types.Type) (test operand, exact bool) {
	const maxParts = 24
	if !b.optimize {
		return knownBool(t == types.Term), t == types.Term
	}
	i := inliner{body: b, budget: maxParts, exact: true}
	test = i.test(x, t)
	if !i.exact && b.provedWithoutTypeArguments(x, t) {
		return either(all(mapped(b.typeParams, isTerm)...), test), false
	}
	return test, i.exact
}

// provedWithoutTypeArguments reports whether x is in t when each type parameter
// is `term`, as it is whenever a caller gives none.
func (b *body) provedWithoutTypeArguments(x operand, t *types.Type) bool {
	if !t.Generic() {
		return false
	}
	terms := slices.Repeat([]*types.Type{types.Term}, len(b.typeParams))
	if x.typ != nil {
		x.typ = b.types.Substitute(x.typ, terms)
	}
	return b.proved(x, b.types.Substitute(t, terms))
}

func isTerm(class code) operand { return goExpr(boolean, "(%s == rt.Term)", class) }

// An inliner writes the test for a type, part by part.
type inliner struct {
	*body
	budget   int // of parts
	exact    bool
	unfolded []*types.Class // around the current part
}

// unsure stands for the test of a part that is left to the runtime.
func (i *inliner) unsure() operand {
	i.exact = false
	return knownBool(false)
}

func (i *inliner) test(x operand, t *types.Type) operand {
	if i.proved(x, t) {
		return knownBool(true)
	}
	i.budget--
	if i.budget < 0 {
		return i.unsure()
	}
	switch kind := t.Kind(); {
	case isBuiltin(t) && kind != types.KindNever:
		return i.ask(x, "%s", builtins[kind].test)
	case t.IsConst():
		return i.equal(x, constantOf(t))
	case t == types.AnyList:
		return i.isList(x)
	case kind == types.KindFunc:
		return i.ask(x, "IsFunc(%d)", len(t.Params()))
	case kind == types.KindUnion:
		return either(i.members(x, t)...)
	case kind == types.KindClass:
		return i.declared(x, t)
	case kind == types.KindTuple:
		return i.tuple(x, t)
	case kind == types.KindList:
		return i.list(x, t)
	case kind == types.KindParam:
		return either(i.unsure(), isTerm(i.class(t)))
	}
	return i.unsure()
}

func (i *inliner) members(x operand, t *types.Type) []operand {
	var tests []operand
	for _, member := range t.Parts() {
		if i.budget < 0 {
			return append(tests, i.unsure())
		}
		tests = append(tests, i.test(x, member))
	}
	return tests
}

func (i *inliner) declared(x operand, t *types.Type) operand {
	if kind, ok := i.collectionKind(t); ok && !slices.ContainsFunc(t.Parts(), isNarrow) {
		return i.ask(x, "Is(%s)", kind)
	}
	if t.Class().Refined || slices.Contains(i.unfolded, t.Class()) {
		return i.unsure()
	}
	i.unfolded = append(i.unfolded, t.Class())
	test := i.test(x, i.types.Unfold(t))
	i.unfolded = i.unfolded[:len(i.unfolded)-1]
	return test
}

func isNarrow(t *types.Type) bool { return t != types.Term }

func (i *inliner) tuple(x operand, t *types.Type) operand {
	tests := []operand{i.ask(x, "IsTuple(%d)", len(t.Parts()))}
	for n, part := range t.Parts() {
		tests = append(tests, i.test(typed(i.part(x, "Item(%d)", n), i.types.ItemOf(typeOf(x), n)), part))
	}
	return all(tests...)
}

// list tests the cells whose types are known one by one, as after `[head | tail]`.
func (i *inliner) list(x operand, t *types.Type) operand {
	cons := typeOf(x)
	if cons.Kind() != types.KindCons {
		return i.unsure()
	}
	return all(i.test(typed(i.part(x, "Head()"), cons.Head()), t.Elem()), i.test(typed(i.part(x, "Tail()"), cons.Tail()), t))
}
