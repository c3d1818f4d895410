package syntax

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// rules reads up to the second %%, or the end of the file.
func (p *parser) rules() {
	for len(p.out.Rules) == 0 || p.tok.kind != end && p.tok.Text != "%%" {
		switch {
		case p.tok.kind == ruleName:
			p.rule()
		case slices.Contains(lateKeywords, p.tok.Text):
			p.onlyBison(p.tok.Span, "a declaration belongs above the first `%%%%`")
			p.declaration(&p.out.Decls)
			if p.tok.Text == ";" {
				p.next()
			}
		case len(p.out.Rules) == 0:
			p.expected("a rule, as in `name: symbols`")
		default:
			if meant, _ := text.Nearest(p.tok.Text, slices.Values(ruleKeywords)); meant != "" && p.tok.kind == directive {
				p.failWithHint(p.tok.Span, text.DidYouMean(meant), "a rule cannot hold `%s`", p.tok.Text)
			}
			p.expected("`|` or the next rule")
		}
	}
}

var ruleKeywords = []string{"%dprec", "%empty", "%prec", "%sameline", "%touching"}

// lateKeywords holds the declarations that bison also takes among the rules.
var lateKeywords = []string{
	"%token", "%type", "%nterm", "%left", "%right", "%nonassoc", "%precedence", "%start",
	"%union", "%code", "%destructor", "%printer", "%default-prec", "%no-default-prec",
}

func (p *parser) rule() {
	r := &Rule{Name: p.tok.Word, Span: p.tok.Span, Comment: p.commentAbove()}
	a := &Alternative{Span: r.Name.Span}
	r.Alternatives = []*Alternative{a}
	p.out.Rules = append(p.out.Rules, r)
	p.opened = r.Span.Start
	defer func() { r.Span = p.since(r.Span) }()
	p.next()
	if p.tok.Text == "(" {
		for len(r.Params) == 0 || p.tok.Text == "," {
			p.next()
			r.Params = append(r.Params, p.takeName("the name of a parameter"))
		}
		p.takeMark(")")
	}
	r.Label = p.label()
	p.takeMark(":")
	for {
		p.alternative(a)
		for p.tok.Text == ";" {
			p.next()
		}
		if p.tok.Text != "|" {
			return
		}
		a = &Alternative{Span: p.advance().Span}
		r.Alternatives = append(r.Alternatives, a)
	}
}

// alternative reads one alternative of a rule.
func (p *parser) alternative(a *Alternative) {
	var label Word // of the action
	for {
		switch {
		case p.atItem():
			if !a.Node.IsZero() {
				p.failWithHint(p.tok.Span, "the arrow comes after the last symbol", "expected `|` or the next rule, found `%s`", p.tok.Text)
			}
			a.makeMidRule(label)
			a.add(p.item())
		case p.tok.Text == "%prec" || p.tok.Text == "%=":
			a.PrecMark = p.advance().Span
			a.Prec = p.take(name, "a token after %prec")
		case p.tok.Text == "%dprec":
			if !a.Dprec.IsZero() {
				p.fail(p.tok.Span, "an alternative has only one `%%dprec`")
			}
			a.DprecMark = p.advance()
			a.Dprec = p.take(number, "a number after `%dprec`")
		case p.tok.Text == "%merge" || p.tok.Text == "%expect" || p.tok.Text == "%expect-rr":
			p.onlyBison(p.tok.Span, "letyacc has no `%s` in a rule; %%dprec chooses between readings", p.tok.Text)
			p.next()
			p.next()
		case p.tok.Text == "%?" || p.tok.kind == tag && strings.HasPrefix(strings.TrimSpace(p.text[p.pos:]), "{"):
			p.onlyBison(p.tok.Span, "letyacc has no `%s` before an action", p.tok.Text)
			p.next()
		case p.tok.Text == "%empty":
			p.empty(a)
		case p.tok.Text == "->" && a.Node.IsZero():
			p.next()
			a.Node = p.takeName("a kind of node after `->`")
		case p.tok.Text == "=" && p.looksAt(">"):
			arrow := source.Span{Start: p.tok.Span.Start, End: p.tok.Span.End + 1}
			p.failWithHint(arrow, "a node is written `-> Kind`, and an action `{ ... }`", "a rule cannot hold `=>`")
		case p.tok.Text == "{" || p.tok.Text == "=":
			if a.Action != nil {
				p.onlyBison(p.tok.Span, "goyacc cannot run two actions in a row: join them")
			}
			a.makeMidRule(label)
			a.Action = p.code()
			p.next()
			label = p.label()
		default:
			p.endAlternative(a)
			return
		}
	}
}

func (p *parser) empty(a *Alternative) {
	a.Empty = p.advance()
	if len(a.Items) == 0 {
		a.Span = a.Empty.Span
	}
}

// endAlternative refuses what users of other tools write in an alternative.
func (p *parser) endAlternative(a *Alternative) {
	switch {
	case !a.Empty.IsZero() && slices.ContainsFunc(a.Items, func(item *Item) bool { return item.Kind != Guard }):
		p.fail(a.Empty.Span, "this rule is not empty")
	case p.tok.kind == pattern:
		p.failWithHint(p.tok.Span, "declare it above the rules, as in `%token NAME "+p.tok.Text+"`", "a pattern cannot stand in a rule")
	}
}

