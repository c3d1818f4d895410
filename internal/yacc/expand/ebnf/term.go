package ebnf

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/expand/symbols"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// A Kind says what a term is.
type Kind uint8

// The kinds of term.
const (
	Symbol   Kind = iota
	Action        // one within a rule
	Sequence      // its parts, in order
	Group         // one of its parts, which are sequences
	Option        // its part, or nothing
	Star
	Plus
	List // its parts are the item and the separator
	Guard
)

// A Term is an item whose names are resolved. No two places share one.
type Term struct {
	Kind   Kind
	Parts  []*Term
	Parent *Term
	Symbol *grammar.Symbol
	Action *syntax.Action
	Name   string // by which the author mentions a symbol or a parameter
	Label  string
	Span   source.Span

	guard     *grammar.Guard
	overflows bool // it has too many forms to be written out
}

func newTerm(kind Kind, span source.Span, parts ...*Term) *Term {
	t := &Term{Kind: kind, Span: span, Parts: parts}
	for _, part := range parts {
		part.Parent = t
	}
	return t
}

// IsToken reports whether t is one token.
func (t *Term) IsToken() bool { return t.Kind == Symbol && t.Symbol.IsToken }

// Repeats reports whether t is X*, X+ or a list.
func (t *Term) Repeats() bool { return t.Kind == Star || t.Kind == Plus || t.Kind == List }

// Contains reports whether inner is t or lies within it.
func (t *Term) Contains(inner *Term) bool {
	for inner != nil && inner != t {
		inner = inner.Parent
	}
	return inner != nil
}

// Counterpart takes two terms of one shape, t and other. It returns the term
// that has the same place in other as inner has in t.
func (t *Term) Counterpart(inner, other *Term) *Term {
	if inner == t {
		return other
	}
	return t.Counterpart(inner.Parent, other).Parts[slices.Index(inner.Parent.Parts, inner)]
}

// labelled gives t a label. If t has one already, the new one goes on a group around it.
func labelled(t *Term, label string) *Term {
	if label == "" {
		return t
	}
	if t.Label != "" {
		t = newTerm(Group, t.Span, newTerm(Sequence, t.Span, t))
	}
	t.Label = label
	return t
}

func (e *Expander) sequence(a *syntax.Alternative) *Term {
	parts := make([]*Term, len(a.Items))
	for i, item := range a.Items {
		parts[i] = e.resolve(item)
	}
	return newTerm(Sequence, a.Span, parts...)
}

var operatorTerms = map[syntax.ItemKind]Kind{syntax.Option: Option, syntax.Star: Star, syntax.Plus: Plus}

// resolve makes the term of an item, with the arguments of the current instance.
func (e *Expander) resolve(item *syntax.Item) *Term {
	e.spend(1, item.Span)
	var t *Term
	switch item.Kind {
	case syntax.Symbol:
		t = e.mention(item.Name)
	case syntax.Call:
		t = e.call(item)
	case syntax.MidRule:
		t = &Term{Kind: Action, Span: item.Span, Action: item.Action}
	case syntax.Guard:
		t = e.guard(item)
	case syntax.Group:
		if only := item.Alternatives[0].Items; len(item.Alternatives) == 1 && len(only) == 1 {
			return labelled(e.resolve(only[0]), item.Label.Text)
		}
		var choices []*Term
		for _, a := range item.Alternatives {
			choices = append(choices, e.sequence(a))
		}
		t = newTerm(Group, item.Span, choices...)
	default:
		t = newTerm(operatorTerms[item.Kind], item.Span, e.resolve(item.Operand))
	}
	if t.Repeats() && t.Label == "" && item.Label.IsZero() { // X[name]* is X*[name], and shares its helper
		t.Label, t.Parts[0].Label = t.Parts[0].Label, ""
	}
	return labelled(t, item.Label.Text)
}

// mention returns the term for a symbol or a parameter.
func (e *Expander) mention(word syntax.Word) *Term {
	if arg := e.current.Argument(word.Text); arg != nil {
		t := e.copyTo(arg, word.Span)
		t.Name = word.Text
		return t
	}
	if t := e.templates[word.Text]; t != nil {
		d := e.log.Errorf(word.Span, "arguments", "`%s` needs arguments, as in `%s`", word.Text, t)
		d.Hint = "the `(` must touch the name, or it starts a group"
		return e.placeholder(word.Span)
	}
	s := e.symbols.Lookup(word)
	if s == e.g.Tokens[grammar.EndToken-1] { // bison can read the end any number of times, so that is a guard
		return &Term{Kind: Guard, Span: word.Span, guard: &grammar.Guard{Gaps: flat.AnyGap}}
	}
	return &Term{Symbol: s, Name: word.Text, Span: word.Span}
}

// placeholder stands for an item that has an error.
func (e *Expander) placeholder(span source.Span) *Term {
	return &Term{Symbol: e.g.Tokens[grammar.UnknownToken-1], Span: span}
}

// copyTo returns a deep copy of an argument, in which each term has the span of the parameter.
func (e *Expander) copyTo(t *Term, span source.Span) *Term {
	e.spend(1, span)
	parts := make([]*Term, len(t.Parts))
	for i, part := range t.Parts {
		parts[i] = e.copyTo(part, span)
	}
	c := newTerm(t.Kind, span, parts...)
	c.Symbol, c.guard, c.Label = t.Symbol, t.guard, t.Label
	return c
}

// A style is a way to write a term.
type style uint8

const (
	asWritten style = iota // as the author would, without labels
	asKey                  // the same only for terms that mean the same, inner labels and all
	asName                 // in letters and underscores
)

var suffixes = map[Kind][asName + 1]string{
	Option: {"?", "?", "_opt"},
	Star:   {"*", "*", "_list"},
	Plus:   {"+", "+", "_list"},
}

// Text returns a term as the author would write it, without labels.
func (e *Expander) Text(t *Term) string { return e.text(t, asWritten) }

// text writes a term, without its own label.
func (e *Expander) text(t *Term, how style) string {
	parts := make([]string, len(t.Parts))
	for i, part := range t.Parts {
		parts[i] = e.labelledText(part, how)
	}
	var text string
	switch {
	case t.Kind == Action:
		text = "{...}"
	case t.Kind == Guard && how == asName:
		text = "guard"
	case t.Kind == Guard:
		text = t.guard.String()
	case t.Kind == Symbol && how == asWritten:
		text = t.Symbol.String()
	case t.Kind == Symbol && how == asName && t.Symbol.IsLiteral():
		text = symbols.SpellOut(e.symbols.Unquote(syntax.Word{Text: t.Symbol.String()}))
	case t.Kind == Symbol:
		text = t.Symbol.Name
	case suffixes[t.Kind][how] != "":
		if how == asWritten && (suffixes[t.Parts[0].Kind][how] != "" || t.Parts[0].Kind == Guard) {
			parts[0] = "(" + parts[0] + ")"
		}
		text = parts[0] + suffixes[t.Kind][how]
	case how == asName && t.Kind == List:
		text = parts[0] + "_list"
	case how == asName:
		text = strings.Join(parts, "_")
	case t.Kind == Sequence:
		text = strings.Join(parts, " ")
	case t.Kind == Group:
		text = "(" + strings.Join(parts, " | ") + ")"
	default:
		text = "list(" + strings.Join(parts, ", ") + ")"
	}
	e.spend(len(text)/8, t.Span)
	return text
}

func (e *Expander) labelledText(t *Term, how style) string {
	if how == asKey && t.Label != "" {
		return e.text(t, how) + "[" + t.Label + "]"
	}
	return e.text(t, how)
}
