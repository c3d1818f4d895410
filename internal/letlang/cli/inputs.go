package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/files/batch"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
)

// expand replaces each folder among paths by the *.let files below it, in
// lexical order, and drops repeats. It reports what it cannot read, and goes on.
func (s *session) expand(paths []string) []string { return s.expandTo(".let", paths) }

// expandTo is expand for the source files whose names have some ending.
func (s *session) expandTo(ending string, paths []string) []string {
	var sources []string
	for _, path := range paths {
		if path == files.Stdin || !files.IsFolder(path) {
			sources = append(sources, path) // reading it will report any error
			continue
		}
		names, errs := load.Walk(path)
		for _, err := range errs {
			s.fail(err)
		}
		names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, ending) })
		if len(names) == 0 {
			s.fail(fmt.Errorf("no %s files in %s", ending, path))
		}
		sources = append(sources, names...)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(sources, func(path string) bool {
		key := filepath.Clean(path)
		isRepeat := seen[key]
		seen[key] = true
		return isRepeat
	})
}

// orProject returns paths or, if there are none, the project that the working folder
// lies in. The error is a diag.List if its manifest has errors.
func orProject(paths []string) ([]string, error) {
	if len(paths) > 0 {
		return paths, nil
	}
	project := load.FindProject(".")
	if project == nil {
		return nil, fmt.Errorf("expected a path, or a %s in this folder or above it (see letc --help)", load.Manifest)
	}
	if project.Diagnostics.HasErrors() {
		return nil, project.Diagnostics
	}
	return []string{project.Folder}, nil
}

// eachInput reads the files that paths name, and runs work on several at once. That returns
// what prints its result, which is then called in order. An error from that ends it all.
func (s *session) eachInput(paths []string, work func(path string, src []byte) (print func() error)) error {
	read := func(path string) func() error {
		src, err := files.Read(path)
		if err == nil {
			return work(path, src)
		}
		return func() error {
			s.fail(err)
			return nil
		}
	}
	for print := range batch.InOrder(s.expand(paths), read) {
		if err := print(); err != nil {
			return err
		}
	}
	return nil
}
