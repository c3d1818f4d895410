package randforks

import (
	"slices"
	"strings"
)

// Tree returns the preferred tree of an input as an S-expression, or false if it is no sentence.
func (g *Grammar) Tree(input string) (string, bool) {
	m := &matcher{Grammar: g}
	gap := "\n"
	for _, c := range input {
		if c == ' ' || c == '\n' {
			gap += string(c)
			continue
		}
		m.typed, m.gaps, gap = append(m.typed, string(c)), append(m.gaps, gap), ""
	}
	m.gaps = append(m.gaps, "\n")
	m.words = append(slices.Clone(m.typed), "")
	return m.readWords(0)
}

type matcher struct {
	*Grammar
	typed []string
	words []string // what those are read as, and then an empty one for the end
	gaps  []string // before each word

	matches map[goal]bool
}

// A goal is a rule, for the words from one index up to another.
type goal struct{ rule, from, to int }

// readWords tries each reading of the soft words from an index on, the keyword first.
func (m *matcher) readWords(from int) (string, bool) {
	i := slices.Index(m.typed[from:], "k")
	if i < 0 {
		m.findMatches()
		whole := goal{0, 0, len(m.typed)}
		if !m.matches[whole] {
			return "", false
		}
		return strings.TrimSpace(m.node(whole)), true
	}
	for _, word := range []string{"k", "a"} {
		m.words[from+i] = word
		if tree, ok := m.readWords(from + i + 1); ok {
			return tree, true
		}
	}
	return "", false
}

// findMatches notes which rules match which words, from the shortest texts up.
func (m *matcher) findMatches() {
	m.matches = map[goal]bool{}
	for length := range len(m.words) {
		for from := range len(m.words) - length {
			for grew := true; grew; {
				grew = false
				for i, rule := range m.rules {
					g := goal{i, from, from + length}
					if !m.matches[g] && slices.ContainsFunc(rule, func(a alternative) bool { return m.sequence(a.items, g.from, g.to) != nil }) {
						m.matches[g], grew = true, true
					}
				}
			}
		}
	}
}

// A text writes the preferred tree of something that matches. It is nil for what does not.
type text func() string

func nothing() string { return "" }

func (m *matcher) node(g goal) string {
	best, rule := -1, m.rules[g.rule]
	for i, a := range rule {
		if m.sequence(a.items, g.from, g.to) != nil && (best < 0 || a.dprec > rule[best].dprec) {
			best = i
		}
	}
	return " (" + nodeName(g.rule, best) + m.sequence(rule[best].items, g.from, g.to)() + ")"
}

// sequence gives its first item as many words as it can.
func (m *matcher) sequence(items []item, from, to int) text {
	if len(items) == 0 {
		return when(from == to, nothing)
	}
	for middle := to; middle >= from; middle-- {
		if first := m.item(items[0], from, middle); first != nil {
			if rest := m.sequence(items[1:], middle, to); rest != nil {
				return func() string { return first() + rest() }
			}
		}
	}
	return nil
}

func when(matches bool, t text) text {
	if !matches {
		return nil
	}
	return t
}

func (m *matcher) item(it item, from, to int) text {
	switch it.kind {
	case token:
		if to != from+1 || m.words[from] != it.text {
			return nil
		}
		return func() string { return ` "` + m.typed[from] + `"` }
	case reference:
		g := goal{it.rule, from, to}
		if !m.matches[g] {
			return nil
		}
		return func() string { return m.node(g) }
	case guard:
		return when(from == to && m.passes(it.text, from), nothing)
	case group, option:
		for _, choice := range it.choices {
			if t := m.sequence(choice, from, to); t != nil {
				return t
			}
		}
		return when(it.kind == option && from == to, nothing)
	}
	if from == to { // an operand is never empty
		return when(it.kind == star, nothing)
	}
	return m.sequence([]item{{kind: group, choices: it.choices}, {kind: star, choices: it.choices}}, from, to)
}

func (m *matcher) passes(guard string, at int) bool {
	test, isNegated := strings.CutPrefix(guard, "!")
	switch test {
	case "%sameline":
		return !strings.Contains(m.gaps[at], "\n") != isNegated
	case "%touching":
		return (m.gaps[at] == "") != isNegated
	}
	return test != "'"+m.words[at]+"'"
}
