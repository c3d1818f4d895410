package yyrt

import (
	"math/bits"

	"github.com/letlang-go/letc/internal/lex"
)

// The description of a grammar's own lexer, and its state as it reads a text.
type (
	LexerSpec = lex.Spec
	LexerRule = lex.Rule
	Trait     = lex.Trait
	Candidate = lex.Candidate
	Reader    = lex.Reader
)

// LowestBit returns the index of the lowest set bit.
func LowestBit(w uint64) uint { return uint(bits.TrailingZeros64(w)) }

// HasLineEnd reports whether a text holds an LF or a CR.
func HasLineEnd(text string) bool { return lex.HasLineEnd(text) }

// MatchContext tells whether a trailing context matches at the start of a text.
func MatchContext(text, table string) byte { return lex.MatchContext(text, table) }

// WideClass returns the class and the size of a text's first character, which is not ASCII.
func WideClass(text string, intervals []uint32) (class uint32, size uint) {
	return lex.WideClass(text, intervals)
}
