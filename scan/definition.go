// Package scan compiles participle's lexer rules to a longest-match automaton,
// and runs it to turn a text into tokens with spans.
//
// At each place the longest match wins. Among matches of equal length a literal,
// such as `if` or `(?i)select`, beats a pattern, and then the earlier rule wins.
// Matches of a rule whose name starts with a lower-case letter are skipped.
// Text that no rule matches is an [Invalid] token, and scanning goes on.
//
// Patterns have the syntax and the meaning of package regexp: they match code
// points, and a byte that is not UTF-8 reads as U+FFFD. They may also use
// \p{XID_Start} and the like, end in trailing context, (?=...) or (?!...), and have
// a closer that repeats its opener, \1. Scanning takes time linear in the text,
// whatever the text, and copies none of it.
package scan

import (
	"fmt"
	"slices"
	"strconv"

	plexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/source"
)

// A Kind says which rule a token matched.
type Kind uint16

// The kinds that every definition has.
const (
	EOF       Kind = iota // the end of the text
	Invalid               // a run of text that no rule matches, or a Pop with no state to go back to
	FirstRule             // rule i of [Compile] has the kind FirstRule+i
)

// A Token is a match: its kind, and the span of its bytes.
type Token struct {
	Kind Kind
	Span source.Span
}

// A Definition is a compiled set of rules. It is immutable and safe for
// concurrent use, and it is a participle lexer.Definition.
type Definition struct {
	holder
	table *table
}

type holder = dfa.Holder

func (d *Definition) machine() *dfa.Machine { return dfa.MachineOf(d) }

// Compile compiles a list of rules, each with a name of its own.
//
// The error names the first rule that cannot be honoured: one that is
// malformed or anchored, that matches the empty text, or that can never
// win. Rules are also refused if their automaton would pass 20,000 states or
// 4 million entries.
func Compile(rules []plexer.SimpleRule) (*Definition, error) {
	root := make([]plexer.Rule, len(rules))
	named := make(map[string]bool, len(rules))
	for i, r := range rules {
		root[i] = plexer.Rule{Name: r.Name, Pattern: r.Pattern}
		if named[r.Name] {
			return nil, fmt.Errorf("scan: rule %q is declared twice; join its patterns with |", r.Name)
		}
		named[r.Name] = true
	}
	return CompileStateful(plexer.Rules{rootState: root})
}

// CompileStateful is like [Compile] for rules in states, which may use
// participle's Push, Pop, Include and Return. Scanning starts in the state
// "Root". Return applies where no other rule of its state matches.
//
// Rules of the same name share a kind. Kinds count from [FirstRule] in the order
// in which names first appear: in Root, then in the other states by name.
func CompileStateful(rules plexer.Rules) (*Definition, error) {
	m, err := compile(rules)
	if err != nil {
		return nil, err
	}
	return &Definition{dfa.Hold(m), newTable(m.Automaton(), m.Modes())}, nil
}

// MustCompile is like [Compile], but panics on an error. It suits constant rules.
func MustCompile(rules []plexer.SimpleRule) *Definition { return must(Compile(rules)) }

// MustCompileStateful is like [CompileStateful], but panics on an error.
func MustCompileStateful(rules plexer.Rules) *Definition { return must(CompileStateful(rules)) }

func must(d *Definition, err error) *Definition {
	if err != nil {
		panic(err)
	}
	return d
}

// Name returns the name of the rule with kind k, or "EOF" or "Invalid".
// For a kind that d lacks, it returns a text such as "Kind(99)".
func (d *Definition) Name(k Kind) string {
	names := d.machine().Names()
	if int(k) >= len(names) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return names[k]
}

// Kind is the inverse of [Definition.Name]. It reports whether d has the name.
func (d *Definition) Kind(name string) (Kind, bool) {
	k, ok := d.machine().Kind(name)
	return Kind(k), ok
}

// Names returns the name of each kind, indexed by kind.
func (d *Definition) Names() []string { return slices.Clone(d.machine().Names()) }

// Sample returns a shortest text that scans as one token of kind k, and
// reports whether the rule is a literal, which has no other spelling apart from
// case. It prefers readable characters. For a kind with no rule, the text is empty.
func (d *Definition) Sample(k Kind) (text string, literal bool) { return d.machine().Sample(uint16(k)) }

// Match is the inverse of [Definition.Sample]. It returns the kinds that a text
// has as one whole token, in any state, in order. Skipped rules do not count,
// and trailing context may hold or not.
func (d *Definition) Match(text string) []Kind {
	var kinds []Kind
	for _, k := range d.machine().Kinds(text) {
		kinds = append(kinds, Kind(k))
	}
	return kinds
}
