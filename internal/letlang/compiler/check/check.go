// Package check is the semantic pass. It resolves names, evaluates constants,
// infers types and marks tail calls, and keeps the results beside the tree.
//
//	loaded, err := load.Config{}.Load("main.let")
//	program := check.Check(loaded, check.Options{})
//
// Imports have no cycle, so modules are checked one by one, in dependency order:
//
//  1. Declare the imports and the top-level names, which are visible everywhere.
//  2. Resolve the classes and signatures. These are all that a body can learn of
//     another declaration, so bodies need no order and no fixed point.
//  3. Evaluate the constants, each after those that it uses.
//  4. Walk each body once, resolving names and inferring types together.
//  5. Read recursion and disuse off the uses that the walk collected.
//
// A type holds every value that its expression can yield, provided that the type
// arguments that were inferred are right; see [Program.WithoutInference]. There is a
// mismatch only if that set is disjoint from what is needed. Whatever has an
// error gets the type Unknown, which is disjoint from nothing, so one mistake is
// reported once.
//
// docs/internals/architecture.md lists the packages that it calls on.
package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/constant"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/precedence"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/source"
)

// Options changes what becomes of warnings.
type Options = report.Options

// WarningCodes returns the codes that [Options] takes.
func WarningCodes() []string { return report.WarningCodes() }

// Check checks a loaded program, which it does not change. In a file with
// syntax errors it resolves what it can, but reports nothing more.
func Check(loaded *load.Program, options Options) *Program {
	p := checkProgram(&Program{loaded: loaded, inference: inferAll}, options)
	if p.guessed && len(p.mismatches) > 0 {
		// Only those mismatches are errors that remain without the guesses.
		proven := checkProgram(&Program{loaded: loaded, inference: inferProven}, options)
		p = checkProgram(&Program{loaded: loaded, inference: inferAll, provenMismatches: proven.mismatches}, options)
	}
	return p
}

// WithoutInference returns the same program, and the same symbols in it, with `term` for each
// type argument that is left out, as it is at run time. Only its types are safe to compile by.
func (p *Program) WithoutInference(symbols ...*Symbol) (*Program, []*Symbol) {
	if !p.inferred {
		return p, symbols
	}
	plain := checkProgram(&Program{loaded: p.loaded, inference: inferNone}, Options{Allow: WarningCodes()})
	counterparts := make([]*Symbol, len(symbols))
	for i, sym := range symbols {
		counterparts[i] = plain.symbol(sym.id)
	}
	return plain, counterparts
}

func checkProgram(p *Program, options Options) *Program {
	p.Types = types.NewTable()
	p.checked, p.mismatches = map[*load.Module]*Module{}, map[ast.Expr]bool{}
	p.declareBuiltins()
	for _, file := range p.loaded.Modules {
		m := &Module{Module: file, program: p}
		p.checked[file], p.Modules = m, append(p.Modules, m)
		newChecker(m, report.New(file, options)).checkModule()
	}
	for _, file := range p.loaded.Roots {
		p.Roots = append(p.Roots, p.checked[file])
	}
	byName := slices.SortedStableFunc(slices.Values(p.Modules), func(a, b *Module) int {
		return strings.Compare(a.Unit.File.Name(), b.Unit.File.Name())
	})
	for _, m := range byName {
		p.Diagnostics = append(p.Diagnostics, m.Diagnostics...)
	}
	return p
}

// A checker resolves the names of one module, and infers its types.
type checker struct {
	*Module
	*report.Reporter
	usage
	types      *types.Table
	lint       *linter
	precedence *precedence.Checker
	suggest    *suggester
	evaluator  *constant.Evaluator

	// Where the walk is, within usage.owner.
	scope  source.Span // the innermost one
	undo   []shadowed  // what the open scopes hide
	inData bool        // far into a long list, or a long run of constants; see scalar
	dead   bool        // no run gets here

	// What decides whether a mismatch is an error.
	conditional  bool    // a path through the function's clause avoids this code, or takes its exception
	mayHaveLeft  bool    // the clause has a `throw`, or a call that never returns, before this code
	constantUses []int32 // in order, the offsets of the names whose types come from constants

	assignment *ast.Binary // the latest `a = b` that was reported as meant for `a := b`
	misplaced  int         // how many `recurse` and `final` were out of place

	// Stacks of scratch space, which save an allocation for each node.
	stack       []*types.Type
	constrained []*Symbol
}

func newChecker(m *Module, r *report.Reporter) *checker {
	m.entries = make([]entry, m.Unit.End)
	m.names = make(map[string]*name, len(m.Unit.Stmts)+32)
	m.namespaces, m.narrowed = map[string]*Symbol{}, map[int32]*types.Type{}
	c := &checker{Module: m, Reporter: r, types: m.program.Types}
	c.uses = make([]edge, 0, 2*len(m.Unit.Stmts))
	c.lint = &linter{Module: m, Reporter: r, types: c.types, usage: &c.usage}
	c.precedence = &precedence.Checker{Reporter: r, File: m.Unit.File, Mismatches: map[ast.Expr]*diag.Diagnostic{}}
	c.suggest = &suggester{Module: m, Reporter: r, usage: &c.usage, types: c.types}
	c.evaluator = &constant.Evaluator{Reporter: r, File: m.Unit.File, Lookup: m.constantNamed, Spent: &m.program.constantWork}
	return c
}

func (c *checker) checkModule() {
	c.firstSymbol = c.program.symbolCount
	c.declareGlobals()
	c.resolveClasses()
	c.resolveSignatures()
	c.checkConstants()
	for _, sym := range c.Globals {
		if decl, ok := sym.Decl.(*ast.LetDecl); ok {
			c.checkBody(sym, decl)
		}
	}
	c.endSymbol = c.program.symbolCount
	c.lint.checkModule()
	c.Diagnostics = c.Finish()
}

// noCase words the panic of a switch that should know every kind of node.
func noCase(n ast.Node) string { return fmt.Sprintf("check: no case for %T", n) }
