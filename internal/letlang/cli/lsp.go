package cli

import (
	"errors"
	"os"

	letlsp "github.com/letlang-go/letc/internal/letlang/lsp"
	"github.com/letlang-go/letc/internal/version"
	"github.com/letlang-go/letc/lsp"
)

type lspCmd struct {
	includes
	warnings
	Stdio bool `hidden:""` // some editors always pass it
}

func (c *lspCmd) Run(s *session) error {
	err := letlsp.Serve(os.Stdin, os.Stdout, letlsp.Options{Version: version.Release, Include: c.Include, Warnings: c.options()})
	if errors.Is(err, lsp.ErrNoShutdown) {
		s.raise(statusErrors)
		return nil
	}
	return err
}
