// Package symbols resolves the names and literals of a grammar, and takes what declarations say about them.
package symbols

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// A Table makes the symbols of a grammar, each at its first mention.
type Table struct {
	TokenNames map[string]bool          // those that some declaration makes a token
	RuleNames  map[string]bool          // those that have rules, with parameters or without
	Used       map[*grammar.Symbol]bool // it has some use, so there is no warning
	InRules    map[*grammar.Symbol]bool // a rule has it, or a guard tests for it
	Tags       []Tag                    // in the order declared

	g        *grammar.Grammar
	log      *report.Log
	nextCode int
	levels   int                        // of precedence, so far
	taken    map[string]int             // names in use, and how often each was wanted for a helper
	spelt    map[string]bool            // the names and literals that rules mention, as they spell them
	literals map[string]*grammar.Symbol // of the grammar's own lexer, by literalKey
	aliases  map[string]string          // the name of the token for each display name, if the lexer is not the grammar's own
	displays []syntax.Entry             // those that give a token its display name
}

// A Tag is a type that a declaration gives to a symbol.
type Tag struct {
	Symbol *grammar.Symbol
	Word   syntax.Word
	At     source.Span // where the declaration names the symbol
}

// NewTable returns a table that adds symbols to g.
func NewTable(g *grammar.Grammar, written *syntax.File, log *report.Log) *Table {
	t := &Table{
		TokenNames: map[string]bool{}, Used: map[*grammar.Symbol]bool{}, InRules: map[*grammar.Symbol]bool{},
		g: g, log: log, RuleNames: map[string]bool{}, taken: map[string]int{}, spelt: map[string]bool{},
		literals: map[string]*grammar.Symbol{}, aliases: map[string]string{},
	}
	t.predefine(written)
	return t
}

// predefine makes the symbols that every grammar has, and notes the author's names.
func (t *Table) predefine(written *syntax.File) {
	t.NewToken("$end", source.Span{})
	t.nextCode = grammar.FirstCode
	t.NewToken("error", source.Span{})
	t.NewToken("$unk", source.Span{})
	t.g.Rules = []*grammar.Rule{{Left: t.NewNonterminal("$accept", source.Span{})}}

	for _, top := range written.Decls {
		for _, d := range slices.Concat([]*syntax.Decl{top}, top.Body) {
			keyword := d.Keyword.Text
			for i, entry := range d.Entries {
				t.taken[entry.Name.Text] = 1
				if keyword != "%type" && keyword != "%nterm" && keyword != "%pattern" {
					t.TokenNames[entry.Name.Text] = true
				}
				if keyword == "%token" && t.g.Lexer == nil {
					if next := d.Entries[min(i+1, len(d.Entries)-1)].Name; entry.Name.Text[0] == '\'' && isLongString(next) {
						entry.Display = next // as in %token '+' "plus"
					}
					t.noteAlias(entry)
				}
			}
		}
	}
	for _, rule := range written.Rules {
		t.taken[rule.Name.Text] = 1
		t.RuleNames[rule.Name.Text] = true
		for _, a := range rule.Alternatives {
			a.Walk(func(item *syntax.Item) {
				t.taken[item.Name.Text] = 1
				t.spelt[item.Name.Text] = true
			})
		}
	}
}

// noteAlias lets a display name be used above its declaration, and a token with the code 0 stand for the end, as in bison.
func (t *Table) noteAlias(entry syntax.Entry) {
	if !entry.Display.IsZero() {
		t.aliases[entry.Display.Text] = cmp.Or(t.aliases[entry.Display.Text], entry.Name.Text)
	}
	if entry.Number.Text == "0" && t.g.Names[entry.Name.Text] == nil {
		t.log.Go.Errorf(entry.Name.Span, grammar.Miscompile, "`%s` has the code 0, which is that of the end of the input", entry.Name.Text).Hint =
			"remove the token, and have the lexer return 0"
		t.g.Names[entry.Name.Text] = t.g.Tokens[grammar.EndToken-1]
	}
}

func isLongString(word syntax.Word) bool {
	text, _ := strconv.Unquote(word.Text)
	return utf8.RuneCountInString(text) > 1
}

// bisonTokens holds bison's names for the tokens that every grammar has.
var bisonTokens = map[string]int{"YYEOF": grammar.EndToken, "YYerror": grammar.ErrorToken, "YYUNDEF": grammar.UnknownToken}

// IsDefined reports whether the file declares a token, or has a rule, with a name.
func (t *Table) IsDefined(name string) bool { return t.TokenNames[name] || t.RuleNames[name] }

