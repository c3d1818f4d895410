package explain

// A set of expected tokens is worded by the groups that it holds. Those are the
// author's own, and then the nonterminals that could start at the error. The
// tables hold no rules, but a state's exits tell as much: one that pops a single
// state shows that the symbol which led there starts a nonterminal.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/repair/lang"
)

// A Group stands for its tokens in a message, where all of them are expected.
type Group struct {
	Name   string // such as "an expression"
	Tokens []lang.Kind
	Also   []lang.Kind // further tokens that it stands for, which need not be expected
	Minor  bool        // leave it out if two other things are named, as suits "an operator"
}

func (g Group) within(kinds []lang.Kind) bool {
	return !slices.ContainsFunc(g.Tokens, func(kind lang.Kind) bool { return !slices.Contains(kinds, kind) })
}

func (g Group) hides(kind lang.Kind) bool {
	return slices.Contains(g.Tokens, kind) || slices.Contains(g.Also, kind)
}

// Describe words a set of tokens, as in "`)` or an expression". It cuts a long list short.
func Describe(l *lang.Language, kinds []lang.Kind, groups []Group) string {
	const maxChoices = 6
	names, named := choices(l, kinds, groups)
	if room := max(maxChoices-len(named), 2); len(names) > room {
		named = append(named, fmt.Sprintf("one of %d other tokens", len(names)-room+1))
		names = names[:room-1]
	}
	if len(names)+len(named) == 0 {
		return "nothing"
	}
	return series(append(names, named...), "or")
}

// choices returns the names of the tokens that no group stands for, and those of the groups.
func choices(l *lang.Language, kinds []lang.Kind, groups []Group) (names, named []string) {
	var minor []string
	rest := slices.Clone(kinds)
	for _, group := range groups {
		if !group.within(rest) {
			continue
		}
		rest = slices.DeleteFunc(rest, group.hides)
		if group.Minor {
			minor = append(minor, group.Name)
		} else if !slices.Contains(named, group.Name) {
			named = append(named, group.Name)
		}
	}
	for _, kind := range rest {
		if name := l.Terminals[kind].Name; name != "" && !slices.Contains(names, name) && !slices.Contains(named, name) {
			names = append(names, name)
		}
	}
	if len(names)+len(named) < 2 {
		named = append(named, minor...)
	}
	return names, named
}

