package parse

import (
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A Func is an entry point of a generated tree parser, such as its Parse, or a function
// that calls one. Packages grep and lsp need nothing else, since a tree knows its grammar.
type Func = func(*source.File) (*tree.Tree, diag.List)
