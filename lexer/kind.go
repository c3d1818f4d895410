package lexer

import (
	"fmt"
	"strings"

	"github.com/letlang-go/letc/scan"
)

// A Kind is a class of tokens. It converts to and from the [scan.Kind] that
// [Definition] gives for the same rule. Its number may change between releases.
type Kind scan.Kind

// The kinds of token.
const (
	EOF     = Kind(scan.EOF)     // never yielded; it stands for the end in a set of expected tokens
	Invalid = Kind(scan.Invalid) // a run of stray characters

	Comment   Kind = iota // from # up to the line end
	Name                  // width
	Int                   // 42, 0xFF
	Float                 // 1.5, 1e3
	String                // "text"
	Atom                  // @ok, @'two words'
	BadNumber             // 12ab, 0x
	BadString             // a string or a quoted atom with no closing quote
	BadQuote              // text in single or curly quotes

	After
	And
	As
	Catch
	Class
	Cond
	Const
	Do
	Effect
	Else
	Export
	Extern
	False
	Final
	From
	Func
	Import
	In
	Intercept
	Is
	Let
	Match
	Module
	Not
	Or
	Perform
	Pub
	Receive
	Recurse
	Spawn
	Tailrec
	Throw
	True
	When
	With

	LParen       // (
	RParen       // )
	LBracket     // [
	RBracket     // ]
	LBrace       // {
	RBrace       // }
	DollarBrace  // ${
	Comma        // ,
	Dot          // .
	Ellipsis     // ...
	Colon        // :
	DoubleColon  // ::
	Semicolon    // ;
	Arrow        // ->
	Bind         // :=
	Wildcard     // _
	Plus         // +
	Minus        // -
	Star         // *
	Slash        // /
	Percent      // %
	Power        // **
	Less         // <
	LessEqual    // <=
	Equal        // =
	NotEqual     // !=
	GreaterEqual // >=
	Greater      // >
	Bang         // ! or ¬
	Tilde        // ~
	Ampersand    // &
	Bar          // |
	Caret        // ^
	ShiftLeft    // <<
	ShiftRight   // >>
	Concat       // <>
	Append       // ++
	Pipe         // |>

	blank
)

// The keywords are whatever is declared between these.
const (
	firstKeyword = BadQuote + 1
	firstSymbol  = LParen
)

// String returns the name of the kind's constant, such as "LParen".
func (k Kind) String() string {
	if k >= blank {
		return fmt.Sprintf("Kind(%d)", uint16(k))
	}
	return rules[k].Name
}

// Text returns the spelling of a keyword or symbol, and "" for any other kind.
func (k Kind) Text() string {
	if k < firstKeyword || k >= blank {
		return ""
	}
	first, _, _ := strings.Cut(rules[k].Pattern, "|¬")
	return strings.ReplaceAll(first, `\`, "")
}

// IsKeyword reports whether k is a reserved word.
func (k Kind) IsKeyword() bool { return firstKeyword <= k && k < firstSymbol }

// IsBad reports whether every token of kind k is a mistake.
func (k Kind) IsBad() bool { return k == Invalid || BadNumber <= k && k <= BadQuote }
