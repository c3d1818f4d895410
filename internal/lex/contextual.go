package lex

// This file decides on the tokens of %contextual, for both lexers. Where one may
// start, the lexer finds the match of the ordinary rules, its rival. It then tries
// each contextual token that the parser admits, and takes the longest match. It asks
// before it tries, so a long match is never thrown away, and the time stays linear.
//
// The parser can answer only once it has read every token so far, so the lexer must
// end its batch first. Generated code spares that wherever the token before settles
// the matter on a correct text: see [Spec.Follows].

import (
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr/flat"
)

// A Candidate is a contextual token in one state of the lexer.
type Candidate struct {
	Kind          uint16
	First, Second Set // the bytes that a match may have there; Second has all if a match may end before it
}

// A Set has a bit for each of some small numbers.
type Set string

// NewSet returns the set of the numbers below a size that pass a test.
func NewSet(size int, has func(int) bool) Set {
	bits := make([]byte, (size+7)/8)
	for i := range size {
		if has(i) {
			bits[i/8] |= 1 << (i % 8)
		}
	}
	return Set(bits)
}

// Has reports whether s holds a number.
func (s Set) Has(i uint) bool { return i/8 < uint(len(s)) && s[i/8]>>(i%8)&1 != 0 }

// Candidates returns a candidate for each part of a mode.
func Candidates(a *dfa.Automaton, mode *dfa.Mode) []Candidate {
	var all []Candidate
	for _, part := range mode.Parts {
		var first, second [256]bool
		start := a.States[part.Start].LineStart // it leads to more than Start does
		for r := range rune(len(first)) {
			after := a.StepRune(start, r)
			first[r] = after != dfa.Dead
			if r >= utf8.RuneSelf {
				first[r], second[r] = leadsWide(a, start), true
			} else if after != dfa.Dead {
				for next := range rune(utf8.RuneSelf) {
					second[next] = second[next] || a.States[after].Accepts != nil || a.StepRune(after, next) != dfa.Dead
				}
			}
		}
		all = append(all, Candidate{
			Kind:   part.Kind(),
			First:  NewSet(len(first), func(b int) bool { return first[b] }),
			Second: NewSet(len(second), func(b int) bool { return second[b] }),
		})
	}
	return all
}

func leadsWide(a *dfa.Automaton, from dfa.State) bool {
	to, same := a.SoleTarget(from, a.Alphabet.Wide())
	return to != dfa.Dead || !same
}

// mayStart reports whether c may match at the start of a text, by its first two bytes.
func (c *Candidate) mayStart(text string) bool {
	return c.First.Has(uint(text[0])) && (len(text) == 1 || text[0] >= utf8.RuneSelf || c.Second.Has(uint(text[1])))
}

// What a contest comes to, if no candidate wins. A candidate is 1 more than its index.
const (
	rivalWins = 0
	mustWait  = -1 // for the parser
	failed    = -2 // as a ReadFunc does
)

// A trial returns the match of a candidate or of the rival. Its kind is 0 if it is
// skipped, and it is empty if there is none. A trial reports false if it gives up.
type trial func(contestant int) (flat.Token, bool)

// contest decides which rules match at an offset, and first appends the empty
// tokens that the parser must read to say so. With exact, it always asks the parser.
func (r *Reader) contest(tokens []flat.Token, offset int, candidates []Candidate, try trial, exact bool) ([]flat.Token, int) {
	text, count := r.Text[offset:], 0
	for i := range candidates {
		if candidates[i].mayStart(text) {
			count++
		}
	}
	if count == 0 {
		return tokens, rivalWins
	}
	rival, ok := try(rivalWins)
	isSkip := rival.Kind == 0 && rival.Start < rival.End
	switch {
	case !ok:
		return nil, failed
	case isSkip && r.Line >= 0: // the parser must not see layout tokens for a line that may have none
		return tokens, rivalWins
	}
	if tokens = r.AddEmpty(tokens, offset); tokens == nil {
		return nil, failed
	}

	before, gap := r.Last(tokens).Kind, r.gap(tokens, offset)
	var parser flat.Context = r.Context
	if r.guess = (guess{r.Spec, before}); r.Context == nil {
		parser = &r.guess
	} else if len(tokens) > r.first {
		if exact || !r.guess.settles(candidates, text, rival.Kind, isSkip, gap) {
			return tokens, mustWait
		}
		parser = &r.guess
	}
	winner, end := rivalWins, rival.End
	for i := range candidates {
		c := &candidates[i]
		if !c.mayStart(text) || !admits(parser, c.Kind, rival.Kind, isSkip, gap) {
			continue
		}
		match, ok := try(i + 1)
		if !ok {
			return nil, failed
		}
		if match.Start < match.End && (match.End > end || match.End == end && winner == rivalWins) {
			winner, end = i+1, match.End
		}
	}
	return tokens, winner
}

