package grep

import (
	"slices"
	"sort"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/tree"
)

// A replay holds the parser's stack before each token of a tree.
type replay struct {
	*flat.Arrays
	stepper *lr.Stepper
	stacks  []lr.Stack // it stops short at a token that the parser rejects
	gaps    []flat.Gap // before each of those tokens
}

func newReplay(whole *tree.Tree, l *language) *replay {
	r := &replay{Arrays: flat.ArraysOf(whole), stepper: lr.NewStepper(&l.Parser.Tables, 0)}
	stack := r.stepper.Start(l.Starts[r.Start].Token)
	var end int32 // of the last token with text
	for _, token := range r.Tokens {
		if stack < 0 {
			break
		}
		gap := flat.LineEnd
		if token.Start < token.End {
			if end > 0 {
				gap = flat.GapOf(r.File.Text()[end:token.Start])
			}
			end = token.End
		}
		r.stacks, r.gaps = append(r.stacks, stack), append(r.gaps, gap)
		stack = r.stepper.Step(stack, lr.NewSymbol(token.Kind, gap))
	}
	return r
}

// readsAlike reports whether the parser would read the token at an offset in the same way after another gap.
func (r *replay) readsAlike(offset int32, gap flat.Gap) bool {
	i := sort.Search(len(r.Tokens), func(i int) bool { return r.Tokens[i].End > offset })
	if i+1 >= len(r.stacks) {
		return true
	}
	defer r.stepper.Release(r.stepper.Mark())
	other := r.stepper.Step(r.stacks[i], lr.NewSymbol(r.Tokens[i].Kind, gap))
	return other >= 0 && r.stepper.Hash(other) == r.stepper.Hash(r.stacks[i+1])
}

// gapFits reports whether the gap before an entry means what the gap before a piece
// does. They can differ only where the grammar has a guard, such as %touching.
func (m *matcher) gapFits(p int, i int32) bool {
	before, start := i-1, m.entries[i].span.Start
	if !m.Parser.UsesGaps || start == m.entries[m.first].span.Start {
		return true
	}
	for !m.isToken(before) {
		before--
	}
	want, got := m.pieces[p].gap, flat.GapOf(m.tree.File().Text()[m.entries[before].span.End:start])
	tellsApart := func(o lr.Option) bool { return (o.Gaps&want == 0) != (o.Gaps&got == 0) }
	if want == got || !slices.ContainsFunc(m.Parser.Choices, func(all []lr.Option) bool { return slices.ContainsFunc(all, tellsApart) }) {
		return true
	}
	if m.replay == nil {
		m.replay = newReplay(m.tree, m.language)
	}
	return m.replay.readsAlike(start, want)
}
