// Package ebnf writes options, groups, repetitions and rules with parameters out as plain rules.
//
// Each alternative becomes a tree of terms, in which names are resolved and
// parameters replaced. Each way to choose among its options and groups is a form,
// and each form is a rule. Repetitions, and rules with parameters, become helper
// symbols, whose rules follow the author's.
package ebnf

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/lexdecl"
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/expand/symbols"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/shortest"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// An Expander makes the plain rules of a grammar.
type Expander struct {
	NoDefaultPrec bool // a rule has a precedence only by %prec

	Productions []*Production             // of the author's alternatives and their actions, in order
	Bodies      map[*grammar.Symbol]*Body // of repetitions and overflows
	Instances   []*Instance               // each after those in its arguments

	g       *grammar.Grammar
	written *syntax.File
	log     *report.Log
	symbols *symbols.Table
	lexer   *lexdecl.Reader

	hasArrows bool
	startLine *syntax.Decl  // the last %start
	forkNames []syntax.Word // after %fork
	forksAll  bool          // the grammar says %glr-parser
	templates map[string]*Template
	current   *Instance // whose rules are being made, or nil
	helpers   map[helperKey]*grammar.Symbol
	pending   []func() // each makes the rules of a helper
}

type helperKey struct {
	why  grammar.Helper
	text string
}

// A Body holds the term that a helper was made from, and the helper's rules. The helper is a repetition,
// or an overflow: an option or a group that would give its alternative more than [MaxForms] forms.
type Body struct {
	Term        *Term
	Productions []*Production
}

// A Production is a rule, with what its action needs to know.
type Production struct {
	Rule     *grammar.Rule
	Elements []Element // that the action can see

	// These are for the author's own rules.
	Left    *grammar.Symbol // of the whole alternative, for a mid-rule action too
	Label   string          // of Left
	Items   []*Term         // those that $n counts, up to the action
	Action  *syntax.Action
	IsPlain bool // the alternative has only symbols and actions
}

// NewExpander returns an expander that adds the rules of a file to g.
func NewExpander(g *grammar.Grammar, written *syntax.File, table *symbols.Table, lexer *lexdecl.Reader, log *report.Log) *Expander {
	e := &Expander{
		Bodies: map[*grammar.Symbol]*Body{}, g: g, written: written, log: log, symbols: table, lexer: lexer,
		hasArrows: written.FirstArrow().Len() > 0, templates: map[string]*Template{}, helpers: map[helperKey]*grammar.Symbol{},
	}
	e.collectTemplates()
	return e
}

// Expand makes the author's rules, in order, and then those of the helpers.
func (e *Expander) Expand() {
	var first *grammar.Symbol
	for _, rule := range e.written.Rules {
		if rule.Params != nil {
			continue
		}
		if t := e.templates[rule.Name.Text]; t != nil {
			e.log.Again(rule.Name.Span, t.name().Span, "there is already a rule `%s`", t)
			continue
		}
		left := e.symbols.Lookup(rule.Name)
		if left.IsToken {
			e.log.Errorf(rule.Name.Span, "syntax", "`%s` is a token, so it cannot have rules", rule.Name.Text)
			continue
		}
		first = cmp.Or(first, left)
		e.rule(left, rule)
	}
	for i := 0; i < len(e.pending); i++ {
		e.pending[i]()
	}
	e.markForks()
	e.entry(first)
	e.finishEndGuards()
	for _, t := range e.templates {
		if t.instances == nil {
			e.log.Warnf(t.name().Span, report.UnusedRule, "`%s` is never used", t)
		}
	}
}

