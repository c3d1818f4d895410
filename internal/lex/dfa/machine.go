// Package dfa compiles lexer rules to a longest-match automaton, and finds matches
// with it. Packages scan and lex build on it, and repair and the generator of lexers
// inspect it.
package dfa

import (
	"slices"
	"sync"
)

// The kinds that package scan gives to no rule.
const (
	EOF = iota
	Invalid
	FirstRule
)

// A Machine is a compiled set of rules. It is immutable.
type Machine struct {
	names     []string // by kind
	kinds     map[string]uint16
	modes     []*Mode // the root first
	automaton *Automaton
	sparePop  bool
	samples   func() []sample // by kind; worked out on first use
}

// A Holder is embedded in a scan.Definition. It gives its Machine to this module alone, through [MachineOf].
type Holder struct{ machine *Machine }

// Hold returns the holder of a machine.
func Hold(m *Machine) Holder { return Holder{m} }

func (h *Holder) held() *Machine { return h.machine }

// MachineOf returns the machine of a *scan.Definition.
func MachineOf(definition interface{ held() *Machine }) *Machine { return definition.held() }

// Options changes what rules mean.
type Options struct {
	Modes      []string // the names of all of them, the root first
	SparePop   bool     // a Pop with no mode to go back to is a match like any other
	LineStarts bool     // a pattern may start with ^
}

// Compile compiles rules, or else returns some reasons why it cannot.
func Compile(decls []Decl, opts Options) (*Machine, []*Fault) {
	set, faults := newRuleSet(decls, opts)
	if faults != nil {
		return nil, faults
	}
	a, faults := build(set)
	if faults != nil {
		return nil, faults
	}
	m := &Machine{names: []string{EOF: "EOF", Invalid: "Invalid"}, modes: set.modes, automaton: a, sparePop: opts.SparePop}
	m.kinds = map[string]uint16{"EOF": EOF, "Invalid": Invalid}
	for _, r := range set.rules {
		m.names = append(m.names, make([]string, max(0, int(r.Kind)+1-len(m.names)))...)
		m.names[r.Kind], m.kinds[r.Name] = r.Name, r.Kind
	}
	m.samples = sync.OnceValue(m.findSamples)
	return m, nil
}

// Names returns the name of each kind, which is empty if it has no rule. The caller must not change them.
func (m *Machine) Names() []string { return m.names }

// Kind returns the kind with a name, and reports whether there is one.
func (m *Machine) Kind(name string) (uint16, bool) {
	kind, ok := m.kinds[name]
	return kind, ok
}

// FoldsCase reports whether a kind has a pattern, such as (?i)[a-z]+, that ignores case.
func (m *Machine) FoldsCase(kind uint16) bool {
	return slices.ContainsFunc(withSubmodes(m.modes), func(mode *Mode) bool {
		return slices.ContainsFunc(mode.rules, func(r *Rule) bool { return r.Kind == kind && r.AnyCase })
	})
}

// Modes returns the modes that scanning can enter, the root first.
func (m *Machine) Modes() []*Mode { return m.modes }

// Automaton returns the states of all the modes.
func (m *Machine) Automaton() *Automaton { return m.automaton }

// A State is a state of an [Automaton].
type State uint16

// Dead is the state from which no match can go on.
const Dead State = 0

// An Automaton is deterministic, and may have several start states.
type Automaton struct {
	Alphabet *Alphabet
	States   []StateInfo

	next     []State // a row for each state, with a column for each class
	maxBonus int     // of any Accept
}

// StateInfo is what is known of a state.
type StateInfo struct {
	// Accepts lists what may win if a match ends here. The first whose context
	// holds does, and only the last can lack one.
	Accepts []*Accept
	Start   State // the start state that leads here; no move leads back to it

	// LineStart is set in a start state. It takes that state's place at the start
	// of a line, and differs from it only if a pattern starts with ^.
	LineStart State

	depth int // the fewest characters that lead here
}

// An Accept is a way for a rule's match to end.
type Accept struct {
	Rule    *Rule
	Context *Context // nil if anything may follow
	Rest    *Closer  // what must still be read, if the match is only an opener

	branch *branch
}

// IsOpener reports whether the token goes on, up to a closer that repeats some of it.
func (a *Accept) IsOpener() bool { return a.Rest != nil }

// Bonus returns the number of characters by which its trailing context makes a match count as longer.
func (a *Accept) Bonus() int {
	if a.Context == nil {
		return 0
	}
	return a.Context.bonus
}

// Step returns the state that a character of a class leads to.
func (a *Automaton) Step(from State, c Class) State {
	return a.next[int(from)*a.Alphabet.Size+int(c)]
}

// StepRune returns the state that a character leads to.
func (a *Automaton) StepRune(from State, r rune) State { return a.Step(from, a.Alphabet.ClassOf(r)) }

// SoleTarget returns the state that some classes lead to, and reports whether there is just one.
func (a *Automaton) SoleTarget(from State, classes []Class) (State, bool) {
	to := a.Step(from, classes[0])
	return to, !slices.ContainsFunc(classes, func(c Class) bool { return a.Step(from, c) != to })
}

// StartAt returns the state in which a match at an offset starts, given the usual one.
func (a *Automaton) StartAt(start State, text []byte, offset int) State {
	if line := a.States[start].LineStart; line != start && StartsLine(text, offset) {
		return line
	}
	return start
}

// StartsLine reports whether an offset is just after a line end, which is LF, CRLF or
// CR, or else at the start of the text, after any byte-order mark.
func StartsLine[T string | []byte](text T, offset int) bool {
	switch {
	case offset == 0 || text[offset-1] == '\n':
		return true
	case text[offset-1] == '\r':
		return offset == len(text) || text[offset] != '\n'
	}
	return offset == len(ByteOrderMark) && string(text[:offset]) == ByteOrderMark
}

// starts returns the start states of some modes and of their submodes.
func (a *Automaton) starts(modes []*Mode) []State {
	var starts []State
	for _, m := range withSubmodes(modes) {
		starts = append(starts, m.Start, a.States[m.Start].LineStart)
	}
	return slices.Compact(starts)
}

func (a *Automaton) accepts(s State) bool { return a.States[s].Accepts != nil }

// A Fault says why a set of rules is refused.
type Fault struct {
	Index   int    // of the declaration at fault, or -1
	Rule    *Rule  // nil for an Include
	Problem string // what follows the rule's name; without a Rule, a whole sentence

	// For a rule that can never win: a rule that takes a text from it, or else
	// whether scanning never comes to it.
	Winner    *Rule
	Text      string
	Unreached bool
}

func (r *Rule) fault(problem string) *Fault {
	return &Fault{Index: r.Index, Rule: r, Problem: problem}
}
