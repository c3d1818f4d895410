package check

import (
	"fmt"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// A callKind is the way in which a call is made.
type callKind uint8

const (
	plainCall callKind = iota
	tailCall
	performCall
	spawnCall
)

// call checks a call, with a first argument from `|>` unless piped is nil.
func (c *checker) call(e *ast.Call, piped ast.Expr, kind callKind) *types.Type {
	mark, uses := len(c.stack), len(c.constantUses)
	args := e.Args
	if piped != nil {
		args = append([]ast.Expr{piped}, args...)
		c.push(c.expr(piped))
		c.precedence.Pipe(piped, e)
	}
	r := asFunc
	if kind == performCall {
		r = asEffect
	}
	callee := c.resolve(e.Func, r)
	if callee != nil && callee.Kind == Func && callee.Module == c.Module && kind != spawnCall {
		c.calls = append(c.calls, callSite{edge{From: c.owner.node, To: callee.node}, e, args})
	}
	t := c.instantiate(callee, e.Func, e.TypeArgs)
	isVariable := callee != nil && (callee.Kind == Variable || callee.Kind == Constraint)
	if isVariable {
		t = c.variable(lastName(e.Func), c.names[callee.Name()])
	}
	c.pushExprs(e.Args)
	given := c.stack[mark:]

	result, inferred := types.Unknown, false
	switch {
	case isVariable:
		result = c.callValue(e, t, len(given))
	case callee != nil:
		signature := c.infer(e, callee, t, args, given)
		if d := c.checkArguments(e, callee, t, signature, args, given); d != nil && piped != nil {
			d.Hint = "`|>` passes its left side as the first argument"
		}
		result, inferred = signature.Result(), signature.Result() != t.Result()
		if kind == performCall {
			c.lint.performs = append(c.lint.performs, e)
		}
	}
	c.pop(mark)
	if !inferred {
		c.constantUses = c.constantUses[:uses] // the result's type owes nothing to the arguments
	}
	c.mayHaveLeft = c.mayHaveLeft || result == types.Never && kind != spawnCall
	if kind == tailCall {
		c.store(e.End-1, entry(result.ID())|marked)
		return result
	}
	return c.record(e.End-1, result)
}

// An inference says at which calls the type arguments that are left out are inferred.
//
// At run time they are `term`, so a function declared as `(t) -> t` is free to yield anything.
// An inferred type is therefore only a guess. It is proven for the standard library, whose functions
// keep to their signatures, if each callback is a named function, whose result is checked.
type inference uint8

const (
	inferNone inference = iota
	inferProven
	inferAll
)

// infer returns a call's signature with inferred type arguments in place of those that are left out.
func (c *checker) infer(e *ast.Call, callee *Symbol, declared *types.Type, args []ast.Expr, given []*types.Type) *types.Type {
	p, count := c.program, len(callee.typeParams)
	if count == 0 || p.inference == inferNone || c.Std != "" || len(given) != len(declared.Params()) {
		return declared
	}
	proven := callee.Module.Std != ""
	for i, param := range callee.Type.Params() {
		if param.Kind() == types.KindFunc && param.Result().Generic() && given[i].Kind() == types.KindFunc {
			ref, isName := unparen(args[i]).(ast.Ref)
			proven = proven && isName && c.SymbolOf(ref).Kind == Func
		}
	}
	if !proven && p.inference == inferProven {
		return declared
	}
	typeArgs := c.types.Infer(callee.Type, count, given)
	if proven && len(given) == 0 {
		typeArgs = slices.Repeat([]*types.Type{types.Never}, count) // a new collection holds nothing
	}
	if e.TypeArgs != nil {
		copy(typeArgs, c.TypeArgs(callee, e.TypeArgs)[:min(count, len(e.TypeArgs.Types))])
	}
	signature := c.types.Substitute(callee.Type, typeArgs)
	if c.types.Limit(signature.Result()) != signature.Result() {
		return declared // or a type could double at each call
	}
	if signature.Result() != declared.Result() {
		p.inferred, p.guessed = true, p.guessed || !proven
	}
	return signature
}

// callValue checks a call through a variable of type t. A `func` class promises
// only an arity, so nothing is known of the result.
func (c *checker) callValue(e *ast.Call, t *types.Type, arity int) *types.Type {
	if c.isOutside(t, c.types.Func(slices.Repeat([]*types.Type{types.Term}, arity), types.Term)) {
		c.mismatch(e.Func, "`%s` must be a function of %s, but it is `%s`", e.Func, report.Count(arity, "argument"), t)
	}
	return types.Term
}

// checkArguments holds arguments to the signature of a function or an effect, and
// callbacks to that signature with its inferred type arguments. It returns the error about their number, if any.
func (c *checker) checkArguments(at ast.Expr, callee *Symbol, signature, inferred *types.Type, args []ast.Expr, given []*types.Type) *diag.Diagnostic {
	params := signature.Params()
	if len(given) != len(params) {
		d := c.Errorf(at, report.CodeArity, "`%s` takes %s, but is given %d", callee.Name(), report.Count(len(params), "argument"), len(given))
		labelIn(d, callee, callee.signature(), "declared here")
		return d
	}
	for i, param := range params {
		if d := c.require(args[i], given[i], param); d != nil {
			d.Message = fmt.Sprintf("argument %d of `%s` %s", i+1, callee.Name(), d.Message)
			labelIn(d, callee, callee.signature().Params[i], "declared here")
		}
		c.checkCallback(args[i], given[i], inferred.Params()[i], callee)
	}
	return nil
}
