package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
)

type checkCmd struct {
	Format string `enum:"text,short,json" default:"text" placeholder:"FORMAT" help:"text (the default), short for one line each, or json on standard output."`
	Fix    bool   `help:"First rewrite the files with the fixes that are sure."`
	includes
	warnings
	Paths []string `arg:"" optional:"" name:"path" help:"Files, folders, or - for standard input. By default, the project."`
}

// includes is embedded in each command that loads modules.
type includes struct {
	Include []string `short:"I" sep:"none" placeholder:"FOLDER" help:"Seek imported modules in this folder too."`
}

// warnings is embedded in each command that reports warnings.
type warnings struct {
	Deny  []string `placeholder:"CODE" help:"Make the warning with this code an error."`
	Allow []string `placeholder:"CODE" help:"Silence the warning with this code."`
}

func (w warnings) options() (check.Options, error) {
	for _, code := range slices.Concat(w.Deny, w.Allow) {
		if known := check.WarningCodes(); !slices.Contains(known, code) {
			return check.Options{}, fmt.Errorf("%q is not the code of a warning; those are %s", code, strings.Join(known, ", "))
		}
		if slices.Contains(w.Deny, code) && slices.Contains(w.Allow, code) {
			return check.Options{}, fmt.Errorf("%s is given to both --deny and --allow", code)
		}
	}
	return check.Options{Deny: w.Deny, Allow: w.Allow}, nil
}

func (c *checkCmd) Run(s *session) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	out := os.Stderr
	if c.Format == "json" {
		out = os.Stdout
	}
	paths, err := orProject(c.Paths)
	if list := diagnostics(err); list != nil {
		s.reportTo(out, list, c.Format)
		return nil
	}
	if err != nil {
		return err
	}
	if c.Fix && slices.Contains(paths, files.Stdin) {
		return errors.New("--fix needs a file or a folder, not standard input")
	}
	paths = s.expand(paths)
	if c.Fix {
		s.fix(paths, c.includes, options, c.Format == "text")
	}
	s.reportTo(out, s.check(paths, c.includes, options).Diagnostics, c.Format)
	return nil
}

// check loads and checks files. It reports those that it cannot read, and goes on.
func (s *session) check(paths []string, in includes, options check.Options) *check.Program {
	loaded, _ := load.Config{Include: in.Include}.Load(paths...) // each module has its own error
	for _, m := range loaded.Modules {
		if m.Err != nil {
			s.fail(m.Err)
		}
	}
	return check.Check(loaded, options)
}
