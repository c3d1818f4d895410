// Package lex is a grammar's own lexer: it turns text into the grammar's
// tokens, and adds those of layout. Generated lexers are held to its results,
// and fall back on it.
package lex

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	plexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/letlang-go/letc/internal/lex/dfa"
)

// MainState is the state in which a lexer starts.
const MainState = "main"

// A Spec describes a lexer. Its kinds are the grammar's numbers for its tokens.
type Spec struct {
	Rules  []Rule
	NoCase bool // literals match in any letter case

	// The kinds of the layout tokens. They are 0 without layout, and the last two may be.
	Newline, Indent, Dedent uint16

	Inserted uint16  // the token of "%insert ... after", or 0
	Traits   []Trait // by kind, and perhaps not of all; Compile adds the brackets that its rules spell
}

// A Trait is a set of facts about a kind of token.
type Trait uint8

// The traits. Those of brackets are set only under layout.
const (
	Closes     Trait = 1 << iota // it starts with a closing bracket
	Opens                        // it ends in an opening bracket
	OpensBrace                   // and that is "{"
	Inserts                      // "%insert ... after" lists it
)

// TraitOf returns the brackets of a token that has one spelling.
func TraitOf(literal string) Trait {
	var trait Trait
	if strings.IndexAny(literal, ")]}") == 0 {
		trait = Closes
	}
	switch {
	case strings.HasSuffix(literal, "{"):
		trait |= Opens | OpensBrace
	case strings.HasSuffix(literal, "("), strings.HasSuffix(literal, "["):
		trait |= Opens
	}
	return trait
}

// Trait returns the traits of a kind.
func (s *Spec) Trait(kind uint16) Trait {
	if int(kind) < len(s.Traits) {
		return s.Traits[kind]
	}
	return 0
}

// AddTrait gives a kind some more traits.
func (s *Spec) AddTrait(kind uint16, trait Trait) {
	if trait != 0 {
		s.Traits = append(s.Traits, make([]Trait, max(0, int(kind)+1-len(s.Traits)))...)
		s.Traits[kind] |= trait
	}
}

// A Rule is one pattern or literal in one state, or else an inclusion.
type Rule struct {
	State   string // empty stands for "main"
	Kind    uint16 // 0 for a skip with no name, and for an inclusion
	Pattern string // in package scan's syntax; or empty
	Literal string // the fixed text, if there is no pattern
	Skip    bool
	Push    string // the state that a match enters, or empty
	Pop     bool   // a match goes back to the state before, if there is one
	Include string // the state whose rules stand here, or empty
}

// name returns participle's name for a rule, in which a small letter means a skip.
func (r Rule) name() string {
	if r.Skip {
		return "skip" + strconv.Itoa(int(r.Kind))
	}
	return "Token" + strconv.Itoa(int(r.Kind))
}

// participle returns the rules in participle's form, and for each of them its index in s.Rules.
func (s Spec) participle() (plexer.Rules, map[string][]int) {
	rules, origins := plexer.Rules{}, map[string][]int{}
	for i, r := range s.Rules {
		rule := plexer.Rule{Name: r.name(), Pattern: r.Pattern}
		if r.Pattern == "" {
			rule.Pattern = s.pattern(r.Literal)
		}
		switch {
		case r.Include != "":
			rule = plexer.Include(modeName(r.Include))
		case r.Push != "":
			rule.Action = plexer.Push(modeName(r.Push))
		case r.Pop:
			rule.Action = plexer.Pop()
		}
		mode := modeName(r.State)
		rules[mode], origins[mode] = append(rules[mode], rule), append(origins[mode], i)
	}
	return rules, origins
}

// pattern returns the pattern of a literal. An ASCII letter has two cases, so
// that neither a long s nor the Kelvin sign spells a keyword.
func (s Spec) pattern(literal string) string {
	if !s.NoCase {
		return regexp.QuoteMeta(literal)
	}
	var out strings.Builder
	for _, r := range literal {
		if r < utf8.RuneSelf && unicode.IsLetter(r) {
			fmt.Fprintf(&out, "[%c%c]", unicode.ToUpper(r), unicode.ToLower(r))
		} else {
			fmt.Fprintf(&out, "(?i:%s)", regexp.QuoteMeta(string(r)))
		}
	}
	return out.String()
}

// modeName swaps the two names for the first state, so that a grammar may use either.
func modeName(state string) string {
	switch state {
	case "", MainState:
		return dfa.RootMode
	case dfa.RootMode:
		return MainState
	}
	return state
}
