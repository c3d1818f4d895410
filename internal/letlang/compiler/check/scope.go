package check

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/source"
)

// A name is all that one spelling means at the point of the walk, so resolving
// it takes one look-up, however deep the scopes.
type name struct {
	local      *Symbol           // a Variable, or in a let's guard a Constraint
	narrowed   *types.Type       // the local's type here
	constraint *activeConstraint // the innermost of the lets that constrain it
	param      *Symbol
	global     *Symbol
	builtin    *Symbol
}

// shadowed is what a name meant before a scope rebound or narrowed it.
type shadowed struct {
	name     *name
	local    *Symbol
	narrowed *types.Type
}

// An outerScope is what [checker.leave] restores.
type outerScope struct {
	scope       source.Span
	undo        int
	dead        bool
	conditional bool
}

func (c *checker) name(text string) *name {
	n := c.names[text]
	if n == nil {
		n = allocate(&c.program.spareNames)
		c.names[text] = n
	}
	return n
}

// enter opens a scope. It also ends, when left, what was assumed inside it.
func (c *checker) enter(span source.Span) outerScope {
	outer := outerScope{c.scope, len(c.undo), c.dead, c.conditional}
	c.scope = span
	return outer
}

func (c *checker) leave(outer outerScope) {
	for i := len(c.undo) - 1; i >= outer.undo; i-- {
		old := c.undo[i]
		old.name.local, old.name.narrowed = old.local, old.narrowed
	}
	c.scope, c.undo = outer.scope, c.undo[:outer.undo]
	c.dead, c.conditional = outer.dead, outer.conditional
}

// setLocal makes n mean sym, with type t, until the innermost scope ends.
func (c *checker) setLocal(n *name, sym *Symbol, t *types.Type) {
	c.undo = append(c.undo, shadowed{n, n.local, n.narrowed})
	n.local, n.narrowed = sym, t
}

// declare makes the symbol that id declares.
func (c *checker) declare(kind Kind, id *ast.Ident, decl ast.Node) *Symbol {
	sym := c.program.newSymbol(kind, id)
	sym.Decl, sym.Module, sym.scope = decl, c.Module, c.scope
	if kind != Variable {
		sym.details = allocate(&c.program.spareDetails)
	}
	if kind != Namespace { // whose Ident is not in the tree
		c.recordName(id, sym)
	}
	return sym
}

// InScope returns the symbols that can be named at an offset, innermost first
// and without those that are shadowed. They include Namespaces and Builtins.
func (m *Module) InScope(offset int32) []*Symbol {
	// Text that is being typed extends whatever ends before it.
	typed := int32(len(strings.TrimRight(m.Unit.File.Slice(source.Span{End: offset}), " \t\r\n\f")))
	var locals []*Symbol
	for id := m.endSymbol; id > m.firstSymbol; id-- {
		if sym := m.program.symbol(id - 1); sym.visibleAt(offset, typed) {
			locals = append(locals, sym)
		}
	}
	// Values, classes and modules are named in different places, so only their like hide them.
	type key struct {
		name          string
		class, module bool
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(slices.Concat(locals, m.Globals, m.program.builtins), func(sym *Symbol) bool {
		k := key{sym.Name(), sym.Target().isClass(), sym.Kind == Namespace}
		hidden := seen[k] || k.name == ""
		seen[k] = true
		return hidden
	})
}

// visibleAt reports whether s is a local or a type parameter that is in scope at
// offset, given where the last token before that ends.
func (s *Symbol) visibleAt(offset, typed int32) bool {
	from := s.Ident.End
	switch decl := s.Decl.(type) {
	case *ast.Bind:
		from = decl.End + 1
	case *ast.Let:
		from = s.scope.Start
	}
	if s.Kind != Variable && s.Kind != Constraint && s.Kind != TypeParam || offset < from {
		return false
	}
	closed := s.scope.End > 0 && strings.ContainsAny(s.Module.Unit.File.Slice(source.Span{Start: s.scope.End - 1, End: s.scope.End}), "};")
	return offset < s.scope.End || typed <= s.scope.End && !closed
}

func (s *Symbol) isClass() bool {
	return s != nil && (s.Kind == Class || s.Kind == TypeParam || s.Kind == Builtin)
}
