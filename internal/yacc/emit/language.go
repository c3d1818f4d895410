package emit

import (
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/emit/lexer"
	"github.com/letlang-go/letc/internal/yacc/language"
)

const module = "github.com/letlang-go/letc"

// writeLanguage returns the declaration of yyLanguage, a yyrt.Language, with its
// lexer and its automaton. For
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
	c.line("Codes: []int32%s,", numbers(l.Codes))
	if l.Rules != nil {
		c.line("Rules: []string%s,", texts(l.Rules))
	}
	c.line("Starts: []$$rt.Start{")
	for _, start := range l.Starts {
		c.line("{Token: %d, Root: %d, Wrapped: %t, Unended: %t},", start.Token, start.Root, start.Wrapped, start.Unended)
	}
	c.line("},")
	writeRepair(c, &l.Repair)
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

func writeRepair(c *code, r *front.Repair) {
	c.line("Repair: $$rt.Repair{")
	c.line("Tokens: []string%s,", texts(r.Tokens))
	c.line("Displays: []string%s,", texts(r.Displays))
	c.line("Nonterminals: []string%s,", texts(r.Nonterminals))
	if len(r.Messages) > 0 {
		c.line("Messages: []$$rt.Message{")
		for _, m := range r.Messages {
			c.line("{Input: %q, Text: %q},", m.Input, m.Text)
		}
		c.line("},")
	}
	if len(r.Mistakes) > 0 {
		c.line("Mistakes: []$$rt.Mistake{")
		for _, m := range r.Mistakes {
			c.line("{Wrong: %q, Right: %q, Message: %q},", m.Wrong, m.Right, m.Message)
		}
		c.line("},")
	}
	if len(r.Examples) > 0 {
		c.line("Examples: []string%s,", texts(r.Examples))
	}
	c.line("},")
}
