package check

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/advice"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
	"github.com/letlang-go/letc/internal/text"
)

// A linter warns of code that is valid, but hardly what was meant. It reads what
// the checker has recorded, and changes none of it. The checker shows it some
// nodes during the walk, and the whole module at the end.
type linter struct {
	*Module
	*report.Reporter
	types *types.Table
	usage *usage

	tests     []ast.Expr      // see noteTest; mayBeGone reads and clears it
	tested    map[string]bool // the names of the variables in the tests that were read
	passed    []*types.Type   // the shapes of the clauses before those that the walk is in
	performs  []*ast.Call
	branches  map[*types.Class]int
	fieldsMet int // in search of a near one
}

func (l *linter) checkWhole() {
	l.checkRecursion()
	l.checkUnusedGlobals()
	l.checkUnusedLocals()
	l.checkHandlers()
}

// checkHandlers warns of performing an effect that nothing intercepts. A module that imports
// this one may yet do so, unless the effect is private or this is the program's main module.
func (l *linter) checkHandlers() {
	for _, call := range l.performs {
		effect := l.SymbolOf(call.Func)
		if !effect.intercepted && effect.Module.Std == "" && (!effect.Public || l.global("main") != nil) {
			d := l.Warnf(call.Func, report.CodeUnhandledEffect, "nothing intercepts `%s`, so this throws `@unhandled_effect`", call.Func)
			d.Hint = fmt.Sprintf("run it inside `do { ... } intercept %s { ... }`", call.Func)
		}
	}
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

// checkField warns of a field that values of type t are not known to have, if
// they have one that is spelled almost alike.
func (l *linter) checkField(t *types.Type, id *ast.Ident) {
	if t == types.Term || l.fieldsMet > maxComparisons {
		return
	}
	near := ""
	for name := range l.types.FieldNames(t) {
		l.fieldsMet++
		if name == id.Name {
			return
		}
		if near == "" && isTypo(id.Name, name) {
			near = name
		}
	}
	if near != "" {
		advice.Spelling(l.Warnf(id, report.CodeMisspelledField, "`%s` is not known to have a field `%s`", t, id.Name), id, near)
	}
}

// isTypo reports whether two different names would be the same but for a letter
// that is added, dropped or changed, or two that are swapped. Names such as x and
// y, min and mix, or line1 and line2, are more likely meant to differ.
func isTypo(a, b string) bool {
	if text.Typos(a, b, 1) > 1 {
		return false
	}
	longest := max(len(a), len(b))
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 1 && len(b) == 1 && (longest < 4 || strings.Trim(a+b, "xyz") == "") {
		return false
	}
	return longest >= 3 && !strings.ContainsFunc(a+b, unicode.IsDigit)
}

// checkExact warns of a whole number beyond int64 that has more digits than a float.
func (l *linter) checkExact(n *ast.FloatLit, value rt.Value) {
	if n.Value < 1<<63 || value.IsWide() {
		return
	}
	mantissa, _, _ := strings.Cut(strings.ToLower(l.text(n)), "e")
	digits := strings.NewReplacer(".", "", "_", "").Replace(mantissa)
	if strings.Trim(digits, "0") != strings.Trim(value.String(), "0") {
		d := l.Warnf(n, report.CodeInexactNumber, "%s is rounded to %s", l.text(n), value)
		d.Hint = "past 2 ** 63 a float literal keeps about 16 digits; arithmetic on ints, as in `10 ** 20 + 1`, is exact"
	}
}

// checkFields looks at the fields that p asks of a value of type t. That is
// the type before the match, as the one after has them all.
func (l *linter) checkFields(p ast.Pattern, t *types.Type) {
	if t == types.Term {
		return
	}
	switch p := p.(type) {
	case *ast.ParenPattern:
		l.checkFields(p.X, t)
	case *ast.NamedTuplePattern:
		for _, field := range p.Fields {
			value := l.types.FieldOf(t, field.Name.Name)
			if value == types.Term {
				l.checkField(t, field.Name)
			}
			l.checkFields(field.Pattern, value)
		}
	case *ast.TuplePattern:
		for i, item := range p.Items {
			l.checkFields(item, l.types.ItemOf(t, i))
		}
	case *ast.ListPattern:
		for _, item := range p.Items {
			l.checkFields(item, l.types.HeadOf(t))
			t = l.types.TailOf(t)
		}
	}
}
