package workbench

import (
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/yacc/language"
	"github.com/letlang-go/letc/source"
)

// checkMessages refuses each %message that could never be shown. Where Go code
// has a part in the lexer, only the generated parser can tell.
func (b *Bench) checkMessages() (errs diag.List) {
	if len(b.Grammar.Messages) == 0 || b.Lexer == nil || b.Grammar.Lexer.Filter != "" {
		return nil
	}
	l, _ := language.Of(b.Automaton)
	if l == nil {
		return nil // the limit is reported when the language is needed
	}
	l.UseLexer(b.Lexer)
	for _, i := range l.IdleMessages() {
		m := b.Grammar.Messages[i]
		d := diag.Errorf(b.Grammar.File, m.Span, "message", "an earlier %%message is for the same error")
		d.Hint = "both inputs fail in one state of the parser, at one kind of token"
		if _, mistakes := l.Parse(source.NewFile("", []byte(m.Input)), 0, &front.Options{}); len(mistakes) == 0 {
			d.Message, d.Hint = "the input of this %message has no error", "give a wrong input, and then the words for its error"
		}
		errs = append(errs, d)
	}
	return errs
}
