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
	"github.com/letlang-go/letc/internal/yacc/goyacc"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

// A job is one call of the command.
type job struct {
	input, output, report string // paths; report may be empty
	goyacc                string // the program to run; or empty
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
	j.Grammar, j.Output = pathFrom(filepath.Dir(j.output), file.Name()), filepath.Base(j.output)
	if !isPlain {
		write := emit.Actions
		if g.IsTree {
			write = emit.Tree
		}
		code, err := write(b.Syntax, a, emit.Options{NoLines: j.NoLines, Grammar: j.Grammar, Output: j.Output, Folder: filepath.Dir(j.output), MaxDepth: j.MaxDepth})
		if err != nil {
			return nil, err
		}
		return found, writeFile(j.output, code)
	}
	parser, lost, err := goyacc.Run(ctx, a, j.goyacc, j.Plain)
	if err != nil {
		return nil, err
	}
	parser.Beside(j.output)
	code, warnings, err := driver.Write(a, parser, j.Options)
	if err != nil {
		return nil, err
	}
	return append(found, grammar.Silence(g.Silence(append(lost, warnings...)), j.checks.NoWarn)...), writeFile(j.output, code)
}
