package conflict

import (
	"fmt"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// endless returns a diagnostic for each nonterminal that derives no input.
func (a *analysis) endless() diag.List {
	var written, made diag.List
	for _, s := range a.Grammar.Nonterminals[1:] {
		if a.Rules[s.Number] != nil {
			continue
		}
		span := s.Span
		if len(s.Rules) > 0 {
			span = s.Rules[0].Alternative
		}
		d := diag.Errorf(a.Grammar.File, span, "endless", "%s never derives any input", describe(s))
		d.Hint = "each of its rules needs itself, or another such nonterminal, so none can end"
		if a.Grammar.IsForBison() && a.Rules[0] != nil {
			d.Severity = diag.Warning // as in bison
		}
		if s.Helper == grammar.NoHelper {
			written = append(written, d)
		} else if s.Helper == grammar.Instance {
			made = append(made, d)
		}
	}
	if len(written) > 0 {
		return written
	}
	return made
}

// deadRules warns once for each written alternative that is never used, or that
// precedence takes away in some context. A nonterminal that is never used gets
// one warning in all, and a helper that is never used gets none.
func (a *analysis) deadRules(live *liveness) diag.List {
	var list diag.List
	warned := map[source.Span]bool{}
	add := func(d diag.Diagnostic) {
		if !warned[d.Span] {
			warned[d.Span] = true
			list = append(list, d)
		}
	}
	isUsed := func(rule *grammar.Rule) bool { return live.reduced[rule.Number] }
	isNeverUsed := func(s *grammar.Symbol) bool {
		return !s.IsToken && s.Helper == grammar.NoHelper && !slices.ContainsFunc(s.Rules, isUsed)
	}
	partlyUsed := map[source.Span]bool{}
	for _, rule := range a.Grammar.Rules {
		partlyUsed[rule.Alternative] = partlyUsed[rule.Alternative] || isUsed(rule)
	}
	merges := a.lostRules(live)
	causes := a.defeats(live)
	for _, s := range a.Grammar.Nonterminals[1:] {
		dead := slices.DeleteFunc(slices.Clone(s.Rules), isUsed)
		isWhole := len(dead) == len(s.Rules)
		if isWhole && s.Helper != grammar.NoHelper {
			continue
		}
		if isWhole {
			dead = dead[:1]
		}
		for _, rule := range dead {
			why, isKnown := causes[rule]
			if !isKnown && !isWhole && slices.ContainsFunc(rule.Right, isNeverUsed) {
				continue // that symbol has its warning
			}
			reason := "another move always wins"
			if !isKnown && a.hasGuards {
				reason = "a guard or another move always rules it out"
			}
			d := a.warn(rule.Alternative, "unused", "this rule is never used: %s", reason)
			switch {
			case isWhole && why.isConflict:
				d.Message = fmt.Sprintf("a conflict keeps %s from ever being reduced", describe(s))
			case isWhole:
				d.Message = describe(s) + " is never used"
			case partlyUsed[rule.Alternative]:
				d.Message = fmt.Sprintf("this rule is never used in the form `%s: %s`: %s", spell(s), spellAll(rule.Right), reason)
			}
			if isKnown {
				d.Labels = []diag.Label{why.label}
			}
			if i := slices.IndexFunc(merges, func(m lostRule) bool { return m.rule == rule }); i >= 0 {
				d.Labels, d.Hint = []diag.Label{blame(merges[i].Settlement, rule)}, a.mergeHint(merges[i].Merge)
			}
			add(d)
		}
	}
	for _, m := range merges {
		d := a.warn(m.rule.Alternative, "merged-state", "precedence takes this rule away where nothing else could apply")
		d.Labels, d.Hint = []diag.Label{blame(m.Settlement, m.rule)}, a.mergeHint(m.Merge)
		add(d)
	}
	return list
}

// A lostRule is a rule whose shift a merge of states took away.
type lostRule struct {
	automaton.Merge
	rule *grammar.Rule
}

// lostRules returns the rules that are lost at the merges which the parser can reach.
func (a *analysis) lostRules(live *liveness) []lostRule {
	var lost []lostRule
	for _, m := range a.Merges {
		from, isLive := 0, true
		for _, state := range m.Path {
			_, exists := a.Next(from, a.States[state].Symbol)
			from, isLive = state, isLive && exists && live.nextAfter(from, a.States[state].Symbol) != nil
		}
		if !isLive || !live.nextIn(m.State).Has(m.Token.Number) {
			continue
		}
		for _, it := range a.itemsBefore(m.State, m.Token) {
			lost = append(lost, lostRule{m, it.Rule})
		}
	}
	return lost
}

func (a *analysis) mergeHint(m automaton.Merge) string {
	var read symbols
	for _, state := range m.Path {
		read = append(read, a.States[state].Symbol)
	}
	return fmt.Sprintf("after `%s`, %s cannot follow %s, so such input is rejected:\n"+
		"LALR(1) has one state for this context and another, where it can; give each context a rule of its own",
		spellAll(read), describe(m.Token), describe(m.Rule.Left))
}

// A defeat is a choice that went against a rule.
type defeat struct {
	label      diag.Label
	isConflict bool // if not, precedence made it
}

// defeats returns a defeat for each rule that has one, if any rule is never used.
func (a *analysis) defeats(live *liveness) map[*grammar.Rule]defeat {
	causes := map[*grammar.Rule]defeat{}
	if !slices.Contains(live.reduced[1:], false) {
		return causes
	}
	for _, c := range slices.Backward(a.Conflicts) {
		rivals := a.rivals(c)
		if live.nextIn(c.State) == nil || len(rivals) == 0 || rivals[0].Rule.Number == 0 {
			continue
		}
		causes[c.Rule] = defeat{diag.Label{Span: rivals[0].Rule.Alternative, Message: "this wins the conflict on " + describe(c.Token)}, true}
	}
	for _, s := range slices.Backward(a.Settlements) {
		if live.nextIn(s.State) == nil {
			continue
		}
		if s.Winner != automaton.Reduce {
			causes[s.Rule] = defeat{label: blame(s, s.Rule)}
		}
		if s.Winner != automaton.Shift {
			for _, it := range a.itemsBefore(s.State, s.Token) {
				causes[it.Rule] = defeat{label: blame(s, it.Rule)}
			}
		}
	}
	return causes
}

// blame points at what a settlement preferred to a rule.
func blame(s automaton.Settlement, loser *grammar.Rule) diag.Label {
	switch {
	case s.Winner == automaton.Reduce && s.Rule != loser:
		return diag.Label{Span: s.Rule.Alternative, Message: "by precedence, this is reduced before " + describe(s.Token)}
	case s.Winner == automaton.Fail:
		return diag.Label{Span: s.Token.Precedence.Span, Message: "by %nonassoc, this is an error there"}
	case s.Winner == automaton.Shift:
		return diag.Label{Span: s.Token.Precedence.Span, Message: "by precedence, this is shifted instead"}
	}
	return diag.Label{Span: s.Token.Precedence.Span, Message: "by precedence, this is not shifted"}
}

// unusedPrecedence warns once for each level with tokens whose precedence settles nothing.
func (a *analysis) unusedPrecedence() diag.List {
	used := a.newSet()
	for _, s := range a.Settlements {
		used.Add(s.Token.Number)
		used.Add(s.Rule.Prec.Number)
	}
	var idle []symbols // by level
	for _, token := range a.Grammar.Tokens {
		level := token.Precedence.Level
		if level == 0 || used.Has(token.Number) {
			continue
		}
		for len(idle) <= level {
			idle = append(idle, nil)
		}
		idle[level] = append(idle[level], token)
	}
	var list diag.List
	for _, tokens := range idle {
		if len(tokens) == 0 {
			continue
		}
		slices.SortFunc(tokens, func(x, y *grammar.Symbol) int { return int(x.Precedence.Span.Start - y.Precedence.Span.Start) })
		d := a.warn(tokens[0].Precedence.Span, "unused-precedence", "the precedence of %s settles no conflict", enumerate(tokens, "token"))
		d.Hint = "the parser would be the same with %token; to keep the level, add `%nowarn unused-precedence`"
		list = append(list, d)
	}
	return list
}
