package grammar

import "github.com/letlang-go/letc/source"

// MainState is the state in which a grammar's own lexer starts.
const MainState = "main"

// A Lexer is a grammar's own lexer.
type Lexer struct {
	Rules  []LexRule // in the order written, and then the literals that were not declared
	NoCase bool      // literals match in any letter case

	// The tokens of %layout. They are nil without it, and the last two may be.
	Newline, Indent, Dedent *Symbol

	Soft map[*Symbol]*Symbol // for each word of %soft, the token that it may be read as

	Contextual   []*Symbol // the tokens of %contextual
	InsertAfter  Insertion // of "%insert T after ..."
	InsertBefore Insertion // of "%insert T before ..."

	// The Go functions that %lexer and %filter name, or empty. With Func there are no Rules.
	Func, Filter string
}

// An Insertion is an %insert declaration.
type Insertion struct {
	Token  *Symbol   // what is put in; nil without the declaration
	Listed []*Symbol // the tokens after "after" or "before"
	Span   source.Span
}

// IsLayout reports whether a symbol is one of the tokens of %layout.
func (g *Grammar) IsLayout(s *Symbol) bool {
	return g.Lexer != nil && (s == g.Lexer.Newline || s == g.Lexer.Indent || s == g.Lexer.Dedent)
}

// A LexRule is one pattern or literal in one state, or else an %include.
type LexRule struct {
	State   string
	Token   *Symbol // nil for a %skip with no name, and for an %include
	Pattern string  // in package scan's syntax, with named sub-patterns written out; or empty
	Literal string  // the fixed text, if there is no pattern
	Skip    bool
	Push    string // the state that a match enters, or empty
	Pop     bool
	Include string // the state whose rules stand here, or empty
	Span    source.Span
}
