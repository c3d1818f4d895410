package driver

import "go/ast"

// reports returns the messages that an action gives to its lexer's method Error, and its calls
// of yyErrorf, so that a yyReplay can learn of them. None is within another.
func (w *writer) reports(action []ast.Stmt) (messages []ast.Expr) {
	lexers := map[string]bool{w.code("$$lex"): true} // the variables that hold it
	isLexer := func(e ast.Expr) bool {
		if assertion, ok := e.(*ast.TypeAssertExpr); ok {
			e = assertion.X
		}
		name, ok := e.(*ast.Ident)
		return ok && lexers[name.Name]
	}
	ast.Inspect(&ast.BlockStmt{List: action}, func(node ast.Node) bool {
		found := len(messages)
		switch node := node.(type) {
		case *ast.AssignStmt:
			if name, ok := node.Lhs[0].(*ast.Ident); ok && isLexer(node.Rhs[0]) {
				lexers[name.Name] = true
			}
		case *ast.CallExpr:
			if method, ok := node.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Error" && isLexer(method.X) && len(node.Args) == 1 {
				messages = append(messages, node.Args[0])
			} else if w.grammar.UsesErrorf && isName(node.Fun, w.code("$$Errorf")) {
				messages = append(messages, node)
			}
		}
		return w.Replay && len(messages) == found
	})
	return messages
}
