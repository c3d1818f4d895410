package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/codegen"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/letlang/compiler/toolchain"
)

type testCmd struct {
	Filter  string        `aliases:"run" placeholder:"REGEXP" help:"Run only the tests whose names match."`
	Timeout time.Duration `default:"10s" help:"How long each test may take; 0 for no limit."`
	Jobs    int           `short:"j" placeholder:"N" help:"How many tests run at once. By default, one for each core, and at least four."`
	Verbose bool          `short:"v" help:"Show the tests that pass too, with their output."`
	includes
	warnings
	errorFormat
	Paths []string `arg:"" optional:"" name:"path" help:"Files, or folders with *_test.let below them. By default, the project or else this folder."`
}

// minJobs lets tests that wait overlap, on a machine with few cores too.
const minJobs = 4

func (c *testCmd) Run(s *session) error {
	s.format = c.ErrorFormat
	filter, err := regexp.Compile(c.Filter)
	if err != nil {
		return fmt.Errorf("--filter: %w", err)
	}
	if c.Timeout < 0 || c.Jobs < 0 {
		return errors.New("--timeout and --jobs cannot be negative")
	}
	program, err := c.load(s)
	if err != nil {
		return err
	}
	var tests []*check.Symbol // The binary has them all, so that another filter finds it in the cache.
	for _, m := range program.Roots {
		tests = append(tests, m.Tests()...)
		for _, sym := range m.Globals {
			isMeant := sym.Kind == check.Func && sym.Module == m && strings.HasPrefix(sym.Name(), "test_") && !sym.Used
			if isMeant && len(sym.Type.Params()) > 0 && filter.MatchString(sym.Name()) {
				fmt.Printf("SKIP %s: a test takes no parameters\n", heading(sym))
			}
		}
	}
	var chosen []int
	for i, test := range tests {
		if filter.MatchString(test.Name()) {
			chosen = append(chosen, i)
		}
	}
	if len(chosen) == 0 {
		_, err := fmt.Println("no tests to run")
		return err
	}
	module, err := codegen.GenerateTests(program, tests)
	if err != nil {
		return err
	}
	binary, err := s.compile(module, toolchain.Host())
	if err != nil {
		return err
	}
	return toolchain.Interruptibly(func(ctx context.Context) error { return c.runAll(ctx, s, binary, tests, chosen) })
}

// load checks the test files.
func (c *testCmd) load(s *session) (*check.Program, error) {
	if len(c.Paths) == 0 && load.FindProject(".") == nil {
		c.Paths = []string{"."}
	}
	paths, err := orProject(c.Paths)
	if err != nil {
		return nil, err
	}
	paths = s.expandTo(load.TestEnding, paths)
	for _, path := range paths {
		if !strings.HasSuffix(path, load.TestEnding) {
			return nil, fmt.Errorf("%s is no folder, and its name does not end in %s", path, load.TestEnding)
		}
	}
	return s.checkToCompile(paths, c.includes, c.warnings)
}

// A verdict is how a test went.
type verdict struct {
	passed bool
	output string
	cause  string // of a failure that the output does not explain
	took   time.Duration
}

// runAll runs the chosen tests, several at once, and prints their verdicts in order.
func (c *testCmd) runAll(ctx context.Context, s *session, binary string, tests []*check.Symbol, chosen []int) error {
	verdicts := make([]chan verdict, len(tests))
	for _, i := range chosen {
		verdicts[i] = make(chan verdict, 1)
	}
	go func() {
		var group errgroup.Group
		group.SetLimit(cmp.Or(c.Jobs, max(runtime.GOMAXPROCS(0), minJobs)))
		for _, i := range chosen {
			group.Go(func() error {
				verdicts[i] <- c.runOne(ctx, binary, i)
				return nil
			})
		}
	}()
	failed := 0
	for _, i := range chosen {
		v := <-verdicts[i]
		if !v.passed {
			failed++
			s.raise(statusErrors)
		}
		if ctx.Err() == nil && (!v.passed || c.Verbose) {
			fmt.Print(v.describe(tests[i]))
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	_, err := fmt.Printf("%d passed, %d failed\n", len(chosen)-failed, failed)
	return err
}

// runOne runs a test in a process of its own, with no input.
func (c *testCmd) runOne(ctx context.Context, binary string, index int) verdict {
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.Timeout)
		defer cancel()
	}
	var output excerpt
	cmd := exec.CommandContext(ctx, binary, strconv.Itoa(index))
	cmd.Stdout, cmd.Stderr = &output, &output
	began := time.Now()
	err := cmd.Run()
	v := verdict{passed: err == nil, output: output.String(), took: time.Since(began)}
	switch {
	case err == nil:
	case ctx.Err() != nil:
		v.cause = "timed out after " + c.Timeout.String()
	case cmd.ProcessState.ExitCode() != 1:
		v.cause = err.Error()
	}
	return v
}

func (v verdict) describe(test *check.Symbol) string {
	var out strings.Builder
	word := "ok  "
	if !v.passed {
		word = "FAIL"
	}
	fmt.Fprintf(&out, "%s %s (%.2fs)\n", word, heading(test), v.took.Seconds())
	for line := range strings.Lines(v.output) {
		line = strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")
		out.WriteString("    " + diag.Escape(line) + "\n")
	}
	if v.cause != "" {
		out.WriteString("    error: " + diag.Escape(v.cause) + "\n")
	}
	return out.String()
}

// heading returns the place and the name of a test.
func heading(test *check.Symbol) string {
	return diag.Escape(test.Module.Unit.File.Position(test.Ident.Start).String()) + ": " + test.Name()
}
