package driver

import (
	"maps"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A flow says which of goyacc's copies an action could notice.
//
// goyacc copies the whole %union at each move: from lval at a shift, and from
// the first symbol to $$ and back at a reduction. The fast loop makes the same
// copies field by field, and leaves out those that provably reach no action. An
// empty rule's $$ starts as zero, where goyacc has what an earlier symbol left.
//
// Each of the first three sets includes the one before it. If a set holds whole, it holds every field.
type flow struct {
	escaping   fields // an address may outlive its action, so yyVAL is kept as in goyacc too
	everywhere fields // it may be read from any slot, so every slot is kept as in goyacc
	shifted    fields // a shift copies it

	live map[*grammar.Symbol]fields // what may be read from a symbol's slot
	zero map[*grammar.Rule]bool     // the empty rules whose first $$ may be read
	late bool                       // yyDollar may be used after its action has ended

	actions []*action               // by rule
	places  map[*grammar.Symbol]int // how often each symbol stands in a rule
}

// fields is a set of the %union's fields.
type fields map[string]bool

func (f fields) has(field string) bool { return f[field] || f[whole] }

// list returns the fields in order, or just whole.
func (f fields) list() []string {
	if f[whole] {
		return []string{whole}
	}
	return slices.Sorted(maps.Keys(f))
}

// newFlow takes the actions by rule.
func newFlow(g *grammar.Grammar, actions []*action) *flow {
	f := &flow{escaping: fields{}, everywhere: fields{}, shifted: fields{}, live: map[*grammar.Symbol]fields{}}
	f.actions, f.places, f.zero = actions, map[*grammar.Symbol]int{}, map[*grammar.Rule]bool{}
	for _, rule := range g.Rules {
		for _, s := range rule.Right {
			f.places[s]++
		}
	}
	for _, a := range actions {
		for _, u := range a.uses {
			f.follow(a, u)
		}
	}
	maps.Copy(f.everywhere, f.escaping)
	delete(f.everywhere, grammar.SpanField) // an empty rule sets it
	for _, rule := range g.Rules {
		f.zero[rule] = f.zero[rule] || len(rule.Right) == 0 && len(f.everywhere) > 0
	}
	if g.Locations {
		f.everywhere[grammar.SpanField] = true
	}
	maps.Copy(f.shifted, f.everywhere)
	return f
}

// follow traces a use back to wherever its value may come from.
func (f *flow) follow(a *action, u use) {
	rule := a.rule
	f.late = f.late || u.late && u.position != result
	switch {
	case u.access == escapes:
		f.escaping[u.field] = true
	case u.field == whole:
		f.everywhere[whole] = true
	case u.position == result:
		if a.effect(u.field) == readsOld {
			f.inherit(rule, u.field)
		}
	case u.position == 0 || u.position > len(rule.Values):
		f.everywhere[u.field] = true // its symbol is unknown
	case len(rule.Right) == 0 && f.places[rule.Left] > 1:
		f.everywhere[u.field] = true // rules share this mid-rule action, after symbols that may differ
	case len(rule.Right) == 0 && u.access != reads:
		f.everywhere[u.field] = true // a mid-rule action writes to a symbol that stays
	default:
		f.read(rule.Values[u.position-1], u.field)
	}
}

// read notes that a field of a symbol may be read.
func (f *flow) read(s *grammar.Symbol, field string) {
	if f.live[s][field] {
		return
	}
	if f.live[s] == nil {
		f.live[s] = fields{}
	}
	f.live[s][field] = true
	if s.IsToken && s.Number == grammar.ErrorToken {
		f.everywhere[field] = true // it has the value of whatever was on top
	} else if s.IsToken {
		f.shifted[field] = true
	}
	for _, rule := range s.Rules {
		if f.actions[rule.Number].effect(field) != overwritten {
			f.inherit(rule, field)
		}
	}
}

// inherit notes that a field of a rule's $$ may be read as it is before the action.
func (f *flow) inherit(rule *grammar.Rule, field string) {
	if len(rule.Right) > 0 {
		f.read(rule.Right[0], field)
	} else if field != grammar.SpanField {
		f.zero[rule] = true
	}
}

// matters reports whether a field of a symbol's slot may be read.
func (f *flow) matters(s *grammar.Symbol, field string) bool {
	return f.live[s][field] || f.everywhere.has(field)
}

// isNoOp reports whether an action does nothing that another could notice.
func (f *flow) isNoOp(a *action) bool {
	if f.zero[a.rule] {
		return false
	}
	if f.late {
		return a.code == "" // any action sets yyDollar
	}
	return len(a.body) == 0 || a.passesOn()
}

// copies returns the fields that must go through yyVAL for an action, besides
// the escaping ones: those that it mentions in $$, and those of $1 that it may
// change, since goyacc's copy undoes that.
func (f *flow) copies(a *action) fields {
	through := fields{}
	for _, u := range a.uses {
		undone := u.position == 1 && len(a.rule.Right) > 0 && u.access != reads && f.matters(a.rule.Left, u.field)
		if (u.position == result || undone) && !f.escaping.has(u.field) {
			through[u.field] = true
		}
	}
	return through
}
