// Package grammar is the model of a grammar in plain rules, with a map back to
// its source. Package expand makes one from a .y file.
//
// Symbols and rules are numbered as goyacc numbers those of [Grammar.Plain], so
// that its tables can be used with this model.
package grammar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// Names that the rewritten grammar uses for locations. The driver defines
// SpanVar, which takes the prefix, and imports SourcePackage.
const (
	SpanField     = "yyspan"       // the field of the %union that holds a symbol's span
	SpanVar       = "Span"         // @$
	SourcePackage = "__yysource__" // the local name of package source
)

// goyacc's numbers for the tokens that every grammar has.
const (
	EndToken = iota + 1
	ErrorToken
	UnknownToken
)

// A Grammar is a .y file that has been read without error.
type Grammar struct {
	File         *source.File
	Prefix       string    // of generated names: "yy", unless -p says otherwise
	Tokens       []*Symbol // Tokens[n-1] has Number n
	Nonterminals []*Symbol // by Number; the first is $accept
	Rules        []*Rule   // by Number; the first is $accept: start $end

	// Names holds each symbol by its name, and a token also by its display name in quotes.
	Names map[string]*Symbol

	ShiftReduce, ReduceReduce Allowance
	Locations                 bool     // it says %locations or %repair, uses @, or has its own lexer
	Repair                    bool     // it says %repair, or has its own lexer and actions
	ErrorExamples             []Code   // each %error, in goyacc's language
	NoWarn                    []string // the codes of warnings that %nowarn silences

	// NotGo says why no Go parser can be made of a grammar that is written for
	// bison, or whose code is in another language. All else works with it.
	NotGo       diag.List
	SplitStates bool // bison's lr.type asks for LR(1)

	Starts   []Start   // the entry points, the default first
	Package  string    // from %package, or else the package clause; or empty
	Lexer    *Lexer    // nil unless the grammar has its own
	IsTree   bool      // it builds a tree, and goyacc has no part in its parser
	Params   []Param   // from %parse-param
	Messages []Message // from %message
	Mistakes []Mistake // from %mistake
	Examples []Example // from %example

	UsesErrorf bool // an action calls yyErrorf
	UsesCover  bool // an action calls yyCover, for the span of a group

	GoCode   []source.Span // within each %{ %} and %code, and after the second %%
	Prologue []string      // the %{ %} blocks, in goyacc's language
	Union    []Code        // the fields of the %union, without braces; nil if it needs none
	Epilogue string        // from the second %%
}

// A Code is some text whose lines match those of the file from Span on.
type Code struct {
	Text string
	Span source.Span
}

// A Start is an entry point. With several, the symbol of the first rule is a
// helper, which has the rule "Token Symbol" for each.
type Start struct {
	Symbol *Symbol
	Token  *Symbol // what the parser must read first; nil if there is one entry point
}

// A Param is an argument of the parser, which its actions see.
type Param struct {
	Name, Type string
	Span       source.Span
}

// A Message gives the words for every error in the state where a wrong input fails.
type Message struct {
	Input, Text string
	Span        source.Span
}

// A Mistake is a habit that the language's users have, and its correction. Both
// are runs of tokens, with holes such as $X.
type Mistake struct {
	Wrong, Right string
	Text         string // the message; or empty
	Span         source.Span
}

// An Example is a correct input, from which the repair learns what is likely.
type Example struct {
	Text string
	Span source.Span
}

// An Allowance is the number of conflicts that %expect or %expect-rr declares.
type Allowance struct {
	Count int
	Span  source.Span // empty without the declaration
}

// A Symbol is a token or a nonterminal.
type Symbol struct {
	Name    string // as goyacc spells it: IDENT, '+', yy_let for "let", or $$7 for a mid-rule action
	Display string // its display name, unquoted; or empty
	Tag     string // its field of the %union; or empty
	Type    string // the Go type of that field, where that is known
	IsToken bool
	Number  int         // among the tokens, or among the nonterminals
	Code    int         // what the lexer returns for a token
	Span    source.Span // its first mention
	Rules   []*Rule     // a nonterminal's
	InStart bool        // a %start line names it, which counts as a mention

	Written    string     // the author's spelling, if it is not Name: "let", NAME* or pair(NAME, value)
	Helper     Helper     // why it exists, if the author did not write its rules
	Precedence Precedence // a token's
}

// String returns the symbol in the author's words.
func (s *Symbol) String() string { return cmp.Or(s.Written, s.Name) }

// Wording returns what a message about an input calls a nonterminal, or "" if none should name it.
func (s *Symbol) Wording() string {
	if s.Helper != NoHelper || s.Number == 0 {
		return ""
	}
	return cmp.Or(s.Display, s.String())
}

// A Helper says what a symbol was made for.
type Helper uint8

