package driver

import "go/ast"

// noteErrors changes an action so that a yyReplay learns of the errors that it reports: the
// messages that it gives to its lexer's method Error, and its calls of yyErrorf.
func (w *writer) noteErrors(action *ast.BlockStmt) {
	noted := func(message ast.Expr) *ast.CallExpr {
		note := &ast.Ident{NamePos: message.Pos(), Name: w.code("$$rcvr.$_errors.note")}
		return &ast.CallExpr{Fun: note, Lparen: message.Pos(), Args: []ast.Expr{message}, Rparen: message.End() - 1}
	}
	lexers := map[string]bool{w.code("$$lex"): true} // the variables that hold it
	isLexer := func(e ast.Expr) bool {
		if assertion, ok := e.(*ast.TypeAssertExpr); ok {
			e = assertion.X
		}
		name, ok := e.(*ast.Ident)
		return ok && lexers[name.Name]
	}
	ast.Inspect(action, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.AssignStmt:
			if name, ok := node.Lhs[0].(*ast.Ident); ok && isLexer(node.Rhs[0]) {
				lexers[name.Name] = true
			}
		case *ast.CallExpr:
			if method, ok := node.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Error" && isLexer(method.X) && len(node.Args) == 1 {
				node.Args[0] = noted(node.Args[0])
				return false
			} else if w.grammar.UsesErrorf && isName(node.Fun, w.code("$$Errorf")) {
				*node = *noted(new(*node))
				return false
			}
		}
		return true
	})
}
