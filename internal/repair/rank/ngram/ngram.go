// Package ngram estimates how likely an outcome is in a chain of contexts, such
// as a token after the last three, two, one and no tokens. It uses interpolated
// Kneser-Ney smoothing, and can take back what it has counted.
package ngram

const (
	discount = 0.8 // what each outcome's count gives up to the broader context
	strength = 1.0 // how many observations the broader context is worth besides
)

// A Context is a hash of what is known before an outcome.
type Context uint64

// Root is the context in which nothing is known.
const Root Context = 0x9E3779B97F4A7C15

// With returns a narrower context.
func (c Context) With(fact int) Context {
	c = (c + Context(fact) + 1) * 0x9E3779B97F4A7C15
	return c ^ c>>29
}

// pair returns the key under which an outcome is counted in c.
func (c Context) pair(outcome int) Context { return c.With(-2 - outcome) }

// A cell counts a context, or an outcome in one.
type cell struct {
	key      Context // 0 if the cell is free
	count    int32
	outcomes int32 // how many distinct ones the context has
}

// Counts is a hash table of cells. The zero value is empty.
type Counts struct {
	cells []cell // a power of two of them
	used  int
}

// find returns the cell that has a key, or else the free one that it would take.
func (c *Counts) find(key Context) *cell {
	mask := Context(len(c.cells) - 1)
	i := key & mask
	for c.cells[i].key != key && c.cells[i].key != 0 {
		i = (i + 1) & mask
	}
	return &c.cells[i]
}

// claim is like find, but takes the free cell.
func (c *Counts) claim(key Context) *cell {
	found := c.find(key)
	if found.key == 0 {
		found.key = key
		c.used++
	}
	return found
}

// Reserve makes room for n more cells.
func (c *Counts) Reserve(n int) {
	if 2*(c.used+n) <= len(c.cells) {
		return
	}
	size := max(len(c.cells), 64)
	for size < 2*(c.used+n) {
		size *= 2
	}
	old := c.cells
	c.cells = make([]cell, size)
	for _, kept := range old {
		if kept.key != 0 {
			*c.find(kept.key) = kept
		}
	}
}

// Add counts an outcome if n is 1, and takes that back if n is -1. The chain has
// the broadest context first, and no context is 0. A broader context counts an
// outcome once for each narrower one that has it.
func (c *Counts) Add(chain []Context, outcome int, n int32) {
	c.Reserve(2 * len(chain))
	for i := len(chain) - 1; i >= 0; i-- {
		context, pair := c.claim(chain[i]), c.claim(chain[i].pair(outcome))
		context.count += n
		pair.count += n
		if pair.count != max(n, 0) {
			return
		}
		context.outcomes += n
	}
}

// A Model is the sum of several tables of counts.
type Model []*Counts

// Probability returns that of an outcome in a chain of contexts. The prior is its
// probability where nothing has been counted.
func (m Model) Probability(chain []Context, outcome int, prior float64) float64 {
	p := prior
	for _, key := range chain {
		own, spared, total := 0.0, strength, strength
		for _, c := range m {
			if len(c.cells) == 0 {
				continue
			}
			context := c.find(key)
			if context.count == 0 {
				continue
			}
			own += max(float64(c.find(key.pair(outcome)).count)-discount, 0)
			spared += discount * float64(context.outcomes)
			total += float64(context.count)
		}
		if total == strength {
			break
		}
		p = (own + spared*p) / total
	}
	return p
}
