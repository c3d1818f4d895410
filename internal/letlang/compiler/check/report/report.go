// Package report gathers the diagnostics of one module, and decides which are shown.
package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/source"
)

// The codes of errors. docs/letlang/errors.md has an example of each.
const (
	CodePrivateName    = "private-name"
	CodeUnknownName    = "unknown-name"
	CodeDuplicateName  = "duplicate-name"
	CodeWrongKind      = "wrong-kind"
	CodeArity          = "arity"
	CodeNonConstant    = "non-constant"
	CodeCycle          = "cycle"
	CodeConstantThrows = "constant-throws"
	CodeLimit          = "limit"
	CodeTypeMismatch   = "type-mismatch"
	CodeTailrec        = "tailrec"
	CodeNoMain         = "no-main"
)

// The codes of warnings.
const (
	CodeNonTailRecursion = "non-tail-recursion"
	CodeUnused           = "unused"
	CodeUnreachable      = "unreachable"
	CodeInexactNumber    = "inexact-number"
	CodePrecedence       = "precedence"
	CodePossibleMismatch = "possible-mismatch"
	CodeMissingCase      = "missing-case"
	CodeDiscardedError   = "discarded-error"
	CodeMisspelledField  = "misspelled-field"
	CodeUnhandledEffect  = "unhandled-effect"
	CodeInterpolation    = "interpolation"
)

// WarningCodes returns the codes that [Options] takes.
func WarningCodes() []string {
	return []string{
		CodeDiscardedError, CodeInexactNumber, CodeInterpolation, CodeMissingCase, CodeMisspelledField, CodeNonTailRecursion,
		CodePossibleMismatch, CodePrecedence, CodeUnhandledEffect, CodeUnreachable, CodeUnused,
	}
}

// Options changes what becomes of warnings. Both fields hold codes from
// [WarningCodes], and Deny wins over Allow.
type Options struct {
	Deny  []string // reported as errors
	Allow []string // not reported
}

// A Reporter gathers one module's diagnostics.
type Reporter struct {
	file    *load.Module
	options Options
	found   []*diag.Diagnostic
	allowed map[allowance]bool

	errors, warnings quota

	dropped diag.Diagnostic // what callers fill in, in place of one that is not kept
}

// maxWarnings is the number of warnings that are shown for a file.
const maxWarnings = 1000

// A quota saves making diagnostics that would not be shown, since only a file's first
// few are. They arrive in no order. But once a batch of more than the limit has arrived,
// a diagnostic that lies after all of that batch cannot be among the first.
type quota struct {
	limit, batch     int
	batchEnd, cutoff int32
}

func (q *quota) admits(start int32) bool {
	if start > q.cutoff {
		return false
	}
	q.batchEnd = max(q.batchEnd, start)
	q.batch++
	if q.batch > q.limit {
		q.batch, q.batchEnd, q.cutoff = 0, 0, q.batchEnd
	}
	return true
}

// New returns a reporter for a file, which has read the file's `# letc:allow` comments.
func New(file *load.Module, options Options) *Reporter {
	r := &Reporter{
		file:     file,
		options:  options,
		allowed:  map[allowance]bool{},
		errors:   quota{limit: diag.MaxErrors, cutoff: math.MaxInt32},
		warnings: quota{limit: maxWarnings, cutoff: math.MaxInt32},
	}
	r.readAllowances()
	return r
}

// Errorf reports an error. The caller may add to the result.
func (r *Reporter) Errorf(at ast.Node, code, format string, args ...any) *diag.Diagnostic {
	return r.add(diag.Error, !r.file.Broken && r.errors.admits(at.Span().Start), at, code, format, args...)
}

// Warnf is like Errorf, for a warning.
func (r *Reporter) Warnf(at ast.Node, code, format string, args ...any) *diag.Diagnostic {
	shown := r.Shows(code) && !r.silenced(code, at.Span())
	if shown && slices.Contains(r.options.Deny, code) {
		return r.Errorf(at, code, format, args...)
	}
	return r.add(diag.Warning, shown && r.warnings.admits(at.Span().Start), at, code, format, args...)
}

func (r *Reporter) add(severity diag.Severity, keep bool, at ast.Node, code, format string, args ...any) *diag.Diagnostic {
	if !keep {
		r.dropped = diag.Diagnostic{}
		return &r.dropped
	}
	d := diag.Errorf(r.file.Unit.File, at.Span(), code, format, args...)
	d.Severity, r.found = severity, append(r.found, &d)
	return &d
}

// Shows reports whether warnings with that code are shown. The standard
// library's never are, as its users cannot act on them.
func (r *Reporter) Shows(code string) bool {
	allowed := slices.Contains(r.options.Allow, code) && !slices.Contains(r.options.Deny, code)
	return !allowed && !r.file.Broken && r.file.Std == ""
}

// Kept reports whether d may be shown, and so is worth costly advice.
func (r *Reporter) Kept(d *diag.Diagnostic) bool { return d != &r.dropped }

// Finish returns the loader's diagnostics and those that were reported, in order of position.
func (r *Reporter) Finish() diag.List {
	all := slices.Clone(r.file.Diagnostics)
	if r.file.Broken {
		return all // the parser has sorted and trimmed it
	}
	for _, d := range r.found {
		all = append(all, *d)
	}
	all.Sort()
	var shown diag.List
	warnings, last := 0, 0
	for _, d := range all.Trim() {
		if d.Severity == diag.Warning {
			warnings++
			if warnings > maxWarnings {
				continue
			}
			last = len(shown)
		}
		d.Message, d.Hint = quote.Abridge(d.Message), quote.Abridge(d.Hint)
		if d.Fix != nil {
			d.Fix.Message = quote.Abridge(d.Fix.Message)
		}
		shown = append(shown, d)
	}
	if warnings > maxWarnings {
		shown[last].Message += " (more warnings follow, but are not shown)"
	}
	return shown
}

// Label adds a second place in the same file.
func Label(d *diag.Diagnostic, at ast.Node, message string) {
	d.Labels = append(d.Labels, diag.Label{Span: at.Span(), Message: message})
}

// Insertion returns a fix that inserts text.
func Insertion(message string, offset int32, text string) *diag.Fix {
	return diag.Replacement(message, source.Span{Start: offset, End: offset}, text)
}

// Between returns an extent that is no node's: from start up to end.
func Between(start, end int32) ast.Node { return ast.Extent{Start: start, End: end} }

// Count returns "1 thing" or "2 things".
func Count(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
