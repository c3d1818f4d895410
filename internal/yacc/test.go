package yacc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/files/save"
	"github.com/letlang-go/letc/internal/yacc/cases"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

type testCmd struct {
	grammarFlags
	Files    []string `arg:"" name:"file" help:"Files of cases. A case is a line \"=== name\", the input, a line \"---\", and the tree or the errors."`
	Start    string   `placeholder:"RULE" help:"The entry point of the cases that name none after their \"---\"."`
	Update   bool     `help:"Rewrite each result that differs, in place of failing."`
	Coverage bool     `help:"List the alternatives that no case reaches."`

	bench                   *workbench.Bench
	reached                 workbench.Coverage
	passed, failed, updated int
}

func (c *testCmd) Run(s *session) error {
	if c.Update && slices.Contains(c.Files, files.Stdin) {
		return errors.New("--update cannot rewrite standard input")
	}
	c.bench, _ = s.load(c.grammarFlags, c.Start)
	if c.bench == nil {
		return nil
	}
	c.reached = workbench.Coverage{}
	s.report(c.bench.FilterWarnings(), c.ErrorFormat)
	for _, path := range c.Files {
		if err := c.runFile(s, path); err != nil {
			s.fail(err)
		}
	}
	if c.Coverage {
		unreached, total := c.bench.Unreached(c.reached, "no case reaches this alternative")
		s.report(unreached, c.ErrorFormat)
		fmt.Fprintf(s.stdout, "%d of %d alternatives reached\n", total-len(unreached), total)
	}
	summary := fmt.Sprintf("%d passed, %d failed", c.passed, c.failed)
	if c.Update {
		summary += fmt.Sprintf(", %d updated", c.updated)
	}
	_, err := fmt.Fprintln(s.stdout, summary)
	return err
}

func (c *testCmd) runFile(s *session, path string) error {
	file, err := source.ReadFile(path)
	if err != nil {
		return err
	}
	all, mistakes := cases.Read(file)
	var edits []diag.Edit
	updated := 0
	for _, one := range all {
		start, err := c.bench.Start(cmp.Or(one.Start, c.Start))
		if err != nil {
			mistakes = append(mistakes, diag.Errorf(file, one.Header, "case", "%v", err))
			continue
		}
		t, errs := cases.Parse(c.bench, one.Input, start)
		if len(errs) == 0 {
			if c.Coverage {
				c.bench.Cover(c.reached, t, start)
			}
			for _, tie := range c.bench.ParseWatchingForks(t.File(), start).Ties {
				tie.File, tie.Span = file, one.Header
				s.report(diag.List{tie}, c.ErrorFormat)
			}
		}
		switch want, got := one.Want(file), cases.Result(t, errs); {
		case cases.Same(want, got):
			c.passed++
		case c.Update:
			edits = append(edits, one.Rewrite(file, got)...)
			updated++
		default:
			c.failed++
			s.raise(statusGrammar)
			heading := fmt.Sprintf("FAIL %s:%d: %s", file.Name(), file.Position(one.Header.Start).Line, one.Name)
			fmt.Fprintf(s.stdout, "%s\n%s\n", diag.Escape(heading), cases.Diff(want, got))
		}
	}
	c.failed += len(mistakes)
	mistakes.Sort()
	s.report(mistakes.Trim(), c.ErrorFormat)
	if len(edits) == 0 {
		return nil
	}
	if err := save.File(path, diag.Apply([]byte(file.Text()), edits)); err != nil {
		return err
	}
	c.updated += updated
	return nil
}
