package rt

import (
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"
	"weak"
)

func TestBatchedConsAgreesWithPlain(t *testing.T) {
	inProcess(func(c Context) {
		random := rand.New(rand.NewPCG(1, 2))
		batched, plain := []Value{Empty()}, []Value{Empty()}
		for i := range 3000 {
			head := Number(float64(i))
			if i/100%2 == 1 != (random.IntN(20) == 0) { // long runs of each width, with strays
				head = String(strconv.Itoa(i))
			}
			if random.IntN(50) == 0 {
				head = Tuple(head)
			}
			from := max(0, i-i/1000) // one list, then two in turn, then three
			if random.IntN(60) == 0 {
				from = random.IntN(i + 1)
			}
			batched, plain = append(batched, c.Cons(head, batched[from])), append(plain, Cons(head, plain[from]))
		}
		runtime.GC() // which must see every head's pointer
		for i := range batched {
			if !Equal(batched[i], plain[i]) {
				t.Errorf("got %v, want %v", batched[i], plain[i])
				return
			}
		}
	})
}

func TestBatchesKeepNoPastListAlive(t *testing.T) {
	inProcess(func(c Context) {
		var first weak.Pointer[cell]
		list := Empty()
		for round := range 10 {
			old := list
			list = Empty()
			for i := range 20 {
				list = c.Cons(Number(float64(i)), list)
			}
			c.Cons(old, list)
			if round == 0 {
				first = weak.Make(list.cell())
			}
		}
		runtime.GC()
		if first.Value() != nil || list.Head().Number() != 19 {
			t.Error("the first list is still alive")
		}
	})
}
