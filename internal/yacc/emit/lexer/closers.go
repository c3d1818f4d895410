package lexer

import (
	"fmt"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lex/dfa"
)

// This file writes the code for closers that repeat their opener.

// wordOf returns an expression for the text that a closer repeats, given that
// its opener has just matched. It reports false if only the plain lexer can tell.
func (w *scanner) wordOf(c *dfa.Closer, opener *dfa.Rule) (string, bool) {
	left, right, ok := c.Margins(opener)
	if !ok || c.AnyCase {
		return "", false
	}
	word := fmt.Sprintf("text[start+%d:i-%d]", left.Size, right.Size)
	if left.Chars+right.Chars != "" {
		w.use("trim")
		word = fmt.Sprintf("%sScanTrim(%s, %q, %q)", w.Prefix, word, left.Chars, right.Chars)
	}
	return word, true
}

// closerCall returns an expression for the size of a closer at the offset.
func (w *scanner) closerCall(c *dfa.Closer, word string, inToken bool) string {
	w.use("longest")
	w.use("closer")
	before, after := w.startTable(c.Before, dfa.Only), w.table(smallTable(c.After, dfa.Only, false))
	return fmt.Sprintf("%sScanCloser(text[i:], %s, %s, %s, %t)", w.Prefix, before, word, after, inToken)
}

// startTable returns an expression for the table of an automaton that starts at the offset.
func (w *scanner) startTable(a *dfa.Automaton, start dfa.State) string {
	table := w.table(smallTable(a, start, false))
	if line := a.States[start].LineStart; line != start {
		return fmt.Sprintf("map[bool]string{false: %s, true: %s}[r.StartsLine(int(i))]", table, w.table(smallTable(a, line, false)))
	}
	return table
}

// writeRest writes the search from an opener to the end of its token, and reports whether it could.
func (w *scanner) writeRest(c *dfa.Closer) bool {
	word, ok := w.wordOf(c, c.Rule)
	if ok {
		w.printf("if size := %s; size >= 0 {\ni += uint(size)\n} else {\nreturn false\n}", w.closerCall(c, word, true))
	}
	return ok
}

// writeWord keeps what the closer of the mode that a rule enters must repeat,
// and reports whether it could.
func (w *scanner) writeWord(opener *dfa.Rule) bool {
	word, ok := w.wordOf(opener.Push.Closers[0], opener)
	if ok {
		w.printf("r.Keep(%s)", word)
	}
	return ok
}

// writeCloser tries the one closer of a mode, which wins unless another rule matches more.
func (w *scanner) writeCloser(m *dfa.Mode) {
	c := m.Closers[0]
	act := action{Role: w.Role(c.Rule), push: c.Rule.Push, pop: c.Rule.Pop}
	if act.Skip && w.blanks != nil && !lex.InComment(m, c.Rule) {
		act.blank = sometimesBlank
	}
	w.printf(`if size := %s; size > 0 {
		rival := %sScanLongest(text[i:], %s)
		if rival == -2 {
			return false
		}
		if rival <= size {
			i += uint(size)
			goto %s
		}
	} else if size == -2 {
		return false
	}`, w.closerCall(c, "r.Words[len(r.Outer)-1]", false), w.Prefix, w.startTable(w.automaton, m.Start), w.action(act))
}
