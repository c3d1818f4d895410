package rt

import (
	"cmp"
	"slices"
	"testing"
)

// plainCompare is the order by its definition, for the values that a literal can hold.
func plainCompare(x, y Value) int {
	if x.Kind() != y.Kind() {
		return cmp.Compare(x.Kind(), y.Kind())
	}
	switch x.Kind() {
	case NumberKind:
		return cmp.Compare(x.Number(), y.Number())
	case BoolKind:
		return cmp.Compare(x.String(), y.String())
	case TupleKind:
		return slices.CompareFunc(x.Items(), y.Items(), plainCompare)
	case RecordKind:
		return cmp.Or(slices.Compare(x.Names(), y.Names()), slices.CompareFunc(x.Items(), y.Items(), plainCompare))
	case ListKind:
		return slices.CompareFunc(slices.Collect(x.All()), slices.Collect(y.All()), plainCompare)
	}
	return slices.Compare([]rune(x.Text()), []rune(y.Text()))
}

func TestOrderAndHashAgreeWithTheirDefinitions(t *testing.T) {
	all := slices.Collect(Literal(`[nan, (nan, 1), (nan, 2), 0, -0, (0, [1]), (-0, [1]), (0, [1, 2]), {a: [nan]}]`).All())
	for seed := range 150 {
		v := values(2).Example(seed)
		all = append(all, v, Literal(v.String()), Tuple(v, Number(float64(seed%3))))
	}
	for _, x := range all {
		for _, y := range all {
			want := plainCompare(x, y)
			if got := Compare(x, y); got != want || (hash(x) == hash(y)) != (want == 0) {
				t.Fatalf("%v and %v: order %d, want %d; hashes %x and %x", x, y, got, want, hash(x), hash(y))
			}
		}
	}
}

func TestDeepKeysUseNoStack(t *testing.T) {
	smallStack(t)
	const n = 500_000
	a, b := nested(n, OK()), nested(n, Empty())
	if Compare(a, b) >= 0 || Compare(a, nested(n, OK())) != 0 || hash(a) != hash(nested(n, OK())) {
		t.Error("a deep tuple is wrong")
	}
	inProcess(func(c Context) {
		a, b = OK(), OK()
		for range n / 5 {
			a = c.change(tableValue(MapKind, nil, 0), OK(), a)
			b = c.change(tableValue(MapKind, nil, 0), OK(), b)
		}
		if !Equal(a, b) || Compare(a, b) != 0 || hash(a) != hash(b) || a.String() != b.String() {
			t.Error("a deep map is wrong")
		}
	})
}
