package dfa

import (
	"errors"
	"maps"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// This file holds trailing context: (?=...) and (?!...) at the end of a pattern.
//
// Each context has an automaton of its own, which runs where a match would end.
// That alone could be quadratic, as for `a(?=a*b)`. So once a run grows long,
// one pass from the end of the text settles that context for every offset.

// longContext is how many bytes a context's automaton may read before that pass is made.
const longContext = 128

// A Context is a condition on the text after a match.
type Context struct {
	Automaton *Automaton
	Negated   bool // it holds where the automaton does not reach a match

	bonus int // the characters in its shortest text; 0 if negated
}

func (r *Rule) newContext(mark *syntax.Regexp) (*Context, error) {
	if matchesEmpty(mark) {
		return nil, errors.New("has trailing context that matches the empty text, and so tests nothing")
	}
	a, err := r.newAutomaton(mark.Sub[0])
	if err != nil {
		return nil, err
	}
	c := &Context{Automaton: a, Negated: mark.Name == notFollowedMark}
	if !c.Negated {
		_, end := a.shortest(a.accepts, SoleStart)
		c.bonus = a.States[end].depth
	}
	return c, nil
}

// checkContexts refuses context anywhere but at the end of the pattern.
func checkContexts(re *syntax.Regexp, atEnd bool) error {
	if isContext(re) {
		switch {
		case !atEnd:
			return errors.New(`has (?=...) or (?!...) before its end; it may only end an alternative, as in \d+\.\d+|\d+\.(?!\.)`)
		case contains(re, isBackRef):
			return errors.New("has a back-reference in its trailing context")
		}
	}
	for i, sub := range re.Sub {
		isLast := re.Op == syntax.OpConcat && i == len(re.Sub)-1
		if err := checkContexts(sub, atEnd && (isGrouping(re) || isLast)); err != nil {
			return err
		}
	}
	return nil
}

// withoutContexts returns re with an empty group in place of each context.
func withoutContexts(re *syntax.Regexp) *syntax.Regexp {
	if !contains(re, isContext) {
		return re
	}
	bare := *re
	bare.Sub = slices.Clone(re.Sub)
	for i, sub := range re.Sub {
		if isContext(re) {
			bare.Sub[i] = &syntax.Regexp{Op: syntax.OpEmptyMatch}
		} else {
			bare.Sub[i] = withoutContexts(sub)
		}
	}
	return &bare
}

// Decide tells whether c holds before a character, if that one character settles it.
func (c *Context) Decide(r rune) (holds, settled bool) {
	next := c.Automaton.StepRune(SoleStart, r)
	matched := c.Automaton.accepts(next)
	return matched != c.Negated, matched || next == Dead
}

// choose returns the first of some matches that may end at an offset, or nil.
func (c *Cursor) choose(accepts []*Accept, offset int) *Accept {
	for _, a := range accepts {
		if a.Context == nil || c.follows(a.Context, offset) != a.Context.Negated {
			return a
		}
	}
	return nil
}

// follows reports whether a context's pattern matches at an offset.
func (c *Cursor) follows(context *Context, offset int) bool {
	if known, ok := c.contexts[context]; ok {
		return known.has(offset)
	}
	a, at := context.Automaton, SoleStart
	for i := offset; i < len(c.Text) && at != Dead; {
		if i-offset > longContext {
			contexts := map[*Context]offsetSet{context: context.matchesIn(c.Text)}
			maps.Copy(contexts, c.contexts)
			c.contexts = contexts
			return contexts[context].has(offset)
		}
		class, size := a.Alphabet.read(c.Text, i)
		at, i = a.Step(at, class), i+size
		if a.accepts(at) {
			return true
		}
	}
	return false
}

// An offsetSet has a bit for each offset in a text, and for its end.
type offsetSet []uint64

func (s offsetSet) has(offset int) bool { return s[offset/64]>>(offset%64)&1 != 0 }

// matchesIn returns the offsets at which the pattern of c matches. Going back
// from the end, it works out the states that would reach a match from each.
func (c *Context) matchesIn(text []byte) offsetSet {
	a, set := c.Automaton, make(offsetSet, len(text)/64+1)
	var reaches [utf8.UTFMax + 1][]bool // by offset, in a ring, and then by state
	for i := range reaches {
		reaches[i] = make([]bool, len(a.States))
	}
	for i := len(text) - 1; i >= 0; i-- {
		class, size := a.Alphabet.read(text, i)
		here, after := reaches[i%len(reaches)], reaches[(i+size)%len(reaches)]
		for s := range here {
			next := a.Step(State(s), class)
			here[s] = a.accepts(next) || after[next]
		}
		if here[SoleStart] {
			set[i/64] |= 1 << (i % 64)
		}
	}
	return set
}

// HasContext reports whether what s accepts depends on the text that follows.
func (s StateInfo) HasContext() bool { return s.Accepts != nil && s.Accepts[0].Context != nil }

// Before returns what a state accepts before a character, if that one character settles it.
func (s *StateInfo) Before(r rune) (accept *Accept, settled bool) {
	for _, a := range s.Accepts {
		if a.Context == nil {
			return a, true
		}
		if holds, settled := a.Context.Decide(r); holds || !settled {
			return a, settled
		}
	}
	return nil, true
}

// MayOutrank reports whether a match that ends before a character could beat a longer one.
func (s *StateInfo) MayOutrank(r rune) bool {
	return slices.ContainsFunc(s.Accepts, func(a *Accept) bool {
		if a.Bonus() <= 1 {
			return false
		}
		holds, settled := a.Context.Decide(r)
		return holds || !settled
	})
}
