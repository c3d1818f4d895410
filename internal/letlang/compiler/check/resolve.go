package check

import (
	"fmt"

	"github.com/letlang-go/letc/ast"
)

// A want is what a name must stand for, where it is written.
type want uint8

const (
	wantValue want = iota
	wantFunc
	wantEffect
	wantClass
	wantExport
)

var wantNames = [...]string{wantValue: "a value", wantFunc: "a function", wantEffect: "an effect", wantClass: "a class"}

// takes reports whether a symbol of that kind is what is wanted.
func (w want) takes(kind Kind) bool {
	switch kind {
	case Variable, Constraint:
		return w == wantValue || w == wantFunc
	case Func:
		return w == wantValue || w == wantFunc || w == wantExport
	case Const:
		return w == wantValue || w == wantExport
	case Effect:
		return w == wantEffect || w == wantExport
	}
	return w == wantClass || w == wantExport && kind == Class
}

// accepts reports whether there is a sym, and it is what is wanted. An Alias that
// leads nowhere may be.
func (w want) accepts(sym *Symbol) bool {
	if sym != nil && sym.Kind == Alias {
		return sym.target == nil || sym.opaque || w.takes(sym.target.Kind)
	}
	return sym != nil && w.takes(sym.Kind)
}

// meaning returns the innermost symbol of that name that is wanted there, or else
// the innermost of any kind, or nil. So a variable named `list` hides no class.
func (n *name) meaning(w want) (sym *Symbol) {
	if n == nil {
		return nil
	}
	for _, candidate := range [...]*Symbol{n.local, n.param, n.global, n.builtin} {
		if candidate == nil {
			continue
		}
		if w.accepts(candidate) {
			return candidate
		}
		if sym == nil {
			sym = candidate
		}
	}
	return sym
}

// resolve returns the symbol that ref stands for, seen through any Alias. It
// returns nil if there is an error, here or at the symbol's source.
func (c *checker) resolve(ref ast.Ref, w want) *Symbol {
	var sym *Symbol
	id := lastName(ref)
	if path, ok := ref.(*ast.Path); ok {
		sym = c.qualified(path)
	} else {
		sym = c.names[id.Name].meaning(w)
		if sym == nil {
			c.suggest.unknownName(id, w)
		}
	}
	if sym == nil {
		return nil
	}
	c.recordName(id, sym)
	c.use(sym)
	if sym.Target() == nil || sym.opaque || sym.Module != nil && sym.Module != c.Module && sym.Module.Broken {
		return nil
	}
	if !w.accepts(sym) {
		c.wrongKind(ref, sym.Target(), w)
		return nil
	}
	return sym.Target()
}

// qualified returns the public symbol that a path names, or nil.
func (c *checker) qualified(path *ast.Path) *Symbol {
	namespace := c.namespaceOf(path)
	if namespace == nil {
		c.suggest.unknownNamespace(path)
		return nil
	}
	c.use(namespace)
	for _, part := range path.Parts[:len(path.Parts)-1] {
		c.recordName(part, namespace)
	}
	return c.member(namespace.imported, namespace.Decl.(*ast.ImportDecl).Origin, lastName(path))
}

func (m *Module) namespaceOf(path *ast.Path) *Symbol {
	return m.namespaces[string(appendQualifier(make([]byte, 0, 64), path))]
}

// appendQualifier appends a path without its last name.
func appendQualifier(text []byte, path *ast.Path) []byte {
	for i, part := range path.Parts[:len(path.Parts)-1] {
		if i > 0 {
			text = append(text, "::"...)
		}
		text = append(text, part.Name...)
	}
	return text
}

// member returns the symbol that id names in an imported module, or nil. A
// private one is reported, and then treated as public.
func (c *checker) member(from *Module, origin ast.Origin, id *ast.Ident) *Symbol {
	if from == nil {
		return nil
	}
	sym := from.global(id.Name)
	switch {
	case from.Broken:
	case sym == nil || !sym.Public && from.Std != "": // the library's helpers are no concern of its users
		c.suggest.unknownMember(from, origin, id)
		return nil
	case !sym.Public:
		d := c.errorf(id, codePrivateName, "`%s` is private to module `%s`", id.Name, c.text(origin))
		labelDeclaration(d, sym)
		d.Hint = fmt.Sprintf("to make it public, add `export %s;` to that module", id.Name)
		if _, ok := sym.Decl.(*ast.LetDecl); ok {
			d.Hint = fmt.Sprintf("to make it public, declare it as `let pub %s`", id.Name)
		}
	}
	return sym
}

func (c *checker) wrongKind(ref ast.Ref, sym *Symbol, w want) {
	d := c.errorf(ref, codeWrongKind, "`%s` is %s, not %s", ref, sym.Kind.indefinite(), wantNames[w])
	labelDeclaration(d, sym)
	switch {
	case sym.Kind == Effect && w == wantFunc:
		d.Hint = fmt.Sprintf("an effect is asked for with `perform %s(...)`", ref)
	case sym.Kind == Func && w == wantEffect:
		d.Hint = "a function is called without `perform`, and cannot be intercepted"
	case sym.isClass() && w != wantEffect:
		d.Hint = fmt.Sprintf("to test a value, write `value is %s`", ref)
	}
}

// text returns the source of n, cut short to fit in a message.
func (m *Module) text(n ast.Node) string {
	text := m.Unit.File.Slice(n.Span())
	if brief := fmt.Sprintf("%.60s", text); len(brief) < len(text) {
		return brief + "…"
	}
	return text
}

// peek returns the global that ref names, or nil, and reports nothing.
func (m *Module) peek(ref ast.Ref) *Symbol {
	from := m
	if path, ok := ref.(*ast.Path); ok {
		namespace := m.namespaceOf(path)
		if namespace == nil || namespace.imported == nil || namespace.imported.Broken {
			return nil
		}
		from = namespace.imported
	}
	if sym := from.global(lastName(ref).Name); sym != nil && !sym.opaque {
		return sym.Target()
	}
	return nil
}
