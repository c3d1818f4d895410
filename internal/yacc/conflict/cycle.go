package conflict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// cycles holds the nonterminals that derive themselves before reading a token.
//
// There are two kinds of cycle. In a plain one, a nonterminal derives just itself, as in
// `a: a empty`, and a parser may reduce round it for ever. In a growing one, it
// derives itself after something empty, as in `a: empty a 'x'`, and a parser may
// push empty symbols for ever. Either has conflicts, and whether the parser
// loops depends on how they were decided.
type cycles struct {
	graph     graph.Graph[int]
	component []int32
	rules     map[graph.Edge[int]]*grammar.Rule
}

// findCycles links each nonterminal to those that can come first in it, and if
// plain, last as well.
func (a *analysis) findCycles(plain bool) cycles {
	c := cycles{rules: map[graph.Edge[int]]*grammar.Rule{}}
	var edges []graph.Edge[int]
	for _, rule := range slices.Backward(a.Grammar.Rules) {
		total := a.length(rule.Right...)
		for _, s := range rule.Right {
			if !s.IsToken && (!plain || a.length(s) == total && total < longest) {
				edge := graph.Edge[int]{From: rule.Left.Number, To: s.Number}
				edges = append(edges, edge)
				c.rules[edge] = rule
			}
			if a.length(s) > 0 {
				break
			}
		}
	}
	c.graph = graph.New(len(a.Grammar.Nonterminals), edges)
	c.component = c.graph.Components()
	return c
}

// through returns the rules of a shortest cycle through a nonterminal, or nil.
func (c cycles) through(nonterminal int) []*grammar.Rule {
	var rules []*grammar.Rule
	path := c.graph.Cycle(nonterminal, c.component)
	for i, from := range path {
		rules = append(rules, c.rules[graph.Edge[int]{From: from, To: path[(i+1)%len(path)]}])
	}
	return rules
}

// checkCycles returns an error for each cycle that the parser can loop in. Any
// other plain one gets a warning, or in a grammar with forks an error.
func (a *analysis) checkCycles(live *liveness) diag.List {
	if !a.hasChoices() { // then no cycle is within reach
		return nil
	}
	plain := a.findCycles(true)
	found := map[int32][]*grammar.Rule{} // by component
	var order []int32
	for _, s := range a.Grammar.Nonterminals {
		component := plain.component[s.Number]
		if _, ok := found[component]; !ok {
			found[component] = plain.through(s.Number)
			order = append(order, component)
		}
	}
	loops := map[int32]*grammar.Symbol{} // by component: a token on which the parser loops there
	all := []*runs{newRuns(a, flat.Spaced)}
	if a.hasGuards {
		all = append(all, newRuns(a, flat.Touching), newRuns(a, flat.LineEnd))
	}
	for state, s := range a.States {
		for _, t := range s.Gotos {
			component := plain.component[t.Symbol]
			if found[component] == nil || loops[component] != nil {
				continue
			}
			left := a.Grammar.Nonterminals[t.Symbol]
			loops[component] = live.findToken(live.arc(state, left), func(token int) bool {
				return slices.ContainsFunc(all, func(r *runs) bool { return r.circles(state, int(t.Symbol), token) })
			})
		}
	}
	var list diag.List
	for _, component := range order {
		if rules := found[component]; rules != nil {
			list = append(list, a.describeCycle(rules, loops[component]))
		}
	}
	return append(list, a.growingLoop(live, all)...)
}

