package check

import (
	"fmt"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// A trap is an expression that groups otherwise than it reads.
type trap struct {
	whole    ast.Node
	why      string
	meant    []source.Span // what to put in parentheses, in order
	operands []ast.Expr    // those that get a value of the wrong type by it
}

func isComparison(e ast.Expr) bool {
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

// checkIsTrap looks for `a and b is t` and `not a is t`.
func (l *linter) checkIsTrap(e *ast.Is) {
	t := trap{whole: e}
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
		l.reportTrap(t)
	}
}

// checkBinaryTrap looks for `not a = b`, `a & 1 = 0`, `-a ** b` and `a ** b ** c`.
func (l *linter) checkBinaryTrap(e *ast.Binary) {
	switch {
	case isComparison(e):
		l.checkNotTrap(e)
	case e.Op == ast.BitAnd || e.Op == ast.BitOr || e.Op == ast.BitXor:
		l.checkBitTrap(e)
	case e.Op == ast.Pow:
		if isUnary(e.X, ast.Neg) {
			l.reportTrap(trap{whole: e, why: "`-` binds more tightly than `**`, so the base is negative",
				meant: []source.Span{e.X.(*ast.Unary).X.Span().To(e.Span())}})
		} else if left, ok := e.X.(*ast.Binary); ok && left.Op == ast.Pow {
			l.reportTrap(trap{whole: e, why: "`**` groups to the left", meant: []source.Span{left.Y.Span().To(e.Span())}})
		}
	}
}

func (l *linter) checkNotTrap(e *ast.Binary) {
	first, parent := e.X, ast.Expr(e)
	for inner, ok := first.(*ast.Binary); ok && inner.Op.Precedence() > ast.Less.Precedence(); inner, ok = first.(*ast.Binary) {
		first, parent = inner.X, inner
	}
	if isUnary(first, ast.Not) && !isUnary(e.Y, ast.Not) {
		negated := first.(*ast.Unary).X
		l.reportTrap(trap{
			whole:    e,
			why:      fmt.Sprintf("`not` binds more tightly than `%s`, so it negates only the left side", e.Op),
			meant:    []source.Span{negated.Span().To(e.Span())},
			operands: []ast.Expr{negated, first, parent},
		})
	}
}

func (l *linter) checkBitTrap(e *ast.Binary) {
	var comparison *ast.Binary
	var meant source.Span
	switch {
	case isComparison(e.X) == isComparison(e.Y):
		return // between two comparisons, `and` or `or` was meant, as the mismatch says
	case isComparison(e.Y):
		comparison = e.Y.(*ast.Binary)
		meant = e.Span().To(comparison.X.Span())
	default:
		comparison = e.X.(*ast.Binary)
		meant = comparison.Y.Span().To(e.Span())
	}
	l.reportTrap(trap{
		whole:    e,
		why:      fmt.Sprintf("`%s` binds more loosely than `%s`, so it is given a boolean", e.Op, comparison.Op),
		meant:    []source.Span{meant},
		operands: []ast.Expr{comparison},
	})
}

// checkPipeTrap looks for `throw a |> f()`.
func (l *linter) checkPipeTrap(piped ast.Expr, call *ast.Call) {
	if throw, ok := piped.(*ast.Throw); ok {
		l.reportTrap(trap{
			whole: between(throw.Start, call.End),
			why:   "`throw` binds more tightly than `|>`, so the call is never made",
			meant: []source.Span{throw.X.Span().To(call.Span())},
		})
	}
}

// reportTrap warns of a trap. If that has caused a mismatch, which was just
// reported, it explains the mismatch instead.
func (l *linter) reportTrap(t trap) {
	fix := &diag.Fix{Message: "add parentheses"}
	for _, span := range t.meant {
		fix.Edits = append(fix.Edits,
			diag.Edit{Span: source.Span{Start: span.Start, End: span.Start}, Text: "("},
			diag.Edit{Span: source.Span{Start: span.End, End: span.End}, Text: ")"})
	}
	if text := l.preview(t.whole.Span(), fix.Edits); text != "" {
		fix.Message = fmt.Sprintf("write `%s`", text)
	}
	for _, operand := range t.operands {
		if found := l.blamed[operand]; found != nil && l.kept(found) {
			found.Hint, found.Fix = t.why, fix
			return
		}
	}
	l.warnf(t.whole, codePrecedence, "%s", t.why).Fix = fix
}

// preview returns a span's text after the edits, or "" if that is not one short line.
func (l *linter) preview(span source.Span, edits []diag.Edit) string {
	written := l.Unit.File.Slice(span)
	if len(written) > 50 || strings.ContainsAny(written, "\r\n") {
		return ""
	}
	return text.Apply(l.Unit.File, span, edits).Text
}
