package gen

import (
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/source"
)

func (b *builder) add(stmt ast.Stmt) {
	b.settle(source.Span{})
	if !b.fits(stmt, stmt.Span()) {
		return
	}
	stmts := b.unit.Stmts
	if len(stmts) == cap(stmts) { // append would copy a long list many times
		stmts = slices.Grow(stmts, b.furtherNeed(len(stmts)))
	}
	b.unit.Stmts = append(stmts, stmt)
}

func (b *builder) module(keyword source.Span, path ast.Expr, end source.Span) {
	b.unit.Module = &ast.ModuleDecl{Extent: extent(keyword, end), Path: asRef(path)}
}

func (b *builder) importDecl(keyword source.Span, origin, alias ast.Expr, end source.Span) {
	name, _ := alias.(*ast.Ident)
	b.add(&ast.ImportDecl{Extent: extent(keyword, end), Origin: asOrigin(origin), Alias: name})
}

func (b *builder) fromDecl(keyword source.Span, origin ast.Expr, names list, end source.Span) {
	b.add(&ast.FromDecl{Extent: extent(keyword, end), Origin: asOrigin(origin), Names: b.importNames.take(b, names)})
}

// asOrigin reads a malformed string as a name that is missing.
func asOrigin(x ast.Expr) ast.Origin {
	if origin, ok := x.(ast.Origin); ok {
		return origin
	}
	return &ast.Ident{Extent: ast.Extent(x.Span())}
}

func (b *builder) importName(name source.Span, alias ast.Expr) list {
	n := &ast.ImportName{Extent: ast.Extent(name), Name: b.ident(name)}
	if alias != nil {
		n.Alias = alias.(*ast.Ident)
		n.End = n.Alias.End
	}
	return b.importNames.push(n)
}

func (b *builder) exportDecl(keyword source.Span, names list, end source.Span) {
	b.add(&ast.ExportDecl{Extent: extent(keyword, end), Names: b.idents.take(b, names)})
}

func (b *builder) constDecl(keyword, name source.Span, value ast.Expr, end source.Span) {
	b.add(b.slabs.constDecl.put(b, ast.ConstDecl{Extent: extent(keyword, end), Name: b.ident(name), Value: value}))
}

func (b *builder) letDecl(keyword source.Span, pub bool, name source.Span, params list, end source.Span) {
	b.add(b.slabs.letDecl.put(b, ast.LetDecl{
		Extent: extent(keyword, end), Pub: pub, Name: b.ident(name), TypeParams: b.idents.take(b, params), Def: b.def,
	}))
}

func (b *builder) classDef(keyword source.Span, base ast.Type, end source.Span) {
	b.def = &ast.ClassDef{Extent: extent(keyword, end), Base: base}
}

func (b *builder) refinedClassDef(keyword source.Span, base ast.Type, clauses list) {
	b.def = &ast.ClassDef{Extent: through(keyword, clauses), Base: base, Clauses: b.clauses.take(b, clauses)}
}

func (b *builder) funcDef(keyword source.Span, tailrec bool, signature ast.Type, clauses list) {
	b.def = b.slabs.funcDef.put(b, ast.FuncDef{
		Extent: through(keyword, clauses), Tailrec: tailrec, Signature: asSignature(signature), Clauses: b.clauses.take(b, clauses),
	})
}

func (b *builder) effectDef(keyword source.Span, signature ast.Type) {
	b.def = &ast.EffectDef{Extent: extent(keyword, signature.Span()), Signature: asSignature(signature)}
}

func (b *builder) clause(open source.Span, params list, close source.Span, guard, body ast.Expr) list {
	patterns := b.patterns(b.exprs.pop(params))
	b.settle(open.To(close))
	return b.clauses.push(b.slabs.clause.put(b, ast.Clause{Extent: extent(open, body.Span()), Params: patterns, Guard: guard, Body: body}))
}
