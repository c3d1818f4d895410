package emit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/language"
	"github.com/letlang-go/letc/source"
)

// This file works out what each field of each kind of node can hold.

// A content says what a symbol or a node can hold in each field. The empty name is for children with no field.
type content map[string]fieldContent

// A fieldContent is what one field can hold.
type fieldContent struct {
	nodes  []string // the kinds of node, sorted
	tokens []string // the kinds of token, sorted
	count  int      // 1, or several
	span   source.Span
}

const several = 2

// size grows whenever a fieldContent does.
func (s fieldContent) size() int { return len(s.nodes) + len(s.tokens) + s.count }

// union returns the names in two sorted lists, and changes neither.
func union(a, b []string) []string {
	a = slices.Clip(a)
	shared := len(a)
	for _, name := range b {
		if _, found := slices.BinarySearch(a[:shared], name); !found {
			a = append(a, name)
		}
	}
	if len(a) > shared {
		slices.Sort(a)
	}
	return a
}

// join adds to what a field holds. With beside, the new content comes in sequence with
// the old, and otherwise as an alternative to it.
func (c content) join(name string, other fieldContent, beside bool) {
	s, known := c[name]
	switch {
	case !known:
		s = other
	case beside:
		s.count = several
	default:
		s.count = max(s.count, other.count)
	}
	s.nodes, s.tokens = union(s.nodes, other.nodes), union(s.tokens, other.tokens)
	c[name] = s
}

// widen adds to c what an alternative holds, and reports whether any of it was new.
func (c content) widen(alternative content) (grew bool) {
	for name, s := range alternative {
		before := c[name]
		c.join(name, s, false)
		grew = grew || c[name].size() > before.size()
	}
	return grew
}

// A nodeKind is a kind of node, and all that its rules can hold.
type nodeKind struct {
	name    string
	span    source.Span // of the first alternative that makes it
	content content
}

// nodeKinds returns the kinds of node that a tree can have, in the grammar's order.
func nodeKinds(g *grammar.Grammar, held map[*grammar.Symbol]content) []*nodeKind {
	var kinds []*nodeKind
	byName := map[string]*nodeKind{}
	add := func(name string, rule *grammar.Rule) {
		if byName[name] == nil {
			byName[name] = &nodeKind{name, rule.Alternative, content{}}
			kinds = append(kinds, byName[name])
		}
		byName[name].content.widen(ruleContent(rule, held))
	}
	for _, rule := range g.Rules[1:] {
		if rule.Node != "" {
			add(rule.Node, rule)
		} else if slices.ContainsFunc(g.Starts, func(s grammar.Start) bool { return s.Symbol == rule.Left }) {
			add(rule.Left.String(), rule)
		}
	}
	return kinds
}

// symbolContents returns what each nonterminal gives its parent. Contents only
// grow, so each rule is looked at again until none of its symbols changes.
func symbolContents(g *grammar.Grammar) map[*grammar.Symbol]content {
	held, users := map[*grammar.Symbol]content{}, map[*grammar.Symbol][]*grammar.Rule{}
	for _, rule := range g.Rules {
		held[rule.Left] = content{}
		for _, s := range rule.Right {
			users[s] = append(users[s], rule)
		}
	}
	settled := make([]bool, len(g.Rules)) // by rule: it is not in the queue
	for queue := slices.Clone(g.Rules); len(queue) > 0; queue = queue[1:] {
		rule := queue[0]
		settled[rule.Number] = true
		given := content{"": {nodes: []string{rule.Node}, count: 1}}
		if rule.Node == "" {
			given = ruleContent(rule, held)
		}
		if !held[rule.Left].widen(given) {
			continue
		}
		for _, user := range users[rule.Left] {
			if settled[user.Number] {
				settled[user.Number] = false
				queue = append(queue, user)
			}
		}
	}
	return held
}

// ruleContent returns what a rule's symbols hold together.
func ruleContent(rule *grammar.Rule, held map[*grammar.Symbol]content) content {
	all := content{}
	for i, symbol := range rule.Right {
		part := held[symbol]
		if symbol.IsToken {
			part = content{"": {tokens: []string{language.KindOf(symbol)}, count: 1}}
		}
		for _, name := range slices.Sorted(maps.Keys(part)) {
			s := part[name]
			if name == "" && rule.Fields != nil {
				name, s.span = rule.Fields[i], rule.Spans[i]
			}
			all.join(name, s, true)
		}
	}
	return all
}

// fields returns the names that c has, in the order in which they were written.
func (c content) fields() []string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(c)), func(name string) bool { return name == "" || name == grammar.Unnamed })
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(c[a].span.Start, c[b].span.Start) })
	return names
}
