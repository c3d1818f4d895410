package gen

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

func (b *builder) invalid(span source.Span, message, hint string, fix *diag.Fix) {
	if len(b.errs) <= diag.MaxErrors {
		b.errs = append(b.errs, diag.Diagnostic{File: b.file, Span: span, Code: "invalid-pattern", Message: message, Hint: hint, Fix: fix})
	}
}

func (b *builder) reportStray(span source.Span) {
	switch text := b.slice(span); {
	case text == "_":
		b.invalid(span, "`_` is a pattern, and has no value", "to use the value, give it a name", nil)
	case text == "...":
		b.invalid(span, "`...` is allowed only in a pattern", "to put items before a list, write `[a, b | rest]`; to join lists, use `++`", nil)
	default:
		b.invalid(span, "`${...}` is allowed only in a pattern", "in an expression, write what stands inside it", nil)
	}
}

func (b *builder) reportNonPattern(x ast.Expr) {
	hint, fix := guardHint(x), (*diag.Fix)(nil)
	if hint == "" {
		hint, fix = "to match the value of an expression, write `${...}` around it", b.wrapInEval(x.Span())
	}
	b.invalid(x.Span(), describe(x)+" is not a pattern", hint, fix)
}

// guardHint returns the advice to use a guard, for a test that stands in place of
// a pattern. For any other expression it returns "".
func guardHint(x ast.Expr) string {
	const guard = "bind a name and test it in a guard, as in "
	switch x := x.(type) {
	case *ast.Is:
		return guard + "`(x) when x is int ->`"
	case *ast.Binary:
		switch x.Op {
		case ast.Or, ast.BitOr:
			return "write a clause for each choice, or " + guard + "`(x) when x in [1, 2] ->`"
		case ast.And, ast.In, ast.NotIn, ast.Equal, ast.NotEqual, ast.Less, ast.LessEqual, ast.GreaterEqual, ast.Greater:
			return guard + "`(x) when x > 1 ->`"
		}
	}
	return ""
}

// wrapInEval returns the fix that puts `${...}` around an expression, or nil if
// that holds what only a pattern may.
func (b *builder) wrapInEval(x source.Span) *diag.Fix {
	next, _ := slices.BinarySearchFunc(b.strays, x.Start, func(s source.Span, start int32) int { return cmp.Compare(s.Start, start) })
	if next < len(b.strays) && b.strays[next].Start < x.End {
		return nil
	}
	return &diag.Fix{Message: "match its value", Edits: []diag.Edit{
		{Span: source.Span{Start: x.Start, End: x.Start}, Text: "${"},
		{Span: source.Span{Start: x.End, End: x.End}, Text: "}"},
	}}
}

// describe names an expression that is no pattern.
func describe(x ast.Expr) string {
	switch x := x.(type) {
	case *ast.Binary:
		return "an expression with `" + x.Op.String() + "`"
	case *ast.Unary:
		return "an expression with `" + x.Op.String() + "`"
	case *ast.Is:
		return "an expression with `is`"
	case *ast.Call, *ast.Pipe:
		return "a call"
	case *ast.Path:
		return "a qualified name"
	case *ast.Select:
		return "a field of a value"
	}
	return "this expression"
}
