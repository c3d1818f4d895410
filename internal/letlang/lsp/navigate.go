package lsp

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

// definition leads through imports to the declaration itself. For a module's
// name, it leads to the module's header.
func (c cursor) definition() ([]lsp.Location, error) {
	var span source.Span
	module := c.module()
	if _, sym := c.name(); module == nil && sym != nil {
		sym = cmp.Or(sym.Target(), sym)
		module, span = sym.Module, sym.Ident.Span()
	} else if module != nil && module.Unit.Module != nil {
		span = module.Unit.Module.Path.Span()
	}
	if module == nil {
		return nil, nil
	}
	v := c.snapshot.of[module]
	return []lsp.Location{{Text: v.text(), Span: span}}, v.materialize()
}

// references lists the uses of a symbol, those under an imported alias included.
func (s *server) references(at lsp.Cursor, everywhere bool) (found []lsp.Location, _ error) {
	c := s.asked.cursorAt(at.Offset)
	views := []*view{c.view}
	if everywhere {
		c = s.acrossWorkspace(c)
		views = c.snapshot.views
	}
	_, sym := c.name()
	if sym == nil {
		return nil, nil
	}
	for _, v := range views {
		for _, id := range v.mentions(sym, meaning) {
			if named := v.NameAt(id); v.materialize() == nil {
				found = append(found, lsp.Location{Text: v.text(), Span: id.Span(), Declares: named.Ident == id && named.Kind != check.Alias})
			}
		}
	}
	return found, nil
}

// acrossWorkspace returns the same cursor in a larger snapshot, which has every file
// that could refer to the symbol under it.
func (s *server) acrossWorkspace(c cursor) cursor {
	if _, sym := c.name(); sym == nil || !sym.Public && sym.Kind != check.Alias {
		return c
	}
	roots := append([]string{c.path}, s.Open()...)
	roots = slices.Concat(roots, s.sources(c.snapshot), s.neighbours(roots))
	return s.analyse(roots, nil).at[c.path].cursorAt(c.at)
}

// mentions returns the names in v whose symbol has the same identity as sym.
func (v *view) mentions(sym *check.Symbol, identity func(*check.Symbol) *check.Symbol) (ids []*ast.Ident) {
	want := identity(sym)
	for _, id := range v.names() {
		if other := v.NameAt(id); other != nil && identity(other) == want {
			ids = append(ids, id)
		}
	}
	return ids
}

// renameGroup returns the same symbol for all those that must be renamed together. The x of
// `let (x: t)` constrains each x that its block binds, so they form such a group.
func renameGroup(sym *check.Symbol) *check.Symbol {
	if constraints := sym.Constraints(); len(constraints) > 0 {
		return constraints[len(constraints)-1]
	}
	return sym
}

// meaning is like renameGroup, but also sees through an alias.
func meaning(sym *check.Symbol) *check.Symbol { return renameGroup(cmp.Or(sym.Target(), sym)) }

// symbols lists a file's declarations.
func (s *server) symbols(lsp.Text) (symbols []lsp.Symbol, _ error) {
	v := s.asked
	for _, sym := range v.Globals {
		if sym.Kind == check.Namespace || sym.Kind == check.Alias || sym.Name() == "" {
			continue
		}
		detail := "const"
		if decl, ok := sym.Decl.(*ast.LetDecl); ok {
			detail = definition(v.file, decl.Def)
		}
		symbols = append(symbols, lsp.Symbol{Name: sym.Name(), Role: roles[sym.Kind], Detail: detail, Span: sym.Decl.Span(), NameSpan: sym.Ident.Span()})
	}
	return symbols, nil
}
