package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/advice"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// checkModule makes the warnings that need the uses of the whole module.
func (l *linter) checkModule() {
	l.checkRecursion()
	l.checkUnusedGlobals()
	l.checkUnusedLocals()
	l.checkHandlers()
}

// checkUnusedGlobals warns of each private global that nothing uses but itself
// and those that it is recursive with.
func (l *linter) checkUnusedGlobals() {
	component := graph.New(len(l.Globals), l.usage.uses).Components()
	used := make([]bool, len(l.Globals)+1) // by component
	for _, e := range l.usage.uses {
		used[component[e.To]] = used[component[e.To]] || component[e.From] != component[e.To]
	}
	for _, sym := range l.Globals {
		used[component[sym.node]] = used[component[sym.node]] || sym.Public
	}
	for _, test := range l.Tests() {
		used[component[test.node]] = true
	}
	for _, sym := range l.Globals {
		if !used[component[sym.node]] && !strings.HasPrefix(sym.Name(), "_") && !l.hasError(sym) {
			l.unusedGlobal(sym)
		}
	}
}

// hasError reports whether a global is a duplicate, or an import of nothing.
func (l *linter) hasError(sym *Symbol) bool {
	if sym.Kind == Namespace {
		return sym.imported == nil || l.namespaces[sym.Name()] != sym
	}
	return l.global(sym.Name()) != sym || sym.Kind == Alias && (sym.target == nil || !sym.via.Public)
}

func (l *linter) unusedGlobal(sym *Symbol) {
	switch decl := sym.Decl.(type) {
	case *ast.ImportDecl:
		d := l.Warnf(sym.Ident, report.CodeUnused, "module `%s` is imported but never used", sym.Name())
		d.Fix = advice.RemoveImport(l.Unit, decl)
		if _, isFile := decl.Origin.(*ast.StringLit); isFile && !load.IsName(sym.Name()) {
			d.Hint = "its file's name cannot start a path; give it one that can, with `as`"
			d.Fix.Sure = false
		}
	case *ast.FromDecl:
		d := l.Warnf(sym.Ident, report.CodeUnused, "`%s` is imported but never used", sym.Name())
		d.Fix = advice.RemoveName(l.Unit, decl, sym.Ident)
	default:
		d := l.Warnf(sym.Ident, report.CodeUnused, "%s `%s` is never used", sym.Kind, sym.Name())
		if sym.Used {
			d.Message += ", except in its own recursion"
		}
		if sym.Kind == Func && sym.Name() == "main" {
			d.Hint, d.Fix = "a program starts at its public `main`", addPub(sym)
		}
	}
}

func (l *linter) checkUnusedLocals() {
	for id := l.firstSymbol; id < l.endSymbol; id++ {
		switch sym := l.program.symbol(id); {
		case sym.Kind == Variable && !sym.Used && sym.Name()[0] != '_':
			d := l.Warnf(sym.Ident, report.CodeUnused, "variable `%s` is never used", sym.Name())
			if l.Kept(d) && sym.constrainedBy == nil { // under another name, it would escape its constraint
				d.Fix = report.Insertion("if that is meant, name it `_"+sym.Name()+"`", sym.Ident.Start, "_")
			}
		case sym.Kind == Constraint && len(sym.variables) == 0:
			d := l.Warnf(sym.Ident, report.CodeUnused, "this constraint is never checked, as no `:=` in the block binds `%s`", sym.Name())
			if sym.Used {
				d.Hint = "the guard waits for that binding, so it never runs"
			}
		}
	}
}

// checkHandlers warns of performing an effect that nothing intercepts. A module that imports
// this one may yet do so, unless the effect is private or this is the program's main module.
func (l *linter) checkHandlers() {
	for _, call := range l.performs {
		effect := l.SymbolOf(call.Func)
		if !effect.intercepted && effect.Module.Std == "" && (!effect.Public || l.global("main") != nil) {
			d := l.Warnf(call.Func, report.CodeUnhandledEffect, "nothing intercepts `%s`, so this throws `@unhandled_effect`", call.Func)
			d.Hint = fmt.Sprintf("run it inside `do { ... } intercept %s { ... }`", call.Func)
		}
	}
}

