package lex

// This file decides on the tokens of %contextual, for both lexers. Where one may start,
// the lexer first matches the ordinary rules. It then tries each contextual token that the
// parser can take, and keeps the longest match. It asks the parser before it tries a
// token, so a long match is never thrown away, and the time stays linear.
//
// The parser can answer only once it has read every token so far, so the lexer must
// end its batch first. Generated code avoids that wherever the previous token alone
// decides: see [Spec.Follows].

import (
	"slices"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr/flat"
)

// A Candidate is a contextual token in one state of the lexer.
type Candidate struct {
	Kind          uint16
	First, Second flat.Set // the bytes that may come first and second in a match; any may be second after a match of one byte
}

// Candidates returns a candidate for each submode of a mode.
func Candidates(a *dfa.Automaton, mode *dfa.Mode) []Candidate {
	var all []Candidate
	for _, submode := range mode.Submodes {
		start := a.States[submode.Start].LineStart // it also leads to the patterns with ^
		wide, isSole := a.SoleTarget(start, a.Alphabet.Wide())
		first := func(b int) bool {
			if b >= utf8.RuneSelf {
				return wide != dfa.Dead || !isSole
			}
			return a.StepRune(start, rune(b)) != dfa.Dead
		}
		second := func(b int) bool {
			return b >= utf8.RuneSelf || slices.ContainsFunc(a.Alphabet.ASCII[:], func(c dfa.Class) bool {
				after := a.Step(start, c)
				return a.States[after].Accepts != nil || a.StepRune(after, rune(b)) != dfa.Dead
			})
		}
		all = append(all, Candidate{submode.Kind(), flat.NewSet(256, first), flat.NewSet(256, second)})
	}
	return all
}

// mayStart reports whether c may match at the start of a text, by its first two bytes.
func (c *Candidate) mayStart(text string) bool {
	return c.First.Has(uint(text[0])) && (len(text) == 1 || text[0] >= utf8.RuneSelf || c.Second.Has(uint(text[1])))
}

// The results of chooseRules, other than a candidate, which is its index plus 1.
const (
	ordinaryRules = 0
	MustWait      = -1 // the call must end, so that the parser can read on
	Undecided     = -2 // a trial gave up
)

// A trial returns the match of a candidate or of the ordinary rules, and does not consume it.
// Its kind is 0 if it is skipped, and it is empty if there is none. A trial reports false if it gives up.
type trial func(choice int) (flat.Token, bool)

// chooseRules decides which rules match at an offset. It first appends the layout and inserted
// tokens that go before the match, and returns nil tokens if the indentation is wrong.
// With alwaysAsk, it does not let the previous token decide in place of the parser.
func (r *Reader) chooseRules(tokens []flat.Token, offset int, candidates []Candidate, try trial, alwaysAsk bool) ([]flat.Token, int) {
	text := r.Text[offset:]
	if !slices.ContainsFunc(candidates, func(c Candidate) bool { return c.mayStart(text) }) {
		return tokens, ordinaryRules
	}
	ordinary, ok := try(ordinaryRules)
	isSkip := ordinary.Kind == 0 && ordinary.Start < ordinary.End
	switch {
	case !ok:
		return tokens, Undecided
	case isSkip && r.Line >= 0: // the parser must not see layout tokens for a line that may have none
		return tokens, ordinaryRules
	}
	tokens = r.AddEmpty(tokens, offset)
	if tokens == nil {
		return nil, MustWait
	}

	gap, parser := r.gap(tokens, offset), r.Context
	r.followTable = followTable{r.Spec, r.Last(tokens).Kind}
	switch {
	case parser != nil && len(tokens) == r.first: // it has read every token
	case parser == nil, !alwaysAsk && r.followTable.settles(candidates, text, ordinary.Kind, isSkip, gap):
		parser = &r.followTable
	default:
		return tokens, MustWait
	}
	winner, end := ordinaryRules, ordinary.End
	for i := range candidates {
		c := &candidates[i]
		if !c.mayStart(text) || !admits(parser, c.Kind, ordinary.Kind, isSkip, gap) {
			continue
		}
		match, ok := try(i + 1)
		if !ok {
			return tokens, Undecided
		}
		if match.Start < match.End && (match.End > end || match.End == end && winner == ordinaryRules) {
			winner, end = i+1, match.End
		}
	}
	return tokens, winner
}

// admits reports whether a contextual token may match. The ordinary kind is 0 unless that match is a token.
func admits(parser flat.Context, kind, ordinary uint16, isSkip bool, gap flat.Gap) bool {
	ordinaryFits := func() bool { return isSkip || ordinary != 0 && parser.Takes(ordinary, gap) }
	if _, isTable := parser.(*followTable); isTable && ordinaryFits() {
		return false // in doubt, the ordinary rules hold
	}
	return parser.Takes(kind, gap) || parser.TakesAfterInsertion(kind, gap) && !ordinaryFits()
}

// A followTable stands in for the parser. It takes whatever may follow the previous token, anywhere in the grammar.
type followTable struct {
	spec   *Spec
	before uint16
}

func (g *followTable) Takes(kind uint16, _ flat.Gap) bool { return g.spec.follows(g.before, kind) }

func (g *followTable) TakesAfterInsertion(kind uint16, gap flat.Gap) bool {
	s := g.spec
	return s.InsertedBefore != 0 && (gap == flat.LineEnd || s.Trait(kind)&InsertsBefore != 0) &&
		s.follows(g.before, s.InsertedBefore) && s.follows(s.InsertedBefore, kind)
}

// settles reports whether at most one of the possible matches may follow at all. The
// parser would then either agree with g, or refuse the next token whichever it is.
func (g *followTable) settles(candidates []Candidate, text string, ordinary uint16, isSkip bool, gap flat.Gap) bool {
	mayFollow := func(kind uint16) bool { return g.Takes(kind, gap) || g.TakesAfterInsertion(kind, gap) }
	count := 0
	if isSkip || ordinary != 0 && mayFollow(ordinary) {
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
