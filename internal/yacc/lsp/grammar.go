// Package lsp has letyacc's two language servers: one for grammars, and one that
// serves a grammar's language and follows changes to the grammar.
//
// The first knows names from the grammar as it is written, and not as it is
// expanded, so it works in a file with mistakes too.
package lsp

import (
	"io"
	"maps"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/lsp"
)

const program = "letyacc"

type grammarServer struct {
	lsp.Server
	indexes map[string]*index // of the latest text of each open file, by path
}

// ServeGrammars serves an editor for .y files.
func ServeGrammars(in io.Reader, out io.Writer, options workbench.Options) error {
	s := &grammarServer{indexes: map[string]*index{}}
	s.Server = lsp.Server{
		Name:     program,
		Triggers: []string{"%"},
		Faded:    []string{"unused", "unused-token", "unused-rule", "unused-precedence"},

		Check:    func(t lsp.Text) diag.List { return s.indexOf(t).findings(options) },
		Hover:    s.hover,
		Complete: s.complete,
		Symbols:  s.symbols,
		Colours:  s.colours,
		Folds:    s.folds,
	}
	s.UseMentions(s.mentions)
	s.guardRename()
	return s.Serve(in, out)
}

func (s *grammarServer) indexOf(t lsp.Text) *index {
	if x := s.indexes[t.Path]; x == nil || x.Source != t.File {
		open := s.Open()
		maps.DeleteFunc(s.indexes, func(path string, _ *index) bool { return !slices.Contains(open, path) })
		s.indexes[t.Path] = newIndex(t.File)
	}
	return s.indexes[t.Path]
}

// findings returns the grammar's errors and warnings, which the first call works out.
func (x *index) findings(options workbench.Options) diag.List {
	if x.found == nil {
		_, found := workbench.Load(x.Source, options)
		x.found = &found
	}
	return *x.found
}
