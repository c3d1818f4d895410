package sentence

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lex/dfa"
)

// A speller finds texts for tokens, by random walks on the lexer's automaton.
type speller struct {
	lexer     *lex.Lexer
	automaton *dfa.Automaton
	rand      *rand.Rand
	sources   [][]dfa.State // by state: those that lead to it
	tokens    map[uint16]*spelling
	skips     []string // a shortest text of each skipped rule that keeps the lexer's state
}

// A spelling is what is known of one kind of token.
type spelling struct {
	exists     bool // some rule of the lexer matches it
	shortest   string
	literal    bool
	hasContext bool
	distance   []int // by state: the characters to the end of such a token, or -1
}

// alphabet is what walks choose from, the commoner characters more than once.
var alphabet = []rune(strings.Repeat("abcdefghijklmnopqrstuvwxyz", 4) + strings.Repeat("0123456789", 2) +
	"ABCDEFXYZ__  !\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~éλ")

func newSpeller(lexer *lex.Lexer, r *rand.Rand) *speller {
	a := lexer.Machine().Automaton()
	s := &speller{lexer, a, r, make([][]dfa.State, len(a.States)), map[uint16]*spelling{}, lexer.Machine().Skips()}
	for from := range dfa.State(len(a.States)) {
		for class := range dfa.Class(a.Alphabet.Size) {
			to := a.Step(from, class)
			if known := s.sources[to]; to != dfa.Dead && (len(known) == 0 || known[len(known)-1] != from) {
				s.sources[to] = append(known, from)
			}
		}
	}
	return s
}

func (s *speller) token(kind uint16) *spelling {
	if s.tokens[kind] != nil {
		return s.tokens[kind]
	}
	t := &spelling{distance: slices.Repeat([]int{-1}, len(s.sources)), literal: true}
	var queue []dfa.State
	for state, info := range s.automaton.States {
		for _, accept := range info.Accepts {
			if accept.Rule.Kind != kind || accept.Rule.Skip {
				continue
			}
			t.shortest, _ = s.lexer.Machine().Sample(accept.Rule.Kind)
			t.literal, t.hasContext = t.literal && accept.Rule.Literal, t.hasContext || accept.Context != nil
			t.exists = true
			t.distance[state], queue = 0, append(queue, dfa.State(state))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, from := range s.sources[queue[0]] {
			if t.distance[from] < 0 {
				t.distance[from], queue = t.distance[queue[0]]+1, append(queue, from)
			}
		}
	}
	s.tokens[kind] = t
	return t
}

// texts yields some texts that may be a token of a kind, in a mode that an opening
// text has entered. Some start with the context that the token before asks for.
func (s *speller) texts(kind uint16, mode *dfa.Mode, opening []byte, context string) iter.Seq[string] {
	return func(yield func(string) bool) {
		t := s.token(kind)
		start := s.automaton.States[mode.SubmodeFor(kind).Start].LineStart // it leads to the patterns with ^ too
		offer := func(text string) bool { return text == "" || yield(text) }
		if t.literal && !offer(t.shortest) {
			return
		}
		for range 3 {
			if !offer(s.walk(t, start, 1+s.rand.IntN(6))) {
				return
			}
		}
		at := start
		for _, r := range context {
			at = s.automaton.StepRune(at, r)
		}
		if context != "" && t.distance[at] >= 0 && !offer(context+s.walk(t, at, s.rand.IntN(6))) {
			return
		}
		if offer(t.shortest) && mode != s.lexer.Machine().Modes()[0] {
			if open := s.lexer.Machine().Probe(slices.Concat(opening, []byte(context))).OpenStates(); len(open) > 0 {
				offer(open[len(open)-1].Closer)
			}
		}
	}
}

// walk wanders for some characters, and then takes a shortest way to a token's end.
func (s *speller) walk(t *spelling, at dfa.State, length int) string {
	var text []rune
	for t.distance[at] > 0 || t.distance[at] == 0 && len(text) < length {
		fits := func(r rune) bool {
			distance := t.distance[s.automaton.StepRune(at, r)]
			return distance >= 0 && (len(text) < length || distance < t.distance[at])
		}
		r, found := s.pick(alphabet, fits)
		if !found && t.distance[at] > 0 {
			r, found = s.pick(s.automaton.Alphabet.Starts, fits)
		}
		if !found {
			break
		}
		text, at = append(text, r), s.automaton.StepRune(at, r)
	}
	return string(text)
}

// pick returns a random one of the characters that fit.
func (s *speller) pick(from []rune, fits func(rune) bool) (chosen rune, found bool) {
	count := 0
	for _, r := range from {
		if fits(r) {
			count++
			if s.rand.IntN(count) == 0 {
				chosen = r
			}
		}
	}
	return chosen, count > 0
}

// contexts returns texts of which one should do to follow a token.
func (s *speller) contexts(kind uint16) []string {
	all := []string{""}
	if s.token(kind).hasContext {
		all = append(all, "\n", "a", "0", " ")
		for _, rule := range s.lexer.Spec().Rules {
			all = append(all, rule.Literal, " "+rule.Literal)
		}
	}
	return all
}
