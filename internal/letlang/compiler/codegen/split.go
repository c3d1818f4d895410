package codegen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
)

// Go's compiler takes time that grows with the square of a function's length, or
// worse. So what lies very deep in a tree, or comes after much code, is split
// off into a Go function of its own. People do not write such code; programs do.
type limits struct {
	depth   int // of expressions; at least 3, since a part may take two levels to start
	size    int // bytes of Go in a function
	source  int // bytes of the largest expression that stays in a function of that size
	items   int // of a list
	pattern int // nodes; see template.go
}

var usualLimits = limits{depth: 64, size: 32 << 10, source: 128, items: 256, pattern: 128}

// A capture is a variable that a split-off function takes from its caller.
type capture struct {
	param string // with its type
	arg   code
}

// lookup returns a local variable.
func (b *body) lookup(sym *check.Symbol) operand {
	if _, ok := b.variables[sym]; !ok {
		x := b.caller.lookup(sym)
		b.variables[sym] = variable(b.capture(sym.Name(), reps[x.rep].goType, x.code), x.rep)
	}
	return b.variables[sym]
}

// lookupGuard returns the closure of a `let`'s guard.
func (b *body) lookupGuard(let *ast.Let) code {
	if _, ok := b.guards[let]; !ok {
		goType := "func(rt.Context" + strings.Repeat(", rt.Value", len(b.mentioned(let))) + ") (bool, *rt.Exception)"
		b.guards[let] = b.capture("guard", goType, b.caller.lookupGuard(let))
	}
	return b.guards[let]
}

func (b *body) capture(hint, goType string, arg code) code {
	name := b.fresh(hint)
	b.captures = append(b.captures, capture{name + " " + goType, arg})
	return local(name)
}

// split calls a new Go function, whose statements translate writes, and returns its result.
func (b *body) split(translate func(part *body)) operand {
	// The part has already added this function to the trace.
	return b.tryThen(boxed, b.writePart(b.newPart(), translate), func() { b.rethrow(errVariable, errVariable) })
}

// splitInto is split, for code whose value goes to a target. In tail position,
// the part checks the result and makes the tail calls. If it passes,
// control goes on.
func (b *body) splitInto(at ast.Node, to *target, translate func(part *body)) {
	b.branch(to)
	part := b.newPart()
	part.exit.function = to == nil && b.exit.function
	call := b.writePart(part, translate)
	noFit := b.newLabel("next")
	result := b.tryThen(boxed, call, func() {
		if part.passes {
			b.when(goExpr(boolean, "err.IsPass()"), func() { b.jump(noFit) })
		}
		if part.loops && b.caller == nil {
			b.when(goExpr(boolean, "err.IsAgain()"), b.restartAgain)
		}
		b.rethrow(errVariable, errVariable)
	})
	b.loops = b.loops || part.loops
	if part.exit.function {
		b.leave("return %s, nil", b.as(b.exit.rep, result))
	} else {
		b.deliver(at, result, to)
	}
	b.endLabel(noFit)
}

// restartAgain restarts the function with the arguments that a part gave to rt.Again.
func (b *body) restartAgain() {
	var args []operand
	var classes []code
	for i := range b.params {
		args = append(args, goExpr(boxed, "c.Staged(%d)", i))
	}
	for i := range b.typeParams {
		classes = append(classes, codef("c.Staged(%d).Class()", len(args)+i))
	}
	b.restart(args, classes)
}

func (b *body) newPart() *body {
	part := b.newBody(b.symbol)
	part.caller = b
	for _, param := range b.typeParams {
		part.typeParams = append(part.typeParams, part.capture(param.text, "*rt.Class", param))
	}
	return part
}

// writePart writes a Go function, and returns a call of it.
func (b *body) writePart(part *body, translate func(part *body)) code {
	translate(part)
	lines, frameSize := part.live()
	b.calls, b.acted = b.calls || part.calls, b.acted || part.acted
	b.partsSize = max(b.partsSize, part.partsSize+frameSize)

	name := b.names.global(moduleName(b.module) + "_" + b.symbol.Name() + "_part")
	all := append([]capture{{"c rt.Context", nestedContext}}, part.captures...)
	params := join(all, func(c capture) string { return c.param })
	b.addFunc(fmt.Sprintf("func %s(%s) (rt.Value, *rt.Exception) {", name, params), lines...)
	return callOf(plain(name), mapped(all, func(c capture) code { return c.arg })...)
}

// full reports whether the rest of a sequence is to be split off.
func (b *body) full() bool { return b.maySplit() && b.size > b.limits.size }

func (b *body) maySplit() bool { return !b.dead && b.machine == nil }

// descend goes one level down the tree, and reports whether to split e off.
// The caller must come back up by decrementing depth.
func (b *body) descend(e ast.Expr) bool {
	b.depth++
	vast := b.depth%b.limits.depth == 0 || b.full() && int(e.Span().Len()) > b.limits.source
	return vast && b.maySplit() && !isData(e) && !bindsOutward(e)
}

// statements evaluates a block up to its last expression, or until the function
// is full, and returns the rest.
func (b *body) statements(block []ast.Expr) []ast.Expr {
	for len(block) > 1 && !b.full() {
		b.expr(block[0])
		block = block[1:]
	}
	return block
}

func (b *body) splitClauses(clauses []*ast.Clause, subjects []operand, to *target) {
	b.splitInto(clauses[0], to, func(part *body) {
		var params []operand
		for _, x := range subjects {
			params = append(params, variable(part.capture("subject", reps[boxed].goType, b.value(x)), boxed))
		}
		part.clauses(clauses, params, nil)
		part.passes = !part.dead
		part.leave("return rt.Pass()")
	})
}

// longList evaluates the items of a list in runs, each of which yields a list.
// It returns nil if the list is short, or the runs cannot stand alone.
func (b *body) longList(items []ast.Expr) []operand {
	if len(items) <= b.limits.items || !b.maySplit() || slices.ContainsFunc(items, bindsOutward) {
		return nil
	}
	var runs []operand
	for run := range slices.Chunk(items, b.limits.items) {
		if slices.ContainsFunc(run, isCode) {
			runs = append(runs, b.split(func(part *body) { part.deliver(run[0], part.list(run, nil), nil) }))
		} else {
			runs = append(runs, b.list(run, nil))
		}
	}
	return runs
}

// isData reports whether e is made of literals and containers alone. Any other
// kind of node, a new one too, is code.
func isData(e ast.Expr) bool {
	switch e := e.(type) {
	case ast.Literal:
		return true
	case *ast.Unary:
		_, literal := e.X.(ast.Literal)
		return literal
	case *ast.Tuple:
		return !slices.ContainsFunc(e.Items, isCode)
	case *ast.List:
		return !slices.ContainsFunc(e.Items, isCode) && (e.Tail == nil || isData(e.Tail))
	case *ast.NamedTuple:
		return !slices.ContainsFunc(e.Fields, func(f *ast.Field) bool { return isCode(f.Value) })
	}
	return false
}

func isCode(e ast.Expr) bool { return !isData(e) }

// bindsOutward reports whether e may bind a name for the code that follows it.
func bindsOutward(e ast.Expr) (binds bool) {
	ast.Inspect(e, func(n ast.Node) bool {
		switch n.(type) {
		case *ast.Bind:
			binds = true
		case *ast.Block, *ast.Clause, *ast.Cond:
			return false
		}
		return !binds
	})
	return binds
}
