package emit

import (
	"github.com/letlang-go/letc/internal/yacc/gofile"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// Options say how a file refers to itself and to its grammar.
type Options = gofile.Options

// assemble returns a whole file. generate returns the part that go doc shows, and the rest.
func assemble(g *grammar.Grammar, opts Options, generate func(*gofile.File, *scope) (public, private string, err error)) ([]byte, error) {
	file, err := gofile.Read(g, opts)
	if err != nil {
		return nil, err
	}
	declared := newScope(g, readPackage(file.Syntax, g, opts))
	public, private, err := generate(file, declared)
	if declared.errors.HasErrors() {
		return nil, *declared.errors
	} else if err != nil {
		return nil, err
	}
	imports, generated := importsOf(public, private, g, declared)
	return file.Assemble(imports, "const _ = "+g.Prefix+"rt.Version2OrElseRunGoGenerate\n\n"+generated)
}
