package sentence

import (
	"math"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// derive adds a text of a symbol to the draft, or else leaves the draft as it was.
//
// Left recursion is a loop here: some other rule comes first, and then the tails
// of left-recursive ones. So a tail that fails does not cost what is before it.
func (m *Maker) derive(s *grammar.Symbol, budget int, aim *aim) bool {
	if s.IsToken {
		return m.add(s)
	}
	end, loops := m.draft.count+budget, slices.ContainsFunc(s.Rules, isLeftRecursive)
	first := budget
	if loops {
		first = m.portion(s, budget)
	}
	if !m.retry(s, first, aim, false) {
		return false
	}
	for loops && m.draft.count < end {
		before := m.draft.count
		loops = m.retry(s, m.portion(s, end-before), nil, true) && m.draft.count > before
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

// portion returns a part of a budget: for a list's item mostly a small one, and for an operand a large one.
func (m *Maker) portion(s *grammar.Symbol, budget int) int {
	isOperator := func(rule *grammar.Rule) bool { return rule.Prec != nil && rule.Prec.Precedence.Level > 0 }
	if slices.ContainsFunc(s.Rules, isOperator) {
		return min(budget, m.rand.IntN(2*max(budget, 0)+1))
	}
	return int(math.Pow(float64(max(budget, 1)), m.rand.Float64()))
}

// retry follows a rule of s, or the tail of a left-recursive one. While that fails, it tries again with less.
func (m *Maker) retry(s *grammar.Symbol, budget int, aim *aim, tail bool) bool {
	before, mark := m.draft, m.stepper.Mark()
	var failed []*grammar.Rule
	for try := 0; try < tries && m.steps > 0; try++ {
		m.steps--
		chosen := m.choose(s, budget>>try, aim, tail, failed)
		if chosen.rule == nil {
			return false
		}
		if m.follow(chosen, budget>>try, aim) {
			return true
		}
		m.draft, failed = before, append(failed, chosen.rule)
		m.stepper.Release(mark)
	}
	return false
}

// A choice is a rule to follow.
type choice struct {
	rule *grammar.Rule
	from int // the index of its first symbol to derive: 1 for the tail of a left-recursive rule
	via  int // the index of the symbol that leads on to the aim, or -1
}

func (c choice) symbols() []*grammar.Symbol { return c.rule.Right[c.from:] }

// follow derives the symbols of a choice, each with a share of what is left of the budget.
func (m *Maker) follow(c choice, budget int, aim *aim) bool {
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
		share, before := 0, m.draft.count
		if weights[i] > 0 && spare > 0 {
			share = int(float64(spare)*weights[i]/total + 0.5)
		}
		next := aim
		m.draft.obey(c.rule, c.from+i)
		if c.from+i != c.via {
			next = nil
		}
		if m.texts.Length(s) > MaxSize || !m.derive(s, m.texts.Length(s)+share, next) {
			return false
		}
		spare, total = spare-(m.draft.count-before-m.texts.Length(s)), total-weights[i]
	}
	m.draft.obey(c.rule, len(c.rule.Right))
	return true
}

// choose picks a rule or a tail at random. It avoids short ones that have just failed.
func (m *Maker) choose(s *grammar.Symbol, budget int, aim *aim, tail bool, failed []*grammar.Rule) (chosen choice) {
	if aim != nil && aim.rule.Left == s {
		return choice{aim.rule, 0, -1}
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
		case aim != nil:
			for i, next := range rule.Right {
				if distance, leads := aim.distance[next]; leads && distance < aim.distance[s] {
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
	if spare < 0 { // seldom, since the shorter rules may all be barred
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

// An aim is a rule that a text should reduce.
type aim struct {
	rule     *grammar.Rule
	distance map[*grammar.Symbol]int // in rules, from each symbol that leads to it
}

// aimAt returns the aim for a rule, or nil if the entry point does not lead to it.
func (m *Maker) aimAt(rule *grammar.Rule) *aim {
	a := &aim{rule, map[*grammar.Symbol]int{rule.Left: 0}}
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