// NewNonterminal adds a nonterminal to the grammar.
func (t *Table) NewNonterminal(name string, span source.Span) *grammar.Symbol {
	s := &grammar.Symbol{Name: name, Span: span, Number: len(t.g.Nonterminals)}
	t.g.Names[name] = s
	t.g.Nonterminals = append(t.g.Nonterminals, s)
	return s
}

// NewToken adds a token to the grammar. A named token gets the next code; the caller sets that of a character.
func (t *Table) NewToken(name string, span source.Span) *grammar.Symbol {
	s := &grammar.Symbol{Name: name, Span: span, IsToken: true, Number: len(t.g.Tokens) + 1}
	t.g.Names[name] = s
	t.g.Tokens = append(t.g.Tokens, s)
	if !s.IsLiteral() {
		s.Code = t.nextCode
		t.nextCode++
	}
	return s
}

// NewHelper makes a nonterminal, with a name like the one wanted.
func (t *Table) NewHelper(name, written string, why grammar.Helper, span source.Span) *grammar.Symbol {
	if '0' <= name[0] && name[0] <= '9' { // as that of '0'* would start
		name = "_" + name
	}
	s := t.NewNonterminal(t.FreshName(name), span)
	s.Written, s.Helper = written, why
	return s
}

// FreshName returns a name that no symbol has.
func (t *Table) FreshName(wanted string) string {
	const maxLength = 48
	wanted = fmt.Sprintf("%.*s", maxLength, wanted)
	name := wanted
	for t.taken[name] > 0 {
		t.taken[wanted]++
		name = fmt.Sprint(wanted, "_", t.taken[wanted])
	}
	t.taken[name] = 1
	return name
}

// Lookup returns the symbol that a word names, and makes it at its first mention.
func (t *Table) Lookup(word syntax.Word) *grammar.Symbol {
	s := t.g.Names[word.Text]
	if word.Text == "$end" {
		t.log.Errorf(word.Span, "syntax", "a rule cannot hold `$end`, which goyacc never shifts").Hint = "the start rule must reach the end of the input anyway"
		return t.g.Tokens[grammar.UnknownToken-1]
	}
	isFree := t.TokenNames[word.Text] && !t.g.IsTree && !strings.HasPrefix(word.Text, "$$") // goyacc takes it, and makes no constant
	if word.Text[0] == '$' && (s == nil && !isFree || word.Text == "$accept") {
		t.log.Errorf(word.Span, "syntax", "a name cannot start with `$`")
		return t.g.Tokens[grammar.UnknownToken-1]
	}
	if s == nil && !word.IsQuoted() && strings.Contains(word.Text, "-") {
		t.log.Go.Errorf(word.Span, "name", "a name cannot hold `-`").Hint = "write `" + strings.ReplaceAll(word.Text, "-", "_") + "`"
	}
	switch {
	case s != nil:
		return s
	case t.aliases[word.Text] != "":
		return t.Lookup(syntax.Word{Text: t.aliases[word.Text], Span: word.Span})
	case word.IsQuoted():
		return t.literal(word)
	case bisonTokens[word.Text] > 0 && !t.IsDefined(word.Text):
		t.log.Go.Errorf(word.Span, "bison", "letyacc has no `%s`", word.Text).Hint = "the start rule must reach the end of the input anyway, and recovery uses the token `error`"
		return t.g.Tokens[bisonTokens[word.Text]-1]
	case t.TokenNames[word.Text]:
		return t.NewToken(word.Text, word.Span)
	}
	return t.NewNonterminal(word.Text, word.Span)
}

// Renumber orders the nonterminals as goyacc will meet them in the plain
// grammar: those that are declared, and then the rest as rules mention them.
func (t *Table) Renumber() {
	var order []*grammar.Symbol
	placed := map[*grammar.Symbol]bool{}
	place := func(s *grammar.Symbol) {
		if !s.IsToken && !placed[s] {
			placed[s], s.Number = true, len(order)
			order = append(order, s)
		}
	}
	for i, s := range t.g.Nonterminals {
		if i == 0 || s.Tag != "" && s.Rules != nil || s.InStart {
			place(s)
		}
	}
	place(t.g.Start())
	for _, rule := range t.g.Rules {
		if !strings.HasPrefix(rule.Left.Name, "$$") {
			place(rule.Left)
		}
		for _, s := range rule.Right {
			place(s)
		}
	}
	t.g.Nonterminals = order
}
