package expand

import (
	"cmp"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

type ruleTable struct {
	hasArrows bool
	startLine *syntax.Decl // the last %start
	levels    int          // of precedence, so far
	packageAt source.Span
	displays  []syntax.Entry // those that give a token its display name

	forkNames []syntax.Word // after %fork
	forksAll  bool          // the grammar says %glr-parser

	templates map[string]*template
	instances int
	current   *instance // whose rules are being made, or nil
	helpers   map[helperKey]*grammar.Symbol
	pending   []func() // each makes the rules of a helper
	inRight   map[*grammar.Symbol]bool

	productions []*production // of the author's alternatives and their actions, in order
	bodies      map[*grammar.Symbol]*body
}

type helperKey struct {
	why  grammar.Helper
	text string
}

// A body is what a repetition or an overflow was made from, and its rules.
type body struct {
	term        *term
	productions []*production
	carried     []carried
}

// A carried is a value that an overflow passes on: that of whichever of the terms is present.
type carried struct {
	valueType
	terms []*term
}

// A production is a rule, with what its action needs to know.
type production struct {
	rule     *grammar.Rule
	elements []element // that the action can see

	// These are for the author's own rules.
	left    *grammar.Symbol // of the whole alternative, for a mid-rule action too
	label   string          // of left
	items   []*term         // as written, up to the action
	action  *syntax.Action
	isPlain bool // the alternative has only symbols and actions

	locals, statements []string         // Go that runs before the author's
	results, values    []string         // the two sides of an overflow's assignment
	absent             map[*term]string // the variable for each term that this form lacks
}

// rules makes the author's rules, in order, and then those of the helpers.
func (e *expander) rules() {
	var first *grammar.Symbol
	for _, rule := range e.written.Rules {
		if rule.Params != nil {
			continue
		}
		if t := e.templates[rule.Name.Text]; t != nil {
			e.again(rule.Name.Span, t.name().Span, "there is already a rule `%s`", t)
			continue
		}
		left := e.symbol(rule.Name)
		if left.IsToken {
			e.errorf(rule.Name.Span, "syntax", "`%s` is a token, so it cannot have rules", rule.Name.Text)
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
}

func (e *expander) rule(left *grammar.Symbol, written *syntax.Rule) {
	for _, a := range written.Alternatives {
		node := a.Node.Text
		if !e.hasArrows && written.Params == nil {
			node = written.Name.Text
		}
		whole := e.sequence(a)
		items, prec, dprec := countedItems(a, whole), e.precedence(a), e.dprec(a)
		fit(whole)
		forms := distinct(e.forms(whole, ""))
		isPlain := !slices.ContainsFunc(whole.parts, func(t *term) bool { return t.kind > actionTerm })
		shared := map[string]*grammar.Symbol{}
		for _, form := range forms {
			form, guards := splitGuards(form)
			p := &production{elements: form, left: left, label: written.Label.Text, items: items, action: a.Action, isPlain: isPlain}
			for i := range form {
				if form[i].term.kind == actionTerm {
					form[i].symbol = e.midRule(p, i, shared, len(forms) > 1)
				}
			}
			p.rule = e.addRule(left, form, a.Span)
			p.rule.Node, p.rule.Prec = node, cmp.Or(prec, p.rule.Prec)
			p.rule.Guards, p.rule.Dprec = guards, dprec
			e.productions = append(e.productions, p)
		}
	}
}

// precedence returns the token after %prec, or nil.
func (e *expander) precedence(a *syntax.Alternative) *grammar.Symbol {
	if a.Prec.IsZero() {
		return nil
	}
	if len(a.Items) > 0 && a.Items[len(a.Items)-1].Span.Start > a.PrecMark.Start {
		e.errorf(a.PrecMark, grammar.Miscompile, "goyacc forgets or rejects a %%prec that more symbols follow").Hint = "move it to the end of the rule"
	}
	if arg := e.current.argument(a.Prec.Text); arg != nil && !e.isToken(arg) {
		d := e.errorf(a.Prec.Span, "arguments", "%%prec needs one token, but `%s` is `%s`", a.Prec.Text, e.text(arg, asWritten))
		d.Labels = []diag.Label{{Span: arg.span, Message: "the argument"}}
		return nil
	}
	if !a.Prec.IsQuoted() && e.current.argument(a.Prec.Text) == nil && e.Names[a.Prec.Text] == nil || !e.isToken(e.mention(a.Prec)) {
		d := e.errorf(a.Prec.Span, "undefined", "`%s` is not a token: declare it with %%left, %%right or %%nonassoc", a.Prec.Text)
		e.suggest(d, a.Prec, names(e.Tokens))
		return nil
	}
	s := e.mention(a.Prec).symbol
	e.used[s] = true
	return s
}

func (e *expander) isToken(t *term) bool { return t.kind == symbolTerm && t.symbol.IsToken }

// addRule adds the rule for a form of the alternative at a span.
func (e *expander) addRule(left *grammar.Symbol, form []element, at source.Span) *grammar.Rule {
	e.spend(1, at)
	rule := &grammar.Rule{Number: len(e.Rules), Left: left, Span: at, Alternative: at}
	rule.Right, rule.Spans, rule.Fields = make([]*grammar.Symbol, len(form)), make([]source.Span, len(form)), make([]string, len(form))
	for i, el := range form {
		s := el.symbol
		rule.Right[i], rule.Spans[i] = s, el.term.span
		rule.Items = append(rule.Items, el.item)
		rule.Span = source.Span{Start: rule.Spans[0].Start, End: max(rule.Spans[0].End, el.term.span.End)}
		if e.hasNoText(s) && el.term.label == "" {
			el.field = grammar.Unnamed
		}
		rule.Fields[i] = el.field
		e.use(s, el.term.span)
		if s.IsToken {
			rule.Prec = s
		}
	}
	if !slices.ContainsFunc(rule.Fields, func(field string) bool { return field != "" }) {
		rule.Fields = nil
	}
	rule.Values = rule.Right
	e.Rules, left.Rules = append(e.Rules, rule), append(left.Rules, rule)
	return rule
}

// use notes that a rule has a symbol, or tests for it.
func (e *expander) use(s *grammar.Symbol, at source.Span) {
	e.used[s] = true
	put(&e.inRight, s, true)
	if s == e.Tokens[grammar.ErrorToken-1] && (e.Lexer != nil || e.IsTree) {
		e.warnf(at, unusedRule, "`error` never matches, since this parser repairs its input").Hint =
			"remove what has it; after a mistake, the other rules read the repaired text"
	}
	e.checkNotSkipped(s, at)
}

// midRule returns the symbol for the action that is element i of a form. Forms
// share one if they agree up to there, or if it reads nothing before it.
func (e *expander) midRule(whole *production, i int, shared map[string]*grammar.Symbol, hasForms bool) *grammar.Symbol {
	t := whole.elements[i].term
	standsAlone := hasForms && !slices.ContainsFunc(t.action.Refs, func(ref syntax.Ref) bool { return !ref.IsResult })
	from := 0
	if standsAlone {
		from = i
	}
	key := formKey(whole.elements[from : i+1])
	if s := shared[key]; s != nil {
		return s
	}
	e.spend(i, t.span)
	p := *whole
	p.elements, p.items, p.action = whole.elements[from:i], whole.items[:slices.Index(whole.items, t)], t.action
	e.productions = append(e.productions, &p)
	var s *grammar.Symbol
	addRule := func() {
		p.rule = e.addRule(s, nil, t.span)
		for _, el := range p.elements {
			p.rule.Values = append(p.rule.Values, el.symbol)
		}
	}
	if standsAlone {
		s = e.newHelper(whole.left.Name+"_action", "{...}", grammar.MidRule, t.span)
		e.pending = append(e.pending, addRule)
	} else {
		s = e.newNonterminal(fmt.Sprint("$$", len(e.Rules)), t.span)
		s.Helper = grammar.MidRule
		addRule()
	}
	shared[key] = s
	return s
}

// helper returns the symbol for a term. The first time, it has the forms made into rules later.
func (e *expander) helper(why grammar.Helper, key string, t *term, forms func(self *grammar.Symbol) [][]element) *grammar.Symbol {
	if s := e.helpers[helperKey{why, key}]; s != nil {
		return s
	}
	s := e.newHelper(e.text(t, asName), e.text(t, asWritten), why, t.span)
	b := &body{term: t}
	put(&e.helpers, helperKey{why, key}, s)
	put(&e.bodies, s, b)
	e.pending = append(e.pending, func() {
		for _, form := range distinct(forms(s)) {
			form, guards := splitGuards(form)
			rule := e.addRule(s, form, t.span)
			rule.Guards = guards
			b.productions = append(b.productions, &production{rule: rule, elements: form})
		}
	})
	return s
}

// overflow returns the symbol that has each form of t as a rule.
func (e *expander) overflow(t *term) *grammar.Symbol {
	return e.helper(grammar.Overflow, e.text(t, asKey), t, func(*grammar.Symbol) [][]element { return e.writeForms(t, "") })
}

// repetition returns the symbol for one or more of what t repeats. It is left-recursive.
func (e *expander) repetition(t *term) *grammar.Symbol {
	item := t.parts[0]
	key := e.labelledText(item, asKey)
	if t.kind == listTerm {
		key += "\x00" + e.labelledText(t.parts[1], asKey)
	}
	return e.helper(grammar.Repetition, key, t, func(self *grammar.Symbol) [][]element {
		fit(&term{kind: sequenceTerm, parts: t.parts})
		more := [][]element{{{term: t, symbol: self}}}
		if t.kind == listTerm {
			more = e.product(more, asItem(1, e.forms(t.parts[1], grammar.Unnamed)), t)
		}
		items := e.forms(item, "")
		more = e.product(more, asItem(2, items), t)
		return append(asItem(0, items), more...)
	})
}

// entry makes the first rule, and with several entry points the choice among them.
func (e *expander) entry(first *grammar.Symbol) {
	var words []syntax.Word
	switch {
	case e.startLine != nil:
		words = e.startLine.Args
	case first != nil:
		words = []syntax.Word{{Text: first.Name, Span: first.Span}}
	case !e.found.HasErrors():
		e.errorf(e.written.Rules[0].Name.Span, "arguments", "every rule has parameters, so none can be the start")
	}
	for _, word := range words {
		switch s := e.symbol(word); {
		case s.IsToken:
			e.errorf(s.Span, "syntax", "`%s` is a token, so it cannot be the start symbol", s)
		case slices.ContainsFunc(e.Starts, func(other grammar.Start) bool { return other.Symbol == s }):
			e.errorf(word.Span, "duplicate", "%%start names `%s` twice", s)
		default:
			e.Starts = append(e.Starts, grammar.Start{Symbol: s})
		}
	}
	if len(e.Starts) == 0 {
		return
	}
	start := e.Starts[0].Symbol
	keepsResult := e.Lexer != nil && !e.IsTree
	if len(e.Starts) > 1 || keepsResult && start.Tag != "" {
		start = e.newHelper(e.Prefix+"Entry", start.Name, grammar.Entry, start.Span)
		for i := range e.Starts {
			e.entryRule(start, &e.Starts[i], words[i].Span, keepsResult)
		}
	}
	accept := e.Rules[0]
	accept.Right, accept.Spans = []*grammar.Symbol{start, e.Tokens[grammar.EndToken-1]}, []source.Span{start.Span, start.Span}
	accept.Span, accept.Alternative = start.Span, start.Span
}

func (e *expander) entryRule(choice *grammar.Symbol, start *grammar.Start, at source.Span, keepsResult bool) {
	s, place := start.Symbol, &term{span: at}
	s.InStart = false
	form := []element{{term: place, symbol: s}}
	if len(e.Starts) > 1 {
		start.Token = e.newToken(e.freshName(e.Prefix+"Start"+upperFirst(spellOut(s.Name))), at)
		start.Token.Helper = grammar.Entry
		form = slices.Insert(form, 0, element{term: place, symbol: start.Token})
	}
	rule := e.addRule(choice, form, at)
	delete(e.inRight, start.Token) // the lexer has no part in it
	if keepsResult && s.Tag != "" {
		rule.Action = at
		rule.Code = fmt.Sprintf("{ %slex.(*%[1]s%s).result.%s = $%d }", e.Prefix, grammar.RunType, s.Tag, len(form))
	}
}

func upperFirst(text string) string {
	if text == "" {
		return ""
	}
	c, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(c)) + text[size:]
}
