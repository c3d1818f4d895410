package sentence

import (
	"math"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// derive adds a text of a symbol to the prefix, or else leaves the prefix as it was.
//
// Left recursion is a loop here: some other rule comes first, and then the tails
// of left-recursive ones. So a tail that fails does not cost what is before it.
func (m *Maker) derive(s *grammar.Symbol, budget int, target *target) bool {
	if s.IsToken {
		return m.add(s)
	}
	end, loops := m.prefix.count+budget, slices.ContainsFunc(s.Rules, isLeftRecursive)
	first := budget
	if loops {
		first = m.portion(s, budget)
	}
	if !m.retry(s, first, target, false) {
		return false
	}
	for loops && m.prefix.count < end {
		before := m.prefix.count
		loops = m.retry(s, m.portion(s, end-before), nil, true) && m.prefix.count > before
	}
	return true
}

// grows reports whether a symbol has texts of any length.
func (m *Maker) grows(s *grammar.Symbol) bool { return !s.IsToken && !m.bounded[s] }

// findBounded notes each nonterminal whose rules have only tokens and other such nonterminals.
func (m *Maker) findBounded() {
	ruleGrows := func(rule *grammar.Rule) bool { return slices.ContainsFunc(rule.Right, m.grows) }
	for queue := slices.Clone(m.bench.Grammar.Rules); len(queue) > 0; queue = queue[1:] {
		if left := queue[0].Left; !m.bounded[left] && !ruleGrows(queue[0]) && !slices.ContainsFunc(left.Rules, ruleGrows) {
			m.bounded[left] = true
			queue = append(queue, m.texts.Users[left.Number]...)
		}
	}
}

func isLeftRecursive(rule *grammar.Rule) bool {
	return len(rule.Right) > 0 && rule.Right[0] == rule.Left
}

// portion returns a random share of a budget. It is mostly small for an item of a list, and large for an operand.
func (m *Maker) portion(s *grammar.Symbol, budget int) int {
	isOperator := func(rule *grammar.Rule) bool { return rule.Prec != nil && rule.Prec.Precedence.Level > 0 }
	if slices.ContainsFunc(s.Rules, isOperator) {
		return min(budget, m.rand.IntN(2*max(budget, 0)+1))
	}
	return int(math.Pow(float64(max(budget, 1)), m.rand.Float64()))
}

// retry derives a random rule of s, or the tail of a left-recursive one. After each failure it halves the budget and chooses again.
func (m *Maker) retry(s *grammar.Symbol, budget int, target *target, tail bool) bool {
	before, mark := m.prefix, m.stepper.Mark()
	var failed []*grammar.Rule
	for try := 0; try < tries && m.steps > 0; try++ {
		m.steps--
		chosen := m.choose(s, budget>>try, target, tail, failed)
		if chosen.rule == nil {
			return false
		}
		if m.follow(chosen, budget>>try, target) {
			return true
		}
		m.prefix, failed = before, append(failed, chosen.rule)
		m.stepper.Release(mark)
	}
	return false
}

// A choice is a rule to follow.
type choice struct {
	rule *grammar.Rule
	from int // the index of its first symbol to derive: 1 for the tail of a left-recursive rule
	via  int // the index of the symbol that leads on to the target, or -1
}

func (c choice) symbols() []*grammar.Symbol { return c.rule.Right[c.from:] }

// follow derives the symbols of a choice, each with a share of what is left of the budget.
func (m *Maker) follow(c choice, budget int, target *target) bool {
	symbols := c.symbols()
	weights, total := make([]float64, len(symbols)), 0.0
	for i, s := range symbols {
		if m.grows(s) {
			weights[i] = 0.1 + m.rand.Float64()
		}
		total += weights[i]
	}
	spare := budget - m.texts.Length(symbols...)
	for i, s := range symbols {
		share, before := 0, m.prefix.count
		if weights[i] > 0 && spare > 0 {
			share = int(float64(spare)*weights[i]/total + 0.5)
		}
		next := target
		m.prefix.applyGuards(c.rule, c.from+i)
		if c.from+i != c.via {
			next = nil
		}
		if m.texts.Length(s) > MaxSize || !m.derive(s, m.texts.Length(s)+share, next) {
			return false
		}
		spare, total = spare-(m.prefix.count-before-m.texts.Length(s)), total-weights[i]
	}
	m.prefix.applyGuards(c.rule, len(c.rule.Right))
	return true
}

// choose picks a rule or a tail at random. It avoids short ones that have just failed.
func (m *Maker) choose(s *grammar.Symbol, budget int, target *target, tail bool, failed []*grammar.Rule) (chosen choice) {
	if target != nil && target.rule.Left == s {
		return choice{target.rule, 0, -1}
	}
	total := 0.0
	offer := func(c choice, weight float64) {
		if slices.Contains(failed, c.rule) && !slices.ContainsFunc(c.symbols(), m.grows) {
			weight /= 1000
		}
		total += weight
		if m.rand.Float64()*total <= weight {
			chosen = c
		}
	}
	for _, rule := range s.Rules {
		switch {
		case target != nil:
			for i, next := range rule.Right {
				if distance, leads := target.distance[next]; leads && distance < target.distance[s] {
					offer(choice{rule, 0, i}, 1)
				}
			}
		case tail && isLeftRecursive(rule):
			offer(choice{rule, 1, -1}, m.weight(rule, rule.Right[1:], budget))
		case !tail && !isLeftRecursive(rule):
			offer(choice{rule, 0, -1}, m.weight(rule, rule.Right, max(budget, m.texts.Length(s))))
		}
	}
	return chosen
}

// weight says how likely some symbols of a rule are, by how well they can use a budget.
func (m *Maker) weight(rule *grammar.Rule, symbols []*grammar.Symbol, budget int) float64 {
	spare := float64(budget - m.texts.Length(symbols...))
	if spare < 0 { // unlikely but possible, since precedence may forbid all the shorter rules
		return 0.02 / (spare * spare)
	}
	weight := 1.0
	if !slices.ContainsFunc(symbols, m.grows) {
		weight = 1 / (1 + spare*spare)
	}
	if m.covered != nil && !m.covered[rule] {
		weight *= 10
	}
	return weight
}

// A target is a rule that a text should reduce.
type target struct {
	rule     *grammar.Rule
	distance map[*grammar.Symbol]int // in rules, from each symbol that leads to it
}

// newTarget returns the target for a rule, or nil if the entry point does not lead to it.
func (m *Maker) newTarget(rule *grammar.Rule) *target {
	a := &target{rule, map[*grammar.Symbol]int{rule.Left: 0}}
	for queue := []*grammar.Symbol{rule.Left}; len(queue) > 0; queue = queue[1:] {
		for _, user := range m.texts.Users[queue[0].Number] {
			if _, seen := a.distance[user.Left]; !seen && m.texts.Length(user.Right...) <= MaxSize {
				a.distance[user.Left] = a.distance[queue[0]] + 1
				queue = append(queue, user.Left)
			}
		}
	}
	_, leads := a.distance[m.bench.Grammar.Starts[m.start].Symbol]
	if !leads || m.texts.Length(rule.Right...) > MaxSize {
		return nil
	}
	return a
}
