// Package lsp is Letlang's language server, on top of the public package of that name.
//
// It keeps nothing but the text of the open documents, and derives the rest:
// whenever it needs to know something, it loads the open files and their imports,
// with the buffers laid over the disk. The loader parses only what has changed,
// and the checker runs again only if something has. So no answer is stale, and
// there is nothing to invalidate.
package lsp

import (
	"io"

	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/letlang/format"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

const extension = ".let"

// Options configures a server.
type Options struct {
	Version  string   // reported to the client
	Include  []string // the -I folders
	Warnings check.Options
}

type server struct {
	lsp.Server
	options Options
	parses  load.Cache
	latest  *snapshot // the last that was made of the open documents, or nil
	asked   *view     // of the document that the request in hand is about
}

// Serve is [lsp.Server.Serve] for Letlang.
func Serve(in io.Reader, out io.Writer, options Options) error {
	s := &server{options: options}
	s.Server = lsp.Server{
		Name:     "letc",
		Version:  options.Version,
		Watch:    []string{"**/*" + extension, "**/" + load.Manifest},
		Faded:    []string{"unused", "unreachable"},
		Triggers: []string{".", ":"},

		CheckAll:   s.check,
		Prepare:    s.prepare,
		Hover:      func(at lsp.Cursor) (*lsp.Hover, error) { return s.asked.cursorAt(at.Offset).hover(), nil },
		Definition: func(at lsp.Cursor) ([]lsp.Location, error) { return s.asked.cursorAt(at.Offset).definition() },
		Renamable:  func(at lsp.Cursor) (source.Span, error) { return s.asked.cursorAt(at.Offset).renamable() },
		References: s.references,
		Rename:     s.rename,
		Complete:   s.complete,
		Symbols:    s.symbols,
		Colours:    s.colours,
		Format:     s.format,
	}
	return s.Serve(in, out)
}

// format does as `letc fmt` does. It leaves a file with syntax errors alone.
func (s *server) format(t lsp.Text) (string, error) {
	if s.asked.Broken {
		return t.File.Text(), nil
	}
	return string(format.Unit(s.asked.Unit)), nil
}
