package ebnf

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// MaxForms limits the forms of one alternative. Past it, options and groups get helper rules.
const MaxForms = 256

// An Element is one symbol or guard of a form.
type Element struct {
	Term       *Term
	Symbol     *grammar.Symbol // nil for a guard, and for an action that has no rule yet
	IsOverflow bool            // the symbol is a helper that stands for all the forms of the term

	field string
	place *place
}

// A place is the way from an alternative to one of its symbols: the index of an
// item, then of a choice in that item if it is a group, and so on.
type place struct {
	index int32
	inner *place
}

func (p *place) path() (indexes []int32) {
	for ; p != nil; p = p.inner {
		indexes = append(indexes, p.index)
	}
	return indexes
}

// fit marks as overflows the terms within t that must get helper rules to keep it within
// MaxForms, and returns how many forms t then has. Groups are written out first,
// since an operator in a helper loses its precedence. Among the rest earlier terms
// go first, since the parser would have to choose their helpers on less input.
func fit(t *Term) int {
	switch t.Kind {
	case Option:
		return fit(t.Parts[0]) + 1
	case Star:
		return 2
	case Group:
		sum := 0
		for _, part := range t.Parts {
			sum += fit(part)
		}
		return sum
	case Sequence:
		product := 1
		for _, groups := range []bool{true, false} {
			for _, part := range t.Parts {
				if (part.Kind == Group) != groups {
					continue
				}
				forms := product * fit(part)
				part.overflows = forms > MaxForms
				if !part.overflows {
					product = forms
				}
			}
		}
		return product
	}
	return 1
}

// forms returns each way to write t in plain symbols, which get the field unless
// they have a label of their own. The first is not empty, if any is not.
func (e *Expander) forms(t *Term, field string) [][]Element {
	field = cmp.Or(t.Label, field)
	if t.overflows {
		return [][]Element{{{Term: t, Symbol: e.overflow(t), field: field, IsOverflow: true}}}
	}
	return e.writeForms(t, field)
}

func (e *Expander) writeForms(t *Term, field string) [][]Element {
	switch t.Kind {
	case Option:
		return append(e.forms(t.Parts[0], field), nil)
	case Star:
		return [][]Element{{{Term: t, Symbol: e.repetition(t), field: field}}, nil}
	case Plus, List:
		return [][]Element{{{Term: t, Symbol: e.repetition(t), field: field}}}
	case Group:
		var all [][]Element
		for i, part := range t.Parts {
			all = append(all, asPart(i, e.forms(part, field))...)
		}
		slices.SortStableFunc(all, func(a, b []Element) int { return min(len(b), 1) - min(len(a), 1) })
		return all
	case Sequence:
		all := [][]Element{nil}
		for i, part := range t.Parts {
			all = e.product(all, asPart(i, e.forms(part, field)), part)
		}
		return all
	}
	return [][]Element{{{Term: t, Symbol: t.Symbol, field: field}}}
}

// asPart records that the forms come from the part with this index, in a sequence or a group.
func asPart(index int, forms [][]Element) [][]Element {
	for _, form := range forms {
		for i := range form {
			form[i].place = &place{int32(index), form[i].place}
		}
	}
	return forms
}

// product returns each head followed by each tail. It reuses the heads.
func (e *Expander) product(heads, tails [][]Element, at *Term) [][]Element {
	all := make([][]Element, 0, len(heads)*len(tails))
	for _, head := range heads {
		for _, tail := range tails[:len(tails)-1] {
			e.spend(len(head)+len(tail), at.Span)
			all = append(all, slices.Concat(head, tail))
		}
		last := tails[len(tails)-1]
		e.spend(len(last), at.Span)
		all = append(all, append(head, last...))
	}
	return all
}

// distinct drops each form that has the symbols of an earlier one. So in
// `A? A?` a lone A is the first, as in a regular expression.
func distinct(forms [][]Element) [][]Element {
	if len(forms) == 1 {
		return forms
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(forms, func(form []Element) bool {
		key := formKey(form)
		isOld := seen[key]
		seen[key] = true
		return isOld
	})
}

func formKey(form []Element) string {
	var key []byte
	for _, el := range form {
		switch el.Term.Kind {
		case Action:
			key = strconv.AppendInt(key, int64(el.Term.Span.Start), 10)
		case Guard:
			key = append(key, el.Term.guard.String()...)
		default:
			key = append(key, el.Symbol.Name...)
		}
		key = append(key, 0)
	}
	return string(key)
}
