package types

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// A value is a Letlang value, modelled apart from the code under test.
type value struct {
	kind  Kind // KindNumber, KindString, KindAtom, KindBool, KindList, KindTuple, KindRecord or KindFunc
	num   float64
	text  string
	names []string
	items []value
}

// A world is random classes, and types and values that mention them.
type world struct {
	*rand.Rand
	*Table
	classes []*Class
}

func newWorld(seed uint64) *world {
	w := &world{Rand: rand.New(rand.NewPCG(seed, 0)), Table: NewTable()}
	for i := range 4 {
		params := []*Type{w.Param("t", 0)}[:i%2]
		w.classes = append(w.classes, w.NewClass(fmt.Sprint("c", i), params, w.IntN(4) == 0))
	}
	for _, c := range w.classes {
		c.Base = w.Union(w.randomType(2, c.Params), w.randomType(1, c.Params))
	}
	if w.Seal(w.classes) != nil {
		return newWorld(seed + 1<<32)
	}
	return w
}

func (w *world) randomType(depth int, params []*Type) *Type {
	if depth == 0 {
		leaves := append([]*Type{
			Term, Int, Number, String, Bool, True, Atom, EmptyList, w.NumberConst(rt.Number(1)), w.NumberConst(rt.Number(0.5)),
			w.AtomConst("a"), w.AtomConst("b"), w.StringConst("a"), w.Instance(w.classes[0], nil), w.Instance(w.classes[2], nil),
		}, slices.Repeat(params, 4)...)
		return leaves[w.IntN(len(leaves))]
	}
	part := func() *Type { return w.randomType(w.IntN(depth), params) }
	switch w.IntN(10) {
	case 0:
		return w.List(part())
	case 1:
		return w.Cons(part(), w.List(part()))
	case 2, 3:
		return w.Tuple([]*Type{part(), part()}[:w.IntN(3)], w.IntN(4) == 0)
	case 4:
		return w.Record([]Field{{"y", part()}, {"x", part()}}[w.IntN(3):], w.IntN(2) == 0)
	case 5:
		return w.Func([]*Type{part()}[:w.IntN(2)], part())
	case 6:
		return w.Union(part(), part())
	case 7:
		return w.Intersection(part(), part())
	case 8:
		return w.Not(part())
	}
	return w.Instance(w.classes[1+2*w.IntN(2)], []*Type{part()})
}

func (w *world) randomValue(depth int) value {
	items := make([]value, w.IntN(3)*min(depth, 1))
	for i := range items {
		items[i] = w.randomValue(w.IntN(depth))
	}
	all := []value{
		{kind: KindList, items: items},
		{kind: KindTuple, items: items},
		{kind: KindRecord, items: items, names: []string{"x", "y"}[:len(items)]},
		{kind: KindNumber, num: []float64{1, 1, 2, 0.5, math.Inf(1), math.NaN()}[w.IntN(6)]},
		{kind: KindString, text: []string{"a", "b"}[w.IntN(2)]},
		{kind: KindAtom, text: []string{"a", "b", "c"}[w.IntN(3)]},
		{kind: KindBool, num: float64(w.IntN(2))},
		{kind: KindFunc, num: float64(w.IntN(2))},
	}
	if depth > 0 {
		all = all[:3]
	}
	return all[w.IntN(len(all))]
}

// has is the definition of membership. A refined class keeps some fixed part of its base.
func (w *world) has(t *Type, v value) bool {
	outside := func(p *Type) bool { return !w.has(p, v) }
	switch t.kind {
	case KindNever, KindPid, KindIocap:
		return false
	case KindTerm:
		return true
	case KindInt:
		return v.kind == KindNumber && math.Mod(v.num, 1) == 0
	case KindBoolConst:
		return v.kind == KindBool && (v.num == 1) == (t == True)
	case KindNumberConst:
		return v.kind == KindNumber && v.num == t.num
	case KindStringConst:
		return v.kind == KindString && v.text == t.text
	case KindAtomConst:
		return v.kind == KindAtom && v.text == t.text
	case KindList:
		return v.kind == KindList && !slices.ContainsFunc(v.items, func(item value) bool { return !w.has(t.Elem(), item) })
	case KindCons:
		return v.kind == KindList && len(v.items) > 0 && w.has(t.Head(), v.items[0]) && w.has(t.Tail(), value{kind: KindList, items: v.items[1:]})
	case KindTuple:
		n := len(t.parts)
		return v.kind == KindTuple && (len(v.items) == n || len(v.items) > n && t.Open()) && slices.EqualFunc(t.parts, v.items[:n], w.has)
	case KindRecord:
		return v.kind == KindRecord && (t.Open() || len(v.names) == len(t.Fields())) && !slices.ContainsFunc(t.Fields(), func(f Field) bool {
			i := slices.Index(v.names, f.Name)
			return i < 0 || !w.has(f.Type, v.items[i])
		})
	case KindFunc:
		return v.kind == KindFunc && int(v.num) == len(t.Params())
	case KindUnion:
		return slices.ContainsFunc(t.parts, func(p *Type) bool { return w.has(p, v) })
	case KindIntersection:
		return !slices.ContainsFunc(t.parts, outside)
	case KindNot:
		return outside(t.Elem())
	case KindClass:
		return w.has(w.Unfold(t), v) && (!t.class.Refined || (int(t.id)+int(v.kind)+len(v.items))%2 == 0)
	}
	return v.kind == t.kind
}

