package check

import (
	"fmt"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
)

// A role is what a name must stand for, where it is written.
type role uint8

const (
	asValue role = iota
	asFunc
	asEffect
	asClass
	asExport
)

var roleNames = [...]string{asValue: "a value", asFunc: "a function", asEffect: "an effect", asClass: "a class"}

var roleKinds = [...]uint{
	asValue:  1<<Variable | 1<<Constraint | 1<<Func | 1<<Const,
	asFunc:   1<<Variable | 1<<Constraint | 1<<Func,
	asEffect: 1 << Effect,
	asClass:  1<<Class | 1<<TypeParam | 1<<Builtin,
	asExport: 1<<Func | 1<<Const | 1<<Effect | 1<<Class,
}

// takes reports whether a symbol of that kind can have the role.
func (r role) takes(kind Kind) bool { return roleKinds[r]&(1<<kind) != 0 }

// accepts reports whether there is a sym, and it can have the role. An Alias that
// leads nowhere may be.
func (r role) accepts(sym *Symbol) bool {
	if sym != nil && sym.Kind == Alias {
		return sym.target == nil || sym.viaBrokenFile || r.takes(sym.target.Kind)
	}
	return sym != nil && r.takes(sym.Kind)
}

// meaning returns the innermost symbol of that name that can have the role, or else
// the innermost of any kind, or nil. So a variable named `list` hides no class.
func (n *name) meaning(r role) (sym *Symbol) {
	if n == nil {
		return nil
	}
	for _, candidate := range [...]*Symbol{n.local, n.param, n.global, n.builtin} {
		if candidate == nil {
			continue
		}
		if r.accepts(candidate) {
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
func (c *checker) resolve(ref ast.Ref, r role) *Symbol {
	var sym *Symbol
	id := lastName(ref)
	if path, ok := ref.(*ast.Path); ok {
		sym = c.qualified(path)
	} else {
		sym = c.names[id.Name].meaning(r)
		if sym == nil {
			c.suggest.unknownName(id, r)
		}
	}
	if sym == nil {
		return nil
	}
	c.recordName(id, sym)
	c.use(sym)
	if sym.Target() == nil || sym.viaBrokenFile || sym.Module != nil && sym.Module != c.Module && sym.Module.Broken {
		return nil
	}
	if !r.accepts(sym) {
		c.wrongKind(ref, sym.Target(), r)
		return nil
	}
	return sym.Target()
}

// qualified returns the public symbol that a path names, or nil.
func (c *checker) qualified(path *ast.Path) *Symbol {
	namespace := c.namespaces[qualifierOf(path)]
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

// qualifierOf returns a path without its last name.
func qualifierOf(path *ast.Path) string {
	qualifier := ast.Path{Parts: path.Parts[:len(path.Parts)-1]}
	return qualifier.String()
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
		d := c.Errorf(id, report.CodePrivateName, "`%s` is private to module `%s`", id.Name, c.text(origin))
		labelDeclaration(d, sym)
		d.Hint = fmt.Sprintf("to make it public, add `export %s;` to that module", id.Name)
		if _, ok := sym.Decl.(*ast.LetDecl); ok {
			d.Hint = fmt.Sprintf("to make it public, declare it as `let pub %s`", id.Name)
		}
	}
	return sym
}

func (c *checker) wrongKind(ref ast.Ref, sym *Symbol, r role) {
	d := c.Errorf(ref, report.CodeWrongKind, "`%s` is %s, not %s", ref, kindNames[sym.Kind], roleNames[r])
	labelDeclaration(d, sym)
	switch {
	case sym.Kind == Effect && r == asFunc:
		d.Hint = fmt.Sprintf("an effect is asked for with `perform %s(...)`", ref)
	case sym.Kind == Func && r == asEffect:
		d.Hint = "a function is called without `perform`, and cannot be intercepted"
	case sym.isClass() && r != asEffect:
		d.Hint = fmt.Sprintf("to test a value, write `value is %s`", ref)
	}
}

// text returns the source of n. The reporter abridges a message that it makes too long.
func (m *Module) text(n ast.Node) string { return m.Unit.File.Slice(n.Span()) }

// lookupGlobal returns the global that ref names, or nil, and reports nothing.
func (m *Module) lookupGlobal(ref ast.Ref) *Symbol {
	from := m
	if path, ok := ref.(*ast.Path); ok {
		namespace := m.namespaces[qualifierOf(path)]
		if namespace == nil || namespace.imported == nil || namespace.imported.Broken {
			return nil
		}
		from = namespace.imported
	}
	if sym := from.global(lastName(ref).Name); sym != nil && !sym.viaBrokenFile {
		return sym.Target()
	}
	return nil
}

// An edge says that one global refers to another, by their places in Module.Globals.
type edge = graph.Edge[int32]

// usage gathers which of a module's globals refer to which.
type usage struct {
	owner *Symbol    // the global whose declaration is being walked
	uses  []edge     // of one global in the declaration of another
	calls []callSite // the uses that call a function, in the same process
}

type callSite struct {
	edge
	call *ast.Call
	args []ast.Expr // with the one before `|>`
}

// use notes that the declaration being walked refers to sym.
func (u *usage) use(sym *Symbol) {
	sym.Used = true
	if u.owner != nil && sym.Module == u.owner.Module && sym.Kind != Variable && sym.Kind != Constraint && sym.Kind != TypeParam {
		u.uses = append(u.uses, edge{From: u.owner.node, To: sym.node})
	}
}
