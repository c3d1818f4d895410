package rt

import (
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"weak"
)

// A modelled is one version of a map, and a Go map that holds the same.
type modelled struct {
	value Value
	model map[int]int
}

// testKey returns a key of one of several kinds, built afresh. Keys sort as n does.
func testKey(c Context, n int) Value {
	number := Number(float64(n))
	switch {
	case n < 100:
		return number
	case n < 200:
		return String(number.String())
	case n < 300:
		return Tuple(OK(), List(number))
	}
	return c.change(c.change(tableValue(SetKind, nil, 0), Empty(), Value{}), number, Value{})
}

func (m modelled) changed(c Context, random *rand.Rand, keys int) modelled {
	n, next := random.IntN(keys), maps.Clone(m.model)
	if random.IntN(3) == 0 {
		delete(next, n)
		return modelled{c.change(m.value, testKey(c, n), absent()), next}
	}
	next[n] = random.IntN(1000)
	return modelled{c.change(m.value, testKey(c, n), Number(float64(next[n]))), next}
}

func (m modelled) checkKey(t *testing.T, c Context, n int) {
	want, present := m.model[n]
	got := c.lookup(m.value, testKey(c, n))
	if got.isAbsent() == present || present && got.Number() != float64(want) || m.value.size() != len(m.model) {
		t.Errorf("key %d of %v, want %v", n, m.value, m.model)
	}
}

func (m modelled) checkWhole(t *testing.T, c Context) {
	var pairs ListBuilder
	rebuilt := tableValue(MapKind, nil, 0)
	for _, n := range slices.Sorted(maps.Keys(m.model)) {
		value := Number(float64(m.model[n]))
		pairs.Add(Tuple(testKey(c, n), value))
		rebuilt = c.change(rebuilt, testKey(c, n), value)
	}
	same := Equal(m.value, rebuilt) && Compare(m.value, rebuilt) == 0 && hash(m.value) == hash(rebuilt)
	if !same || m.value.String() != "<map "+pairs.List().String()+">" {
		t.Errorf("got %v, want %v", m.value, m.model)
	}
}

// exercise changes and reads the versions of a map: mostly the newest, and an
// older one at one step in so many.
func exercise(t *testing.T, c Context, start modelled, seed uint64, keys, oneIn int) []modelled {
	random := rand.New(rand.NewPCG(seed, 0))
	versions := []modelled{start}
	for range 1000 {
		m := versions[len(versions)-1]
		if random.IntN(oneIn) == 0 {
			m = versions[random.IntN(len(versions))]
		}
		m.checkKey(t, c, random.IntN(keys))
		versions = append(versions, m.changed(c, random, keys))
	}
	return versions
}

func emptyModel() modelled { return modelled{tableValue(MapKind, nil, 0), map[int]int{}} }

func TestMapAgainstModel(t *testing.T) {
	inProcess(func(c Context) {
		for _, keys := range []int{3, 400} {
			for _, oneIn := range []int{2, 50, 1 << 30} {
				versions := exercise(t, c, emptyModel(), uint64(keys+oneIn), keys, oneIn)
				for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(versions))[:100] {
					versions[i].checkWhole(t, c)
				}
			}
		}
	})
}

func TestProcessesShareAMapThatIsStillChanging(t *testing.T) {
	inProcess(func(c Context) {
		var readers sync.WaitGroup
		m := emptyModel()
		for seed := range uint64(4) {
			shared := m
			readers.Add(1)
			c.Spawn("test", func(c Context) (Value, *Exception) {
				defer readers.Done()
				exercise(t, c, shared, seed, 150, 20)
				shared.checkWhole(t, c)
				return OK(), nil
			})
			m = exercise(t, c, m, seed+100, 150, 1<<30)[1000]
		}
		readers.Wait()
	})
}

func TestTrieWithCollidingHashes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	hashOf := func(n int) uint64 { return uint64(n%4)<<62 | uint64(n%3) }
	for _, owner := range []*transient{nil, {}} {
		var root *trie
		model := map[int]bool{}
		for range 3000 {
			n := random.IntN(40)
			e := entry{hashOf(n), Number(float64(n)), OK()}
			if random.IntN(2) == 0 {
				e.value = absent()
			}
			var old Value
			root, old = root.set(owner, 0, &e)
			if old.isAbsent() == model[n] {
				t.Fatalf("key %d was there: %t", n, model[n])
			}
			model[n] = !e.value.isAbsent()
			for n, present := range model {
				if root.get(hashOf(n), Number(float64(n))).isAbsent() == present {
					t.Fatalf("key %d is there: %t", n, present)
				}
			}
		}
	}
}

func TestOldVersionKeepsItsOwnZero(t *testing.T) {
	inProcess(func(c Context) {
		old := c.change(tableValue(SetKind, nil, 0), Number(0), Value{})
		c.change(old, Number(math.Copysign(0, -1)), absent())
		if math.Signbit(old.Contents().Head().Number()) {
			t.Error("removing -0 has put it in the older version")
		}
	})
}

func TestOldVersionKeepsFewNewOnesAlive(t *testing.T) {
	inProcess(func(c Context) {
		first := c.change(tableValue(MapKind, nil, 0), OK(), OK())
		m := first
		var middle weak.Pointer[table]
		for i := range 2000 {
			m = c.change(m, OK(), Number(float64(i)))
			if i == 1000 {
				middle = weak.Make(m.table())
			}
		}
		runtime.GC()
		if middle.Value() != nil || !c.lookup(first, OK()).EqualsAtom("ok") {
			t.Error("the first version holds the thousandth, or has changed")
		}
	})
}

