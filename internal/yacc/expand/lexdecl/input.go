package lexdecl

import (
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// This file takes the declarations that hold text in the grammar's language.

// Message takes %message.
func (l *Reader) Message(d *syntax.Decl) {
	if l.log.Fits(d, `"let x 1;" "a value needs = before it"`, report.IsText, report.IsText) && l.Require(d.Keyword) {
		l.g.Messages = append(l.g.Messages, grammar.Message{Input: l.symbols.Unquote(d.Args[0]), Text: l.symbols.Unquote(d.Args[1]), Span: d.Span})
	}
}

// Mistake takes %mistake. Its patterns are read later, with the grammar's lexer.
func (l *Reader) Mistake(d *syntax.Decl) {
	shapes := []report.Shape{report.IsText, report.IsText, report.IsText}
	if len(d.Args) < len(shapes) {
		shapes = shapes[:2]
	}
	if !l.log.Fits(d, `"print $X" "print($X)" "print takes parentheses"`, shapes...) || !l.Require(d.Keyword) {
		return
	}
	m := grammar.Mistake{Wrong: l.symbols.Unquote(d.Args[0]), Span: d.Span}
	if right := d.Args[1]; len(right.Text) > len(`""`) { // an empty correction deletes the text
		m.Right = l.symbols.Unquote(right)
	}
	if len(d.Args) == 3 {
		m.Text = l.symbols.Unquote(d.Args[2])
	}
	l.g.Mistakes = append(l.g.Mistakes, m)
}

// Example takes %example.
func (l *Reader) Example(d *syntax.Decl) {
	if l.log.FitsList(d, `"let x = 1;"`, report.IsText) && l.Require(d.Keyword) {
		for _, word := range d.Args {
			l.g.Examples = append(l.g.Examples, grammar.Example{Text: l.symbols.Unquote(word), Span: word.Span})
		}
	}
}
