package codegen

import (
	"fmt"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// The caller checks the arguments, because it knows their types and can drop
// what is proved. The callee checks its own result, for the same reason.

// An invocation is a call whose arguments are evaluated, but not yet checked.
type invocation struct {
	*ast.Call
	callee    *check.Symbol
	signature *types.Type // nil for a call through a variable
	written   []ast.Expr  // the arguments, with the left side of a pipe
	args      []operand
}

func (b *body) invocation(call *ast.Call, piped ast.Expr) invocation {
	written := call.Args
	if piped != nil {
		written = append([]ast.Expr{piped}, written...)
	}
	return invocation{call, b.module.SymbolOf(call.Func), b.module.Signature(call), written, mapped(written, b.expr)}
}

func (b *body) checkArguments(callee *check.Symbol, params []*types.Type, written []ast.Expr, args []operand) []operand {
	checked := make([]operand, len(args))
	for i, arg := range args {
		checked[i] = b.check(written[i], fmt.Sprintf("argument %d of %s", i+1, b.displayName(callee)), arg, params[i])
	}
	return checked
}

// arguments checks those of a named function or effect, and returns them.
func (b *body) arguments(in invocation) []operand {
	return b.checkArguments(in.callee, in.signature.Params(), in.written, in.args)
}

func (b *body) typeArguments(in invocation) []code {
	if primitive(in.callee) != "" {
		return nil
	}
	return mapped(b.module.TypeArgs(in.callee, in.TypeArgs), b.class)
}

// goCall checks the arguments, and returns a Go call in the given context.
func (b *body) goCall(in invocation, context code) (call code, result rep) {
	if in.signature == nil {
		return codef("%s.Apply(%s%s)", context, b.value(b.reference(in.callee)), b.entryArguments(in.args, nil)), boxed
	}
	convention, args := b.convention(in.callee), []code{context}
	for i, arg := range b.arguments(in) {
		args = append(args, b.as(convention.params[i], arg).code)
	}
	call = callOf(plain(b.function(in.callee)), append(args, b.typeArguments(in)...)...)
	if b.tails.bounces(in.callee) {
		call = codef("%s.Finish(%s)", context, call)
	}
	return call, convention.result
}

// The contexts of a call that returns to its caller, and of one that replaces it.
var nestedContext, tailContext = plain("c"), plain("c.Tail()")

// call makes a call that returns here.
func (b *body) call(in invocation, context code) operand {
	if result, ok := b.reverseInPlace(in); ok {
		return result
	}
	b.calls, b.acted = true, true
	if result, ok := b.intCall(in); ok {
		return result
	}
	call, r := b.goCall(in, context)
	result := b.try(in, r, "%s", call)
	if in.signature != nil {
		result.typ = in.signature.Result()
	}
	return result
}

// callInto makes a call whose value goes to a target, and so may be a tail call.
func (b *body) callInto(in invocation, to *target) {
	if to != nil || !b.exit.function || !b.module.IsTail(in.Call) {
		b.deliver(in, b.call(in, nestedContext), to)
		return
	}
	switch b.tails.kind(b.symbol, in.Call) {
	case plainCall:
		b.deliver(in, b.call(in, tailContext), nil)
	case loopCall:
		b.restart(b.arguments(in), b.typeArguments(in))
	case bounceCall:
		b.bounce(in)
	}
}

func (b *body) recurse(e *ast.Recurse) {
	b.restart(b.checkArguments(b.symbol, b.symbol.Type.Params(), e.Args, mapped(e.Args, b.expr)), b.typeParams)
}

// restart runs the current function again, with checked arguments.
func (b *body) restart(args []operand, classes []code) {
	if b.caller != nil {
		b.loops = b.loops || !b.dead
		b.leave("return rt.Again(c%s)", b.entryArguments(args, classes))
		return
	}
	var params, values []code
	for i, param := range b.params {
		params, values = append(params, param.code), append(values, b.convert(param.rep, args[i]).code)
	}
	if !slices.EqualFunc(classes, b.typeParams, func(a, b code) bool { return a.text == b.text }) {
		params, values = append(params, b.typeParams...), append(values, classes...)
	}
	if len(params) > 0 {
		b.emit("%s = %s", joined(params, ", "), commas(values))
	}
	b.loops = b.loops || !b.dead
	b.leave("continue")
}

func (b *body) bounce(in invocation) {
	b.needGeneral()
	owed := plain("Site: " + b.site(in))
	if b.tails.owesCheck(b.symbol, in.Call) {
		owed = codef("Class: %s, Subject: %q, %s", b.class(b.symbol.Type.Result()), b.resultSubject(), owed)
	}
	if in.signature == nil {
		b.calls = true // The check of the arguments may run a class's clauses.
		b.leave("return c.BounceValue(rt.ResultCheck{%s}, %s%s)", owed, b.value(b.reference(in.callee)), b.entryArguments(in.args, nil))
		return
	}
	args := b.entryArguments(b.arguments(in), b.typeArguments(in))
	b.leave("return c.Bounce(rt.ResultCheck{%s}, %s%s)", owed, b.entry(in.callee), args)
}

func (b *body) perform(e *ast.Perform) operand {
	in := b.invocation(e.Call, nil)
	b.calls, b.acted = true, true
	classes := b.classSlice(b.module.TypeArgs(in.callee, in.TypeArgs))
	result := b.try(e, boxed, "c.Perform(%s, %s%s)", b.effect(in.callee), classes, b.entryArguments(b.arguments(in), nil))
	return b.check(e, "the result of "+b.displayName(in.callee), result, in.signature.Result())
}

// spawn evaluates the arguments here. The new process makes the call, checks and all.
func (b *body) spawn(e *ast.Spawn) operand {
	in := b.invocation(e.Call, nil)
	for i, arg := range in.args {
		in.args[i] = b.keep(arg)
	}
	// A loop may change the type parameters while the process still needs them.
	typeParams, calls := b.typeParams, b.calls
	b.typeParams = nil
	for _, param := range typeParams {
		b.typeParams = append(b.typeParams, b.define(param.text, param))
	}
	passed := in.args
	if in.signature == nil { // A partial function holds values too.
		passed = append(slices.Clone(passed), b.reference(in.callee))
	}
	name, shared := b.fresh("spawned"), b.entryArguments(passed, nil)
	start := "c.Spawn(" + b.site(e) + ", func(c rt.Context) (rt.Value, *rt.Exception) {"
	b.closure(line{code: plain(name + " := " + start), sets: name, ifUnused: plain(start)}, boxed, codef("}%s)", shared), func() {
		call, r := b.goCall(in, nestedContext)
		b.leave("return %s", boxOutcome(r, call))
	})
	b.typeParams, b.calls, b.acted = typeParams, calls, true
	return variable(local(name), boxed)
}
