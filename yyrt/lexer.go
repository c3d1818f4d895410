package yyrt

import (
	"math/bits"

	"github.com/letlang-go/letc/internal/lex"
)

// The description of a grammar's own lexer, and its place in a text.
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

// Match tells whether a trailing context matches at the start of a text.
func Match(text, table string) byte { return lex.Match(text, table) }

// Wide returns the class and the size of a text's first character.
func Wide(text string, intervals []uint32) (class uint32, size uint) {
	return lex.Wide(text, intervals)
}
