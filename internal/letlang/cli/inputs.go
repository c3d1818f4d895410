package cli

import (
	"fmt"
	"path/filepath"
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
	seen := map[string]bool{}
	add := func(path string) {
		if key := filepath.Clean(path); !seen[key] {
			seen[key] = true
			sources = append(sources, path)
		}
	}
	for _, path := range paths {
		if path == files.Stdin || !files.IsFolder(path) {
			add(path) // reading it will report any error
			continue
		}
		names, errs := load.Walk(path)
		for _, err := range errs {
			s.fail(err)
		}
		found := false
		for _, name := range names {
			if strings.HasSuffix(name, ending) {
				add(name)
				found = true
			}
		}
		if !found {
			s.fail(fmt.Errorf("no %s files in %s", ending, path))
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

// An input is a source file that has been read.
type input struct {
	path string // as given; files.Stdin for standard input
	name string // for messages
	src  []byte
}

// eachInput reads the files that paths name, and runs work on several at once.
// It calls emit with each result, in order, on the calling goroutine. An error
// from emit ends it.
func eachInput[T any](s *session, paths []string, work func(input) T, emit func(input, T) error) error {
	type result struct {
		in    input
		value T
		err   error
	}
	read := func(path string) result {
		r := result{in: input{path: path, name: files.Name(path)}}
		if r.in.src, r.err = files.Read(path); r.err == nil {
			r.value = work(r.in)
		}
		return r
	}
	for r := range batch.InOrder(s.expand(paths), read) {
		if r.err != nil {
			s.fail(r.err)
		} else if err := emit(r.in, r.value); err != nil {
			return err
		}
	}
	return nil
}
