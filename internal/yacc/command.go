package yacc

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"go/token"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/terminal"
	"github.com/letlang-go/letc/internal/version"
	"github.com/letlang-go/letc/internal/yacc/goyacc"
)

// Exit statuses.
const (
	statusOK      = 0
	statusGrammar = 1 // the grammar has mistakes
	statusCall    = 2 // a wrong call, or a file or goyacc is out of reach
)

// Main runs letyacc with the arguments after its name, and returns its exit status.
func Main(args []string, stderr io.Writer) int {
	if c, found := findSubcommand(args); found {
		return c.run(args[1:], stderr)
	}
	if len(args) == 1 && args[0] == "help" && !files.IsRegular(args[0]) {
		args = []string{"-help"}
	}
	j := job{stderr: stderr}
	flags := flag.NewFlagSet("letyacc", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&j.output, "o", "y.go", "write the parser to this `file`")
	flags.StringVar(&j.checks.Prefix, "p", "yy", "start generated names with this `prefix`")
	flags.StringVar(&j.report, "v", "", "write a report on the states to this `file`")
	flags.BoolVar(&j.NoLines, "l", false, "leave out line directives")
	flags.IntVar(&j.MaxDepth, "maxdepth", 0, "have the parser fail once its stack passes `N` entries (default 500000, or no limit for plain yacc)")
	flags.BoolVar(&j.Plain, "plain", false, "keep goyacc's own loop, which is slower but can trace its moves")
	flags.BoolVar(&j.Replay, "repair", false, "add yyTables and yyReplay, which give error repair to a parser with its own yyLexer")
	flags.BoolVar(&j.Setters, "setters", false, "add a method lval.setF for each field F of the %union that a token has")
	flags.StringVar(&j.Goyacc, "goyacc", "", "run this `program` as goyacc (default that of golang.org/x/tools "+goyacc.Version+")")
	flags.BoolVar(&j.checks.Conflicts.Allow, "allow-conflicts", false, "count the conflicts in one line, as goyacc does, and write the parser")
	flags.BoolVar(&j.checks.Conflicts.All, "all-conflicts", false, "explain every conflict and show every warning, and not only the first few")
	flags.Func("nowarn", "leave out the warnings with this `code`, or with several that commas join", func(codes string) error {
		j.checks.NoWarn = append(j.checks.NoWarn, strings.Split(codes, ",")...)
		return nil
	})
	showVersion := flags.Bool("version", false, "print the version, and do nothing else")
	flags.Usage = func() {
		fmt.Fprint(stderr, "usage: letyacc [flags] grammar.y\n\nletyacc makes a parser in Go from a grammar.\n\n")
		flags.PrintDefaults()
		fmt.Fprint(stderr, "\nThese commands work on a grammar without Go. Each takes --help.\n\n")
		for _, c := range subcommands() {
			fmt.Fprintf(stderr, "  letyacc %-7s %s\n", c.name, c.help)
		}
	}
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return statusOK
	} else if err != nil {
		return statusCall
	}
	if *showVersion {
		fmt.Print(version.Line("letyacc"))
		return statusOK
	}
	if flags.NArg() != 1 {
		flags.Usage()
		return statusCall
	}
	j.input, j.output = flags.Arg(0), cmp.Or(j.output, "y.go")

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var found diag.List
	err := j.check()
	if err == nil {
		found, err = j.run(ctx)
	}
	if err != nil && !errors.As(err, &found) {
		for line := range strings.SplitSeq("letyacc: "+err.Error(), "\n") {
			fmt.Fprintln(stderr, diag.Escape(line))
		}
		return statusCall
	}
	found.Sort()
	if !j.checks.Conflicts.All {
		found = trimWarnings(found.Trim())
	}
	found.WriteText(stderr, terminal.WantsColor(stderr))
	if found.HasErrors() {
		return statusGrammar
	}
	return statusOK
}

// maxAlike is the most warnings with one code that are shown. A large grammar
// from goyacc can have hundreds.
const maxAlike = 10

// trimWarnings keeps the first few warnings of each code, and has the last of them count the rest.
func trimWarnings(found diag.List) (kept diag.List) {
	count, last := map[string]int{}, map[string]int{}
	for _, d := range found {
		if d.Severity == diag.Warning {
			count[d.Code]++
			if count[d.Code] > maxAlike {
				continue
			}
			last[d.Code] = len(kept)
		}
		kept = append(kept, d)
	}
	for code, i := range last {
		if more := count[code] - maxAlike; more > 0 {
			rest := fmt.Sprintf("-all-conflicts shows %d more of this kind, and -nowarn %s shows none", more, code)
			kept[i].Hint = strings.TrimPrefix(kept[i].Hint+"\n"+rest, "\n")
		}
	}
	return kept
}

// check refuses flags that make no sense, or that would destroy a file.
func (j job) check() error {
	switch {
	case !token.IsIdentifier(j.checks.Prefix+"Parse") || j.checks.Prefix == "":
		return fmt.Errorf("-p %q cannot start a Go name", j.checks.Prefix)
	case j.MaxDepth < 0:
		return errors.New("-maxdepth cannot be negative")
	}
	return j.checkOutputs()
}
