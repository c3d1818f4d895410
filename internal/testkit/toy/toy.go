// Package toy is a small language on which package lalr is tested and shown. Its
// parser is plain goyacc output, and its grammar has an error rule of its own.
package toy

//go:generate go tool goyacc -l -v "" -o parser.go toy.y

import (
	"strconv"
	"strings"

	plexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/letlang-go/letc/lalr"
	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

// Tables returns the parser's tables.
func Tables() lalr.Tables {
	return lalr.Tables{
		Exca: lalr.Ints(yyExca[:]), Act: lalr.Ints(yyAct[:]), Pact: lalr.Ints(yyPact[:]), Pgo: lalr.Ints(yyPgo[:]),
		R1: lalr.Ints(yyR1[:]), R2: lalr.Ints(yyR2[:]), Chk: lalr.Ints(yyChk[:]), Def: lalr.Ints(yyDef[:]),
		Tok1: lalr.Ints(yyTok1[:]), Tok2: lalr.Ints(yyTok2[:]), Tok3: lalr.Ints(yyTok3[:]),
		Flag: yyFlag, Toknames: yyToknames[:],
	}
}

// Rules returns the lexer's rules.
func Rules() []plexer.SimpleRule {
	return []plexer.SimpleRule{
		{Name: "Name", Pattern: `[a-z]+`},
		{Name: "Number", Pattern: `[0-9]+`},
		{Name: "String", Pattern: `"[^"\n]*"`},
		{Name: "While", Pattern: `while`},
		{Name: "LessEqual", Pattern: `<=`},
		{Name: "Punct", Pattern: `[-+*<=,;(){}\[\]]`},
		{Name: "blank", Pattern: `\s+|#.*`},
	}
}

// Options returns the lexer, and the words for messages.
func Options() lalr.Options {
	def, err := scan.Compile(Rules())
	if err != nil {
		panic(err)
	}
	operand := []int{NAME, NUMBER, STRING, '(', '[', '-'}
	return lalr.Options{
		Scanner: def,
		Names:   map[int]string{NAME: "a name", NUMBER: "a number", STRING: "a string", LET: "let", IF: "if", ELSE: "else", LE: "<="},
		Groups: []lalr.Group{
			{Name: "a statement", Tokens: append([]int{LET, IF, WHILE}, operand...)},
			{Name: "an expression", Tokens: operand},
			{Name: "an operator", Tokens: []int{'+', '-', '*'}, Also: []int{'<', LE, '('}, Minor: true},
		},
	}
}

// Run runs the generated parser, and returns the tree as an s-expression.
func Run(in *lalr.Input) string {
	p := &parser{Input: in}
	yyParse(p)
	return p.tree
}

type parser struct {
	*lalr.Input
	tree string
}

func (p *parser) Lex(lval *yySymType) int {
	tok := p.Next()
	lval.span, lval.text = tok.Span, p.Text(tok.Span)
	return tok.Code
}

func finish(lex yyLexer, tree string) {
	if p, ok := lex.(*parser); ok {
		p.tree = tree
	}
}

func checkNumber(lex yyLexer, text string, span source.Span) {
	p, ok := lex.(*parser)
	if _, err := strconv.ParseInt(text, 10, 32); ok && err != nil {
		p.Errorf(span, "range", "%s is too large", text)
	}
}

// checkString reports as older grammars do, through Error.
func checkString(lex yyLexer, text string) {
	if strings.Contains(text, `\`) {
		lex.Error("a string has no escapes")
	}
}

func node(parts ...string) string { return "(" + strings.TrimSpace(strings.Join(parts, " ")) + ")" }

// FirstError returns the index of the code at which the generated parser fails,
// or -1 if it accepts them all. No part of package lalr is involved.
func FirstError(codes []int) int {
	p := &probe{codes: codes, at: -1, failed: -1}
	yyParse(p)
	return p.failed
}

type probe struct {
	codes      []int
	at, failed int
}

func (p *probe) Lex(*yySymType) int {
	p.at++
	if p.at < len(p.codes) {
		return p.codes[p.at]
	}
	return 0
}

func (p *probe) Error(string) {
	if p.failed < 0 {
		p.failed = p.at
	}
}
