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
// letters would cost a mispredicted branch, and much code.
// If another rule matches a keyword anyway, as one for names does, the scanner
// runs that rule and then looks the text up, with no branch: a hash of its first
// eight bytes leads to the one keyword that it may be. Longer keywords, and those
// that share a slot, are left to a switch statement.

// A keywordTable holds the keywords of one mode.
type keywordTable struct {
	Keywords   []keyword
	Slots      map[int]int // inSwitch, or else 2 more than an index in Keywords; a free slot is 0
	Size       int         // of the array of slots
	Multiplier uint64
	Shift      int
}

const inSwitch = 1

type keyword struct {
	Text       string // in small letters, if case does not matter
	Kind       uint16
	Head, Mask uint64 // its first eight bytes, and the bits of them that count
}

func newKeyword(text string, kind uint16, noCase bool) keyword {
	w := keyword{Text: text, Kind: kind}
	if noCase {
		w.Text = strings.ToLower(text)
	}
	for i, b := range []byte(w.Text[:min(len(text), 8)]) {
		mask := byte(0xff)
		if noCase && unicode.IsLetter(rune(b)) {
			mask &^= 'a' - 'A'
		}
		w.Head |= uint64(b&mask) << (8 * i)
		w.Mask |= uint64(mask) << (8 * i)
	}
	return w
}

// A strippedLexer is a lexer without the keywords that can be looked up.
type strippedLexer struct {
	*lex.Lexer
	tables  []*keywordTable
	lookups map[dfa.State]*keywordTable // for each state in which a keyword may end
}

var wordLike = regexp.MustCompile(`^\w[\w-]+$`)

func stripKeywords(full *lex.Lexer) strippedLexer {
	removed := map[int]bool{} // the rules to take out
	for i, r := range full.Spec().Rules {
		if r.Pattern == "" && wordLike.MatchString(r.Literal) && !r.Skip && !r.Pop && r.Push == "" && new(full.Spec()).Trait(r.Kind)&lex.Contextual == 0 {
			removed[i] = true
		}
	}
	for len(removed) > 0 {
		size := len(removed)
		r, ok := strip(full, removed)
		if !ok {
			break
		}
		if len(removed) == size {
			return r
		}
	}
	return strippedLexer{Lexer: full}
}

// strip takes a set of rules out of a lexer. If no other rule then matches one of those
// keywords, it deletes that from the set, and the caller must try again.
func strip(full *lex.Lexer, removed map[int]bool) (strippedLexer, bool) {
	rules, spec := full.Spec().Rules, full.Spec()
	spec.Rules = nil
	for i, r := range rules {
		if !removed[i] {
			spec.Rules = append(spec.Rules, r)
		}
	}
	l, err := lex.Compile(spec)
	if err != nil { // a state had only keywords
		return strippedLexer{}, false
	}
	r := strippedLexer{Lexer: l, lookups: map[dfa.State]*keywordTable{}}
	for m, mode := range full.Machine().Modes() {
		table := &keywordTable{}
		for _, i := range slices.Sorted(maps.Keys(removed)) {
			before := endsOf(full, mode, rules[i].Literal)
			wins := func(s dfa.State) bool { return plainRule(full, s) != nil && acceptsRule(full, s, i) }
			after := endsOf(l, l.Machine().Modes()[m], rules[i].Literal)
			switch {
			case all(before, wins) && all(after, r.canReplaceKeyword):
				table.Keywords = append(table.Keywords, newKeyword(rules[i].Literal, rules[i].Kind, spec.NoCase))
				for _, s := range after {
					r.lookups[s] = table
				}
			case slices.ContainsFunc(before, func(s dfa.State) bool { return acceptsRule(full, s, i) }):
				delete(removed, i)
			}
		}
		if table.Keywords != nil {
			table.findHash()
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

// canReplaceKeyword reports whether a match that ends in a state differs from a keyword's only in its kind.
func (r strippedLexer) canReplaceKeyword(s dfa.State) bool {
	rule := plainRule(r.Lexer, s)
	return rule != nil && !rule.Skip && !rule.Pop && rule.Push == nil
}

// findHash fills the slots, with the multiplier that makes the fewest keywords collide.
func (t *keywordTable) findHash() {
	const tries, slotsPerKeyword = 256, 8
	width := bits.Len(uint(slotsPerKeyword * len(t.Keywords)))
	t.Size, t.Shift = 1<<width, 64-width
	random := rand.NewPCG(1, 2)
	for try := 0; try < tries && len(t.Slots) < len(t.Keywords); try++ {
		multiplier, slots := random.Uint64()|1, map[int]int{}
		for i, w := range t.Keywords {
			key := (w.Head | 0x20*everyByte) << (64 - 8*min(len(w.Text), 8))
			slot := int((key ^ key>>32) * multiplier >> t.Shift)
			if slots[slot] != 0 || len(w.Text) > 8 {
				slots[slot] = inSwitch
			} else {
				slots[slot] = i + 2
			}
		}
		if len(slots) > len(t.Slots) {
			t.Multiplier, t.Slots = multiplier, slots
		}
	}
}

// Longest returns the size of the longest keyword.
func (t *keywordTable) Longest() int {
	return len(slices.MaxFunc(t.Keywords, func(a, b keyword) int { return len(a.Text) - len(b.Text) }).Text)
}

// writeLookup writes the code that gives a match its kind: a keyword's, or else the given one.
func (w *scanner) writeLookup(t *keywordTable, kind uint16) {
	w.printf(`if start+8 <= n {
		s, size := text[start:start+8], i-start
		head := %[8]s
		key := (head | 0x2020202020202020) << ((64 - 8*min(size, 8)) %% 64)
		if slot := %[1]sScanSlots%[2]d[(key^key>>32)*%#[3]x>>%[4]d]; slot != %[5]d {
			keyword := &%[1]sScanKeywords%[2]d[slot]
			differs := head&keyword.mask ^ keyword.head | uint64(size^uint(keyword.size))
			kind = keyword.kind ^ (keyword.kind^%[6]d)&uint16(int64(differs|-differs)>>63)
			goto %[7]s
		}
	}
	kind = %[1]sScanKeyword%[2]d(text[start:i], %[6]d)`, w.Prefix, slices.Index(w.tables, t), t.Multiplier, t.Shift, inSwitch, kind, w.use("emit"), wordOfS)
}