// makeMidRule makes the alternative's action, if it has one, an item, since more follows.
func (a *Alternative) makeMidRule(label Word) {
	if a.Action != nil {
		a.add(&Item{Kind: MidRule, Span: a.Action.Span, Label: label, Action: a.Action})
		a.Action = nil
	}
}

func (a *Alternative) add(item *Item) {
	a.Items = append(a.Items, item)
	a.Span = a.Items[0].Span.To(item.Span)
}

func (p *parser) atItem() bool {
	return p.tok.kind == name || p.tok.Text == "(" || p.tok.Text == "!" || p.atGapGuard()
}

func (p *parser) atGapGuard() bool { return p.tok.Text == "%sameline" || p.tok.Text == "%touching" }

var operators = map[string]ItemKind{"?": Option, "*": Star, "+": Plus}

// item reads a guard, or else an operand with the operators and labels after it.
func (p *parser) item() *Item {
	if p.tok.Text == "!" || p.atGapGuard() {
		return p.guard()
	}
	outer := p.depth
	item := p.operand()
	item.Label = p.label()
	for operators[p.tok.Text] != Symbol {
		p.deepen()
		item = &Item{Kind: operators[p.tok.Text], Span: item.Span.To(p.tok.Span), Operand: item}
		p.next()
		item.Label = p.label()
	}
	p.depth = outer
	return item
}

func (p *parser) guard() *Item {
	item := &Item{Kind: Guard, Span: p.tok.Span, IsNegated: p.tok.Text == "!"}
	if item.IsNegated {
		p.next()
	}
	switch {
	case p.atGapGuard():
		item.Name = p.advance()
	case p.tok.kind == name || p.tok.Text == "(":
		item.Operand = p.operand()
		p.depth--
	default:
		p.failWithHint(item.Span, "a guard is written `!X` or `!(A | B)`, and the token `'!'`", "expected a token after this `!`")
	}
	item.Span = p.since(item.Span)
	if operators[p.tok.Text] != Symbol || p.tok.Text == "[" {
		p.fail(p.tok.Span, "a guard matches no text, so `%s` cannot follow it", p.tok.Text)
	}
	return item
}

// operand reads a symbol, a call or a group, and leaves the parser one level deeper.
func (p *parser) operand() *Item {
	p.deepen()
	item := &Item{Span: p.tok.Span}
	if p.tok.Text == "(" {
		p.next()
		item.Kind, item.Alternatives = Group, p.choices(item.Span)
		p.close(item.Span)
	} else {
		item.Name = p.advance()
		if !item.Name.IsQuoted() && p.touches("(") {
			item.Kind, item.Args = Call, p.callArguments()
		}
	}
	item.Span = p.since(item.Span)
	return item
}

func (p *parser) deepen() {
	p.depth++
	if p.depth > MaxDepth {
		p.fail(p.tok.Span, "this is nested more than %d deep", MaxDepth)
	}
}

func (p *parser) label() Word {
	if p.tok.Text != "[" {
		return Word{}
	}
	p.next()
	if p.tok.kind != name || p.tok.IsQuoted() {
		p.failWithHint(p.tok.Span, "brackets name a symbol, as in `expr[left]`; an option is `X?` or `(X Y)?`", "expected a name after `[`")
	}
	word := p.advance()
	p.takeMark("]")
	return word
}

// choices reads the alternatives of a group or an argument, after what opens them.
func (p *parser) choices(opener source.Span) []*Alternative {
	var list []*Alternative
	items := 0
	for {
		a := &Alternative{Span: opener}
		for p.atItem() || p.tok.Text == "%empty" {
			if p.atItem() {
				a.add(p.item())
			} else {
				p.empty(a)
			}
		}
		p.endAlternative(a)
		list = append(list, a)
		items += len(a.Items)
		if p.tok.Text != "|" {
			break
		}
		opener = p.advance().Span
	}
	if what := onlyInRules[p.tok.Text]; what != "" {
		p.failWithHint(p.tok.Span, "give the group a rule of its own", "%s cannot stand inside parentheses", what)
	}
	if items == 0 {
		p.expected("a symbol")
	}
	return list
}

var onlyInRules = map[string]string{"{": "an action", "->": "an arrow", "%prec": "`%prec`", "%dprec": "`%dprec`"}

func (p *parser) close(opener source.Span) {
	switch {
	case p.tok.Text == ")":
		p.next()
	case p.tok.Text == ",":
		p.failWithHint(p.tok.Span, "a `(` starts arguments only if it touches the name, and the token is written `','`", "expected `)`, found `,`")
	case p.tok.kind == ruleName || p.tok.kind == end || p.tok.Text == "%%" || p.tok.Text == ";":
		p.fail(opener, "this `(` has no `)`")
	default:
		p.expected("`)`")
	}
}

// callArguments reads from a ( to its ).
func (p *parser) callArguments() []*Item {
	var args []*Item
	opener := p.tok.Span
	for len(args) == 0 || p.tok.Text == "," {
		before := p.advance()
		start := p.tok.Span
		choices := p.choices(before.Span)
		if len(choices) == 1 && len(choices[0].Items) == 1 {
			args = append(args, choices[0].Items[0])
		} else {
			args = append(args, &Item{Kind: Group, Span: p.since(start), Alternatives: choices})
		}
	}
	p.close(opener)
	return args
}
