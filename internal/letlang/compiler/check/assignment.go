package check

import (
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// checkAssignment reports a step of a block that starts as `pattern = value`. It
// declares the unknown names in the pattern, so that their uses are not errors too.
func (c *checker) checkAssignment(step ast.Expr) {
	e := leadingEquality(step)
	if e == nil {
		return
	}
	names := patternNames(e.X)
	if len(names) == 0 {
		return
	}
	var d *diag.Diagnostic
	unknown := slices.DeleteFunc(names, func(id *ast.Ident) bool { return c.names[id.Name].meaning(asValue) != nil })
	switch {
	case len(unknown) > 0:
		d, c.assignment = c.Errorf(unknown[0], report.CodeUnknownName, "unknown name `%s`", unknown[0].Name), e
	case step == ast.Expr(e):
		d = c.Warnf(e, report.CodeUnused, "the result of this comparison is never used")
	default:
		return // as in `n = 0 or throw @not_zero`
	}
	d.Hint, d.Fix = "`=` compares, and `:=` binds", diag.Replacement("write `:=`", e.OpSpan(), ":=")
	for _, id := range unknown {
		sym := c.declare(Variable, id, step)
		sym.Type, sym.Used = types.Unknown, true
		c.setLocal(c.name(id.Name), sym, sym.Type)
	}
}

// leadingEquality returns the first `=` of `a = b`, `a = b |> f()` and their like, or nil.
func leadingEquality(e ast.Expr) (first *ast.Binary) {
	for {
		switch outer := e.(type) {
		case *ast.Binary:
			e = outer.X
			if outer.Op == ast.Equal {
				first = outer
			}
		case *ast.Pipe:
			e = outer.X
		case *ast.Is:
			e = outer.X
		default:
			return first
		}
	}
}

// patternNames returns the names that e would bind as a pattern, or none if it could not be one.
func patternNames(e ast.Expr) (names []*ast.Ident) {
	isPattern := true
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			names = append(names, n)
		case *ast.Field:
			ast.Inspect(n.Value, visit)
			return false
		case ast.Literal, *ast.Tuple, *ast.List, *ast.NamedTuple:
		default:
			isPattern = false
		}
		return isPattern
	}
	ast.Inspect(e, visit)
	if !isPattern {
		return nil
	}
	return names
}