func (e *Expander) rule(left *grammar.Symbol, written *syntax.Rule) {
	for _, a := range written.Alternatives {
		node := a.Node.Text
		if !e.hasArrows && written.Params == nil {
			node = written.Name.Text
		}
		whole := e.sequence(a)
		items, prec, dprec := countedItems(a, whole), e.precedence(a), e.dprec(a)
		fit(whole)
		forms := distinct(e.forms(whole, ""))
		isPlain := !slices.ContainsFunc(whole.Parts, func(t *Term) bool { return t.Kind > Action })
		shared := map[string]*grammar.Symbol{}
		for _, form := range forms {
			form, guards := splitGuards(form)
			p := &Production{Elements: form, Left: left, Label: written.Label.Text, Items: items, Action: a.Action, IsPlain: isPlain}
			for i := range form {
				if form[i].Term.Kind == Action {
					form[i].Symbol = e.midRule(p, i, shared, len(forms) > 1)
				}
			}
			p.Rule = e.addRule(left, form, a.Span)
			p.Rule.Node, p.Rule.Prec = node, cmp.Or(prec, p.Rule.Prec)
			p.Rule.Guards, p.Rule.Dprec = guards, dprec
			e.Productions = append(e.Productions, p)
		}
	}
}

// precedence returns the token after %prec, or nil.
func (e *Expander) precedence(a *syntax.Alternative) *grammar.Symbol {
	if a.Prec.IsZero() && e.NoDefaultPrec {
		return e.g.Tokens[grammar.UnknownToken-1] // which has none
	}
	if a.Prec.IsZero() {
		return nil
	}
	if len(a.Items) > 0 && a.Items[len(a.Items)-1].Span.Start > a.PrecMark.Start {
		e.log.Go.Errorf(a.PrecMark, grammar.Miscompile, "goyacc forgets or rejects a %%prec that more symbols follow").Hint = "move it to the end of the rule"
	}
	if arg := e.current.Argument(a.Prec.Text); arg != nil && !arg.IsToken() {
		d := e.log.Errorf(a.Prec.Span, "arguments", "%%prec needs one token, but `%s` is `%s`", a.Prec.Text, e.text(arg, asWritten))
		d.Labels = []diag.Label{{Span: arg.Span, Message: "the argument"}}
		return nil
	}
	isUnknown := !a.Prec.IsQuoted() && e.current.Argument(a.Prec.Text) == nil && e.g.Names[a.Prec.Text] == nil
	if isUnknown || !e.mention(a.Prec).IsToken() {
		d := e.log.Errorf(a.Prec.Span, "undefined", "`%s` is not a token: declare it with %%left, %%right or %%nonassoc", a.Prec.Text)
		e.log.Suggest(d, a.Prec, maps.Keys(e.symbols.TokenNames))
		return nil
	}
	s := e.mention(a.Prec).Symbol
	e.symbols.Used[s] = true
	return s
}

// addRule adds the rule for a form of the alternative at a span.
func (e *Expander) addRule(left *grammar.Symbol, form []Element, at source.Span) *grammar.Rule {
	e.spend(1, at)
	rule := &grammar.Rule{Number: len(e.g.Rules), Left: left, Span: at, Alternative: at}
	rule.Right, rule.Spans, rule.Fields = make([]*grammar.Symbol, len(form)), make([]source.Span, len(form)), make([]string, len(form))
	for i, el := range form {
		s := el.Symbol
		rule.Right[i], rule.Spans[i] = s, el.Term.Span
		rule.Paths = append(rule.Paths, el.place.path())
		rule.Span = source.Span{Start: rule.Spans[0].Start, End: max(rule.Spans[0].End, el.Term.Span.End)}
		if e.lexer.HasNoText(s) && el.Term.Label == "" {
			el.field = grammar.Unnamed
		}
		rule.Fields[i] = el.field
		e.use(s, el.Term.Span)
		if s.IsToken {
			rule.Prec = s
		}
	}
	if !slices.ContainsFunc(rule.Fields, func(field string) bool { return field != "" }) {
		rule.Fields = nil
	}
	rule.Values = rule.Right
	e.g.Rules, left.Rules = append(e.g.Rules, rule), append(left.Rules, rule)
	return rule
}

// use notes that a rule has a symbol, or tests for it.
func (e *Expander) use(s *grammar.Symbol, at source.Span) {
	e.symbols.Used[s] = true
	e.symbols.InRules[s] = true
	if s == e.g.Tokens[grammar.ErrorToken-1] && e.g.IsTree {
		e.log.Warnf(at, report.UnusedRule, "`error` never matches, since a parser that builds a tree repairs its input").Hint =
			"remove what has it; after a mistake, the other rules read the repaired text"
	}
	e.lexer.CheckNotSkipped(s, at)
}

