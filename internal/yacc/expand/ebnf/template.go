package ebnf

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// The limits of rules with parameters.
const (
	MaxNesting   = 32 // of one that is used by another, and so on
	MaxInstances = 10_000
)

// A Template is a rule with parameters.
type Template struct {
	rules     []*syntax.Rule // the first, and any that add alternatives to it
	types     []syntax.Entry // what %type says about it, or about one of its instances
	instances []*grammar.Symbol
}

func (t *Template) name() syntax.Word { return t.rules[0].Name }

func (t *Template) String() string { return t.rules[0].Head() }

// An Instance is a template with its arguments.
type Instance struct {
	Symbol   *grammar.Symbol
	Tag      syntax.Word // from %type; it may name parameters
	template *Template
	args     []*Term
	depth    int // how many instances led to it
}

// Argument returns the term for a parameter, or nil. The receiver may be nil.
func (in *Instance) Argument(name string) *Term {
	if in != nil {
		for i, param := range in.template.rules[0].Params {
			if param.Text == name {
				return in.args[i]
			}
		}
	}
	return nil
}

func (e *Expander) collectTemplates() {
	for _, rule := range e.written.Rules {
		if rule.Params == nil {
			continue
		}
		name, t := rule.Name, e.templates[rule.Name.Text]
		params := map[string]bool{}
		for _, param := range rule.Params {
			if params[param.Text] {
				e.log.Errorf(param.Span, "duplicate", "`%s` has two parameters called `%s`", name.Text, param.Text)
			}
			params[param.Text] = true
		}
		switch {
		case e.symbols.TokenNames[name.Text] || e.g.Names[name.Text] != nil:
			e.log.Errorf(name.Span, "syntax", "`%s` is a token, so it cannot have rules", name.Text)
		case t == nil:
			e.templates[name.Text] = &Template{rules: []*syntax.Rule{rule}}
		case rule.Head() == t.String():
			t.rules = append(t.rules, rule)
		default:
			e.log.Again(name.Span, t.name().Span, "there is already a rule `%s`", t)
		}
	}
}

// DeclareTypes takes %type or %nterm.
func (e *Expander) DeclareTypes(d *syntax.Decl) {
	for _, entry := range d.Entries {
		if entry.Tag.IsZero() && entry.Display.IsZero() && d.Keyword.Text == "%type" {
			e.log.Go.Errorf(entry.Name.Span, "syntax", "%%type gives `%s` neither a type nor a display name", entry.Name.Text).Hint =
				"write it as in `%type <node> expr` or `%type expr \"an expression\"`"
		}
		switch t := e.templates[entry.Name.Text]; {
		case t != nil:
			t.types = append(t.types, entry)
		case entry.Args != nil:
			e.log.Errorf(entry.Name.Span, "arguments", "`%s` is not a rule with parameters", entry.Name.Text)
		default:
			e.symbols.DeclareType(entry)
		}
	}
}

// call returns the term for a list, or for an instance.
func (e *Expander) call(item *syntax.Item) *Term {
	name, t := item.Name, e.templates[item.Name.Text]
	args := make([]*Term, len(item.Args))
	for i, arg := range item.Args {
		args[i] = e.resolve(arg)
	}
	switch {
	case t != nil && len(args) == len(t.rules[0].Params):
		return &Term{Symbol: e.instantiate(t, args, item), Name: name.Text, Span: item.Span}
	case t != nil:
		d := e.log.Errorf(item.Span, "arguments", "`%s` is given %d for its %d parameters", t, len(args), len(t.rules[0].Params))
		d.Labels = []diag.Label{{Span: t.name().Span, Message: "its rule"}}
	case name.Text == "list" && len(args) == 2:
		return newTerm(List, item.Span, args...)
	case name.Text == "list":
		e.log.Errorf(item.Span, "arguments", "`list` takes an item and a separator, as in `list(expr, ',')`").Hint = "with no separator, write `X+` or `X*`"
	case e.symbols.IsDefined(name.Text) || e.current.Argument(name.Text) != nil:
		d := e.log.Errorf(item.Span, "arguments", "`%s` has no parameters", name.Text)
		d.Fix = diag.Replacement("put a space before a group", name.Span, name.Text+" ")
	default:
		e.log.Suggest(e.log.Errorf(name.Span, "undefined", "`%s` is not defined", name.Text), name, slices.Values(append(slices.Collect(maps.Keys(e.templates)), "list")))
	}
	return e.placeholder(item.Span)
}

func (e *Expander) instanceText(t *Template, args []*Term, how style) string {
	parts := make([]string, len(args))
	for i, arg := range args {
		parts[i] = e.labelledText(arg, how)
	}
	if how == asName {
		return t.name().Text + "_" + strings.Join(parts, "_")
	}
	return t.name().Text + "(" + strings.Join(parts, ", ") + ")"
}

// instantiate returns the symbol for a template with some arguments. Its rules are made later.
func (e *Expander) instantiate(t *Template, args []*Term, call *syntax.Item) *grammar.Symbol {
	key := e.instanceText(t, args, asKey)
	if s := e.helpers[helperKey{grammar.Instance, key}]; s != nil {
		return s
	}
	in := &Instance{template: t, args: args}
	if e.current != nil {
		in.depth = e.current.depth + 1
	}
	if in.depth == MaxNesting {
		e.runaway(t, fmt.Sprintf("they nest more than %d deep", MaxNesting))
	}
	if len(e.Instances) == MaxInstances {
		e.runaway(t, fmt.Sprintf("they make more than %d rules", MaxInstances))
	}
	s := e.symbols.NewHelper(e.instanceText(t, args, asName), e.instanceText(t, args, asWritten), grammar.Instance, call.Span)
	e.helpers[helperKey{grammar.Instance, key}] = s
	t.instances = append(t.instances, s)
	in.Symbol = s
	e.describe(in)
	e.Instances = append(e.Instances, in)
	e.pending = append(e.pending, func() {
		e.current = in
		for _, rule := range t.rules {
			e.rule(s, rule)
		}
		e.current = nil
	})
	return s
}

// spend takes from the budget. If that runs out within an instance, its template is the cause.
func (e *Expander) spend(size int, span source.Span) {
	if e.current != nil && size > e.log.Budget {
		e.runaway(e.current.template, fmt.Sprintf("its rules pass %d symbols", report.MaxSize))
	}
	e.log.Spend(size, span)
}

func (e *Expander) runaway(t *Template, how string) {
	e.log.Stop(t.name().Span, "a rule that uses itself must pass its parameters on unchanged",
		"the arguments of `%s` keep growing: %s", t.name().Text, how)
}

// describe finds the tag and the display name that %type has for an instance, or else for its template.
func (e *Expander) describe(in *Instance) {
	var display syntax.Word
	for _, entry := range in.template.types {
		var args []string
		for _, arg := range entry.Args {
			args = append(args, e.g.File.Slice(arg.Span))
		}
		switch written := entry.Name.Text + "(" + strings.Join(args, ", ") + ")"; {
		case args == nil || written == in.template.String():
			in.Tag, display = cmp.Or(in.Tag, entry.Tag), cmp.Or(display, entry.Display)
		case withoutBlanks(written) == withoutBlanks(in.Symbol.Written):
			in.Tag, display = cmp.Or(entry.Tag, in.Tag), cmp.Or(entry.Display, display)
		}
	}
	if !display.IsZero() {
		in.Symbol.Display = e.symbols.Unquote(display)
	}
}

func withoutBlanks(text string) string { return strings.Join(strings.Fields(text), "") }
