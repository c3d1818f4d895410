package check

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// inTailrec reports whether the walk is in a `tailrec` function.
func (c *checker) inTailrec() bool {
	decl, ok := c.owner.Decl.(*ast.LetDecl)
	if !ok {
		return false
	}
	def, ok := decl.Def.(*ast.FuncDef)
	return ok && def.Tailrec
}

// placed reports whether `recurse` or `final` may stand here, and reports it if not.
func (c *checker) placed(e ast.Expr, word string, at destination) bool {
	if at.tail && at.tailrec {
		return true
	}
	c.misplaced++
	if c.owner.Kind == Const {
		return false // reported as not constant
	}
	if c.inTailrec() {
		d := c.errorf(e, codeTailrec, "`%s` must be the last thing that `%s` does", word, c.owner.Name())
		d.Hint = "an operand, a guard, an earlier step of a block, and the body of `do` or `intercept` are not in tail position"
		return false
	}
	d := c.errorf(e, codeTailrec, "`%s` can be used only in a `tailrec` function", word)
	if c.owner.Kind == Func {
		label(d, keyword(c.owner.Decl.(*ast.LetDecl).Def, "func"), "this is not `tailrec`")
	}
	return false
}

func (c *checker) recurse(e *ast.Recurse, at destination) *types.Type {
	placed := c.placed(e, "recurse", at)
	mark := c.pushExprs(e.Args)
	if c.inTailrec() {
		c.checkArguments(e, c.owner, c.owner.Type, c.owner.Type, arguments{written: e.Args, types: c.stack[mark:]})
	}
	c.pop(mark)
	if !placed {
		return types.Unknown
	}
	return at.result
}

func (c *checker) final(e *ast.Final, at destination) *types.Type {
	if !c.placed(e, "final", at) {
		c.expr(e.X)
		return types.Unknown
	}
	at.tail, at.tailrec = false, false
	return c.flow(e.X, at)
}

// checkPathEnd reports the end of a path through a tailrec function, unless it throws.
func (c *checker) checkPathEnd(e ast.Expr, at destination) {
	if _, throws := e.(*ast.Throw); throws {
		return
	}
	d := c.errorf(e, codeTailrec, "this path through `%s` must end in `recurse`, `final` or `throw`", c.owner.Name())
	if !at.tail {
		d.Hint = "the body of `do` is not in tail position; write `final[do { ... }]`, or bind its value and go on"
		return
	}
	span := e.Span()
	d.Fix = insertion("wrap it in `final[...]`", span.Start, "final[")
	if call, ok := e.(*ast.Call); ok && c.SymbolOf(call.Func) == c.owner && call.TypeArgs == nil && len(call.Args) > 0 {
		d.Fix = &diag.Fix{Message: "write `recurse[...]`", Edits: []diag.Edit{
			{Span: between(span.Start, call.Args[0].Span().Start).Span(), Text: "recurse["},
			{Span: between(span.End-1, span.End).Span(), Text: "]"},
		}}
		return
	}
	d.Fix.Edits = append(d.Fix.Edits, diag.Edit{Span: between(span.End, span.End).Span(), Text: "]"})
}
