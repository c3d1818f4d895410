// Package automaton builds the LR automaton of a grammar.
//
// For a plain yacc grammar it is LALR(1), and its states are numbered as goyacc
// numbers them. For a grammar with its own lexer, it parses as the canonical
// LR(1) automaton does.
//
// [Build] makes the LR(0) states (states.go), finds the lookaheads
// (lookahead.go), splits states where merging changed a move (split.go), and
// chooses the moves (resolve.go). guard.go says how guards affect each step.
package automaton

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/bitset"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// Past either limit, [Build] refuses a grammar. A step of work is about one item
// of one state.
const (
	MaxStates = 1<<16 - 1
	MaxWork   = 1 << 24
)

// An Automaton is a grammar's parser. It starts in state 0. Nothing changes it
// once it is built.
type Automaton struct {
	Grammar     *grammar.Grammar
	States      []State
	Conflicts   []Conflict   // by state
	Settlements []Settlement // by state
	Merges      []Merge      // nearest to state 0 first; none if states are split, or for bison
	Choices     [][]Option   // by the Target of a Choose

	Firsts []bitset.Set // by nonterminal: the tokens that it can start with
}

// A State is a set of items, and the moves chosen for it. A token that is
// neither in Shifts nor in Exceptions gets the Default.
type State struct {
	Symbol *grammar.Symbol // what leads here; nil in state 0 and its variants
	Kernel []Item          // by rule, then dot

	Shifts     []Transition // by token; without those that precedence took away, or that are in a Choose
	Exceptions []Exception  // by token
	Default    Action       // Reduce or Fail
	Gotos      []Transition // by nonterminal

	Reductions []Reduction // each complete item, whether or not it is ever chosen

	// A state with guards has a variant for each combination of their outcomes. The state
	// makes a variant's move itself where it can, and a Refine move otherwise, so some
	// variants are never entered.
	Variants []int
	Class    []flat.Gap // by token: the gaps with which it can be next here; nil if all can

	items []Item // those whose guards pass; nil without a Class
}

// An Item is a rule with a dot after the first Dot of its symbols.
type Item struct {
	Rule *grammar.Rule
	Dot  int
}

// Next returns the symbol after the dot, or nil.
func (it Item) Next() *grammar.Symbol {
	if it.Dot == len(it.Rule.Right) {
		return nil
	}
	return it.Rule.Right[it.Dot]
}

// A Transition leads to the state To, on the token or nonterminal whose Number is Symbol.
type Transition struct{ Symbol, To int32 }

// An Exception is a move that is neither a shift nor the default: another
// reduction, an Accept, a Refine, a Choose, or an error that %nonassoc asked for.
type Exception struct {
	Token  int32
	Action Action
}

// A Reduction is a rule that is complete, and the tokens that may follow it there.
type Reduction struct {
	Rule      *grammar.Rule
	Lookahead bitset.Set // of the numbers of tokens
}

// An Action is a move of the parser.
type Action struct {
	Kind   Kind
	Target int32 // the state of a Shift or a Refine, the rule of a Reduce, or an index of Choices
}

// A Kind is a kind of move.
type Kind uint8

// The zero Kind is a syntax error.
const (
	Fail Kind = iota
	Shift
	Reduce
	Accept

	// Refine replaces the state on top of the stack by Target, and reads no token.
	// Target has the same items, except those whose guards the next token fails.
	Refine

	// Choose makes each move of Choices[Target] that the gap before the token allows.
	// Several are a fork, and none is a syntax error.
	Choose
)

// An Option is one of the moves of a Choose. It is no Choose itself. Reductions
// come last, in the order of their rules.
type Option struct {
	Gaps   flat.Gap // those before the token under which it applies
	Action Action
}

// A Conflict is a state where one token allows two moves, and precedence does
// not choose. The shift wins, or else the earlier rule.
type Conflict struct {
	State int
	Token *grammar.Symbol
	Rule  *grammar.Rule // a rule to reduce; of two, the later one
	Rival *grammar.Rule // the earlier rule; nil if the other move is a shift

	// Uncounted marks a conflict that a copy or a variant of the state has too,
	// and in a bison grammar, one in a state that precedence has cut off.
	Uncounted bool
}

// A Count holds the number of conflicts of each kind.
type Count struct{ ShiftReduce, ReduceReduce int }

// CountConflicts counts the conflicts as %expect must: as goyacc does, or for a
// bison grammar, as bison does.
func (a *Automaton) CountConflicts() Count {
	var n Count
	for _, c := range a.Conflicts {
		switch {
		case c.Uncounted:
		case c.Rival == nil:
			n.ShiftReduce++
		default:
			n.ReduceReduce++
		}
	}
	return n
}

// String returns the count in goyacc's words, or "" if there are no conflicts.
func (n Count) String() string {
	var parts []string
	if n.ShiftReduce > 0 {
		parts = append(parts, fmt.Sprint(n.ShiftReduce, " shift/reduce"))
	}
	if n.ReduceReduce > 0 {
		parts = append(parts, fmt.Sprint(n.ReduceReduce, " reduce/reduce"))
	}
	return strings.Join(parts, ", ")
}

// A Settlement is a choice that precedence made, between shifting a token and
// reducing a rule. Where a state has several rules for that token, a later
// settlement or conflict may overturn it.
type Settlement struct {
	State  int
	Token  *grammar.Symbol
	Rule   *grammar.Rule
	Winner Kind // Shift, Reduce, or Fail for %nonassoc
}

