package codegen

import (
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// A loop builds a list backwards in a parameter, and reverses it at the end:
//
//	([x | rest], done) -> recurse[rest, [f(x) | done]],
//	([], done) -> final[reverse(done, [])],
//
// If it starts from `[]` and does nothing else with that parameter, nothing else has
// seen the cells. So they are turned round in place, which halves what it allocates.

// An accumulator is what has been found out about such a parameter.
type accumulator struct {
	*body
	position  int
	variable  *check.Symbol // that names it in the current clause; or nil
	accounted int           // uses of the variable that are known to be safe
	reversals []*ast.Call
}

// findAccumulators notes the calls in a function that may reverse their argument
// in place, each with the variable that says whether the loop started from `[]`.
func (b *body) findAccumulators(def *ast.FuncDef) {
	if !b.optimize || def.Span().Len() > maxAnalysed {
		return
	}
	for position, t := range b.symbol.Type.Params() {
		a := accumulator{body: b, position: position}
		// The clauses of a declared class would see the list.
		if t.Kind() != types.KindList || !every(def.Clauses, a.isPrivateIn) || len(a.reversals) == 0 {
			continue
		}
		fresh := b.define("fresh", b.ask(b.params[position], "IsEmpty()").code)
		for _, call := range a.reversals {
			b.reversals[call] = fresh
		}
	}
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// isPrivateIn reports whether a clause only passes the list on, longer or not, or ends the loop.
func (a *accumulator) isPrivateIn(clause *ast.Clause) bool {
	a.variable, a.accounted = nil, 0
	switch p := clause.Params[a.position].(type) {
	case *ast.Ident:
		a.variable = a.module.NameAt(p)
	case *ast.Wildcard:
	default:
		return false
	}
	const declaration = 1
	return a.isPrivateOn(clause.Body) && (a.variable == nil || a.uses(clause) == a.accounted+declaration)
}

// isPrivateOn follows each path of an expression in tail position to its end.
// Any other kind of node, a new one too, is such an end.
func (a *accumulator) isPrivateOn(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Paren:
		return a.isPrivateOn(e.X)
	case *ast.Block:
		return a.isPrivateOn(e.Exprs[len(e.Exprs)-1])
	case *ast.Cond:
		return every(e.Branches, func(b *ast.Branch) bool { return a.isPrivateOn(b.Body) }) && a.isPrivateOn(e.Else)
	case *ast.Match:
		return every(e.Clauses, func(c *ast.Clause) bool { return a.isPrivateOn(c.Body) })
	case *ast.Recurse:
		return a.isPassedOn(e.Args[a.position])
	case *ast.Call:
		if a.isLoop(e) {
			return a.isPassedOn(e.Args[a.position])
		}
	}
	return a.endsLoop(e)
}

func (a *accumulator) isLoop(call *ast.Call) bool {
	return a.module.IsTail(call) && a.tails.loops(a.symbol, call)
}

func (a *accumulator) isPassedOn(arg ast.Expr) bool {
	if list, ok := arg.(*ast.List); ok {
		arg = list.Tail
	}
	a.accounted++
	return a.isVariable(arg)
}

// endsLoop reports whether e never loops. If it has just one use of the list, which
// runs at most once and reverses it, that is noted.
func (a *accumulator) endsLoop(e ast.Expr) bool {
	loops, mayRepeat := false, false
	var reversal *ast.Call
	piped := map[*ast.Call]bool{}
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Recurse:
			loops = true
		case *ast.Do, *ast.Let, *ast.Spawn: // These hold closures.
			mayRepeat = true
		case *ast.Pipe:
			piped[n.Call] = true
			if a.isVariable(n.X) && reverses(a.module.SymbolOf(n.Call.Func)) {
				reversal = n.Call
			}
		case *ast.Call:
			loops = loops || a.isLoop(n)
			if !piped[n] && len(n.Args) > 0 && a.isVariable(n.Args[0]) && reverses(a.module.SymbolOf(n.Func)) {
				reversal = n
			}
		}
		return true
	})
	uses := a.uses(e)
	a.accounted += uses
	if reversal != nil && uses == 1 && !mayRepeat {
		a.reversals = append(a.reversals, reversal)
	}
	return !loops
}

func (a *accumulator) isVariable(n ast.Node) bool {
	id, ok := n.(*ast.Ident)
	return ok && a.variable != nil && a.module.NameAt(id) == a.variable
}

func (a *accumulator) uses(within ast.Node) (count int) {
	ast.Inspect(within, func(n ast.Node) bool {
		if a.isVariable(n) {
			count++
		}
		return true
	})
	return count
}

// reverseInPlace makes a call that findAccumulators has noted, and reports whether it was one.
func (b *body) reverseInPlace(in invocation) (result operand, ok bool) {
	fresh, ok := b.reversals[in.Call]
	if !ok {
		return operand{}, false
	}
	b.needGeneral()
	args := append(b.arguments(in), known(rt.Empty()))
	result = b.name("v", goExpr(boxed, "rt.Reverse(%s, %s, %s)", b.value(args[0]), b.value(args[1]), fresh))
	return typed(result, in.signature.Result()), true
}

// reverses reports whether a function does nothing but reverse a list, onto a second
// one if it takes two, and can fail only the checks of its arguments.
func reverses(sym *check.Symbol) bool {
	if sym.Kind != check.Func {
		return false
	}
	if sym.Module.Std == "std::list" && sym.Name() == "reverse" {
		return true
	}
	list, clauses := sym.Type.Result(), funcDef(sym).Clauses
	if list.Kind() != types.KindList || !slices.Equal(sym.Type.Params(), []*types.Type{list, list}) || len(clauses) != 2 {
		return false
	}
	r := reverser{sym}
	return r.isLastStep(clauses[0]) && r.isStep(clauses[1]) || r.isStep(clauses[0]) && r.isLastStep(clauses[1])
}

// A reverser is a function of two lists whose clauses may be those of a reversal.
type reverser struct{ *check.Symbol }

// isLastStep recognises `([], done) -> final[done]`.
func (r reverser) isLastStep(clause *ast.Clause) bool {
	empty, ok := clause.Params[0].(*ast.ListPattern)
	result := clause.Body
	if final, ok := result.(*ast.Final); ok {
		result = final.X
	}
	return ok && len(empty.Items) == 0 && empty.Rest == nil && clause.Guard == nil && r.names(result, clause.Params[1])
}

// isStep recognises `([item | rest], done) -> recurse[rest, [item | done]]`.
func (r reverser) isStep(clause *ast.Clause) bool {
	var args []ast.Expr
	switch call := clause.Body.(type) {
	case *ast.Recurse:
		args = call.Args
	case *ast.Call:
		if r.Module.SymbolOf(call.Func) == r.Symbol && r.Module.Signature(call) == r.Type {
			args = call.Args
		}
	}
	taken, ok := clause.Params[0].(*ast.ListPattern)
	if !ok || len(taken.Items) != 1 || clause.Guard != nil || len(args) != 2 {
		return false
	}
	built, ok := args[1].(*ast.List)
	return ok && len(built.Items) == 1 &&
		r.names(args[0], taken.Tail) && r.names(built.Items[0], taken.Items[0]) && r.names(built.Tail, clause.Params[1])
}

// names reports whether e is the variable that p is. Either may be nil.
func (r reverser) names(e ast.Expr, p ast.Pattern) bool {
	use, isUse := e.(*ast.Ident)
	declared, isVariable := p.(*ast.Ident)
	return isUse && isVariable && r.Module.NameAt(use) == r.Module.NameAt(declared)
}
