package load

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/source"
)

// manifest is what letc reads of a manifest. The rest is for other tools.
type manifest struct {
	Executable, Dependencies map[string]toml.Primitive
}

type manifestReader struct {
	*Project
	meta   toml.MetaData
	loader *loader
}

// readManifest fills in a project from its manifest.
func (l *loader) readManifest(p *Project) {
	name := filepath.Join(p.Folder, Manifest)
	src, err := l.read(&Module{name: name})
	file := source.NewFile(name, src)
	p.File = file
	if err != nil {
		p.errorf(source.Span{}, "%v", err)
		return
	}
	if !withinLimits(file.Text()) {
		p.errorf(source.Span{}, "a manifest may have at most %d KiB, and %d dots and opening brackets", maxManifestSize>>10, maxManifestNesting)
		return
	}
	var m manifest
	meta, err := toml.Decode(file.Text(), &m)
	if err != nil {
		parse, _ := errors.AsType[toml.ParseError](err)
		p.errorf(p.lineOf(err), "%s", cmp.Or(parse.Message, strings.TrimPrefix(err.Error(), "toml: ")))
		return
	}
	r := manifestReader{p, meta, l}
	for _, table := range []string{"executable", "dependencies"} {
		if kind := meta.Type(table); kind != "" && kind != "Hash" {
			p.errorf(source.Span{}, "`%s` must be a table, as under `[%[1]s]`", table)
		}
	}
	r.executable(m.Executable["bin"], m.Executable["module"])
	for _, name := range slices.Sorted(maps.Keys(m.Dependencies)) {
		r.dependency(name, m.Dependencies[name])
	}
	p.Diagnostics.Sort()
}

// The decoder has no limits of its own. It recurses, and its cost grows with the
// square of the depth, to which only a dot or a bracket can add.
const (
	maxManifestSize    = 64 << 10
	maxManifestNesting = 1000
)

func withinLimits(text string) bool {
	nesting := strings.Count(text, ".") + strings.Count(text, "[") + strings.Count(text, "{")
	return len(text) <= maxManifestSize && nesting <= maxManifestNesting
}

func (r manifestReader) executable(bin, module toml.Primitive) {
	if r.meta.IsDefined("executable", "bin") {
		err := r.meta.PrimitiveDecode(bin, &r.Binary)
		if err != nil || !filepath.IsLocal(r.Binary) || r.Binary == "." || strings.ContainsAny(r.Binary, `/\`) {
			r.Binary = ""
			r.errorf(r.spanOf(bin), "`bin` must be a file's name in quotes, with no folder")
		}
	}
	if r.meta.IsDefined("executable", "module") {
		r.mainAt = r.spanOf(module)
		err := r.meta.PrimitiveDecode(module, &r.Main)
		if err != nil || !isModulePath(r.Main) {
			r.Main = ""
			r.errorf(r.mainAt, "`module` must be a module's path in quotes, such as \"hello::main\"")
		}
	}
}

func (r manifestReader) dependency(name string, value toml.Primitive) {
	var from struct{ Path string }
	if err := r.meta.PrimitiveDecode(value, &from); err != nil || from.Path == "" {
		d := r.errorf(r.spanOf(value), "dependency `%s` is not a path, and letc fetches nothing", name)
		d.Hint = fmt.Sprintf("put a copy of it in a folder, and write `%s = { path = \"FOLDER\" }`", diag.Escape(name))
		return
	}
	folder := filepath.FromSlash(from.Path)
	if !filepath.IsAbs(folder) {
		folder = pathFrom(r.Folder, folder)
	}
	if !r.loader.isFolder(folder) {
		// The author's examples depend on a folder for the library that letc has built in.
		r.errorf(r.spanOf(value), "dependency `%s` is not there: %s is no folder", name, folder).Severity = diag.Warning
		return
	}
	r.Dependencies = append(r.Dependencies, folder)
}

// pathFrom joins a folder and a relative path. A `..` leaves the folder itself, and not
// a symbolic link to it, so that a project is the same by whatever name it is reached.
func pathFrom(folder, path string) string {
	spelled, actual := filepath.Join(folder, path), filepath.Join(identity(folder), path)
	if files.IsFolder(actual) && identity(actual) != identity(spelled) {
		return actual
	}
	return spelled
}

// spanOf returns the line of a value. The decoder tells that only with an error.
func (r manifestReader) spanOf(value toml.Primitive) source.Span {
	return r.lineOf(r.meta.PrimitiveDecode(value, &undecodable{}))
}

type undecodable struct{}

func (*undecodable) UnmarshalTOML(any) error { return errors.ErrUnsupported }

func (p *Project) lineOf(err error) source.Span {
	if parse, ok := errors.AsType[toml.ParseError](err); ok {
		return p.File.Line(parse.Position.Line)
	}
	return source.Span{}
}

// errorf reports a mistake. The result is good until the next report.
func (p *Project) errorf(at source.Span, format string, args ...any) *diag.Diagnostic {
	p.Diagnostics = append(p.Diagnostics, diag.Errorf(p.File, at, "project", format, args...))
	return &p.Diagnostics[len(p.Diagnostics)-1]
}
