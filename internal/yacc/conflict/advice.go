package conflict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// advise returns the cures for a conflict, the most fitting first. Guards and
// forks need the grammar's own lexer. The first of the rivals is the item that
// the parser prefers.
func (a *analysis) advise(e Explanation, rivals []item) []string {
	c := e.Conflicts[0]
	rules := []*grammar.Rule{c.Rule}
	if len(rivals) > 0 {
		rules = append(rules, rivals[0].Rule)
	}
	hasLexer, guard := a.Grammar.Lexer != nil, ""
	if hasLexer && e.Finding == Ambiguous {
		guard = cmp.Or(a.adviseLeadingGuard(e), a.adviseFinalGuard(c, rules[len(rules)-1]))
	}
	needsBoth := e.Finding == StartAlike || e.Finding == StartDifferently // so a precedence would reject one of the inputs
	var cures []string
	switch overflow := slices.IndexFunc(rules, func(r *grammar.Rule) bool { return r.Left.Helper == grammar.Overflow }); {
	case overflow >= 0:
		cures = append(cures, describe(rules[overflow].Left)+" became a rule of its own, as its alternative has too many options to be written out;\n"+
			"move some of them to rules that you write")
	case len(needPrecedence(c)) > 0 && slices.ContainsFunc(e.Conflicts, a.isBetweenOperators):
		cures = append(cures, adviseLevels(e.Conflicts))
	case guard != "" && len(needPrecedence(c)) > 0:
		cures = append(cures, guard, advisePrecedence(c.Rule, c.Token))
	case guard != "":
		cures = append(cures, guard)
	case a.isMergeToBlame(e):
		cures = append(cures, "give each context a rule of its own")
	case needsBoth && c.Rule.Left.IsAction():
		cures = append(cures, "move the action further on, so that the choice comes later")
	case needsBoth && hasLexer:
	case needsBoth:
		cures = append(cures, "write a rule out where it is used, or merge two, so that the choice comes later")
	case slices.ContainsFunc(e.Conflicts, func(c automaton.Conflict) bool { return c.Rival != nil }): // no precedence settles those
		cures = append(cures, "remove one reading, or merge the rules")
	case isEnd(c.Token), c.Rule.Left.Helper == grammar.Repetition, c.Rule.Left.IsAction():
		cures = append(cures, "remove one reading")
	default:
		cures = append(cures, advisePrecedence(c.Rule, c.Token))
	}
	if hasLexer {
		cures = append(cures, a.adviseFork(e))
	}
	for i := 1; i < len(cures); i++ {
		cures[i] = "or, " + cures[i]
	}
	return cures
}

func hasLevel(s *grammar.Symbol) bool { return s.Precedence.Level > 0 }

// adviseLevels gives the line that ranks the operators of some conflicts.
func adviseLevels(conflicts []automaton.Conflict) string {
	var tokens symbols
	for _, c := range conflicts {
		tokens = append(tokens, needPrecedence(c)...)
	}
	slices.SortFunc(tokens, func(x, y *grammar.Symbol) int { return x.Number - y.Number })
	advice := fmt.Sprintf("to choose, give %s a precedence: add `%%left %s`, or use %%right or %%nonassoc;\na later line binds tighter",
		enumerate(tokens, "token"), spellAll(slices.Compact(tokens)))
	if rule := conflicts[0].Rule; !hasLevel(rule.Prec) && slices.ContainsFunc(rule.Right, hasLevel) {
		advice += fmt.Sprintf("; this rule takes its precedence from %s, unless %%prec names another token", describe(rule.Prec))
	}
	return advice
}

// advisePrecedence says why precedence did not choose between a rule and a token.
func advisePrecedence(rule *grammar.Rule, token *grammar.Symbol) string {
	switch {
	case rule.Prec == nil && len(rule.Right) < 2:
		return "this rule has no token, so it has no precedence: remove one reading, or give it one with %prec"
	case rule.Prec == nil:
		return "this rule has no token, so it has no precedence: write the operator in the rule itself, or add %prec"
	case hasLevel(rule.Prec) && hasLevel(token):
		return fmt.Sprintf("this rule and %s share a level of %%precedence, which settles no tie: use %%left, %%right or %%nonassoc", describe(token))
	case hasLevel(rule.Prec):
		return fmt.Sprintf("this rule has a precedence, but %s has none: to shift it, add `%%left %s` after that of %s; to reduce, before it", describe(token), spell(token), describe(rule.Prec))
	case hasLevel(token) || slices.ContainsFunc(rule.Right, hasLevel):
		return fmt.Sprintf("this rule takes its precedence from %s, which has none: give it one, or name another token with %%prec", describe(rule.Prec))
	}
	tokens := slices.Compact(symbols{rule.Prec, token})
	return fmt.Sprintf("to choose, give %s a precedence: add `%%right %s` to shift, or use %%left to reduce", enumerate(tokens, "token"), spellAll(tokens))
}

