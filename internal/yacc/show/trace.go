package show

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/tree"
)

// Trace prints each move of the parser, at the place of the next token. Below a
// move it says which choice precedence made there, or which conflict was left.
func Trace(out *bufio.Writer, b *workbench.Bench, t *tree.Tree, start int) {
	type choice struct {
		state int
		token *grammar.Symbol
	}
	rivals := map[choice][]automaton.Conflict{}
	for _, c := range b.Automaton.Conflicts {
		rivals[choice{c.State, c.Token}] = append(rivals[choice{c.State, c.Token}], c)
	}
	line := func(place, text string) { fmt.Fprintf(out, "%-8s %s\n", place, diag.Escape(text)) }
	for m := range b.Moves(t, start) {
		at := t.File().Position(m.Span.Start)
		line(fmt.Sprintf("%d:%d", at.Line, at.Column), describeMove(m, t.File().Slice(m.Span)))
		for _, s := range b.Automaton.SettlementsOn(m.State, m.Token.Number) {
			line("", "  because "+s.Reason())
		}
		if m.Op != lr.Refine && len(b.Language.Parser.Moves(nil, int32(m.State), uint16(m.Token.Number))) > 1 {
			line("", "  chosen by a fork or a guard")
		}
		for _, c := range rivals[choice{m.State, m.Token}] {
			line("", "  by default, in a conflict with reducing "+describeRule(c.Rule))
		}
	}
}

func describeMove(m workbench.Move, text string) string {
	switch m.Op {
	case lr.Shift:
		name := m.Token.String()
		if text == "" || text == name || len(name) > 2 && text == name[1:len(name)-1] {
			return "shift  " + name
		}
		return "shift  " + name + " " + strconv.Quote(text)
	case lr.Reduce:
		return "reduce " + describeRule(m.Rule)
	case lr.Accept:
		return "accept"
	case lr.Refine:
		return "guard  tests " + m.Token.String()
	}
	return "error"
}

func describeRule(rule *grammar.Rule) string {
	words := []string{describeSymbol(rule.Left) + ":"}
	for _, s := range rule.Right {
		words = append(words, describeSymbol(s))
	}
	if len(rule.Right) == 0 {
		words = append(words, "%empty")
	}
	if rule.Node != "" && rule.Node != rule.Left.String() {
		words = append(words, "->", rule.Node)
	}
	return strings.Join(words, " ")
}

// describeSymbol writes a mid-rule action as the braces that the author sees, and not as goyacc numbers it.
func describeSymbol(s *grammar.Symbol) string {
	if s.IsAction() {
		return "{...}"
	}
	return s.String()
}
