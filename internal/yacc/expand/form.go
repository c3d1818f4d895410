package expand

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// An element is one symbol or guard of a form.
type element struct {
	term   *term
	symbol *grammar.Symbol // nil for a guard, and for an action that has no rule yet
	field  string
	item   int // the index of the written item that it is part of

	isOverflow bool // the symbol stands for all the forms of the term
}

// fit marks the terms within t that must get helper rules, and returns how
// many forms t then has. Groups are the last to go, since operators in them
// would lose their precedence; and then the earliest, whose helpers would have
// to be chosen on the least evidence.
func fit(t *term) int {
	switch t.kind {
	case optionTerm:
		return fit(t.parts[0]) + 1
	case starTerm:
		return 2
	case groupTerm:
		sum := 0
		for _, part := range t.parts {
			sum += fit(part)
		}
		return sum
	case sequenceTerm:
		product := 1
		for _, groups := range []bool{true, false} {
			for _, part := range t.parts {
				if (part.kind == groupTerm) != groups {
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

// forms returns each way to write t in plain symbols, which go by field unless
// they have a label of their own. The first is not empty, if any is not.
func (e *expander) forms(t *term, field string) [][]element {
	field = cmp.Or(t.label, field)
	if t.overflows {
		return [][]element{{{term: t, symbol: e.overflow(t), field: field, isOverflow: true}}}
	}
	return e.writeForms(t, field)
}

func (e *expander) writeForms(t *term, field string) [][]element {
	switch t.kind {
	case optionTerm:
		return append(e.forms(t.parts[0], field), nil)
	case starTerm:
		return [][]element{{{term: t, symbol: e.repetition(t), field: field}}, nil}
	case plusTerm, listTerm:
		return [][]element{{{term: t, symbol: e.repetition(t), field: field}}}
	case groupTerm:
		var all [][]element
		for _, part := range t.parts {
			all = append(all, e.forms(part, field)...)
		}
		slices.SortStableFunc(all, func(a, b []element) int { return min(len(b), 1) - min(len(a), 1) })
		return all
	case sequenceTerm:
		all := [][]element{nil}
		for i, part := range t.parts {
			all = e.product(all, asItem(i, e.forms(part, field)), part)
		}
		return all
	}
	return [][]element{{{term: t, symbol: t.symbol, field: field}}}
}

// asItem notes which written item some forms are of. An outer sequence overrides an inner one.
func asItem(index int, forms [][]element) [][]element {
	for _, form := range forms {
		for i := range form {
			form[i].item = index
		}
	}
	return forms
}

// product returns each head followed by each tail. It reuses the heads.
func (e *expander) product(heads, tails [][]element, at *term) [][]element {
	all := make([][]element, 0, len(heads)*len(tails))
	for _, head := range heads {
		for _, tail := range tails[:len(tails)-1] {
			e.spend(len(head)+len(tail), at.span)
			all = append(all, slices.Concat(head, tail))
		}
		last := tails[len(tails)-1]
		e.spend(len(last), at.span)
		all = append(all, append(head, last...))
	}
	return all
}

// distinct drops each form that has the symbols of an earlier one. So in
// `A? A?` a lone A is the first, as in a regular expression.
func distinct(forms [][]element) [][]element {
	if len(forms) == 1 {
		return forms
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(forms, func(form []element) bool {
		key := formKey(form)
		isOld := seen[key]
		seen[key] = true
		return isOld
	})
}

func formKey(form []element) string {
	var key []byte
	for _, el := range form {
		switch el.term.kind {
		case actionTerm:
			key = strconv.AppendInt(key, int64(el.term.span.Start), 10)
		case guardTerm:
			key = append(key, el.term.guard.String()...)
		default:
			key = append(key, el.symbol.Name...)
		}
		key = append(key, 0)
	}
	return string(key)
}
