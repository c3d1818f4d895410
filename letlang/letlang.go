// Package letlang loads and checks Letlang programs for other tools, in the manner
// of go/types. [Config.Load] reads a program from disk or from memory. The result
// says what each name refers to, where each symbol is used, and what type each
// node has. [Format] is the formatter.
package letlang

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/format"
)

// A Config says where modules are found. The zero Config searches as `letc check` does.
type Config struct {
	// Include holds further folders to search, as -I does.
	Include []string
	// Overlay maps file names, absolute or relative, to texts that win over the
	// disk. The files need not exist.
	Overlay map[string][]byte
}

// Load is [Config.Load] with the zero Config.
func Load(paths ...string) (*Program, error) { return Config{}.Load(paths...) }

// Load reads and checks the named files, and all that they import. A folder, such as
// a project's, stands for all the .let files below it.
//
// The program is never nil, and holds whatever could be found out despite errors.
// The error says which files could not be read, if any. Otherwise, if the program
// has errors, it is the program's Diagnostics, a [diag.List].
func (c Config) Load(paths ...string) (*Program, error) {
	config := load.Config{Include: c.Include, Overlay: c.Overlay}
	names, unlisted := config.Expand(".let", paths)
	loaded, unread := config.Load(names...)
	err := errors.Join(append(unlisted, unread)...)
	p := index(check.Check(loaded, check.Options{}))
	if err == nil && p.Diagnostics.HasErrors() {
		err = p.Diagnostics
	}
	return p, err
}

// A Program is a set of checked modules. It is safe for concurrent use.
type Program struct {
	Roots       []*Module // the named files, in order, without repeats
	Modules     []*Module // those and all that they import, each after its imports
	Diagnostics diag.List // errors and warnings, in order of file name and position

	symbols map[*ast.Ident]*Symbol
	types   map[ast.Node]*types.Type
	table   *types.Table
	mu      sync.Mutex // guards table, to which a question about a type may add
}

// A Module is one checked file.
type Module struct {
	Name    string // the path in its header, or else the one by which it is imported, or else its file's stem
	Unit    *ast.Unit
	Path    string    // the file's absolute path; empty for the standard library
	Imports []*Module // those that were found, in source order, without repeats
	Symbols []*Symbol // the constants, functions, effects and classes that it declares, in source order
}

// SymbolOf returns what a name in one of the program's trees declares or refers
// to. For an imported name, renamed or not, that is the original declaration. In
// a::b::c, the first two names are the [Import], and the last is its member.
//
// It returns nil for a name that is unknown, for a field's, and for those that
// only spell a module's path, as in the header and before `as`.
func (p *Program) SymbolOf(id *ast.Ident) *Symbol { return p.symbols[id] }

// TypeOf returns the type of an expression, that of the value that a pattern has
// matched, or the class that an [ast.Type] denotes. A variable's type is as narrow
// as it is known to be at that use.
//
// It reports false for any other node, and where the type is not known: after an
// error, in a clause that cannot fit, and for an inner link of `a | b | c`.
func (p *Program) TypeOf(n ast.Node) (t Type, ok bool) {
	t = p.typeFor(p.types[n])
	return t, t != Type{}
}

// typeFor returns the zero Type for one that is not known.
func (p *Program) typeFor(t *types.Type) Type {
	if t == nil || t == types.Unknown {
		return Type{}
	}
	return Type{t, p}
}

// A Type is a set that holds every value that an expression can yield. Within a
// program, types of the same structure are equal under ==. Later releases may
// infer narrower types.
type Type struct {
	t       *types.Type
	program *Program
}

// String returns the type as it would be written, such as "list<int> | @none",
// with "…" for the end of a long one. The zero Type is "term".
func (t Type) String() string { return cmp.Or(t.t, types.Term).String() }

// Params returns the parameters of a function's or an effect's signature, or of a class
// that stands for one. For any other type it returns nil.
func (t Type) Params() (params []Type) {
	if signature := t.signature(); signature != nil {
		for _, param := range signature.Params() {
			params = append(params, t.program.typeFor(param))
		}
	}
	return params
}

// Result returns the result of a signature, and whether t is one.
func (t Type) Result() (result Type, ok bool) {
	if signature := t.signature(); signature != nil {
		return t.program.typeFor(signature.Result()), true
	}
	return Type{}, false
}

func (t Type) signature() *types.Type {
	if t.t == nil {
		return nil
	}
	t.program.mu.Lock()
	defer t.program.mu.Unlock()
	if all := slices.Collect(t.program.table.Alternatives(t.t)); len(all) == 1 && all[0].Kind() == types.KindFunc {
		return all[0]
	}
	return nil
}

// A Field is a field of a named tuple.
type Field struct {
	Name string
	Type Type
}

// Fields returns, in order of name, the fields that t lists for any of its named tuples.
// It looks through classes, unions and intersections.
func (t Type) Fields() (fields []Field) {
	if t.t == nil {
		return nil
	}
	t.program.mu.Lock()
	defer t.program.mu.Unlock()
	for _, name := range slices.Compact(slices.Sorted(t.program.table.FieldNames(t.t))) {
		fields = append(fields, Field{name, t.program.typeFor(t.program.table.FieldOf(t.t, name))})
	}
	return fields
}

// Format returns src in the standard style, as `letc fmt` writes it. name is used
// in errors, and is not opened. The error is nil or a [diag.List] of syntax errors.
func Format(name string, src []byte) ([]byte, error) { return format.Source(name, src) }
