package automaton

import (
	"fmt"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/bitset"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A contest is a cell of the LR table that has more than one possible move, before precedence is applied.
type contest struct {
	terminal int
	shift    Action // or an Accept; zero if there is neither
	rules    []int  // indexes of the core's reductions
}

// contests returns a state's contests, in the order of their terminals.
func (b *builder) contests(s *state) []contest {
	if len(s.reductions) == 0 || len(s.reductions) == 1 && len(s.exits) == 0 && !b.accepts(s) {
		return nil
	}
	shifts := b.newSet()
	b.eachShift(s, func(token int, _ Action) { b.addToken(shifts, token) })
	taken, contested := slices.Clone(shifts), b.newSet()
	terminals := make([]bitset.Set, len(s.reductions))
	for i, m := range s.reductions {
		terminals[i] = b.reducedOn(s, m)
		contested.MergeWithin(terminals[i], taken)
		taken.Merge(terminals[i])
	}
	var contests []contest
	for terminal := range contested.All() {
		c := contest{terminal: terminal}
		if shifts.Has(terminal) {
			c.shift = b.shiftOn(s, terminal%b.stride)
		}
		for i := range terminals {
			if terminals[i].Has(terminal) {
				c.rules = append(c.rules, i)
			}
		}
		if !b.spend(len(terminals)/64 + len(c.rules)) {
			return nil
		}
		contests = append(contests, c)
	}
	return contests
}

// accepts reports whether a state has the item whose dot is before the end of the input.
func (b *builder) accepts(s *state) bool {
	const item = 1
	return s.kernel[0] == item && !s.hasVariants && b.isOpen(item, s.class)
}

// eachShift calls a function for each shift of a state, and for its Accept.
func (b *builder) eachShift(s *state, do func(token int, move Action)) {
	if b.accepts(s) {
		do(grammar.EndToken, Action{Kind: Accept})
	}
	for i, e := range s.exits {
		if e.symbol != 0 && e.symbol < b.firstNonterminal {
			do(int(e.symbol), Action{Shift, s.targets[i]})
		}
	}
}

// shiftOn returns the move of a state that takes a token.
func (b *builder) shiftOn(s *state, token int) Action {
	if token == grammar.EndToken {
		return Action{Kind: Accept}
	}
	i, _ := slices.BinarySearchFunc(s.exits, symbolID(token), func(e exit, symbol symbolID) int { return int(e.symbol - symbol) })
	return Action{Shift, s.targets[i]}
}

// A verdict is the outcome of a contest. Its conflicts and settlements lack their State.
type verdict struct {
	moves       []Action // none if %nonassoc makes it an error; several for a fork
	conflicts   []Conflict
	settlements []Settlement
}

// decide chooses the moves of a contest: as goyacc does if goyacc could read the grammar, and else as bison does.
func (b *builder) decide(c *core, cell contest) verdict {
	token := b.Grammar.Tokens[cell.terminal%b.stride-1]
	rules := make([]*grammar.Rule, len(cell.rules))
	for i, index := range cell.rules {
		rules[i] = b.items[c.reductions[index].item].Rule
	}
	if b.hasForks || b.hasGuards || b.Grammar.IsForBison() {
		return b.decidePrecedenceFirst(cell.shift, token, rules)
	}
	return b.decideInTurn(cell.shift, token, rules)
}

func reduce(rule *grammar.Rule) Action { return Action{Reduce, int32(rule.Number)} }

// decideInTurn is goyacc's way: each rule in turn is compared with the move that has won so far.
func (b *builder) decideInTurn(move Action, token *grammar.Symbol, rules []*grammar.Rule) (v verdict) {
	if move.Kind == Fail {
		move, rules = reduce(rules[0]), rules[1:]
	}
	for _, rule := range rules {
		winner, settled := settle(rule, token)
		switch {
		case move.Kind == Reduce:
			earlier, later := min(int(move.Target), rule.Number), max(int(move.Target), rule.Number)
			v.conflicts = append(v.conflicts, Conflict{Token: token, Rule: b.Grammar.Rules[later], Rival: b.Grammar.Rules[earlier]})
			move = reduce(b.Grammar.Rules[earlier])
		case !settled:
			v.conflicts = append(v.conflicts, Conflict{Token: token, Rule: rule})
		default:
			v.settlements = append(v.settlements, Settlement{Token: token, Rule: rule, Winner: winner})
			if winner == Reduce {
				move = reduce(rule)
			} else if winner == Fail {
				move = Action{}
			}
		}
	}
	if move.Kind != Fail {
		v.moves = []Action{move}
	}
	return v
}

// decidePrecedenceFirst is bison's way: precedence weighs each rule against the
// shift, and whatever is left is in conflict. But a rule that forks is tried
// beside the move that wins.
func (b *builder) decidePrecedenceFirst(shift Action, token *grammar.Symbol, rules []*grammar.Rule) (v verdict) {
	slices.SortFunc(rules, func(x, y *grammar.Rule) int { return x.Number - y.Number })
	var left []*grammar.Rule
	hasShift, isError := shift.Kind != Fail, false
	for _, rule := range rules {
		winner, settled := settle(rule, token)
		if !settled || shift.Kind == Fail || b.Grammar.IsForBison() && !hasShift {
			left = append(left, rule)
			continue
		}
		v.settlements = append(v.settlements, Settlement{Token: token, Rule: rule, Winner: winner})
		hasShift, isError = hasShift && winner == Shift, isError || winner == Fail
		if winner == Reduce {
			left = append(left, rule)
		}
	}
	if hasShift {
		v.moves = append(v.moves, shift)
	}
	var first *grammar.Rule // of those that count as conflicts
	for _, rule := range left {
		if rule.Forks || first == nil && !hasShift {
			v.moves = append(v.moves, reduce(rule))
		}
		if rule.Forks && !b.Grammar.IsForBison() {
			continue
		}
		if first != nil || hasShift {
			v.conflicts = append(v.conflicts, Conflict{Token: token, Rule: rule, Rival: first})
		}
		if first == nil {
			first = rule
		}
	}
	if isError && b.Grammar.IsForBison() {
		v.moves = nil
	}
	return v
}

// settle chooses by precedence between reducing a rule and shifting a token.
func settle(rule *grammar.Rule, token *grammar.Symbol) (winner Kind, ok bool) {
	if rule.Prec == nil {
		return Fail, false
	}
	ours, theirs := rule.Prec.Precedence, token.Precedence
	switch {
	case ours.Level == 0 || theirs.Level == 0:
		return Fail, false
	case ours.Level > theirs.Level:
		return Reduce, true
	case ours.Level < theirs.Level, theirs.Assoc == grammar.Right:
		return Shift, true
	case theirs.Assoc == grammar.Left:
		return Reduce, true
	}
	return Fail, theirs.Assoc == grammar.Nonassoc
}

// Reason says why a settlement went as it did, as in "'*' binds tighter than '+'".
func (s Settlement) Reason() string {
	ours, theirs := s.Rule.Prec, s.Token
	switch {
	case ours.Precedence.Level > theirs.Precedence.Level:
		return fmt.Sprintf("%s binds tighter than %s", ours, theirs)
	case ours.Precedence.Level < theirs.Precedence.Level:
		return fmt.Sprintf("%s binds tighter than %s", theirs, ours)
	}
	keyword := map[Kind]string{Reduce: "%left", Shift: "%right", Fail: "%nonassoc"}[s.Winner]
	if ours == theirs {
		return fmt.Sprintf("%s is %s", theirs, keyword)
	}
	return fmt.Sprintf("%s and %s share a level of %s", ours, theirs, keyword)
}
