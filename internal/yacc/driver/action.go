package driver

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/gofile"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// An action is a rule's Go code, with what it does to the values on the stack.
type action struct {
	rule        *grammar.Rule
	code        string     // under line directives; empty without an action
	body        []ast.Stmt // without the outer braces
	uses        []use      // in the order of the text
	mayJump     bool       // it may not reach its end
	needsGoyacc string     // what it uses that only goyacc's loop has; or empty
}

// loopNames are the variables and labels of goyacc's loop that the fast one
// lacks, or gives another meaning. Each takes the prefix.
var loopNames = []string{"S", "p", "pt", "n", "nt", "g", "j", "state", "stack", "newstate", "default"}

func (w *writer) newAction(rule *grammar.Rule, code gofile.Action) (*action, error) {
	g, a := w.grammar, &action{rule: rule}
	switch strings.Join(strings.Fields(rule.Code), "") {
	case "":
		return a, nil
	case "=fallthrough;": // which cannot stand in a block
		a.code, a.needsGoyacc = "fallthrough", "fallthrough"
		return a, nil
	}
	var expressions []string
	for _, m := range code.Mentions {
		switch {
		case m.Text[0] != '$':
			expressions = append(expressions, m.Text)
		case m.Position == result:
			expressions = append(expressions, g.Prefix+"VAL"+selector(m.Tag))
		default:
			expressions = append(expressions, fmt.Sprintf("%sDollar[%d]%s", g.Prefix, m.Position, selector(m.Tag)))
		}
	}
	block, err := w.file.Parse(code, expressions)
	if err != nil {
		return nil, err
	}
	a.body = block.List
	for _, stmt := range a.body {
		ast.PreorderStack(stmt, nil, func(node ast.Node, parents []ast.Node) bool {
			switch node := node.(type) {
			case *ast.BranchStmt, *ast.ReturnStmt, *ast.ForStmt, *ast.SelectStmt:
				a.mayJump = true
			case *ast.SelectorExpr:
				if node.Sel.Name == "yys" {
					a.needsGoyacc = "yys"
				} else if isName(node.X, g.Prefix+"rcvr") && node.Sel.Name == "stack" {
					a.needsGoyacc = g.Prefix + "rcvr.stack"
				}
			case *ast.Ident:
				a.mayJump = a.mayJump || node.Name == "panic"
				switch name, ok := strings.CutPrefix(node.Name, g.Prefix); {
				case !ok:
				case name == "VAL" || name == "Dollar":
					a.uses = append(a.uses, newUse(node, parents, name == "VAL", w.file))
				case slices.Contains(loopNames, name):
					a.needsGoyacc = node.Name
				}
			}
			return true
		})
	}
	if w.Replay {
		w.noteErrors(block.BlockStmt)
	}
	a.code = strings.TrimSuffix(w.file.Print(block), "\n")
	return a, nil
}

func isName(e ast.Expr, name string) bool {
	ident, ok := e.(*ast.Ident)
	return ok && ident.Name == name
}

// assignment returns the right side of an action that is just "$$ = right",
// where right does not mention $$; or nil.
func (a *action) assignment() ast.Expr {
	if len(a.body) != 1 || len(a.uses) == 0 {
		return nil
	}
	assign, ok := a.body[0].(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 1 {
		return nil
	}
	target := a.uses[0]
	if target.position != result || target.field == whole || target.access != replaces {
		return nil
	}
	if slices.ContainsFunc(a.uses[1:], func(u use) bool { return u.position == result }) {
		return nil
	}
	return assign.Rhs[0]
}

// passesOn reports whether the action is just "$$ = $1" within one field.
func (a *action) passesOn() bool {
	right := a.assignment()
	if right == nil || len(a.uses) != 2 || len(a.rule.Right) == 0 {
		return false
	}
	from := a.uses[1]
	return from.node == right && from.position == 1 && from.field == a.uses[0].field
}

// An effect is what some statements do to a field of $$ that still has the value
// which goyacc put there before the action.
type effect uint8

const (
	readsOld    effect = iota // they may read that value
	keepsOld                  // they do not read it, but may leave it there
	overwritten               // every way through them sets it unread, or ends the parse
)

// effect returns what the action does to a field of $$.
func (a *action) effect(field string) effect { return a.effectOf(a.body, field) }

func (a *action) effectOf(stmts []ast.Stmt, field string) effect {
	for _, stmt := range stmts {
		if f := a.effectOfOne(stmt, field); f != keepsOld {
			return f
		}
	}
	return keepsOld
}

func (a *action) effectOfOne(stmt ast.Stmt, field string) effect {
	switch stmt := stmt.(type) {
	case nil:
		return keepsOld
	case *ast.BlockStmt:
		return a.effectOf(stmt.List, field)
	case *ast.IfStmt:
		if len(a.results(stmt.Pos(), stmt.Body.Pos(), field)) > 0 {
			return readsOld
		}
		return min(a.effectOfOne(stmt.Body, field), a.effectOfOne(stmt.Else, field))
	case *ast.SwitchStmt:
		return a.effectOfSwitch(stmt, stmt.Body, field)
	case *ast.TypeSwitchStmt:
		return a.effectOfSwitch(stmt, stmt.Body, field)
	}
	uses := a.results(stmt.Pos(), stmt.End(), field)
	switch {
	case len(uses) == 1 && is[*ast.AssignStmt](stmt) && uses[0].access == replaces && uses[0].field == field:
		return overwritten
	case len(uses) > 0:
		return readsOld
	case is[*ast.ReturnStmt](stmt):
		return overwritten
	}
	for node := range ast.Preorder(stmt) {
		if is[*ast.BranchStmt](node) {
			return readsOld // it may jump past an assignment
		}
	}
	return keepsOld
}

func (a *action) effectOfSwitch(stmt ast.Stmt, body *ast.BlockStmt, field string) effect {
	if len(a.results(stmt.Pos(), body.Pos(), field)) > 0 {
		return readsOld
	}
	worst, byDefault := overwritten, keepsOld
	for _, s := range body.List {
		clause := s.(*ast.CaseClause)
		if len(a.results(clause.Pos(), clause.Colon, field)) > 0 {
			return readsOld
		}
		if clause.List == nil {
			byDefault = overwritten
		}
		worst = min(worst, a.effectOf(clause.Body, field))
	}
	return min(worst, byDefault)
}

// results returns the uses of $$ in a stretch of the action that touch a field.
func (a *action) results(from, to token.Pos, field string) []use {
	first, _ := slices.BinarySearchFunc(a.uses, from, func(u use, from token.Pos) int { return int(u.node.Pos() - from) })
	var found []use
	for _, u := range a.uses[first:] {
		if u.node.Pos() >= to {
			break
		}
		if u.position == result && (u.field == field || u.field == whole) {
			found = append(found, u)
		}
	}
	return found
}
