package expand

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// guard returns the term for !X, %sameline or %touching.
func (e *expander) guard(item *syntax.Item) *term {
	e.needsLexer(syntax.Word{Text: e.File.Slice(item.Span), Span: item.Span})
	guard := &grammar.Guard{Gaps: flat.AnyGap}
	switch {
	case item.Operand != nil:
		guard.Not = e.guardTokens(e.resolve(item.Operand))
	case item.IsNegated:
		guard.Gaps &^= grammar.GapGuards[item.Name.Text]
	default:
		guard.Gaps = grammar.GapGuards[item.Name.Text]
	}
	return &term{kind: guardTerm, span: item.Span, guard: guard}
}

// guardTokens returns the tokens of what follows a `!`, which must be one or a choice of them.
func (e *expander) guardTokens(t *term) (tokens []*grammar.Symbol) {
	switch {
	case t.label != "":
		e.errorf(t.span, "guard", "a guard matches no text, so nothing in it can have a name")
	case e.isToken(t):
		e.use(t.symbol, t.span)
		tokens = append(tokens, t.symbol)
	case t.kind == groupTerm || t.kind == sequenceTerm && len(t.parts) == 1:
		for _, part := range t.parts {
			tokens = append(tokens, e.guardTokens(part)...)
		}
	case t.kind == symbolTerm && t.symbol.Helper == grammar.NoHelper && !e.isDefined(t.symbol.Name): // checkSymbols reports it
	default:
		e.errorf(t.span, "guard", "a guard tests one token, and this is not one").Hint =
			"list the tokens that must not come next, as in `!('{' | \"function\")`; to look further ahead, use %fork"
	}
	return tokens
}

func isGuard(el element) bool { return el.term.kind == guardTerm }

// splitGuards returns the symbols of a form, and the guards among them.
func splitGuards(form []element) ([]element, []grammar.Guard) {
	var guards []grammar.Guard
	for i, el := range form {
		if isGuard(el) {
			guard := *el.term.guard
			guard.Before, guard.Span = i-len(guards), el.term.span
			guards = append(guards, guard)
		}
	}
	return slices.DeleteFunc(form, isGuard), guards
}

// countedItems returns the terms of an alternative that $n counts: all but its guards.
func countedItems(a *syntax.Alternative, whole *term) (items []*term) {
	for i, item := range a.Items {
		if item.Kind != syntax.Guard {
			items = append(items, whole.parts[i])
		}
	}
	return items
}
