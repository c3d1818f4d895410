// Package report collects what the stages of expansion find wrong in a grammar.
package report

import (
	"iter"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// The codes of warnings.
const (
	AmbiguousName      = "ambiguous-name"
	DisplayName        = "display-name"
	IgnoredDeclaration = "ignored-declaration"
	QuotedPattern      = "quoted-pattern"
	SecondStart        = "second-start"
	SkippedToken       = "skipped-token"
	UnusedRule         = "unused"
	UnusedToken        = "unused-token"
)

// Warnings holds the codes that %nowarn takes: those above, and those of the later stages.
var Warnings = []string{
	AmbiguousName, DisplayName, IgnoredDeclaration, QuotedPattern, SecondStart, SkippedToken, UnusedRule, UnusedToken,
	"ambiguous", "cycle", "lost-lookahead", "merged-state", "slow", "unchecked-message", "unrun", "unused-precedence", "wrong-example",
}

// A Log collects errors and warnings.
type Log struct {
	List   diag.List
	Go     *Log // for the findings that matter only if a parser in Go is wanted
	Budget int  // what is left of MaxSize; the Go log has none

	file *source.File
	seen map[finding]bool // the forms of one alternative share their mistakes
}

type finding struct {
	span    source.Span
	message string
}

// NewLog returns an empty log for a file.
func NewLog(file *source.File) *Log {
	seen := map[finding]bool{}
	return &Log{Go: &Log{file: file, seen: seen}, Budget: MaxSize + 2*len(file.Text()), file: file, seen: seen}
}

// Errorf reports an error, once. The caller may add to it until the next is reported.
func (l *Log) Errorf(span source.Span, code, format string, args ...any) *diag.Diagnostic {
	d := diag.Errorf(l.file, span, code, format, args...)
	if l.seen[finding{span, d.Message}] {
		return &d
	}
	l.seen[finding{span, d.Message}] = true
	l.List = append(l.List, d)
	return &l.List[len(l.List)-1]
}

// Warnf is like Errorf, but reports a warning.
func (l *Log) Warnf(span source.Span, code, format string, args ...any) *diag.Diagnostic {
	d := l.Errorf(span, code, format, args...)
	d.Severity = diag.Warning
	return d
}

// Again reports that something is said a second time.
func (l *Log) Again(span, first source.Span, format string, args ...any) {
	d := l.Errorf(span, "duplicate", format, args...)
	if first.Len() > 0 {
		d.Labels = []diag.Label{{Span: first, Message: "the first"}}
	}
}

// Suggest offers the known name that is nearest to a wrong one, if any is near.
func (l *Log) Suggest(d *diag.Diagnostic, wrong syntax.Word, known iter.Seq[string]) {
	const maxLength = 64
	if len(l.seen) > diag.MaxErrors || len(wrong.Text) > maxLength {
		return
	}
	if best, _ := text.Nearest(wrong.Text, known); best != "" {
		d.Fix = diag.Replacement(text.DidYouMean(best), wrong.Span, best)
	}
}

// Stopped is the panic that ends an expansion that has grown too large.
type Stopped struct{}

// Stop reports that a limit is passed, and ends the expansion.
func (l *Log) Stop(span source.Span, hint, format string, args ...any) {
	l.Errorf(span, "limit", format, args...).Hint = hint
	panic(Stopped{})
}

// MaxSize limits the symbols, rules, and bytes of helpers' names of an expansion, beyond the file's own size.
const MaxSize = 1_000_000

// Spend takes from the budget for the text at a span, and stops the expansion if too little is left.
func (l *Log) Spend(size int, span source.Span) {
	l.Budget -= size
	if l.Budget < 0 {
		l.Stop(span, "give options and groups that recur a rule of their own", "the grammar expands to more than %d symbols", MaxSize)
	}
}
