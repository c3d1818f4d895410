package check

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
	codePrivateName    = "private-name"
	codeUnknownName    = "unknown-name"
	codeDuplicateName  = "duplicate-name"
	codeWrongKind      = "wrong-kind"
	codeArity          = "arity"
	codeNonConstant    = "non-constant"
	codeCycle          = "cycle"
	codeConstantThrows = "constant-throws"
	codeLimit          = "limit"
	codeTypeMismatch   = "type-mismatch"
	codeTailrec        = "tailrec"
	codeNoMain         = "no-main"
)

// The codes of warnings.
const (
	codeNonTailRecursion = "non-tail-recursion"
	codeUnused           = "unused"
	codeUnreachable      = "unreachable"
	codeInexactNumber    = "inexact-number"
	codePrecedence       = "precedence"
	codePossibleMismatch = "possible-mismatch"
	codeMissingCase      = "missing-case"
	codeDiscardedError   = "discarded-error"
	codeMisspelledField  = "misspelled-field"
	codeUnhandledEffect  = "unhandled-effect"
	codeInterpolation    = "interpolation"
)

// WarningCodes returns the codes that [Options] takes.
func WarningCodes() []string {
	return []string{
		codeDiscardedError, codeInexactNumber, codeInterpolation, codeMissingCase, codeMisspelledField, codeNonTailRecursion,
		codePossibleMismatch, codePrecedence, codeUnhandledEffect, codeUnreachable, codeUnused,
	}
}

// A reporter gathers one module's diagnostics.
type reporter struct {
	file    *load.Module
	options Options
	found   []*diag.Diagnostic
	allowed map[allowance]bool
	blamed  map[ast.Expr]*diag.Diagnostic // the mismatches, by operand

	errors, warnings quota

	dropped diag.Diagnostic // what callers fill in, in place of one that is not kept
}

// maxWarnings is the number of warnings that are shown for a file.
const maxWarnings = 1000

// A quota saves making diagnostics that come after the first few of a file, and
// so would not be shown. They arrive in no order. But once one more than the
// limit have come, none that lies after all of those can be among the first.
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

func newReporter(file *load.Module, options Options) *reporter {
	return &reporter{
		file:     file,
		options:  options,
		blamed:   map[ast.Expr]*diag.Diagnostic{},
		allowed:  map[allowance]bool{},
		errors:   quota{limit: diag.MaxErrors, cutoff: math.MaxInt32},
		warnings: quota{limit: maxWarnings, cutoff: math.MaxInt32},
	}
}

// errorf reports an error. The caller may add to the result.
func (r *reporter) errorf(at ast.Node, code, format string, args ...any) *diag.Diagnostic {
	if !r.admitsError(at.Span()) {
		return r.drop()
	}
	return r.add(diag.Errorf(r.file.Unit.File, at.Span(), code, format, args...), diag.Error)
}

// warnf is like errorf, for a warning.
func (r *reporter) warnf(at ast.Node, code, format string, args ...any) *diag.Diagnostic {
	severity, ok := r.admitsWarning(code, at.Span())
	if !ok {
		return r.drop()
	}
	return r.add(diag.Errorf(r.file.Unit.File, at.Span(), code, format, args...), severity)
}

func (r *reporter) add(d diag.Diagnostic, severity diag.Severity) *diag.Diagnostic {
	d.Severity = severity
	r.found = append(r.found, &d)
	return &d
}

func (r *reporter) admitsError(at source.Span) bool {
	return !r.file.Broken && r.errors.admits(at.Start)
}

// admitsWarning reports whether a warning is to be kept, and as what.
func (r *reporter) admitsWarning(code string, at source.Span) (diag.Severity, bool) {
	switch {
	case !r.wants(code) || r.silenced(code, at):
		return diag.Warning, false
	case slices.Contains(r.options.Deny, code):
		return diag.Error, r.admitsError(at)
	}
	return diag.Warning, r.warnings.admits(at.Start)
}

// mayWarnAt reports whether a warning there could still be among those shown.
func (r *reporter) mayWarnAt(at ast.Node) bool {
	return at.Span().Start <= r.warnings.cutoff || len(r.options.Deny) > 0
}

// wants reports whether warnings with that code are shown. The standard
// library's never are, as its users cannot act on them.
func (r *reporter) wants(code string) bool {
	allowed := slices.Contains(r.options.Allow, code) && !slices.Contains(r.options.Deny, code)
	return !allowed && !r.file.Broken && r.file.Std == ""
}

func (r *reporter) drop() *diag.Diagnostic {
	r.dropped = diag.Diagnostic{}
	return &r.dropped
}

// kept reports whether d may be shown, and so is worth costly advice.
func (r *reporter) kept(d *diag.Diagnostic) bool { return d != &r.dropped }

func (r *reporter) finish() diag.List {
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

// label adds a second place in the same file.
func label(d *diag.Diagnostic, at ast.Node, message string) {
	d.Labels = append(d.Labels, diag.Label{Span: at.Span(), Message: message})
}

// labelIn adds a second place in the module that declares sym, if one does.
func labelIn(d *diag.Diagnostic, sym *Symbol, at ast.Node, message string) {
	if sym.Module == nil {
		return
	}
	label(d, at, message)
	if file := sym.Module.Unit.File; file != d.File {
		d.Labels[len(d.Labels)-1].File = file
	}
}

func labelDeclaration(d *diag.Diagnostic, sym *Symbol) { labelIn(d, sym, sym.Ident, "declared here") }

func insertion(message string, offset int32, text string) *diag.Fix {
	return diag.Replacement(message, source.Span{Start: offset, End: offset}, text)
}

func sure(fix *diag.Fix) *diag.Fix {
	fix.Sure = true
	return fix
}

// between returns an extent that is no node's: from start up to end.
func between(start, end int32) ast.Node { return ast.Extent{Start: start, End: end} }

// keyword returns the extent of the word that n starts with.
func keyword(n ast.Node, word string) ast.Node {
	span := n.Span()
	return between(span.Start, min(span.End, span.Start+int32(len(word))))
}

// count returns "1 thing" or "2 things".
func count(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
