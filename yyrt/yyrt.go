// Package yyrt is the runtime of the parsers that letyacc generates for a
// grammar with its own lexer, or with a tree. Only that code should use it.
//
// It changes with the generator: see [Version2OrElseRunGoGenerate]. Its details
// are documented where they are implemented.
package yyrt

import (
	"iter"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/internal/repair/guess"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A Language describes a grammar: its tables, its lexer and its tree.
type Language front.Language

// The parts of a Language.
type (
	Names  = flat.Names
	Set    = flat.Set
	Parser = lr.Parser
	Tables = lr.Tables
	Row    = lr.Row
	Cell   = lr.Cell
	Option = lr.Option
	Rule   = lr.Rule
	Rank   = lr.Rank
	Shape  = lr.Shape
	Start  = lr.Start

	Repair  = front.Repair
	Message = repair.Message
	Mistake = guess.Mistake
)

// What a lexer and a parser fill.
type (
	Token     = flat.Token
	Stream    = flat.Stream
	Node      = flat.Node
	Frame     = lr.Frame
	Builder   = lr.Builder
	Reduction = lr.Reduction
)

// An Input gives actions a parse, and takes their errors.
type Input = front.Input

// Parse returns a file's tree and its errors, from the entry point with an
// index. If tokens is not nil, it takes the place of the lexer.
func (l *Language) Parse(file *source.File, start int, tokens iter.Seq[front.Coded], opts parse.Options) (*tree.Tree, diag.List) {
	return (*front.Language)(l).Parse(file, start, &front.Options{Options: opts, Tokens: tokens})
}

// Run parses a file, and has actions go through the reductions. It returns the
// syntax errors and those of the actions.
func (l *Language) Run(file *source.File, start int, opts parse.Options, actions func(*Input)) diag.List {
	return (*front.Language)(l).Run(file, start, &front.Options{Options: opts}, actions)
}
