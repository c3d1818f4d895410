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

func (w warnings) options() check.Options { return check.Options{Deny: w.Deny, Allow: w.Allow} }

// AfterApply is called by kong, to validate the flags.
func (w warnings) AfterApply() error {
	for _, code := range slices.Concat(w.Deny, w.Allow) {
		if known := check.WarningCodes(); !slices.Contains(known, code) {
			return fmt.Errorf("%q is not the code of a warning; those are %s", code, strings.Join(known, ", "))
		}
		if slices.Contains(w.Deny, code) && slices.Contains(w.Allow, code) {
			return fmt.Errorf("%s is given to both --deny and --allow", code)
		}
	}
	return nil
}

func (c *checkCmd) Run(s *session) error {
	s.format = c.Format
	if c.Format == "json" {
		s.errorsTo = os.Stdout
	}
	paths, err := orProject(c.Paths)
	if err != nil {
		return err
	}
	if c.Fix && slices.Contains(paths, files.Stdin) {
		return errors.New("--fix needs a file or a folder, not standard input")
	}
	paths = s.expand(paths)
	if c.Fix {
		s.fix(paths, c.includes, c.options(), c.Format == "text")
	}
	return s.check(paths, c.includes, c.options()).Diagnostics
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

// checkToCompile is check, but fails unless the program is fit to be compiled.
func (s *session) checkToCompile(paths []string, in includes, w warnings) (*check.Program, error) {
	program := s.check(paths, in, w.options())
	if program.Diagnostics.HasErrors() {
		return nil, program.Diagnostics
	}
	if s.status != statusOK {
		return nil, errReported
	}
	return program, nil
}

// errorFormat is embedded in each command whose --format, if any, is for its own output.
type errorFormat struct {
	ErrorFormat string `enum:"text,short,json" default:"text" placeholder:"FORMAT" help:"How to print errors: text, short or json."`
}
