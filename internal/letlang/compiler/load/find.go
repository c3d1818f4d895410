package load

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/letlang/runtime/std"
)

const extension = ".let"

type loader struct {
	Config
	overlay  map[string][]byte  // by identity
	byName   map[string]*Module // by the name under which a file was sought; nil if it is missing
	modules  map[string]*Module // by identity, or by a built-in module's name
	paths    map[string]*searchPath
	projects map[string]*Project              // by the identity of their folders
	declared map[*Project]map[string][]string // see declaredIn
	unparsed []*Module
}

// A searchPath says where `import a::b` is sought: as a/b.let in some folders, and
// then in a project.
type searchPath struct {
	folders []string
	project *Project // or nil
}

func newLoader(c Config) *loader {
	c.Cache = cmp.Or(c.Cache, new(Cache))
	l := &loader{
		Config:   c,
		overlay:  map[string][]byte{},
		byName:   map[string]*Module{},
		modules:  map[string]*Module{},
		paths:    map[string]*searchPath{},
		projects: map[string]*Project{},
		declared: map[*Project]map[string][]string{},
	}
	for name, text := range c.Overlay {
		l.overlay[identity(name)] = text
	}
	return l
}

// identity returns the same text for all the names of one file.
func identity(name string) string {
	name = absolute(name)
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}

func absolute(name string) string {
	// The system takes `..` from where the working folder is, and filepath.Abs from what $PWD calls it.
	if first, _, _ := strings.Cut(filepath.Clean(name), string(filepath.Separator)); first == ".." {
		return filepath.Join(identity("."), name)
	}
	if abs, err := filepath.Abs(name); err == nil {
		return abs
	}
	return name // the working folder is gone, which reading will report
}

// searchPathOf returns the path that starts at a named file: its folder, the
// one from which its header spells its path, the -I folders, and its project.
func (l *loader) searchPathOf(root *Module) *searchPath {
	folders := []string{filepath.Dir(root.name)}
	if header := root.Unit.Module; header != nil {
		spelled := fileOf(header.Path.String())
		if up := strings.Count(header.Path.String(), "::"); up > 0 && strings.HasSuffix(root.Path, string(filepath.Separator)+spelled) {
			folders = append(folders, filepath.Join(folders[0], strings.Repeat("../", up)))
		}
	}
	project := l.projectAround(folders[0])
	if dependency := project.dependencyWith(root.name); dependency != "" {
		project = l.projectAt(dependency)
	}
	return l.searchPath(folders, project)
}

// searchPathIn returns the path for the modules of a dependency, which see their
// own project and nothing of those that use it.
func (l *loader) searchPathIn(dependency string) *searchPath {
	return l.searchPath([]string{l.sourcesIn(dependency)}, l.projectAt(dependency))
}

// searchPath returns the same path for the same folders and project.
func (l *loader) searchPath(folders []string, project *Project) *searchPath {
	key := strings.Join(folders, "\x00")
	if project != nil {
		key += "\x00\x00" + project.Folder
	}
	if l.paths[key] == nil {
		l.paths[key] = &searchPath{append(folders, l.Include...), project}
	}
	return l.paths[key]
}

// projectAt reads a folder's manifest, once. A dependency may do without one.
func (l *loader) projectAt(folder string) *Project {
	key := identity(folder)
	if l.projects[key] == nil {
		l.projects[key] = &Project{Folder: folder, Sources: l.sourcesIn(folder)}
		if l.exists(filepath.Join(folder, Manifest)) {
			l.readManifest(l.projects[key])
		}
	}
	return l.projects[key]
}

func fileOf(path string) string {
	return strings.ReplaceAll(path, "::", string(filepath.Separator)) + extension
}

