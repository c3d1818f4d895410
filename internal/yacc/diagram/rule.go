package diagram

import (
	"html/template"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// A Rule is a nonterminal as it was written, with its picture.
type Rule struct {
	Name    string
	Title   string // the name with any parameters
	Comment string
	SVG     template.HTML // styled by [Style]; its links go to the ids of [RuleAnchor] and [TokenAnchor]
	Source  []*syntax.Rule
	UsedBy  []string
}

// RuleAnchor returns the id that links to a rule go to.
func RuleAnchor(name string) string { return "rule-" + name }

// TokenAnchor returns the id that links to a named token go to.
func TokenAnchor(name string) string { return "token-" + name }

type painter struct {
	file    *syntax.File
	grammar *grammar.Grammar
	rules   map[string]*Rule
	rule    *Rule // the one being drawn
}

// Rules returns a grammar's rules in the order written, with those of one name joined.
func Rules(file *syntax.File, g *grammar.Grammar) []*Rule {
	p := &painter{file: file, grammar: g, rules: map[string]*Rule{}}
	var all []*Rule
	for _, written := range file.Rules {
		name := written.Name.Text
		if p.rules[name] == nil {
			p.rules[name] = &Rule{Name: name, Title: written.Head()}
			all = append(all, p.rules[name])
		}
		r := p.rules[name]
		r.Source, r.Comment = append(r.Source, written), strings.TrimSpace(r.Comment+"\n"+written.Comment)
	}
	for _, r := range all {
		p.rule = r
		var options []track
		for _, written := range r.Source {
			options = append(options, p.alternatives(written.Alternatives)...)
		}
		r.SVG = template.HTML(svg(choice(options...), r.Title))
	}
	return all
}

func (p *painter) alternatives(all []*syntax.Alternative) (options []track) {
	for _, a := range all {
		var parts []track
		for _, item := range a.Items {
			if item.Kind != syntax.MidRule {
				parts = append(parts, p.item(item, ""))
			}
		}
		if !a.Prec.IsZero() {
			parts = append(parts, captioned(nothing, "%prec "+a.Prec.Text, "field"))
		}
		if !a.Dprec.IsZero() {
			parts = append(parts, captioned(nothing, "%dprec "+a.Dprec.Text, "field"))
		}
		if !a.Node.IsZero() {
			parts = append(parts, captioned(nothing, "→ "+a.Node.Text, "node"))
		}
		options = append(options, sequence(parts...))
	}
	return options
}

// item draws an item. A name on an option or a repetition passes to what it holds.
func (p *painter) item(item *syntax.Item, label string) track {
	if !item.Label.IsZero() {
		label = item.Label.Text
	}
	var t track
	switch {
	case item.Kind == syntax.Guard && item.Operand != nil:
		return framed("guard", word("!"), p.item(item.Operand, ""))
	case item.Kind == syntax.Guard:
		return box(p.file.Source.Slice(item.Span), "guard", "")
	case item.Kind == syntax.Option:
		return optional(p.item(item.Operand, label))
	case item.Kind == syntax.Star:
		return optional(loop(p.item(item.Operand, label), nothing))
	case item.Kind == syntax.Plus:
		return loop(p.item(item.Operand, label), nothing)
	case item.Kind == syntax.Call && p.rules[item.Name.Text] == nil && len(item.Args) == 2: // the built-in list
		return loop(p.item(item.Args[0], label), p.item(item.Args[1], ""))
	case item.Kind == syntax.Group:
		t = choice(p.alternatives(item.Alternatives)...)
	case item.Kind == syntax.Call:
		parts, separator := []track{p.symbol(item.Name)}, "("
		for _, arg := range item.Args {
			parts, separator = append(parts, word(separator), p.item(arg, "")), ","
		}
		t = framed("call", append(parts, word(")"))...)
	default:
		t = p.symbol(item.Name)
	}
	if label == "" || label == grammar.Unnamed {
		return t
	}
	return captioned(t, label, "field")
}

func (p *painter) symbol(name syntax.Word) track {
	text := name.Text
	if slices.ContainsFunc(p.rule.Source[0].Params, func(param syntax.Word) bool { return param.Text == name.Text }) {
		return box(text, "parameter", "")
	}
	if used := p.rules[name.Text]; used != nil {
		if used != p.rule && (len(used.UsedBy) == 0 || used.UsedBy[len(used.UsedBy)-1] != p.rule.Name) {
			used.UsedBy = append(used.UsedBy, p.rule.Name)
		}
		return box(text, "rule", RuleAnchor(name.Text))
	}
	token := p.grammar.Symbol(name.Text)
	switch {
	case name.IsQuoted():
		return box(strings.ReplaceAll(text[1:len(text)-1], " ", "␣"), "literal", "")
	case token == nil || token.Number <= grammar.UnknownToken:
		return box(text, "token", "")
	}
	return box(text, "token", TokenAnchor(name.Text))
}
