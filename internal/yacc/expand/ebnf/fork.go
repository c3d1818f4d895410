package ebnf

import (
	"maps"

	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// Fork takes %fork or %glr-parser. The rules are marked once they are all made.
func (e *Expander) Fork(d *syntax.Decl) {
	switch {
	case d.Keyword.Text != "%fork":
		e.forksAll = e.log.Fits(d, "")
		e.lexer.RequireForGo(d.Keyword)
	case e.log.FitsList(d, "param", report.IsName) && e.lexer.Require(d.Keyword):
		e.forkNames = append(e.forkNames, d.Args...)
	}
}

// markForks sets Forks on the rules that %fork names, and on those of the helpers that they use.
func (e *Expander) markForks() {
	for _, rule := range e.g.Rules[1:] {
		rule.Forks = e.forksAll
	}
	for _, word := range e.forkNames {
		switch t, s := e.templates[word.Text], e.g.Names[word.Text]; {
		case t != nil:
			for _, instance := range t.instances {
				markFork(instance)
			}
		case e.symbols.TokenNames[word.Text]:
			e.log.Errorf(word.Span, "syntax", "`%s` is a token, and %%fork takes rules", word.Text).Hint =
				"name the rule whose reduction is in conflict; for a keyword that is also a name, use %soft"
		case s == nil || s.Helper != grammar.NoHelper:
			e.log.Suggest(e.log.Errorf(word.Span, "undefined", "there is no rule `%s`", word.Text), word, maps.Keys(e.symbols.RuleNames))
		default:
			markFork(s)
		}
	}
}

func markFork(s *grammar.Symbol) {
	for _, rule := range s.Rules {
		if rule.Forks {
			return
		}
		rule.Forks = true
		for _, used := range rule.Right {
			if used.Helper != grammar.NoHelper {
				markFork(used)
			}
		}
	}
}

// dprec returns the number after an alternative's %dprec, or 0.
func (e *Expander) dprec(a *syntax.Alternative) int {
	if a.Dprec.IsZero() {
		return 0
	}
	if e.lexer.RequireForGo(a.DprecMark) && !e.forksAll && e.forkNames == nil && e.g.Lexer.Soft == nil {
		e.log.Warnf(a.DprecMark.Span, report.IgnoredDeclaration, "`%%dprec` has no effect, since the parser never forks").Hint =
			"name the rules in conflict with %fork; to settle a conflict without a fork, use %prec"
	}
	return e.log.Number(a.Dprec)
}
