package expand

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// A template is a rule with parameters.
type template struct {
	rules     []*syntax.Rule // the first, and any that add alternatives to it
	types     []typeDecl
	instances []*grammar.Symbol
}

// A typeDecl is what %type says about a template, or about one of its instances.
type typeDecl struct {
	tag   syntax.Word
	entry syntax.Entry
}

func (t *template) name() syntax.Word { return t.rules[0].Name }

func (t *template) String() string {
	return t.name().Text + "(" + strings.Join(texts(t.rules[0].Params), ", ") + ")"
}

func texts(words []syntax.Word) []string {
	list := make([]string, len(words))
	for i, word := range words {
		list[i] = word.Text
	}
	return list
}

// An instance is a template with its arguments.
type instance struct {
	template *template
	args     []*term
	depth    int // how many instances led to it
}

// argument returns the term for a parameter, or nil. The receiver may be nil.
func (in *instance) argument(name string) *term {
	if in != nil {
		for i, param := range in.template.rules[0].Params {
			if param.Text == name {
				return in.args[i]
			}
		}
	}
	return nil
}

func (e *expander) collectTemplates() {
	for _, rule := range e.written.Rules {
		if rule.Params == nil {
			continue
		}
		name, t := rule.Name, e.templates[rule.Name.Text]
		params := map[string]bool{}
		for _, param := range rule.Params {
			if params[param.Text] {
				e.errorf(param.Span, "duplicate", "`%s` has two parameters called `%s`", name.Text, param.Text)
			}
			params[param.Text] = true
		}
		switch {
		case e.tokenNames[name.Text] || e.Names[name.Text] != nil:
			e.errorf(name.Span, "syntax", "`%s` is a token, so it cannot have rules", name.Text)
		case t == nil:
			put(&e.templates, name.Text, &template{rules: []*syntax.Rule{rule}})
		case slices.Equal(texts(rule.Params), texts(t.rules[0].Params)):
			t.rules = append(t.rules, rule)
		default:
			e.again(name.Span, t.name().Span, "there is already a rule `%s`", t)
		}
	}
}

// call returns the term for a list, or for an instance.
func (e *expander) call(item *syntax.Item) *term {
	name, t := item.Name, e.templates[item.Name.Text]
	args := make([]*term, len(item.Args))
	for i, arg := range item.Args {
		args[i] = e.resolve(arg)
	}
	switch {
	case t != nil && len(args) == len(t.rules[0].Params):
		return &term{symbol: e.instantiate(t, args, item), name: name.Text, span: item.Span}
	case t != nil:
		d := e.errorf(item.Span, "arguments", "`%s` is given %d for its %d parameters", t, len(args), len(t.rules[0].Params))
		d.Labels = []diag.Label{{Span: t.name().Span, Message: "its rule"}}
	case name.Text == "list" && len(args) == 2:
		return newTerm(listTerm, item.Span, args...)
	case name.Text == "list":
		e.errorf(item.Span, "arguments", "`list` takes an item and a separator, as in `list(expr, ',')`").Hint = "with no separator, write `X+` or `X*`"
	case e.isDefined(name.Text) || e.current.argument(name.Text) != nil:
		d := e.errorf(item.Span, "arguments", "`%s` has no parameters", name.Text)
		d.Fix = diag.Replacement("put a space before a group", name.Span, name.Text+" ")
	default:
		e.suggest(e.errorf(name.Span, "undefined", "`%s` is not defined", name.Text), name, append(slices.Sorted(maps.Keys(e.templates)), "list"))
	}
	return e.mistake(item.Span)
}

func (e *expander) isDefined(name string) bool {
	return e.tokenNames[name] || slices.ContainsFunc(e.written.Rules, func(r *syntax.Rule) bool { return r.Name.Text == name })
}

func (e *expander) instanceText(t *template, args []*term, how style) string {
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
func (e *expander) instantiate(t *template, args []*term, call *syntax.Item) *grammar.Symbol {
	key := e.instanceText(t, args, asKey)
	if s := e.helpers[helperKey{grammar.Instance, key}]; s != nil {
		return s
	}
	in := &instance{template: t, args: args}
	if e.current != nil {
		in.depth = e.current.depth + 1
	}
	e.instances++
	if in.depth == MaxNesting {
		e.runaway(t, fmt.Sprintf("they nest more than %d deep", MaxNesting))
	}
	if e.instances > MaxInstances {
		e.runaway(t, fmt.Sprintf("they make more than %d rules", MaxInstances))
	}
	s := e.newHelper(e.instanceText(t, args, asName), e.instanceText(t, args, asWritten), grammar.Instance, call.Span)
	put(&e.helpers, helperKey{grammar.Instance, key}, s)
	t.instances = append(t.instances, s)
	e.typeInstance(s, in)
	e.pending = append(e.pending, func() {
		e.current = in
		for _, rule := range t.rules {
			e.rule(s, rule)
		}
		e.current = nil
	})
	return s
}

func (e *expander) runaway(t *template, how string) {
	e.stop(t.name().Span, "a rule that uses itself must pass its parameters on unchanged",
		"the arguments of `%s` keep growing: %s", t.name().Text, how)
}

// typeInstance gives an instance the type and display name that %type has for
// it, or else for its template.
func (e *expander) typeInstance(s *grammar.Symbol, in *instance) {
	var tag, display syntax.Word
	params := texts(in.template.rules[0].Params)
	for _, decl := range in.template.types {
		var args []string
		for _, arg := range decl.entry.Args {
			args = append(args, e.File.Slice(arg.Span))
		}
		switch written := decl.entry.Name.Text + "(" + strings.Join(args, ",") + ")"; {
		case args == nil || slices.Equal(args, params):
			tag, display = cmp.Or(tag, decl.tag), cmp.Or(display, decl.entry.Display)
		case withoutBlanks(written) == withoutBlanks(s.Written):
			tag, display = cmp.Or(decl.tag, tag), cmp.Or(decl.entry.Display, display)
		}
	}
	if !display.IsZero() {
		s.Display = e.unquote(display)
	}
	if e.tagsAreTypes && !e.IsTree && !tag.IsZero() {
		tag.Text = e.substitute(tag, in, s)
	}
	e.setTag(s, tag, s.Span)
}

func withoutBlanks(text string) string { return strings.Join(strings.Fields(text), "") }
