package lalr

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/source"
)

// An Input feeds one run of a parser, and takes its errors. A type that embeds
// it needs only a Lex method to be a goyacc lexer:
//
//	func (l *lexer) Lex(lval *yySymType) int {
//		tok := l.Next()
//		lval.span, lval.text = tok.Span, l.Text(tok.Span)
//		return tok.Code
//	}
type Input struct {
	file    *source.File
	grammar *Grammar
	batch   []sourced
	pull    func() ([]sourced, bool) // for the next batch
	read    int                      // how many tokens Next has yielded
	ended   bool                     // and then the end
	last    source.Span              // of the latest token
	origin  Origin                   // likewise

	errors   diag.List
	refusals []refusal
	failed   bool // Error was called

	// For a run on mended tokens:
	invented map[source.Span]sourced
	repaired []source.Span
	stuck    bool // the tokens do not parse to their end
}

// File returns the file that is being parsed.
func (in *Input) File() *source.File { return in.file }

// Next returns the next token. At the end it has the code 0 and an empty span.
func (in *Input) Next() Token {
	if len(in.batch) == 0 {
		in.batch, _ = in.pull()
	}
	if len(in.batch) == 0 {
		in.ended, in.origin = true, Origin{Index: -1}
		return Token{Span: lang.Point(in.last.End)}
	}
	tok := &in.batch[0]
	in.batch, in.last, in.origin = in.batch[1:], tok.Span, tok.origin
	in.read++
	if tok.Invented && tok.origin.Index < 0 {
		in.remember(*tok)
	}
	return tok.Token
}

// remember notes the text of a token that a repair invented.
func (in *Input) remember(tok sourced) {
	isLiteral := func(tok sourced) bool { return in.grammar.language.Terminals[in.grammar.tables.kind(tok.Code)].Literal }
	if earlier, taken := in.invented[tok.Span]; taken && isLiteral(tok) && !isLiteral(earlier) {
		return
	}
	if in.invented == nil {
		in.invented = map[source.Span]sourced{}
	}
	in.invented[tok.Span] = tok
}

// Text returns the text of a span. For a token that a repair invented, it returns
// what the fix writes, so actions need no special case. Tokens invented at one
// place share a span, which has the text of the latest name, number or the like
// among them, or else of the latest.
func (in *Input) Text(span source.Span) string {
	if tok, ok := in.invented[span]; ok {
		return tok.origin.Text
	}
	return in.file.Slice(span)
}

// Error is the method that the parser calls on a syntax error. If an action
// calls it, the message is reported at the latest token, with the code "syntax".
// That is only near the cause, so it is dropped within a few lines after a repair.
func (in *Input) Error(message string) {
	const nearLines = 3
	in.failed = true
	if len(in.errors) > 2*(diag.MaxErrors+1) || in.stuck {
		return
	}
	in.refuse(refusal{span: in.last, message: message, syntax: true})
	line := in.file.Position(in.last.Start).Line
	if near := in.file.Line(line - nearLines).To(in.file.Line(line)); !in.touchesRepair(near) {
		in.errors = append(in.errors, diag.Errorf(in.file, in.last, "syntax", "%s", message))
	}
}

// Errorf reports an error that an action found, and lets the parse go on. The
// error is dropped if its span touches a repair, which may be its cause.
func (in *Input) Errorf(span source.Span, code, format string, args ...any) {
	in.refuse(refusal{span: span})
	if !in.touchesRepair(span) {
		in.errors = append(in.errors, diag.Errorf(in.file, span, code, format, args...))
	}
}

func (in *Input) refuse(r refusal) {
	r.offset = in.last.Start
	if in.ended {
		r.offset = source.MaxSize
	}
	in.refusals = append(in.refusals, r)
}

func (in *Input) touchesRepair(span source.Span) bool {
	return slices.ContainsFunc(in.repaired, func(s source.Span) bool { return s.Start <= span.End && span.Start <= s.End })
}
