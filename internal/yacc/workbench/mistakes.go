package workbench

import (
	"errors"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/repair/mistake"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// checkMistakes refuses each %mistake that cannot be read. If the lexer is
// written in Go, only the generated parser can tell.
func (b *Bench) checkMistakes() (errs diag.List) {
	if b.Lexer == nil {
		return nil
	}
	for _, m := range b.Grammar.Mistakes {
		_, err := mistake.Compile(m.Wrong, m.Right, b.lexPattern)
		if e, ok := errors.AsType[*mistake.Error](err); ok {
			d := diag.Errorf(b.Grammar.File, placeOf(e, m, b.Grammar.File), "mistake", "%s", e.Message)
			d.Hint = `a pattern is tokens of the language and holes, as in %mistake "print $X" "print($X)"`
			errs = append(errs, d)
		}
	}
	return errs
}

func (b *Bench) lexPattern(text string) (tokens []mistake.Token) {
	for _, token := range b.Lexer.Tokens(text) {
		tokens = append(tokens, mistake.Token{Kind: int(token.Kind), Span: token.Span(), Invalid: token.Kind == flat.Invalid})
	}
	return tokens
}

// placeOf returns where an error lies in the grammar. That is the whole
// declaration if its pattern is written with escapes.
func placeOf(e *mistake.Error, m grammar.Mistake, file *source.File) source.Span {
	written, form, from := file.Slice(m.Span), m.Wrong, len("%mistake")
	if i := strings.Index(written[from:], m.Wrong); e.InFix {
		form, from = m.Right, from+max(i, 0)+len(m.Wrong)
	}
	i := strings.Index(written[from:], form)
	if i < 0 || form == "" {
		return m.Span
	}
	return m.Span.Sub(from+i+int(e.Span.Start), from+i+int(e.Span.End))
}
