package cli

import (
	"fmt"
	"path/filepath"

	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/files/batch"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
)

// expand replaces each folder among paths by the *.let files below it, in
// lexical order, and drops repeats. It reports what it cannot read, and goes on.
func (s *session) expand(paths []string) []string { return s.expandTo(".let", paths) }

// expandTo is expand for the source files whose names have some ending.
func (s *session) expandTo(ending string, paths []string) (sources []string) {
	names, errs := load.Config{}.Expand(ending, paths)
	for _, err := range errs {
		s.fail(err)
	}
	seen := map[string]bool{}
	for _, name := range names {
		if key := filepath.Clean(name); !seen[key] {
			seen[key] = true
			sources = append(sources, name)
		}
	}
	return sources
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
