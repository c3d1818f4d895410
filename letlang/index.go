package letlang

import (
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

var kinds = map[check.Kind]Kind{
	check.Variable: Variable, check.Constraint: Variable, check.Const: Constant, check.Func: Function, check.Effect: Effect,
	check.Class: Class, check.Builtin: Class, check.TypeParam: TypeParam, check.Namespace: Import,
}

// An indexer copies the checker's results out of its tables. Those are keyed by
// offset, so would give a wrong answer for a node of another file.
type indexer struct {
	program *Program
	modules map[*check.Module]*Module
	symbols map[*check.Symbol]*Symbol
}

func index(checked *check.Program) *Program {
	p := &Program{Diagnostics: checked.Diagnostics, symbols: map[*ast.Ident]*Symbol{}, types: map[ast.Node]*types.Type{}, table: checked.Types}
	x := indexer{p, map[*check.Module]*Module{}, map[*check.Symbol]*Symbol{}}
	for _, m := range checked.Modules {
		p.Modules = append(p.Modules, x.module(m))
		x.nodes(m)
	}
	for _, m := range checked.Roots {
		p.Roots = append(p.Roots, x.modules[m])
	}
	return p
}

func (x indexer) module(checked *check.Module) *Module {
	m := &Module{Name: checked.Name(), Unit: checked.Unit, Path: checked.Path}
	x.modules[checked] = m
	for _, imp := range checked.Imports {
		if imported := x.modules[checked.ModuleOf(imp.Origin)]; imported != nil && !slices.Contains(m.Imports, imported) {
			m.Imports = append(m.Imports, imported)
		}
	}
	for _, sym := range checked.Globals {
		if sym.Kind != check.Alias && sym.Kind != check.Namespace {
			m.Symbols = append(m.Symbols, x.symbol(sym))
		}
	}
	return m
}

func (x indexer) symbol(checked *check.Symbol) *Symbol {
	if sym := x.symbols[checked]; sym != nil {
		return sym
	}
	sym := &Symbol{Name: checked.Name(), Kind: kinds[checked.Kind], Public: checked.Public, Doc: checked.Doc()}
	sym.Type = x.program.typeFor(checked.Type)
	if checked.Module != nil {
		sym.Module, sym.Ident, sym.Decl = x.modules[checked.Module], checked.Ident, checked.Decl
	}
	x.symbols[checked] = sym
	return sym
}

func (x indexer) nodes(m *check.Module) {
	var path *ast.Path // the latest
	ast.Inspect(m.Unit, func(n ast.Node) bool {
		if t := m.KnownType(n); t != nil {
			x.program.types[n] = t
		}
		switch n := n.(type) {
		case *ast.Path:
			path = n
		case *ast.Ident:
			checked := m.SymbolOf(n)
			if checked == nil {
				break
			}
			sym := x.symbol(checked)
			x.program.symbols[n] = sym
			isUse := n != sym.Ident
			if sym.Kind == Import {
				isUse = path != nil && n == path.Parts[0] && !sym.Decl.Span().Contains(n.Span())
			}
			if isUse {
				sym.Uses = append(sym.Uses, Use{x.modules[m], n})
			}
		}
		return true
	})
}