// admits reports whether a contextual token may match. The rival's kind is 0 unless it is a token.
func admits(parser flat.Context, kind, rival uint16, isSkip bool, gap flat.Gap) bool {
	rivalStands := func() bool { return isSkip || rival != 0 && parser.Takes(rival, gap) }
	if _, isGuess := parser.(*guess); isGuess && rivalStands() {
		return false // in doubt, the ordinary rules hold
	}
	return parser.Takes(kind, gap) || parser.TakesAfterInsertion(kind, gap) && !rivalStands()
}

// A guess stands in for the parser. It takes whatever may follow the token before, anywhere in the grammar.
type guess struct {
	spec   *Spec
	before uint16
}

func (g *guess) Takes(kind uint16, _ flat.Gap) bool { return g.spec.follows(g.before, kind) }

func (g *guess) TakesAfterInsertion(kind uint16, gap flat.Gap) bool {
	s := g.spec
	return s.InsertedBefore != 0 && (gap == flat.LineEnd || s.Trait(kind)&InsertsBefore != 0) &&
		s.follows(g.before, s.InsertedBefore) && s.follows(s.InsertedBefore, kind)
}

// settles reports whether the parser agrees with g, or else refuses the next token
// either way. That is so if at most one of the contestants may follow at all.
func (g *guess) settles(candidates []Candidate, text string, rival uint16, isSkip bool, gap flat.Gap) bool {
	mayFollow := func(kind uint16) bool { return g.Takes(kind, gap) || g.TakesAfterInsertion(kind, gap) }
	count := 0
	if isSkip || rival != 0 && mayFollow(rival) {
		count++
	}
	for i := range candidates {
		if c := &candidates[i]; c.mayStart(text) && mayFollow(c.Kind) {
			count++
		}
	}
	return count <= 1
}

func (s *Spec) follows(before, kind uint16) bool {
	return int(before) >= len(s.Follows) || s.Follows[before].Has(uint(kind))
}

// Contest is how generated code decides on contextual tokens at an offset. That code
// numbers its entries: the ordinary rules of the state have the given one, and the
// candidates the next. Contest runs scan from some of them, and returns the one that
// wins. It returns 0 if the call must end: for the parser to read on, or, if the
// tokens are nil, for failure.
func (r *Reader) Contest(tokens []flat.Token, offset int, candidates []Candidate, scan ReadFunc, entry int) ([]flat.Token, int) {
	try := func(contestant int) (flat.Token, bool) { return r.tryEntry(scan, entry+contestant, offset) }
	tokens, winner := r.contest(tokens, offset, candidates, try, false)
	if winner < 0 {
		return tokens, 0
	}
	return tokens, entry + winner
}

// tryEntry has generated code find one match, on a reader of its own.
func (r *Reader) tryEntry(scan ReadFunc, entry, offset int) (flat.Token, bool) {
	if r.trial == nil {
		r.trial = new(trialReader)
	}
	t, out := &r.trial.Reader, &r.trial.out
	t.Spec, t.Text, t.Batch, t.Bare, t.Line = r.Spec, r.Text, 1, true, -1
	t.Entry, t.Offset, t.Mode, t.Wasted, t.previous = entry, offset, r.Mode, r.Wasted, flat.Token{}
	top := max(0, len(r.Outer)-1)
	t.Outer, t.Words = append(t.Outer[:0], r.Outer[top:]...), append(t.Words[:0], r.Words[min(top, len(r.Words)):min(top+1, len(r.Words))]...)
	out.Tokens, out.Skipped = out.Tokens[:0], out.Skipped[:0]
	ok := scan(t, out)
	r.Wasted, t.Text = t.Wasted, ""
	return flat.Token{Start: int32(offset), End: int32(t.Offset), Kind: t.previous.Kind}, ok
}

type trialReader struct {
	Reader
	out flat.Stream
}

// NoMatch ends generated code that has read from one offset to another, and found no
// match. That is an error, except in a trial.
func (r *Reader) NoMatch(start, end int) bool {
	r.Wasted += end - start
	return r.Entry != 0 && !r.IsWasteful()
}

// IsWasteful reports whether generated code must give up, to stay linear.
func (r *Reader) IsWasteful() bool { return r.Wasted > 4*len(r.Text) }