// find returns the module that an import names, or nil, and the path for that
// module's own imports.
func (l *loader) find(from *Module, imp *Import, path *searchPath) (*Module, *searchPath) {
	if file, ok := imp.Origin.(*ast.StringLit); ok {
		name := filepath.FromSlash(strings.TrimSuffix(file.Value, extension) + extension)
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(from.name), name)
		}
		return l.try(imp, name), path
	}
	module := Qualifier(imp.Origin)
	if isStd(module) {
		return l.builtIn(from, module), path
	}
	return l.findByPath(imp, module, path)
}

func (l *loader) findByPath(imp *Import, module string, path *searchPath) (*Module, *searchPath) {
	for _, folder := range path.folders {
		if m := l.try(imp, filepath.Join(folder, fileOf(module))); m != nil {
			return m, l.pathFor(m, path)
		}
	}
	if path.project == nil {
		return nil, nil
	}
	imp.project = path.project
	if m := l.findAmong(imp, module, path.project); m != nil || imp.rivals != nil {
		return m, l.pathFor(m, path)
	}
	for _, dependency := range path.project.Dependencies {
		if m := l.findAmong(imp, module, l.projectAt(dependency)); m != nil || imp.rivals != nil {
			return m, l.pathFor(m, l.searchPathIn(dependency))
		}
	}
	return nil, nil
}

// pathFor returns the path for the imports of a module that was found on another. A
// dependency may lie among the project's own files.
func (l *loader) pathFor(m *Module, foundOn *searchPath) *searchPath {
	if m != nil {
		if dependency := foundOn.project.dependencyWith(m.name); dependency != "" {
			return l.searchPathIn(dependency)
		}
	}
	return foundOn
}

// findAmong seeks a module among a project's sources: by its place, and then by its header.
func (l *loader) findAmong(imp *Import, module string, p *Project) *Module {
	if m := l.try(imp, filepath.Join(p.Sources, fileOf(module))); m != nil {
		return m
	}
	names := l.declaredIn(p)[module]
	if len(names) == 1 {
		return l.try(imp, names[0])
	}
	imp.rivals = names
	return nil
}

// try returns the module of a file, or notes that there is none.
func (l *loader) try(imp *Import, name string) *Module {
	m, sought := l.byName[name]
	if !sought && l.exists(name) {
		m = l.file(name)
	}
	l.byName[name] = m
	if m == nil && !slices.Contains(imp.tried, name) {
		imp.tried = append(imp.tried, name)
	}
	return m
}

func isStd(module string) bool { return strings.HasPrefix(module, "std::") }

func (l *loader) exists(name string) bool {
	if info, err := os.Stat(name); err == nil {
		return info.Mode().IsRegular()
	}
	_, unsaved := l.overlay[absolute(name)]
	return unsaved
}

// isFolder reports whether a folder is on the disk, or the overlay has sources in it.
func (l *loader) isFolder(name string) bool {
	return files.IsFolder(name) || len(l.unsavedBelow(name)) > 0
}

// file returns the module of a file, which joins the next wave if it is new.
func (l *loader) file(name string) *Module {
	key := identity(name)
	if l.modules[key] == nil {
		l.add(key, &Module{name: name, Path: absolute(name)})
	}
	return l.modules[key]
}

func (l *loader) builtIn(from *Module, name string) *Module {
	if name == std.Prim && from.Std == "" {
		return nil
	}
	if l.modules[name] == nil {
		if _, ok := std.Source(name); ok {
			l.add(name, &Module{name: filepath.ToSlash(fileOf(name)), Std: name})
		}
	}
	return l.modules[name]
}

func (l *loader) add(key string, m *Module) {
	l.modules[key] = m
	l.unparsed = append(l.unparsed, m)
}

func (l *loader) read(m *Module) ([]byte, error) {
	if text, ok := std.Source(m.Std); ok {
		return text, nil
	}
	if len(l.overlay) > 0 {
		if text, ok := l.overlay[identity(m.name)]; ok {
			return text, nil
		}
	}
	return files.Read(m.name)
}
