package yyrt

import (
	"math/bits"

	"github.com/letlang-go/letc/internal/lex"
)

// The description of a grammar's own lexer.
type (
	LexerSpec = lex.Spec
	LexerRule = lex.Rule
	Trait     = lex.Trait
	Set       = lex.Set
	Candidate = lex.Candidate
)

// A Reader is a lexer's place in a text.
type Reader = lex.Reader

// Word returns the first eight bytes of a text, the first lowest.
func Word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// LowestBit returns the index of the lowest set bit, which spares generated code an import.
func LowestBit(w uint64) uint { return uint(bits.TrailingZeros64(w)) }

// HasLineEnd reports whether a text holds an LF or a CR.
func HasLineEnd(text string) bool { return lex.HasLineEnd(text) }
