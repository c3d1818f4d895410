package automaton

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/bitset"
)

// reach is how far before the table's end a row may be put. It keeps packing linear.
const reach = 1 << 16

// Pack lays sparse rows over each other in one table, so that the entry of a row
// for a symbol is at the row's base plus that symbol. The longest go first, each
// in the first place where it fits. Only equal rows have the same base, and an
// empty row has the base empty.
func Pack(rows [][]Transition, empty int32) (table, bases []int32) {
	order := make([]int, len(rows))
	var p packer
	for i, row := range rows {
		order[i] = i
		if len(row) > 0 {
			p.bias = max(p.bias, int(row[0].Symbol))
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(len(rows[j])-len(rows[i]), i-j) })
	bases = slices.Repeat([]int32{empty}, len(rows))
	placed := map[string]int32{}
	var key []byte
	for _, i := range order {
		if len(rows[i]) == 0 {
			break
		}
		key = key[:0]
		for _, t := range rows[i] {
			key = binary.LittleEndian.AppendUint64(key, uint64(t.Symbol)<<32|uint64(t.To))
		}
		base, ok := placed[string(key)]
		if !ok {
			base = p.place(rows[i])
			placed[string(key)] = base
		}
		bases[i] = base
	}
	return p.table, bases
}

type packer struct {
	table  []int32
	filled bitset.Set // the places of table that are in use
	bases  bitset.Set // the bases in use, each plus bias
	bias   int        // no base is further below zero
}

func (p *packer) place(row []Transition) int32 {
	base := p.fit(row)
	end := base + int(row[len(row)-1].Symbol) + 1
	p.table = extend(p.table, end)
	p.filled = extend(p.filled, bitset.Words(end))
	p.bases = extend(p.bases, bitset.Words(base+p.bias+1))
	p.bases.Add(base + p.bias)
	for _, t := range row {
		p.table[base+int(t.Symbol)] = t.To
		p.filled.Add(base + int(t.Symbol))
	}
	return int32(base)
}

// fit returns the first base that is free for a row. It tries 64 at a time.
func (p *packer) fit(row []Transition) int {
	for base := max(0, len(p.table)-reach) - int(row[0].Symbol); ; base += 64 {
		blocked := p.bases.Window(base + p.bias)
		for _, t := range row {
			blocked |= p.filled.Window(base + int(t.Symbol))
			if blocked == math.MaxUint64 {
				break
			}
		}
		if blocked != math.MaxUint64 {
			return base + bits.TrailingZeros64(^blocked)
		}
	}
}

// extend adds zeros to a slice until it has a length.
func extend[S ~[]E, E int32 | uint64](s S, length int) S {
	return append(s, make(S, max(0, length-len(s)))...)
}
