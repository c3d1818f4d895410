package codegen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
	"github.com/letlang-go/letc/internal/letlang/runtime/std"
)

// A body is the translation of one function, class or constant.
type body struct {
	*generator
	writer
	symbol *check.Symbol
	module *check.Module

	params     []operand
	typeParams []code // Go variables that hold classes
	variables  map[*check.Symbol]operand
	guards     map[*ast.Let]code  // the Go closure of each `with`
	reversals  map[*ast.Call]code // see accumulator.go

	machine    *machine // nil in general code; see machine.go
	exit       exit
	catcher    *catcher // nil if an exception leaves the Go function
	calls      bool     // it may run other Letlang code, so must count its depth
	loops      bool
	acted      bool // it may have had an effect by now, since it was called or last looped
	hibernates bool

	depth     int       // of the current expression in this Go function
	caller    *body     // of a part that is split off; see split.go
	captures  []capture // from the caller
	passes    bool      // as a part, it may find that no clause fits
	partsSize int       // bytes of stack that its own parts need
}

// An exit is how the current Go function or closure returns.
type exit struct {
	rep rep
	// function is true where a return is that of the Letlang function, so the
	// result is checked and tail calls are made.
	function bool
}

func (g *generator) newBody(sym *check.Symbol) *body {
	return &body{
		generator: g, symbol: sym, module: sym.Module,
		variables: map[*check.Symbol]operand{}, guards: map[*ast.Let]code{}, reversals: map[*ast.Call]code{},
	}
}

// A convention is how a function, or the clauses of a class, is called in Go.
// The context comes first and the type arguments, which no primitive takes, last.
type convention struct {
	params     []rep
	typeParams int
	result     rep
}

func (g *generator) convention(sym *check.Symbol) convention {
	if primitive(sym) != "" {
		return convention{params: slices.Repeat([]rep{boxed}, len(sym.Type.Params()))}
	}
	c := convention{params: mapped(paramTypes(sym), g.repOf), typeParams: len(sym.TypeParams())}
	if sym.Kind == check.Func && !g.tails.bounces(sym) {
		c.result = g.repOf(sym.Type.Result())
	}
	return c
}

func funcDef(sym *check.Symbol) *ast.FuncDef { return sym.Decl.(*ast.LetDecl).Def.(*ast.FuncDef) }

func paramTypes(sym *check.Symbol) []*types.Type {
	if sym.Kind == check.Class {
		return []*types.Type{sym.Type.Class().Base}
	}
	return sym.Type.Params()
}

// primitive returns the runtime's function that stands for a function of the standard library,
// or that handles one of its effects outermost. It returns "" for any other symbol.
func primitive(sym *check.Symbol) string {
	switch {
	case sym.Module.Std == "":
	case sym.Kind == check.Effect:
		return "Prim" + strings.Join(mapped(strings.Split(sym.Name(), "_"), capitalised), "")
	case sym.Kind == check.Func:
		if stub, ok := funcDef(sym).Clauses[0].Body.(*ast.Throw); ok {
			if name, ok := stub.X.(*ast.AtomLit); ok {
				return name.Value
			}
		}
	}
	return ""
}

// function returns the Go name of a function, or of the clauses of a class.
func (g *generator) function(sym *check.Symbol) string {
	if name := primitive(sym); name != "" {
		g.kills = g.kills || name == "PrimKill"
		return g.runtimePackage(std.GoPackage(sym.Module.Std), name) + "." + name
	}
	return g.global(globalKey{symbol: sym}, func(name string) { g.newBody(sym).writeFunction(name) })
}

