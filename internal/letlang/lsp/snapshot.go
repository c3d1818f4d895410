package lsp

import (
	"maps"
	"slices"

	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

// A snapshot is some files and their imports, checked as one program.
type snapshot struct {
	program  *check.Program
	views    []*view          // one for each module, in the program's order
	at       map[string]*view // by path
	of       map[*check.Module]*view
	projects []*load.Project
}

// A view is a checked module as the editor knows it.
type view struct {
	*check.Module
	file     *source.File
	path     string // for a module of the library, that of its copy
	snapshot *snapshot
}

func (v *view) text() lsp.Text { return lsp.Text{Path: v.path, File: v.file} }

// where returns a place for a message, as "main.let:3:7".
func (v *view) where(span source.Span) string { return v.text().Where(span.Start) }

// snapshotOf returns a snapshot of some files, and keeps it if they are the open ones.
func (s *server) snapshotOf(paths []string) *snapshot {
	snap := s.analyse(paths, nil)
	if slices.Equal(paths, s.Open()) {
		s.latest = snap
	}
	return snap
}

// prepare brings s.asked up to date for a document, which need not be open.
func (s *server) prepare(t lsp.Text) error {
	paths := s.Open()
	if !slices.Contains(paths, t.Path) {
		paths = slices.Insert(paths, 0, t.Path)
	}
	s.asked = s.snapshotOf(paths).at[t.Path]
	switch {
	case s.asked != nil:
		return nil
	case isStdCopy(t.Path) && !isCurrentCopy(t.Path):
		return lsp.Refuse("%s is of the library of another version of letc", t.Path)
	}
	return lsp.Refuse("%s is also open under another name", t.Path)
}

// analyse checks the named files and their imports. The texts in drafts win over
// the open documents, and those over the disk.
func (s *server) analyse(roots []string, drafts map[string][]byte) *snapshot {
	overlay := map[string][]byte{}
	for _, path := range s.Open() {
		text, _ := s.Read(path) // it is open
		overlay[path] = []byte(text.File.Text())
	}
	maps.Copy(overlay, drafts)
	for _, path := range roots {
		if isStdCopy(path) {
			overlay[path] = stdImports()
		}
	}
	loaded := s.load(roots, overlay)
	snap := &snapshot{projects: loaded.Projects, at: map[string]*view{}, of: map[*check.Module]*view{}}
	if s.latest != nil && sameModules(s.latest.program, loaded) {
		snap.program = s.latest.program
	} else {
		snap.program = check.Check(loaded, s.options.Warnings)
	}
	for _, m := range snap.program.Modules {
		v := &view{Module: m, file: m.Unit.File, path: m.Path, snapshot: snap}
		if m.Std != "" {
			v.path = stdCopy(m.Std, roots)
		} else if isStdCopy(m.Path) {
			continue
		}
		snap.views, snap.at[v.path], snap.of[m] = append(snap.views, v), v, v
	}
	return snap
}

// load loads the roots and their imports.
//
// A module's imports are sought from the folder of the program that uses it. So
// if some are not found, load tries again with the programs nearby, as checking
// the whole folder would, and then drops what the roots do not need.
func (s *server) load(roots []string, overlay map[string][]byte) *load.Program {
	config := load.Config{Include: s.options.Include, Overlay: overlay, Cache: &s.parses}
	loaded, _ := config.Load(roots...) // a module that cannot be read has its own Err
	var wanting []string
	for _, m := range loaded.Modules {
		if m.Std == "" && slices.ContainsFunc(m.Imports, func(imp *load.Import) bool { return imp.Module == nil }) {
			wanting = append(wanting, m.Path)
		}
	}
	if wanting == nil {
		return loaded
	}
	wider, _ := config.Load(slices.Concat(roots, s.neighbours(wanting))...)
	return reachable(wider, wider.Roots[:len(loaded.Roots)])
}

// reachable returns the part of a program that some of its roots import.
func reachable(p *load.Program, roots []*load.Module) *load.Program {
	needed := map[*load.Module]bool{}
	for _, m := range roots {
		needed[m] = true
	}
	for _, m := range slices.Backward(p.Modules) { // importers first
		if needed[m] {
			for _, imp := range m.Imports {
				needed[imp.Module] = true
			}
		}
	}
	return &load.Program{Roots: roots, Projects: p.Projects, Modules: slices.DeleteFunc(p.Modules, func(m *load.Module) bool { return !needed[m] })}
}

// sameModules reports whether checking loaded would give checked again. The
// loader's cache returns the same tree for the same text.
func sameModules(checked *check.Program, loaded *load.Program) bool {
	return len(checked.Roots) == len(loaded.Roots) &&
		slices.EqualFunc(checked.Modules, loaded.Modules, func(a *check.Module, b *load.Module) bool {
			return a.Unit == b.Unit && a.Broken == b.Broken && a.Module.Diagnostics.Error() == b.Diagnostics.Error() &&
				slices.EqualFunc(a.Imports, b.Imports, func(x, y *load.Import) bool {
					return (x.Module == nil) == (y.Module == nil) && (x.Module == nil || x.Module.Unit == y.Module.Unit)
				})
		})
}
