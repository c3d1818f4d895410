// Package lex is a grammar's own lexer: it turns text into the grammar's
// tokens, and adds those of layout. Its [Lexer] is called the plain lexer:
// generated lexers must give the same results, and fall back on it.
package lex

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr/flat"
)

// MainState is the state in which a lexer starts.
const MainState = "main"

// A Spec describes a lexer. Its kinds are the grammar's numbers for its tokens.
type Spec struct {
	Rules  []Rule
	NoCase bool // literals match in any letter case

	// The kinds of the layout tokens. They are 0 without layout, and the last two may be.
	Newline, Indent, Dedent uint16

	Inserted       uint16  // the token of "%insert ... after", or 0
	InsertedBefore uint16  // that of "%insert ... before", which the parser puts in; or 0
	Traits         []Trait // by kind, and perhaps not of all; Compile adds the brackets that its rules spell

	// Follows holds the kinds that may come after each kind in a correct text, and
	// at 0 those that may come first. It serves contextual tokens. If nil, any may.
	Follows []flat.Set
}

// A Trait is a set of facts about a kind of token.
type Trait uint8

// The traits. Those of brackets are set only under layout.
const (
	Closes        Trait = 1 << iota // it starts with a closing bracket
	Opens                           // it ends in an opening bracket
	OpensBrace                      // and that is "{"
	Inserts                         // "%insert ... after" lists it
	InsertsBefore                   // "%insert ... before" lists it
	Contextual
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

// decls returns the rules as package dfa takes them, and the names of their states.
func (s Spec) decls() (decls []dfa.Decl, states []string) {
	states = []string{MainState}
	for _, r := range s.Rules {
		d := dfa.Decl{
			Mode: cmp.Or(r.State, MainState), Name: "Token" + strconv.Itoa(int(r.Kind)), Kind: r.Kind, Pattern: r.Pattern,
			Skip: r.Skip, Push: r.Push, Pop: r.Pop, Include: r.Include, Contextual: !r.Skip && s.Trait(r.Kind)&Contextual != 0,
		}
		if r.Skip {
			d.Name = "skip" + strconv.Itoa(int(r.Kind))
		}
		if r.Pattern == "" {
			d.Pattern = s.pattern(r.Literal)
		}
		decls = append(decls, d)
		if !slices.Contains(states, d.Mode) {
			states = append(states, d.Mode)
		}
	}
	return decls, states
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
