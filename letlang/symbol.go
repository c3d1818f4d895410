package letlang

import (
	"sort"

	"github.com/letlang-go/letc/ast"
)

// A Kind says what a symbol stands for. Later releases may add kinds.
type Kind string

// The kinds of symbol.
const (
	Variable  Kind = "variable" // one binding of a name; binding it again makes another symbol
	Constant  Kind = "constant"
	Function  Kind = "function"
	Effect    Kind = "effect"
	Class     Kind = "class"
	TypeParam Kind = "type parameter"
	Import    Kind = "import" // the name that an `import` statement gives a module
)

// A Symbol is one declaration of a name. Each has one *Symbol in a program.
type Symbol struct {
	Name   string
	Kind   Kind
	Public bool   // by `let pub` or by `export`
	Type   Type   // its values, its signature, or the class itself; zero for an Import, and if unknown
	Doc    string // the comment lines above a top-level declaration, without their `#`

	// Where it is declared. All three are nil for a built-in class, such as int.
	Module *Module
	Ident  *ast.Ident // for an Import without `as`, it is not in the tree, and spans the origin
	Decl   ast.Node   // a statement or, for a Variable, an *ast.Clause, *ast.Bind or *ast.Let

	// Uses holds every other name that refers to it, those in `from` and `export`
	// statements included, in the order of [Program.Modules] and then of position.
	// A path counts once as a use of its Import, by its first name.
	Uses []Use
}

// A Use is a name that refers to a symbol.
type Use struct {
	Module *Module
	Ident  *ast.Ident
}

// Enclosing returns the top-level declaration that the use is in, or nil in a `from` or an `export`.
func (u Use) Enclosing() *Symbol {
	all := u.Module.Symbols
	i := sort.Search(len(all), func(i int) bool { return all[i].Decl.Span().End > u.Ident.Start })
	if i == len(all) || all[i].Decl.Span().Start > u.Ident.Start {
		return nil
	}
	return all[i]
}
