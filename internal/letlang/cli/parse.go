package cli

import (
	"errors"
	"os"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/gen"
	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
)

type parseCmd struct {
	Format  string `enum:"tree,sexpr,json,dot" default:"tree" placeholder:"FORMAT" help:"tree (for people, the default), sexpr, json, or dot (for Graphviz)."`
	Partial bool   `help:"Print the tree of a file with errors too, as the parser mended it."`
	Types   bool   `help:"Check the program too, and show each node's type. Works with tree and json."`
	includes
	errorFormat
	Paths []string `arg:"" name:"path" help:"Files, folders, or - for standard input."`
}

func (c *parseCmd) Run(s *session) error {
	s.format = c.ErrorFormat
	if c.Types {
		return c.writeTyped(s)
	}
	return s.eachInput(c.Paths, func(path string, src []byte) func() error {
		unit, err := gen.Parse(files.Name(path), src)
		return func() error {
			defer s.report(err)
			if err != nil && !c.Partial {
				return nil
			}
			return c.write(unit)
		}
	})
}

func (c *parseCmd) write(unit *ast.Unit) error {
	switch c.Format {
	case "sexpr":
		return ast.WriteSexpr(os.Stdout, unit)
	case "json":
		return ast.WriteJSON(os.Stdout, unit)
	case "dot":
		return ast.WriteDOT(os.Stdout, unit)
	}
	return ast.WriteTree(os.Stdout, unit, nil)
}

func (c *parseCmd) writeTyped(s *session) error {
	if c.Format != "tree" && c.Format != "json" {
		return errors.New("--types works only with --format tree or json")
	}
	program := s.check(s.expand(c.Paths), c.includes, check.Options{Allow: check.WarningCodes()})
	defer s.report(program.Diagnostics)
	for _, m := range program.Roots {
		if m.Broken && !c.Partial || m.Err != nil {
			continue
		}
		if err := c.writeModule(m); err != nil {
			return err
		}
	}
	return nil
}

func (c *parseCmd) writeModule(m *check.Module) error {
	if c.Format == "tree" {
		return ast.WriteTree(os.Stdout, m.Unit, m.Annotation)
	}
	return ast.WriteTypedJSON(os.Stdout, m.Unit, func(n ast.Node) string {
		if t := m.KnownType(n); t != nil {
			return t.String()
		}
		return ""
	})
}
