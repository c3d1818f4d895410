package conflict

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A run is a chain of reductions under one lookahead token. It starts when the parser
// pushes the nonterminal left on a state, and ends when it pops that state. A run also ends at a
// fork, where the parser shares its stacks and so cannot loop.
type run struct {
	state       int
	left, token *grammar.Symbol
	gap         flat.Gap // before the token
}

// A loop is a run that leads to itself.
type loop struct {
	run
	grows bool // it does so higher on the stack
}

// An outcome is how a run ends. If pops is 0, its state is never popped.
type outcome struct {
	pops   int             // the entries that the last reduction takes off, from that state down
	left   *grammar.Symbol // of that reduction
	height int             // of the stack, while the run is still being followed; else 0
}

// top returns the state that a run starts with on top of the stack.
func (a *analysis) top(r run) int {
	return a.variantFor(a.Goto(r.state, r.left.Number), r.token.Number, r.gap)
}

// findLoops follows each run that the parser may start with one of the suspects. A loop
// that only a default reduction enters is reported on the unknown token, after the others.
func (l *liveness) findLoops(suspects map[*grammar.Symbol]bool) []loop {
	var loops, ofWrongTokens []loop
	note := func(found loop) {
		if slices.ContainsFunc(l.States[l.top(found.run)].Reductions, func(r automaton.Reduction) bool { return r.Lookahead.Has(found.token.Number) }) {
			loops = append(loops, found)
		} else {
			found.token = l.Grammar.Tokens[grammar.UnknownToken-1]
			ofWrongTokens = append(ofWrongTokens, found)
		}
	}
	gaps := []flat.Gap{flat.Spaced}
	if l.hasGuards {
		gaps = append(gaps, flat.Touching, flat.LineEnd)
	}
	known := map[run]outcome{}
	for state, s := range l.States {
		for _, t := range s.Gotos {
			left := l.Grammar.Nonterminals[t.Symbol]
			if !suspects[left] {
				continue
			}
			for token := range l.nextAfter(state, left).All() {
				for _, gap := range gaps {
					if token != grammar.ErrorToken {
						l.follow(run{state, left, l.Grammar.Tokens[token-1], gap}, 1, known, note)
					}
				}
			}
		}
	}
	return append(loops, ofWrongTokens...)
}

// follow returns the outcome of a run, and notes each loop the first time that it meets it.
func (a *analysis) follow(r run, height int, known map[run]outcome, note func(loop)) outcome {
	if o, ok := known[r]; ok {
		if o.height > 0 {
			note(loop{r, height > o.height})
		}
		return outcome{pops: o.pops, left: o.left}
	}
	known[r] = outcome{height: height}
	var o outcome // of the state on top
	top := a.top(r)
	if moves := a.Moves(top, r.token.Number, r.gap); len(moves) == 1 && moves[0].Kind == automaton.Reduce {
		rule := a.Grammar.Rules[moves[0].Target]
		o = outcome{pops: len(rule.Right), left: rule.Left}
		if o.pops == 0 {
			o = a.follow(run{top, o.left, r.token, r.gap}, height+1, known, note)
		}
	}
	if o.pops == 1 && a.Goto(r.state, o.left.Number) != 0 {
		o = a.follow(run{r.state, o.left, r.token, r.gap}, height, known, note)
	} else {
		o.pops = max(o.pops-1, 0)
	}
	known[r] = o
	return o
}
