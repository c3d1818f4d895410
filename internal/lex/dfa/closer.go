package dfa

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"sync"
)

// This file holds back-references, which no finite automaton can match. They serve
// closing delimiters (closers) that repeat text from the opening one. The pattern is cut
// at its back-reference. The two halves get an automaton each, and the text between
// them is compared with what the group captured. There are two forms.
//
// The group may be in the same pattern, as in `\[(=*)\[(?s:.*?)\]\1\]`. All before the
// lazy body is then the opener. The main automaton matches that, and it wins over any
// longer match. The search for the closer consumes all that it reads, even if it fails.
//
// Otherwise the group is in the match that entered the mode, and the closer is
// tried beside the main automaton.

// maxCloser is the most bytes that a closer reads in one try, apart from a body.
// It keeps the time linear.
const maxCloser = 1024

// A Closer is the part of a pattern around a back-reference.
type Closer struct {
	Rule          *Rule
	Before, After *Automaton
	AnyCase       bool

	group  int     // the number of the group that it repeats
	opener *groups // the start of the same pattern, if that holds the group; or nil
}

// groups finds the groups of a pattern in a text that it matched.
type groups struct {
	pattern *syntax.Regexp
	whole   func() *regexp.Regexp // compiled on first use
}

func newGroups(re *syntax.Regexp) *groups {
	return &groups{re, sync.OnceValue(func() *regexp.Regexp {
		whole, _ := regexp.Compile(`\A(?:` + re.String() + `)\z`) // groups.has checks for nil
		return whole
	})}
}

func (g *groups) has(number int) bool {
	return g != nil && contains(g.pattern, isGroup(number)) && g.whole() != nil
}

func (g *groups) find(number int, match []byte) []byte {
	return g.whole().FindSubmatch(match)[g.whole().SubexpIndex(groupName(number))]
}

func isGroup(number int) func(*syntax.Regexp) bool {
	name := groupName(number)
	return func(re *syntax.Regexp) bool { return re.Name == name }
}

var errBackRef = errors.New("has the back-reference in a repeat, or more than one; a closer can repeat its opener only once")

