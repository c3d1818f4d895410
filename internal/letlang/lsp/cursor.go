package lsp

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
)

// A cursor is a place in a checked module.
type cursor struct {
	*view
	at    int32
	nodes []ast.Node // those around it, from the unit inwards
}

// cursorAt finds the nodes around an offset. A node that ends there counts,
// unless another starts there, since a caret often stands just after a name.
func (v *view) cursorAt(offset int32) cursor {
	c := cursor{view: v, at: offset}
	for inner := ast.Node(v.Unit); inner != nil; {
		c.nodes = append(c.nodes, inner)
		outer := inner
		inner = nil
		ast.EachChild(outer, func(child ast.Node) {
			if span := child.Span(); span.Start <= offset && offset <= span.End && span.Len() > 0 {
				inner = child
			}
		})
	}
	return c
}

// node returns the innermost node, or for up > 0 one of its ancestors; or nil.
func (c cursor) node(up int) ast.Node {
	if up >= len(c.nodes) {
		return nil
	}
	return c.nodes[len(c.nodes)-1-up]
}

// name returns the name under the cursor and its symbol. Either may be nil.
func (c cursor) name() (*ast.Ident, *check.Symbol) {
	id, ok := c.node(0).(*ast.Ident)
	if !ok {
		return nil, nil
	}
	return id, c.NameAt(id)
}

// origin returns the origin of an import, if the cursor is on one; or nil.
func (c cursor) origin() ast.Origin {
	for _, imp := range c.Imports {
		if len(c.nodes) > 2 && c.nodes[2] == imp.Origin {
			return imp.Origin
		}
	}
	return nil
}

// module returns the module that the cursor names, in an import or a path; or nil.
func (c cursor) module() *check.Module {
	if origin := c.origin(); origin != nil {
		return c.ModuleOf(origin)
	}
	if _, sym := c.name(); sym != nil && sym.Kind == check.Namespace {
		return sym.Imported()
	}
	return nil
}

// names returns the names in the file, in order.
func (v *view) names() (ids []*ast.Ident) {
	ast.Inspect(v.Unit, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			ids = append(ids, id)
		}
		return true
	})
	return ids
}
