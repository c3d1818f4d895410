// Package load finds, reads and parses the modules of a program.
//
// It works in waves. The named files are parsed in parallel; their imports are
// resolved in order, which keeps the result deterministic; and the files that
// this turns up are the next wave. Last, a depth-first search puts the modules
// in dependency order, and cuts each import that closes a cycle.
package load

import (
	"cmp"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/gen"
	"github.com/letlang-go/letc/internal/files"
)

// A Config says where modules are found. The zero Config reads the disk.
type Config struct {
	// Include holds the -I folders.
	Include []string
	// Overlay maps file names, absolute or relative, to texts that win over the
	// disk. The files need not exist.
	Overlay map[string][]byte
	// Cache, if not nil, saves parsing a file whose text has not changed.
	Cache *Cache
}

// A Program is some named files, and all that they import.
type Program struct {
	Roots   []*Module // the named files, in order, without repeats
	Modules []*Module // each after those that it imports
	// Projects holds those whose manifests were read. The Diagnostics of each are
	// also those of its first module.
	Projects []*Project
}

// A Module is one parsed file.
type Module struct {
	Unit    *ast.Unit // its File's name is the one to show: "geo/shapes.let", "std/io.let"
	Path    string    // the file's absolute path; empty for a built-in module
	Std     string    // a built-in module's name, such as "std::io"; or empty
	Imports []*Import // in source order
	// Broken says that the file has syntax errors, is past a limit, or is unreadable.
	Broken bool
	// Err says why it could not be read. Its Unit is then that of an empty file.
	Err error
	// Diagnostics holds those errors or, without any, the faults of its imports.
	Diagnostics diag.List

	name       string
	importedAs string
	searched   []*searchPath // those against which its imports were resolved
}

// Name returns the path in the module's header or, without one, the first by which it is
// imported, or else its file's name without folder and extension.
func (m *Module) Name() string {
	if m.Unit.Module != nil {
		return m.Unit.Module.Path.String()
	}
	return cmp.Or(m.importedAs, strings.TrimSuffix(filepath.Base(m.name), extension))
}

// An Import is an `import` or a `from` statement.
type Import struct {
	Stmt   ast.Stmt
	Origin ast.Origin
	Module *Module // nil if it was not found, or closes a cycle

	tried   []string // the files that were sought in vain
	project *Project // the one in which it was sought, or nil
	rivals  []string // the files that declare the module, if there are several
}

// Load loads the named files, of which "-" is standard input. A mistake in a
// file's text is one of its module's Diagnostics. The error joins each module's
// Err, and the program is whole even then.
func (c Config) Load(files ...string) (*Program, error) {
	l := newLoader(c)
	var roots []*Module
	for _, name := range files {
		known := len(l.unparsed)
		if m := l.file(name); len(l.unparsed) > known {
			roots = append(roots, m)
		}
	}
	l.parseWave()
	var wave []task
	for _, m := range roots {
		wave = append(wave, task{m, l.searchPathOf(m)})
	}
	for len(wave) > 0 {
		var next []task
		for _, t := range wave {
			next = append(next, l.resolve(t)...)
		}
		l.parseWave()
		wave = next
	}
	p := &Program{Roots: roots, Modules: order(roots)}
	var errs []error
	for _, m := range p.Modules {
		errs = append(errs, m.Err)
	}
	p.addProjects()
	return p, errors.Join(errs...)
}

// addProjects notes the projects of the modules, and reports their mistakes. Those
// are errors only where they may be why an import was not found: a manifest may be
// meant for another compiler, and must not stop a program that can do without it.
func (p *Program) addProjects() {
	wanting := map[*Project]bool{}
	for _, m := range p.Modules {
		for _, imp := range m.Imports {
			if imp.Module == nil {
				wanting[imp.project] = true
			}
		}
	}
	for _, m := range p.Modules {
		for _, path := range m.searched {
			project := path.project
			if m.Std != "" || project == nil || project.File == nil || slices.Contains(p.Projects, project) {
				continue
			}
			if !wanting[project] {
				for i := range project.Diagnostics {
					project.Diagnostics[i].Severity = diag.Warning
				}
			}
			p.Projects = append(p.Projects, project)
			m.Diagnostics = append(m.Diagnostics, project.Diagnostics...)
		}
	}
}

// A task is a module whose imports are to be sought on a path.
type task struct {
	module *Module
	path   *searchPath
}

// resolve finds the imports of t's module that are still missing. A file that is
// both named and imported gets a try on each path, so checking a folder accepts
// whatever checking its main file does.
func (l *loader) resolve(t task) (next []task) {
	m := t.module
	if slices.Contains(m.searched, t.path) {
		return nil
	}
	if m.searched != nil && !slices.ContainsFunc(m.Imports, func(imp *Import) bool { return imp.Module == nil }) {
		return nil
	}
	m.searched = append(m.searched, t.path)
	for _, imp := range m.Imports {
		if imp.Module != nil {
			continue
		}
		if found, path := l.find(m, imp, t.path); found != nil {
			imp.Module, found.importedAs = found, cmp.Or(found.importedAs, Qualifier(imp.Origin))
			next = append(next, task{found, path})
		}
	}
	return next
}

// parseWave parses the modules that have been found since the last wave.
func (l *loader) parseWave() {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, m := range l.unparsed {
		group.Go(func() error {
			l.parse(m)
			return nil
		})
	}
	_ = group.Wait() // each module holds its own failure
	l.unparsed = nil
}

func (l *loader) parse(m *Module) {
	src, err := l.read(m)
	if err != nil {
		src, m.Err = nil, err
	}
	m.Unit, m.Diagnostics = l.Cache.parse(files.Name(m.name), src)
	m.Broken = m.Err != nil || m.Diagnostics.HasErrors()
	for _, stmt := range m.Unit.Stmts {
		switch stmt := stmt.(type) {
		case *ast.ImportDecl:
			m.Imports = append(m.Imports, &Import{Stmt: stmt, Origin: stmt.Origin})
		case *ast.FromDecl:
			m.Imports = append(m.Imports, &Import{Stmt: stmt, Origin: stmt.Origin})
		}
	}
}

// Qualifier returns what `import origin;` puts before the module's names, when
// it has no alias: "a::b" for a::b, and "text" for "util/text.let".
func Qualifier(origin ast.Origin) string {
	if file, ok := origin.(*ast.StringLit); ok {
		return filepath.Base(strings.TrimSuffix(file.Value, extension))
	}
	return origin.(ast.Ref).String()
}

// A Cache keeps the last parse of each file, from one load to the next. The
// zero Cache is empty, and safe for concurrent use.
type Cache struct {
	parses sync.Map // from a file's name to its parsed
}

type parsed struct {
	unit *ast.Unit
	errs diag.List
}

// parse parses a file, unless it is unchanged.
func (c *Cache) parse(name string, src []byte) (*ast.Unit, diag.List) {
	entry, _ := c.parses.Load(name)
	p, ok := entry.(parsed)
	if !ok || p.unit.File.Text() != string(src) {
		unit, err := gen.Parse(name, src)
		errs, _ := errors.AsType[diag.List](err)
		p = parsed{unit, errs}
		c.parses.Store(name, p)
	}
	return p.unit, slices.Clone(p.errs)
}
