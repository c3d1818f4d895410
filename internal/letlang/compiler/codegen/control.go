package codegen

import (
	"strconv"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// A target is where the branches of a construct send its value: into a variable,
// and then on to a label. The nil target returns it from the Go function.
type target struct {
	result operand
	done   *label // nil until branching starts
}

func (b *body) newTarget(e ast.Expr) *target {
	t := b.module.TypeOf(e)
	r := b.repOf(t)
	return &target{result: typed(variable(b.declare("result", reps[r].goType), r), t)}
}

// branch marks the start of the code that jumps to a target. What is bound
// before that, as in the subject of a `match`, stays in scope afterwards.
func (b *body) branch(to *target) {
	if to != nil && to.done == nil {
		to.done = b.newLabel("done")
	}
}

// into evaluates e and sends its value to a target. Control does not go on.
func (b *body) into(e ast.Expr, to *target) {
	defer func() { b.depth-- }()
	if b.descend(e) {
		b.splitInto(e, to, func(part *body) { part.into(e, nil) })
		return
	}
	switch e := e.(type) {
	case *ast.Paren:
		b.into(e.X, to)
	case *ast.Block:
		b.blockInto(e.Exprs, to)
	case *ast.Let:
		b.letGuard(e)
		b.into(e.Body, to)
	case *ast.Match:
		subject := []operand{b.keep(b.expr(e.X))}
		b.branch(to)
		b.clauses(e.Clauses, subject, to)
		b.noClause(e, "`match`", subject)
	case *ast.Cond:
		b.branch(to)
		b.cond(e.Branches, e.Else, to)
	case *ast.Receive:
		b.receive(e, to)
	case *ast.Do:
		b.do(e, to)
	case *ast.Final:
		b.deliver(e.X, b.expr(e.X), to)
	case *ast.Recurse:
		b.recurse(e)
	case *ast.Call:
		b.callInto(b.invocation(e, nil), to)
	case *ast.Pipe:
		b.callInto(b.invocation(e.Call, e.X), to)
	default: // The rest have no branches, and evaluate refuses any that it does not know.
		b.deliver(e, b.expr(e), to)
	}
}

func (b *body) blockInto(block []ast.Expr, to *target) {
	rest := b.statements(block)
	if len(rest) > 1 {
		b.splitInto(rest[len(rest)-1], to, func(part *body) { part.blockInto(rest, nil) })
		return
	}
	b.into(rest[0], to)
}

func (b *body) cond(branches []*ast.Branch, otherwise ast.Expr, to *target) {
	for i, branch := range branches {
		if b.full() {
			b.splitInto(branch, to, func(part *body) { part.cond(branches[i:], otherwise, nil) })
			return
		}
		b.alternative(b.truth(branch.Condition, "cond", b.expr(branch.Condition)), branch.Body, to)
	}
	b.into(otherwise, to)
}

// deliver sends a value to a target.
func (b *body) deliver(at ast.Node, x operand, to *target) {
	if to != nil {
		b.assign(to.result.code, b.as(to.result.rep, x).code)
		b.jump(to.done)
		return
	}
	if b.exit.function {
		x = b.check(at, b.resultSubject(), x, b.symbol.Type.Result())
	}
	switch {
	case b.machine == nil:
		b.leave("return %s, nil", b.as(b.exit.rep, x))
	case b.machine.returns:
		b.leave("return %s, true", b.convert(b.exit.rep, x))
	default:
		b.giveUp()
	}
}

func (b *body) resultSubject() string { return "the result of " + b.displayName(b.symbol) }

func (b *body) receive(e *ast.Receive, to *target) {
	b.needGeneral()
	signal := b.fresh("signal")
	take := func() {
		subjects := mapped([]string{"Kind()", "From()", "Value"}, func(part string) operand {
			return variable(codef("%s.%s", local(signal), part), boxed)
		})
		b.clauses(e.Clauses, subjects, to)
		b.noClause(e, "`receive`", subjects)
	}
	if e.Timeout == nil {
		b.branch(to)
		if b.optimize && to == nil && b.exit.function && b.caller == nil && !b.acted && !b.dead {
			b.hibernate(e)
		}
		b.acted = true
		call := "c.Receive(" + b.site(e) + ")"
		b.add(line{code: plain(signal + " := " + call), sets: signal, ifUnused: plain(call)})
		take()
		return
	}
	timeout := b.value(b.check(e.Timeout, "`after`", b.expr(e.Timeout), types.Int))
	b.branch(to)
	b.acted = true
	rest := codef(", %s := c.ReceiveWithin(%s.Number()); %[1]s {", b.fresh("received"), timeout)
	b.openLine(line{code: codef("if %s%s", signal, rest), sets: signal, ifUnused: codef("if _%s", rest)})
	take()
	b.close()
	b.into(e.After, to)
}

// hibernate lets a process wait without a goroutine, where calling its function
// again would lead back to this `receive`.
func (b *body) hibernate(e *ast.Receive) {
	b.hibernates = true
	b.open("if outermost && c.ShouldHibernate()")
	b.send(nil, codef("c.Hibernate(%s, %s%s)", b.site(e), b.entry(b.symbol), b.entryArguments(b.params, b.typeParams)))
	b.close()
}

// alternative translates one branch of a choice.
func (b *body) alternative(test operand, e ast.Expr, to *target) {
	acted := b.acted
	b.when(test, func() { b.into(e, to) })
	if to == nil && b.exit.function { // What follows runs only if this did not.
		b.acted = acted
	}
}

// do evaluates the block to a value or an exception, removes the handlers, and
// only then tries the `catch` clauses, which may be in tail position.
func (b *body) do(e *ast.Do, to *target) {
	b.branch(to)
	if len(e.Intercepts) == 0 && len(e.Catch) == 0 {
		b.deliver(e, b.expr(e.Body), to)
		return
	}
	b.needGeneral()
	block := b.newTarget(e.Body)
	caught := b.declare("caught", "*rt.Exception")
	b.intercept(e.Intercepts)
	b.branch(block)
	mayThrow := b.catching(block.done, &caught, func() { b.into(e.Body, block) })
	b.endLabel(block.done)
	if len(e.Intercepts) > 0 {
		b.emit("c.EndIntercept()")
	}
	if mayThrow {
		b.open("if %s != nil", caught)
		b.clauses(e.Catch, []operand{variable(codef("%s.Value", caught), boxed)}, to)
		b.rethrow(caught, caught)
		b.close()
	}
	b.deliver(e, block.result, to)
}

func (b *body) intercept(intercepts []*ast.Intercept) {
	if len(intercepts) == 0 {
		return
	}
	b.emit("c.Intercept(")
	for _, handler := range intercepts {
		effect := b.module.SymbolOf(handler.Effect)
		fields := plain("Effect: " + b.effect(effect))
		if handler.TypeArgs != nil {
			fields = codef("%s, Types: %s", fields, b.classSlice(b.module.TypeArgs(effect, handler.TypeArgs)))
		}
		b.closure(line{code: codef("rt.Handler{%s, Clauses: func%s {", fields, entrySignature)}, boxed, plain("}},"), func() {
			args := make([]operand, len(effect.Type.Params()))
			for i := range args {
				args[i] = b.name("arg"+strconv.Itoa(i+1), goExpr(boxed, "args[%d]", i))
			}
			b.clauses(handler.Clauses, args, nil)
			b.leave("return rt.Pass()")
		})
	}
	b.emit(")")
}

func (b *body) classSlice(ts []*types.Type) code {
	if len(ts) == 0 {
		return plain("nil")
	}
	return codef("[]*rt.Class{%s}", commas(mapped(ts, b.class)))
}