// adviseLeadingGuard finds the first symbols in which two readings differ. If one
// can start with far more tokens than the other, as an expression can against a
// block, it gives the guard that keeps that one from starting as in the example.
func (a *analysis) adviseLeadingGuard(e Explanation) string {
	nodes := divergence(e.Readings)
	if nodes[0] == nil {
		return ""
	}
	i, children := 0, min(len(nodes[0].Children), len(nodes[1].Children))
	for i < children && nodes[0].Children[i].Symbol == nodes[1].Children[i].Symbol {
		i++
	}
	if i == children || len(nodes[0].Children[i].Leaves()) == 0 {
		return ""
	}
	token := nodes[0].Children[i].Leaves()[0].Symbol
	firsts := func(n *Node) int { return len(slices.Collect(a.firsts(n.Rule.Right[i:]).All())) }
	for side, narrow := range nodes {
		wide := nodes[1-side]
		leaves := wide.Children[i].Leaves()
		if !token.IsToken || len(leaves) == 0 || leaves[0].Symbol != token || firsts(wide) < 2*firsts(narrow) {
			continue
		}
		if wide.Symbol.Helper == grammar.Repetition || wide.Rule.Alternative == narrow.Rule.Alternative { // a guard would cut off inputs that have one reading
			continue
		}
		return fmt.Sprintf("to keep %s there for the rule in line %d, put the guard `!%s` before %s in line %d",
			describe(token), a.line(narrow.Rule.Spans[i]), spell(token), describe(wide.Rule.Right[i]), a.line(wide.Rule.Spans[i]))
	}
	return ""
}

// adviseFinalGuard gives the guard that keeps a rule from ending where a longer one goes on.
func (a *analysis) adviseFinalGuard(c automaton.Conflict, longer *grammar.Rule) string {
	n := len(c.Rule.Right)
	switch {
	case c.Rival != nil || isEnd(c.Token) || c.Rule.Left.Helper != grammar.NoHelper:
		return ""
	case len(longer.Right) <= n || !slices.Equal(longer.Right[:n], c.Rule.Right):
		return ""
	case longer.Alternative == c.Rule.Alternative:
		return fmt.Sprintf("to always shift, write the option in line %d as `(… | !%s)`", a.line(longer.Spans[n]), spell(c.Token))
	}
	return fmt.Sprintf("to always shift, end the alternative in line %d with the guard `!%s`", a.line(c.Rule.Alternative), spell(c.Token))
}

func (a *analysis) line(span source.Span) int { return a.Grammar.File.Position(span.Start).Line }

// adviseFork gives the %fork line that settles all of an explanation's conflicts.
func (a *analysis) adviseFork(e Explanation) string {
	var names []string
	for _, c := range e.Conflicts {
		s := c.Rule.Left
		if s == e.Conflicts[0].Rule.Left && e.Finding != NoExample { // of a helper's users, name the one in the example
			path := branches(e.Readings[1].Tree, 0)
			if i := slices.IndexFunc(path, func(b branch) bool { return isWritten(b.Symbol) }); i >= 0 {
				s = path[i].Symbol
			}
		}
		if name := a.writtenName(s); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	line := "`%fork " + strings.Join(names, " ") + "`"
	if e.Finding == Ambiguous {
		return "to follow both readings, add " + line + "; where both fit, %dprec or the earlier alternative wins"
	}
	return "to follow both readings until one is left, add " + line
}

// writtenName returns the name by which %fork reaches a nonterminal: its own, that
// of the rule with parameters that made it, or that of a rule that uses it.
func (a *analysis) writtenName(s *grammar.Symbol) string {
	for !isWritten(s) {
		users := a.Users[s.Number]
		i := slices.IndexFunc(users, func(r *grammar.Rule) bool { return r.Left != s && r.Number > 0 })
		if i < 0 {
			break
		}
		s = users[i].Left
	}
	name, _, _ := strings.Cut(s.String(), "(")
	return name
}

// isWritten reports whether the author wrote a nonterminal's rules.
func isWritten(s *grammar.Symbol) bool {
	return s.Helper == grammar.NoHelper || s.Helper == grammar.Instance
}
