package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// checkCases warns of the cases of a subject that no clause can take, whatever
// its guard and its other patterns. shapes holds those of each clause in turn.
func (l *linter) checkCases(at ast.Node, what string, subjects, shapes []*types.Type) {
	if !l.wants(codeMissingCase) {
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
			isParser := owner.Kind == Func && l.returnsRest(owner.Type.Result(), subjects[column:column+1], 2)
			return tag == types.EmptyList && isParser || l.mayBeGone(at, tag)
		}
		if missing := l.types.Missing(subject, patterns, excused); len(missing) > 0 {
			d := l.warnf(at, codeMissingCase, "no clause of `%s` takes %s", what, listCases(missing))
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
