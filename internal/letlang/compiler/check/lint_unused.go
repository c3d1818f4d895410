package check

import (
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/advice"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
)

func (l *linter) checkUnused() {
	if l.Shows(report.CodeUnused) {
		l.checkUnusedGlobals()
		l.checkUnusedLocals()
	}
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
