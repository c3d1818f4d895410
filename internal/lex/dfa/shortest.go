package dfa

import (
	"iter"
	"slices"
	"unicode"
)

// A sample is a shortest text of a kind.
type sample struct {
	text    string
	literal bool
}

// Sample returns a shortest text that scans as one token of a kind, and reports
// whether the rule is a literal. For a kind with no such text, it is empty.
func (m *Machine) Sample(kind uint16) (text string, literal bool) {
	if int(kind) >= len(m.names) {
		return "", false
	}
	s := m.samples()[kind]
	return s.text, s.literal
}

func (m *Machine) findSamples() []sample {
	samples := make([]sample, len(m.names))
	for a, text := range m.matches() {
		if s := &samples[a.Rule.Kind]; s.text == "" {
			*s = sample{text, a.Rule.Literal}
		}
	}
	return samples
}

// matches yields each way for a match to end, in any mode, with a text that ends so. The nearest come first.
func (m *Machine) matches() iter.Seq2[*Accept, string] {
	return func(yield func(*Accept, string) bool) {
		for at, text := range m.automaton.texts(m.automaton.starts(m.modes)...) {
			for _, a := range m.automaton.States[at].Accepts {
				closer := ""
				if a.IsOpener() {
					closer = a.Rest.closing(SoleStart, a.Rest.captured([]byte(text)))
				}
				if !yield(a, text+closer) {
					return
				}
			}
		}
	}
}

// Skips returns a shortest text of each skipped rule that stays in its mode.
func (m *Machine) Skips() []string {
	var skips []string
	seen := map[*Rule]bool{}
	for a, text := range m.matches() {
		if r := a.Rule; r.Skip && r.Push == nil && !r.Pop && !seen[r] {
			seen[r], skips = true, append(skips, text)
		}
	}
	return skips
}

// Kinds returns the kinds that a text can have as one whole token, in any mode,
// in order. Skipped rules do not count.
func (m *Machine) Kinds(text string) []uint16 {
	var kinds []uint16
	for _, at := range m.automaton.starts(m.modes) {
		for _, r := range text {
			at = m.automaton.StepRune(at, r)
		}
		for _, a := range m.automaton.States[at].Accepts {
			if !a.Rule.Skip && !a.IsOpener() {
				kinds = append(kinds, a.Rule.Kind)
			}
		}
	}
	for _, mode := range withSubmodes(m.modes) { // the automaton holds only the opener of a token that has a closer
		c := Cursor{machine: m, Text: []byte(text), Mode: mode}
		if found, _ := c.Next(); found.Rule != nil && !found.Rule.Skip && c.Offset == len(text) {
			kinds = append(kinds, found.Rule.Kind)
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// shortest returns the nearest state that is a goal, with the text that leads
// there; or else Dead.
func (a *Automaton) shortest(goal func(State) bool, from ...State) (string, State) {
	for at, text := range a.texts(from...) {
		if goal(at) {
			return text, at
		}
	}
	return "", Dead
}

// texts yields the states that some states lead to, breadth first, each with a
// shortest text. It prefers readable characters.
func (a *Automaton) texts(from ...State) iter.Seq2[State, string] {
	return func(yield func(State, string) bool) {
		examples, texts := a.Alphabet.examples(), map[State]string{Dead: ""}
		for _, at := range from {
			texts[at] = ""
		}
		for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
			at := queue[0]
			if !yield(at, texts[at]) {
				return
			}
			for _, r := range examples {
				to := a.StepRune(at, r)
				if _, seen := texts[to]; !seen {
					texts[to], queue = texts[at]+string(r), append(queue, to)
				}
			}
		}
	}
}

// findExamples returns a character of each class, the most readable first.
func (a *Alphabet) findExamples() []rune {
	var candidates []rune
	for _, span := range []string{"az", "09", "!~", "  "} {
		for r := rune(span[0]); r <= rune(span[1]); r++ {
			candidates = append(candidates, r)
		}
	}
	printable := slices.DeleteFunc(slices.Clone(a.Starts), func(r rune) bool { return !unicode.IsPrint(r) })
	seen := make([]bool, a.Size)
	return slices.DeleteFunc(slices.Concat(candidates, printable, a.Starts), func(r rune) bool {
		c := a.ClassOf(r)
		repeated := seen[c]
		seen[c] = true
		return repeated
	})
}
