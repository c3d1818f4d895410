package gen

import "github.com/letlang-go/letc/source"

// A slab hands out values from chunks, so that a tree costs few allocations.
//
// Chunks are sized by extrapolation: first to last a 64th of the file, and from
// that sample to last the rest. A large tree's memory is thus allocated early,
// and the collector runs while there is little to trace, instead of again and
// again as the tree grows.
type slab[T any] struct {
	chunk []T
	used  int // of chunk
	total int // the size of all chunks
}

// put returns a pointer to a copy of a value.
func (s *slab[T]) put(b *builder, value T) *T {
	if s.used == len(s.chunk) {
		s.grow(b, 1)
	}
	p := &s.chunk[s.used]
	*p = value
	s.used++
	return p
}

// slice returns n zero values, with no room to append into the next ones.
func (s *slab[T]) slice(b *builder, n int) []T {
	if n == 0 {
		return nil
	}
	if s.used+n > len(s.chunk) {
		s.grow(b, n)
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

// grow starts a chunk with room for n values or more.
func (s *slab[T]) grow(b *builder, n int) {
	size := max(n, b.furtherNeed(s.total))
	s.chunk, s.used, s.total = make([]T, size), 0, s.total+size
}

// furtherNeed returns how many more values to make room for, of a kind of which
// the text so far has needed count.
func (b *builder) furtherNeed(count int) int {
	const (
		sample = 64   // the first chunks last this fraction of the file
		few    = 32   // so few values tell little about the rest
		slack  = 0.05 // lets the last chunk last, and bounds the number of chunks
	)
	read, goal := float64(b.span.End+1), float64(len(b.text)+1)
	if read < goal/sample/2 {
		goal /= sample
	}
	growth := (goal-read)/read + slack
	if count < few {
		growth = min(growth, 8)
	}
	return max(4, int(growth*float64(count)))
}

// A list is the grammar's value for items that wait on a stack.
type list struct {
	first int32 // the index of its first item
	end   int32 // the offset after its closing brace; set only for clauses
}

func (l list) closedBy(brace source.Span) list { return list{l.first, brace.End} }

// A stack holds the items of the lists that are still open, innermost last.
type stack[T any] struct {
	items []T
	slab  slab[T]
}

// empty starts a list.
func (s *stack[T]) empty() list { return list{first: int32(len(s.items))} }

// push adds an item to the innermost list, and returns a list that starts with it.
func (s *stack[T]) push(item T) list {
	l := s.empty()
	s.items = append(s.items, item)
	return l
}

// pop removes a list, and returns its items, which are valid until the next push.
func (s *stack[T]) pop(l list) []T {
	items := s.items[l.first:]
	s.items = s.items[:l.first]
	return items
}

// take removes a list, and returns its items for the tree to keep.
func (s *stack[T]) take(b *builder, l list) []T {
	items := s.pop(l)
	kept := s.slab.slice(b, len(items))
	for i := range kept { // lists are short, so this beats copy
		kept[i] = items[i]
	}
	return kept
}

// takeAfter is take, with one more item in front.
func (s *stack[T]) takeAfter(b *builder, first T, l list) []T {
	items := s.pop(l)
	kept := s.slab.slice(b, 1+len(items))
	kept[0] = first
	for i, item := range items {
		kept[1+i] = item
	}
	return kept
}
