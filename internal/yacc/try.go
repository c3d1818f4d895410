package yacc

import (
	"bufio"

	"github.com/letlang-go/letc/internal/yacc/show"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

type tryCmd struct {
	grammarFlags
	Files   []string `arg:"" optional:"" name:"file" help:"The files to parse, or - for standard input. With none, only the grammar is checked."`
	Format  string   `enum:"tree,sexpr,json,dot,tokens,trace,forks,none" default:"tree" placeholder:"FORMAT" help:"tree (for people, the default), sexpr, json, dot (for Graphviz), tokens, trace (each move of the parser), forks (what each fork costs), or none."`
	Start   string   `placeholder:"RULE" help:"The entry point, among those of %start. The default is the first."`
	Partial bool     `help:"Print the tree of a file with errors too, as the parser mended it."`
}

func (c *tryCmd) Run(s *session) error {
	b, start := s.load(c.grammarFlags, c.Start)
	if b == nil {
		return nil
	}
	s.report(b.FilterWarnings(), c.ErrorFormat)
	out := bufio.NewWriter(s.stdout)
	for _, path := range c.Files {
		file, err := source.ReadFile(path)
		if err != nil {
			s.fail(err)
			continue
		}
		parsed := b.ParseWatchingForks(file, start)
		if len(parsed.Errors) == 0 || c.Partial || c.Format == "tokens" || c.Format == "trace" {
			c.write(out, b, parsed, start)
		}
		if err := out.Flush(); err != nil {
			return err
		}
		s.report(append(parsed.Ties, parsed.Errors...), c.ErrorFormat)
	}
	return nil
}

func (c *tryCmd) write(out *bufio.Writer, b *workbench.Bench, parsed workbench.ForkReport, start int) {
	switch t := parsed.Tree; c.Format {
	case "tree":
		show.Tree(out, t)
	case "sexpr":
		show.Sexpr(out, t)
	case "json":
		show.JSON(out, t)
	case "dot":
		show.DOT(out, t)
	case "tokens":
		show.Tokens(out, t)
	case "trace":
		show.Trace(out, b, t, start)
	case "forks":
		show.Forks(out, parsed)
	}
}
