package actions

import (
	"go/ast"
	"go/parser"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand/ebnf"
	"github.com/letlang-go/letc/internal/yacc/expand/gocode"
	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// checkStale warns of an action that leaves $$ as goyacc finds it: a copy of
// $1, or in an empty rule whatever was last at that place on the stack.
func (w *writer) checkStale(p *production) {
	isError := func(t *ebnf.Term) bool { return t.Symbol == w.g.Tokens[grammar.ErrorToken-1] }
	mayBeRead := w.symbols.InRules[p.Left] && p.Left.Type != "struct{}" // goyacc hands the start symbol's value to no one
	if !mayBeRead || w.passesOn(p) || slices.ContainsFunc(p.Items, isError) || !w.neverSets(p.Action, p.Label, p.Left.Tag) {
		return
	}
	w.log.Warnf(p.Action.Span, report.StaleValue, "this action never sets `$$`, so `%s` gets a value left over from earlier input", p.Left).Hint =
		"set `$$`, if only to its zero value"
}

// checkStaleUse warns of a $ that takes a field from a mid-rule action that never sets it.
func (w *writer) checkStaleUse(p *production, ref syntax.Ref, t *ebnf.Term, field string) {
	if t.Kind != ebnf.Action || !w.neverSets(t.Action, p.Label, field) {
		return
	}
	d := w.log.Warnf(ref.Span, report.StaleValue, "`%s` is left over from earlier input, as its action never sets it", w.g.File.Slice(ref.Span))
	d.Labels = []diag.Label{{Span: t.Span, Message: "this action"}}
	d.Hint = "each symbol after an action is one further on"
}

// neverSets reports whether an action can reach its end, and does nothing with
// a field of $$ but read it. The label is the name of $$, if any. In doubt it says no.
func (w *writer) neverSets(a *syntax.Action, label, field string) bool {
	code, err := parser.ParseExpr("func() " + w.asGo(a, label, field))
	function, ok := code.(*ast.FuncLit)
	if err != nil || !ok || exits(function.Body) {
		return false
	}
	never := true
	ast.PreorderStack(function, nil, func(node ast.Node, parents []ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && name.Name == w.g.Prefix+"VAL" && !onlyReads(parents[len(parents)-1], name) {
			never = false
		}
		return never
	})
	return never
}

// asGo returns an action as a block of Go, with yyVAL for each $$ that may be
// of a field, and a blank for every other $ and @.
func (w *writer) asGo(a *syntax.Action, label, field string) string {
	var edits []diag.Edit
	for _, ref := range a.Refs {
		text := " _"
		isResult := ref.IsResult || label != "" && strings.HasPrefix(ref.Name.Text, label)
		isField := ref.Tag.IsZero() || gocode.GoName.FindString(w.types.TagType(ref.Tag).Field) == gocode.GoName.FindString(field)
		if isResult && isField && !ref.IsLocation {
			text = " " + w.g.Prefix + "VAL"
		}
		edits = append(edits, diag.Edit{Span: source.Span{Start: ref.Span.Start - a.Span.Start, End: ref.Span.End - a.Span.Start}, Text: text})
	}
	code := string(diag.Apply([]byte(w.g.File.Slice(a.Span)), edits))
	return "{" + strings.TrimPrefix(code, "=") + "}"
}

// onlyReads reports whether a node is sure to leave a variable, its child, as it is.
func onlyReads(node ast.Node, variable ast.Expr) bool {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return !slices.Contains(node.Lhs, variable)
	case *ast.CallExpr:
		return node.Fun != variable
	case *ast.BinaryExpr, *ast.CompositeLit, *ast.KeyValueExpr:
		return true
	}
	return false
}

// exits reports whether a statement may be meant never to reach its end.
func exits(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	case *ast.BlockStmt:
		return slices.ContainsFunc(stmt.List, exits)
	case *ast.IfStmt:
		return exits(stmt.Body) && exits(stmt.Else)
	case *ast.SwitchStmt:
		return exits(stmt.Body)
	case *ast.TypeSwitchStmt:
		return exits(stmt.Body)
	case *ast.CaseClause:
		return stmt.List == nil && slices.ContainsFunc(stmt.Body, exits)
	case *ast.ExprStmt:
		call, ok := stmt.X.(*ast.CallExpr)
		if !ok {
			return false
		}
		name, ok := call.Fun.(*ast.Ident)
		return ok && name.Name == "panic"
	}
	return false
}
