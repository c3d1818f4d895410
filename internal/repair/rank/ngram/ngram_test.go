package ngram

import (
	"math"
	"math/rand/v2"
	"testing"
)

const outcomes = 5

func chain(a, b int) []Context {
	root := Context(0).With(0)
	return []Context{root, root.With(a), root.With(a).With(b)}
}

// TestTakingBack holds counts from which some outcomes were taken back to counts that never had them.
func TestTakingBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var all, kept Counts
	var dropped [][3]int
	for i := range 200 {
		a, b, outcome := rng.IntN(outcomes), rng.IntN(outcomes), rng.IntN(outcomes)
		all.Add(chain(a, b), outcome, 1)
		if i%3 == 0 {
			kept.Add(chain(a, b), outcome, 1)
		} else {
			dropped = append(dropped, [3]int{a, b, outcome})
		}
	}
	for _, d := range dropped {
		all.Add(chain(d[0], d[1]), d[2], -1)
	}
	for context := range outcomes * outcomes {
		contexts, total := chain(context/outcomes, context%outcomes), 0.0
		for outcome := range outcomes {
			got := Model{&all}.Probability(contexts, outcome, 1.0/outcomes)
			if want := (Model{&kept}).Probability(contexts, outcome, 1.0/outcomes); got != want {
				t.Errorf("outcome %d in context %d: got %v, want %v", outcome, context, got, want)
			}
			total += Model{&all, &kept}.Probability(contexts, outcome, 1.0/outcomes)
		}
		if math.Abs(total-1) > 1e-9 {
			t.Errorf("the probabilities in context %d add up to %v", context, total)
		}
	}
}
