package automaton_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/testkit/randyacc"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// A terminal is a token after a gap. A set of them has a bit for each index.
type terminal struct {
	token *grammar.Symbol
	gap   flat.Gap
}

// itemSet is a state of the canonical LR(1) automaton: items with their lookaheads.
type itemSet map[automaton.Item]uint64

// canonical is Knuth's construction. It closes a state anew for each terminal
// that may be next, and leaves out the items whose guards that one fails.
type canonical struct {
	terminals     []terminal
	starts, empty map[*grammar.Symbol]uint64 // the terminals that it can start with, and be empty before
}

func newCanonical(g *grammar.Grammar, gaps []flat.Gap) *canonical {
	c := &canonical{starts: map[*grammar.Symbol]uint64{}, empty: map[*grammar.Symbol]uint64{}}
	for _, token := range g.Tokens {
		for _, gap := range gaps {
			c.starts[token] |= 1 << len(c.terminals)
			c.terminals = append(c.terminals, terminal{token, gap})
		}
	}
	for changed := true; changed; {
		changed = false
		for _, rule := range g.Rules {
			starts, empty := c.first(automaton.Item{Rule: rule})
			changed = changed || starts&^c.starts[rule.Left] != 0 || empty&^c.empty[rule.Left] != 0
			c.starts[rule.Left] |= starts
			c.empty[rule.Left] |= empty
		}
	}
	return c
}

func (c *canonical) passing(it automaton.Item) (set uint64) {
	for i, t := range c.terminals {
		fails := func(g grammar.Guard) bool {
			return g.Before == it.Dot && (g.Gaps&t.gap == 0 || slices.Contains(g.Not, t.token))
		}
		if !slices.ContainsFunc(it.Rule.Guards, fails) {
			set |= 1 << i
		}
	}
	return set
}

func (c *canonical) first(it automaton.Item) (starts, empty uint64) {
	for empty = c.passing(it); it.Next() != nil; empty &= c.passing(it) {
		starts |= empty & c.starts[it.Next()]
		empty &= c.empty[it.Next()]
		it.Dot++
	}
	return starts, empty
}

// opens returns the terminals that can be next in a state.
func (c *canonical) opens(kernel itemSet) (set uint64) {
	for it, lookahead := range kernel {
		starts, empty := c.first(it)
		set |= starts | empty&lookahead
	}
	return set
}

func (c *canonical) close(kernel itemSet, next uint64) itemSet {
	set := itemSet{}
	var add func(it automaton.Item, lookahead uint64)
	add = func(it automaton.Item, lookahead uint64) {
		if old, ok := set[it]; ok && lookahead&^old == 0 || c.passing(it)&next == 0 {
			return
		}
		set[it] |= lookahead
		if it.Next() != nil {
			starts, empty := c.first(automaton.Item{Rule: it.Rule, Dot: it.Dot + 1})
			for _, rule := range it.Next().Rules {
				add(automaton.Item{Rule: rule}, starts|empty&lookahead)
			}
		}
	}
	for it, lookahead := range kernel {
		add(it, lookahead)
	}
	return set
}

func (s itemSet) after(symbol *grammar.Symbol) itemSet {
	kernel := itemSet{}
	for it, lookahead := range s {
		if it.Next() == symbol {
			kernel[automaton.Item{Rule: it.Rule, Dot: it.Dot + 1}] = lookahead
		}
	}
	return kernel
}

func (s itemSet) items() []automaton.Item {
	return slices.SortedFunc(maps.Keys(s), func(x, y automaton.Item) int { return cmp.Or(x.Rule.Number-y.Rule.Number, x.Dot-y.Dot) })
}

// A visit is a cell of the canonical automaton, and the state of ours that the same input leads to.
type visit struct {
	terminal
	state  int
	shifts bool
	rules  []*grammar.Rule
}

