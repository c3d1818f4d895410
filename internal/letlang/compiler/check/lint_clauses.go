package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// checkCases warns of the cases of a subject that no clause can take, whatever
// its guard and its other patterns. shapes holds those of each clause in turn.
func (l *linter) checkCases(at ast.Node, what string, subjects, shapes []*types.Type) {
	if !l.Shows(report.CodeMissingCase) {
		return
	}
	for column, subject := range subjects {
		if shapes[len(shapes)-len(subjects)+column] == types.Term {
			continue
		}
		patterns := make([]*types.Type, 0, 16)
		for i := column; i < len(shapes); i += len(subjects) {
			patterns = append(patterns, shapes[i])
		}
		excused := func(tag *types.Type) bool {
			// A parser, which hands back the rest of its input, fails by design when that runs out.
			owner := l.usage.owner
			endsParse := tag == types.EmptyList && owner.Kind == Func && l.returnsRest(owner.Type.Result(), subjects[column:column+1], 2)
			return endsParse || l.mayBeGone(at, tag)
		}
		if missing := l.types.Missing(subject, patterns, excused); len(missing) > 0 {
			d := l.Warnf(at, report.CodeMissingCase, "no clause of `%s` takes %s", what, listCases(missing))
			if len(subjects) > 1 {
				d.Message += fmt.Sprintf(" as argument %d", column+1)
			}
			d.Hint = "such a value throws `@match_error`"
		}
	}
}

// noteTest notes a test that types do not follow, such as a predicate or a `:=` that may not fit.
func (l *linter) noteTest(e ast.Expr) { l.tests = append(l.tests, e) }

// mayBeGone reports whether the subject of a `match` may have lost the case with that tag
// in a way that its type does not show: to a test, or to a pattern of an earlier clause.
func (l *linter) mayBeGone(subject ast.Node, tag *types.Type) bool {
	if l.tested == nil {
		l.tested = map[string]bool{}
	}
	for _, test := range l.tests {
		ast.Inspect(test, func(n ast.Node) bool {
			if variable := l.variableIn(n); variable != nil {
				l.tested[variable.Name()] = true
			}
			return true
		})
	}
	l.tests = l.tests[:0]

	switch subject := subject.(type) {
	case *ast.Paren:
		return l.mayBeGone(subject.X, tag)
	case *ast.Select:
		return l.mayBeGone(subject.X, tag)
	case *ast.Tuple:
		return slices.ContainsFunc(subject.Items, func(item ast.Expr) bool { return l.mayBeGone(item, tag) })
	}
	variable := l.variableIn(subject)
	if variable == nil {
		return false
	}
	const maxPassed = 1000
	_, ofClause := variable.Decl.(*ast.Clause)
	mentions := func(pattern *types.Type) bool { return len(l.passed) > maxPassed || pattern.Mentions(tag) }
	return l.tested[variable.Name()] || ofClause && slices.ContainsFunc(l.passed, mentions)
}

// variableIn returns the variable that n names, or nil.
func (l *linter) variableIn(n ast.Node) *Symbol {
	if id, ok := n.(*ast.Ident); ok {
		if sym := l.NameAt(id); sym != nil && sym.Kind == Variable {
			return sym
		}
	}
	return nil
}

// listCases returns "`@a`, `@b` or `@c`".
func listCases(cases []*types.Type) string {
	const shown = 5
	var texts []string
	for _, t := range cases[:min(len(cases), shown)] {
		texts = append(texts, "`"+t.String()+"`")
	}
	slices.Sort(texts)
	if len(cases) > shown {
		texts = append(texts, fmt.Sprint(len(cases)-shown, " more"))
	}
	last := len(texts) - 1
	if last == 0 {
		return texts[0]
	}
	return strings.Join(texts[:last], ", ") + " or " + texts[last]
}

// unreachableClause says why a clause cannot fit: an earlier one takes its
// values, or the pattern at unmatched gets none, or else its guard fails.
func (l *linter) unreachableClause(clause, earlier *ast.Clause, unmatched int, cover *coverage) {
	if earlier == nil && unmatched < 0 && l.mentionsConstant(clause.Guard) {
		return
	}
	d := l.Warnf(l.patternsOf(clause), report.CodeUnreachable, "this clause is never reached")
	if earlier != nil {
		l.hintAtRebinding(d, earlier)
	}
	switch {
	case earlier != nil && earlier == cover.last:
		report.Label(d, l.patternsOf(earlier), "because no value gets past this one")
	case earlier != nil:
		report.Label(d, l.patternsOf(earlier), "because this one fits first")
	case unmatched < 0:
		d.Message += ", as its guard is never `true`"
	case cover.left[unmatched] == cover.declared[unmatched]:
		d.Message += fmt.Sprintf(", as `%s` cannot match `%s`", l.text(clause.Params[unmatched]), cover.declared[unmatched])
	default:
		d.Message += fmt.Sprintf(", as `%s` cannot match `%s`, which is what the clauses before it leave", l.text(clause.Params[unmatched]), cover.left[unmatched])
	}
}

// mentionsConstant reports whether a guard mentions a named constant, which its author may flip.
func (l *linter) mentionsConstant(guard ast.Expr) (found bool) {
	ast.Inspect(guard, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			sym := l.SymbolOf(id)
			found = found || sym != nil && sym.Kind == Const
		}
		return !found
	})
	return found
}

// hintAtRebinding explains a clause that fits too much because a pattern, which seems
// to compare with a constant or a variable, binds that name anew.
func (l *linter) hintAtRebinding(d *diag.Diagnostic, clause *ast.Clause) {
	for _, p := range clause.Params {
		id, ok := p.(*ast.Ident)
		if !ok {
			continue
		}
		// The later clause's own variables are in scope here, and do not count.
		sym := l.names[id.Name].meaning(asValue).Target()
		if sym != nil && (sym.Kind == Const || sym.Kind == Variable && sym.Ident.Start < clause.Start) {
			d.Hint = fmt.Sprintf("the pattern `%s` binds that name anew; `${%[1]s}` matches its value", id.Name)
			return
		}
	}
}

// unreachableSteps warns of the steps of a block after the one at i, which yields no value.
func (l *linter) unreachableSteps(block *ast.Block, i int) {
	rest := report.Between(block.Exprs[i+1].Span().Start, block.Exprs[len(block.Exprs)-1].Span().End)
	report.Label(l.Warnf(rest, report.CodeUnreachable, "this code is never reached"), block.Exprs[i], "because this never yields a value")
}

// checkBranch warns if the condition of the branch at i is a literal. A named
// constant is a switch that its author may flip, so does not count.
func (l *linter) checkBranch(cond *ast.Cond, i int) {
	literal, ok := unparen(cond.Branches[i].Condition).(*ast.BoolLit)
	if !ok {
		return
	}
	if !literal.Value {
		l.Warnf(literal, report.CodeUnreachable, "this branch is never taken, as its condition is `false`")
		return
	}
	next := cond.Else
	if i+1 < len(cond.Branches) {
		next = cond.Branches[i+1].Condition
	}
	report.Label(l.Warnf(next, report.CodeUnreachable, "this branch is never reached"), literal, "because this always holds")
}
