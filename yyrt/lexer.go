package yyrt

import "github.com/letlang-go/letc/internal/lex"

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
