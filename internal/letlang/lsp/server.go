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
	"github.com/letlang-go/letc/lsp"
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
		Hover:      s.hover,
		Definition: s.definition,
		References: s.references,
		Highlights: s.highlights,
		Renamable:  s.renamable,
		Rename:     s.rename,
		Complete:   s.complete,
		Symbols:    s.symbols,
		Colours:    s.colours,
		Format:     s.format,
	}
	return s.Serve(in, out)
}
