package actions

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/ebnf"
	"github.com/letlang-go/letc/internal/yacc/expand/gocode"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// reference returns the text for a $ or an @, and where what it replaces ends.
func (w *writer) reference(p *production, ref syntax.Ref) (text string, end int32, isResult bool) {
	w.g.Locations = w.g.Locations || ref.IsLocation
	var terms []*ebnf.Term
	switch {
	case ref.IsResult:
	case !ref.Name.IsZero():
		terms = w.named(p, &ref)
	case ref.Number < 0:
		w.log.Errorf(ref.Span, "value", "`%s` is out of reach: goyacc looks no further back than position 0", w.g.File.Slice(ref.Span))
	case ref.Number > len(p.Items):
		w.log.Errorf(ref.Span, "value", "`%s` is out of reach: this action comes after %d of the rule's symbols", w.g.File.Slice(ref.Span), len(p.Items))
	case ref.Number > 0:
		terms = p.Items[ref.Number-1 : ref.Number]
	case ref.IsLocation:
		text = w.spanAt(0)
	default:
		text = w.fixedValue(ref, "0", nil)
	}
	switch {
	case ref.IsResult && ref.IsLocation:
		text = w.g.Prefix + grammar.SpanVar
	case ref.IsResult:
		text = w.fixedValue(ref, "$", p)
	case terms != nil && ref.IsLocation:
		text = w.location(p, terms)
	case terms != nil:
		text = w.itemValue(p, ref, terms)
	}
	if before := w.g.File.Text()[ref.Span.Start-1]; 'a' <= before && before <= 'z' {
		text = " " + text // as in `return@1`
	}
	return text, ref.Span.End, ref.IsResult
}

// fixedValue returns the text for $0, or for the $$ of a production.
func (w *writer) fixedValue(ref syntax.Ref, position string, p *production) string {
	switch {
	case !ref.Tag.IsZero():
		field := w.types.TagType(ref.Tag).Field
		w.types.CheckField(ref, field)
		return "$<" + field + ">" + position
	case !w.types.IsTyped:
	case p == nil:
		w.log.Errorf(ref.Span, "type", "the type of `$0` is not known").Hint = "give it, as in `$<type>0`"
	case p.Left.Tag == "":
		w.log.Errorf(ref.Span, "type", "`%s` has no type, so it has no `$$`", p.Left).Hint = w.typeHint(p.Left)
	case p.Rule.Left != p.Left: // a mid-rule action has the type of its rule
		w.types.CheckField(ref, p.Left.Tag)
		return "$<" + p.Left.Tag + ">$"
	default:
		w.types.CheckField(ref, p.Left.Tag)
	}
	return "$" + position
}

func (w *writer) typeHint(s *grammar.Symbol) string {
	keyword, tag, name := "%token", "<field>", s.String()
	if !s.IsToken {
		keyword = "%type"
		name, _, _ = strings.Cut(name, "(")
	}
	if w.types.Dialect == gocode.TypeTags {
		tag = "<GoType>"
	}
	return fmt.Sprintf("declare it, as in `%s %s %s`", keyword, tag, name)
}

// itemValue returns the text for the value of whichever of some items is present.
func (w *writer) itemValue(p *production, ref syntax.Ref, terms []*ebnf.Term) string {
	v, field := w.typeOf(terms[0]), ""
	switch {
	case !ref.Tag.IsZero():
		v = w.types.TagType(ref.Tag)
		field = v.Field
		if terms[0].Kind > ebnf.Action || w.g.Lexer != nil && terms[0].IsToken() {
			w.log.Errorf(ref.Tag.Span, "type", "`%s` has a type of its own, so it takes no tag", w.rules.Text(terms[0]))
		}
	case !w.types.IsTyped && terms[0].Kind <= ebnf.Action && terms[0].Parent.Parent == nil:
	case v == gocode.Type{}:
		w.noValue(p, ref, terms[0])
		return ""
	}
	for _, t := range terms[1:] {
		if other := w.typeOf(t); !other.Same(v) {
			d := w.log.Errorf(ref.Span, "type", "`%s` names values of different types", w.g.File.Slice(ref.Span))
			d.Labels = []diag.Label{{Span: terms[0].Span, Message: w.typeName(v)}, {Span: t.Span, Message: cmp.Or(w.typeName(other), "none")}}
			return ""
		}
	}
	if v.Field != "" {
		w.types.CheckField(ref, v.Field)
	}
	return w.valueOrZero(p, terms, v, field)
}

// noValue reports a $ that refers to an item with no value.
func (w *writer) noValue(p *production, ref syntax.Ref, t *ebnf.Term) {
	spelt := w.g.File.Slice(ref.Span)
	if t.Kind == ebnf.Action {
		d := w.log.Errorf(ref.Span, "type", "`%s` is an action within the rule, whose value has no type", spelt)
		d.Labels = []diag.Label{{Span: t.Span, Message: "this counts as a symbol"}}
		d.Hint = "each symbol after it is one further on; for the action's own value, give a type, as in `$<type>" + spelt[1:] + "`"
		return
	}
	cause := t
	for cause.Kind == ebnf.Option || cause.Repeats() {
		cause = cause.Parts[0]
	}
	d := w.log.Errorf(ref.Span, "type", "`%s` is `%s`, which has no type", spelt, w.rules.Text(t))
	d.Labels = []diag.Label{{Span: t.Span, Message: "this is `" + spelt + "`"}}
	switch {
	case cause.Kind != ebnf.Symbol:
		d.Hint = "a group has a value if each of its alternatives has just one, of one type; else name what you need, as in `(A B[name])`"
	case cause.Symbol.Tag != "":
		d.Hint = "a slice needs the Go type of `" + cause.Symbol.String() + "`, so declare its field in the %union itself"
	default:
		d.Hint = w.typeHint(cause.Symbol)
	}
	isAction := func(t *ebnf.Term) bool { return t.Kind == ebnf.Action }
	if i := slices.IndexFunc(p.Items, isAction); 0 <= i && i < ref.Number && ref.Name.IsZero() {
		d.Labels = append(d.Labels, diag.Label{Span: p.Items[i].Span, Message: "this action counts as a symbol"})
	}
}
