package ebnf

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// guard returns the term for !X, %sameline or %touching.
func (e *Expander) guard(item *syntax.Item) *Term {
	e.lexer.Require(syntax.Word{Text: e.g.File.Slice(item.Span), Span: item.Span})
	guard := &grammar.Guard{Gaps: flat.AnyGap}
	switch {
	case item.Operand != nil:
		guard.Not = e.guardTokens(e.resolve(item.Operand))
	case item.IsNegated:
		guard.Gaps &^= grammar.GapGuards[item.Name.Text]
	default:
		guard.Gaps = grammar.GapGuards[item.Name.Text]
	}
	return &Term{Kind: Guard, Span: item.Span, guard: guard}
}

// guardTokens returns the tokens of what follows a `!`, which must be one or a choice of them.
func (e *Expander) guardTokens(t *Term) (tokens []*grammar.Symbol) {
	switch {
	case t.Label != "":
		e.log.Errorf(t.Span, "guard", "a guard matches no text, so nothing in it can have a name")
	case t.IsToken():
		e.use(t.Symbol, t.Span)
		tokens = append(tokens, t.Symbol)
	case t.Kind == Group || t.Kind == Sequence && len(t.Parts) == 1:
		for _, part := range t.Parts {
			tokens = append(tokens, e.guardTokens(part)...)
		}
	case t.Kind == Symbol && t.Symbol.Helper == grammar.NoHelper && !e.symbols.IsDefined(t.Symbol.Name): // it is reported as undefined
	default:
		e.log.Errorf(t.Span, "guard", "a guard tests one token, and this is not one").Hint =
			"list the tokens that must not come next, as in `!('{' | \"function\")`; to look further ahead, use %fork"
	}
	return tokens
}

// finishEndGuards has each guard that stands for the end of the input refuse all other tokens, now that they are known.
func (e *Expander) finishEndGuards() {
	for _, rule := range e.g.Rules {
		for i, guard := range rule.Guards {
			if guard.Not == nil && guard.Gaps == flat.AnyGap {
				rule.Guards[i].Not = e.g.Tokens[grammar.EndToken:]
			}
		}
	}
}

func isGuard(el Element) bool { return el.Term.Kind == Guard }

// splitGuards returns the symbols of a form, and the guards among them.
func splitGuards(form []Element) ([]Element, []grammar.Guard) {
	var guards []grammar.Guard
	for i, el := range form {
		if isGuard(el) {
			guard := *el.Term.guard
			guard.Before, guard.Span = i-len(guards), el.Term.Span
			guards = append(guards, guard)
		}
	}
	return slices.DeleteFunc(form, isGuard), guards
}

// countedItems returns the terms of an alternative that $n counts: all but its guards.
func countedItems(a *syntax.Alternative, whole *Term) (items []*Term) {
	for i, item := range a.Items {
		if item.Kind != syntax.Guard {
			items = append(items, whole.Parts[i])
		}
	}
	return items
}
