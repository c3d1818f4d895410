package expand

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

type symbolTable struct {
	nextCode   int
	tokenNames map[string]bool            // those that some declaration makes a token
	taken      map[string]int             // names in use, and how often each was wanted for a helper
	inRules    map[string]bool            // the names and literals that rules mention, as spelt
	literals   map[string]*grammar.Symbol // of the grammar's own lexer, by literalKey
	used       map[*grammar.Symbol]bool   // a rule has it, or takes its precedence
}

// predefine makes the symbols that every grammar has, and notes the author's names.
func (e *expander) predefine() {
	e.symbolTable = symbolTable{
		tokenNames: map[string]bool{},
		taken:      map[string]int{},
		inRules:    map[string]bool{},
		literals:   map[string]*grammar.Symbol{},
		used:       map[*grammar.Symbol]bool{},
	}
	e.newToken("$end", source.Span{})
	e.nextCode = grammar.FirstCode
	e.newToken("error", source.Span{})
	e.newToken("$unk", source.Span{})
	e.Rules = []*grammar.Rule{{Left: e.newNonterminal("$accept", source.Span{})}}

	for _, top := range e.written.Decls {
		for _, d := range slices.Concat([]*syntax.Decl{top}, top.Body) {
			keyword := d.Keyword.Text
			for _, entry := range d.Entries {
				e.taken[entry.Name.Text] = 1
				if keyword != "%type" && keyword != "%nterm" && keyword != "%pattern" {
					e.tokenNames[entry.Name.Text] = true
				}
			}
		}
	}
	for _, rule := range e.written.Rules {
		e.taken[rule.Name.Text] = 1
		for _, a := range rule.Alternatives {
			a.Walk(func(item *syntax.Item) {
				e.taken[item.Name.Text] = 1
				e.inRules[item.Name.Text] = true
			})
		}
	}
}

func (e *expander) newNonterminal(name string, span source.Span) *grammar.Symbol {
	s := &grammar.Symbol{Name: name, Span: span, Number: len(e.Nonterminals)}
	e.Names[name] = s
	e.Nonterminals = append(e.Nonterminals, s)
	return s
}

// newToken makes a token. The caller gives one in quotes its code.
func (e *expander) newToken(name string, span source.Span) *grammar.Symbol {
	s := &grammar.Symbol{Name: name, Span: span, IsToken: true, Number: len(e.Tokens) + 1}
	e.Names[name] = s
	e.Tokens = append(e.Tokens, s)
	if !s.IsLiteral() {
		s.Code = e.nextCode
		e.nextCode++
	}
	return s
}

// newHelper makes a nonterminal, with a name like the one wanted.
func (e *expander) newHelper(name, written string, why grammar.Helper, span source.Span) *grammar.Symbol {
	if '0' <= name[0] && name[0] <= '9' { // as that of '0'* would start
		name = "_" + name
	}
	s := e.newNonterminal(e.freshName(name), span)
	s.Written, s.Helper = written, why
	return s
}

// freshName returns a name that no symbol has.
func (e *expander) freshName(wanted string) string {
	const maxLength = 48
	wanted = fmt.Sprintf("%.*s", maxLength, wanted)
	name := wanted
	for e.taken[name] > 0 {
		e.taken[wanted]++
		name = fmt.Sprint(wanted, "_", e.taken[wanted])
	}
	e.taken[name] = 1
	return name
}

// symbol returns the symbol that a word names, and makes it at its first mention.
func (e *expander) symbol(word syntax.Word) *grammar.Symbol {
	s := e.Names[word.Text]
	if word.Text == "$end" {
		e.errorf(word.Span, "syntax", "a rule cannot hold `$end`, which goyacc never shifts").Hint = "the start rule must reach the end of the input anyway"
		return e.Tokens[grammar.UnknownToken-1]
	}
	isFree := e.tokenNames[word.Text] && !e.IsTree && !strings.HasPrefix(word.Text, "$$") // goyacc takes it, and makes no constant
	if word.Text[0] == '$' && (s == nil && !isFree || word.Text == "$accept") {
		e.errorf(word.Span, "syntax", "a name cannot start with `$`")
		return e.Tokens[grammar.UnknownToken-1]
	}
	switch {
	case s != nil:
		return s
	case word.IsQuoted():
		return e.literal(word)
	case e.tokenNames[word.Text]:
		return e.newToken(word.Text, word.Span)
	}
	return e.newNonterminal(word.Text, word.Span)
}

