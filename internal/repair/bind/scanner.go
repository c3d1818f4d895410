// Package bind finds out how a grammar's tokens are spelt, from the rules of a
// scanner or by asking a lexer that was written by hand.
package bind

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/repair/lang"
)

// Exactly takes the texts of a spec's terminals from its scanner, by its RuleKinds.
func Exactly(s *lang.Spec) {
	rules := make([][]uint16, len(s.Terminals))
	for rule, kind := range s.RuleKinds {
		rules[kind] = append(rules[kind], uint16(rule))
	}
	for kind, own := range rules {
		if t := &s.Terminals[kind]; t.Used && len(own) > 0 {
			adoptAll(t, s.Scanner, own)
		}
	}
}

// A Rule says which tokens the matches of one of a scanner's rules are.
type Rule struct {
	byText  map[string]lang.Kind
	anyCase map[string]lang.Kind // by the text in lower case, for a list of words or a rule that ignores case
	Kind    lang.Kind            // of any other text
}

// KindOf returns the token that a match is.
func (r *Rule) KindOf(text string) lang.Kind {
	kind, found := r.byText[text]
	if !found && len(r.anyCase) > 0 {
		kind, found = r.anyCase[strings.ToLower(text)]
	}
	if !found {
		return r.Kind
	}
	return kind
}

// ByName matches the rules of a spec's scanner to its tokens by their names and
// spellings. The error lists those on either side that have no match.
func ByName(s *lang.Spec) ([]Rule, error) {
	names := s.Scanner.Names()
	rules, named := make([]Rule, len(names)), map[string]uint16{}
	for i, name := range names {
		if first, _ := utf8.DecodeRuneInString(name); i < dfa.FirstRule || !unicode.IsLower(first) {
			rules[i].Kind = lang.Invalid
		}
		if i >= dfa.FirstRule && rules[i].Kind != 0 {
			named[fold(name)] = uint16(i)
		}
	}
	var unnamed []lang.Kind
	for kind := lang.First; int(kind) < len(s.Terminals); kind++ {
		if rule, found := named[fold(s.Terminals[kind].Declared)]; found {
			rules[rule].Kind = kind
			adopt(&s.Terminals[kind], s.Scanner, rule)
		} else {
			unnamed = append(unnamed, kind)
		}
	}
	var faults []error
	for _, kind := range unnamed {
		// A token that no rule uses only names a precedence.
		if t := &s.Terminals[kind]; !spell(rules, s.Scanner, t.Text, kind) && t.Used && !s.IsLayout(kind) {
			faults = append(faults, fmt.Errorf("lalr: no rule of the scanner yields the grammar's token %s", t.Declared))
		}
	}
	for i, r := range rules {
		s.RuleKinds = append(s.RuleKinds, r.Kind)
		if i >= dfa.FirstRule && r.Kind == lang.Invalid && r.byText == nil {
			faults = append(faults, fmt.Errorf("lalr: the grammar has no token for the scanner's rule %s", names[i]))
		}
	}
	return rules, errors.Join(faults...)
}

// spell has the rules that match a spelling yield its token, and reports whether
// there are any. Rules in several states may match it. Those with no token of
// their own are then preferred, and failing them, those that take no prose.
func spell(rules []Rule, scanner *dfa.Machine, text string, kind lang.Kind) bool {
	matching := scanner.Kinds(text)
	prefer := func(fits func(uint16) bool) {
		if slices.ContainsFunc(matching, fits) {
			matching = slices.DeleteFunc(matching, func(rule uint16) bool { return !fits(rule) })
		}
	}
	prose, longer := scanner.Kinds(text+" "+text), scanner.Kinds(text+text)
	prefer(func(rule uint16) bool { return rules[rule].Kind == lang.Invalid })
	prefer(func(rule uint16) bool { return !slices.Contains(prose, rule) })
	for _, rule := range matching {
		r := &rules[rule]
		if _, literal := scanner.Sample(rule); literal && r.Kind == lang.Invalid {
			r.Kind = kind
			continue
		}
		if r.byText == nil {
			r.byText, r.anyCase = map[string]lang.Kind{}, map[string]lang.Kind{}
		}
		r.byText[text] = kind
		if text == "\n" {
			r.byText["\r\n"], r.byText["\r"] = kind, kind
		}
		if r.Kind == lang.Invalid && !slices.Contains(longer, rule) || scanner.FoldsCase(rule) {
			r.anyCase[strings.ToLower(text)] = kind
		}
	}
	return len(matching) > 0
}

// adopt takes a token's spelling or sample from its rule.
func adopt(t *lang.Terminal, scanner *dfa.Machine, rule uint16) {
	sample, literal := scanner.Sample(rule)
	isSpelt := slices.Contains(scanner.Kinds(t.Text), rule)
	switch {
	case literal && t.Name == t.Declared:
		t.Spell(sample)
	case isSpelt && (literal || fold(t.Text) != fold(t.Declared)):
		// The display name is a spelling: in some case, or one of a few, as "!=" is of `!=|<>`.
	default:
		if t.Literal { // a description in one word, as in %token NUM "number"
			t.Name = t.Text
		}
		t.Text, t.Literal = sample, literal
	}
}

// adoptAll is like adopt for a token of one rule or more. It is a literal only if they all are.
func adoptAll(t *lang.Terminal, scanner *dfa.Machine, rules []uint16) {
	for _, rule := range rules {
		if sample, literal := scanner.Sample(rule); !literal && sample != "" {
			adopt(t, scanner, rule)
			return
		}
	}
	if !t.Literal || !slices.ContainsFunc(scanner.Kinds(t.Text), func(rule uint16) bool { return slices.Contains(rules, rule) }) {
		adopt(t, scanner, rules[0])
	}
	for _, rule := range rules {
		if sample, _ := scanner.Sample(rule); !strings.EqualFold(sample, t.Text) && sample != "" {
			t.Variants = append(t.Variants, sample)
		}
	}
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