// checkRecursion warns of each call that is not in tail position, and can lead
// back to its caller by calls of named functions. It spares the recursion that
// follows a tree, whose depth is the tree's, and which no accumulator can mend.
func (l *linter) checkRecursion() {
	edges := make([]edge, len(l.usage.calls))
	for i, site := range l.usage.calls {
		edges[i] = site.edge
	}
	component := graph.New(len(l.Globals), edges).Components()
	suspects := slices.DeleteFunc(l.usage.calls, func(site callSite) bool {
		return component[site.From] != component[site.To] || l.IsTail(site.call)
	})
	perCaller := map[int32]int{}
	for _, site := range suspects {
		perCaller[site.From]++
	}
	for _, site := range suspects {
		caller, callee := l.Globals[site.From], l.Globals[site.To]
		if l.followsTree(site, caller, callee, perCaller[site.From] > 1) {
			continue
		}
		d := l.Warnf(site.call, report.CodeNonTailRecursion, "this recursive call of `%s` is not a tail call, so the stack grows with each step", callee.Name())
		if caller != callee {
			report.Label(d, callee.Ident, fmt.Sprintf("this leads back to `%s`", caller.Name()))
		}
		d.Hint = "carry the result so far in an extra argument, an accumulator, so that the call comes last; " +
			"if it never goes deep, write `# letc:allow non-tail-recursion` above the declaration"
	}
}

// followsTree reports whether a recursive call goes down into a tree, or builds
// one of the several branches of one.
func (l *linter) followsTree(site callSite, caller, callee *Symbol, several bool) bool {
	params := callee.Type.Params()
	if len(site.args) != len(params) {
		return false
	}
	if (several || caller != callee) && l.returnsRest(callee.Type.Result(), params, 2) {
		return true // recursive descent, which goes as deep as its input nests
	}
	follows := several && callee.Type.Result().Branching() > 1
	for i, param := range params {
		where, isPart := l.positionOf(site.args[i])
		branches := param.Branching()
		switch {
		case where == listTail:
			return false
		case branches > 1:
			// One function of a group may hand a whole tree to another, which takes it apart.
			follows = follows || where != whole || caller != callee
		case branches == 0 && where == inner && isPart:
			follows = follows || several || l.mayBeTree(l.TypeOf(site.args[i])) // several, as for the halves of a list
		}
	}
	return follows
}

// mayBeTree reports whether a value of type t can be a tuple or a named tuple,
// or a list of them.
func (l *linter) mayBeTree(t *types.Type) bool {
	node := l.types.Union(l.types.Tuple(nil, true), l.types.Record(nil, true))
	return !l.types.Disjoint(t, node) || t.Branching() > 1
}

// positionOf returns which part of a value an argument is. It reports false if it is computed.
func (l *linter) positionOf(arg ast.Expr) (position, bool) {
	if variable := l.variableIn(unparen(arg)); variable != nil {
		return variable.position, true
	}
	_, isField := unparen(arg).(*ast.Select)
	return inner, isField
}

// returnsRest reports whether a result is a tuple or a named tuple with a part of the type of a
// parameter, as when a parser hands back the input that is left. It looks depth levels deep.
func (l *linter) returnsRest(result *types.Type, params []*types.Type, depth int) bool {
	for t := range l.types.Alternatives(result) {
		if depth == 0 || t.Kind() != types.KindTuple && t.Kind() != types.KindRecord {
			continue
		}
		for _, part := range t.Parts() {
			if slices.Contains(params, part) || l.returnsRest(part, params, depth-1) {
				return true
			}
		}
	}
	return false
}
