package yacc

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/letlang-go/letc/internal/files"
	yacclsp "github.com/letlang-go/letc/internal/yacc/lsp"
	"github.com/letlang-go/letc/lsp"
)

type lspCmd struct {
	Grammar string `placeholder:"FILE" help:"Serve files of this grammar's language, in place of .y files."`
	Start   string `placeholder:"RULE" help:"With --grammar: the entry point, among those of %start. The default is the first."`
	findingFlags
	Stdio bool `hidden:""` // some editors always pass it
}

func (c *lspCmd) Run(s *session) error {
	err := c.serve(s)
	if errors.Is(err, lsp.ErrNoShutdown) {
		s.raise(statusGrammar)
		return nil
	}
	return err
}

func (c *lspCmd) serve(s *session) error {
	switch {
	case c.Grammar == files.Stdin:
		return errors.New("--grammar needs a file, since standard input is the editor's")
	case c.Grammar == "" && c.Start != "":
		return errors.New("--start needs --grammar")
	case c.Grammar == "":
		return yacclsp.ServeGrammars(os.Stdin, s.stdout, c.options())
	}
	path, err := filepath.Abs(c.Grammar)
	if err != nil {
		return err
	}
	b, _ := s.load(grammarFlags{textFlags{Grammar: c.Grammar}, c.findingFlags}, c.Start)
	if b == nil {
		return nil
	}
	s.report(b.FilterWarnings(), "text")
	return yacclsp.ServeLanguage(os.Stdin, s.stdout, yacclsp.Grammar{Path: path, Bench: b, Options: c.options(), Start: c.Start})
}
