package actions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/ebnf"
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// named returns the terms that $name or @name may stand for, of which a form
// has at most one. In $name.Field it cuts the reference off before the dot.
// If the name is the label of the rule itself, it turns the reference into $$.
func (w *writer) named(p *production, ref *syntax.Ref) []*ebnf.Term {
	var visible []*ebnf.Term
	for _, item := range p.Items {
		visible = appendTerms(visible, item)
	}
	for name := ref.Name.Text; ; {
		if name != ref.Name.Text {
			ref.Span.End, ref.Number = ref.Name.Span.Start+int32(len(name)), 0
		}
		if name == p.Label && name != "" {
			ref.IsResult = true
			return nil
		}
		if terms := filter(visible, func(t *ebnf.Term) bool { return t.Label == name }); terms != nil && name != "" {
			return w.labelledTerms(*ref, terms)
		}
		if terms := filter(visible, func(t *ebnf.Term) bool { return t.Name == name && repeater(t) == nil }); terms != nil && name != "" {
			return w.mentionedTerm(*ref, terms)
		}
		dot := strings.LastIndexByte(name, '.')
		if dot <= 0 {
			w.unknownName(*ref, name, visible)
			return nil
		}
		name = name[:dot]
	}
}

func appendTerms(list []*ebnf.Term, t *ebnf.Term) []*ebnf.Term {
	list = append(list, t)
	for _, part := range t.Parts {
		list = appendTerms(list, part)
	}
	return list
}

func filter(terms []*ebnf.Term, keep func(*ebnf.Term) bool) []*ebnf.Term {
	var kept []*ebnf.Term
	for _, t := range terms {
		if keep(t) {
			kept = append(kept, t)
		}
	}
	return kept
}

// repeater returns the innermost repetition around t, or nil.
func repeater(t *ebnf.Term) *ebnf.Term {
	for t = t.Parent; t != nil && !t.Repeats(); {
		t = t.Parent
	}
	return t
}

// labelledTerms returns the terms that share a label, or reports an error if one form could hold two of them.
func (w *writer) labelledTerms(ref syntax.Ref, terms []*ebnf.Term) []*ebnf.Term {
	for i, t := range terms {
		if outer := repeater(t); outer != nil {
			d := w.log.Errorf(ref.Span, "value", "`%s` is inside a repetition, so it has no one value", w.g.File.Slice(ref.Span))
			d.Labels = []diag.Label{{Span: outer.Span, Message: "name the whole of this, which gives a slice"}}
			return nil
		}
		if i > 0 && !areAlternatives(terms[i-1], t) {
			d := w.log.Errorf(ref.Span, "value", "`%s` names two symbols", w.g.File.Slice(ref.Span))
			d.Labels = []diag.Label{{Span: terms[i-1].Span, Message: "this"}, {Span: t.Span, Message: "and this"}}
			return nil
		}
	}
	return terms
}

// areAlternatives reports whether two terms lie in different alternatives of a group.
func areAlternatives(a, b *ebnf.Term) bool {
	shared := a
	for !shared.Contains(b) {
		shared = shared.Parent
	}
	return shared.Kind == ebnf.Group && shared != a
}

// mentionedTerm picks among the mentions of a symbol, as goyacc does: $e@2 is the second.
func (w *writer) mentionedTerm(ref syntax.Ref, terms []*ebnf.Term) []*ebnf.Term {
	spelt := w.g.File.Slice(ref.Span)
	if ref.Number > len(terms) {
		w.log.Errorf(ref.Span, "value", "`%s` is out of reach: this action comes after %d of that symbol", spelt, len(terms))
		return nil
	}
	if ref.Number > 0 {
		return terms[ref.Number-1 : ref.Number]
	}
	for i, t := range terms[1:] {
		if !areAlternatives(terms[i], t) {
			d := w.log.Warnf(ref.Span, report.AmbiguousName, "`%s` is ambiguous: the rule has %d of that symbol", spelt, len(terms))
			d.Labels = []diag.Label{{Span: terms[0].Span, Message: "it means this one"}, {Span: t.Span, Message: "and not this"}}
			d.Hint = fmt.Sprintf("give each a name, as in `%s[left]`, or use its number", t.Name)
			return terms[:1]
		}
	}
	return terms
}

func (w *writer) unknownName(ref syntax.Ref, name string, visible []*ebnf.Term) {
	d := w.log.Errorf(ref.Span, "value", "nothing before this action is called `%s`", name)
	var known []string
	for _, t := range visible {
		known = append(known, t.Label, t.Name)
		if t.Name == name {
			d.Hint = "name the repetition, as in `" + name + "*[items]`"
		}
	}
	w.log.Suggest(d, syntax.Word{Text: name, Span: ref.Name.Span.Sub(0, len(name))}, slices.Values(known))
}