func (a *analysis) describeCycle(rules []*grammar.Rule, token *grammar.Symbol) diag.Diagnostic {
	names := []string{spell(rules[0].Left)}
	for i := range rules[:min(len(rules), 2*maxListed)] {
		names = append(names, spell(rules[(i+1)%len(rules)].Left))
	}
	if len(rules) > 2*maxListed {
		names = append(names, "…", names[0])
	}
	d := a.warn(rules[0].Alternative, "cycle", "%s can derive just itself, in the cycle %s", describe(rules[0].Left), strings.Join(names, " → "))
	var empties symbols
	for i, rule := range rules {
		if i > 0 && i < maxListed {
			d.Labels = append(d.Labels, diag.Label{Span: rule.Alternative, Message: "by way of this rule"})
		}
		inner := slices.Index(rule.Right, rules[(i+1)%len(rules)].Left)
		empties = slices.Concat(empties, rule.Right[:inner], rule.Right[inner+1:])
	}
	if len(empties) > 0 {
		d.Caption = enumerate(empties, "symbol") + " can be empty"
	}
	d.Hint = "so some input has endlessly many readings, though the parser never goes round the cycle"
	if token != nil {
		d.Severity = diag.Error
		d.Hint = fmt.Sprintf("before %s, the parser would go round it for ever", describeNext(token))
	} else if slices.ContainsFunc(a.Grammar.Rules, func(rule *grammar.Rule) bool { return rule.Forks }) {
		d.Severity = diag.Error
		d.Hint = "so some input has endlessly many readings, and a parser that forks cannot follow them all"
	}
	return d
}

// findToken returns a token that may be next after a goto and passes a test, or
// nil. It returns the unknown token for any that only a default reduction takes.
func (l *liveness) findToken(t *arc, test func(token int) bool) *grammar.Symbol {
	var found *grammar.Symbol
	for token := range t.tokens.All() {
		if token == grammar.ErrorToken || !test(token) {
			continue
		}
		for _, r := range l.States[t.to].Reductions {
			if r.Lookahead.Has(token) {
				return l.Grammar.Tokens[token-1]
			}
		}
		found = l.Grammar.Tokens[grammar.UnknownToken-1]
	}
	return found
}

func describeNext(token *grammar.Symbol) string {
	if token.Number == grammar.UnknownToken {
		return "a wrong token"
	}
	return describe(token)
}

// growingLoop returns an error if the parser can push empty symbols for ever.
// It could do so only round a cycle of gotos on such symbols.
func (a *analysis) growingLoop(live *liveness, all []*runs) diag.List {
	var edges []graph.Edge[int32]
	for state, s := range a.States {
		for _, t := range s.Gotos {
			if a.lengths[t.Symbol] > 0 {
				continue
			}
			for _, to := range a.variants(int(t.To)) {
				edges = append(edges, graph.Edge[int32]{From: int32(state), To: int32(to)})
			}
		}
	}
	component := graph.New(len(a.States), edges).Components()
	for _, e := range edges {
		if component[e.From] != component[e.To] {
			continue
		}
		state := int(e.To)
		grows := func(token int) bool {
			return slices.ContainsFunc(all, func(r *runs) bool { return a.States[state].Admits(token)&r.gap != 0 && r.from(state, token).grows })
		}
		if token := live.findToken(live.arc(int(e.From), a.States[state].Symbol), grows); token != nil {
			return diag.List{a.describeGrowth(state, token)}
		}
	}
	return nil
}

// describeGrowth blames a rule of a state's kernel that leads back to itself after empty symbols.
func (a *analysis) describeGrowth(state int, token *grammar.Symbol) diag.Diagnostic {
	growing, kernel := a.findCycles(false), a.States[state].Kernel
	leadsBack := func(it item) bool {
		next := it.Next()
		return next != nil && !next.IsToken && growing.component[next.Number] == growing.component[it.Rule.Left.Number]
	}
	it := kernel[max(0, slices.IndexFunc(kernel, leadsBack))]
	d := diag.Errorf(a.Grammar.File, it.Rule.Alternative, "cycle", "%s can start with itself, in a cycle through the empty %s",
		describe(it.Rule.Left), describe(a.States[state].Symbol))
	move := a.Action(state, token.Number)
	if move.Kind == automaton.Reduce && a.Grammar.Rules[move.Target].Alternative != it.Rule.Alternative {
		d.Labels = []diag.Label{{Span: a.Grammar.Rules[move.Target].Alternative, Message: "this is reduced again and again"}}
	}
	d.Hint = fmt.Sprintf("before %s, the parser would go round it until memory ran out", describeNext(token))
	return d
}
