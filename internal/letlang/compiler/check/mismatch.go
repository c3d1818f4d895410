package check

import (
	"fmt"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// A mismatch is code that must throw if it runs. It is an error if it lies on every
// path through its function's clause, and no constant's value is to blame. Otherwise
// the program may well keep it from running, and it is a warning.

// isOutside reports whether a value of type t is sure to be outside class.
func (c *checker) isOutside(t, class *types.Type) bool {
	// Even where no value fits, what has type term may never yield one.
	return t != class && t != types.Term && c.types.Disjoint(t, class) && !c.dead && t != types.Unknown && !c.types.Empty(t)
}

// mismatch reports that e is sure to throw, or to make what takes its value throw.
func (c *checker) mismatch(e ast.Expr, format string, args ...any) *diag.Diagnostic {
	var excuse string
	switch {
	case c.conditional || c.mayHaveLeft:
		excuse = "this throws if it runs, but a test, a guard or a `catch` may see to that"
	case c.dependsOnConstant(e):
		excuse = "this throws if it runs while the constant has its present value"
	case c.program.provenMismatches != nil && !c.program.provenMismatches[e]:
		excuse = "this rests on type arguments that were inferred, and those are not checked at run time"
	}
	var d *diag.Diagnostic
	if excuse == "" {
		c.program.mismatches[e] = true
		d = c.Errorf(e, report.CodeTypeMismatch, format, args...)
	} else {
		d = c.Warnf(e, report.CodePossibleMismatch, format, args...)
	}
	d.Hint, c.precedence.Mismatches[e] = excuse, d
	return d
}

// dependsOnConstant reports whether the type of e, which has just been checked, comes from a constant's value.
func (c *checker) dependsOnConstant(e ast.Expr) bool {
	if len(c.constantUses) == 0 {
		return false
	}
	i, _ := slices.BinarySearch(c.constantUses, e.Span().Start)
	return i < len(c.constantUses) && c.constantUses[i] < e.Span().End
}

// require reports a mismatch if e, of type t, is sure to be outside class, and warns if
// only an empty container can be inside. The caller puts a subject before the message.
// It returns nil if there is nothing to report.
func (c *checker) require(e ast.Expr, t, class *types.Type) *diag.Diagnostic {
	if t == class {
		return nil
	}
	if list, ok := e.(*ast.List); ok && class.Kind() == types.KindList {
		// The list's own type is vague about its later items.
		for _, item := range list.Items {
			if t := c.TypeOf(item); c.isOutside(t, class.Elem()) {
				return c.mismatch(item, "must be `%s`, but this item is `%s`", class, t)
			}
		}
	}
	if c.isOutside(t, class) {
		return c.mismatch(e, "must be `%s`, but this is `%s`", class, t)
	}
	if t.Kind() == class.Kind() && t.Class() == class.Class() && (t.Kind() == types.KindList || t.Kind() == types.KindClass) {
		for i, item := range t.Parts() {
			if c.isOutside(item, class.Parts()[i]) {
				d := c.Warnf(e, report.CodePossibleMismatch, "must be `%s`, but this is `%s`", class, t)
				d.Hint = fmt.Sprintf("this throws unless it holds no `%s`", item)
				return d
			}
		}
	}
	return nil
}

// checkCallback warns of a function that cannot take the arguments, or give the result,
// that its parameter declares. That is no error, since it may never be called.
func (c *checker) checkCallback(e ast.Expr, t, param *types.Type, callee *Symbol) {
	if t.Kind() != types.KindFunc || param.Kind() != types.KindFunc || len(t.Params()) != len(param.Params()) {
		return
	}
	for i, given := range param.Params() {
		if c.isOutside(given, t.Params()[i]) {
			c.Warnf(e, report.CodePossibleMismatch, "argument %d of `%s` must be `%s`, but `%s` gives it `%s`", i+1, c.text(e), t.Params()[i], callee.Name(), given)
			return
		}
	}
	if c.isOutside(t.Result(), param.Result()) {
		c.Warnf(e, report.CodePossibleMismatch, "`%s` yields `%s`, but `%s` needs `%s` of it", c.text(e), t.Result(), callee.Name(), param.Result())
	}
}
