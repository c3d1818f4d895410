package load

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

// Manifest is the name of the file that makes its folder a project.
const Manifest = "letproject.toml"

// A Project is a folder with a manifest. It has all the files below that folder,
// but for those of another project.
type Project struct {
	Folder       string   // relative if it was sought by a relative path, and one leads there
	Sources      string   // the folder of its modules
	Dependencies []string // their folders, in the order of their names
	// Binary and Main are the program's name and its module. Either may be empty.
	Binary, Main string

	File        *source.File // the manifest
	Diagnostics diag.List    // the mistakes in it

	mainAt source.Span
}

// FindProject returns the project that a folder lies in, or nil.
func FindProject(folder string) *Project {
	return newLoader(Config{}).projectAround(folder)
}

// projectAround looks above a folder as it is spelled and as the shell's $PWD is,
// and then above where its symbolic links lead.
func (l *loader) projectAround(folder string) *Project {
	for _, start := range slices.Compact([]string{absolute(folder), identity(folder)}) {
		for levels := range strings.Count(start, string(filepath.Separator)) + 1 {
			if l.exists(filepath.Join(start, Manifest)) {
				return l.projectAt(shortName(start, folder, levels))
			}
			start = filepath.Dir(start)
		}
	}
	return nil
}

// shortName returns the name of the folder some levels above another, if that leads
// to the wanted one, which past a symbolic link it may not.
func shortName(wanted, below string, levels int) string {
	if name := filepath.Join(below, strings.Repeat("../", levels)); identity(name) == identity(wanted) {
		return name
	}
	return wanted
}

const sourceFolder = "src"

// sourcesIn returns where the modules of a project or a dependency are.
func (l *loader) sourcesIn(folder string) string {
	if src := filepath.Join(folder, sourceFolder); l.isFolder(src) {
		return src
	}
	return folder
}

// inInnerProject reports whether a file below a project's sources has a nearer manifest.
func (l *loader) inInnerProject(p *Project, file string) bool {
	within, _ := filepath.Rel(p.Sources, file)
	for folder := filepath.Dir(within); folder != "."; folder = filepath.Dir(folder) {
		if l.exists(filepath.Join(p.Sources, folder, Manifest)) {
			return true
		}
	}
	return false
}

// dependencyWith returns the folder of the dependency that a file is part of, or "".
// One that holds the project's sources does not count. The project may be nil.
func (p *Project) dependencyWith(file string) string {
	if p == nil {
		return ""
	}
	for _, folder := range p.Dependencies {
		if holds(folder, file) && !holds(folder, p.Sources) {
			return folder
		}
	}
	return ""
}

// holds reports whether a name is that of a folder, or of something below it.
func holds(folder, name string) bool {
	within, err := filepath.Rel(absolute(folder), absolute(name))
	return err == nil && filepath.IsLocal(within)
}

// MainFile returns the file of the project's program: the module that the manifest
// names, or else main.let. The error is a diag.List.
func (p *Project) MainFile() (string, error) {
	if p.Diagnostics.HasErrors() {
		return "", p.Diagnostics
	}
	candidates := []string{filepath.Join(p.Folder, "main.let"), filepath.Join(p.Sources, "main.let")}
	if p.Main != "" {
		declared := newLoader(Config{}).declaredIn(p)[p.Main]
		if len(declared) > 1 {
			return "", diag.List{diag.Errorf(p.File, p.mainAt, "project", "%s", ambiguity(p.Main, declared))}
		}
		candidates = slices.Concat([]string{filepath.Join(p.Sources, fileOf(p.Main))}, declared, candidates[:1])
	}
	if i := slices.IndexFunc(candidates, files.IsRegular); i >= 0 {
		return candidates[i], nil
	}
	d := diag.Errorf(p.File, p.mainAt, "project", "no file in %s starts with `module %s;`", p.Sources, p.Main)
	if p.Main == "" {
		d.Message = "this project has no program: there is no " + candidates[1]
		d.Hint = "name the module that has `main`, as in\n  [executable]\n  module = \"hello::main\""
	}
	return "", diag.List{d}
}

// Modules returns, in order, the paths by which its own modules and its
// dependencies' can be imported.
func (p *Project) Modules() []string {
	var paths []string
	l := newLoader(Config{})
	for _, folder := range append([]string{p.Folder}, p.Dependencies...) {
		paths = slices.AppendSeq(paths, maps.Keys(l.declaredIn(l.projectAt(folder))))
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), isStd)
}

// In a project, a module need not lie where its path says: `hello::main` is
// src/main.let if that file's header says so.

// declaredIn returns the files of a project's own modules, by the path that each one's
// header spells or, if it has none, that its place does.
func (l *loader) declaredIn(p *Project) map[string][]string {
	if l.declared[p] != nil {
		return l.declared[p]
	}
	folder, byPath := p.Sources, map[string][]string{}
	for _, name := range append(SourcesBelow(folder), l.unsavedBelow(folder)...) {
		if l.inInnerProject(p, name) || p.dependencyWith(name) != "" {
			continue
		}
		src, _ := l.read(&Module{name: name}) // one that cannot be read has no header
		path := headerOf(src)
		if path == "" {
			within, _ := filepath.Rel(folder, strings.TrimSuffix(name, extension))
			path = strings.ReplaceAll(within, string(filepath.Separator), "::")
		}
		if isModulePath(path) {
			byPath[path] = append(byPath[path], name)
		}
	}
	l.declared[p] = byPath
	return byPath
}

// unsavedBelow returns the files below a folder that only the overlay has.
func (l *loader) unsavedBelow(folder string) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(l.Overlay)) {
		within, err := filepath.Rel(absolute(folder), absolute(name))
		if err == nil && within != "." && filepath.IsLocal(within) && IsSource(filepath.Base(name)) && !files.IsRegular(name) {
			names = append(names, filepath.Join(folder, within))
		}
	}
	return names
}

// headerOf returns the path in a file's `module` header, or "".
func headerOf(src []byte) string {
	var path []byte
	started := false
	for token := range lexer.Tokens(src) {
		switch {
		case !started && token.Kind == lexer.Module:
			started = true
		case started && (token.Kind == lexer.Name || token.Kind == lexer.DoubleColon):
			path = append(path, src[token.Span.Start:token.Span.End]...)
		default:
			return string(path)
		}
	}
	return string(path)
}

func isModulePath(path string) bool {
	return !slices.ContainsFunc(strings.Split(path, "::"), func(part string) bool { return !IsName(part) })
}

// IsName reports whether a text is one name, and no keyword.
func IsName(text string) bool {
	for token := range lexer.Tokens([]byte(text)) {
		return token.Kind == lexer.Name && token.Span.Len() == len(text)
	}
	return false
}

func ambiguity(path string, names []string) string {
	return fmt.Sprintf("module `%s` is declared by both %s and %s", path, names[0], names[1])
}
