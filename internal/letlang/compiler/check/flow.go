package check

import (
	"fmt"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/source"
)

// A destination says what becomes of an expression's value. It passes down through
// blocks and branches to the ends of their paths. The zero one is an operand's.
type destination struct {
	resultOf *Symbol     // the function or effect whose result it is; or nil
	result   *types.Type // the class of that result
	tail     bool        // it is in tail position
	tailrec  bool        // it ends a path through a tailrec function
	dropped  bool        // it is a step of a block, whose value nothing reads
}

func (c *checker) checkBody(sym *Symbol, decl *ast.LetDecl) {
	c.visit(sym)
	switch def := decl.Def.(type) {
	case *ast.FuncDef:
		at := destination{resultOf: sym, result: sym.Type.Result(), tail: true, tailrec: def.Tailrec}
		c.clauses(def.Clauses, subject{of: sym, name: sym.Name(), types: sym.Type.Params(), total: sym.Ident, ofFunction: true}, at)
	case *ast.ClassDef: // in whose clauses a throw only means no
		c.clauses(def.Clauses, subject{name: "class", types: []*types.Type{sym.Type.Class().Base}, optional: true}, destination{})
	case *ast.EffectDef:
	default:
		panic(noCase(def))
	}
}

// flow checks an expression for any destination, and returns its type.
func (c *checker) flow(e ast.Expr, at destination) *types.Type {
	switch e := e.(type) {
	case *ast.Paren:
		return c.record(e.Start, c.flow(e.X, at))
	case *ast.Block:
		return c.block(e, at)
	case *ast.Let:
		return c.record(e.Start, c.let(e, at))
	case *ast.Match:
		return c.record(e.Start, c.match(e, at))
	case *ast.Cond:
		return c.record(e.Start, c.cond(e, at))
	case *ast.Receive:
		return c.record(e.Start, c.receive(e, at))
	case *ast.Do:
		return c.record(e.Start, c.do(e, at))
	case *ast.Recurse:
		return c.record(e.Start, c.recurse(e, at))
	case *ast.Final:
		return c.record(e.Start, c.final(e, at))
	}
	return c.pathEnd(e, at)
}

// pathEnd checks an expression that passes its destination on to none of its parts.
func (c *checker) pathEnd(e ast.Expr, at destination) *types.Type {
	misplaced := c.misplaced
	var t *types.Type
	if call, ok := e.(*ast.Call); ok && at.tail {
		t = c.call(call, nil, tailCall)
	} else if pipe, ok := e.(*ast.Pipe); ok && at.tail {
		t = c.call(pipe.Call, pipe.X, tailCall)
	} else {
		t = c.expr(e)
	}
	if at.dropped && !c.dead {
		c.lint.checkDiscarded(e, t)
	} else if at.tailrec {
		if c.misplaced == misplaced && t != types.Never {
			c.checkPathEnd(e, at)
		}
	} else if at.resultOf != nil {
		if d := c.require(e, t, at.result); d != nil {
			d.Message = fmt.Sprintf("the result of `%s` %s", at.resultOf.Name(), d.Message)
			labelIn(d, at.resultOf, at.resultOf.signature().Result, "declared here")
		}
	}
	return t
}

func (c *checker) block(e *ast.Block, at destination) *types.Type {
	outer := c.enter(e.Span())
	last := len(e.Exprs) - 1
	for i, step := range e.Exprs[:last] {
		c.checkAssignment(step)
		uses := len(c.constantUses)
		if c.flow(step, destination{dropped: true}) == types.Never && !c.dead {
			c.lint.unreachableSteps(e, i)
			c.dead = true
		}
		c.constantUses = c.constantUses[:uses]
	}
	t := c.flow(e.Exprs[last], at)
	c.leave(outer)
	return c.record(e.Start, t)
}

func (c *checker) match(e *ast.Match, at destination) *types.Type {
	t := c.expr(e.X)
	s := subject{name: "match", types: []*types.Type{t}, variable: c.localOf(e.X), fixed: t.IsConst(), total: e.X}
	s.fromConstant = c.dependsOnConstant(e.X)
	for _, clause := range e.Clauses {
		if len(clause.Params) != 1 {
			return c.clauses(e.Clauses, s, at)
		}
		if shape, _ := c.shape(clause.Params[0]); !c.isOutside(t, shape) {
			return c.clauses(e.Clauses, s, at)
		}
	}
	c.mismatch(e.X, "no clause of this `match` can fit `%s`", t)
	s.types[0], s.variable = types.Unknown, nil
	return c.clauses(e.Clauses, s, at)
}

func (c *checker) cond(e *ast.Cond, at destination) *types.Type {
	around := c.enter(e.Span())
	t := types.Never
	for i, branch := range e.Branches {
		outer := c.enter(branch.Span())
		if condition := c.expr(branch.Condition); c.isOutside(condition, types.Bool) {
			c.mismatch(branch.Condition, "a condition must be a boolean, but this is `%s`", condition)
		}
		c.conditional = true
		c.assume(branch.Condition, true)
		t = c.types.Join(t, c.flow(branch.Body, at))
		c.leave(outer)
		if !c.dead {
			c.lint.checkBranch(e, i)
		}
		c.conditional = true
		c.assume(branch.Condition, false)
	}
	c.scope = e.Else.Span()
	t = c.types.Join(t, c.flow(e.Else, at))
	c.leave(around)
	return t
}

