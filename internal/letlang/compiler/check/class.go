package check

import (
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

func (c *checker) resolveClasses() {
	var classes []*types.Class
	for _, sym := range c.Globals {
		if sym.Kind == Class {
			c.visit(sym)
			class := sym.Type.Class()
			class.Base = c.class(sym.Decl.(*ast.LetDecl).Def.(*ast.ClassDef).Base)
			classes = append(classes, class)
		}
	}
	for _, cycle := range c.types.Seal(classes) {
		chain := make([]*Symbol, len(cycle))
		for i, class := range cycle {
			chain[i] = c.global(class.Name) // a duplicate cannot be named, so is on no cycle
		}
		c.cycle(chain, "a class can mention itself only inside a tuple, a named tuple or a list")
	}
}

// cycle reports a chain of globals, each defined by the next and the last by the first.
func (c *checker) cycle(chain []*Symbol, hint string) {
	const shown = 8
	first := chain[0]
	var names []string
	for _, sym := range chain[:min(len(chain), shown)] {
		names = append(names, sym.Name())
	}
	if len(chain) > shown {
		names = append(names, "…")
	}
	d := c.Errorf(first.Ident, report.CodeCycle, "%s `%s` is defined by itself: %s -> %[2]s", first.Kind, first.Name(), strings.Join(names, " -> "))
	for _, sym := range chain[1:min(len(chain), shown)] {
		report.Label(d, sym.Ident, "by way of this")
	}
	d.Hint = hint
}

func (c *checker) resolveSignatures() {
	for _, sym := range c.Globals {
		if sym.Kind == Func || sym.Kind == Effect {
			c.visit(sym)
			sym.Type = c.signature(sym.signature())
		}
	}
}

// signature returns the syntax of a Func's or an Effect's signature.
func (s *Symbol) signature() *ast.Signature {
	def := s.Decl.(*ast.LetDecl).Def
	if effect, ok := def.(*ast.EffectDef); ok {
		return effect.Signature
	}
	return def.(*ast.FuncDef).Signature
}

func (c *checker) signature(n *ast.Signature) *types.Type {
	mark := c.pushClasses(n.Params)
	result := c.class(n.Result)
	return c.record(n.Start, c.types.Func(c.pop(mark), result))
}

// pushClasses puts the classes of a list on the stack, and returns where they start.
func (c *checker) pushClasses(list []ast.Type) (mark int) {
	mark = len(c.stack)
	for _, n := range list {
		c.push(c.class(n))
	}
	return mark
}

func (c *checker) push(t *types.Type) { c.stack = append(c.stack, t) }

// pop removes the types from mark on. They stay valid until the next push.
func (c *checker) pop(mark int) []*types.Type {
	top := c.stack[mark:]
	c.stack = c.stack[:mark]
	return top
}

// class returns the set of values that a type denotes.
func (c *checker) class(n ast.Type) *types.Type {
	var t *types.Type
	switch n := n.(type) {
	case *ast.RefType:
		if n.TypeArgs == nil {
			return c.reference(n.Name, asClass)
		}
		t = c.instantiate(c.resolve(n.Name, asClass), n.Name, n.TypeArgs)
	case *ast.ParenType:
		t = c.class(n.X)
	case *ast.TupleType:
		t = c.types.Tuple(c.pop(c.pushClasses(n.Items)), false)
	case *ast.NamedTupleType:
		t = c.recordOf(len(n.Fields), true,
			func(i int) *ast.Ident { return n.Fields[i].Name },
			func(i int) *types.Type { return c.class(n.Fields[i].Type) })
	case *ast.FuncType:
		t = c.signature(n.Signature)
	case *ast.UnionType:
		t = c.types.Union(c.pop(c.pushMembers(n, true))...)
	case *ast.IntersectionType:
		t = c.types.Intersection(c.pop(c.pushMembers(n, false))...)
	case *ast.NotType:
		t = c.types.Not(c.class(n.X))
	default:
		return c.literal(n)
	}
	return c.record(keyOf(n), t)
}

// pushMembers pushes the operands of a chain of `|`, or of `&`, all at once.
// Making a type of each link would take quadratic time.
func (c *checker) pushMembers(n ast.Type, union bool) (mark int) {
	mark = len(c.stack)
	inner := n
	for paren, ok := inner.(*ast.ParenType); ok; paren, ok = inner.(*ast.ParenType) {
		inner = paren.X
	}
	if link, ok := inner.(*ast.UnionType); ok && union {
		c.pushMembers(link.X, union)
		c.pushMembers(link.Y, union)
	} else if link, ok := inner.(*ast.IntersectionType); ok && !union {
		c.pushMembers(link.X, union)
		c.pushMembers(link.Y, union)
	} else {
		c.push(c.class(n))
	}
	return mark
}

// recordOf returns the type of a named tuple of n fields, whose names must differ.
func (c *checker) recordOf(n int, open bool, nameOf func(int) *ast.Ident, typeOf func(int) *types.Type) *types.Type {
	c.checkDistinct("field ", n, nameOf)
	fields := make([]types.Field, 0, 8)
	for i := range n {
		fields = append(fields, types.Field{Name: nameOf(i).Name, Type: c.record(nameOf(i).Start, typeOf(i))})
	}
	return c.types.Record(fields, open)
}

// instantiate returns the type of sym, which may be nil, with the type arguments
// put in: those that are written, which may be nil too, and then `term`.
func (c *checker) instantiate(sym *Symbol, ref ast.Ref, written *ast.TypeArgs) *types.Type {
	var given []*types.Type
	if written != nil {
		given = c.pop(c.pushClasses(written.Types))
	}
	if sym == nil {
		return types.Unknown
	}
	filler := types.Term
	if len(given) > len(sym.typeParams) {
		d := c.Errorf(written, report.CodeArity, "`%s` takes %s, but is given %d", ref, report.Count(len(sym.typeParams), "type argument"), len(given))
		labelDeclaration(d, sym)
		given, filler = nil, types.Unknown
	}
	if len(sym.typeParams) == 0 {
		return sym.Type
	}
	for len(given) < len(sym.typeParams) {
		given = append(given, filler)
	}
	return c.types.Substitute(sym.Type, given)
}

// reference checks a name, without type arguments, that is no variable.
func (c *checker) reference(ref ast.Ref, r role) *types.Type {
	sym := c.resolve(ref, r)
	if sym != nil && sym.Kind == Const {
		c.constantUses = append(c.constantUses, ref.Span().Start)
	}
	t := c.instantiate(sym, ref, nil)
	if sym != nil && t != sym.Type {
		c.recordNarrowed(lastName(ref), t)
	}
	return t
}