// A Merge is a shift that precedence took away from an LALR(1) state, though in
// one of the state's contexts the token cannot follow the rule that won. There
// the parser rejects input that canonical LR(1) takes.
type Merge struct {
	Settlement
	Path []int // the states that lead to that context, after state 0
}

// Build returns the automaton of g, or nil and an error if it passes a limit.
// Conflicts are no error here.
func Build(g *grammar.Grammar) (*Automaton, diag.List) {
	b := newBuilder(g)
	if b.build() {
		return b.Automaton, nil
	}
	message := fmt.Sprintf("the grammar is too large: its tables take more than %d steps to build", MaxWork)
	if len(b.states) > MaxStates {
		message = fmt.Sprintf("the grammar has more than %d states", MaxStates)
	}
	d := diag.Errorf(g.File, g.Rules[0].Span, "limit", "%s", message)
	d.Hint = "split it, or give what many rules repeat a rule of its own"
	return nil, diag.List{d}
}

// build reports whether the grammar is within the limits.
func (b *builder) build() bool {
	if !b.findFirsts() || !b.makeStates() || !b.findLookaheads() {
		return false
	}
	if b.splits() {
		return b.split() && b.resolve()
	}
	if !b.resolve() {
		return false
	}
	if !b.Grammar.IsForBison() {
		b.findMerges()
	}
	return true
}

// Action returns the move of a state on a token. Here and below, a symbol is given by its Number.
func (a *Automaton) Action(state, token int) Action {
	s := &a.States[state]
	if to, ok := follow(s.Shifts, token); ok {
		return Action{Shift, to}
	}
	i, ok := slices.BinarySearchFunc(s.Exceptions, int32(token), func(e Exception, token int32) int { return cmp.Compare(e.Token, token) })
	if ok {
		return s.Exceptions[i].Action
	}
	return s.Default
}

// Moves returns the moves of a state on a token whose gap is among the given ones.
// It expands a Choose into its options, and returns nil for a Fail.
func (a *Automaton) Moves(state, token int, gaps flat.Gap) []Action {
	return a.movesOf(a.Action(state, token), gaps)
}

func (a *Automaton) movesOf(action Action, gaps flat.Gap) []Action {
	if action.Kind == Fail {
		return nil
	}
	if action.Kind != Choose {
		return []Action{action}
	}
	var moves []Action
	for _, option := range a.Choices[action.Target] {
		if option.Gaps&gaps != 0 {
			moves = append(moves, option.Action)
		}
	}
	return moves
}

// Admits returns the gaps with which a token can be next in the state.
func (s *State) Admits(token int) flat.Gap {
	if s.Class == nil {
		return flat.AnyGap
	}
	return s.Class[token]
}

// Goto returns the state that follows on a nonterminal, or 0 if none does.
func (a *Automaton) Goto(state, nonterminal int) int {
	to, _ := follow(a.States[state].Gotos, nonterminal)
	return int(to)
}

func follow(transitions []Transition, symbol int) (to int32, ok bool) {
	i, ok := slices.BinarySearchFunc(transitions, int32(symbol), func(t Transition, symbol int32) int { return cmp.Compare(t.Symbol, symbol) })
	if !ok {
		return 0, false
	}
	return transitions[i].To, true
}

// NeedsToken reports whether the parser reads a token before it moves. If not,
// it takes the Default.
func (s *State) NeedsToken() bool { return len(s.Shifts) > 0 || len(s.Exceptions) > 0 }

// Items returns a state's kernel, and then the rules that may start there.
func (a *Automaton) Items(state int) []Item {
	if a.States[state].Class != nil {
		return slices.Clone(a.States[state].items)
	}
	items := slices.Clone(a.States[state].Kernel)
	expanded := map[*grammar.Symbol]bool{}
	for i := 0; i < len(items); i++ {
		next := items[i].Next()
		if next == nil || next.IsToken || expanded[next] {
			continue
		}
		expanded[next] = true
		for _, rule := range next.Rules {
			items = append(items, Item{rule, 0})
		}
	}
	return items
}

// SettlementsOn returns the choices that precedence made in a state or its
// variants, on a token.
func (a *Automaton) SettlementsOn(state, token int) []Settlement {
	first, _ := slices.BinarySearchFunc(a.Settlements, state, func(s Settlement, state int) int { return cmp.Compare(s.State, state) })
	var found []Settlement
	for _, s := range a.Settlements[first:] {
		if s.State != state {
			break
		}
		if s.Token.Number == token {
			found = append(found, s)
		}
	}
	for _, variant := range a.States[state].Variants {
		found = append(found, a.SettlementsOn(variant, token)...)
	}
	return found
}

// Next returns the state that follows on a symbol, if there is one. For a
// token it also looks for a shift among the options of a Choose.
func (a *Automaton) Next(state int, symbol *grammar.Symbol) (next int, ok bool) {
	if !symbol.IsToken {
		next = a.Goto(state, symbol.Number)
		return next, next != 0
	}
	action := a.Action(state, symbol.Number)
	if action.Kind == Choose {
		for _, option := range a.Choices[action.Target] {
			if option.Action.Kind == Shift {
				action = option.Action
				break
			}
		}
	}
	return int(action.Target), action.Kind == Shift
}
