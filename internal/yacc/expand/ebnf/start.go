package ebnf

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/gocode"
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/expand/symbols"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// Start takes %start.
func (e *Expander) Start(d *syntax.Decl) {
	if !e.log.FitsList(d, "file", report.IsName) {
		return
	}
	if e.startLine != nil {
		w := e.log.Warnf(d.Span, report.SecondStart, "this %%start takes the place of an earlier one")
		w.Labels = []diag.Label{{Span: e.startLine.Span, Message: "this has no effect"}}
		w.Hint = "for several entry points, name them in one line, as in `%start " + e.startLine.Args[0].Text + " " + d.Args[0].Text + "`"
	}
	e.startLine = d
	for _, word := range d.Args {
		e.symbols.Lookup(word).InStart = true
	}
}

// entry makes the first rule, and with several entry points the choice among them.
func (e *Expander) entry(first *grammar.Symbol) {
	var words []syntax.Word
	switch {
	case e.startLine != nil:
		words = e.startLine.Args
	case first != nil:
		words = []syntax.Word{{Text: first.Name, Span: first.Span}}
	case !e.log.List.HasErrors():
		e.log.Errorf(e.written.Rules[0].Name.Span, "arguments", "every rule has parameters, so none can be the start")
	}
	for _, word := range words {
		switch s := e.symbols.Lookup(word); {
		case s.IsToken:
			e.log.Errorf(s.Span, "syntax", "`%s` is a token, so it cannot be the start symbol", s)
		case slices.ContainsFunc(e.g.Starts, func(other grammar.Start) bool { return other.Symbol == s }):
			e.log.Errorf(word.Span, "duplicate", "%%start names `%s` twice", s)
		default:
			e.g.Starts = append(e.g.Starts, grammar.Start{Symbol: s})
		}
	}
	if len(e.g.Starts) == 0 {
		return
	}
	start := e.g.Starts[0].Symbol
	if len(e.g.Starts) > 1 {
		start = e.symbols.NewHelper(e.g.Prefix+"Entry", start.Name, grammar.Entry, start.Span)
		for i := range e.g.Starts {
			e.entryRule(start, &e.g.Starts[i], words[i].Span)
		}
	}
	accept := e.g.Rules[0]
	accept.Right, accept.Spans = []*grammar.Symbol{start, e.g.Tokens[grammar.EndToken-1]}, []source.Span{start.Span, start.Span}
	accept.Span, accept.Alternative = start.Span, start.Span
}

func (e *Expander) entryRule(choice *grammar.Symbol, start *grammar.Start, at source.Span) {
	s, place := start.Symbol, &Term{Span: at}
	s.InStart = false
	start.Token = e.symbols.NewToken(e.symbols.FreshName(e.g.Prefix+"Start"+gocode.UpperFirst(symbols.SpellOut(s.Name))), at)
	start.Token.Helper = grammar.Entry
	e.addRule(choice, []Element{{Term: place, Symbol: start.Token}, {Term: place, Symbol: s}}, at)
	delete(e.symbols.InRules, start.Token) // the lexer has no part in it
}
