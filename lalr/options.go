package lalr

import (
	"iter"

	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

// Invalid is the code of text that the lexer could not read. No grammar takes it.
const Invalid = firstCode + 1

// A Token is what a lexer hands to the parser. The end needs none, but as in
// goyacc, a code of 0 or less ends the input.
//
// It is an alias so that a generated parser can take such tokens without linking this package.
type Token = struct {
	Code int // what Lex returns: a constant such as NUMBER, or a character such as '('
	Span source.Span

	// Invented marks a token that a repair put in. Its span is that of the
	// text it replaces, or else empty, at the end of the token before.
	Invented bool

	// LineStart is 0, unless a line end that counts lies between this token and
	// the one before, even inside brackets. It is then the offset just after the
	// last such line end, and the blanks there are the token's indentation.
	// Only a grammar with [Options.Layout] needs it, and [Options.Examples] learns from it.
	LineStart int32
}

// Options tells what the tables do not. Every field may be left out. Unless it
// says otherwise, the keys of a map are token codes.
type Options struct {
	// Scanner serves [Grammar.Tokens], and supplies spellings and samples. A
	// rule serves the token of the same name, whatever the case and
	// underscores, and each token whose spelling it matches.
	Scanner *scan.Definition

	// Codes gives the token of each of the scanner's rules, by the rule's name,
	// in place of that matching. Rules may share a code. Any other rule is skipped.
	Codes map[string]int

	// Lexer is a lexer written by hand. Repair asks it how tokens are spelt, and
	// has it read text that a fix would change. It must take any text.
	Lexer func(*source.File) iter.Seq[Token]

	// Unreadable returns the message for an [Invalid] token, or "" for the usual one.
	Unreadable func(*source.File, source.Span) string

	// Names holds display names. One with a space in it, such as "a number",
	// describes the token. Any other, such as "<=", is its spelling.
	Names map[int]string

	// Samples holds the text that a fix writes for a token with no fixed
	// spelling. Without one, the fix copies such a token from the file.
	Samples map[int]string

	// Costs holds the cost of inserting or deleting a token, from 1, which is
	// the default, to 1000. A replacement costs the greater of the two.
	Costs map[int]int

	// Examples yields correct inputs, from which repair learns what is likely.
	// It is read once, at the first error. Setting it implies Confirm.
	Examples iter.Seq[[]Token]

	// Confirm lets [Grammar.Parse] run the parser more than twice, so as to pass
	// over a repair that an action refuses.
	Confirm bool

	// Groups names sets of tokens in messages. An earlier group goes first.
	Groups []Group

	// Messages holds the author's own words for some errors.
	Messages []Message

	// Mistakes holds habits that the language's users have, with their fixes.
	// It needs Scanner or Lexer.
	Mistakes []Mistake

	// Brackets maps opening tokens to closing ones, besides (), [] and {}.
	Brackets map[int]int

	// Safe reports whether the first of some tokens starts a top-level
	// declaration. A repair is judged up to the next such token, is not sought
	// before the last one, and never skips one.
	Safe func(rest []Token) bool

	// Start is a token that the parser reads before the input, to choose among
	// several start symbols. [Input.Next] yields it first. It is in no list of
	// tokens that this package takes or returns.
	Start int

	// Soft maps a keyword to the token that it may also be read as. Such a word
	// may come with either code. Mended tokens have the one that parses.
	Soft map[int]int

	// Layout names the tokens that stand for line ends and indentation.
	Layout Layout
}

// Layout holds the codes of tokens that are made by Python's rules. If Indent and
// Dedent are 0, only line ends count: inside {}, but not directly inside () or [].
//
// Repair ignores such tokens in its input, and derives them from [Token.LineStart].
// They are empty: Newline lies at the end of a line's last token, and the others
// at the start of the next token, or at the end of the file.
type Layout struct {
	Newline, Indent, Dedent int

	// Unended says that the last line gets no Newline, as suits a start symbol such as an expression.
	Unended bool
}

// A Group stands for its tokens in a message, where all of them are expected.
type Group struct {
	Name   string // such as "an expression"
	Tokens []int
	Also   []int // further tokens that it stands for, which need not be expected
	Minor  bool  // leave it out if two other things are named, as suits "an operator"
}

// A Message words every error that shows in the same state of the parser as the
// first error of a wrong input does.
type Message struct {
	Input string // the wrong input, which needs [Options.Scanner] or [Options.Lexer]
	Codes []int  // or else its tokens
	Text  string // takes the place of "expected ..., found ..."
	Hint  string // may be empty
}

// A Mistake is a wrong form and its right one, as in a grammar's %mistake. Each is a
// run of tokens, in which a hole such as $X takes any run with balanced brackets.
type Mistake struct {
	Wrong, Right string
	Message      string // may be empty
}
