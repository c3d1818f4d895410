package gofile

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
)

// Element stands in a path of names for an index, as in x[i].
const Element = "[]"

// MayTakeAddress reports whether a path from a field of the %union, such as "pos", "String",
// may end in a method that is given an address within that field. It says no only where the
// module's own declarations prove it. Other modules are not read, so the answer is the same on every machine.
func (f *File) MayTakeAddress(field string, path []string) bool {
	pkg := f.check()
	t := pkg.Scope().Lookup(f.g.Prefix + "SymType").Type()
	for _, name := range append([]string{field}, path...) {
		if name == Element {
			switch under := t.Underlying().(type) {
			case *types.Array:
				t = under.Elem()
			case *types.Slice, *types.Map:
				return false
			}
			continue
		}
		member, _, throughPointer := types.LookupFieldOrMethod(t, true, pkg, name)
		switch member := member.(type) {
		case *types.Var:
			if throughPointer {
				return false
			}
			t = member.Type()
		case *types.Func:
			_, takesAddress := types.Unalias(member.Signature().Recv().Type()).(*types.Pointer)
			return takesAddress && !throughPointer
		default:
			return true
		}
	}
	return false
}

// check returns the package that the file is written to.
func (f *File) check() *types.Package {
	if f.checked == nil {
		m, text := module{f, token.NewFileSet()}, f.text
		if f.g.Union != nil {
			text += "\ntype " + f.g.Prefix + "SymType struct {\n" + f.Union + "}"
		}
		own, _ := parser.ParseFile(m.files, "", text, parser.SkipObjectResolution)
		own.Name.Name = f.g.Package                            // the text may have only a placeholder
		files := append([]*ast.File{own}, m.read(f.Folder)...) // first, so that it wins over an older copy
		f.checked = m.declare(f.g.Package, files, m)
	}
	return f.checked
}

// A module reads the packages around a file. What cannot be read stays unknown.
type module struct {
	*File
	files *token.FileSet
}

// Import reads a package of the same module, if the grammar itself imports it.
func (m module) Import(path string) (*types.Package, error) {
	named := func(spec *ast.ImportSpec) bool { return spec.Path.Value == strconv.Quote(path) }
	if m.Folder == "" || !slices.ContainsFunc(m.Syntax.Imports, named) {
		return nil, errors.ErrUnsupported
	}
	dir, _ := filepath.Abs(filepath.Join(m.Folder, m.Output))
	for dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
		if err != nil {
			continue
		}
		if below, ours := strings.CutPrefix(path+"/", modfile.ModulePath(mod)+"/"); ours {
			return m.declare(path, m.read(filepath.Join(dir, below)), nil), nil
		}
		break
	}
	return nil, errors.ErrUnsupported
}

// read returns the Go files in a folder, but for tests and the output.
func (m module) read(dir string) (files []*ast.File) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !entry.Type().IsRegular() || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || path == filepath.Join(m.Folder, m.Output) {
			continue
		}
		if file, err := parser.ParseFile(m.files, path, nil, parser.SkipObjectResolution); err == nil {
			files = append(files, file)
		}
	}
	return files
}

// declare returns the types and methods of a package. It leaves out the variables, whose values can be vast tables.
func (m module) declare(path string, files []*ast.File, imports types.Importer) *types.Package {
	for _, file := range files {
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
			general, ok := decl.(*ast.GenDecl)
			return ok && general.Tok == token.VAR
		})
	}
	config := types.Config{IgnoreFuncBodies: true, Importer: imports, Error: func(error) {}}
	pkg, _ := config.Check(path, m.files, files, nil)
	return pkg
}
