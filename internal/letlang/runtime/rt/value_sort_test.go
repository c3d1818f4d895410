package rt

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortIsStableOnEveryKindOfNumber(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []float64{0, math.Copysign(0, -1), 0, math.NaN(), math.Inf(1), math.Inf(-1), math.NaN(), math.SmallestNonzeroFloat64, -math.MaxFloat64}
	for range 500 {
		numbers = append(numbers, float64(random.IntN(21)-10), math.Ldexp(random.NormFloat64(), random.IntN(200)-100))
	}
	var places, keys []Value
	for i, x := range numbers {
		places, keys = append(places, Number(float64(i))), append(keys, Number(x))
	}
	got, err := PrimSort(Context{}, List(places...), List(keys...))
	slices.SortStableFunc(places, func(a, b Value) int { return cmp.Compare(numbers[int(a.Number())], numbers[int(b.Number())]) })
	if want := List(places...); err != nil || !Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}
