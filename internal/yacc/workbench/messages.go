package workbench

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
)

const uncheckedMessage = "unchecked-message"

// checkExamples warns of each %example that no start symbol takes.
func (b *Bench) checkExamples() (warnings diag.List) {
	if len(b.Grammar.Examples) == 0 || b.Lexer == nil || b.Grammar.Lexer.Filter != "" {
		return nil
	}
	l, _ := b.language()
	if l == nil {
		return nil
	}
	for _, example := range b.Grammar.Examples {
		file, failures := source.NewFile("", []byte(example.Text)), diag.List{}
		for start := range l.Starts {
			_, errs := l.Parse(file, start, &front.Options{Options: parse.Options{FirstError: true}})
			failures = append(failures, errs...)
		}
		if len(failures) == len(l.Starts) {
			line := file.Position(failures[0].Span.Start).Line
			d := diag.Errorf(b.Grammar.File, example.Span, "wrong-example", "this %%example does not parse; in its line %d: %s", line, failures[0].Message)
			d.Severity = diag.Warning
			warnings = append(warnings, d)
		}
	}
	return warnings
}

// checkMessages refuses each %message that could never be shown. Where Go code
// has a part in the lexer, only the generated parser can be sure, so it warns.
func (b *Bench) checkMessages() (errs diag.List) {
	if len(b.Grammar.Messages) == 0 {
		return nil
	}
	if b.Lexer == nil || b.hasTokensFromGo() {
		d := diag.Errorf(b.Grammar.File, b.Grammar.Messages[0].Span, uncheckedMessage, "Go code makes tokens, so no %%message can be checked")
		d.Severity = diag.Warning
		d.Hint = "the parser leaves out one whose input is correct, or fails as an earlier one's does; test them, and add `%nowarn " + uncheckedMessage + "`"
		return diag.List{d}
	}
	l, _ := b.language()
	if l == nil {
		return nil // the limit is reported when the language is needed
	}
	for _, i := range l.Repairs(0).Idle {
		m := b.Grammar.Messages[i]
		d := diag.Errorf(b.Grammar.File, m.Span, "message", "an earlier %%message is for the same error")
		d.Hint = "both inputs fail in one state of the parser, at one kind of token"
		if _, mistakes := l.Parse(source.NewFile("", []byte(m.Input)), 0, &front.Options{}); len(mistakes) == 0 {
			d.Message, d.Hint = "the input of this %message has no error", "give a wrong input, and then the words for its error"
		}
		if filter := b.Grammar.Lexer.Filter; filter != "" {
			d.Severity, d.Code, d.Message = diag.Warning, uncheckedMessage, d.Message+", unless `"+filter+"` changes that"
		}
		errs = append(errs, d)
	}
	return errs
}

// hasTokensFromGo reports whether a rule needs a token that only the %filter can make.
func (b *Bench) hasTokensFromGo() bool {
	own := b.Grammar.Lexer
	made := map[*grammar.Symbol]bool{own.InsertAfter.Token: true, own.InsertBefore.Token: true}
	for _, rule := range own.Rules {
		made[rule.Token] = true
	}
	isFromGo := func(s *grammar.Symbol) bool {
		return s.IsToken && s.Number > grammar.UnknownToken && s.Helper == grammar.NoHelper && !made[s] && !b.Grammar.IsLayout(s)
	}
	return slices.ContainsFunc(b.Grammar.Rules, func(r *grammar.Rule) bool { return slices.ContainsFunc(r.Right, isFromGo) })
}
