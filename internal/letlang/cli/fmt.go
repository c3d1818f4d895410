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

// A formatted is a file's text in the standard style, unless it has errors.
type formatted struct {
	text []byte
	errs diag.List
}

func formatInput(in input) formatted {
	text, err := format.Source(in.name, in.src)
	return formatted{text, diagnostics(err)}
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
	return eachInput(s, c.Paths, formatInput, func(in input, f formatted) error {
		switch {
		case len(f.errs) > 0:
			s.report(f.errs, c.ErrorFormat)
		case !c.Write && !c.List && !c.Diff && !c.Check:
			_, err := os.Stdout.Write(f.text)
			return err
		case !bytes.Equal(in.src, f.text):
			return c.unformatted(s, in, f.text)
		}
		return nil
	})
}

// unformatted does what the flags ask for a file whose text should be want.
func (c *fmtCmd) unformatted(s *session, in input, want []byte) error {
	if c.Check {
		s.raise(statusErrors)
	}
	if c.Write {
		if err := save.File(in.path, want); err != nil {
			s.fail(err)
		}
	}
	report := ""
	if c.List || c.Check && !c.Diff {
		report = diag.Escape(in.name) + "\n"
	}
	if c.Diff {
		report += batch.Diff(in.name, string(in.src), string(want))
	}
	_, err := fmt.Print(report)
	return err
}
