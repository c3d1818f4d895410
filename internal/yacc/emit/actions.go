package emit

import (
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/actions"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// Actions returns the Go file of a grammar with its own lexer and actions.
// Mistakes in the grammar are an error of type diag.List.
func Actions(file *syntax.File, a *automaton.Automaton, opts Options) ([]byte, error) {
	g := a.Grammar
	c, declared := &code{prefix: g.Prefix}, newScope(g.File)
	reserveGoNames(g, declared)
	var names []string
	for i := range g.Starts {
		names = append(names, declareEntryPoint(g, i, declared))
	}
	writeTokenCodes(c, g, declared)
	if declared.errors.HasErrors() {
		return nil, *declared.errors
	}
	var lines actions.Lines
	if !opts.NoLines {
		lines = actions.Lines{Grammar: diag.Escape(opts.Grammar), Resume: opts.ownLines()}
	}
	replay, err := actions.Write(g, names, lines)
	if err != nil {
		return nil, err
	}
	runtime, err := writeLanguage(a, replay.Recorded, opts)
	if err != nil {
		return nil, err
	}
	c.WriteString(replay.Code + runtime)
	writeTables(c, a.Tables())
	return assemble(file, g, c.String(), opts)
}
