package check

import (
	"fmt"

	"github.com/letlang-go/letc/ast"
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

// arguments are those of a call or of `recurse`, with their types.
type arguments struct {
	piped   ast.Expr // the one before `|>`, or nil
	written []ast.Expr
	types   []*types.Type // of all of them
}

func (a arguments) count() int {
	if a.piped == nil {
		return len(a.written)
	}
	return len(a.written) + 1
}

func (a arguments) at(i int) ast.Expr {
	if a.piped == nil {
		return a.written[i]
	}
	if i == 0 {
		return a.piped
	}
	return a.written[i-1]
}

// call checks a call, with a first argument from `|>` unless piped is nil.
func (c *checker) call(e *ast.Call, piped ast.Expr, kind callKind) *types.Type {
	mark, uses := len(c.stack), len(c.constantUses)
	if piped != nil {
		c.push(c.expr(piped))
		c.lint.checkPipeTrap(piped, e)
	}
	w := wantFunc
	if kind == performCall {
		w = wantEffect
	}
	callee := c.resolve(e.Func, w)
	if callee != nil && callee.Kind == Func && callee.Module == c.Module && kind != spawnCall {
		c.useByCall(callee, callSite{e, piped})
	}
	t := c.instantiate(callee, e.Func, e.TypeArgs)
	isVariable := callee != nil && (callee.Kind == Variable || callee.Kind == Constraint)
	if isVariable {
		t = c.variable(lastName(e.Func), c.names[callee.Name()])
	}
	c.pushExprs(e.Args)
	args := arguments{piped, e.Args, c.stack[mark:]}

	result, inferred := types.Unknown, false
	switch {
	case isVariable:
		result = c.callValue(e, t, len(args.types))
	case callee != nil:
		signature := c.infer(e, callee, t, args)
		c.checkArguments(e, callee, t, signature, args)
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
		c.store(e.End-1, slot(result.ID())|marked)
		return result
	}
	return c.record(e.End-1, result)
}

// An inference says at which calls the type arguments that are left out are inferred.
//
// At run time they are `term`, so a function declared as `(t) -> t` is free to yield anything.
// An inferred type is proven only for the standard library, whose functions keep to their
// signatures, and only if each callback is named, since a `func` class promises just an arity.
type inference uint8

const (
	inferNone inference = iota
	inferProven
	inferAll
)

// maxInferredResult bounds the nodes in an inferred type, which could otherwise double at each call.
const maxInferredResult = 1000

// infer returns a call's signature with inferred type arguments in place of those that are left out.
func (c *checker) infer(e *ast.Call, callee *Symbol, declared *types.Type, args arguments) *types.Type {
	p, count := c.program, len(callee.typeParams())
	if count == 0 || p.inference == inferNone || c.Std != "" || len(args.types) != len(declared.Params()) {
		return declared
	}
	proven := callee.Module.Std != ""
	for i, param := range callee.Type.Params() {
		if param.Kind() == types.KindFunc && param.Result().Generic() && args.types[i].Kind() == types.KindFunc {
			ref, isName := unparen(args.at(i)).(ast.Ref)
			proven = proven && isName && c.SymbolOf(ref).Kind == Func
		}
	}
	if !proven && p.inference == inferProven {
		return declared
	}
	typeArgs := c.types.Infer(callee.Type, count, args.types)
	if e.TypeArgs != nil {
		copy(typeArgs, c.TypeArgs(callee, e.TypeArgs)[:min(count, len(e.TypeArgs.Types))])
	}
	signature := c.types.Substitute(callee.Type, typeArgs)
	if signature.Result() != declared.Result() {
		if signature.Result().Size() > maxInferredResult {
			return declared
		}
		p.inferred, p.guessed = true, p.guessed || !proven
	}
	return signature
}

// callValue checks a call through a variable of type t. A `func` class promises
// only an arity, so nothing is known of the result.
func (c *checker) callValue(e *ast.Call, t *types.Type, arity int) *types.Type {
	if t == types.Term || t.Kind() == types.KindFunc && len(t.Params()) == arity {
		return types.Term
	}
	mark := len(c.stack)
	for range arity {
		c.push(types.Term)
	}
	if c.clashes(t, c.types.Func(c.pop(mark), types.Term)) {
		c.mismatch(e.Func, "`%s` must be a function of %s, but it is `%s`", e.Func, count(arity, "argument"), t)
	}
	return types.Term
}

// checkArguments holds arguments to the signature of a function or an effect, and
// callbacks to that signature with its inferred type arguments.
func (c *checker) checkArguments(at ast.Expr, callee *Symbol, signature, inferred *types.Type, args arguments) {
	params := signature.Params()
	if len(args.types) != len(params) {
		d := c.errorf(at, codeArity, "`%s` takes %s, but is given %d", callee.Name(), count(len(params), "argument"), len(args.types))
		labelIn(d, callee, callee.signature(), "declared here")
		if args.piped != nil {
			d.Hint = "`|>` passes its left side as the first argument"
		}
		return
	}
	for i, param := range params {
		if d := c.require(args.at(i), args.types[i], param); d != nil {
			d.Message = fmt.Sprintf("argument %d of `%s` %s", i+1, callee.Name(), d.Message)
			labelIn(d, callee, callee.signature().Params[i], "declared here")
		}
		c.checkCallback(args.at(i), args.types[i], inferred.Params()[i], callee)
	}
}
