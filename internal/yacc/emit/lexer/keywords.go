package lexer

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lex/dfa"
)

// This file takes keywords out of the automaton. A state for each of their
// letters would cost a branch that the processor guesses wrong, and much code.
// If another rule matches a keyword anyway, as one for names does, the scanner
// runs that rule and then looks the text up in a hash table.

// A wordTable holds the keywords of one mode, by open addressing.
type wordTable struct {
	Words      []word
	Slots      []int // 0 if free, and else 1 more than an index in Words
	Multiplier uint64
	Shift      int
}

type word struct {
	Text string // in small letters, if case does not matter
	Kind uint16
}

// A reduction is a lexer without the keywords that can be looked up.
type reduction struct {
	*lex.Lexer
	tables  []*wordTable
	lookups map[dfa.State]*wordTable // for each state in which a keyword may end
}

var wordLike = regexp.MustCompile(`^\w[\w-]+$`)

func reduce(full *lex.Lexer) reduction {
	out := map[int]bool{} // the rules to take out
	for i, r := range full.Spec().Rules {
		if r.Pattern == "" && wordLike.MatchString(r.Literal) && !r.Skip && !r.Pop && r.Push == "" && new(full.Spec()).Trait(r.Kind)&lex.Contextual == 0 {
			out[i] = true
		}
	}
	for len(out) > 0 {
		size := len(out)
		r, ok := reduceBy(full, out)
		if !ok {
			break
		}
		if len(out) == size {
			return r
		}
	}
	return reduction{Lexer: full}
}

// reduceBy takes some rules out of a lexer. It deletes from the set those that
// no other rule then stands in for, in which case its result is not to be used.
func reduceBy(full *lex.Lexer, out map[int]bool) (reduction, bool) {
	rules, spec := full.Spec().Rules, full.Spec()
	spec.Rules = nil
	for i, r := range rules {
		if !out[i] {
			spec.Rules = append(spec.Rules, r)
		}
	}
	l, err := lex.Compile(spec)
	if err != nil { // a state had only keywords
		return reduction{}, false
	}
	r := reduction{Lexer: l, lookups: map[dfa.State]*wordTable{}}
	for m, mode := range full.Machine().Modes() {
		table := &wordTable{}
		for _, i := range slices.Sorted(maps.Keys(out)) {
			before := endsOf(full, mode, rules[i].Literal)
			wins := func(s dfa.State) bool { return plainRule(full, s) != nil && acceptsRule(full, s, i) }
			after := endsOf(l, l.Machine().Modes()[m], rules[i].Literal)
			switch {
			case all(before, wins) && all(after, r.standsIn):
				table.Words = append(table.Words, word{spelling(spec, rules[i].Literal), rules[i].Kind})
				for _, s := range after {
					r.lookups[s] = table
				}
			case slices.ContainsFunc(before, func(s dfa.State) bool { return acceptsRule(full, s, i) }):
				delete(out, i)
			}
		}
		if table.Words != nil {
			table.place()
			r.tables = append(r.tables, table)
		}
	}
	return r, true
}

func all(states []dfa.State, test func(dfa.State) bool) bool {
	return !slices.ContainsFunc(states, func(s dfa.State) bool { return !test(s) })
}

// endsOf returns the states that the spellings of a literal lead to.
func endsOf(l *lex.Lexer, mode *dfa.Mode, literal string) []dfa.State {
	a := l.Machine().Automaton()
	states := []dfa.State{mode.Start, a.States[mode.Start].LineStart}
	for _, r := range literal {
		var next []dfa.State
		for _, s := range states {
			next = append(next, a.StepRune(s, r))
			if l.Spec().NoCase {
				next = append(next, a.StepRune(s, unicode.ToLower(r)), a.StepRune(s, unicode.ToUpper(r)))
			}
		}
		slices.Sort(next)
		states = slices.Compact(next)
	}
	return states
}

// plainRule returns the rule of a whole token that ends in a state, whatever follows; or nil.
func plainRule(l *lex.Lexer, s dfa.State) *dfa.Rule {
	info := l.Machine().Automaton().States[s]
	if info.Accepts == nil || info.HasContext() || info.Accepts[0].IsOpener() {
		return nil
	}
	return info.Accepts[0].Rule
}

func acceptsRule(l *lex.Lexer, s dfa.State, index int) bool {
	return slices.ContainsFunc(l.Machine().Automaton().States[s].Accepts, func(a *dfa.Accept) bool { return a.Rule.Index == index })
}

// standsIn reports whether a match that ends in a state differs from a keyword's only in its kind.
func (r reduction) standsIn(s dfa.State) bool {
	rule := plainRule(r.Lexer, s)
	return rule != nil && !rule.Skip && !rule.Pop && rule.Push == nil
}

func spelling(spec lex.Spec, literal string) string {
	if spec.NoCase {
		return strings.ToLower(literal)
	}
	return literal
}

// Taken returns the slots that hold a word.
func (t *wordTable) Taken() []int {
	var taken []int
	for slot, word := range t.Slots {
		if word != 0 {
			taken = append(taken, slot)
		}
	}
	return taken
}

// place fills the slots, with the multiplier that makes the fewest words collide.
func (t *wordTable) place() {
	const tries, slotsPerWord = 64, 6
	width := bits.Len(uint(slotsPerWord * len(t.Words)))
	t.Shift = 64 - width
	random, fewest := rand.NewPCG(1, 2), -1
	for range tries {
		multiplier, slots, collisions := random.Uint64()|1, make([]int, 1<<width), 0
		for i, w := range t.Words {
			slot := int(wordKey(w.Text) * multiplier >> t.Shift)
			for ; slots[slot] != 0; collisions++ {
				slot = (slot + 1) % len(slots)
			}
			slots[slot] = i + 1
		}
		if fewest < 0 || collisions < fewest {
			t.Multiplier, t.Slots, fewest = multiplier, slots, collisions
		}
	}
}

// wordKey must agree with the function that looks a word up, in scan.go.tmpl.
func wordKey(w string) uint64 {
	n := len(w)
	return uint64(w[0]) | uint64(w[1])<<8 | uint64(w[n-2])<<16 | uint64(w[n-1])<<24 | uint64(w[n/2])<<32 | 0x2020202020 | uint64(n)<<40
}