func TestChangingTheNewestVersionCopiesNoPath(t *testing.T) {
	inProcess(func(c Context) {
		m := tableValue(MapKind, nil, 0)
		for i := range 5000 {
			m = c.change(m, Number(float64(i)), OK())
		}
		if n := testing.AllocsPerRun(1000, func() { m = c.change(m, Number(7), Empty()) }); n > 1 {
			t.Errorf("%v allocations for each change", n)
		}
	})
}

// A sequence is one version of a vector or a heap, and a slice that holds the same.
type sequence struct {
	value Value
	model []Value
}

// exerciseSequence grows a tree of versions by a step, and holds each to its model.
func exerciseSequence(t *testing.T, empty Value, step func(*rand.Rand, sequence) sequence) {
	random := rand.New(rand.NewPCG(3, 4))
	versions := []sequence{{value: empty}}
	for range 2000 {
		from := len(versions) - 1
		if random.IntN(40) == 0 {
			from -= random.IntN(min(from+1, 20))
		}
		versions = append(versions, step(random, sequence{versions[from].value, slices.Clone(versions[from].model)}))
	}
	for _, s := range versions {
		if s.value.size() != len(s.model) || !Equal(s.value.Contents(), List(s.model...)) {
			t.Errorf("got %v, want %v", s.value, s.model)
			return
		}
	}
}

func TestVectorAgainstModel(t *testing.T) {
	inProcess(func(c Context) {
		exerciseSequence(t, tableValue(VectorKind, nil, 0), func(random *rand.Rand, s sequence) sequence {
			item, last := Number(random.Float64()), len(s.model)-1
			switch choice := random.IntN(4); {
			case choice < 2 || last < 0:
				pushed, _ := PrimVectorPush(c, s.value, item)
				return sequence{pushed, append(s.model, item)}
			case choice == 2:
				at := random.IntN(last + 1)
				s.model[at] = item
				changed, _ := PrimVectorPut(c, s.value, Number(float64(at)), item)
				return sequence{changed, s.model}
			}
			popped, _ := PrimVectorPop(c, s.value)
			if !Equal(popped.Item(1), s.model[last]) {
				t.Errorf("popped %v, want %v", popped.Item(1), s.model[last])
			}
			return sequence{popped.Item(2), s.model[:last]}
		})
	})
}

func TestHeapAgainstModel(t *testing.T) {
	inProcess(func(c Context) {
		exerciseSequence(t, heapValue(nil, 0), func(random *rand.Rand, s sequence) sequence {
			if random.IntN(5) < 3 || len(s.model) == 0 {
				n := Number(float64(random.IntN(20) - 10))
				item := []Value{n, Tuple(n, Number(random.Float64())), Tuple(n), Tuple(OK(), n), Tuple(), List(n)}[random.IntN(6)]
				at, _ := slices.BinarySearchFunc(s.model, item, Compare)
				pushed, _ := PrimHeapPush(c, s.value, item)
				return sequence{pushed, slices.Insert(s.model, at, item)}
			}
			popped, _ := PrimHeapPop(c, s.value)
			if !Equal(popped.Item(1), s.model[0]) {
				t.Errorf("popped %v, want %v", popped.Item(1), s.model[0])
			}
			return sequence{popped.Item(2), s.model[1:]}
		})
	})
}

func TestCollectionsRememberTheirClasses(t *testing.T) {
	inProcess(func(c Context) {
		tests, random := 0, rand.New(rand.NewPCG(5, 6))
		natural, numbers := CollectionOf(MapKind, Term, counting(&tests)), CollectionOf(MapKind, IntClass, NumberClass)
		m := tableValue(MapKind, nil, 0)
		for i := range 1000 {
			m = c.change(m, Number(float64(i)), Number(1))
			if natural.excludes(c, m) || numbers.excludes(c, m) {
				t.Errorf("%v is not in its class", m)
			}
		}
		if tests != 1000 {
			t.Errorf("%d tests of 1000 values", tests)
		}
		negative := map[int]bool{}
		for range 300 {
			n := random.IntN(2)
			value := []Value{Number(-1), Number(1), absent()}[random.IntN(3)]
			m, negative[n] = c.change(m, Number(float64(n)), value), value.Number() < 0
			if natural.excludes(c, m) != (negative[0] || negative[1]) || numbers.excludes(c, m) {
				t.Errorf("wrong class for %s", Brief(m))
			}
		}
	})
}

func TestCollectionsRememberTheClassesThatTheyAreNotIn(t *testing.T) {
	inProcess(func(c Context) {
		const size = 1000
		tests := 0
		item := counting(&tests)
		naturalMap, naturalHeap := CollectionOf(MapKind, Term, item), CollectionOf(HeapKind, item)
		m, h := c.change(tableValue(MapKind, nil, 0), Number(size-1), Number(-1)), heapValue(nil, 0)
		h, _ = PrimHeapPush(c, h, OK()) // which comes after every number
		for i := range 3 * size {
			key := Number(float64(i % (size - 1)))
			m = c.change(m, key, []Value{Number(1), Number(2), absent()}[i/size])
			if i < 2*size {
				h, _ = PrimHeapPush(c, h, key)
			} else {
				popped, _ := PrimHeapPop(c, h)
				h = popped.Item(2)
			}
			if !naturalMap.excludes(c, m) || !naturalHeap.excludes(c, h) {
				t.Errorf("%s or %s is in its class", Brief(m), Brief(h))
			}
		}
		if tests > 10*size {
			t.Errorf("%d tests in %d changes", tests, 6*size)
		}
	})
}
