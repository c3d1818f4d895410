package gen

import (
	"math"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

func (b *builder) ident(name source.Span) *ast.Ident {
	return b.slabs.ident.put(b, ast.Ident{Extent: ast.Extent(name), Name: b.slice(name)})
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
	return b.slabs.path.put(b, ast.Path{Extent: extent(parts[0].Span(), parts[len(parts)-1].Span()), Parts: parts})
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
		return b.slabs.intLit.put(b, ast.IntLit{Extent: ast.Extent(tok), Value: value})
	}
	return b.undecodable(tok)
}

func (b *builder) floatLit(tok source.Span) ast.Expr {
	if value, ok := lexer.DecodeFloat(b.slice(tok)); ok {
		return b.slabs.floatLit.put(b, ast.FloatLit{Extent: ast.Extent(tok), Value: value})
	}
	return b.undecodable(tok)
}

func (b *builder) stringLit(tok source.Span) ast.Expr {
	if value, ok := lexer.DecodeText(b.slice(tok)); ok {
		return b.slabs.stringLit.put(b, ast.StringLit{Extent: ast.Extent(tok), Value: value})
	}
	return b.undecodable(tok)
}

func (b *builder) atomLit(tok source.Span) ast.Expr {
	if value, ok := lexer.DecodeText(b.slice(tok)); ok {
		return b.slabs.atomLit.put(b, ast.AtomLit{Extent: ast.Extent(tok), Value: value})
	}
	return b.undecodable(tok)
}

func (b *builder) boolLit(tok source.Span, value bool) ast.Expr {
	return b.slabs.boolLit.put(b, ast.BoolLit{Extent: ast.Extent(tok), Value: value})
}

func (b *builder) undecodable(tok source.Span) ast.Expr {
	if tok.Len() > 0 && len(b.badLiterals) <= diag.MaxErrors {
		b.badLiterals = append(b.badLiterals, tok)
	}
	return b.slabs.bad.put(b, ast.Bad{Extent: ast.Extent(tok)})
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