func (c *checker) receive(e *ast.Receive, at destination) *types.Type {
	tag := c.types.Union(c.types.AtomConst("message"), c.types.AtomConst("exited"))
	signal := []*types.Type{tag, types.Pid, types.Term}
	t := c.clauses(e.Clauses, subject{name: "receive", types: signal, orWhole: true, optional: e.Timeout != nil}, at)
	if e.Timeout == nil {
		return t
	}
	if timeout := c.expr(e.Timeout); c.isOutside(timeout, types.Int) {
		c.mismatch(e.Timeout, "`after` needs an int of milliseconds, but this is `%s`", timeout)
	}
	defer c.leave(c.enter(e.After.Span()))
	c.conditional = true
	return c.types.Join(t, c.block(e.After, at))
}

func (c *checker) do(e *ast.Do, at destination) *types.Type {
	body := at
	body.tail = false
	defer c.leave(c.enter(e.Span()))
	c.conditional = c.conditional || len(e.Catch) > 0
	t := c.block(e.Body, body)
	c.conditional = true
	for _, handler := range e.Intercepts {
		c.intercept(handler)
	}
	return c.types.Join(t, c.clauses(e.Catch, subject{name: "catch", types: []*types.Type{types.Term}}, at))
}

func (c *checker) intercept(e *ast.Intercept) {
	effect := c.resolve(e.Effect, asEffect)
	signature := c.instantiate(effect, e.Effect, e.TypeArgs)
	if effect == nil {
		for _, clause := range e.Clauses {
			c.unmatchedClause(clause, destination{})
		}
		return
	}
	effect.intercepted = true
	if e.TypeArgs == nil {
		// It handles a `perform` with any type arguments, which is not to say with `term`.
		signature = c.types.Substitute(effect.Type, slices.Repeat([]*types.Type{types.Unknown}, len(effect.typeParams)))
	}
	c.clauses(e.Clauses, subject{of: effect, name: effect.Name(), types: signature.Params()}, destination{resultOf: effect, result: signature.Result()})
}

// inTailPosition reports whether `recurse` or `final` may stand here, and reports it if not.
func (c *checker) inTailPosition(e ast.Expr, word string, at destination) bool {
	if at.tail && at.tailrec {
		return true
	}
	c.misplaced++
	if c.owner.Kind == Const {
		return false // reported as not constant
	}
	if c.owner.tailrec {
		d := c.Errorf(e, report.CodeTailrec, "`%s` must be the last thing that `%s` does", word, c.owner.Name())
		d.Hint = "an operand, a guard, an earlier step of a block, and the body of `do` or `intercept` are not in tail position"
		return false
	}
	d := c.Errorf(e, report.CodeTailrec, "`%s` can be used only in a `tailrec` function", word)
	if c.owner.Kind == Func {
		start := c.owner.Decl.(*ast.LetDecl).Def.Span().Start
		report.Label(d, report.Between(start, start+int32(len("func"))), "this is not `tailrec`")
	}
	return false
}

func (c *checker) recurse(e *ast.Recurse, at destination) *types.Type {
	inTailPosition := c.inTailPosition(e, "recurse", at)
	mark := c.pushExprs(e.Args)
	if c.owner.tailrec {
		c.checkArguments(e, c.owner, c.owner.Type, c.owner.Type, e.Args, c.stack[mark:])
	}
	c.pop(mark)
	if !inTailPosition {
		return types.Unknown
	}
	return at.result
}

func (c *checker) final(e *ast.Final, at destination) *types.Type {
	if !c.inTailPosition(e, "final", at) {
		c.expr(e.X)
		return types.Unknown
	}
	at.tail, at.tailrec = false, false
	return c.flow(e.X, at)
}

// checkPathEnd reports the end of a path through a tailrec function that yields a value.
func (c *checker) checkPathEnd(e ast.Expr, at destination) {
	d := c.Errorf(e, report.CodeTailrec, "this path through `%s` must end in `recurse`, `final` or `throw`", c.owner.Name())
	if !at.tail {
		d.Hint = "the body of `do` is not in tail position; write `final[do { ... }]`, or bind its value and go on"
		return
	}
	span := e.Span()
	word, opener, closer := "final", source.Span{Start: span.Start, End: span.Start}, source.Span{Start: span.End, End: span.End}
	message := "wrap it in `final[...]`"
	if call, ok := e.(*ast.Call); ok && c.SymbolOf(call.Func) == c.owner && call.TypeArgs == nil && len(call.Args) > 0 {
		word, message = "recurse", "write `recurse[...]`"
		opener.End, closer.Start = call.Args[0].Span().Start, span.End-1
	}
	d.Fix = &diag.Fix{Message: message, Edits: []diag.Edit{{Span: opener, Text: word + "["}, {Span: closer, Text: "]"}}}
}
