// Package cli is letc's command line. Each command is a struct, which kong fills in.
package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/terminal"
	"github.com/letlang-go/letc/internal/version"
	"github.com/letlang-go/letc/lexer"
)

// Exit statuses. Where several apply, the highest is used.
const (
	statusOK     = 0 // success, or warnings only
	statusErrors = 1 // errors in the input
	statusUsage  = 2 // a wrong call, or a file that cannot be read or written
)

// commands returns the options that declare letc's commands, or only the one
// that is named, since kong's model of the others would slow every start.
func commands(named string) (options []kong.Option) {
	for _, c := range []struct {
		name    string
		grammar any // kong reads its fields and its Run method by reflection
		help    string
	}{
		{"run", &runCmd{}, "Compile a program and run it."},
		{"build", &buildCmd{}, "Compile a program to a stand-alone binary."},
		{"check", &checkCmd{}, "Report errors and warnings."},
		{"test", &testCmd{}, "Run the functions test_* in the files *_test.let."},
		{"fmt", &fmtCmd{}, "Format source files."},
		{"parse", &parseCmd{}, "Print the syntax tree."},
		{"tokens", &tokensCmd{}, "Print the tokens."},
		{"lsp", &lspCmd{}, "Serve an editor over standard input and output."},
		{"version", &versionCmd{}, "Print letc's version."},
	} {
		option := kong.DynamicCommand(c.name, c.help, "", c.grammar)
		if c.name == named {
			return []kong.Option{option}
		}
		options = append(options, option)
	}
	return options
}

const description = `letc compiles Letlang.

A path is a file, a folder (every *.let below it), or - for standard input. The exit status is 0 for success or warnings only, 1 for errors in the input, and 2 for a wrong call or an unreadable file.`

// Main runs letc with the given arguments, and returns its exit status.
func Main(args []string) int {
	// Most of what letc allocates stays in use, so collecting often gains little.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	go lexer.Definition() // compiles the rules while kong reads the arguments

	s := session{args: args, errorsTo: os.Stderr}
	helpTo := os.Stdout
	switch {
	case len(args) == 0:
		args, helpTo, s.status = []string{"--help"}, os.Stderr, statusUsage
	case args[0] == "help":
		args = append(args[1:], "--help")
	case args[0] == "--version":
		args[0] = "version"
	case load.IsSource(args[0]):
		s.fail(fmt.Errorf("a command comes first, as in: letc run %s", args[0]))
		return s.status
	}
	parser := kong.Must(&struct{}{}, append(commands(args[0]),
		kong.Name("letc"),
		kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.Writers(helpTo, os.Stderr),
		kong.Exit(func(int) { os.Exit(s.status) }), // after help
	)...)
	call, err := parser.Parse(args)
	if err != nil {
		s.fail(fmt.Errorf("%w (see letc --help)", err))
	} else if err := call.Run(&s); err != nil && err != errReported {
		s.report(err)
	}
	return s.status
}

// A session is one call of letc. A command's Run method takes it, and returns the
// error that ends the call, if any.
type session struct {
	args   []string
	status int

	format   string // of diagnostics: "text", "short" or "json"
	errorsTo *os.File
}

// errReported ends a call that has already said why.
var errReported = errors.New("reported")

// raise makes the exit status at least the given one.
func (s *session) raise(status int) { s.status = max(s.status, status) }

// fail reports a problem that has no place in a source file. The call may go on.
func (s *session) fail(err error) {
	fmt.Fprintln(os.Stderr, "letc:", diag.Escape(err.Error()))
	s.raise(statusUsage)
}

// report prints an error, if there is one: a diag.List in the session's format.
func (s *session) report(err error) {
	list, isList := errors.AsType[diag.List](err)
	if list.HasErrors() {
		s.raise(statusErrors)
	}
	switch {
	case !isList:
	case len(list) == 0:
		return
	case s.format == "short":
		err = list.WriteShort(s.errorsTo)
	case s.format == "json":
		err = list.WriteJSON(s.errorsTo)
	default:
		err = list.WriteText(s.errorsTo, terminal.WantsColor(s.errorsTo))
	}
	if err != nil {
		s.fail(err)
	}
}

type versionCmd struct{}

func (versionCmd) Run() error {
	_, err := fmt.Print(version.Line("letc"))
	return err
}
