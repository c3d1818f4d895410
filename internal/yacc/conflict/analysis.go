package conflict

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/bitset"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

type (
	item    = automaton.Item
	symbols = []*grammar.Symbol
)

// completeItem returns the item in which a rule is complete.
func completeItem(rule *grammar.Rule) item { return item{Rule: rule, Dot: len(rule.Right)} }

// rest returns the symbols after the one that follows an item's dot.
func rest(it item) symbols { return it.Rule.Right[it.Dot+1:] }

// isPredicted reports whether an item is in a state's closure, and not in its kernel.
func isPredicted(it item) bool { return it.Dot == 0 && it.Rule.Number > 0 }

func compareItems(x, y item) int { return cmp.Or(x.Rule.Number-y.Rule.Number, x.Dot-y.Dot) }

// An analysis is an automaton, and the links that let a search walk it backwards.
// Here a state with variants has no moves of its own: the parser is taken to enter
// one of them.
type analysis struct {
	*automaton.Automaton
	*derivations
	anyToken  bitset.Set
	hasGuards bool
	sources   [][]int                      // by state: those with a transition to it, the nearest to state 0 first
	waiters   []map[*grammar.Symbol][]item // by state, once asked for; see waiting
	forbidden map[reduction]bitset.Set     // the tokens on which precedence or a guard forbids it
	places    *places                      // nil until an example is wanted
	work      int                          // of all searches so far
}

// A reduction is a rule in a state.
type reduction struct {
	state int
	rule  *grammar.Rule
}

func analyse(built *automaton.Automaton) *analysis {
	unfolded := *built
	unfolded.States = slices.Clone(built.States)
	a := &analysis{
		Automaton:   &unfolded,
		derivations: newDerivations(built.Grammar),
		sources:     built.Sources(),
		waiters:     make([]map[*grammar.Symbol][]item, len(built.States)),
		forbidden:   map[reduction]bitset.Set{},
	}
	a.anyToken = a.newSet()
	for _, token := range a.Grammar.Tokens {
		a.anyToken.Add(token.Number)
	}
	for _, s := range a.Settlements {
		if s.Winner == automaton.Reduce {
			continue
		}
		r := reduction{s.State, s.Rule}
		if a.forbidden[r] == nil {
			a.forbidden[r] = a.newSet()
		}
		a.forbidden[r].Add(s.Token.Number)
	}
	for state, s := range a.States {
		if s.Variants != nil {
			a.unfold(state)
		}
	}
	return a
}

// unfold removes the moves of a state with variants, and makes its sources lead
// straight to those variants.
func (a *analysis) unfold(state int) {
	s := &a.States[state]
	*s = automaton.State{Symbol: s.Symbol, Kernel: s.Kernel, Reductions: s.Reductions, Variants: s.Variants}
	a.hasGuards = true
	for _, variant := range a.variants(state) {
		if i := slices.Index(a.sources[variant], state); i >= 0 {
			a.sources[variant] = slices.Replace(a.sources[variant], i, i+1, a.sources[state]...)
		}
		for _, r := range a.States[variant].Reductions {
			own := reduction{state, r.Rule}
			if a.forbidden[own] == nil {
				a.forbidden[own] = a.anyToken
			}
			a.forbidden[own] = a.forbidden[own].Without(a.admitted(variant).Without(a.forbidden[reduction{variant, r.Rule}]))
		}
	}
}

func (a *analysis) newSet() bitset.Set { return bitset.New(len(a.Grammar.Tokens) + 1) }

// variants returns a state's variants, or the state itself if it has none.
func (a *analysis) variants(state int) []int {
	if a.States[state].Variants == nil {
		return []int{state}
	}
	var states []int
	for _, variant := range a.States[state].Variants {
		states = append(states, int(variant))
	}
	return states
}

// variantFor returns the variant of a state that a token after a gap selects.
// If there is none, it returns the state itself.
func (a *analysis) variantFor(state, token int, gap flat.Gap) int {
	for _, variant := range a.States[state].Variants {
		if a.States[variant].Admits(token)&gap != 0 {
			return int(variant)
		}
	}
	return state
}

// admitted returns the tokens that can be next in a state, as far as guards go.
func (a *analysis) admitted(state int) bitset.Set {
	tokens := a.newSet()
	for _, token := range a.Grammar.Tokens {
		if a.States[state].Admits(token.Number) != 0 {
			tokens.Add(token.Number)
		}
	}
	return tokens
}

// hasKernelItem reports whether an item is in a state's kernel. Only a guard can
// keep one out of the state that its symbols lead to.
func (a *analysis) hasKernelItem(state int, it item) bool {
	if !a.hasGuards {
		return true
	}
	_, ok := slices.BinarySearchFunc(a.States[state].Kernel, it, compareItems)
	return ok
}

// waiting returns a state's items whose dot is before a symbol.
func (a *analysis) waiting(state int, symbol *grammar.Symbol) []item {
	if a.waiters[state] == nil {
		a.waiters[state] = map[*grammar.Symbol][]item{}
		for _, it := range a.Items(state) {
			a.waiters[state][it.Next()] = append(a.waiters[state][it.Next()], it)
		}
	}
	return a.waiters[state][symbol]
}

// advance returns a state to which the parser can move an item's dot on, from a
// state or one of its variants. The end of the input leaves the parser where it is.
func (a *analysis) advance(state int, it item) (next int, ok bool) {
	for _, variant := range a.States[state].Variants {
		if next, ok := a.advance(int(variant), it); ok {
			return next, true
		}
	}
	if isEnd(it.Next()) {
		return state, slices.Contains(a.Moves(state, grammar.EndToken, flat.AnyGap), automaton.Action{Kind: automaton.Accept})
	}
	next, ok = a.Next(state, it.Next())
	return next, ok && a.hasKernelItem(next, advanced(it))
}

func advanced(it item) item { return item{Rule: it.Rule, Dot: it.Dot + 1} }

func isEnd(s *grammar.Symbol) bool { return s.IsToken && s.Number == grammar.EndToken }

// canStart reports whether a symbol can start with one of some tokens.
func (a *analysis) canStart(s *grammar.Symbol, tokens bitset.Set) bool {
	if s.IsToken {
		return tokens.Has(s.Number)
	}
	return a.Firsts[s.Number].Meets(tokens)
}

// firsts returns the tokens that a list can start with.
func (a *analysis) firsts(list symbols) bitset.Set {
	set := a.newSet()
	for _, s := range list {
		if s.IsToken {
			set.Add(s.Number)
		} else {
			set.Merge(a.Firsts[s.Number])
		}
		if a.length(s) > 0 {
			break
		}
	}
	return set
}
