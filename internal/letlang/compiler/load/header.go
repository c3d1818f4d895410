package load

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/lexer"
)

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
		if err == nil && filepath.IsLocal(within) && IsSource(filepath.Base(name)) && !files.IsRegular(name) {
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
