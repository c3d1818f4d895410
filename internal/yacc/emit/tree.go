package emit

import (
	"fmt"
	"go/types"

	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/language"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// Tree returns the Go file of a tree grammar. Mistakes in the grammar are an
// error of type diag.List.
func Tree(file *syntax.File, a *automaton.Automaton, opts Options) ([]byte, error) {
	g := a.Grammar
	runtime, err := writeLanguage(a, nil, opts)
	if err != nil {
		return nil, err
	}
	c, declared := &code{prefix: g.Prefix}, newScope(g.File)
	reserveGoNames(g, declared)
	writeEntryPoints(c, g, declared)
	if g.Lexer == nil || g.Lexer.Func != "" || g.Lexer.Filter != "" {
		writeTokenCodes(c, g, declared)
	}
	l, _ := language.Of(a) // its mistakes were writeLanguage's too
	writeViews(c, file, g, l.Names.Nodes, declared)
	if declared.errors.HasErrors() {
		return nil, *declared.errors
	}
	c.WriteString(runtime)
	writeTables(c, a.Tables())
	return assemble(file, g, c.String(), opts)
}

// reserveGoNames keeps the grammar's names off those that the generated file needs.
func reserveGoNames(g *grammar.Grammar, declared *scope) {
	for _, name := range append(types.Universe.Names(), "_", "init", "main") {
		declared.reserve(name, "a name of Go's own")
	}
	for _, name := range []string{"Build", "Language", "LexerSpec", "Packed", "Scan", "Tables", "diag", "iter", "lalr", "rt", "source", "tree"} {
		declared.reserve(g.Prefix+name, "a part of the parser")
	}
}

func writeEntryPoints(c *code, g *grammar.Grammar, declared *scope) {
	params, tokens, what := "", "nil", "a file"
	if g.Lexer == nil {
		params, tokens, what = fmt.Sprintf(", tokens %siter.Seq[%[1]slalr.Token]", c.prefix), "tokens", "a file's tokens"
	}
	for i, start := range g.Starts {
		name := declareEntryPoint(g, i, declared)
		c.line("// %s parses %s by the rule %q. It always returns a tree, which after", name, what, start.Symbol)
		c.line("// errors is that of the repaired text. It is safe for concurrent use.")
		c.line("func %s(file *$$source.File%s) (*$$tree.Tree, $$diag.List) {", name, params)
		c.line("return $$Language.Parse(file, %d, %s)\n}\n", i, tokens)
	}
}

// declareEntryPoint takes the names of the function for a start symbol and of its twin with options, and returns the first.
func declareEntryPoint(g *grammar.Grammar, start int, declared *scope) string {
	s, name := g.Starts[start].Symbol, "Parse"
	if start == 0 {
		declared.reserve(name, "the parser's entry point")
	} else {
		name = declared.declare(name+Exported(s.String()), "the entry point for `"+s.String()+"`", s.Span)
	}
	declared.reserve(name+"With", "the entry point with options for `"+s.String()+"`")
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
