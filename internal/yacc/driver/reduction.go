package driver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A reduction is one rule's case of the loop. It first moves yyp to the slot
// that the rule's value will have.
type reduction struct {
	jump
	Rule, Length, Shrink int
	Also                 []int // other rules that it serves
	Comment, Code        string
	Before, After        []string // the statements around Code
	Leaves               bool     // the action may break or return, and so needs a switch of its own
	Span                 bool     // the rule's span must be worked out
}

func (w *writer) reduction(a *action, t *table) reduction {
	rule := a.rule
	length := len(rule.Right)
	r := reduction{jump: t.gotos[rule.Left.Number], Rule: rule.Number, Length: length, Shrink: length - 1}
	r.Comment = diag.Escape(rule.Left.String())
	r.Span = w.grammar.Locations && length != 1
	if w.flow.zero[rule] {
		r.Before = append(r.Before, w.code("$$S[$$p] = %s{}", w.expand("slot", loop{Slot: w.slot})))
	}
	if len(w.flow.pinned) > 0 {
		r.Before = append(r.Before, w.keep(w.code("$$VAL"), w.code("$$S[$$p]")))
	}
	if t.idle[rule.Number] || !a.exists {
		return r
	}
	r.Leaves = a.leaves
	r.Code = w.actionCode(rule, w.unbox(a, &r))
	r.Span = r.Span || w.grammar.Locations && strings.Contains(r.Code, w.grammar.Prefix+grammar.SpanVar)
	w.bind(a, &r)
	return r
}

// bind gives an action its yyDollar and yyVAL, and takes $$ back afterwards.
func (w *writer) bind(a *action, r *reduction) {
	from, to := w.index(a, 0), w.index(a, len(a.rule.Values)+1)
	hasDollar := slices.ContainsFunc(a.uses, func(u use) bool { return u.position != result && !w.slot.boxes(u.field) })
	if w.flow.late {
		r.Before = append(r.Before, w.code("$$Dollar = $$S[%s:%s]", from, to))
	} else if hasDollar {
		r.Before = append(r.Before, w.code("$$Dollar := $$S[%s:%s:%[2]s]", from, to))
	}

	slot := w.code("$$S[$$p]")
	if hasDollar && r.Length > 0 {
		slot = w.code("$$Dollar[1]") // which needs no check of its bounds
	}
	copies := slices.DeleteFunc(w.flow.copies(a).list(), w.slot.boxes)
	// A lone assignment writes $$ last of all, so $$ can be the slot itself.
	if a.assignment() != nil && len(w.flow.pinned) == 0 && slices.Equal(copies, []string{a.uses[0].field}) {
		r.Before = append(r.Before, w.code("$$VAL := &%s", slot))
		return
	}
	slot = w.code("$$S[$$p]") // the action may assign to yyDollar
	for _, field := range copies {
		if field == whole || a.fate(field) != overwritten {
			r.Before = append(r.Before, w.code("$$VAL%s = %s%[1]s", selector(field), slot))
		}
		r.After = append(r.After, w.code("%s%s = $$VAL%[2]s", slot, selector(field)))
	}
	if len(w.flow.pinned) > 0 {
		r.After = append(r.After, w.keep(slot, w.code("$$VAL")))
	}
}

// fewPinned is the most fields that are copied without a call. Go inlines next
// to nothing into so large a function as Parse.
const fewPinned = 2

// keep returns Go that copies the pinned fields.
func (w *writer) keep(to, from string) string {
	pinned := selectors(w.flow.pinned)
	if len(pinned) > fewPinned {
		return w.code("$_Keep(&%s, &%s)", to, from)
	}
	return to + strings.Join(pinned, ", "+to) + " = " + from + strings.Join(pinned, ", "+from)
}

// index returns the place on the stack of an action's $n, in Go.
func (w *writer) index(a *action, n int) string {
	offset := n + len(a.rule.Right) - len(a.rule.Values) - 1
	if n == result || offset == 0 {
		return w.code("$$p")
	}
	return w.code("$$p%+d", offset)
}

// unbox gives each boxed value that an action mentions a variable, and returns
// the edits that put it in place of the mentions.
func (w *writer) unbox(a *action, r *reduction) []edit {
	var edits []edit
	declared := map[string]bool{}
	for _, u := range a.uses {
		if !w.slot.boxes(u.field) {
			continue
		}
		name := w.private(fmt.Sprint(u.position, "_", u.field))
		if u.position == result {
			name = w.private("VAL_" + u.field)
		}
		edits = append(edits, edit{u.node.Pos(), u.node.End(), name})
		if declared[name] {
			continue
		}
		declared[name] = true
		typ := w.private("Type_" + u.field)
		if u.position == result && a.fate(u.field) == overwritten {
			r.Before = append(r.Before, "var "+name+" "+typ)
		} else {
			r.Before = append(r.Before, w.code("%s, _ := $$S[%s].$_box.(%s)", name, w.index(a, u.position), typ))
		}
		if u.position == result && w.flow.matters(a.rule.Left, u.field) {
			r.After = append(r.After, w.code("$$S[$$p].$_box = %s", name))
		} else if u.access != reads {
			r.Before = append(r.Before, "_ = "+name) // it may be set and not used
		}
	}
	return edits
}
