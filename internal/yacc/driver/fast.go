package driver

import (
	"math"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A loop is what the template of the fast loop is filled from.
type loop struct {
	*table
	MaxDepth  int
	Locations bool
	Repair    bool
	Replay    bool

	Slot    *slot    // nil if the stack holds the %union itself
	Shifted []string // what a shift copies, each as a selector
	Cleared []string // what is made zero before the lexer is called
	Pinned  []string // what yyVAL holds at every move, likewise
	Cases   []reduction

	TokenOf array
	Unknown int
}

// CallsKeep reports whether the pinned fields are copied by a function.
func (l loop) CallsKeep() bool { return len(l.Pinned) > fewPinned }

// analyse reads the actions. For a grammar that must keep goyacc's loop, it
// returns a warning that says why.
func (w *writer) analyse() diag.List {
	g := w.grammar
	for _, rule := range g.Rules {
		w.actions = append(w.actions, newAction(g, w.parser, rule))
	}
	if w.Plain {
		return nil
	}
	for _, a := range w.actions {
		if a.foreign != "" {
			d := diag.Errorf(g.File, a.rule.Action, "slow", "the parser keeps goyacc's slower loop, because this action uses its `%s`", a.foreign)
			d.Severity, d.Hint = diag.Warning, "pass -plain to ask for that loop"
			return diag.List{d}
		}
	}
	w.flow = newFlow(g, w.actions)
	w.slot = newSlot(g, w.parser.Fields, w.actions, w.flow)
	return nil
}

// cleared returns the fields that a rule of another type may inherit from its
// first token. They are made zero before each call of the lexer, since it need
// not set them, and an earlier token's value would show through.
func (w *writer) cleared() []string {
	set := fields{}
	for _, a := range w.actions[1:] {
		tag, right := a.rule.Left.Tag, a.rule.Right
		if len(right) > 0 && right[0].Tag != tag && w.parser.Field(tag).Name != whole && a.fate(tag) != overwritten {
			set[tag] = true
		}
	}
	return set.list()
}

// fastLoop returns letyacc's Parse method and its tables, which are dense if that
// keeps the file within three times goyacc's size.
func (w *writer) fastLoop() string {
	idle := make([]bool, len(w.actions))
	for i, a := range w.actions {
		idle[i] = w.flow.isIdle(a)
	}
	// The rest of the file is goyacc's, and gofmt will indent what is new.
	const indentation = 1.04
	room := int(float64(3*len(w.parser.Code))/indentation) - w.parser.Offset(w.parser.Parse.Pos())
	t := newTable(w.automaton, idle)
	if !w.packed && t.dense() {
		if code := w.loop(t); len(code) <= room {
			return code
		}
	}
	t = newTable(w.automaton, idle)
	t.packed(w.parser.Tables.Exca)
	return w.loop(t)
}

func (w *writer) loop(t *table) string {
	g := w.grammar
	l := loop{
		table: t, MaxDepth: w.MaxDepth, Locations: g.Locations, Repair: g.Repair, Replay: w.Replay,
		Slot: w.slot, Shifted: selectors(w.flow.shifted), Pinned: selectors(w.flow.pinned), Unknown: grammar.UnknownToken,
		Cleared: w.cleared(),
	}
	type shape struct {
		left   *grammar.Symbol
		length int
	}
	shared := map[shape]int{} // idle rules of one shape have one case
	for _, a := range w.actions[1:] {
		rule := a.rule
		if t.idle[rule.Number] {
			if t.Moves == nil {
				continue // the switch's default serves
			}
			key := shape{rule.Left, len(rule.Right)}
			if i, ok := shared[key]; ok {
				l.Cases[i].Also = append(l.Cases[i].Also, rule.Number)
				continue
			}
			shared[key] = len(l.Cases)
		}
		l.Cases = append(l.Cases, w.reduction(a, t))
	}
	for _, s := range g.Tokens {
		if s.Code >= 0 && s.Code <= math.MaxUint16 {
			l.TokenOf = append(l.TokenOf, make(array, max(0, s.Code+1-len(l.TokenOf)))...)
			l.TokenOf[s.Code] = s.Number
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
