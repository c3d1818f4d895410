package expand

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// typeOf returns the type of a term's value.
func (e *expander) typeOf(t *term) valueType {
	switch {
	case t.kind == symbolTerm && t.symbol.Tag == "" && t.symbol.IsToken && t.symbol.Number > grammar.UnknownToken && e.Lexer != nil:
		return valueType{goType: "string"}
	case t.kind == symbolTerm:
		return valueType{t.symbol.Tag, t.symbol.Type}
	case t.repeats():
		if item := e.typeOf(t.parts[0]).goType; item != "" {
			return valueType{goType: "[]" + item}
		}
		return valueType{}
	}
	return e.sources(t).valueType
}

// sources are the parts of an option, a group or a sequence, of which one gives
// its value, and their type.
type sources struct {
	valueType
	parts []*term
}

// sources finds those of a term. In a sequence, literals and layout give way to any other value.
func (e *expander) sources(t *term) *sources {
	if t.sources != nil {
		return t.sources
	}
	var parts []*term
	var found []valueType
	onlyMarks := !slices.ContainsFunc(t.parts, e.hasSubstance)
	for _, part := range t.parts {
		v := e.typeOf(part)
		switch {
		case t.kind == sequenceTerm && (v == valueType{} || !onlyMarks && !e.hasSubstance(part)):
		case t.kind == groupTerm && !slices.ContainsFunc(part.parts, func(t *term) bool { return t.kind != guardTerm }): // as if the group were an option
		default:
			parts, found = append(parts, part), append(found, v)
		}
	}
	differs := func(v valueType) bool { return !v.same(found[0]) }
	t.sources = &sources{}
	if len(parts) == 1 || t.kind == groupTerm && !slices.ContainsFunc(found, differs) {
		t.sources = &sources{found[0], parts}
	}
	return t.sources
}

// hasSubstance reports whether a term has more in it than fixed text and layout.
func (e *expander) hasSubstance(t *term) bool {
	if t.kind != symbolTerm {
		return slices.ContainsFunc(t.parts, e.hasSubstance)
	}
	s := t.symbol
	isFixed := s.IsLiteral() || e.firstRule[s].Literal != ""
	return e.Lexer == nil || !isFixed && !e.hasNoText(s)
}

// value returns what a production's action writes for the value of whichever of
// some terms is present, or false if none is. A field, if given, takes the
// place of the term's own. Helpers get actions only once this asks for their values.
func (e *expander) value(p *production, terms []*term, field string) (string, bool) {
	for i, el := range p.elements {
		switch {
		case el.isOverflow && slices.ContainsFunc(terms, el.term.contains):
			return fmt.Sprintf("$<%s>%d", e.carryValue(el, terms, field), i+1), true
		case !slices.Contains(terms, el.term):
		case field != "":
			return fmt.Sprintf("$<%s>%d", field, i+1), true
		default:
			e.giveValue(el)
			return fmt.Sprint("$", i+1), true
		}
	}
	var inner []*term
	for _, t := range terms {
		switch {
		case t.kind == optionTerm:
			inner = append(inner, t.parts[0])
		case t.kind == groupTerm || t.kind == sequenceTerm:
			inner = append(inner, e.sources(t).parts...)
		}
	}
	if inner == nil {
		return "", false
	}
	return e.value(p, inner, field)
}

// valueOrZero is value for terms of type v, which gives a new variable if none is present.
func (e *expander) valueOrZero(p *production, terms []*term, v valueType, field string) string {
	if text, ok := e.value(p, terms, field); ok {
		return text
	}
	if p.absent[terms[0]] == "" {
		name := fmt.Sprint(e.Prefix, "Absent", len(p.absent)+1)
		put(&p.absent, terms[0], name)
		p.locals = append(p.locals, name+" := "+e.zero(v), "_ = "+name)
	}
	return p.absent[terms[0]]
}

// zero returns Go for the zero value of a type. Where an action cannot name
// the type, it is read from a field.
func (e *expander) zero(v valueType) string {
	if v.goType != "" && !e.isHidden(v.goType) {
		return "*new(" + v.goType + ")"
	}
	if v.field == "" {
		v.field = e.field(v.goType, 0, source.Span{})
	}
	return "(" + e.Prefix + "SymType{})." + v.field
}

// sliceOf returns Go for a slice of a type, with one item.
func (e *expander) sliceOf(v valueType, item string) string {
	if e.isHidden(v.goType) {
		return "append(" + e.zero(v) + ", " + item + ")"
	}
	return v.goType + "{" + item + "}"
}

