package actions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/expand/ebnf"
	"github.com/letlang-go/letc/internal/yacc/expand/gocode"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// value returns the expression, such as $2, for the value of one of the terms. A form has
// at most one of them, and the result is false if it has none. A field, if given, overrides
// the term's type. A helper gets its actions here, the first time that its value is needed.
func (w *writer) value(p *production, terms []*ebnf.Term, field string) (string, bool) {
	for i, el := range p.Elements {
		switch {
		case el.IsOverflow && slices.ContainsFunc(terms, el.Term.Contains):
			return fmt.Sprintf("$<%s>%d", w.carryValue(el, terms, field), i+1), true
		case !slices.Contains(terms, el.Term):
		case field != "":
			return fmt.Sprintf("$<%s>%d", field, i+1), true
		default:
			w.giveValue(el)
			return fmt.Sprint("$", i+1), true
		}
	}
	var inner []*ebnf.Term
	for _, t := range terms {
		switch {
		case t.Kind == ebnf.Option:
			inner = append(inner, t.Parts[0])
		case t.Kind == ebnf.Group || t.Kind == ebnf.Sequence:
			inner = append(inner, w.sources(t).parts...)
		}
	}
	if inner == nil {
		return "", false
	}
	return w.value(p, inner, field)
}

// valueOrZero is like value, but if the form has none of the terms it returns a variable that holds the zero of v.
func (w *writer) valueOrZero(p *production, terms []*ebnf.Term, v gocode.Type, field string) string {
	if text, ok := w.value(p, terms, field); ok {
		return text
	}
	if p.absent[terms[0]] == "" {
		name := fmt.Sprint(w.g.Prefix, "Absent", len(p.absent)+1)
		p.absent[terms[0]] = name
		p.locals = append(p.locals, name+" := "+w.zero(v), "_ = "+name)
	}
	return p.absent[terms[0]]
}

// zero returns Go for the zero value of a type. Where an action cannot name
// the type, it is read from a field.
func (w *writer) zero(v gocode.Type) string {
	if v.GoType != "" && !w.isShadowed(v.GoType) {
		return "*new(" + v.GoType + ")"
	}
	if v.Field == "" {
		v.Field = w.types.Field(v.GoType, 0, source.Span{})
	}
	return "(" + w.g.Prefix + "SymType{})." + v.Field
}

// sliceOf returns Go for a slice of a type, with one item.
func (w *writer) sliceOf(v gocode.Type, item string) string {
	if w.isShadowed(v.GoType) {
		return "append(" + w.zero(v) + ", " + item + ")"
	}
	return v.GoType + "{" + item + "}"
}

// isShadowed reports whether an action cannot spell a Go type, because a %parse-param
// shadows a name in it, as {env *env} does in []*env.
func (w *writer) isShadowed(goType string) bool {
	words := gocode.GoName.FindAllString(goType, -1)
	return slices.ContainsFunc(w.g.Params, func(p grammar.Param) bool { return slices.Contains(words, p.Name) })
}

// giveValue gives a type to a token of the grammar's own lexer, or a type and actions to a repetition.
func (w *writer) giveValue(el ebnf.Element) {
	s, v := el.Symbol, w.typeOf(el.Term)
	if s.Tag != "" || v.GoType == "" {
		return
	}
	s.Tag, s.Type = w.types.Field(v.GoType, 0, el.Term.Span), v.GoType
	if s.IsToken {
		return
	}
	b := w.bodies[s]
	item := b.Term.Parts[0]
	for _, p := range b.Productions {
		value := w.valueOrZero(p, []*ebnf.Term{item}, w.typeOf(item), "")
		if len(p.Elements) > 0 && p.Elements[0].Symbol == s {
			p.statements = append(p.statements, "$$ = append($1, "+value+")")
		} else {
			p.statements = append(p.statements, "$$ = "+w.sliceOf(v, value))
		}
	}
}

// carryValue has an overflow pass on the value of some terms, and returns the field that holds it.
func (w *writer) carryValue(el ebnf.Element, terms []*ebnf.Term, field string) string {
	v := w.typeOf(terms[0])
	if field != "" {
		v = gocode.Type{Field: field, GoType: w.types.FieldTypes[field]}
	}
	if v.GoType == "" {
		w.log.Errorf(el.Term.Span, "type", "this has too many forms to be written out, so the Go type of its value must be known").Hint =
			"declare the field in the %union itself, or give this a rule of its own"
		return v.Field
	}
	return w.carry(el, terms, v.GoType, func(p *production, terms []*ebnf.Term) string {
		if text, ok := w.value(p, terms, field); ok {
			return text
		}
		return w.zero(v)
	})
}

// carry makes each rule of an overflow helper store the value or the span of some terms
// in a field of $$, and returns that field. The function write gives the expression to store.
// A helper that carries several values of one type has a field for each.
func (w *writer) carry(el ebnf.Element, terms []*ebnf.Term, goType string, write func(*production, []*ebnf.Term) string) string {
	b := w.bodies[el.Symbol]
	var inBody []*ebnf.Term // the same terms in the one from which the shared helper was made
	for _, t := range terms {
		if el.Term.Contains(t) {
			inBody = append(inBody, el.Term.Counterpart(t, b.Term))
		}
	}
	n := 0
	for _, c := range b.carried {
		if c.GoType == goType && slices.Equal(c.terms, inBody) {
			return c.Field
		}
		if c.GoType == goType {
			n++
		}
	}
	field := w.types.Field(goType, n, el.Term.Span)
	b.carried = append(b.carried, carried{gocode.Type{Field: field, GoType: goType}, inBody})
	for _, p := range b.Productions {
		p.results = append(p.results, fmt.Sprintf("$<%s>$", field))
		p.values = append(p.values, write(p, inBody))
	}
	return field
}

const spanType = grammar.SourcePackage + ".Span"

// location returns the expression for the span of one of the terms, or for an empty span if the form has none of them.
func (w *writer) location(p *production, terms []*ebnf.Term) string {
	var spans []string
	before := 0 // the elements before the first of the terms
	for i, el := range p.Elements {
		switch {
		case slices.ContainsFunc(terms, func(t *ebnf.Term) bool { return t.Contains(el.Term) }):
			spans = append(spans, w.spanAt(i+1))
		case el.IsOverflow && slices.ContainsFunc(terms, el.Term.Contains):
			return fmt.Sprintf("$<%s>%d", w.carry(el, terms, spanType, w.location), i+1)
		case precedes(el.Term, terms[0]):
			before = i + 1
		}
	}
	switch {
	case len(spans) == 1:
		return spans[0]
	case len(spans) > 1:
		w.g.UsesCover = true
		return w.g.Prefix + "Cover(" + strings.Join(spans, ", ") + ")"
	}
	offset := w.g.Prefix + grammar.SpanVar + ".Start"
	if before > 0 {
		offset = w.spanAt(before) + ".End"
	}
	return fmt.Sprintf("(%s{Start: %s, End: %[2]s})", spanType, offset)
}

func (w *writer) spanAt(position int) string {
	return fmt.Sprintf("%sDollar[%d].%s", w.g.Prefix, position, grammar.SpanField)
}

// precedes reports whether a comes before b in the term that holds both.
func precedes(a, b *ebnf.Term) bool {
	for a.Parent != nil && !a.Parent.Contains(b) {
		a = a.Parent
	}
	if a.Parent == nil || a.Contains(b) {
		return false
	}
	parts := a.Parent.Parts
	return slices.Index(parts, a) < slices.IndexFunc(parts, func(t *ebnf.Term) bool { return t.Contains(b) })
}
