package emit

import (
	"fmt"

	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/gofile"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// Tree returns the Go file of a tree grammar. Mistakes in the grammar are an
// error of type diag.List.
func Tree(file *syntax.File, a *automaton.Automaton, opts Options) ([]byte, error) {
	g := a.Grammar
	return assemble(g, opts, func(_ *gofile.File, declared *scope) (public, private string, err error) {
		runtime, nodeNames, err := writeLanguage(a, nil, opts)
		if err != nil {
			return "", "", err
		}
		var entryPoints []string
		for i := range g.Starts {
			entryPoints = append(entryPoints, declareEntryPoint(g, i, declared))
		}
		front, rest := &code{prefix: g.Prefix}, &code{prefix: g.Prefix}
		if g.Lexer == nil || g.Lexer.Func != "" || g.Lexer.Filter != "" {
			writeTokenCodes(rest, g, declared)
		}
		writeViews(rest, file, g, nodeNames, declared)
		writeEntryPoints(front, g, entryPoints, declared) // last, since a name from the grammar takes precedence over ParseWith
		return front.String() + rest.String(), runtime, nil
	})
}

func writeEntryPoints(c *code, g *grammar.Grammar, names []string, declared *scope) {
	params, tokens, what := "", "nil", "a file"
	if g.Lexer == nil {
		params, tokens, what = fmt.Sprintf(", tokens %siter.Seq[%[1]slalr.Token]", c.prefix), "tokens", "a file's tokens"
	}
	for i, name := range names {
		c.line("// %s parses %s by the rule %q. It always returns a tree, which after", name, what, g.Starts[i].Symbol)
		c.line("// errors is that of the repaired text. It is safe for concurrent use.")
		c.line("func %s(file *$$source.File%s) (*$$tree.Tree, $$diag.List) {", name, params)
		c.line("return $$Language.Parse(file, %d, %s, $$parse.Options{})\n}\n", i, tokens)
		if declared.offer(name + "With") {
			c.line("// %sWith is like [%[1]s], with options.", name)
			c.line("func %sWith(file *$$source.File%s, opts $$parse.Options) (*$$tree.Tree, $$diag.List) {", name, params)
			c.line("return $$Language.Parse(file, %d, %s, opts)\n}\n", i, tokens)
		}
	}
}

// declareEntryPoint takes the name of the function for a start symbol, and returns it.
func declareEntryPoint(g *grammar.Grammar, start int, declared *scope) string {
	s, name := g.Starts[start].Symbol, "Parse"
	if start == 0 {
		declared.reserve(name, "the parser's entry point")
	} else {
		name = declared.declare(name+Exported(s.String()), "the entry point for `"+s.String()+"`", s.Span)
	}
	return name
}

func writeTokenCodes(c *code, g *grammar.Grammar, declared *scope) {
	c.line("// The codes of the named tokens. That of a character is the character.")
	c.line("const (")
	for _, token := range g.Tokens[grammar.UnknownToken:] {
		if !token.IsLiteral() && token.Helper == grammar.NoHelper {
			c.line("%s = %d", declared.declare(token.Name, "the token `"+token.String()+"`", token.Span), token.Code)
		}
	}
	c.line(")\n")
}