// midRule returns the symbol for the action that is element i of a form. Forms share
// the symbol if they agree up to there, or if the action uses no $n or @n.
func (e *Expander) midRule(whole *Production, i int, shared map[string]*grammar.Symbol, hasForms bool) *grammar.Symbol {
	t := whole.Elements[i].Term
	standsAlone := hasForms && !slices.ContainsFunc(t.Action.Refs, func(ref syntax.Ref) bool { return !ref.IsResult })
	from := 0
	if standsAlone {
		from = i
	}
	key := formKey(whole.Elements[from : i+1])
	if s := shared[key]; s != nil {
		return s
	}
	e.spend(i, t.Span)
	p := *whole
	p.Elements, p.Items, p.Action = whole.Elements[from:i], whole.Items[:slices.Index(whole.Items, t)], t.Action
	e.Productions = append(e.Productions, &p)
	var s *grammar.Symbol
	addRule := func() {
		p.Rule = e.addRule(s, nil, t.Span)
		for _, el := range p.Elements {
			p.Rule.Values = append(p.Rule.Values, el.Symbol)
		}
	}
	if standsAlone {
		s = e.symbols.NewHelper(whole.Left.Name+"_action", "{...}", grammar.MidRule, t.Span)
		e.pending = append(e.pending, addRule)
	} else {
		s = e.symbols.NewNonterminal(fmt.Sprint("$$", len(e.g.Rules)), t.Span)
		s.Helper = grammar.MidRule
		addRule()
	}
	shared[key] = s
	return s
}

// helper returns the helper symbol for a term. For a new one, it queues the making of its rules from the forms.
func (e *Expander) helper(why grammar.Helper, key string, t *Term, forms func(self *grammar.Symbol) [][]Element) *grammar.Symbol {
	if s := e.helpers[helperKey{why, key}]; s != nil {
		return s
	}
	s := e.symbols.NewHelper(e.text(t, asName), e.text(t, asWritten), why, t.Span)
	b := &Body{Term: t}
	e.helpers[helperKey{why, key}] = s
	e.Bodies[s] = b
	e.pending = append(e.pending, func() {
		for _, form := range distinct(forms(s)) {
			form, guards := splitGuards(form)
			rule := e.addRule(s, form, t.Span)
			rule.Guards = guards
			b.Productions = append(b.Productions, &Production{Rule: rule, Elements: form})
		}
	})
	return s
}

// overflow returns the symbol that has each form of t as a rule.
func (e *Expander) overflow(t *Term) *grammar.Symbol {
	return e.helper(grammar.Overflow, e.text(t, asKey), t, func(*grammar.Symbol) [][]Element { return e.writeForms(t, "") })
}

// repetition returns the symbol for one or more of what t repeats. It is left-recursive.
func (e *Expander) repetition(t *Term) *grammar.Symbol {
	item := t.Parts[0]
	key := e.labelledText(item, asKey)
	if t.Kind == List {
		key += "\x00" + e.labelledText(t.Parts[1], asKey)
	}
	return e.helper(grammar.Repetition, key, t, func(self *grammar.Symbol) [][]Element {
		fit(&Term{Kind: Sequence, Parts: t.Parts})
		more := asPart(0, [][]Element{{{Term: t, Symbol: self}}})
		if t.Kind == List {
			more = e.product(more, asPart(1, e.forms(t.Parts[1], grammar.Unnamed)), t)
		}
		items := e.forms(item, "")
		more = e.product(more, asPart(2, items), t)
		return append(asPart(0, items), more...)
	})
}

// CheckRepetitions refuses a repetition that could go round without reading anything.
func (e *Expander) CheckRepetitions() {
	if len(e.Bodies) == 0 {
		return
	}
	texts := shortest.Of(e.g)
	for _, s := range e.g.Nonterminals {
		for _, rule := range s.Rules {
			if s.Helper == grammar.Repetition && len(rule.Right) > 0 && rule.Right[0] == s && texts.Length(rule.Right[1:]...) == 0 {
				e.log.Errorf(s.Span, "repetition", "`%s` repeats something that may be empty", s).Hint =
					"any input could then be read in endless ways; repeat only what takes at least one token"
			}
		}
	}
}
