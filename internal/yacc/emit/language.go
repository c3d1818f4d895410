package emit

import (
	"maps"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/emit/lexer"
	"github.com/letlang-go/letc/internal/yacc/language"
	"github.com/letlang-go/letc/lalr"
)

const module = "github.com/letlang-go/letc"

// writeLanguage returns the declaration of yyLanguage, a yyrt.Language, with its
// lexer and its automaton. It refers to yyTables, which the caller declares. For
// a grammar with actions, recorded tells by rule which reductions they need.
// Mistakes in the grammar are an error of type diag.List.
func writeLanguage(a *automaton.Automaton, recorded []bool, opts Options) (string, error) {
	l, mistakes := language.Of(a)
	if l == nil {
		return "", mistakes
	}
	g := a.Grammar
	if !g.IsTree {
		l.Parser.Records = true
		for rule, isRecorded := range recorded {
			l.Parser.Shapes[rule] = lr.Shape{}
			if isRecorded {
				l.Parser.Shapes[rule].Node = 1
			}
		}
	}
	c := &code{prefix: g.Prefix}
	c.line("var $$Language = $$rt.Language{")
	asCode := isWorthCoding(a)
	writeParser(c, &l.Parser, asCode)
	writeDescription(c, l)
	if opts.MaxDepth > 0 {
		c.line("MaxDepth: %d,", opts.MaxDepth)
	}
	if g.Lexer != nil {
		c.line("Lexer: &$$LexerSpec,")
		if g.Lexer.Func != "" {
			c.line("Tokens: %s,", g.Lexer.Func)
		} else {
			c.line("Scan: $$Scan,")
		}
		if g.Lexer.Filter != "" {
			c.line("Filter: %s,", g.Lexer.Filter)
		}
	}
	c.line("}\n")
	if asCode {
		writeAutomaton(c, a, &l.Parser)
	}
	if g.Lexer != nil {
		spec, mistakes := lexer.Spec(g)
		if mistakes.HasErrors() {
			return "", mistakes
		}
		scanner, err := lexer.Write(spec, g.Prefix)
		if err != nil {
			return "", err
		}
		c.Write(scanner)
	}
	return c.String(), nil
}

// writeDescription writes the fields of a language that are plain data.
func writeDescription(c *code, l *front.Language) {
	c.line("Tables: $$Tables,")
	c.line("Codes: []int32%s,", numbers(l.Codes))
	if l.Rules != nil {
		c.line("Rules: []string%s,", texts(l.Rules))
	}
	c.line("Starts: []$$rt.Start{")
	for _, start := range l.Starts {
		c.line("{Token: %d, Root: %d, Wrapped: %t, Unended: %t},", start.Token, start.Root, start.Wrapped, start.Unended)
	}
	c.line("},")
	if len(l.Messages) > 0 {
		c.line("Messages: []$$lalr.Message{")
		for _, m := range l.Messages {
			c.line("{Input: %q, Text: %q},", m.Input, m.Text)
		}
		c.line("},")
	}
	if l.Parser.Records {
		return
	}
	c.line("Names: $$rt.Names{")
	c.line("Nodes: []string%s,", texts(l.Names.Nodes))
	c.line("Tokens: []string%s,", texts(l.Names.Tokens))
	c.line("Fields: []string%s,", texts(l.Names.Fields))
	c.line("Rights: []int32%s,", numbers(l.Names.Rights))
	c.line("Layout: []uint16%s,\n},", numbers(l.Names.Layout))
}

// writeTables declares yyTables for a parser that goyacc has no part in.
func writeTables(c *code, t lalr.Tables) {
	c.line("func $$Tables() $$lalr.Tables {\ntables := $$Packed")
	c.line("tables.Names = map[int]string{")
	for _, code := range slices.Sorted(maps.Keys(t.Names)) {
		c.line("%d: %q,", code, t.Names[code])
	}
	c.line("}\nreturn tables\n}\n")

	c.line("var $$Packed = $$lalr.Tables{")
	arrays := [][]int32{t.Exca, t.Act, t.Pact, t.Pgo, t.R1, t.R2, t.Chk, t.Def, t.Tok1, t.Tok2, t.Tok3}
	for i, name := range strings.Fields("Exca Act Pact Pgo R1 R2 Chk Def Tok1 Tok2 Tok3") {
		c.line("%s: []int32%s,", name, numbers(arrays[i]))
	}
	c.line("Flag: %d,", t.Flag)
	c.line("Toknames: []string%s,", texts(t.Toknames))
	c.line("Nonterminals: []string%s,\n}\n", texts(t.Nonterminals))
}
