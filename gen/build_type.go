package gen

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/source"
)

func (b *builder) literalType(literal ast.Expr) ast.Type { return literal.(ast.Type) }

func (b *builder) refType(name ast.Expr) ast.Type {
	return b.slabs.refType.put(b, ast.RefType{Extent: ast.Extent(name.Span()), Name: asRef(name)})
}

func (b *builder) genericType(name ast.Expr, open source.Span, types list, close source.Span) ast.Type {
	return b.slabs.refType.put(b, ast.RefType{Extent: extent(name.Span(), close), Name: asRef(name), TypeArgs: b.typeArgs(open, types, close)})
}

func (b *builder) typeArgs(open source.Span, types list, close source.Span) *ast.TypeArgs {
	return b.slabs.typeArgs.put(b, ast.TypeArgs{Extent: extent(open, close), Types: b.types.take(b, types)})
}

func (b *builder) parenType(open source.Span, x ast.Type, close source.Span) ast.Type {
	return &ast.ParenType{Extent: extent(open, close), X: x}
}

func (b *builder) emptyTupleType(open, close source.Span) ast.Type {
	return b.slabs.tupleType.put(b, ast.TupleType{Extent: extent(open, close)})
}

func (b *builder) tupleType(open source.Span, first ast.Type, rest list, close source.Span) ast.Type {
	return b.slabs.tupleType.put(b, ast.TupleType{Extent: extent(open, close), Items: b.types.takeAfter(b, first, rest)})
}

func (b *builder) emptyNamedTupleType(open, close source.Span) ast.Type {
	return &ast.NamedTupleType{Extent: extent(open, close)}
}

func (b *builder) namedTupleType(open source.Span, fields list, close source.Span) ast.Type {
	return &ast.NamedTupleType{Extent: extent(open, close), Fields: b.fieldTypes.take(b, fields)}
}

func (b *builder) fieldType(name source.Span, typ ast.Type) list {
	return b.fieldTypes.push(b.slabs.fieldType.put(b, ast.FieldType{Extent: extent(name, typ.Span()), Name: b.ident(name), Type: typ}))
}

// signature wraps its node in a FuncType, which saves a field in the %union.
func (b *builder) signature(open source.Span, params list, result ast.Type, close source.Span) ast.Type {
	signature := b.slabs.signature.put(b, ast.Signature{Extent: extent(open, close), Params: b.types.take(b, params), Result: result})
	return b.slabs.funcType.put(b, ast.FuncType{Extent: signature.Extent, Signature: signature})
}

// asSignature narrows the value of the grammar's signature.
func asSignature(t ast.Type) *ast.Signature { return t.(*ast.FuncType).Signature }

func (b *builder) funcType(keyword source.Span, signature ast.Type) ast.Type {
	signature.(*ast.FuncType).Start = keyword.Start
	return signature
}

func (b *builder) unionType(x, y ast.Type) ast.Type {
	return b.slabs.unionType.put(b, ast.UnionType{Extent: b.link(x.Span(), y.Span()), X: x, Y: y})
}

func (b *builder) intersectionType(x, y ast.Type) ast.Type {
	return &ast.IntersectionType{Extent: b.link(x.Span(), y.Span()), X: x, Y: y}
}

func (b *builder) notType(bang source.Span, x ast.Type) ast.Type {
	return &ast.NotType{Extent: extent(bang, x.Span()), X: x}
}
