package graph

import "container/heap"

// A Queue gives back first the value with the lowest cost, then the lowest
// tie-breaker, then the oldest.
type Queue[T any] struct {
	entries []entry[T]
	added   int
}

type entry[T any] struct {
	value          T
	cost, tie, age int
}

// Add queues a value.
func (q *Queue[T]) Add(value T, cost, tie int) {
	q.added++
	heap.Push(q, entry[T]{value, cost, tie, q.added})
}

// Take removes the first value, and returns it with its cost.
func (q *Queue[T]) Take() (value T, cost int) {
	e := heap.Pop(q).(entry[T])
	return e.value, e.cost
}

// The rest is heap.Interface.

func (q *Queue[T]) Len() int      { return len(q.entries) }
func (q *Queue[T]) Swap(i, j int) { q.entries[i], q.entries[j] = q.entries[j], q.entries[i] }
func (q *Queue[T]) Push(e any)    { q.entries = append(q.entries, e.(entry[T])) }

func (q *Queue[T]) Less(i, j int) bool {
	a, b := &q.entries[i], &q.entries[j]
	switch {
	case a.cost != b.cost:
		return a.cost < b.cost
	case a.tie != b.tie:
		return a.tie < b.tie
	}
	return a.age < b.age
}

func (q *Queue[T]) Pop() any {
	last := q.entries[len(q.entries)-1]
	q.entries = q.entries[:len(q.entries)-1]
	return last
}
