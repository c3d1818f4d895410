// Package yacc is the letyacc command. It checks a grammar and writes its
// parser, or runs one of the workbench's subcommands on it.
package yacc

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/conflict"
	"github.com/letlang-go/letc/internal/yacc/driver"
	"github.com/letlang-go/letc/internal/yacc/emit"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

// A job is one call of the command.
type job struct {
	input, output, report string // paths; report may be empty
	checks                workbench.Options
	stderr                io.Writer
	driver.Options
}

// run writes the parser, and returns any warnings. Mistakes in the grammar
// are an error of type diag.List. After any error the old parser is untouched.
func (j job) run(ctx context.Context) (diag.List, error) {
	file, err := source.ReadFile(j.input)
	if err != nil {
		return nil, err
	}
	b, found := workbench.Check(file, j.checks)
	a := b.Automaton
	if a == nil {
		return nil, found
	}
	if j.report != "" { // written even with conflicts, which is when it is wanted
		if err := writeFile(j.report, conflict.Report(a)); err != nil {
			return nil, err
		}
	}
	g := a.Grammar
	isPlain := !g.IsTree && g.Lexer == nil
	if isPlain {
		found = append(found, g.CheckGoyacc(len(a.States))...)
	}
	if found.HasErrors() {
		return nil, found
	}
	if j.checks.Conflicts.Allow && len(a.Conflicts) > 0 {
		fmt.Fprintln(j.stderr, "conflicts:", a.CountConflicts())
	}
	j.Folder, j.Output = filepath.Dir(j.output), filepath.Base(j.output)
	j.Grammar = pathFrom(j.Folder, file.Name())
	var code []byte
	var warnings diag.List
	switch {
	case g.IsTree:
		code, err = emit.Tree(b.Syntax, a, j.Options.Options)
	case !isPlain:
		code, err = emit.Actions(a, j.Options.Options)
	default:
		code, warnings, err = driver.Write(ctx, a, j.Options)
	}
	if err != nil {
		return nil, err
	}
	return append(found, g.Silence(warnings)...), writeFile(j.output, code)
}
