package conflict

import (
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
)

// runs knows what the parser does without reading a further token. A run ends at
// a fork, where the parser shares its stacks and so cannot loop.
type runs struct {
	*analysis
	gap   flat.Gap           // before the token
	known map[[2]int]outcome // by state and token

	calls  int            // of circles
	visits map[[3]int]int // by state, nonterminal and token: the call that came there
}

// An outcome is how the reductions end that the parser makes with a state on
// top of its stack. If pops is 0, that state is never popped.
type outcome struct {
	pops  int  // the entries that a reduction takes off, from that state down
	left  int  // the nonterminal of that reduction
	grows bool // the stack grows for ever
}

func newRuns(a *analysis, gap flat.Gap) *runs {
	return &runs{analysis: a, gap: gap, known: map[[2]int]outcome{}, visits: map[[3]int]int{}}
}

func (r *runs) from(state, token int) outcome {
	state = r.variantFor(state, token, r.gap)
	moves := r.Moves(state, token, r.gap)
	if len(moves) != 1 || moves[0].Kind != automaton.Reduce {
		return outcome{}
	}
	rule := r.Grammar.Rules[moves[0].Target]
	if len(rule.Right) > 0 {
		return outcome{pops: len(rule.Right), left: rule.Left.Number}
	}
	key := [2]int{state, token}
	if o, ok := r.known[key]; ok {
		return o
	}
	r.known[key] = outcome{grows: true} // if the run comes back here, higher on the stack
	o := outcome{pops: 1, left: rule.Left.Number}
	for range len(r.States[state].Gotos) + 1 {
		o = r.after(state, o.left, token)
		if o.pops != 1 {
			break
		}
	}
	o.pops = max(o.pops-1, 0)
	r.known[key] = o
	return o
}

// after is like from, for the state that a goto leads to.
func (r *runs) after(state, nonterminal, token int) outcome {
	if next := r.Goto(state, nonterminal); next != 0 {
		return r.from(next, token)
	}
	return outcome{}
}

// circles reports whether the parser, having reduced to a nonterminal on top of
// a state, goes on for ever without popping that state. It answers false for a
// way that an earlier call has been, so that each is followed once.
func (r *runs) circles(state, nonterminal, token int) bool {
	r.calls++
	for left := nonterminal; ; {
		key := [3]int{state, left, token}
		if call := r.visits[key]; call > 0 {
			return call == r.calls
		}
		r.visits[key] = r.calls
		o := r.after(state, left, token)
		if o.pops != 1 {
			return false
		}
		left = o.left
	}
}
