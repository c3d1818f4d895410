// Package actions rewrites each action for each form of its alternative. It turns
// every $ and @ into goyacc's terms, and writes the actions that give options and
// repetitions their values.
package actions

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/internal/yacc/expand/ebnf"
	"github.com/letlang-go/letc/internal/yacc/expand/gocode"
	"github.com/letlang-go/letc/internal/yacc/expand/lexdecl"
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

type writer struct {
	g     *grammar.Grammar
	log   *report.Log
	spend func(size int, span source.Span) // from the expansion's budget
	lexer *lexdecl.Reader
	types *gocode.Types
	rules *ebnf.Expander

	bodies       map[*grammar.Symbol]*body
	knownSources map[*ebnf.Term]*sources
}

// A production is a rule, with the Go that is written for it so far.
type production struct {
	*ebnf.Production
	locals, statements []string              // Go that runs before the author's
	results, values    []string              // the two sides of an overflow's assignment
	absent             map[*ebnf.Term]string // the variable for each term that this form lacks
}

func newProduction(p *ebnf.Production) *production {
	return &production{Production: p, absent: map[*ebnf.Term]string{}}
}

// A body is an [ebnf.Body], with the values that its rules pass on.
type body struct {
	Term        *ebnf.Term
	Productions []*production
	carried     []carried
}

// A carried describes a value that an overflow helper passes up to the rule that uses it. It comes from one of the terms.
type carried struct {
	gocode.Type
	terms []*ebnf.Term
}

// Write gives each instance its type, and each rule its action in goyacc's language.
func Write(g *grammar.Grammar, lexer *lexdecl.Reader, types *gocode.Types, rules *ebnf.Expander, log *report.Log) {
	w := &writer{g, log.Go, log.Spend, lexer, types, rules, map[*grammar.Symbol]*body{}, map[*ebnf.Term]*sources{}}
	for _, in := range rules.Instances {
		types.SetTag(in.Symbol, w.instanceTag(in), in.Symbol.Span)
	}
	if w.log.List.HasErrors() {
		return
	}
	for s, b := range rules.Bodies {
		w.bodies[s] = &body{Term: b.Term}
		for _, p := range b.Productions {
			w.bodies[s].Productions = append(w.bodies[s].Productions, newProduction(p))
		}
	}
	for _, p := range rules.Productions {
		if p.Action != nil {
			w.action(newProduction(p))
		} else if p.Left.Tag != "" {
			w.defaultAction(newProduction(p))
		}
	}
	for s, b := range w.bodies {
		for _, p := range b.Productions {
			if code := p.generated(); code != "" {
				p.Rule.Action, p.Rule.Code = s.Span, "{ "+code+" }"
			}
		}
	}
}

// passesOn reports whether the first item has the type of the rule.
func (w *writer) passesOn(p *production) bool {
	if len(p.Items) == 0 {
		return false
	}
	first := w.typeOf(p.Items[0])
	if p.IsPlain && first.Field != "" { // goyacc goes by the field
		return first.Field == p.Left.Tag
	}
	return first.Same(gocode.TypeOf(p.Left))
}

// defaultAction does $$ = $1 for a rule that has a type and no action.
func (w *writer) defaultAction(p *production) {
	left := gocode.TypeOf(p.Left)
	switch {
	case len(p.Items) == 0:
		w.log.Errorf(p.Rule.Alternative, "type", "`%s` has a type, so its empty rule must give a value", p.Left).Hint = "add an action that sets `$$`"
	case !w.passesOn(p):
		first := p.Items[0]
		has := "has no value"
		if v := w.typeOf(first); v != (gocode.Type{}) {
			has = "has the type `" + w.typeName(v) + "`"
		}
		w.log.Errorf(first.Span, "type", "`%s` has the type `%s`, but `%s` %s", p.Left, w.typeName(left), w.rules.Text(first), has).Hint =
			"a rule without an action does `$$ = $1`; add one that sets `$$`"
	default:
		w.inherit(p)
		if code := p.generated(); code != "" {
			p.Rule.Action, p.Rule.Code = p.Rule.Alternative, "{ "+code+" }"
		}
	}
}

