package dfa

import (
	"errors"
	"fmt"
	"slices"
)

// A Decl declares a rule of a mode, unless Include or Return is set.
type Decl struct {
	Mode    string
	Name    string // of its kind
	Kind    uint16
	Pattern string
	Skip    bool
	Push    string // the mode that a match enters, or empty
	Pop     bool   // a match goes back to the mode before

	// Contextual puts the rule in a submode, where it matches only on request.
	Contextual bool

	Include string // the mode whose rules stand here
	Return  bool   // where no earlier rule matches, go back to the mode before
}

// A Mode is what a grammar calls a lexer state: the rules in force between a Push
// and its Pop. Here "state" is kept for the automaton's.
type Mode struct {
	Name    string
	IsRoot  bool // scanning starts in it
	Start   State
	Returns bool      // where no rule matches, go back to the mode before
	Closers []*Closer // those that repeat the match that entered it; the automaton does not hold them

	// Submodes hold the contextual rules, which Start does not lead to. There is
	// one for each kind. See [Cursor.Try].
	Submodes []*Mode

	rules     []*Rule // with those included; of two equal matches, the earlier wins
	hasTokens bool    // one of them, or of those in Submodes, is not skipped
}

// OnlySkips reports whether all of m's rules are skipped.
func (m *Mode) OnlySkips() bool { return !m.hasTokens }

// Kind returns the kind of the rules in a submode.
func (m *Mode) Kind() uint16 { return m.rules[0].Kind }

// SubmodeFor returns the submode of m that matches a contextual kind, and m itself for any other.
func (m *Mode) SubmodeFor(kind uint16) *Mode {
	if i := slices.IndexFunc(m.Submodes, func(sub *Mode) bool { return sub.Kind() == kind }); i >= 0 {
		return m.Submodes[i]
	}
	return m
}

// A Rule is a checked declaration.
type Rule struct {
	Name    string
	Index   int // of its declaration
	Kind    uint16
	Skip    bool
	Push    *Mode // nil unless a match enters a mode
	Pop     bool
	Literal bool // it has one spelling, apart from case
	AnyCase bool // a class or a repeat in its pattern is under (?i)

	branches []*branch // what the automaton holds of its pattern
	closers  []*Closer // the alternatives that repeat the match that entered the mode
	groups   *groups   // of its pattern; nil if that has a back-reference
}

// A ruleSet is a list of declarations with every name resolved.
type ruleSet struct {
	decls    []Decl
	declared []*Rule // parallel to decls; nil for Include and Return
	rules    []*Rule // the same, without the nils
	byName   map[string]*Mode
	modes    []*Mode // those that scanning can enter, the root first
}

func newRuleSet(decls []Decl, opts Options) (*ruleSet, []*Fault) {
	root := opts.Modes[0]
	if !slices.ContainsFunc(decls, func(d Decl) bool { return d.Mode == root }) {
		return nil, []*Fault{{Index: -1, Problem: fmt.Sprintf("there are no rules to start with (in the state %q)", root)}}
	}
	set := &ruleSet{decls: decls, declared: make([]*Rule, len(decls)), byName: map[string]*Mode{}}
	for _, name := range opts.Modes {
		set.byName[name] = &Mode{Name: name, IsRoot: name == root}
	}
	var faults []*Fault
	for i, d := range decls {
		if d.Include != "" || d.Return {
			continue
		}
		r := &Rule{Name: d.Name, Index: i, Kind: d.Kind, Skip: d.Skip, Pop: d.Pop}
		set.declared[i], set.rules = r, append(set.rules, r)
		if err := set.check(r, d, opts); err != nil {
			faults = append(faults, r.fault(err.Error()))
		}
	}
	if faults != nil {
		return nil, faults
	}
	if fault := set.enter(set.byName[root]); fault != nil {
		return nil, []*Fault{fault}
	}
	return set, set.checkClosers()
}

// check compiles a rule's pattern, and finds the mode that it enters.
func (set *ruleSet) check(r *Rule, d Decl, opts Options) error {
	if d.Push != "" {
		r.Push = set.byName[d.Push]
		if r.Push == nil {
			return fmt.Errorf("pushes the unknown state %q", d.Push)
		}
	}
	if err := r.compile(d.Pattern, opts.LineStarts); err != nil {
		return err
	}
	if d.Contextual && r.closers != nil {
		return errors.New("repeats the match that entered its state, so it cannot be contextual")
	}
	return nil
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
	for _, r := range m.rules {
		m.Closers = append(m.Closers, r.closers...)
		m.hasTokens = m.hasTokens || !r.Skip
		if r.Push != nil {
			if fault := set.enter(r.Push); fault != nil {
				return fault
			}
		}
	}
	rules := m.rules
	slices.SortStableFunc(rules, func(a, b *Rule) int { return trueFirst(a.Literal, b.Literal) })
	m.rules = nil
	for _, r := range rules {
		holder := m.SubmodeFor(r.Kind)
		if holder == m && set.decls[r.Index].Contextual {
			holder = &Mode{Name: m.Name}
			m.Submodes = append(m.Submodes, holder)
		}
		holder.rules = append(holder.rules, r)
	}
	return nil
}

// withSubmodes returns some modes, each followed by its submodes.
func withSubmodes(modes []*Mode) []*Mode {
	var all []*Mode
	for _, m := range modes {
		all = append(append(all, m), m.Submodes...)
	}
	return all
}

// include adds to m the rules that owner declares, up to a Return. The map
// holds the modes met so far: true for those that are still being included.
func (set *ruleSet) include(m *Mode, owner string, open map[string]bool) *Fault {
	open[owner] = true
	for i, d := range set.decls {
		isOpen, met := open[d.Include]
		switch {
		case d.Mode != owner || m.Returns:
		case d.Return:
			m.Returns = true
		case d.Include == "":
			m.rules = append(m.rules, set.declared[i])
		case set.byName[d.Include] == nil:
			return &Fault{Index: i, Problem: fmt.Sprintf("state %q includes the unknown state %q", owner, d.Include)}
		case isOpen:
			return &Fault{Index: i, Problem: fmt.Sprintf("state %q includes itself", d.Include)}
		case !met:
			if fault := set.include(m, d.Include, open); fault != nil {
				return fault
			}
		}
	}
	open[owner] = false
	return nil
}
