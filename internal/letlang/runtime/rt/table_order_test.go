package rt

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPopAndContentsAgainstModel(t *testing.T) {
	c, random := Context{proc: &process{id: 1}}, rand.New(rand.NewPCG(1, 2))
	sets, models := []Value{tableValue(SetKind, nil, 0)}, []map[int]bool{{}}
	for range 20_000 {
		from := max(0, len(sets)-1-random.IntN(20)/19*random.IntN(9))
		set, model, key := sets[from], maps.Clone(models[from]), random.IntN(60)
		sorted := slices.Sorted(maps.Keys(model))
		switch step := random.IntN(7); {
		case step < 4 || len(model) == 0:
			set, model[key] = c.change(set, Int(key), Value{}), true
		case step == 4:
			popped, _ := PrimPop(c, set)
			if !Equal(popped.Item(1), Int(sorted[0])) {
				t.Fatalf("popped %v from %v", popped.Item(1), sorted)
			}
			set = popped.Item(2)
			delete(model, sorted[0])
		case step == 5:
			if !slices.EqualFunc(slices.Collect(set.Contents().All()), sorted, func(v Value, n int) bool { return Equal(v, Int(n)) }) {
				t.Fatalf("listed %v as %v", sorted, set)
			}
			key = sorted[0]
			fallthrough
		default:
			set = c.change(set, Int(key), absent())
			delete(model, key)
		}
		sets, models = append(sets, set), append(models, model)
	}
}

// This would take many minutes if a step sorted the set.
func TestEmptyingASetIsNearLinear(t *testing.T) {
	const n = 100_000
	c, full := Context{proc: &process{id: 1}}, tableValue(SetKind, nil, 0)
	for i := range n {
		full = c.change(full, Int(i), Value{})
	}
	listed, popped := full, full
	for i := range n {
		step, _ := PrimPop(c, c.change(popped, Int(n+i), Value{}))
		first := listed.Contents().Head()
		if !Equal(first, Int(i)) || !Equal(step.Item(1), first) {
			t.Fatalf("step %d took %v and %v", i, first, step.Item(1))
		}
		listed, popped = c.change(listed, first, absent()), step.Item(2)
	}
}
