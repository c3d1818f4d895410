package emit

import (
	"github.com/letlang-go/letc/internal/yacc/actions"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/gofile"
)

// Actions returns the Go file of a grammar with its own lexer and actions.
// Mistakes in the grammar are an error of type diag.List.
func Actions(a *automaton.Automaton, opts Options) ([]byte, error) {
	g := a.Grammar
	return assemble(g, opts, func(file *gofile.File, declared *scope) (public, private string, err error) {
		var names []string
		for i, start := range g.Starts {
			names = append(names, declareEntryPoint(g, i, declared))
			declared.reserve(names[i]+"With", "the entry point with options for `"+start.Symbol.String()+"`")
		}
		c := &code{prefix: g.Prefix}
		writeTokenCodes(c, g, declared)
		replay, err := actions.Write(g, names, file)
		if err != nil {
			return "", "", err
		}
		runtime, _, err := writeLanguage(a, replay.Recorded, opts)
		return c.String() + replay.EntryPoints, replay.Code + runtime, err
	})
}
