package yacc

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/terminal"
)

// A subcommand is a word that may follow "letyacc". Each has a file of its own.
type subcommand struct {
	name  string
	flags any // kong reads its fields, and its method Run(*session) error, by reflection
	help  string
}

func subcommands() []subcommand {
	return []subcommand{
		{"try", &tryCmd{}, "Parse files with a grammar, and print their trees."},
		{"test", &testCmd{}, "Run files of cases: inputs, and their trees or errors."},
		{"grep", &grepCmd{}, "Search files by example, and rewrite them."},
		{"sample", &sampleCmd{}, "Print random inputs that the grammar takes."},
		{"doc", &docCmd{}, "Print a page of railroad diagrams, in HTML."},
		{"lsp", &lspCmd{}, "Serve an editor, for grammars or for the language of one."},
		{"play", &playCmd{}, "Serve a playground for a grammar, to a browser on this machine."},
		{"expand", &expandCmd{}, "Print a grammar as plain rules, which goyacc takes."},
	}
}

// findSubcommand returns the subcommand that a call starts with, if any. A lone
// argument that names a file is a grammar, whatever it is called.
func findSubcommand(args []string) (subcommand, bool) {
	all := subcommands()
	i := slices.IndexFunc(all, func(c subcommand) bool { return len(args) > 0 && c.name == args[0] })
	if i < 0 {
		return subcommand{}, false
	}
	return all[i], len(args) > 1 || !files.IsRegular(args[0])
}

// run reads a subcommand's arguments, runs it, and returns the exit status.
func (c subcommand) run(args []string, stderr io.Writer) int {
	s := &session{stdout: os.Stdout, stderr: stderr}
	parser := kong.Must(c.flags,
		kong.Name("letyacc "+c.name),
		kong.Description(c.help),
		kong.ConfigureHelp(kong.HelpOptions{WrapUpperBound: 100}),
		kong.Writers(s.stdout, s.stderr),
	)
	call, err := parser.Parse(args)
	if err != nil {
		s.fail(fmt.Errorf("%w (see letyacc %s --help)", err, c.name))
	} else if err := call.Run(s); err != nil {
		s.fail(err)
	}
	return s.status
}

// A session is one call of a subcommand. Its Run method returns an error only
// for what ends the call with statusCall.
type session struct {
	stdout, stderr io.Writer
	status         int
}

// raise makes the exit status at least the given one.
func (s *session) raise(status int) { s.status = max(s.status, status) }

// fail reports a problem that has no place in a file. The call may go on.
func (s *session) fail(err error) {
	fmt.Fprintln(s.stderr, "letyacc:", diag.Escape(err.Error()))
	s.raise(statusCall)
}

// report prints diagnostics in the format "text", "short" or "json".
func (s *session) report(list diag.List, format string) {
	if list.HasErrors() {
		s.raise(statusGrammar)
	}
	if err := terminal.Report(s.stderr, list, cmp.Or(format, "text")); err != nil {
		s.fail(err)
	}
}
