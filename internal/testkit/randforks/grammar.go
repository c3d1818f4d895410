// Package randforks makes small random grammars that fork, most of them
// ambiguous, with empty rules, guards and soft words. It also
// says which tree each input should get, by matching the rules as they are
// written: it shares no code with letyacc, and expands nothing.
//
// Some of the grammars have a cycle or another mistake. Skip those.
package randforks

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Grammar has the tokens a, b and c, and perhaps k, which is a soft a.
type Grammar struct {
	rules            [][]alternative // the first is the start
	hasSoft, hasGaps bool
}

type alternative struct {
	items []item
	dprec int
}

type kind uint8

const (
	token kind = iota
	reference
	guard
	option
	group
	plus
	star
)

type item struct {
	kind    kind
	text    string   // of a token or a guard
	rule    int      // of a reference
	choices [][]item // of a group; for an option or a repetition, just its operand
}

var gapGuards = []string{"%sameline", "!%sameline", "%touching", "!%touching"}

type maker struct {
	*Grammar
	rand      *rand.Rand
	hasGuards bool
}

// New returns a random grammar.
func New(r *rand.Rand) *Grammar {
	g := &Grammar{rules: make([][]alternative, 1+r.IntN(4)), hasSoft: r.IntN(4) == 0}
	m := maker{g, r, r.IntN(2) == 0}
	g.hasGaps = m.hasGuards && r.IntN(2) == 0
	for i := range g.rules {
		for range 1 + r.IntN(3) {
			g.rules[i] = append(g.rules[i], alternative{m.sequence(2), max(r.IntN(8)-5, 0)})
		}
	}
	return g
}

func (m maker) sequence(depth int) []item {
	if m.rand.IntN(8) == 0 {
		return nil
	}
	items := make([]item, 1+m.rand.IntN(3))
	for i := range items {
		items[i] = m.item(depth)
	}
	return items
}

func (m maker) item(depth int) item {
	switch n := m.rand.IntN(20); {
	case n < 2 && m.hasGaps:
		return item{kind: guard, text: gapGuards[m.rand.IntN(len(gapGuards))]}
	case n < 3 && m.hasGuards:
		return item{kind: guard, text: "!'" + m.letter() + "'"}
	case n < 9:
		return item{kind: reference, rule: m.rand.IntN(len(m.rules))}
	case n < 16 || depth == 0:
		return item{kind: token, text: m.letter()}
	}
	it := item{kind: option + kind(m.rand.IntN(4)), choices: [][]item{append(m.sequence(depth-1), item{kind: token, text: m.letter()})}}
	if it.kind == group {
		it.choices = append(it.choices, m.sequence(depth-1))
	}
	return it
}

func (m maker) letter() string { return m.Grammar.letter(m.rand) }

func (g *Grammar) letter(r *rand.Rand) string {
	letters := "aabbc"
	if g.hasSoft {
		letters += "kk"
	}
	return string(letters[r.IntN(len(letters))])
}

// String returns the grammar's text, which has no %package.
func (g *Grammar) String() string {
	var out strings.Builder
	out.WriteString("%token A /a/\n%token 'b' 'c'\n%skip /\\s+/\n%glr-parser\n%nowarn unused unused-token\n")
	if g.hasSoft {
		out.WriteString("%token 'k'\n%soft A 'k'\n")
	}
	out.WriteString("%%\n")
	for i, rule := range g.rules {
		opener := fmt.Sprintf("r%d: ", i)
		for j, a := range rule {
			out.WriteString(opener + write(a.items))
			if a.dprec > 0 {
				fmt.Fprintf(&out, " %%dprec %d", a.dprec)
			}
			fmt.Fprintf(&out, " -> %s\n", nodeName(i, j))
			opener = "  | "
		}
	}
	return strings.ReplaceAll(out.String(), "'a'", "A")
}

func nodeName(rule, alternative int) string { return fmt.Sprintf("R%dA%d", rule, alternative) }

func write(items []item) string {
	var words []string
	for _, it := range items {
		switch it.kind {
		case token:
			words = append(words, "'"+it.text+"'")
		case reference:
			words = append(words, fmt.Sprint("r", it.rule))
		case guard:
			words = append(words, it.text)
		default:
			var choices []string
			for _, choice := range it.choices {
				choices = append(choices, write(choice))
			}
			words = append(words, "("+strings.Join(choices, " | ")+")"+map[kind]string{option: "?", plus: "+", star: "*"}[it.kind])
		}
	}
	return strings.Join(words, " ")
}

// Input returns a short text of the grammar's tokens. Many are sentences.
func (g *Grammar) Input(r *rand.Rand) string {
	const longest = 8
	var letters []string
	steps := 0
	var derive func(items []item)
	derive = func(items []item) {
		for _, it := range items {
			steps++
			switch {
			case steps > 40:
			case it.kind == token:
				letters = append(letters, it.text)
			case it.kind == reference:
				derive(g.rules[it.rule][r.IntN(len(g.rules[it.rule]))].items)
			case it.kind == group:
				derive(it.choices[r.IntN(len(it.choices))])
			case it.kind != guard:
				for range map[kind]int{option: r.IntN(2), plus: 1 + r.IntN(3), star: r.IntN(3)}[it.kind] {
					derive(it.choices[0])
				}
			}
		}
	}
	derive([]item{{kind: reference}})

	var out strings.Builder
	for _, letter := range letters[:min(len(letters), longest)] {
		switch {
		case r.IntN(16) == 0:
			letter = g.letter(r)
		case letter == "a" && g.hasSoft && r.IntN(2) == 0:
			letter = "k"
		}
		out.WriteString(letter + []string{"", " ", "\n"}[r.IntN(3)])
	}
	return out.String()
}
