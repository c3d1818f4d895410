package idiom

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/lexer"
)

// explain words the current error. A habit with no span of its own is shown where the error showed.
func (r *recovery) explain(repair *lang.Repair) diag.Diagnostic {
	usual, problem := *repair, repair.Problem
	if problem != nil && problem.Span.Len() == 0 {
		usual.Problem = nil
	}
	d := r.Explain(&usual)
	if usual.Problem == nil && d.Code != "limit" {
		r.blameBadToken(&d, repair)
		r.useOwnTerms(&d)
	}
	if problem != nil {
		d.Hint = problem.Hint
		if problem.Message != "" {
			d.Code, d.Message = problem.Code, problem.Message
		}
		if d.Fix == nil {
			withdrawFix(&d)
		} else if problem.Fix != nil {
			d.Fix.Sure = problem.Fix.Sure
		}
	}
	if strings.HasPrefix(repair.Habit, "comment") {
		d.Hint = "a comment starts with `#`, and runs to the end of its line"
	}
	if d.Code == "unclosed" {
		d.Code = "unterminated-string"
	}
	return d
}

func withdrawFix(d *diag.Diagnostic) { d.Fix, d.Labels, d.Caption = nil, nil, "" }

// blameBadToken gives an error at a bad token the lexer's words. Nothing tells what
// that token stood for, so the only fix on offer is to remove it.
func (r *recovery) blameBadToken(d *diag.Diagnostic, repair *lang.Repair) {
	at := r.At()
	if tokens := lex(" " + r.Text(at)); len(tokens) == 0 || !tokens[0].Kind.IsBad() {
		return
	}
	cause := LexicalErrors(r.File, r.Tokens[at].Span)[0]
	d.Code, d.Message, d.Hint, d.Span = cause.Code, cause.Message, cause.Hint, cause.Span
	if len(repair.Edits) != 1 || len(repair.Edits[0].Insert) > 0 || repair.Edits[0].At != at {
		withdrawFix(d)
	}
}

// useOwnTerms corrects what the grammar alone gets wrong: it has `>=` and `>>` as
// two tokens, reads a pattern as an expression, and takes any name for a type.
func (r *recovery) useOwnTerms(d *diag.Diagnostic) {
	if at := r.Tokens[r.At()]; r.language.isHalf(at.Kind) {
		whole := at.Span.Sub(0, 2)
		d.Message = strings.Replace(d.Message, "found `>`", "found "+quote.Text(r.File.Slice(whole)), 1)
		if d.Span == at.Span {
			d.Span = whole
		}
	}
	if strings.Contains(d.Message, "an expression") && r.language.siteAt(r.Input, r.At()).amongPatterns() {
		d.Message = strings.Replace(d.Message, "an expression", "a pattern", 1)
		if d.Fix != nil {
			d.Fix.Message = strings.Replace(d.Fix.Message, "an expression", "a pattern", 1)
		}
	}
	expectsType := slices.Contains(r.Expected(), r.language.Numbers[lexer.Bang])
	if expectsType && d.Fix != nil && strings.TrimSpace(d.Fix.Edits[0].Text) == "name" {
		d.Fix.Edits[0].Text = strings.Replace(d.Fix.Edits[0].Text, "name", "term", 1)
	}
}
