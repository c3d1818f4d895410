package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/files/batch"
	"github.com/letlang-go/letc/internal/files/save"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/letlang/format"
)

type fmtCmd struct {
	Write bool `short:"w" xor:"write" help:"Rewrite each file that is not formatted."`
	List  bool `short:"l" help:"Print the name of each such file."`
	Diff  bool `short:"d" help:"Print a diff for each such file."`
	Check bool `xor:"write" help:"Exit with status 1 if there is such a file, and name it."`
	errorFormat
	Paths []string `arg:"" optional:"" name:"path" help:"Files, folders, or - for standard input. That is the default, but with -w the project is."`
}

func (c *fmtCmd) Run(s *session) error {
	if len(c.Paths) == 0 {
		c.Paths = []string{files.Stdin}
		if project := load.FindProject("."); c.Write && project != nil {
			c.Paths = []string{project.Folder}
		}
	}
	if c.Write && slices.Contains(c.Paths, files.Stdin) {
		return errors.New("-w needs a file or a folder, not standard input")
	}
	s.format = c.ErrorFormat
	return s.eachInput(c.Paths, func(path string, src []byte) func() error {
		text, err := format.Source(files.Name(path), src)
		return func() error {
			switch {
			case err != nil:
				s.report(err)
			case !c.Write && !c.List && !c.Diff && !c.Check:
				_, err := os.Stdout.Write(text)
				return err
			case !bytes.Equal(src, text):
				return c.unformatted(s, path, src, text)
			}
			return nil
		}
	})
}

// unformatted does what the flags ask for a file whose text should be want.
func (c *fmtCmd) unformatted(s *session, path string, src, want []byte) error {
	if c.Check {
		s.raise(statusErrors)
	}
	if c.Write {
		if err := save.File(path, want); err != nil {
			s.fail(err)
		}
	}
	report := ""
	if c.List || c.Check && !c.Diff {
		report = diag.Escape(files.Name(path)) + "\n"
	}
	if c.Diff {
		report += batch.Diff(files.Name(path), string(src), string(want))
	}
	_, err := fmt.Print(report)
	return err
}