// walk goes through both automata side by side. It stops after so many states.
func (c *canonical) walk(a *automaton.Automaton, check func(visit) error) error {
	type pair struct {
		kernel itemSet
		state  int
		next   uint64
	}
	const all, maxPairs = 1<<64 - 1, 300
	queue, seen := []pair{{itemSet{{Rule: a.Grammar.Rules[0]}: 0}, 0, all}}, map[string]bool{}
	enter := func(p pair) {
		key := fmt.Append(nil, p.state, p.next)
		for _, it := range p.kernel.items() {
			key = fmt.Append(key, ",", it.Rule.Number, it.Dot, p.kernel[it])
		}
		if !seen[string(key)] && len(seen) < maxPairs {
			seen[string(key)], queue = true, append(queue, p)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		for i, t := range c.terminals {
			bit := uint64(1) << i
			if p.next&bit == 0 {
				continue
			}
			set, v := c.close(p.kernel, bit), visit{terminal: t, state: p.state}
			if moves := a.Moves(v.state, t.token.Number, t.gap); len(moves) == 1 && moves[0].Kind == automaton.Refine {
				v.state = int(moves[0].Target)
			}
			shifted, needsGotos := set.after(t.token), false
			v.shifts = len(shifted) > 0
			for _, it := range set.items() {
				if it.Next() == nil && set[it]&bit != 0 {
					v.rules = append(v.rules, it.Rule)
				}
			}
			if err := check(v); err != nil {
				return fmt.Errorf("state %d, %s after gap %d: %w", v.state, t.token, t.gap, err)
			}
			for _, move := range a.Moves(v.state, t.token.Number, t.gap) {
				if move.Kind == automaton.Shift {
					enter(pair{shifted, int(move.Target), all})
				}
				needsGotos = needsGotos || move.Kind == automaton.Shift || move.Kind == automaton.Reduce && len(a.Grammar.Rules[move.Target].Right) == 0
			}
			for _, s := range a.Grammar.Nonterminals {
				kernel, state := set.after(s), a.Goto(v.state, s.Number)
				switch {
				case len(kernel) == 0 || !needsGotos:
				case c.starts[s]&bit != 0 && state == 0:
					return fmt.Errorf("state %d has no goto on %s", v.state, s)
				case c.starts[s]&bit != 0:
					enter(pair{kernel, state, all})
				case c.empty[s]&c.opens(kernel)&bit != 0:
					enter(pair{kernel, state, bit})
				}
			}
		}
	}
	return nil
}

// weigh says whether precedence keeps the shift of a token, and the reduction of a rule.
func weigh(rule *grammar.Rule, token *grammar.Symbol) (shift, reduce bool) {
	if rule.Prec == nil || rule.Prec.Precedence.Level == 0 || token.Precedence.Level == 0 {
		return true, true
	}
	if order := cmp.Compare(rule.Prec.Precedence.Level, token.Precedence.Level); order != 0 {
		return order < 0, order > 0
	}
	return token.Precedence.Assoc == grammar.Right, token.Precedence.Assoc == grammar.Left
}

// forkingMoves returns the rules that a cell reduces in a grammar with forks or guards,
// with 0 for a shift or an accept, and whether it has a conflict.
func forkingMoves(v visit) (moves []int32, conflict bool) {
	shifts := v.shifts
	rules := slices.DeleteFunc(slices.Clone(v.rules), func(rule *grammar.Rule) bool {
		shift, reduce := weigh(rule, v.token)
		shifts = shifts && shift
		return v.shifts && !reduce
	})
	if shifts {
		moves = append(moves, 0)
	}
	isTaken := shifts
	for _, rule := range rules {
		if !rule.Forks && isTaken {
			conflict = true
			continue
		}
		moves, isTaken = append(moves, int32(rule.Number)), isTaken || !rule.Forks
	}
	return moves, conflict
}

// yaccMoves is like forkingMoves for any other grammar, where the order of the rules counts.
func yaccMoves(v visit, order []automaton.Reduction) (moves []int32, conflict bool) {
	if v.shifts {
		moves = []int32{0}
	}
	index := func(rule *grammar.Rule) int {
		return slices.IndexFunc(order, func(r automaton.Reduction) bool { return r.Rule == rule })
	}
	for _, rule := range slices.SortedFunc(slices.Values(v.rules), func(x, y *grammar.Rule) int { return index(x) - index(y) }) {
		switch shift, reduce := weigh(rule, v.token); {
		case len(moves) > 0 && moves[0] > 0:
			moves[0], conflict = min(moves[0], int32(rule.Number)), true
		case !v.shifts || reduce && !shift:
			moves = []int32{int32(rule.Number)}
		case reduce:
			conflict = true
		case !shift:
			moves = nil
		}
	}
	return moves, conflict
}

func checkCell(a *automaton.Automaton, v visit, conflicts *int) error {
	var got []int32
	for _, move := range a.Moves(v.state, v.token.Number, v.gap) {
		if move.Kind != automaton.Reduce {
			move.Target = 0
		}
		got = append(got, move.Target)
	}
	if !v.shifts && len(v.rules) == 0 && !slices.Contains(got, 0) {
		return nil // a reduction only puts the error off
	}
	want, conflict := yaccMoves(v, a.States[v.state].Reductions)
	if slices.ContainsFunc(a.Grammar.Rules, func(r *grammar.Rule) bool { return r.Forks || r.Guards != nil }) {
		want, conflict = forkingMoves(v)
	}
	if conflict {
		*conflicts++
	}
	if conflict && a.CountConflicts() == (automaton.Count{}) {
		return fmt.Errorf("a conflict is not reported")
	}
	if !slices.Equal(got, want) {
		return fmt.Errorf("moves %v, but want %v", got, want)
	}
	return nil
}

func TestOwnLexersGetCanonicalMoves(t *testing.T) {
	var split, forked, refined int
	for seed := range uint64(*count) * 2 {
		r := rand.New(rand.NewPCG(seed, 2))
		text := randyacc.Grammar(r)
		g := read(t, source.NewFile("g.y", []byte(text)))
		lalr, _ := automaton.Build(g)
		g.Lexer = &grammar.Lexer{}
		gaps := []flat.Gap{flat.Spaced}
		if seed%2 == 1 {
			randyacc.AddForks(r, g)
		}
		if seed%8 >= 6 {
			usesError := func(rule *grammar.Rule) bool { return slices.Contains(rule.Right, g.Tokens[grammar.ErrorToken-1]) }
			if slices.ContainsFunc(g.Rules, usesError) {
				continue // `error` is no next token, so guards say nothing of it
			}
			randyacc.AddGuards(r, g)
			gaps = append(gaps, flat.Touching, flat.LineEnd)
		}
		a, errs := automaton.Build(g)
		if a == nil {
			t.Fatalf("seed %d: %v", seed, errs)
		}
		conflicts := 0
		if err := newCanonical(g, gaps).walk(a, func(v visit) error { return checkCell(a, v, &conflicts) }); err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, text)
		}
		if conflicts == 0 && len(a.Conflicts) > 0 && len(a.Settlements) == 0 && len(gaps) == 1 {
			t.Errorf("seed %d: canonical LR(1) has no conflict\n%s", seed, text)
		}
		if len(gaps) == 1 && len(a.States) > len(lalr.States) {
			split++
			if len(lalr.Conflicts)+len(lalr.Settlements) == 0 {
				t.Errorf("seed %d: an LALR(1) grammar was split\n%s", seed, text)
			}
		}
		forked += min(len(a.Choices), 1)
		for _, s := range a.States {
			refined += len(slices.DeleteFunc(slices.Clone(s.Exceptions), func(e automaton.Exception) bool { return e.Action.Kind != automaton.Refine }))
		}
	}
	if min(split, forked, refined) == 0 {
		t.Errorf("the grammars are too much alike: %d split, %d with a Choose, %d Refine moves", split, forked, refined)
	}
}

// TestPlainGrammarsLoseNoLookahead covers the grammars of which goyacc loses some.
func TestPlainGrammarsLoseNoLookahead(t *testing.T) {
	texts := []string{"%%\ns: 'a' s 'b' | 'a' x | 'a' y 'c' | 'a' y 'd' | 'a' e\nx: 'k'\ny: 'k'\ne: | 'e'"}
	for seed := range uint64(*count) {
		texts = append(texts, randyacc.Grammar(rand.New(rand.NewPCG(seed, 0))))
	}
	for _, text := range texts {
		a := build(t, text)
		if !mayLoseLookaheads(a) {
			continue
		}
		err := newCanonical(a.Grammar, []flat.Gap{flat.Spaced}).walk(a, func(v visit) error {
			for _, r := range a.States[v.state].Reductions {
				if slices.Contains(v.rules, r.Rule) && !r.Lookahead.Has(v.token.Number) {
					return fmt.Errorf("rule %d lacks it", r.Rule.Number)
				}
			}
			return nil
		})
		if err != nil {
			t.Errorf("%v\n%s", err, text)
		}
	}
}
