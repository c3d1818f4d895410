package dfa

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"unicode"
	"unicode/utf8"

	plexer "github.com/alecthomas/participle/v2/lexer"
)

// RootMode is participle's name for the state in which scanning starts.
const RootMode = "Root"

// The kinds that no rule has.
const (
	EOF = iota
	Invalid
	FirstRule
)

// A Mode is what participle calls a state: the rules in force between a Push
// and its Pop. Here "state" is kept for the automaton's.
type Mode struct {
	Name    string
	Start   State
	Returns bool      // where no rule matches, go back to the mode before
	Closers []*Closer // those that repeat the match that entered it; the automaton does not hold them

	rules     []*Rule // with those included; of two equal matches, the earlier wins
	hasTokens bool    // one of them is not skipped
}

// OnlySkips reports whether all of m's rules are skipped.
func (m *Mode) OnlySkips() bool { return !m.hasTokens }

// A Rule is a checked participle rule.
type Rule struct {
	Name    string
	Owner   string // the mode that declares it
	Index   int    // its place among the owner's rules
	Kind    uint16
	Skip    bool
	Push    *Mode // nil unless a match enters a mode
	Pop     bool
	Literal bool // it has one spelling, apart from case
	AnyCase bool // a class or a repeat in its pattern is under (?i)

	forms   []*form   // what the automaton holds of its pattern
	closers []*Closer // the alternatives that repeat the match that entered the mode
	groups  *groups   // of its pattern; nil if that has a back-reference
}

// A ruleSet is participle's Rules with every name resolved.
type ruleSet struct {
	names []string // by kind
	kinds map[string]uint16
	rules []*Rule // each once, in the order declared
	modes []*Mode // those that scanning can enter, the root first

	specs    plexer.Rules
	byName   map[string]*Mode
	declared map[string][]*Rule // parallel to specs; nil for Include and Return
}

func newRuleSet(specs plexer.Rules) (*ruleSet, []*Fault) {
	if len(specs[RootMode]) == 0 {
		return nil, []*Fault{{Problem: fmt.Sprintf("there are no rules to start with (in the state %q)", RootMode)}}
	}
	set := &ruleSet{
		names:    []string{EOF: "EOF", Invalid: "Invalid"},
		kinds:    map[string]uint16{"EOF": EOF, "Invalid": Invalid},
		specs:    specs,
		byName:   map[string]*Mode{},
		declared: map[string][]*Rule{},
	}
	for name := range specs {
		set.byName[name] = &Mode{Name: name}
	}
	var faults []*Fault
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(specs)), func(name string) bool { return name == RootMode })
	for _, owner := range append([]string{RootMode}, others...) {
		set.declared[owner] = make([]*Rule, len(specs[owner]))
		for i, spec := range specs[owner] {
			if _, ok := spec.Action.(plexer.RulesAction); ok || spec == plexer.ReturnRule {
				continue
			}
			r := &Rule{Name: spec.Name, Owner: owner, Index: i}
			set.declared[owner][i] = r
			if err := set.declare(r, spec); err != nil {
				faults = append(faults, r.fault(err.Error()))
			}
		}
	}
	if faults != nil {
		return nil, faults
	}
	if fault := set.enter(set.byName[RootMode]); fault != nil {
		return nil, []*Fault{fault}
	}
	return set, set.checkClosers()
}

// declare checks a rule and gives it a kind.
func (set *ruleSet) declare(r *Rule, spec plexer.Rule) error {
	first, _ := utf8.DecodeRuneInString(spec.Name)
	r.Skip = unicode.IsLower(first)
	kind, known := set.kinds[r.Name]
	switch {
	case r.Name == "":
		return fmt.Errorf("needs a name (its pattern is %#q)", spec.Pattern)
	case known && kind < FirstRule:
		return errors.New("has a name that is reserved")
	case !known && len(set.names) > math.MaxUint16:
		return fmt.Errorf("is one too many: there can be %d kinds", len(set.names))
	case !known:
		kind = uint16(len(set.names))
		set.names, set.kinds[r.Name] = append(set.names, r.Name), kind
	}
	r.Kind = kind

	switch action := spec.Action.(type) {
	case nil:
	case plexer.ActionPop:
		r.Pop = true
	case plexer.ActionPush:
		r.Push = set.byName[action.State]
		if r.Push == nil {
			return fmt.Errorf("pushes the unknown state %q", action.State)
		}
	default:
		return fmt.Errorf("has an action of the unknown type %T", action)
	}
	set.rules = append(set.rules, r)
	return r.compile(spec.Pattern)
}

// enter gathers the rules of m, and of each mode that it leads to.
func (set *ruleSet) enter(m *Mode) *Fault {
	if slices.Contains(set.modes, m) {
		return nil
	}
	set.modes = append(set.modes, m)
	if fault := set.include(m, m.Name, map[string]bool{}); fault != nil {
		return fault
	}
	var literals, patterns []*Rule
	for _, r := range m.rules {
		if r.Literal {
			literals = append(literals, r)
		} else {
			patterns = append(patterns, r)
		}
		m.Closers = append(m.Closers, r.closers...)
		m.hasTokens = m.hasTokens || !r.Skip
		if r.Push != nil {
			if fault := set.enter(r.Push); fault != nil {
				return fault
			}
		}
	}
	m.rules = append(literals, patterns...)
	return nil
}

// include adds to m the rules that owner declares, up to a Return. The map
// holds the modes met so far: true for those that are still being included.
func (set *ruleSet) include(m *Mode, owner string, open map[string]bool) *Fault {
	open[owner] = true
	for i, spec := range set.specs[owner] {
		switch r := set.declared[owner][i]; {
		case m.Returns:
		case r != nil:
			m.rules = append(m.rules, r)
		case spec == plexer.ReturnRule:
			m.Returns = true
		default:
			name := included(spec)
			isOpen, met := open[name]
			switch {
			case set.byName[name] == nil:
				return &Fault{Owner: owner, Index: i, Problem: fmt.Sprintf("state %q includes the unknown state %q", owner, name)}
			case isOpen:
				return &Fault{Owner: owner, Index: i, Problem: fmt.Sprintf("state %q includes itself", name)}
			case !met:
				if fault := set.include(m, name, open); fault != nil {
					return fault
				}
			}
		}
	}
	open[owner] = false
	return nil
}

// included returns the mode that an Include names. Participle exports the
// field, but not its type.
func included(spec plexer.Rule) string {
	return reflect.Indirect(reflect.ValueOf(spec.Action)).FieldByName("State").String()
}
