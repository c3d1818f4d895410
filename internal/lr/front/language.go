// Package front joins a grammar's lexer, tables and repair into a front end. It
// serves the code that letyacc generates, through package yyrt, and letyacc's
// own commands, which build the same data in process.
//
// Correct input takes the fast path: the lexer fills an array of tokens, and the
// parser an array of nodes. If either fails, the text is read again for package
// repair, and the parser runs on the repaired tokens.
package front

import (
	"iter"
	"sync"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/source"
)

// A Language describes a grammar. It is safe for concurrent use, once it is filled in.
type Language struct {
	Parser   lr.Parser
	Codes    []int32    // by kind: the token's code
	Rules    []string   // by nonterminal: its name; nil if no text can have two readings
	MaxDepth int        // of the parser's stack; 0 for [DefaultMaxDepth]
	Starts   []lr.Start // the entry points
	Repair   Repair

	Lexer  *lex.Spec                                           // nil if the grammar has no patterns and no layout
	Tokens func(*source.File) iter.Seq[Coded]                  // of %lexer, or nil
	Filter func(*source.File, iter.Seq[Coded]) iter.Seq[Coded] // of %filter, or nil
	Scan   lex.ReadFunc                                        // the patterns as Go code, which may give up; or nil

	Names flat.Names

	// The rest is worked out on first use.
	lexer   lazy[*lex.Lexer]
	kinds   lazy[[]codedKind]
	repairs lazy[[]lazy[*repair.Language]] // by entry point
}

// A lazy is a value that is made once. Unlike sync.OnceValue, it needs no code to run at start-up.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(make func() T) T {
	l.once.Do(func() { l.value = make() })
	return l.value
}
