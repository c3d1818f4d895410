package check

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/source"
)

// A Program is a loaded program and all that was found out about it. Asking
// about it may add to Types, so it is not safe for concurrent use.
type Program struct {
	Roots   []*Module // the named files
	Modules []*Module // each after those that it imports
	Types   *types.Table
	// Diagnostics holds every module's, syntax errors included, in order of file
	// name and position. A program without errors is ready for code generation.
	Diagnostics diag.List

	loaded           *load.Program
	inference        inference
	inferred         bool              // some call has had type arguments inferred...
	guessed          bool              // ...and one of those is not proven
	mismatches       map[ast.Expr]bool // those that are errors
	provenMismatches map[ast.Expr]bool // if not nil, no other may be an error

	checked      map[*load.Module]*Module
	builtins     []*Symbol
	symbols      []*[chunkSize]Symbol // in chunks, so that they never move
	symbolCount  symbolID
	spareNames   []name // see allocate
	spareDetails []details
	constantWork int // bytes that constants have made or compared
}

// A Module is a checked file.
type Module struct {
	*load.Module
	// Diagnostics holds the loader's and the checker's, in order of position.
	Diagnostics diag.List
	// Globals holds what the file declares and imports, in source order.
	Globals []*Symbol

	program                *Program
	names                  map[string]*name
	namespaces             map[string]*Symbol
	firstSymbol, endSymbol symbolID              // the range of those that it declares
	entries                []entry               // one for each byte of the file
	narrowed               map[int32]*types.Type // by offset, the uses whose type is not their symbol's
}

// Main returns the module's public `main`. If that is missing, or is not a
// function without parameters, it returns a "no-main" error as a diag.List.
func (m *Module) Main() (*Symbol, error) {
	d := diag.Errorf(m.Unit.File, source.Span{}, report.CodeNoMain, "there is no `main` function to run")
	d.Hint = "a program starts at `let pub main: func[() -> @ok] { () -> ... };`"
	declared := m.global("main")
	if declared != nil {
		d.Span, d.Message = declared.Ident.Span(), "`main` must be a function without parameters"
	}
	if main := declared.Target(); main != nil && main.Kind == Func && len(main.Type.Params()) == 0 {
		if declared.Public {
			return main, nil
		}
		d.Message = "`main` must be public"
		if _, ok := declared.Decl.(*ast.LetDecl); ok {
			d.Fix = addPub(declared)
		}
	}
	return nil, diag.List{d}
}

func addPub(sym *Symbol) *diag.Fix {
	fix := report.Insertion("add `pub`", sym.Ident.Start, "pub ")
	fix.Sure = true
	return fix
}

// Tests returns, in source order, the functions that `letc test` runs: in a test file,
// those whose names start with test_ and that have no parameters.
func (m *Module) Tests() (tests []*Symbol) {
	if !strings.HasSuffix(m.Path, load.TestEnding) {
		return nil
	}
	for _, sym := range m.Globals {
		if sym.Kind == Func && strings.HasPrefix(sym.Name(), "test_") && len(sym.Type.Params()) == 0 {
			tests = append(tests, sym)
		}
	}
	return tests
}

// global returns the top-level symbol of that name, or nil.
func (m *Module) global(text string) *Symbol {
	if n := m.names[text]; n != nil {
		return n.global
	}
	return nil
}

// ModuleOf returns the module that the origin of an import names, or nil.
func (m *Module) ModuleOf(origin ast.Origin) *Module {
	for _, imp := range m.Imports {
		if imp.Origin == origin {
			return m.program.checked[imp.Module]
		}
	}
	return nil
}

// Publics returns the module's public symbols, in source order.
func (m *Module) Publics() []*Symbol {
	return slices.DeleteFunc(slices.Clone(m.Globals), func(sym *Symbol) bool { return !sym.Public })
}
