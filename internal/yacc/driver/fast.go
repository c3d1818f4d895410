package driver

import (
	"math"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/gofile"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A loop is what the templates are filled from.
type loop struct {
	*grammar.Grammar
	*table
	MaxDepth int
	Replay   bool
	Cleared  []string // the fields that are made zero before the lexer is called
	Setters  []gofile.Field

	Shifted    []string // what a shift copies, each as a selector
	Escaping   []string // what yyVAL holds at every move, likewise
	LocalStack bool     // no address within the stack outlives Parse, so the stack can start in its frame
	Cases      []reduction
	TokenOf    []int // by the lexer's code
}

// chooseLoop sets the flow, unless the parser is to keep goyacc's loop. If an action is the reason, it returns a warning.
func (w *writer) chooseLoop() diag.List {
	g := w.grammar
	if w.Plain {
		return nil
	}
	for _, a := range w.actions {
		if a.needsGoyacc != "" {
			d := diag.Errorf(g.File, a.rule.Action, "slow", "the parser keeps goyacc's slower loop, because this action uses its `%s`", a.needsGoyacc)
			d.Severity, d.Hint = diag.Warning, "pass -plain to ask for that loop"
			return diag.List{d}
		}
	}
	w.flow = newFlow(g, w.actions)
	return nil
}

// cleared returns the fields that a rule of another type may inherit from its
// first token. They are made zero before each call of the lexer, since it need
// not set them, and an earlier token's value would show through.
func (w *writer) cleared() []string {
	set := fields{}
	for _, a := range w.actions[1:] {
		tag, right := a.rule.Left.Tag, a.rule.Right
		if len(right) > 0 && right[0].Tag != tag && w.file.Field(tag).Name != whole && a.effect(tag) != overwritten {
			set[tag] = true
		}
	}
	return set.list()
}

// fastLoop returns letyacc's Parse method and its tables, which are dense if that
// keeps the file within three times goyacc's size. replaced is the length of goyacc's method.
func (w *writer) fastLoop(l loop, replaced int) string {
	noOp := make([]bool, len(w.actions))
	for i, a := range w.actions {
		noOp[i] = w.flow.isNoOp(a)
	}
	l.Shifted, l.Escaping = selectors(w.flow.shifted), selectors(w.flow.escaping)
	for _, s := range l.Tokens {
		if s.Code >= 0 && s.Code <= math.MaxUint16 {
			l.TokenOf = append(l.TokenOf, make([]int, max(0, s.Code+1-len(l.TokenOf)))...)
			l.TokenOf[s.Code] = s.Number
		}
	}
	kept := len(w.union()) + len(w.parser.Code) - replaced
	for _, span := range l.GoCode {
		kept += span.Len()
	}
	for _, a := range w.actions {
		replaced += strings.LastIndexByte(a.code, '}') + 1 // without the directive after it
	}
	const indentation = 1.04 // which gofmt will add
	room := int(float64(3*(kept+replaced))/indentation) - kept
	if l.table = dense(w.automaton, noOp); l.table != nil && !w.packed {
		if code := w.withCases(l); len(code) <= room {
			return code
		}
	}
	l.table = packed(w.automaton, noOp, w.parser.Tables.Exca)
	return w.withCases(l)
}

// withCases fills the loop's template. With packed tables, the switch's default serves the no-op rules.
func (w *writer) withCases(l loop) string {
	for _, a := range w.actions[1:] {
		if l.Moves != nil || !l.noOp[a.rule.Number] {
			l.Cases = append(l.Cases, w.reduction(a, l.table))
		}
	}
	return w.expand("loop", l)
}

// selectors returns ".field" for each field, or "" for the whole value.
func selectors(set fields) []string {
	list := set.list()
	for i, field := range list {
		list[i] = selector(field)
	}
	return list
}

func selector(field string) string {
	if field == whole {
		return ""
	}
	return "." + field
}
