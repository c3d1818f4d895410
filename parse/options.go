// Package parse holds the options of the parsers that letyacc generates.
//
// Each entry point Parse has a variant ParseWith, which takes them.
package parse

import "context"

// DefaultMaxDepth is the most symbols that a parser's stack holds, unless
// letyacc's -maxdepth or [Options.MaxDepth] says otherwise.
const DefaultMaxDepth = 500_000

// Options control one parse. The zero Options are the defaults.
//
// A parse that ends early still gives a whole tree, whose root holds the nodes so far and
// the tokens after them. Text that the lexer has not reached counts as dropped. The last error has Unchecked set.
type Options struct {
	// Context, if it is not nil, can stop the parse. The error then has the code "cancelled".
	Context context.Context

	// FirstError stops at the first error, and looks for no fix. So bad input
	// costs about as much as good input does.
	FirstError bool

	// MaxDepth, if it is above 0, limits the symbols on the parser's stack. Deeper
	// input gets an error with the code "limit".
	MaxDepth int
}