// typeName writes a type as the grammar's tags do.
func (w *writer) typeName(v gocode.Type) string {
	if w.types.Dialect == gocode.TypeTags || v.Field == "" {
		return v.GoType
	}
	return "<" + v.Field + ">"
}

// inherit starts $$ as the first item's value, if that has its type, and else as zero.
func (w *writer) inherit(p *production) {
	value := w.zero(gocode.TypeOf(p.Left))
	if w.passesOn(p) {
		if text, ok := w.value(p, p.Items[:1], ""); ok {
			value = text
		}
	}
	if value != "$1" || p.Elements[0].Symbol.Tag != p.Left.Tag { // else the parser does it
		p.statements = append(p.statements, "$$ = "+value)
	}
}

func (w *writer) action(p *production) {
	a := p.Action
	w.spend(a.Span.Len()/8, a.Span)
	var edits []diag.Edit
	var results []source.Span
	for _, ref := range a.Refs {
		text, end, isResult := w.reference(p, ref)
		span := source.Span{Start: ref.Span.Start, End: end}
		edits = append(edits, diag.Edit{Span: span, Text: text})
		if isResult && !ref.IsLocation {
			results = append(results, span)
		}
	}
	edits = append(edits, w.errorfCalls(a)...)
	if p.Left.Tag != "" && !p.Rule.Left.IsAction() && !w.setsAtOnce(a, results) {
		// In plain yacc $$ starts as a copy of $1, whatever its type. That of `error` is left from earlier input.
		afterError := len(p.Items) > 0 && p.Items[0].Symbol == w.g.Tokens[grammar.ErrorToken-1] && p.Left.Type != ""
		if w.types.Dialect == gocode.TypeTags || !p.IsPlain || w.g.Lexer != nil || afterError {
			w.inherit(p)
		}
	}
	p.Rule.Action, p.Rule.Code = a.Span, text.Apply(w.g.File, a.Span, edits).Text
	if setup := p.generated(); setup != "" {
		p.Rule.Code = "{ " + setup + "; " + strings.TrimPrefix(p.Rule.Code, "=") + " }"
	}
}

// setsAtOnce reports whether an action starts with `$$ =`, and has no other $$.
func (w *writer) setsAtOnce(a *syntax.Action, results []source.Span) bool {
	if len(results) != 1 || strings.HasPrefix(w.g.File.Slice(results[0]), "$<") { // the tag may be another type's
		return false
	}
	text := w.g.File.Text()
	before, after := text[a.Span.Start+1:results[0].Start], strings.TrimSpace(text[results[0].End:a.Span.End])
	return strings.TrimSpace(before) == "" && strings.HasPrefix(after, "=") && !strings.HasPrefix(after, "==")
}

// errorfCalls returns the edits that pass the lexer to each call of yyErrorf. The
// output of `letyacc expand` passes it already, and may call yyCover.
func (w *writer) errorfCalls(a *syntax.Action) []diag.Edit {
	var edits []diag.Edit
	for _, name := range a.Names {
		rest := strings.TrimLeft(w.g.File.Text()[name.Span.End:], " \t")
		if w.types.Dialect == gocode.Yacc || !strings.HasPrefix(rest, "(") {
			continue
		}
		switch name.Text {
		case "yyErrorf", w.g.Prefix + "Errorf":
			w.g.UsesErrorf, w.g.Locations = true, true
			open := len(w.g.File.Text()) - len(rest)
			if lexer := "(" + w.g.Prefix + "lex, "; !strings.HasPrefix(rest, lexer) {
				edits = append(edits, diag.Edit{Span: source.NewSpan(int(name.Span.Start), open+1), Text: w.g.Prefix + "Errorf" + lexer})
			}
		case w.g.Prefix + "Cover":
			w.g.UsesCover = w.g.UsesCover || w.g.Lexer != nil
		}
	}
	return edits
}

// generated returns the Go that letyacc puts in a production's action.
func (p *production) generated() string {
	all := slices.Concat(p.locals, p.statements)
	if len(p.results) > 0 { // in one assignment, since $$ and $1 may share a slot
		all = append(all, strings.Join(p.results, ", ")+" = "+strings.Join(p.values, ", "))
	}
	return strings.Join(all, "; ")
}
