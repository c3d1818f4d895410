// Package lexer turns a grammar's own lexer into a [lex.Spec], and that into Go.
package lexer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// Compile returns a grammar's own lexer, or else an error for each rule that is refused.
func Compile(g *grammar.Grammar) (*lex.Lexer, diag.List) {
	l, err := lex.Compile(Spec(g))
	refused, ok := errors.AsType[*lex.Error](err)
	if !ok {
		return l, nil
	}
	var errs diag.List
	for _, fault := range refused.Faults {
		errs = append(errs, explain(g, fault))
	}
	errs.Sort()
	return nil, errs
}

// Spec returns the description of a grammar's own lexer.
func Spec(g *grammar.Grammar) lex.Spec {
	l := g.Lexer
	spec := lex.Spec{NoCase: l.NoCase, Newline: kind(l.Newline), Indent: kind(l.Indent), Dedent: kind(l.Dedent)}
	for _, r := range l.Rules {
		rule := lex.Rule{Kind: kind(r.Token), Pattern: r.Pattern, Literal: r.Literal, Skip: r.Skip, Push: r.Push, Pop: r.Pop, Include: r.Include}
		if r.State != grammar.MainState {
			rule.State = r.State
		}
		spec.Rules = append(spec.Rules, rule)
	}
	spec.Inserted = kind(l.InsertAfter.Token)
	if len(l.Contextual) > 0 {
		spec.InsertedBefore = kind(l.InsertBefore.Token)
		for _, token := range l.InsertBefore.Listed {
			spec.AddTrait(kind(token), lex.InsertsBefore)
		}
		for _, token := range l.Contextual {
			spec.AddTrait(kind(token), lex.Contextual)
		}
		if l.Filter == "" { // a filter may change any token
			spec.Follows = follows(g)
		}
	}
	for _, token := range g.Tokens {
		listed := l.InsertAfter.Listed
		if token != l.InsertAfter.Token && (slices.Contains(listed, token) || slices.Contains(listed, l.Soft[token])) {
			spec.AddTrait(kind(token), lex.Inserts)
		}
		hasRule := slices.ContainsFunc(l.Rules, func(r grammar.LexRule) bool { return r.Token == token })
		if l.Newline != nil && !hasRule { // Go code makes it
			spec.AddTrait(kind(token), lex.TraitOf(spellingOf(token)))
		}
	}
	return spec
}

// spellingOf returns a token's display name if that is a single word or sign, as a spelling is.
func spellingOf(token *grammar.Symbol) string {
	switch {
	case token.Display == "" && token.IsLiteral():
		return string(rune(token.Code))
	case strings.Contains(token.Display, " "):
		return ""
	}
	return token.Display
}

func kind(token *grammar.Symbol) uint16 {
	if token == nil {
		return 0
	}
	return uint16(token.Number)
}

// explain describes a fault in the terms of the grammar file.
func explain(g *grammar.Grammar, fault *dfa.Fault) diag.Diagnostic {
	const code = "pattern"
	if fault.Index < 0 {
		var span source.Span
		if len(g.Lexer.Rules) > 0 {
			span = g.Lexer.Rules[0].Span
		}
		return diag.Errorf(g.File, span, code, "the lexer has no rule in the state `%s`, where it starts", grammar.MainState)
	}
	rule := g.Lexer.Rules[fault.Index]
	switch {
	case rule.Include != "" && hasState(g.Lexer, rule.Include):
		return diag.Errorf(g.File, rule.Span, code, "the state `%s` includes itself", rule.Include)
	case rule.Include != "":
		return diag.Errorf(g.File, rule.Span, code, "the state `%s` has no rules", rule.Include)
	case fault.Unreached:
		return diag.Errorf(g.File, rule.Span, code, "%s can never match: no %%push or %%include leads to the state `%s`", describe(rule), rule.State)
	case fault.Winner == nil:
		return diag.Errorf(g.File, rule.Span, code, "%s %s", describe(rule), fault.Problem)
	}
	ordinary := g.Lexer.Rules[fault.Winner.Index]
	d := diag.Errorf(g.File, rule.Span, code, "%s can never match: other rules take all its texts", describe(rule))
	d.Labels = []diag.Label{{Span: ordinary.Span, Message: fmt.Sprintf("%s takes %q", describe(ordinary), fault.Text)}}
	d.Hint = "of two matches of equal length, a literal wins, and then the rule that is written first"
	return d
}

func hasState(l *grammar.Lexer, state string) bool {
	return slices.ContainsFunc(l.Rules, func(r grammar.LexRule) bool { return r.State == state })
}

func describe(r grammar.LexRule) string {
	switch {
	case r.Token == nil:
		return "the pattern of `%skip`"
	case r.Pattern == "":
		return fmt.Sprintf("the token `%s`", r.Token)
	}
	return fmt.Sprintf("the pattern of `%s`", r.Token)
}
