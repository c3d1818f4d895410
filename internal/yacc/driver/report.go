package driver

import (
	"go/ast"

	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// reportEdits returns the edits by which a yyReplay learns of the errors that an
// action reports, with yyErrorf or with its lexer's method Error.
func (w *writer) reportEdits(rule *grammar.Rule) (edits []edit) {
	lexers := map[string]bool{w.code("$$lex"): true} // the variables that hold it
	isLexer := func(e ast.Expr) bool {
		if assertion, ok := e.(*ast.TypeAssertExpr); ok {
			e = assertion.X
		}
		name, ok := e.(*ast.Ident)
		return ok && lexers[name.Name]
	}
	note := func(message ast.Expr) {
		edits = append(edits, edit{message.Pos(), message.Pos(), w.code("$$rcvr.$_told.note(")}, edit{message.End(), message.End(), ")"})
	}
	for node := range ast.Preorder(&ast.BlockStmt{List: w.parser.Actions[rule.Number]}) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			if name, ok := node.Lhs[0].(*ast.Ident); ok && isLexer(node.Rhs[0]) {
				lexers[name.Name] = true
			}
		case *ast.CallExpr:
			if method, ok := node.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Error" && isLexer(method.X) && len(node.Args) == 1 {
				note(node.Args[0])
			} else if w.grammar.UsesErrorf && isName(node.Fun, w.code("$$Errorf")) {
				note(node)
			}
		}
	}
	return edits
}
