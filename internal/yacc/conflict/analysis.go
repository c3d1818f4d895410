package conflict

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/bitset"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/shortest"
)

type (
	item    = automaton.Item
	symbols = []*grammar.Symbol
)

// completeItem returns the item in which a rule is complete.
func completeItem(rule *grammar.Rule) item { return item{Rule: rule, Dot: len(rule.Right)} }

// rest returns β of an item `A: α • X β`.
func rest(it item) symbols { return it.Rule.Right[it.Dot+1:] }

// isPredicted reports whether an item is in a state's closure, and not in its kernel.
func isPredicted(it item) bool { return it.Dot == 0 && it.Rule.Number > 0 }

func compareItems(x, y item) int { return cmp.Or(x.Rule.Number-y.Rule.Number, x.Dot-y.Dot) }

// errorLength is the length of the token "error", so that examples avoid it.
const errorLength = 20

// An analysis is an automaton, and what the checks and searches have learnt of it.
// They treat a state with variants as if the parser always entered one of the variants.
type analysis struct {
	*automaton.Automaton
	*shortest.Texts
	places
	anyToken    bitset.Set
	hasGuards   bool
	itemsByNext []map[*grammar.Symbol][]item // by state, once asked for; see itemsBefore
	admitted    []bitset.Set                 // by state: the tokens that its guards let be next
	forbidden   map[reduction]bitset.Set     // the tokens on which precedence or a guard forbids it
	mostEmpty   int                          // the most symbols of one rule that may be empty
	work        int                          // of all searches so far
}

// A reduction is a rule in a state.
type reduction struct {
	state int
	rule  *grammar.Rule
}

func analyse(built *automaton.Automaton) *analysis {
	a := &analysis{Automaton: built, itemsByNext: make([]map[*grammar.Symbol][]item, len(built.States)), forbidden: map[reduction]bitset.Set{}}
	a.Texts = shortest.Weighted(a.Grammar, func(token *grammar.Symbol) int {
		if token.Number == grammar.ErrorToken {
			return errorLength
		}
		return 1
	})
	for _, rule := range a.Grammar.Rules {
		empty := slices.DeleteFunc(slices.Clone(rule.Right), func(s *grammar.Symbol) bool { return a.Length(s) > 0 })
		a.mostEmpty = max(a.mostEmpty, len(empty))
	}
	a.anyToken = a.tokensWhere(func(int) bool { return true })
	a.admitted = slices.Repeat([]bitset.Set{a.anyToken}, len(a.States))
	for state, s := range a.States {
		if s.Class != nil {
			a.admitted[state] = a.tokensWhere(func(token int) bool { return s.Class[token] != 0 })
			a.hasGuards = true
		}
	}
	a.findForbidden()
	return a
}

func (a *analysis) findForbidden() {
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
	for state, s := range a.States { // a state forbids what none of its variants allows
		for _, r := range s.Reductions {
			if s.Variants != nil {
				a.forbidden[reduction{state, r.Rule}] = a.anyToken
			}
		}
		for _, variant := range s.Variants {
			for _, r := range a.States[variant].Reductions {
				own, allowed := reduction{state, r.Rule}, a.admitted[variant].Without(a.forbidden[reduction{variant, r.Rule}])
				a.forbidden[own] = a.forbidden[own].Without(allowed)
			}
		}
	}
}

func (a *analysis) tokensWhere(test func(token int) bool) bitset.Set {
	tokens := a.newSet()
	for _, token := range a.Grammar.Tokens {
		if test(token.Number) {
			tokens.Add(token.Number)
		}
	}
	return tokens
}

func (a *analysis) newSet() bitset.Set { return bitset.New(len(a.Grammar.Tokens) + 1) }

// variants returns a state's variants, or the state itself if it has none.
func (a *analysis) variants(state int) []int {
	if a.States[state].Variants == nil {
		return []int{state}
	}
	return a.States[state].Variants
}

// variantFor returns the variant of a state that a token after a gap selects.
// If there is none, it returns the state itself.
func (a *analysis) variantFor(state, token int, gap flat.Gap) int {
	for _, variant := range a.States[state].Variants {
		if a.States[variant].Admits(token)&gap != 0 {
			return variant
		}
	}
	return state
}

// itemsBefore returns a state's items whose dot is before a symbol.
func (a *analysis) itemsBefore(state int, symbol *grammar.Symbol) []item {
	if a.itemsByNext[state] == nil {
		a.itemsByNext[state] = map[*grammar.Symbol][]item{}
		for _, it := range a.Items(state) {
			a.itemsByNext[state][it.Next()] = append(a.itemsByNext[state][it.Next()], it)
		}
	}
	return a.itemsByNext[state][symbol]
}

// advance returns a state to which the parser can move an item's dot on, from a
// state or one of its variants. The end of the input leaves the parser where it is.
func (a *analysis) advance(state int, it item) (next int, ok bool) {
	if isEnd(it.Next()) {
		return state, slices.Contains(a.Moves(state, grammar.EndToken, flat.AnyGap), automaton.Action{Kind: automaton.Accept})
	}
	for _, variant := range a.variants(state) {
		if next, ok := a.Next(variant, it.Next()); ok && (!a.hasGuards || slices.Contains(a.States[next].Kernel, advanced(it))) {
			return next, true
		}
	}
	return 0, false
}

func advanced(it item) item { return item{Rule: it.Rule, Dot: it.Dot + 1} }

func isEnd(s *grammar.Symbol) bool { return s.IsToken && s.Number == grammar.EndToken }

// canStart reports whether a list of symbols can start with one of the tokens.
func (a *analysis) canStart(tokens bitset.Set, list ...*grammar.Symbol) bool {
	for _, s := range list {
		if s.IsToken && tokens.Has(s.Number) || !s.IsToken && a.Firsts[s.Number].Meets(tokens) {
			return true
		}
		if a.Length(s) > 0 {
			break
		}
	}
	return false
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
		if a.Length(s) > 0 {
			break
		}
	}
	return set
}
