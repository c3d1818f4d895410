// Package flat holds the arrays that a parse fills: tokens, and nodes in
// post-order. They have no pointers, so the collector never scans them.
package flat

import "github.com/letlang-go/letc/source"

// A Token is a lexeme of the text. Its kind is the grammar's number for it.
type Token struct {
	Start, End int32
	Kind       uint16
	Field      uint16 // its field in its parent node; a lexer leaves it 0
}

// The kinds that every grammar has. They are goyacc's numbers.
const (
	End     = 1 // the end of the text
	Invalid = 3 // text that the lexer could not read
)

// Span returns the bytes that t covers.
func (t Token) Span() source.Span { return source.Span{Start: t.Start, End: t.End} }

// A Stream is what a lexer makes of a text.
type Stream struct {
	Tokens  []Token // for the parser, with layout tokens, and last an empty End
	Skipped []Token // the matches of each %skip that has a name
}

// A Gap says what lies between a token and the one before it. Gaps are bits, so
// a guard can name a set of them.
type Gap uint8

// The first token of a file has a LineEnd before it.
const (
	Touching Gap = 1 << iota // nothing
	Spaced                   // skipped text with no line end
	LineEnd                  // skipped text with a line end, in a comment too

	AnyGap = Touching | Spaced | LineEnd
)

// A Context is a parser as a lexer sees it. It may be asked only once it has read every token so far.
type Context interface {
	// Takes reports whether some live reading can take a token next.
	Takes(kind uint16, gap Gap) bool

	// TakesAfterInsertion reports whether one can once the token of
	// "%insert ... before" has been put in, where that declaration allows it.
	TakesAfterInsertion(kind uint16, gap Gap) bool
}

// A Predictor is a Context that can also answer for tokens that the parser has yet to get.
type Predictor interface {
	Context

	// After returns what the parser would be after a token, which is ignored if
	// it does not fit. The result is valid until the parser reads on.
	After(kind uint16, gap Gap) Predictor
}

// GapOf returns the gap that some skipped text makes.
func GapOf(skipped string) Gap {
	if skipped == "" {
		return Touching
	}
	for i := range len(skipped) {
		if skipped[i] == '\n' || skipped[i] == '\r' {
			return LineEnd
		}
	}
	return Spaced
}
