package automaton

import (
	"cmp"
	"maps"
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/bitset"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A guard is a set of terminals: those that pass it. It narrows what can come
// first after its item, and when the rest of its rule can be empty.
//
// The guards of a state's items partition the terminals into classes, and the state
// gets a variant for each. A variant has only the items that can go on with a
// terminal of its class, and is otherwise a state like any other. Last, the
// variants' moves are copied to the state itself (see [builder.fold]).

// An alphabet numbers the terminals. A terminal is a token with a gap before it,
// if some guard tests gaps, and otherwise just a token.
type alphabet struct {
	gaps   []flat.Gap // terminal i*stride+token has gaps[i]
	stride int
	words  int // of a set of terminals
	all    bitset.Set
	errors bitset.Set // the terminals of the token `error`, which no guard stops
}

func newAlphabet(g *grammar.Grammar) alphabet {
	a := alphabet{gaps: []flat.Gap{flat.AnyGap}, stride: 64 * bitset.Words(len(g.Tokens)+1)}
	for _, rule := range g.Rules {
		if slices.ContainsFunc(rule.Guards, func(guard grammar.Guard) bool { return guard.Gaps != flat.AnyGap }) {
			a.gaps = []flat.Gap{flat.Touching, flat.Spaced, flat.LineEnd}
		}
	}
	a.words = bitset.Words(len(a.gaps) * a.stride)
	a.all, a.errors = a.newSet(), a.newSet()
	for _, token := range g.Tokens {
		a.addToken(a.all, token.Number)
	}
	a.addToken(a.errors, grammar.ErrorToken)
	return a
}

func (a *alphabet) newSet() bitset.Set { return make(bitset.Set, a.words) }

func (a *alphabet) addToken(set bitset.Set, token int) {
	for i := range a.gaps {
		set.Add(i*a.stride + token)
	}
}

// tokensOf returns the tokens of some terminals, whatever their gaps.
func (a *alphabet) tokensOf(terminals bitset.Set) bitset.Set {
	if len(a.gaps) == 1 {
		return terminals
	}
	tokens := bitset.New(a.stride)
	for part := range slices.Chunk(terminals, len(tokens)) {
		tokens.Merge(part)
	}
	return tokens
}

// narrow returns the subset of terminals that passes a guard.
func (a *alphabet) narrow(terminals bitset.Set, guard grammar.Guard) bitset.Set {
	passing := slices.Clone(terminals)
	for terminal := range terminals.Without(a.errors).All() {
		isExcluded := slices.ContainsFunc(guard.Not, func(s *grammar.Symbol) bool { return s.Number == terminal%a.stride })
		if isExcluded || guard.Gaps&a.gaps[terminal/a.stride] == 0 {
			passing.Remove(terminal)
		}
	}
	return passing
}

// isOpen reports whether an item can go on with a terminal of a class, or with `error`.
func (b *builder) isOpen(item itemID, class bitset.Set) bool {
	if class == nil {
		return true
	}
	if guard := b.guards[item]; guard != nil && !guard.Meets(class) {
		return false
	}
	return b.first(item).Meets(class) || b.first(item).Meets(b.errors) || class.Meets(b.empty[item])
}

// classes partitions a state's class, so that each guard of its items passes either all
// the terminals of a part or none. It returns nil if the class needs no partition.
func (b *builder) classes(class bitset.Set, members []member) []bitset.Set {
	var parts []bitset.Set
	for _, m := range members {
		guard := b.guards[m.item]
		if guard == nil || class != nil && class.Without(guard).IsEmpty() {
			continue
		}
		if parts == nil && class == nil {
			parts = append(parts, b.all.Without(b.errors))
		} else if parts == nil {
			parts = append(parts, class)
		}
		for i, part := range parts {
			if failing := part.Without(guard); part.Meets(guard) && !failing.IsEmpty() {
				parts[i] = part.Within(guard)
				parts = append(parts, failing)
			}
		}
		b.spend(len(parts) * b.words / 8)
	}
	return parts
}

// classAfter returns the class of the state that follows on a symbol. It is nil
// unless the symbol can only be empty, so that the same token is still next.
func (b *builder) classAfter(class bitset.Set, symbol symbolID) bitset.Set {
	if class == nil || symbol < b.firstNonterminal {
		return nil
	}
	if first := b.firsts.of(symbol); first.Meets(class) || first.Meets(b.errors) {
		return nil
	}
	return b.emptySymbols[symbol-b.firstNonterminal].Within(class)
}

// gapsOf converts a class to the form of [State.Class].
func (b *builder) gapsOf(class bitset.Set) []flat.Gap {
	gaps := make([]flat.Gap, b.firstNonterminal)
	for terminal := range class.All() {
		gaps[terminal%b.stride] |= b.gaps[terminal/b.stride]
	}
	gaps[grammar.ErrorToken] = flat.AnyGap
	return gaps
}

// fold gives a state with variants its moves. The state adopts the gotos of each variant that
// contradicts none adopted so far, and can then make that variant's moves without a Refine.
// A reduction that pops the state needs no gotos at all. The state gets no default
// reduction, since that would ignore a guard at the end of the rule.
func (b *builder) fold(s *State, row []cell) {
	variants := slices.Clone(s.Variants)
	slices.SortStableFunc(variants, func(x, y int) int { return cmp.Compare(len(b.States[y].Gotos), len(b.States[x].Gotos)) })
	gotos, folded := map[int32]int32{}, map[int]bool{}
	for _, variant := range variants {
		v := &b.States[variant]
		s.Reductions = append(s.Reductions, v.Reductions...)
		if slices.ContainsFunc(v.Gotos, func(t Transition) bool { return gotos[t.Symbol] != 0 && gotos[t.Symbol] != t.To }) {
			continue
		}
		folded[variant] = true
		for _, t := range v.Gotos {
			gotos[t.Symbol] = t.To
		}
	}
	for _, symbol := range slices.Sorted(maps.Keys(gotos)) {
		s.Gotos = append(s.Gotos, Transition{symbol, gotos[symbol]})
	}

	needsGotos := func(move Action) bool {
		return move.Kind == Shift || move.Kind == Reduce && len(b.Grammar.Rules[move.Target].Right) == 0
	}
	movesOn := func(token int, gap flat.Gap) []Action {
		for _, variant := range variants {
			v := &b.States[variant]
			mayFollow := slices.ContainsFunc(v.Reductions, func(r Reduction) bool { return r.Lookahead.Has(token) })
			if v.Admits(token)&gap == 0 || !mayFollow && b.Action(variant, token) == v.Default {
				continue
			}
			moves := b.Moves(variant, token, gap)
			if !folded[variant] && slices.ContainsFunc(moves, needsGotos) {
				return []Action{{Refine, int32(variant)}}
			}
			if len(moves) > 0 {
				return moves
			}
		}
		return nil
	}
	clear(row)
	for token := grammar.EndToken; token < len(row); token++ {
		var options []Option
		for _, gap := range b.gaps {
			options = addOptions(options, gap, movesOn(token, gap))
		}
		row[token] = cell{b.choose(options, flat.AnyGap), len(options) > 0}
	}
	b.setMoves(s, row)
}
