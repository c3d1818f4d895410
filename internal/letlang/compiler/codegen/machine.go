package codegen

import (
	"fmt"
	"maps"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// General arithmetic must be ready for any number at each operator. Plain machine numbers
// are up to three times quicker, and are used in two ways. A loop runs its steps in
// integers, and then in floats, for as long as it can. And a function that does nothing but
// arithmetic, and calls of other such functions, has a second version in integers,
// which the general one tries first.

// maxAnalysed is the size, in bytes of source, of the largest function that is
// worth going through more than once.
const maxAnalysed = 4096

// mayUseMachine reports whether it is worth translating a function to machine numbers.
func (g *generator) mayUseMachine(sym *check.Symbol) bool {
	return g.optimize && sym.Kind == check.Func && !sym.Primitive && len(sym.TypeParams()) == 0 && sym.Decl.Span().Len() <= maxAnalysed
}

func funcDef(sym *check.Symbol) *ast.FuncDef { return sym.Decl.(*ast.LetDecl).Def.(*ast.FuncDef) }

// holdsInts reports whether t is a class of numbers that has every int.
func (g *generator) holdsInts(t *types.Type) bool {
	return g.repOf(t) == number && g.types.Within(types.Int, t)
}

// convertParams starts a block in which the parameters that hold ints are machine
// numbers, and returns them all. The others can only be passed on.
func (b *body) convertParams(to rep, condition operand) (params []operand) {
	tests := []operand{condition}
	for _, param := range b.params {
		if b.holdsInts(param.typ) {
			n, fits := b.fresh("n"), b.fresh("fits")
			b.emit("%s, %s := %s", n, fits, codef(reps[to].unbox, param))
			param, tests = variable(local(n), to), append(tests, variable(local(fits), boolean))
		} else {
			param.rep = boxed
		}
		params = append(params, param)
	}
	b.open("if %s", all(tests...))
	return params
}

// machineLoop writes the steps of a loop in one kind of machine number, if the function has
// any. When one gives up, the code that follows takes that step from its start.
func (b *body) machineLoop(def *ast.FuncDef, kind rep) {
	needsKind := func(t *types.Type) bool { return b.holdsInts(t) && (kind == integer || !b.types.Within(t, types.Int)) }
	if !b.mayUseMachine(b.symbol) || !slices.ContainsFunc(b.symbol.Type.Params(), needsKind) {
		return
	}
	start, size, names := len(b.lines), b.size, maps.Clone(b.locals.next)
	t := machineTranslator{body: b, kind: kind, params: b.convertParams(kind, knownBool(true))}
	t.steps(def)
	for i, param := range t.params {
		if param.rep == kind {
			b.emit("%s = %s", b.params[i], b.as(number, param))
		}
	}
	b.close()
	if !t.repeats {
		b.lines, b.size, b.locals.next = b.lines[:start], size, names
	}
}

// tryIntVersion writes a call of the function's version in machine integers, if it has
// one that makes calls. Without calls, it would do no better than machineLoop.
func (b *body) tryIntVersion() {
	if !b.isIntOnly(b.symbol) || !b.translateToInts(b.symbol, true).calls {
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
	suits := !g.tails.bounces(sym) && len(sym.Type.Params()) > 0 && every(sym.Type.Params(), g.holdsInts) &&
		(g.holdsInts(sym.Type.Result()) || sym.Type.Result() == types.Bool)
	g.intOnly[sym] = suits // for the calls that lead back here
	g.intOnly[sym] = suits && !g.translateToInts(sym, true).incomplete
	return g.intOnly[sym]
}

func (g *generator) translateToInts(sym *check.Symbol, trial bool) *machineTranslator {
	t := &machineTranslator{body: g.newBody(sym), kind: integer, wholeFunction: true, trial: trial}
	for range sym.Type.Params() {
		t.params = append(t.params, variable(local(t.fresh("arg")), integer))
	}
	t.steps(funcDef(sym))
	return t
}

// intVersion returns the Go name of a function's version in machine integers. Its
// second result is false if it gave up.
func (g *generator) intVersion(sym *check.Symbol) string {
	return g.global(globalKey{role: "_int", symbol: sym}, func(name string) {
		t, result := g.translateToInts(sym, false), reps[g.intResult(sym)]
		lines, frameSize := t.live()
		giveUp := "return " + result.zero + ", false"
		if t.calls {
			lines = slices.Insert(lines, 0, fmt.Sprintf("if c = c.Enter(%d); c.Full() {\n%s\n}", frameSize, giveUp))
		}
		g.addFunc(fmt.Sprintf("func %s(c rt.Context, %s int64) (%s, bool) {", name, commas(t.params), result.goType), append(lines, giveUp)...)
	})
}
