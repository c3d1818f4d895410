// Package precedence warns of expressions that group otherwise than they read, such as `not a = b`.
package precedence

import (
	"fmt"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// A Checker checks the expressions of one file, each just after its operands.
type Checker struct {
	*report.Reporter
	File       *source.File
	Mismatches map[ast.Expr]*diag.Diagnostic // those so far, by the operand of the wrong type
}

// A misgrouping is an expression that groups otherwise than it reads.
type misgrouping struct {
	whole    ast.Node
	why      string
	meant    []source.Span // what to put in parentheses, in order
	operands []ast.Expr    // those that get a value of the wrong type by it
}

// IsComparison reports whether e is `=`, `<`, `in` or their like.
func IsComparison(e ast.Expr) bool {
	b, ok := e.(*ast.Binary)
	return ok && ast.In.Precedence() <= b.Op.Precedence() && b.Op.Precedence() <= ast.Less.Precedence()
}

func isLogical(e ast.Expr) bool {
	b, ok := e.(*ast.Binary)
	return ok && (b.Op == ast.And || b.Op == ast.Or)
}

func isUnary(e ast.Expr, op ast.Op) bool {
	u, ok := e.(*ast.Unary)
	return ok && u.Op == op
}

// Is looks for `a and b is t` and `not a is t`.
func (c *Checker) Is(e *ast.Is) {
	t := misgrouping{whole: e}
	tested, op := e.X, ast.Op(0)
	for isLogical(tested) {
		link := tested.(*ast.Binary)
		tested, op, t.meant = link.Y, link.Op, nil
		if left, ok := link.X.(*ast.Is); ok && !isLogical(left.X) && !isUnary(left.X, ast.Not) {
			t.meant = []source.Span{left.Span()}
		}
	}
	for isUnary(tested, ast.Not) {
		tested, op = tested.(*ast.Unary).X, ast.Not
	}
	if op != 0 {
		t.why = fmt.Sprintf("`is` binds more loosely than `%s`, so it tests the result of that", op)
		t.meant, t.operands = append(t.meant, tested.Span().To(e.Span())), []ast.Expr{tested}
		c.report(t)
	}
}

// Binary looks for `not a = b`, `a & 1 = 0`, `-a ** b` and `a ** b ** c`.
func (c *Checker) Binary(e *ast.Binary) {
	switch {
	case IsComparison(e):
		c.negation(e)
	case e.Op == ast.BitAnd || e.Op == ast.BitOr || e.Op == ast.BitXor:
		c.bitwise(e)
	case e.Op == ast.Pow:
		if isUnary(e.X, ast.Neg) {
			c.report(misgrouping{whole: e, why: "`-` binds more tightly than `**`, so the base is negative",
				meant: []source.Span{e.X.(*ast.Unary).X.Span().To(e.Span())}})
		} else if left, ok := e.X.(*ast.Binary); ok && left.Op == ast.Pow {
			c.report(misgrouping{whole: e, why: "`**` groups to the left", meant: []source.Span{left.Y.Span().To(e.Span())}})
		}
	}
}

func (c *Checker) negation(e *ast.Binary) {
	first, parent := e.X, ast.Expr(e)
	for inner, ok := first.(*ast.Binary); ok && inner.Op.Precedence() > ast.Less.Precedence(); inner, ok = first.(*ast.Binary) {
		first, parent = inner.X, inner
	}
	if isUnary(first, ast.Not) && !isUnary(e.Y, ast.Not) {
		negated := first.(*ast.Unary).X
		c.report(misgrouping{
			whole:    e,
			why:      fmt.Sprintf("`not` binds more tightly than `%s`, so it negates only the left side", e.Op),
			meant:    []source.Span{negated.Span().To(e.Span())},
			operands: []ast.Expr{negated, first, parent},
		})
	}
}

func (c *Checker) bitwise(e *ast.Binary) {
	var comparison *ast.Binary
	var meant source.Span
	switch {
	case IsComparison(e.X) == IsComparison(e.Y):
		return // between two comparisons, `and` or `or` was meant, as the mismatch says
	case IsComparison(e.Y):
		comparison = e.Y.(*ast.Binary)
		meant = e.Span().To(comparison.X.Span())
	default:
		comparison = e.X.(*ast.Binary)
		meant = comparison.Y.Span().To(e.Span())
	}
	c.report(misgrouping{
		whole:    e,
		why:      fmt.Sprintf("`%s` binds more loosely than `%s`, so it is given a boolean", e.Op, comparison.Op),
		meant:    []source.Span{meant},
		operands: []ast.Expr{comparison},
	})
}

// Pipe looks for `throw a |> f()`.
func (c *Checker) Pipe(piped ast.Expr, call *ast.Call) {
	if throw, ok := piped.(*ast.Throw); ok {
		c.report(misgrouping{
			whole: report.Between(throw.Start, call.End),
			why:   "`throw` binds more tightly than `|>`, so the call is never made",
			meant: []source.Span{throw.X.Span().To(call.Span())},
		})
	}
}

// report warns of a misgrouping. If that has caused a mismatch, which was just
// reported, it explains the mismatch instead.
func (c *Checker) report(t misgrouping) {
	fix := &diag.Fix{Message: "add parentheses"}
	for _, span := range t.meant {
		fix.Edits = append(fix.Edits,
			diag.Edit{Span: source.Span{Start: span.Start, End: span.Start}, Text: "("},
			diag.Edit{Span: source.Span{Start: span.End, End: span.End}, Text: ")"})
	}
	if written := c.File.Slice(t.whole.Span()); len(written) <= 50 && !text.HasLineEnd(written) {
		fix.Message = fmt.Sprintf("write `%s`", text.Apply(c.File, t.whole.Span(), fix.Edits).Text)
	}
	for _, operand := range t.operands {
		if found := c.Mismatches[operand]; found != nil && c.Kept(found) {
			found.Hint, found.Fix = t.why, fix
			return
		}
	}
	c.Warnf(t.whole, report.CodePrecedence, "%s", t.why).Fix = fix
}