// series joins one or more items, as in "a, b or c".
func series(items []string, conjunction string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// groups returns those for the error: the author's, and then the grammar's own.
func (e *Error) groups() []Group {
	groups, rest, p := slices.Clip(e.Groups), e.Expected(), e.Parser
	if e.Nonterminals == nil {
		return groups
	}
	for _, group := range groups {
		if group.within(rest) {
			rest = slices.DeleteFunc(rest, group.hides)
		}
	}
	defer p.Release(p.Mark())
	top, starts := e.failing(), map[int32]*phrasing{}
	operators := Group{Name: "an operator", Minor: true}
	for _, kind := range rest {
		shifted := p.Step(top, lr.NewSymbol(kind, flat.AnyGap))
		if shifted < 0 {
			continue
		}
		state, below := p.State(shifted), p.State(p.Below(shifted))
		for depth, nonterminal := range e.started(state, below) {
			if starts[nonterminal] == nil {
				starts[nonterminal] = e.phrasingOf(nonterminal)
			}
			own := starts[nonterminal]
			own.kinds, own.depth = append(own.kinds, kind), max(own.depth, depth)
		}
		if e.isOperator(kind, state, below) {
			operators.Tokens = append(operators.Tokens, kind)
		}
	}
	for _, picked := range e.cover(starts) {
		group := Group{Name: picked.words, Tokens: picked.kinds}
		operators.Tokens = slices.DeleteFunc(operators.Tokens, group.hides)
		if !picked.given && e.areOperators(picked.kinds) {
			operators.Tokens = append(operators.Tokens, picked.kinds...)
		} else {
			groups = append(groups, group)
		}
	}
	if e.areOperators(operators.Tokens) {
		groups = append(groups, operators)
	}
	return groups
}

// areOperators reports whether there are several tokens, of which many are signs and the others keywords.
func (e *Error) areOperators(kinds []lang.Kind) bool {
	const least = 3
	signs := 0
	for _, kind := range kinds {
		if class := e.Terminals[kind].Class; class == lang.Sign {
			signs++
		} else if class != lang.Keyword {
			return false
		}
	}
	return len(kinds) >= least && 3*signs > len(kinds)
}

// started returns the nonterminals that start with the symbol which led from one state to another, the innermost first.
func (e *Error) started(state, below int32) (found []int32) {
	for next := 0; ; next++ {
		for _, exit := range e.Exits()[state] {
			if exit.Pops == 1 && exit.Nonterminal != 0 && !slices.Contains(found, exit.Nonterminal) {
				found = append(found, exit.Nonterminal)
			}
		}
		if next == len(found) {
			return found
		}
		state = e.Tables.Goto(below, found[next])
	}
}

// isOperator reports whether a token, which led from one state to another, follows a rule's first operand and wants another.
func (e *Error) isOperator(kind lang.Kind, state, below int32) bool {
	t, operand := &e.Terminals[kind], -e.Tables.Entries[below]
	if t.Class != lang.Sign && t.Class != lang.Keyword || operand <= 0 {
		return false
	}
	return slices.ContainsFunc(e.Exits()[state], func(exit lang.Exit) bool {
		return exit.Pops == 2 && len(exit.Kinds) > 0 && (exit.Nonterminal == operand || t.Class == lang.Sign && t.Text != ":" && t.Text != "=")
	})
}

// A phrasing is a nonterminal as a message could name it.
type phrasing struct {
	words string      // or "" if it has none
	given bool        // they are a display name
	kinds []lang.Kind // the expected tokens that start it
	depth int         // higher for one that holds others
}

func (e *Error) phrasingOf(nonterminal int32) *phrasing {
	if int(nonterminal) >= len(e.Nonterminals) {
		return &phrasing{}
	}
	if name := e.Nonterminals[nonterminal]; strings.Contains(name, " ") {
		return &phrasing{words: name, given: true}
	}
	return &phrasing{words: noun(e.Nonterminals[nonterminal])}
}

// cover picks nonterminals to stand for their tokens, the widest first.
func (e *Error) cover(starts map[int32]*phrasing) (picked []phrasing) {
	var left []*phrasing
	for _, nonterminal := range slices.Sorted(maps.Keys(starts)) {
		left = append(left, starts[nonterminal])
	}
	for {
		left = slices.DeleteFunc(left, func(p *phrasing) bool { return !e.isWorthNaming(p) })
		if len(left) == 0 {
			return picked
		}
		best := *slices.MinFunc(left, comparePhrasings)
		best.kinds = slices.Clone(best.kinds)
		picked = append(picked, best)
		for _, p := range left {
			p.kinds = slices.DeleteFunc(p.kinds, func(kind lang.Kind) bool { return slices.Contains(best.kinds, kind) })
		}
	}
}

// isWorthNaming reports whether a nonterminal's words say more than a list of its tokens would.
func (e *Error) isWorthNaming(p *phrasing) bool {
	switch {
	case p.words == "":
		return false
	case p.given:
		return len(p.kinds) >= 2
	case slices.ContainsFunc(p.kinds, func(kind lang.Kind) bool { return !e.Terminals[kind].Literal }):
		return len(p.kinds) >= 3
	}
	return len(p.kinds) >= 5
}

// comparePhrasings puts first the nonterminal with more tokens. Of those with about
// the same, it prefers the outermost display name, then a noun that every
// programmer knows, and then the innermost name.
func comparePhrasings(a, b *phrasing) int {
	preference := func(p *phrasing) (tier, within int) {
		switch {
		case p.given:
			return 0, -p.depth
		case isFamiliar(p.words):
			return 1, strings.Count(p.words, " ")<<16 - p.depth
		}
		return 2, p.depth
	}
	tierA, withinA := preference(a)
	tierB, withinB := preference(b)
	return cmp.Or(len(b.kinds)-tierB-(len(a.kinds)-tierA), tierA-tierB, withinA-withinB)
}
