// Package language turns an automaton into the data that package front runs.
// letyacc's own commands run that data at once, and package emit writes it as Go.
package language

import (
	"cmp"
	"math"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/internal/repair/guess"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// Of returns the language of an automaton, all but its lexer. It returns nil
// and an error if the grammar is past a limit.
func Of(a *automaton.Automaton) (*front.Language, diag.List) {
	g := a.Grammar
	if errs := checkSteps(g); errs != nil {
		return nil, errs
	}
	l := &front.Language{Repair: repairOf(g), Codes: make([]int32, len(g.Tokens)+1)}
	l.Parser.Tables = Tables(a)
	if l.Parser.Ranks != nil || l.Parser.Soft != nil {
		for _, s := range g.Nonterminals {
			l.Rules = append(l.Rules, s.String())
		}
	}
	l.Names.Tokens = make([]string, len(g.Tokens)+1)
	for _, token := range g.Tokens[grammar.UnknownToken-1:] {
		l.Codes[token.Number], l.Names.Tokens[token.Number] = int32(token.Code), KindOf(token)
	}
	var lineEnds []uint16 // the tokens that the lexer may put after the last line
	if own := g.Lexer; own != nil {
		lineEnds = kinds(own.Newline, own.Indent, own.Dedent, own.InsertAfter.Token)
		l.Names.Layout = append(kinds(own.InsertBefore.Token), lineEnds...)
	}

	nodes, fields := newNumbering(""), newNumbering("", "", "")
	l.Parser.Shapes = shapes(g, nodes, fields)
	ended := endInLayout(g, lineEnds)
	for _, start := range g.Starts {
		entry := lr.Start{Root: nodes.number(start.Symbol.String())}
		entry.Wrapped = g.Start().Helper == grammar.Entry
		entry.Unended = len(lineEnds) > 0 && !ended[start.Symbol]
		if start.Token != nil {
			entry.Token = uint16(start.Token.Number)
		}
		l.Starts = append(l.Starts, entry)
	}
	l.Names.Rights = rights(g)
	l.Names.Nodes, l.Names.Fields = nodes.names, fields.names
	if max(len(l.Names.Tokens), len(nodes.names), len(fields.names)) > math.MaxUint16 {
		return nil, diag.List{diag.Errorf(g.File, g.Rules[0].Span, "limit", "the grammar has more than %d tokens, kinds of node or fields", math.MaxUint16)}
	}
	return l, nil
}

// repairOf returns what repair needs of a grammar: its names, messages, mistakes and examples.
func repairOf(g *grammar.Grammar) front.Repair {
	r := front.Repair{Tokens: []string{""}, Displays: []string{""}, Nonterminals: make([]string, len(g.Nonterminals))}
	for _, token := range g.Tokens {
		r.Tokens, r.Displays = append(r.Tokens, token.Name), append(r.Displays, token.Display)
	}
	for i, s := range g.Nonterminals {
		r.Nonterminals[i] = s.Wording()
	}
	for _, m := range g.Messages {
		r.Messages = append(r.Messages, repair.Message{Input: m.Input, Text: m.Text})
	}
	for _, m := range g.Mistakes {
		r.Mistakes = append(r.Mistakes, guess.Mistake{Wrong: m.Wrong, Right: m.Right, Message: m.Text})
	}
	for _, example := range g.Examples {
		r.Examples = append(r.Examples, example.Text)
	}
	return r
}

// KindOf returns what a tree calls a token: its name, or a literal's text.
func KindOf(token *grammar.Symbol) string {
	switch {
	case token.Number == grammar.UnknownToken:
		return "invalid"
	case token.IsLiteral():
		return cmp.Or(token.Display, string(rune(token.Code)))
	}
	return token.Name
}

// kinds returns the numbers of those tokens that are not nil.
func kinds(tokens ...*grammar.Symbol) (numbers []uint16) {
	for _, token := range tokens {
		if token != nil {
			numbers = append(numbers, uint16(token.Number))
		}
	}
	return numbers
}

// A numbering numbers names as they come.
type numbering struct {
	names   []string
	numbers map[string]uint16
}

// newNumbering returns a numbering that starts with some reserved entries. The empty name is 0.
func newNumbering(reserved ...string) *numbering {
	return &numbering{reserved, map[string]uint16{"": 0}}
}

func (n *numbering) number(name string) uint16 {
	number, known := n.numbers[name]
	if !known {
		number = uint16(len(n.names))
		n.names, n.numbers[name] = append(n.names, name), number
	}
	return number
}
