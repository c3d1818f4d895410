package driver

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"github.com/letlang-go/letc/internal/yacc/gofile"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A use is one mention of $$ or $n.
type use struct {
	node     ast.Expr // yyVAL.field or yyDollar[n].field
	position int      // n, or one of the constants below
	field    string   // of the %union; or whole
	access   access
	late     bool // it may be evaluated after its action has ended
}

const (
	result     = gofile.Result // $$
	anyOperand = -2            // yyDollar itself
)

// whole stands for all of a value. So does any name that the %union does not
// declare itself, which may be a method, or a field of an embedded struct.
const whole = ""

// An access is the most that a use can do to its value.
type access uint8

const (
	escapes  access = iota // anything: its address may outlive the action
	changes                // it may be read and written, while the action runs
	replaces               // it is the whole target of a plain assignment
	reads
)

// newUse classifies a mention of yyVAL or yyDollar by the nodes around it.
// Whatever is not of a shape known here escapes.
func newUse(node ast.Expr, parents []ast.Node, isResult bool, file *gofile.File) use {
	u := use{position: result}
	parent := func() ast.Node { return parents[len(parents)-1] }
	climb := func() { node, parents = parent().(ast.Expr), parents[:len(parents)-1] }
	if !isResult {
		n, ok := constantIndex(parent(), node)
		if !ok {
			return use{node: node, position: anyOperand, late: true}
		}
		u.position = n
		climb()
	}
	var field gofile.Field
	if selector, ok := parent().(*ast.SelectorExpr); ok && selector.X == node {
		field = file.Field(selector.Sel.Name)
	}
	if field.Name != whole {
		climb()
	}
	u.node, u.field = node, field.Name
	u.late = slices.ContainsFunc(parents, is[*ast.FuncLit])
	if u.late {
		return u
	}

	var path []string // from the field to what is used
	for isPartOf(parent(), node) {
		if field.IsReference && !is[*ast.ParenExpr](parent()) {
			u.access = reads // the part lies outside the value
			return u
		}
		climb()
		switch node := node.(type) {
		case *ast.SelectorExpr:
			path = append(path, node.Sel.Name)
		case *ast.IndexExpr:
			path = append(path, gofile.Element)
		}
	}
	u.access = accessBy(parent(), node, field.IsReference)
	// x.name may be a method with a pointer receiver, which takes &x and may keep it.
	selects := slices.ContainsFunc(path, func(name string) bool { return name != gofile.Element })
	switch {
	case selects && u.field != grammar.SpanField && (u.field == whole || file.MayTakeAddress(u.field, path)):
		u.access = escapes
	case u.access == replaces && node != u.node:
		u.access = changes
	}
	return u
}

func is[T ast.Node](node ast.Node) bool {
	_, ok := node.(T)
	return ok
}

// constantIndex returns n if outer is array[n].
func constantIndex(outer ast.Node, array ast.Expr) (n int, ok bool) {
	index, ok := outer.(*ast.IndexExpr)
	if !ok || index.X != array {
		return 0, false
	}
	literal, ok := index.Index.(*ast.BasicLit)
	if !ok {
		return 0, false
	}
	value, err := strconv.ParseInt(literal.Value, 0, 32)
	return int(value), err == nil
}

// isPartOf reports whether outer is value in brackets, or a field or element of it.
func isPartOf(outer ast.Node, value ast.Expr) bool {
	switch outer := outer.(type) {
	case *ast.ParenExpr:
		return true
	case *ast.SelectorExpr:
		return outer.X == value
	case *ast.IndexExpr:
		return outer.X == value
	}
	return false
}

// accessBy returns what outer does with a variable that is its child. One that
// refers to its parts is no array, so slicing it takes no address.
func accessBy(outer ast.Node, variable ast.Expr, refers bool) access {
	switch outer := outer.(type) {
	case *ast.AssignStmt:
		switch {
		case !slices.Contains(outer.Lhs, variable):
			return reads
		case outer.Tok == token.ASSIGN:
			return replaces
		case outer.Tok != token.DEFINE:
			return changes
		}
	case *ast.IncDecStmt:
		return changes
	case *ast.RangeStmt:
		if outer.X == variable {
			return reads
		}
		if outer.Tok == token.ASSIGN {
			return changes
		}
	case *ast.UnaryExpr:
		if outer.Op != token.AND {
			return reads
		}
	case *ast.SliceExpr:
		if outer.X != variable || refers {
			return reads
		}
	case *ast.ValueSpec:
		if slices.Contains(outer.Values, variable) {
			return reads
		}
	case *ast.BinaryExpr, *ast.CallExpr, *ast.CompositeLit, *ast.IndexExpr, *ast.KeyValueExpr, *ast.StarExpr, *ast.TypeAssertExpr,
		*ast.CaseClause, *ast.ForStmt, *ast.IfStmt, *ast.ReturnStmt, *ast.SendStmt, *ast.SwitchStmt:
		return reads
	}
	return escapes
}
