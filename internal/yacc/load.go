package yacc

import (
	"github.com/letlang-go/letc/internal/yacc/conflict"
	"github.com/letlang-go/letc/internal/yacc/expand"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

// textFlags is embedded in each subcommand that reads a grammar.
type textFlags struct {
	Grammar     string `arg:"" help:"The .y file."`
	ErrorFormat string `enum:"text,short,json" default:"text" placeholder:"FORMAT" help:"How to print errors: text, short or json."`
}

// read reads and expands a grammar, which may have conflicts. After any other
// mistake it reports that, and the grammar is nil.
func (s *session) read(f textFlags) (*syntax.File, *grammar.Grammar) {
	file, err := source.ReadFile(f.Grammar)
	if err != nil {
		s.fail(err)
		return nil, nil
	}
	written, found := syntax.Parse(file)
	var g *grammar.Grammar
	if !found.HasErrors() {
		g, found = expand.Grammar(written, "yy")
	}
	if g == nil {
		found.Sort()
		s.report(found.Trim(), f.ErrorFormat)
	}
	return written, g
}

// grammarFlags is embedded in each subcommand that parses with a grammar.
type grammarFlags struct {
	textFlags
	findingFlags
}

// findingFlags say which of a grammar's faults count.
type findingFlags struct {
	AllowConflicts bool     `help:"Settle conflicts as goyacc does, in place of failing."`
	AllConflicts   bool     `help:"Explain every conflict, and not only the first few."`
	Nowarn         []string `placeholder:"CODE" help:"Leave out the warnings with this code."`
}

func (f findingFlags) options() workbench.Options {
	return workbench.Options{Conflicts: conflict.Options{All: f.AllConflicts, Allow: f.AllowConflicts}, NoWarn: f.Nowarn}
}

// load loads a grammar, and finds the index of a start symbol, or for "" of the first. It reports
// what is wrong with either, and returns nil unless the grammar can parse from there.
func (s *session) load(f grammarFlags, symbol string) (_ *workbench.Bench, start int) {
	file, err := source.ReadFile(f.Grammar)
	if err != nil {
		s.fail(err)
		return nil, 0
	}
	b, found := workbench.Load(file, f.options())
	s.report(found, f.ErrorFormat)
	if b.Language == nil {
		return nil, 0
	}
	if start, err = b.Start(symbol); err != nil {
		s.fail(err)
		return nil, 0
	}
	return b, start
}
