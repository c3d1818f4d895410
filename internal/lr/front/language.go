// Package front joins a grammar's lexer, tables and repair into a front end. It
// serves the code that letyacc generates, through package yyrt, and letyacc's
// own commands, which build the same data in process.
//
// Correct input takes the short way: the lexer fills an array of tokens, and the
// parser an array of nodes. If either fails, the text is read again for package
// lalr, and the parser runs on the tokens as mended.
package front

import (
	"iter"
	"sync"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/lalr"
	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

// A Language describes a grammar. It is safe for concurrent use, once it is filled in.
type Language struct {
	Parser   lr.Parser
	Tables   func() lalr.Tables
	Codes    []int32    // by kind: the token's code
	Rules    []string   // by nonterminal: its name; nil if no text can have two readings
	MaxDepth int        // of the parser's stack; 0 for [DefaultMaxDepth]
	Starts   []lr.Start // the entry points
	Messages []lalr.Message

	Lexer  *lex.Spec                                                     // nil if the grammar has no patterns and no layout
	Tokens func(*source.File) iter.Seq[lalr.Token]                       // of %lexer, or nil
	Filter func(*source.File, iter.Seq[lalr.Token]) iter.Seq[lalr.Token] // of %filter, or nil
	Scan   lex.ReadFunc                                                  // the patterns as Go code, which may give up; or nil

	Names flat.Names

	// The rest is worked out on first use.
	lexer   lazy[*lex.Lexer]
	kinds   lazy[[]uint16]
	repairs lazy[[]lazy[*lalr.Grammar]] // by entry point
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

// Repairs returns package lalr's view of the grammar, from one entry point.
// The first has the messages, but for the idle ones.
func (l *Language) Repairs(start int) *lalr.Grammar {
	grammars := l.repairs.get(func() []lazy[*lalr.Grammar] { return make([]lazy[*lalr.Grammar], len(l.Starts)) })
	return grammars[start].get(func() *lalr.Grammar {
		if start > 0 {
			return lalr.MustNew(l.Tables(), l.Options(start))
		}
		g, _ := l.withMessages()
		return g
	})
}

// IdleMessages returns the indexes of the messages whose input has no error, or that of an earlier one.
func (l *Language) IdleMessages() []int {
	_, idle := l.withMessages()
	return idle
}

func (l *Language) withMessages() (g *lalr.Grammar, idle []int) {
	opts := l.Options(0)
	opts.Messages = l.Messages
	if g, err := lalr.New(l.Tables(), opts); err == nil {
		return g, nil
	}
	opts.Messages = nil
	for i, m := range l.Messages {
		more := opts
		more.Messages = append(opts.Messages, m)
		if _, err := lalr.New(l.Tables(), more); err != nil {
			idle = append(idle, i)
		} else {
			opts = more
		}
	}
	return lalr.MustNew(l.Tables(), opts), idle
}

// Options returns what [Language.Repairs] is made with, apart from the messages.
func (l *Language) Options(start int) lalr.Options {
	opts := lalr.Options{Start: l.code(l.Starts[start].Token), Soft: map[int]int{}}
	for word, name := range l.Parser.Soft {
		if name != 0 {
			opts.Soft[l.code(uint16(word))] = l.code(name)
		}
	}
	if l.Lexer != nil {
		opts.Layout = lalr.Layout{Newline: l.code(l.Lexer.Newline), Indent: l.code(l.Lexer.Indent), Dedent: l.code(l.Lexer.Dedent)}
		opts.Layout.Unended = l.Starts[start].Unended
	}
	if l.hasPatterns() {
		opts.Scanner, opts.Codes = (*scan.Definition)(l.compiledLexer().Machine()), l.compiledLexer().Codes(l.code)
	}
	if l.Tokens != nil || l.Filter != nil {
		opts.Lexer = func(file *source.File) iter.Seq[lalr.Token] { return l.Lex(file, new([]flat.Token)) }
	}
	return opts
}
