package conflict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/graph"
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

// leading yields the items whose dot is before a nonterminal that can come first in its rule.
func (a *analysis) leading(yield func(item) bool) {
	for _, rule := range slices.Backward(a.Grammar.Rules) {
		for dot, s := range rule.Right {
			if !s.IsToken && !yield(item{Rule: rule, Dot: dot}) {
				return
			}
			if a.Length(s) > 0 {
				break
			}
		}
	}
}

// findCycles links each nonterminal to those that can come first in it, through the items for which test is true.
func (a *analysis) findCycles(test func(item) bool) cycles {
	c := cycles{rules: map[graph.Edge[int]]*grammar.Rule{}}
	var edges []graph.Edge[int]
	for it := range a.leading {
		if test(it) {
			edge := graph.Edge[int]{From: it.Rule.Left.Number, To: it.Next().Number}
			edges, c.rules[edge] = append(edges, edge), it.Rule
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

// checkCycles returns an error for each cycle that the parser can loop in. Any other
// plain one gets a warning; or an error, if the parser forks and uses all its rules.
func (l *liveness) checkCycles() diag.List {
	if !l.hasChoices() { // then no cycle is within reach
		return nil
	}
	isPlain := func(it item) bool { return l.Length(rest(it)...) == 0 }
	hasForks := slices.ContainsFunc(l.Grammar.Rules, func(rule *grammar.Rule) bool { return rule.Forks })
	plain, growing := l.findCycles(isPlain), l.findCycles(func(item) bool { return true })
	forked := l.findCycles(func(it item) bool { return hasForks && l.reduced[it.Rule.Number] && isPlain(it) })

	suspects := map[*grammar.Symbol]bool{}   // a parser that loops reduces to one of these again and again
	members := map[int32][]*grammar.Symbol{} // by component of plain, if it has a cycle
	for it := range l.leading {
		left, next := it.Rule.Left, it.Next()
		if isPlain(it) && plain.component[left.Number] == plain.component[next.Number] {
			suspects[left] = true
			members[plain.component[left.Number]] = append(members[plain.component[left.Number]], left)
		}
		if it.Dot > 0 && growing.component[left.Number] == growing.component[next.Number] {
			suspects[it.Rule.Right[it.Dot-1]] = true
		}
	}
	var list diag.List
	tokens := map[int32]*grammar.Symbol{} // by component of plain: one on which the parser loops there
	for _, found := range l.findLoops(suspects) {
		if component := plain.component[found.left.Number]; !found.grows {
			tokens[component] = cmp.Or(tokens[component], found.token)
		} else if list == nil {
			list = append(list, l.describeGrowth(found.run, growing))
		}
	}
	for _, component := range slices.Sorted(maps.Keys(members)) {
		first := slices.MinFunc(members[component], func(x, y *grammar.Symbol) int { return x.Number - y.Number })
		d := l.describeCycle(plain.through(first.Number))
		if token := tokens[component]; token != nil {
			d.Severity, d.Hint = diag.Error, fmt.Sprintf("before %s, the parser would go round it for ever", describeNext(token))
		} else if slices.ContainsFunc(members[component], func(s *grammar.Symbol) bool { return forked.through(s.Number) != nil }) {
			d.Severity, d.Hint = diag.Error, "so some input has endlessly many readings, and a parser that forks cannot follow them all"
		}
		list = append(list, d)
	}
	return list
}

func (a *analysis) describeCycle(rules []*grammar.Rule) diag.Diagnostic {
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
	return d
}

func describeNext(token *grammar.Symbol) string {
	if token.Number == grammar.UnknownToken {
		return "a wrong token"
	}
	return describe(token)
}

// describeGrowth blames a rule that leads back to itself after the empty symbol that a run pushes.
func (a *analysis) describeGrowth(r run, growing cycles) diag.Diagnostic {
	state, token := a.top(r), r.token
	kernel := a.States[state].Kernel
	leadsBack := func(it item) bool {
		next := it.Next()
		return next != nil && !next.IsToken && growing.component[next.Number] == growing.component[it.Rule.Left.Number]
	}
	it := kernel[max(0, slices.IndexFunc(kernel, leadsBack))]
	d := diag.Errorf(a.Grammar.File, it.Rule.Alternative, "cycle", "%s can start with itself, in a cycle through the empty %s",
		describe(it.Rule.Left), describe(r.left))
	move := a.Action(state, token.Number)
	if move.Kind == automaton.Reduce && a.Grammar.Rules[move.Target].Alternative != it.Rule.Alternative {
		d.Labels = []diag.Label{{Span: a.Grammar.Rules[move.Target].Alternative, Message: "this is reduced again and again"}}
	}
	d.Hint = fmt.Sprintf("before %s, the parser would go round it until memory ran out", describeNext(token))
	return d
}