// TestSoundness holds every operation to the definition of membership.
func TestSoundness(t *testing.T) {
	proofs := 0
	for seed := range uint64(150) {
		w := newWorld(seed)
		values := make([]value, 120)
		for i := range values {
			values[i] = w.randomValue(i % 4)
		}
		for range 100 {
			a, b := w.randomType(w.IntN(4), nil), w.randomType(w.IntN(4), nil)
			within, disjoint := w.Within(a, b), w.Disjoint(a, b)
			meet, join, rest := w.Meet(a, b), w.Join(a, b), w.Subtract(a, b)
			if within || disjoint {
				proofs++
			}
			for _, v := range values {
				inA, inB := w.has(a, v), w.has(b, v)
				claims := []struct {
					name           string
					applies, holds bool
				}{
					{"Within", within && inA, inB},
					{"Disjoint", disjoint && inA, !inB},
					{"Meet", inA && inB, w.has(meet, v)},
					{"Join", inA || inB, w.has(join, v)},
					{"Subtract", inA && !inB, w.has(rest, v)},
					{"the parts", inA, !inA || w.partsFit(a, v)},
				}
				for _, claim := range claims {
					if claim.applies && !claim.holds {
						t.Fatalf("seed %d: %s of %s and %s is wrong about %+v", seed, claim.name, a, b, v)
					}
				}
			}
		}
	}
	if proofs < 7500 {
		t.Errorf("only %d of 15000 pairs were found to be related", proofs)
	}
}

// partsFit reports whether each part of v is in the type that t gives for it.
func (w *world) partsFit(t *Type, v value) bool {
	for i, item := range v.items {
		switch {
		case v.kind == KindTuple && !w.has(w.ItemOf(t, i), item),
			v.kind == KindRecord && !w.has(w.FieldOf(t, v.names[i]), item),
			v.kind == KindList && !w.has(w.ElemOf(t), item):
			return false
		}
	}
	return v.kind != KindList || len(v.items) == 0 ||
		w.has(w.HeadOf(t), v.items[0]) && w.has(w.TailOf(t), value{kind: KindList, items: v.items[1:]})
}

func TestRecursiveClasses(t *testing.T) {
	tb := NewTable()
	param := tb.Param("t", 0)
	tree, nest := tb.NewClass("tree", []*Type{param}, false), tb.NewClass("nest", []*Type{param}, false)
	of := func(c *Class, arg *Type) *Type { return tb.Instance(c, []*Type{arg}) }
	tree.Base = tb.Union(tb.AtomConst("leaf"), tb.Tuple([]*Type{of(tree, param), param, of(tree, param)}, false))
	nest.Base = tb.Tuple([]*Type{of(nest, tb.List(param)), of(nest, tb.Tuple([]*Type{param, param}, false))}, false)
	if cycles := tb.Seal([]*Class{tree, nest}); cycles != nil {
		t.Fatalf("cycles: %v", cycles)
	}
	if !tb.Within(of(tree, Int), of(tree, Number)) || tb.Within(of(tree, Number), of(tree, Int)) {
		t.Error("tree<int> is within tree<number>, and not the other way round")
	}
	if tb.Disjoint(of(tree, Int), of(tree, String)) {
		t.Error("all trees share @leaf")
	}
	before := len(tb.byID)
	tb.Within(of(nest, Int), of(nest, Number))
	tb.Meet(of(nest, Int), of(nest, String))
	if made := len(tb.byID) - before; made > 2*maxSteps {
		t.Errorf("two questions about a class that unfolds without end made %d types", made)
	}
}

func TestUnknownIsRelatedToNothing(t *testing.T) {
	tb := NewTable()
	for _, vague := range []*Type{Unknown, tb.Not(Unknown), tb.Cons(Unknown, AnyList), tb.Union(Int, Unknown)} {
		if tb.Within(vague, vague) || tb.Disjoint(vague, tb.Not(vague)) {
			t.Errorf("%s is taken to be one known set", vague)
		}
	}
}

func TestString(t *testing.T) {
	tb := NewTable()
	either := tb.Union(String, Int)
	doubled := Int
	for range 100 {
		doubled = tb.Tuple([]*Type{doubled, doubled}, false)
	}
	for want, typ := range map[string]*Type{
		"!(int | string)":                tb.Not(either),
		"number & !int":                  tb.Intersection(Number, tb.Not(Int)),
		"[(int | string) | list<int>]":   tb.Cons(either, tb.List(Int)),
		"[1, -0.5]":                      tb.Cons(tb.NumberConst(rt.Number(1)), tb.Cons(tb.NumberConst(rt.Number(-0.5)), EmptyList)),
		`{a: (true,), b: ("\e\n", ...)}`: tb.Record([]Field{{"b", tb.Tuple([]*Type{tb.StringConst("\x1b\n")}, true)}, {"a", tb.Tuple([]*Type{True}, false)}}, true),
		"func[(@ok, @'a b') -> !term]":   tb.Func([]*Type{tb.AtomConst("ok"), tb.AtomConst("a b")}, Never),
	} {
		if got := typ.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if text := doubled.String(); len(text) > 2*maxText || !strings.HasSuffix(text, "…") {
		t.Errorf("a vast type is not cut short: %.500s", text)
	}
}
