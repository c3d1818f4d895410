package codegen

import (
	"fmt"
	"go/token"
	"maps"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// General arithmetic must be ready for any number at each operator. Plain machine numbers
// are up to three times quicker, so the clauses of a function may be translated again, with its
// numeric parameters as int64 or as float64. That code lies in a Go loop. It gives up, by
// leaving the loop, before anything that has an effect or throws, and at any result that may
// be inexact. So the general code can start afresh.
//
// A loop runs its steps in integers, and then in floats, for as long as it can. And a function
// of ints that never needs the general code has a second Go function, in integers.

// A machine is the state of a translation to machine numbers.
type machine struct {
	kind       rep  // integer or float
	returns    bool // it translates the result too, and not just the steps of a loop
	incomplete bool // some path meets what needs the general code
}

// maxAnalysed is the size, in bytes of source, of the largest function that is
// worth going through more than once.
const maxAnalysed = 4096

// mayUseMachine reports whether it is worth translating a function to machine numbers.
func (g *generator) mayUseMachine(sym *check.Symbol) bool {
	return g.optimize && sym.Kind == check.Func && primitive(sym) == "" && len(sym.TypeParams()) == 0 && sym.Decl.Span().Len() <= maxAnalysed
}

// holdsInts reports whether t is a class of numbers that has every int.
func (g *generator) holdsInts(t *types.Type) bool {
	return g.repOf(t) == number && g.types.Within(types.Int, t)
}

// machineSteps translates the function's clauses for a machine.
func (b *body) machineSteps(m *machine, params []operand) {
	general, acted := b.params, b.acted
	b.machine, b.params = m, params
	b.open("for")
	b.poll()
	b.clauses(funcDef(b.symbol).Clauses, params, nil)
	b.giveUp()
	b.close()
	b.machine, b.params, b.acted = nil, general, acted
}

func (b *body) giveUp() { b.leave("break") }

// needGeneral comes before the translation of anything that a machine must not do.
func (b *body) needGeneral() {
	if b.machine != nil {
		b.machine.incomplete = b.machine.incomplete || !b.dead
		b.giveUp()
	}
}

// orGiveUp returns the first result of a Go call, whose second says whether to go on.
func (b *body) orGiveUp(r rep, call code) operand {
	return b.bindResults(r, call, "ok", "!ok", b.giveUp)
}

// convertParams starts a block in which the parameters that hold ints are machine
// numbers, and returns them all.
func (b *body) convertParams(to rep, condition operand) []operand {
	params, tests := slices.Clone(b.params), []operand{condition}
	for i, param := range params {
		if b.holdsInts(param.typ) {
			n, fits := b.fresh("n"), b.fresh("fits")
			b.emit("%s, %s := %s", n, fits, codef(reps[to].unbox, param))
			params[i], tests = typed(variable(local(n), to), param.typ), append(tests, variable(local(fits), boolean))
		}
	}
	b.open("if %s", all(tests...))
	return params
}

// machineLoop writes the steps of a loop in one kind of machine number, if the function has
// any. When one gives up, the code that follows takes that step from its start.
func (b *body) machineLoop(kind rep) {
	needsKind := func(t *types.Type) bool { return b.holdsInts(t) && (kind == integer || !b.types.Within(t, types.Int)) }
	if !b.mayUseMachine(b.symbol) || !slices.ContainsFunc(b.symbol.Type.Params(), needsKind) {
		return
	}
	start, size, names := len(b.lines), b.size, maps.Clone(b.locals.next)
	params := b.convertParams(kind, knownBool(true))
	b.machineSteps(&machine{kind: kind}, params)
	for i, param := range params {
		if param.rep == kind {
			b.emit("%s = %s", b.params[i], b.as(number, param))
		}
	}
	b.close()
	if !b.loops {
		b.lines, b.locals.next = b.lines[:start], names
	}
	b.size, b.loops = size, false
}

// tryIntVersion writes a call of the function's version in machine integers, if it has
// one that makes calls. Without calls, it would do no better than machineLoop.
func (b *body) tryIntVersion() {
	if !b.isIntOnly(b.symbol) || !b.translateToInts(b.symbol, &machine{}).calls {
		return
	}
	args := b.convertParams(integer, goExpr(boolean, "c.MayUseInts()"))
	result := variable(local(b.fresh("v")), b.intResult(b.symbol))
	b.open("if %s, ok := %s(c.Tail(), %s); ok", result.text, b.intVersion(b.symbol), commas(args))
	b.leave("return %s, nil", b.as(b.exit.rep, result))
	b.close()
	b.emit("c = c.WithoutInts()")
	b.close()
}

// intResult returns the rep in which the integer version of a function yields its result.
func (g *generator) intResult(sym *check.Symbol) rep {
	if sym.Type.Result() == types.Bool {
		return boolean
	}
	return integer
}

// isIntOnly reports whether all of a function can be done in machine integers.
func (g *generator) isIntOnly(sym *check.Symbol) bool {
	if answer, ok := g.intOnly[sym]; ok || !g.mayUseMachine(sym) {
		return answer
	}
	// The trampoline would try the integer version again at each bounce.
	g.intOnly[sym] = !g.tails.bounces(sym) && len(sym.Type.Params()) > 0 && every(sym.Type.Params(), g.holdsInts) &&
		(g.holdsInts(sym.Type.Result()) || sym.Type.Result() == types.Bool)
	if g.intOnly[sym] { // which holds for now, for the calls that lead back here
		var trial machine
		g.translateToInts(sym, &trial)
		g.intOnly[sym] = !trial.incomplete
	}
	return g.intOnly[sym]
}

func (g *generator) translateToInts(sym *check.Symbol, m *machine) *body {
	b := g.newBody(sym)
	b.exit, m.kind, m.returns = exit{rep: g.intResult(sym), function: true}, integer, true
	for _, t := range sym.Type.Params() {
		b.params = append(b.params, typed(variable(local(b.fresh("arg")), integer), t))
	}
	b.machineSteps(m, b.params)
	return b
}

// intVersion returns the Go name of a function's version in machine integers. Its
// second result is false if it gave up.
func (g *generator) intVersion(sym *check.Symbol) string {
	return g.global(globalKey{role: "_int", symbol: sym}, func(name string) {
		b, result := g.translateToInts(sym, &machine{}), reps[g.intResult(sym)]
		lines, frameSize := b.live()
		giveUp := "return " + result.zero + ", false"
		if b.calls {
			lines = slices.Insert(lines, 0, fmt.Sprintf("if c = c.Enter(%d); c.Full() {\n%s\n}", frameSize, giveUp))
		}
		g.addFunc(fmt.Sprintf("func %s(c rt.Context, %s int64) (%s, bool) {", name, commas(b.params), result.goType), append(lines, giveUp)...)
	})
}

// intCall calls the integer version of a function, if a machine can. A step of a loop may
// always give up after the call, so it makes none that takes long.
func (b *body) intCall(in invocation) (result operand, ok bool) {
	if b.machine == nil || b.machine.kind != integer || b.dead || !b.isIntOnly(in.callee) {
		return operand{}, false
	}
	if !b.machine.returns {
		if callee := b.translateToInts(in.callee, &machine{}); callee.calls || callee.loops {
			return operand{}, false
		}
	}
	args := mapped(b.arguments(in), func(x operand) operand { return b.convert(integer, x) })
	return b.orGiveUp(b.intResult(in.callee), codef("%s(c, %s)", b.intVersion(in.callee), commas(args))), true
}

// convert is [generator.as], but gives up if x does not fit a machine number.
func (b *body) convert(r rep, x operand) operand {
	switch {
	case r == x.rep || r != integer && r != float:
		return b.as(r, x)
	case x.known == nil:
		return b.orGiveUp(r, codef(reps[r].unbox, b.as(number, x)))
	}
	if n, ok := x.known.Num().MachineInt(); ok && r == integer {
		return variable(codef("int64(%d)", n), integer)
	}
	if x.known.Num().IsSmall() && r == float {
		return b.float(x)
	}
	b.needGeneral()
	return unreachable(r)
}

func (x operand) isMachine() bool { return x.rep == integer || x.rep == float }

var overflowTests = map[ast.Op]string{ast.Add: "SumFits", ast.Sub: "DifferenceFits", ast.Mul: "ProductFits", ast.Div: "QuotientFits"}

// machineOperation returns `x op y`, for one of goOperators.
func (b *body) machineOperation(op ast.Op, x, y operand) operand {
	kind, isConstant := b.machine.kind, y.known != nil
	x, y = b.convert(kind, x), b.convert(kind, y)
	if isComparison(op) {
		return infix(boolean, x, goOperators[op], y)
	}
	if kind == float {
		operation, applies := floatOperation(op, x, y)
		result := b.name("v", operation)
		b.unless(all(applies, goExpr(boolean, "rt.Float(%s).IsSmall()", result)), b.giveUp)
		return result
	}
	if isConstant { // Go refuses a constant that cannot be a divisor or a count, even in dead code.
		y = b.name("v", y)
	}
	switch op {
	case ast.Add, ast.Sub, ast.Mul, ast.Div:
		b.unless(goExpr(boolean, "rt.%s(%s, %s)", overflowTests[op], x, y), b.giveUp)
	case ast.Mod:
		b.when(goExpr(boolean, "(%s == 0)", y), b.giveUp)
	case ast.ShiftLeft, ast.ShiftRight:
		b.when(goExpr(boolean, "(%s&^63 != 0)", y), b.giveUp)
	}
	return b.name("v", infix(integer, x, goOperators[op], y))
}

func isComparison(op ast.Op) bool { return goOperators[op].Precedence() == token.EQL.Precedence() }
