package expand

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

type termKind uint8

const (
	symbolTerm   termKind = iota
	actionTerm            // one within a rule
	sequenceTerm          // its parts, in order
	groupTerm             // one of its parts, which are sequences
	optionTerm            // its part, or nothing
	starTerm
	plusTerm
	listTerm // its parts are the item and the separator
	guardTerm
)

// A term is an item whose names are resolved. No two places share one.
type term struct {
	kind   termKind
	parts  []*term
	parent *term
	symbol *grammar.Symbol
	action *syntax.Action
	guard  *grammar.Guard
	name   string // by which the author mentions a symbol or a parameter
	label  string
	span   source.Span

	overflows bool     // it has too many forms to be written out
	sources   *sources // of its value, once they are known
}

func newTerm(kind termKind, span source.Span, parts ...*term) *term {
	t := &term{kind: kind, span: span, parts: parts}
	for _, part := range parts {
		part.parent = t
	}
	return t
}

func (t *term) repeats() bool { return t.kind == starTerm || t.kind == plusTerm || t.kind == listTerm }

// contains reports whether inner is t or lies within it.
func (t *term) contains(inner *term) bool {
	for inner != nil && inner != t {
		inner = inner.parent
	}
	return inner != nil
}

// twin returns what is to other, a term of the same shape, as inner is to t.
func (t *term) twin(inner, other *term) *term {
	if inner == t {
		return other
	}
	return t.twin(inner.parent, other).parts[slices.Index(inner.parent.parts, inner)]
}

// labelled returns t under a label, inside which it keeps its own.
func labelled(t *term, label string) *term {
	if label == "" {
		return t
	}
	if t.label != "" {
		t = newTerm(groupTerm, t.span, newTerm(sequenceTerm, t.span, t))
	}
	t.label = label
	return t
}

func (e *expander) sequence(a *syntax.Alternative) *term {
	parts := make([]*term, len(a.Items))
	for i, item := range a.Items {
		parts[i] = e.resolve(item)
	}
	return newTerm(sequenceTerm, a.Span, parts...)
}

var operatorTerms = map[syntax.ItemKind]termKind{syntax.Option: optionTerm, syntax.Star: starTerm, syntax.Plus: plusTerm}

// resolve makes the term of an item, with the arguments of the current instance.
func (e *expander) resolve(item *syntax.Item) *term {
	e.spend(1, item.Span)
	var t *term
	switch item.Kind {
	case syntax.Symbol:
		t = e.mention(item.Name)
	case syntax.Call:
		t = e.call(item)
	case syntax.MidRule:
		t = &term{kind: actionTerm, span: item.Span, action: item.Action}
	case syntax.Guard:
		t = e.guard(item)
	case syntax.Group:
		if only := item.Alternatives[0].Items; len(item.Alternatives) == 1 && len(only) == 1 {
			return labelled(e.resolve(only[0]), item.Label.Text)
		}
		var choices []*term
		for _, a := range item.Alternatives {
			choices = append(choices, e.sequence(a))
		}
		t = newTerm(groupTerm, item.Span, choices...)
	default:
		t = newTerm(operatorTerms[item.Kind], item.Span, e.resolve(item.Operand))
	}
	if t.repeats() && t.label == "" && item.Label.IsZero() { // X[name]* is X*[name], and shares its helper
		t.label, t.parts[0].label = t.parts[0].label, ""
	}
	return labelled(t, item.Label.Text)
}

// mention returns the term for a symbol or a parameter.
func (e *expander) mention(word syntax.Word) *term {
	if arg := e.current.argument(word.Text); arg != nil {
		t := e.copyTo(arg, word.Span)
		t.name = word.Text
		return t
	}
	if t := e.templates[word.Text]; t != nil {
		d := e.errorf(word.Span, "arguments", "`%s` needs arguments, as in `%s`", word.Text, t)
		d.Hint = "the `(` must touch the name, or it starts a group"
		return e.mistake(word.Span)
	}
	s := e.symbol(word)
	return &term{symbol: s, name: word.Text, span: word.Span}
}

// mistake stands for an item that has been reported.
func (e *expander) mistake(span source.Span) *term {
	return &term{symbol: e.Tokens[grammar.UnknownToken-1], span: span}
}

// copyTo returns a copy of an argument, all at the place of its parameter.
func (e *expander) copyTo(t *term, span source.Span) *term {
	e.spend(1, span)
	parts := make([]*term, len(t.parts))
	for i, part := range t.parts {
		parts[i] = e.copyTo(part, span)
	}
	c := newTerm(t.kind, span, parts...)
	c.symbol, c.guard, c.label = t.symbol, t.guard, t.label
	return c
}

// A style is a way to write a term.
type style uint8

const (
	asWritten style = iota // as the author would, without labels
	asKey                  // the same only for terms that mean the same, inner labels and all
	asName                 // in letters and underscores
)

var suffixes = map[termKind][asName + 1]string{
	optionTerm: {"?", "?", "_opt"},
	starTerm:   {"*", "*", "_list"},
	plusTerm:   {"+", "+", "_list"},
}

// text writes a term, without its own label.
func (e *expander) text(t *term, how style) string {
	parts := make([]string, len(t.parts))
	for i, part := range t.parts {
		parts[i] = e.labelledText(part, how)
	}
	var text string
	switch {
	case t.kind == actionTerm:
		text = "{...}"
	case t.kind == guardTerm && how == asName:
		text = "guard"
	case t.kind == guardTerm:
		text = t.guard.String()
	case t.kind == symbolTerm && how == asWritten:
		text = t.symbol.String()
	case t.kind == symbolTerm && how == asName && t.symbol.IsLiteral():
		text = spellOut(e.unquote(syntax.Word{Text: t.symbol.String()}))
	case t.kind == symbolTerm:
		text = t.symbol.Name
	case suffixes[t.kind][how] != "":
		if how == asWritten && (suffixes[t.parts[0].kind][how] != "" || t.parts[0].kind == guardTerm) {
			parts[0] = "(" + parts[0] + ")"
		}
		text = parts[0] + suffixes[t.kind][how]
	case how == asName && t.kind == listTerm:
		text = parts[0] + "_list"
	case how == asName:
		text = strings.Join(parts, "_")
	case t.kind == sequenceTerm:
		text = strings.Join(parts, " ")
	case t.kind == groupTerm:
		text = "(" + strings.Join(parts, " | ") + ")"
	default:
		text = "list(" + strings.Join(parts, ", ") + ")"
	}
	e.spend(len(text)/8, t.span)
	return text
}

func (e *expander) labelledText(t *term, how style) string {
	if how == asKey && t.label != "" {
		return e.text(t, how) + "[" + t.label + "]"
	}
	return e.text(t, how)
}