// literal returns the token for a spelling in quotes that has not been seen.
func (e *expander) literal(word syntax.Word) *grammar.Symbol {
	text := e.unquote(word)
	s := e.literals[e.literalKey(text)]
	c, size := utf8.DecodeRuneInString(text)
	// The parser has its own uses for some characters as codes: 0 is the end of the input.
	needsCode := e.Lexer != nil && (c >= grammar.FirstCode || c == 0 && e.Lexer.Func == "")
	switch {
	case s != nil:
	case size == len(text) && !needsCode:
		s = e.newToken(word.Text, word.Span)
		s.Code = int(c)
	default:
		s = e.newToken(e.freshName(e.Prefix+"_"+spellOut(text)), word.Span)
		s.Written = word.Text
		if e.Lexer == nil {
			d := e.errorf(word.Span, "undefined", "no token has the display name %s", word.Text)
			d.Hint = "declare it first, as in `%token NAME " + strconv.Quote(text) + "`, or give the tokens patterns"
		}
	}
	if e.Lexer != nil && e.literals[e.literalKey(text)] == nil {
		s.Display = text
		e.literals[e.literalKey(text)] = s
	}
	e.Names[word.Text] = s
	return s
}

// literalKey is the same for all spellings that the lexer takes for one literal.
func (e *expander) literalKey(text string) string {
	if e.Lexer != nil && e.Lexer.NoCase {
		return strings.ToLower(text)
	}
	return text
}

// unquote returns the text of a literal, which is never empty.
func (e *expander) unquote(word syntax.Word) string {
	text, err := strconv.Unquote(grammar.LineEnds.Replace(word.Text))
	if err == nil && text != "" {
		return text
	}
	d := e.errorf(word.Span, "syntax", "%s is not a character in single quotes, or some text in double quotes, as Go writes them", word.Text)
	if inner := word.Text[1 : len(word.Text)-1]; len(inner) > 1 && !strings.ContainsAny(inner, `\"`) {
		d.Fix = diag.Replacement("use double quotes", word.Span, `"`+inner+`"`)
	}
	return word.Text
}

var markNames = map[rune]string{
	'!': "bang", '"': "quote", '#': "hash", '$': "dollar", '%': "percent", '&': "amp", '\'': "tick", '(': "lparen",
	')': "rparen", '*': "star", '+': "plus", ',': "comma", '-': "minus", '.': "dot", '/': "slash", ':': "colon",
	';': "semi", '<': "less", '=': "equal", '>': "greater", '?': "question", '@': "at", '[': "lbracket",
	'\\': "backslash", ']': "rbracket", '^': "caret", '`': "backtick", '{': "lbrace", '|': "bar", '}': "rbrace", '~': "tilde",
}

// spellOut writes a literal in letters, digits and underscores.
func spellOut(text string) string {
	var out strings.Builder
	for _, c := range text {
		switch {
		case unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_':
			out.WriteRune(c)
		case markNames[c] != "":
			out.WriteString("_" + markNames[c] + "_")
		default:
			fmt.Fprintf(&out, "_%X_", c)
		}
	}
	return strings.Trim(strings.ReplaceAll(out.String(), "__", "_"), "_")
}

// renumber orders the nonterminals as goyacc will meet them in the plain
// grammar: those that are declared, and then the rest as rules mention them.
func (e *expander) renumber() {
	var order []*grammar.Symbol
	placed := map[*grammar.Symbol]bool{}
	place := func(s *grammar.Symbol) {
		if !s.IsToken && !placed[s] {
			placed[s], s.Number = true, len(order)
			order = append(order, s)
		}
	}
	for i, s := range e.Nonterminals {
		if i == 0 || s.Tag != "" || s.InStart {
			place(s)
		}
	}
	place(e.Start())
	for _, rule := range e.Rules {
		if !strings.HasPrefix(rule.Left.Name, "$$") {
			place(rule.Left)
		}
		for _, s := range rule.Right {
			place(s)
		}
	}
	e.Nonterminals = order
}