// addBackRefs adds the alternatives of a pattern that has a back-reference.
func (r *Rule) addBackRefs(re *syntax.Regexp) error {
	sequences, err := alternatives(re)
	if err != nil {
		return err
	}
	for _, sequence := range sequences {
		if at := slices.IndexFunc(sequence, isBackRef); at >= 0 {
			err = r.addCloser(sequence[:at], sequence[at], sequence[at+1:])
		} else {
			_, err = r.addBranch(concat(sequence))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// alternatives splits a pattern into sequences, in which a back-reference is an
// item of its own.
func alternatives(re *syntax.Regexp) ([][]*syntax.Regexp, error) {
	if isBackRef(re) || !contains(re, isBackRef) {
		return [][]*syntax.Regexp{{re}}, nil
	}
	hasBackRef := func(sub *syntax.Regexp) bool { return contains(sub, isBackRef) }
	switch re.Op {
	case syntax.OpCapture:
		return alternatives(re.Sub[0])
	case syntax.OpAlternate:
		var all [][]*syntax.Regexp
		for _, sub := range re.Sub {
			if !hasBackRef(sub) {
				continue
			}
			sequences, err := alternatives(sub)
			if err != nil {
				return nil, err
			}
			all = append(all, sequences...)
		}
		if plain := slices.DeleteFunc(slices.Clone(re.Sub), hasBackRef); len(plain) > 0 {
			all = append(all, []*syntax.Regexp{{Op: syntax.OpAlternate, Sub: plain}})
		}
		return all, nil
	case syntax.OpConcat:
		at := slices.IndexFunc(re.Sub, hasBackRef)
		if slices.ContainsFunc(re.Sub[at+1:], hasBackRef) {
			return nil, errBackRef
		}
		sequences, err := alternatives(re.Sub[at])
		for i, sequence := range sequences {
			sequences[i] = slices.Concat(re.Sub[:at], sequence, re.Sub[at+1:])
		}
		return sequences, err
	}
	return nil, errBackRef
}

func concat(items []*syntax.Regexp) *syntax.Regexp {
	if len(items) == 0 {
		return &syntax.Regexp{Op: syntax.OpEmptyMatch}
	}
	return &syntax.Regexp{Op: syntax.OpConcat, Sub: items}
}

func (r *Rule) addCloser(before []*syntax.Regexp, mark *syntax.Regexp, after []*syntax.Regexp) (err error) {
	c := &Closer{Rule: r, group: groupOf(mark), AnyCase: mark.Sub[0].Flags&syntax.FoldCase != 0}
	group := slices.IndexFunc(before, func(re *syntax.Regexp) bool { return contains(re, isGroup(c.group)) })
	body := slices.IndexFunc(before[group+1:], func(re *syntax.Regexp) bool { return contains(re, isLazy) })
	if group >= 0 && body >= 0 {
		opener := concat(before[:group+1+body])
		before = before[group+1+body:]
		f, err := r.addBranch(opener)
		if err != nil {
			return fmt.Errorf("has an opener that %w", err)
		}
		f.accept.Rest, c.opener = c, newGroups(opener)
		if !c.opener.has(c.group) {
			return errTooLarge
		}
	} else {
		r.closers = append(r.closers, c)
	}
	if contains(concat(after), isLazy) || c.opener == nil && contains(concat(before), isLazy) {
		return fmt.Errorf(`has the back-reference \%d, and is lazy elsewhere than between it and its group`, c.group)
	}
	c.Before, err = r.newAutomaton(concat(before))
	if err != nil {
		return err
	}
	c.After, err = r.newAutomaton(concat(after))
	return err
}

// checkClosers refuses a back-reference to a group that some opener of its mode lacks.
func (set *ruleSet) checkClosers() []*Fault {
	opened, lacking := map[*Closer]bool{}, map[*Closer]bool{}
	for _, m := range withSubmodes(set.modes) {
		for _, c := range m.Closers {
			opened[c] = opened[c] || !m.IsRoot
		}
		for _, r := range m.rules {
			if r.Push == nil {
				continue
			}
			for _, c := range r.Push.Closers {
				opened[c], lacking[c] = true, lacking[c] || !r.groups.has(c.group)
			}
		}
	}
	var faults []*Fault
	for _, r := range set.rules {
		for _, c := range r.closers {
			if isOpened, reached := opened[c]; reached && (!isOpened || lacking[c]) {
				faults = append(faults, r.fault(fmt.Sprintf(
					`has the back-reference \%d, which needs that group in each rule that pushes its state, or before a lazy body, as in (['"]).*?\1`, c.group)))
				break
			}
		}
	}
	return faults
}

// captured returns the text that a closer must repeat, given the opener in the same token.
func (c *Closer) captured(opener []byte) []byte { return c.opener.find(c.group, opener) }

// A closerEnd tells how far the search for a closer went.
type closerEnd struct {
	offset int
	closed bool
	at     State // if not closed, the last live state of the closer's first automaton
}

// close reads a closer from an offset. In one token it stops at the first; any
// other closer takes the longest text that it can.
func (c *Cursor) close(cl *Closer, captured []byte, offset int) closerEnd {
	limit := len(c.Text)
	if cl.opener == nil {
		limit = min(limit, offset+maxCloser)
	}
	a, best := cl.Before, closerEnd{}
	for at, i := a.StartAt(SoleStart, c.Text, offset), offset; ; {
		if a.accepts(at) && cl.startsWith(c.Text[i:], captured) {
			if end := c.longest(cl.After, i+len(captured)); end > best.offset {
				best = closerEnd{offset: end, closed: true}
			}
		}
		next, size := Dead, 0
		if i < limit && !(best.closed && cl.opener != nil) {
			var class Class
			class, size = a.Alphabet.read(c.Text, i)
			next = a.Step(at, class)
		}
		switch {
		case next != Dead:
			at, i = next, i+size
		case best.closed:
			return best
		default:
			return closerEnd{offset: i, at: at}
		}
	}
}

func (c *Closer) startsWith(text, captured []byte) bool {
	if len(captured) > min(len(text), maxCloser) {
		return false
	}
	return bytes.HasPrefix(text, captured) || c.AnyCase && bytes.EqualFold(text[:len(captured)], captured)
}

// longest returns the end of the longest match of a closer's last part, or -1.
func (c *Cursor) longest(a *Automaton, offset int) int {
	end, limit := -1, min(len(c.Text), offset+maxCloser)
	for at, i := SoleStart, offset; at != Dead; {
		if c.choose(a.States[at].Accepts, i) != nil {
			end = i
		}
		if i >= limit {
			break
		}
		class, size := a.Alphabet.read(c.Text, i)
		at, i = a.Step(at, class), i+size
	}
	return end
}

// closing returns a shortest text that completes a closer from a state of its first part.
func (c *Closer) closing(from State, captured []byte) string {
	before, _ := c.Before.shortest(c.Before.accepts, from, c.Before.States[from].LineStart)
	after, _ := c.After.shortest(c.After.accepts, SoleStart)
	return before + string(captured) + after
}
