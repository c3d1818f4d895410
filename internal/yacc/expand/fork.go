package expand

import (
	"maps"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// fork takes %fork or %glr-parser. The rules are marked once they are all made.
func (e *expander) fork(d *syntax.Decl) {
	switch {
	case !e.needsLexer(d.Keyword):
	case d.Keyword.Text == "%glr-parser":
		e.forksAll = e.fits(d, "")
	case e.fitsList(d, "param", isName):
		e.forkNames = append(e.forkNames, d.Args...)
	}
}

// markForks sets Forks on the rules that %fork names, and on those of the helpers that they use.
func (e *expander) markForks() {
	for _, rule := range e.Rules[1:] {
		rule.Forks = e.forksAll
	}
	for _, word := range e.forkNames {
		switch t, s := e.templates[word.Text], e.Names[word.Text]; {
		case t != nil:
			for _, instance := range t.instances {
				markFork(instance)
			}
		case e.tokenNames[word.Text]:
			e.errorf(word.Span, "syntax", "`%s` is a token, and %%fork takes rules", word.Text).Hint =
				"name the rule whose reduction is in conflict; for a keyword that is also a name, use %soft"
		case s == nil || s.Helper != grammar.NoHelper:
			known := slices.AppendSeq(names(e.Nonterminals), maps.Keys(e.templates))
			slices.Sort(known)
			e.suggest(e.errorf(word.Span, "undefined", "there is no rule `%s`", word.Text), word, known)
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
func (e *expander) dprec(a *syntax.Alternative) int {
	if a.Dprec.IsZero() || !e.needsLexer(a.DprecMark) {
		return 0
	}
	if !e.forksAll && e.forkNames == nil && e.Lexer.Soft == nil {
		e.warnf(a.DprecMark.Span, ignoredDeclaration, "`%%dprec` has no effect, since the parser never forks").Hint =
			"name the rules in conflict with %fork; to settle a conflict without a fork, use %prec"
	}
	return e.number(a.Dprec)
}
