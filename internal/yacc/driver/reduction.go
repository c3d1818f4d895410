package driver

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A reduction is one rule's case of the loop. It first moves yyp to the slot
// that the rule's value will have.
type reduction struct {
	Rule, Length, Shrink int
	Column, Entry        int // its nonterminal's, in a dense row or else in goyacc's arrays; see table.gotos
	Code                 string
	Before, After        []string // the statements around Code
	MayJump              bool     // the action may break or return, and so needs a switch of its own
	Span                 bool     // the rule's span must be worked out
}

func (w *writer) reduction(a *action, t *table) reduction {
	rule := a.rule
	length := len(rule.Right)
	r := reduction{Rule: rule.Number, Length: length, Shrink: length - 1, Column: rule.Left.Number, Entry: t.gotos[rule.Left.Number], MayJump: a.mayJump}
	if t.Moves != nil {
		r.Column += len(w.grammar.Tokens)
	}
	if w.flow.zero[rule] {
		r.Before = append(r.Before, w.code("$$S[$$p] = $$SymType{}"))
	}
	if len(w.flow.escaping) > 0 {
		r.Before = append(r.Before, w.code("$_Keep(&$$VAL, &$$S[$$p])"))
	}
	if a.code != "" && !t.noOp[rule.Number] {
		r.Code = a.code
		w.bind(a, &r)
	}
	r.Span = w.grammar.Locations && (length != 1 || strings.Contains(r.Code, w.grammar.Prefix+grammar.SpanVar))
	return r
}

// bind gives an action its yyDollar and yyVAL, and takes $$ back afterwards.
func (w *writer) bind(a *action, r *reduction) {
	from, to := w.index(a, 0), w.index(a, len(a.rule.Values)+1)
	hasDollar := slices.ContainsFunc(a.uses, func(u use) bool { return u.position != result })
	if w.flow.late {
		r.Before = append(r.Before, w.code("$$Dollar = $$S[%s:%s]", from, to))
	} else if hasDollar {
		r.Before = append(r.Before, w.code("$$Dollar := $$S[%s:%s:%[2]s]", from, to))
	}

	slot := w.code("$$S[$$p]")
	if hasDollar && r.Length > 0 {
		slot = w.code("$$Dollar[1]") // which needs no check of its bounds
	}
	copies := w.flow.copies(a).list()
	// A lone assignment writes $$ last of all, so $$ can be the slot itself.
	if a.assignment() != nil && len(w.flow.escaping) == 0 && slices.Equal(copies, []string{a.uses[0].field}) {
		r.Before = append(r.Before, w.code("$$VAL := &%s", slot))
		return
	}
	slot = w.code("$$S[$$p]") // the action may assign to yyDollar
	for _, field := range copies {
		if field == whole || a.effect(field) != overwritten {
			r.Before = append(r.Before, w.code("$$VAL%s = %s%[1]s", selector(field), slot))
		}
		r.After = append(r.After, w.code("%s%s = $$VAL%[2]s", slot, selector(field)))
	}
	if len(w.flow.escaping) > 0 {
		r.After = append(r.After, w.code("$_Keep(&$$S[$$p], &$$VAL)"))
	}
}

// index returns the place on the stack of an action's $n, in Go.
func (w *writer) index(a *action, n int) string {
	offset := n + len(a.rule.Right) - len(a.rule.Values) - 1
	if offset == 0 {
		return w.code("$$p")
	}
	return w.code("$$p%+d", offset)
}
