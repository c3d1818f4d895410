package gen

import (
	"math"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

func (b *builder) ident(name source.Span) *ast.Ident {
	n := b.slabs.ident.new(b)
	n.Extent, n.Name = ast.Extent(name), b.slice(name)
	return n
}

// name adds to a list of names.
func (b *builder) name(name source.Span) list { return b.idents.push(b.ident(name)) }

func (b *builder) twoNames(first, second source.Span) list {
	names := b.name(first)
	b.name(second)
	return names
}

func (b *builder) path(names list) ast.Expr {
	parts := b.idents.take(b, names)
	n := b.slabs.path.new(b)
	n.Extent, n.Parts = extent(parts[0].Span(), parts[len(parts)-1].Span()), parts
	return n
}

// asRef narrows the value of the grammar's ref.
func asRef(x ast.Expr) ast.Ref {
	if name, ok := x.(*ast.Ident); ok {
		return name
	}
	return x.(*ast.Path)
}

func (b *builder) intLit(tok source.Span) ast.Expr {
	if value, ok := lexer.DecodeInt(b.slice(tok)); ok {
		n := b.slabs.intLit.new(b)
		n.Extent, n.Value = ast.Extent(tok), value
		return n
	}
	return b.undecodable(tok)
}

func (b *builder) floatLit(tok source.Span) ast.Expr {
	if value, ok := lexer.DecodeFloat(b.slice(tok)); ok {
		n := b.slabs.floatLit.new(b)
		n.Extent, n.Value = ast.Extent(tok), value
		return n
	}
	return b.undecodable(tok)
}

func (b *builder) stringLit(tok source.Span) ast.Expr {
	if value, ok := lexer.DecodeText(b.slice(tok)); ok {
		n := b.slabs.stringLit.new(b)
		n.Extent, n.Value = ast.Extent(tok), value
		return n
	}
	return b.undecodable(tok)
}

func (b *builder) atomLit(tok source.Span) ast.Expr {
	if value, ok := lexer.DecodeText(b.slice(tok)); ok {
		n := b.slabs.atomLit.new(b)
		n.Extent, n.Value = ast.Extent(tok), value
		return n
	}
	return b.undecodable(tok)
}

func (b *builder) boolLit(tok source.Span, value bool) ast.Expr {
	n := b.slabs.boolLit.new(b)
	n.Extent, n.Value = ast.Extent(tok), value
	return n
}

func (b *builder) undecodable(tok source.Span) ast.Expr {
	if tok.Len() > 0 && len(b.badLiterals) <= diag.MaxErrors {
		b.badLiterals = append(b.badLiterals, tok)
	}
	n := b.slabs.bad.new(b)
	n.Extent = ast.Extent(tok)
	return n
}

func (b *builder) negative(minus source.Span, number ast.Expr) *ast.Negative {
	return &ast.Negative{Extent: extent(minus, number.Span()), Number: b.negated(number).(ast.Literal)}
}

// negated returns the operand of a prefix `-`. Only there is 2⁶³ a valid literal.
func (b *builder) negated(x ast.Expr) ast.Expr {
	last := len(b.badLiterals) - 1
	if last < 0 || b.badLiterals[last] != x.Span() || !lexer.IsLeastInt(b.slice(x.Span())) {
		return x
	}
	b.badLiterals = b.badLiterals[:last]
	return &ast.IntLit{Extent: ast.Extent(x.Span()), Value: math.MinInt64}
}
