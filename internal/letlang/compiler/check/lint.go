package check

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// A linter warns of code that is valid, but hardly what was meant. It reads what
// the checker has recorded, and changes none of it. The checker shows it some
// nodes during the walk, and the whole module at the end.
type linter struct {
	*Module
	*report.Reporter
	types *types.Table
	usage *usage

	tests    []ast.Expr      // see noteTest; mayBeGone reads and clears it
	tested   map[string]bool // the names of the variables in the tests that were read
	passed   []*types.Type   // the shapes of the clauses before those that the walk is in
	performs []*ast.Call
}

// checkDiscarded warns of the end of a path, of type t, that may yield an error which nothing reads.
func (l *linter) checkDiscarded(e ast.Expr, t *types.Type) {
	if _, isBound := e.(*ast.Bind); isBound {
		return
	}
	for alternative := range l.types.Alternatives(t) {
		if tag := alternative.Tag(); tag != nil && tag.Text() == "error" {
			d := l.Warnf(e, report.CodeDiscardedError, "this may yield `%s`, which is dropped", alternative)
			d.Hint = "match the result, or bind it to a pattern that only success fits"
			d.Fix = report.Insertion("if that is meant, write `_ :=` before it", e.Span().Start, "_ := ")
			return
		}
	}
}

// interpolation matches an escape, so that `\$` is skipped, or else `${` and the first name after it.
var interpolation = regexp.MustCompile(`\\.|\$\{[ (]*([A-Za-z_]\w*)[^{}\n]*\}`)

// checkInterpolation warns of a string with `${name}`, if a value of that name is in scope.
func (l *linter) checkInterpolation(literal *ast.StringLit) {
	if !strings.Contains(literal.Value, "${") {
		return
	}
	written := l.Unit.File.Slice(literal.Span())
	for _, match := range interpolation.FindAllStringSubmatchIndex(written, -1) {
		if match[2] < 0 {
			continue
		}
		if sym := l.names[written[match[2]:match[3]]].meaning(asValue); asValue.accepts(sym) {
			at := report.Between(literal.Start+int32(match[0]), literal.Start+int32(match[1]))
			d := l.Warnf(at, report.CodeInterpolation, "`%s` is plain text, as a string takes in no values", l.text(at))
			d.Hint = fmt.Sprintf("join the parts with `<>`, as in `\"...\" <> %s`; if the text is meant, write `\\$`", sym.Name())
		}
	}
}

// checkExact warns of a whole number beyond int64 that has more digits than a float.
func (l *linter) checkExact(n *ast.FloatLit, value rt.Value) {
	if n.Value < 1<<63 {
		return
	}
	mantissa, _, _ := strings.Cut(strings.ToLower(l.text(n)), "e")
	digits := strings.NewReplacer(".", "", "_", "").Replace(mantissa)
	if strings.Trim(digits, "0") != strings.Trim(value.String(), "0") {
		d := l.Warnf(n, report.CodeInexactNumber, "%s is rounded to %s", l.text(n), value)
		d.Hint = "a number with a fraction keeps about 16 digits; a whole number keeps them all"
	}
}