// isHidden reports whether a Go type has a parameter's name in it, as []*env
// has with {env *env}. In an action that name is the parameter.
func (e *expander) isHidden(goType string) bool {
	words := goName.FindAllString(goType, -1)
	return slices.ContainsFunc(e.Params, func(p grammar.Param) bool { return slices.Contains(words, p.Name) })
}

// giveValue sees to it that a token of the grammar's own lexer, or a repetition, has its value.
func (e *expander) giveValue(el element) {
	s, v := el.symbol, e.typeOf(el.term)
	if s.Tag != "" || v.goType == "" {
		return
	}
	s.Tag, s.Type = e.field(v.goType, 0, el.term.span), v.goType
	if s.IsToken {
		return
	}
	b := e.bodies[s]
	item := b.term.parts[0]
	for _, p := range b.productions {
		value := e.valueOrZero(p, []*term{item}, e.typeOf(item), "")
		if len(p.elements) > 0 && p.elements[0].symbol == s {
			p.statements = append(p.statements, "$$ = append($1, "+value+")")
		} else {
			p.statements = append(p.statements, "$$ = "+e.sliceOf(v, value))
		}
	}
}

// carryValue has an overflow pass on the value of some terms, and returns the field that holds it.
func (e *expander) carryValue(el element, terms []*term, field string) string {
	v := e.typeOf(terms[0])
	if field != "" {
		v = valueType{field, e.fieldTypes[field]}
	}
	if v.goType == "" {
		e.errorf(el.term.span, "type", "this has too many forms to be written out, so the Go type of its value must be known").Hint =
			"declare the field in the %union itself, or give this a rule of its own"
		return v.field
	}
	return e.carry(el, terms, v.goType, func(p *production, terms []*term) string {
		if text, ok := e.value(p, terms, field); ok {
			return text
		}
		return e.zero(v)
	})
}

// carry has each rule of an overflow set a field of a Go type to what it writes
// for some terms. A helper that carries several values of one type has a field for each.
func (e *expander) carry(el element, terms []*term, goType string, write func(*production, []*term) string) string {
	b := e.bodies[el.symbol]
	var twins []*term
	for _, t := range terms {
		if el.term.contains(t) {
			twins = append(twins, el.term.twin(t, b.term))
		}
	}
	n := 0
	for _, c := range b.carried {
		if c.goType == goType && slices.Equal(c.terms, twins) {
			return c.field
		}
		if c.goType == goType {
			n++
		}
	}
	field := e.field(goType, n, el.term.span)
	b.carried = append(b.carried, carried{valueType{field, goType}, twins})
	for _, p := range b.productions {
		p.results = append(p.results, fmt.Sprintf("$<%s>$", field))
		p.values = append(p.values, write(p, twins))
	}
	return field
}

const spanType = grammar.SourcePackage + ".Span"

// location returns what a production's action writes for the span of whichever of some terms is present.
func (e *expander) location(p *production, terms []*term) string {
	var spans []string
	before := 0 // the elements before the first of the terms
	for i, el := range p.elements {
		switch {
		case slices.ContainsFunc(terms, func(t *term) bool { return t.contains(el.term) }):
			spans = append(spans, e.spanAt(i+1))
		case el.isOverflow && slices.ContainsFunc(terms, el.term.contains):
			return fmt.Sprintf("$<%s>%d", e.carry(el, terms, spanType, e.location), i+1)
		case precedes(el.term, terms[0]):
			before = i + 1
		}
	}
	switch {
	case len(spans) == 1:
		return spans[0]
	case len(spans) > 1:
		e.UsesCover = true
		return e.Prefix + "Cover(" + strings.Join(spans, ", ") + ")"
	}
	offset := e.Prefix + grammar.SpanVar + ".Start"
	if before > 0 {
		offset = e.spanAt(before) + ".End"
	}
	return fmt.Sprintf("(%s{Start: %s, End: %[2]s})", spanType, offset)
}

func (e *expander) spanAt(position int) string {
	return fmt.Sprintf("%sDollar[%d].%s", e.Prefix, position, grammar.SpanField)
}

// precedes reports whether a comes before b in the term that holds both.
func precedes(a, b *term) bool {
	for a.parent != nil && !a.parent.contains(b) {
		a = a.parent
	}
	if a.parent == nil || a.contains(b) {
		return false
	}
	parts := a.parent.parts
	return slices.Index(parts, a) < slices.IndexFunc(parts, func(t *term) bool { return t.contains(b) })
}

// generated returns the Go that letyacc puts in a production's action.
func (p *production) generated() string {
	all := slices.Concat(p.locals, p.statements)
	if len(p.results) > 0 { // at once, for one may lie where another is read from
		all = append(all, strings.Join(p.results, ", ")+" = "+strings.Join(p.values, ", "))
	}
	return strings.Join(all, "; ")
}