// entry returns the Go name of the rt.Entry that calls a function.
func (g *generator) entry(sym *check.Symbol) string {
	return g.global(globalKey{role: "_entry", symbol: sym}, func(name string) {
		c := g.convention(sym)
		args := []code{nestedContext}
		for i, r := range c.params {
			args = append(args, g.as(r, goExpr(boxed, "args[%d]", i)).code)
		}
		for i := range c.typeParams {
			args = append(args, codef("args[%d].Class()", len(c.params)+i))
		}
		call := callOf(plain(g.function(sym)), args...)
		g.addFunc("func "+name+entrySignature+" {", "return "+boxOutcome(c.result, call).text)
	})
}

const entrySignature = "(c rt.Context, args []rt.Value) (rt.Value, *rt.Exception)"

// boxOutcome converts the two results of a call from a rep.
func boxOutcome(r rep, call code) code { return codef(reps[r].boxOutcome, call) }

// unboxOutcome converts the two results of a call to a rep.
func unboxOutcome(r rep, call code) code { return codef(reps[r].unboxOutcome, call) }

// entryArguments returns what follows the entry in a call of the runtime: each
// argument, after a comma.
func (b *body) entryArguments(args []operand, classes []code) code {
	values := append([]code{{}}, mapped(args, b.value)...)
	for _, class := range classes {
		values = append(values, codef("%s.Value()", class))
	}
	return commas(values)
}

func (b *body) writeFunction(name string) {
	sym := b.symbol
	c := b.convention(sym)
	b.exit = exit{rep: c.result, function: sym.Kind == check.Func}
	params := []string{"c rt.Context"}
	for i, t := range paramTypes(sym) {
		param := typed(variable(local(b.fresh("arg"+strconv.Itoa(i+1))), c.params[i]), t)
		b.params = append(b.params, param)
		params = append(params, param.text+" "+reps[param.rep].goType)
	}
	for _, t := range sym.TypeParams() {
		param := b.fresh(t.Text())
		b.typeParams = append(b.typeParams, local(param))
		params = append(params, param+" *rt.Class")
	}

	def := sym.Decl.(*ast.LetDecl).Def
	if def, ok := def.(*ast.FuncDef); ok {
		b.findAccumulators(def)
	}
	b.tryIntVersion()
	loopStart := b.reserve()
	b.poll()
	switch def := def.(type) {
	case *ast.FuncDef:
		b.machineLoop(integer)
		b.machineLoop(float)
		b.clauses(def.Clauses, b.params, nil)
		b.noClause(sym.Ident, b.displayName(sym), b.params)
	case *ast.ClassDef:
		b.clauses(def.Clauses, b.params, nil)
		b.deliver(def, knownBool(false), nil)
	default:
		panic(unknownNode(def))
	}

	if b.loops {
		b.enclose(loopStart, "for {")
	}
	lines, frameSize := b.live()
	size := min(frameSize+b.partsSize, rt.MaxFrame)
	if b.calls {
		deeper := codef("c.Deeper(%s%s)", b.entry(sym), b.entryArguments(b.params, b.typeParams))
		enter := fmt.Sprintf("if c = c.Enter(%d); c.Full() {\nreturn %s\n}", size, unboxOutcome(c.result, deeper))
		lines = append([]string{enter}, lines...)
	}
	if b.hibernates {
		lines = append([]string{"outermost := c.IsOutermost()"}, lines...)
	}
	b.addFunc(fmt.Sprintf("// %s is %s.\nfunc %[1]s(%[3]s) (%s, *rt.Exception) {",
		name, b.site(sym.Ident), strings.Join(params, ", "), reps[c.result].goType), lines...)
}

// closure writes a Go function literal between its first and last lines. Its
// statements must not reach their end.
func (b *body) closure(first line, result rep, last code, statements func()) {
	b.needGeneral()
	exit, catcher := b.exit, b.catcher
	b.exit.rep, b.exit.function, b.catcher = result, false, nil
	b.openLine(first)
	statements()
	b.closeWith(last)
	b.exit, b.catcher = exit, catcher
}

// poll lets the process end here, if it has been killed.
func (b *body) poll() {
	if b.polls {
		b.emit("c.Poll()")
	}
}