// The zero Helper is that of a symbol that the author wrote.
const (
	NoHelper   Helper = iota
	Repetition        // X*, X+ or list(X, sep)
	Instance          // a rule with parameters, given its arguments
	Overflow          // an option or a group that had too many forms to be written out
	MidRule           // an action within a rule
	Entry             // the choice among start symbols, and the tokens that make it
)

// A Precedence is a token's place among %left, %right, %nonassoc and %precedence.
type Precedence struct {
	Level int // from 1, the loosest; 0 for none
	Assoc Assoc
	Span  source.Span // of the token in that declaration
}

// An Assoc says what happens between two tokens of one level.
type Assoc uint8

// The zero Assoc is that of %precedence, which leaves such a conflict open.
const (
	NoAssoc Assoc = iota
	Left
	Right
	Nonassoc
)

// IsLiteral reports whether s is a token in quotes, such as '+' or "let".
func (s *Symbol) IsLiteral() bool { return isQuoted(s.String()) }

// IsAction reports whether s stands for a mid-rule action.
func (s *Symbol) IsAction() bool { return s.Helper == MidRule }

// A Rule is one alternative of a nonterminal. A mid-rule action is an empty
// rule of its own.
type Rule struct {
	Number int
	Left   *Symbol
	Right  []*Symbol
	Spans  []source.Span // of each symbol in Right
	Span   source.Span   // of them all; for an empty rule, of what opens it
	Action source.Span   // empty without one; for one that letyacc wrote, what it stands for
	Code   string        // the action in goyacc's language
	Values []*Symbol     // what the action knows as $1, $2 and so on

	// Prec gives the rule its precedence: the token after %prec, or else the
	// last in Right, even if that has none. It is nil if there is neither.
	Prec *Symbol

	Alternative source.Span // the written alternative that it is a form of; all its forms share it
	Node        string      // the kind of node that it makes in a tree; or empty
	Fields      []string    // the name of each symbol in Right, or empty; nil if none has one

	Guards []Guard // in the order written
	Forks  bool    // reducing it is tried beside any other move: see %fork and %glr-parser
	Dprec  int     // of two readings of one text as Left, the higher wins

	// Paths says where each symbol in Right was written: the index of its item,
	// then of the choice if that is a group, then of the item in that choice, and so on.
	Paths [][]int32
}

// A Guard tests the next token. Where it fails, its rule is not there.
type Guard struct {
	Before int       // the index in Right of the symbol after it; len(Right) at the end
	Not    []*Symbol // the tokens that fail
	Gaps   flat.Gap  // the gaps that pass
	Span   source.Span
}

// GapGuards holds the gaps that pass each guard that tests them.
var GapGuards = map[string]flat.Gap{"%sameline": flat.Touching | flat.Spaced, "%touching": flat.Touching}

// PlainestGap chooses the gap to write in a generated text: a space, if that is among the gaps.
func PlainestGap(gaps flat.Gap) flat.Gap {
	if gaps&flat.Spaced != 0 || gaps == 0 {
		return flat.Spaced
	}
	return gaps & -gaps
}

// String returns the guard as it is written.
func (g Guard) String() string {
	for keyword, gaps := range GapGuards {
		switch g.Gaps {
		case gaps:
			return keyword
		case flat.AnyGap &^ gaps:
			return "!" + keyword
		}
	}
	if len(g.Not) > 1 && g.Not[1].Number == UnknownToken { // every token but the end
		return "YYEOF"
	}
	var tokens []string
	for _, s := range g.Not {
		tokens = append(tokens, s.String())
	}
	if len(tokens) == 1 {
		return "!" + tokens[0]
	}
	return "!(" + strings.Join(tokens, " | ") + ")"
}

// Unnamed is the field of a list's separators. It keeps an outer name from them.
const Unnamed = "_"

// Symbol returns the symbol with a name, or nil.
func (g *Grammar) Symbol(name string) *Symbol { return g.Names[name] }

// IsForBison reports whether the grammar is to be judged as bison would: see NotGo.
func (g *Grammar) IsForBison() bool { return g.NotGo != nil }

// Start returns the start symbol.
func (g *Grammar) Start() *Symbol { return g.Rules[0].Right[0] }

// Silence returns the list without the warnings that %nowarn names.
func (g *Grammar) Silence(list diag.List) diag.List { return Silence(list, g.NoWarn) }

// Silence returns the list without the warnings whose code is among codes.
func Silence(list diag.List, codes []string) diag.List {
	return slices.DeleteFunc(slices.Clone(list), func(d diag.Diagnostic) bool {
		return d.Severity == diag.Warning && slices.Contains(codes, d.Code)
	})
}

func isQuoted(name string) bool { return name[0] == '\'' || name[0] == '"' }
