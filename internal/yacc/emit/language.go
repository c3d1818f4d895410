package emit

import (
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/emit/lexer"
	"github.com/letlang-go/letc/internal/yacc/emit/literal"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/language"
)

const module = "github.com/letlang-go/letc"

// writeLanguage returns the declaration of yyLanguage, a yyrt.Language, with its lexer
// and its automaton, and also the kinds of node. For a grammar with actions, recorded tells
// by rule which reductions they need. Mistakes in the grammar are an error of type diag.List.
func writeLanguage(a *automaton.Automaton, recorded []bool, opts Options) (runtime string, nodeNames []string, err error) {
	l, mistakes := language.Of(a)
	if l == nil {
		return "", nil, mistakes
	}
	g := a.Grammar
	if !g.IsTree {
		l.Parser.Records, l.Names = true, flat.Names{}
		for rule, isRecorded := range recorded {
			l.Parser.Shapes[rule] = lr.Shape{}
			if isRecorded {
				l.Parser.Shapes[rule].Node = 1
			}
		}
	}
	l.MaxDepth = opts.MaxDepth
	asCode := isWorthCoding(a)
	c := &code{prefix: g.Prefix}
	c.line("var $$Language = %s\n", literal.Of(literal.Writer{Runtime: g.Prefix + "rt", Fields: references(g, asCode)}, l))
	if asCode {
		writeAutomaton(c, a, &l.Parser)
	}
	if g.Lexer != nil {
		scanner, err := lexer.Write(lexer.Spec(g), g.Prefix)
		if err != nil {
			return "", nil, err
		}
		c.Write(scanner)
	}
	return c.String(), l.Names.Nodes, nil
}

// references returns the fields of a language that name other declarations.
func references(g *grammar.Grammar, asCode bool) map[string]string {
	fields := map[string]string{}
	if asCode {
		fields["Parser.Code"] = g.Prefix + "Build"
	}
	if own := g.Lexer; own != nil {
		fields["Language.Lexer"] = "&" + g.Prefix + "LexerSpec"
		fields["Language.Tokens"], fields["Language.Filter"] = own.Func, own.Filter
		if own.Func == "" {
			fields["Language.Scan"] = g.Prefix + "Scan"
		}
	}
	return fields
}
