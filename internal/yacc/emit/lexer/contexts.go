package lexer

import (
	"slices"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/lex/dfa"
)

// writeContexts marks the first match that may end in a state, given what follows.
func (w *scanner) writeContexts(s dfa.State) {
	ends := ""
	for _, accept := range w.automaton.States[s].Accepts {
		act := w.actionOf(s, accept)
		if accept.Context == nil {
			w.printf("%s", w.mark(act))
			break
		}
		holds, fails := "size >= 0", "size == -1"
		if accept.Context.Negated {
			holds, fails = fails, holds
		}
		w.use("longest")
		w.printf("switch size := %sScanLongest(text[i:], %s); {\ncase %s:", w.Prefix, w.table(smallTable(accept.Context.Automaton, dfa.Only, true)), holds)
		switch {
		case accept.Lead() <= 1:
			w.printf("%s", w.mark(act))
		case contested(w.automaton, s, accept):
			w.printf("return false")
		default:
			w.printf("goto %s", w.action(act))
		}
		w.printf("case size == -2:\nreturn false\ncase %s:", fails)
		ends += "}\n"
	}
	w.Code.WriteString(ends)
}

// contested reports whether a longer match might beat one that ends in a state
// and has a lead. It runs the automaton beside that of the context.
func contested(a *dfa.Automaton, from dfa.State, accept *dfa.Accept) bool {
	type pair struct {
		main, context dfa.State
		chars         int // up to the lead
	}
	context := accept.Context.Automaton
	var letters [][2]dfa.Class // in both alphabets
	for r := range utf8.RuneSelf {
		letters = append(letters, [2]dfa.Class{a.Alphabet.ASCII[r], context.Alphabet.ASCII[r]})
	}
	for _, r := range slices.Concat(a.Alphabet.Starts, context.Alphabet.Starts, []rune{utf8.RuneSelf}) {
		if both := [2]dfa.Class{a.Alphabet.ClassOf(r), context.Alphabet.ClassOf(r)}; !slices.Contains(letters, both) {
			letters = append(letters, both)
		}
	}
	const maxPairs = 10_000
	seen := map[pair]bool{}
	for queue := []pair{{from, dfa.Only, 0}}; len(queue) > 0; queue = queue[1:] {
		for _, letter := range letters {
			next := pair{a.Step(queue[0].main, letter[0]), queue[0].context, min(queue[0].chars+1, accept.Lead())}
			if context.States[next.context].Accepts == nil {
				next.context = context.Step(next.context, letter[1])
			}
			if next.main == dfa.Dead || next.context == dfa.Dead || seen[next] {
				continue
			}
			beats := func(rival *dfa.Accept) bool { return rival.IsOpener() || next.chars+rival.Lead() >= accept.Lead() }
			if len(seen) > maxPairs || slices.ContainsFunc(a.States[next.main].Accepts, beats) {
				return true
			}
			seen[next], queue = true, append(queue, next)
		}
	}
	return false
}
