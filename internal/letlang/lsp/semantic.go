package lsp

import (
	"cmp"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

// colours takes the tokens from the lexer, so text that does not parse keeps its
// colours. The tree only refines the names.
func (s *server) colours(_ lsp.Text, within source.Span) (colours []lsp.Colour, _ error) {
	v := s.asked
	names := v.nameColours(within)
	scanner := lexer.Definition().Scan([]byte(v.file.Text()), 0)
	for token := scanner.Next(); lexer.Kind(token.Kind) != lexer.EOF && token.Span.Start < within.End; token = scanner.Next() {
		p, named := names[token.Span.Start]
		if !named {
			p.Role = roleOf(lexer.Kind(token.Kind))
		}
		if token.Span.End > within.Start {
			colours = append(colours, lsp.Colour{Span: token.Span, Role: p.Role, Modifiers: p.Modifiers})
		}
	}
	return colours, nil
}

func roleOf(kind lexer.Kind) lsp.Role {
	switch kind {
	case lexer.Comment:
		return lsp.Comment
	case lexer.Name, lexer.Wildcard:
		return lsp.Variable
	case lexer.Int, lexer.Float, lexer.BadNumber:
		return lsp.Number
	case lexer.String, lexer.BadString, lexer.BadQuote:
		return lsp.String
	case lexer.Atom:
		return lsp.EnumMember
	case lexer.Invalid, lexer.LParen, lexer.RParen, lexer.LBracket, lexer.RBracket, lexer.LBrace, lexer.RBrace,
		lexer.DollarBrace, lexer.Comma, lexer.Dot, lexer.Colon, lexer.DoubleColon, lexer.Semicolon:
		return lsp.Plain
	}
	if kind.IsKeyword() {
		return lsp.Keyword
	}
	return lsp.Operator
}

// nameColours returns the colours of the names that touch a span, by their offset.
// A name that has no symbol gets a colour from its place in the tree.
func (v *view) nameColours(within source.Span) map[int32]lsp.Colour {
	names := map[int32]lsp.Colour{}
	guess := func(ref ast.Node, last lsp.Role) {
		ast.Inspect(ref, func(n ast.Node) bool {
			if id, ok := n.(*ast.Ident); ok && id.Name != "" {
				if _, known := names[id.Start]; !known && id.End == ref.Span().End {
					names[id.Start] = lsp.Colour{Role: last}
				} else if !known {
					names[id.Start] = lsp.Colour{Role: lsp.Namespace}
				}
			}
			return true
		})
	}
	ast.Inspect(v.Unit, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if sym := v.NameAt(n); sym != nil {
				names[n.Start] = colourOf(n, sym)
			}
		case *ast.ModuleDecl:
			guess(n.Path, lsp.Namespace)
		case *ast.ImportDecl:
			guess(n.Origin, lsp.Namespace)
		case *ast.FromDecl:
			guess(n.Origin, lsp.Namespace)
		case *ast.Path:
			guess(n, lsp.Variable)
		case *ast.Call:
			guess(n.Func, lsp.Function)
		case *ast.RefType:
			guess(n.Name, lsp.Type)
		case *ast.Select:
			guess(n.Name, lsp.Property)
		case *ast.Field:
			guess(n.Name, lsp.Property)
		case *ast.FieldPattern:
			guess(n.Name, lsp.Property)
		case *ast.FieldType:
			guess(n.Name, lsp.Property)
		}
		return n.Span().Start < within.End && n.Span().End > within.Start
	})
	return names
}

func colourOf(id *ast.Ident, sym *check.Symbol) lsp.Colour {
	var p lsp.Colour
	if sym.Ident == id {
		p.Modifiers |= lsp.Declaration
	}
	sym = cmp.Or(sym.Target(), sym)
	if sym.Kind == check.Builtin || sym.Module.Std != "" {
		p.Modifiers |= lsp.DefaultLibrary
	}
	p.Role = roles[sym.Kind]
	if _, ofClause := sym.Decl.(*ast.Clause); ofClause {
		p.Role = lsp.Parameter
	}
	if sym.Kind == check.Const {
		p.Modifiers |= lsp.Readonly
		p.Role = lsp.Variable
	}
	return p
}

var roles = map[check.Kind]lsp.Role{
	check.Variable: lsp.Variable, check.Constraint: lsp.Variable, check.Alias: lsp.Variable, check.Const: lsp.Constant,
	check.Func: lsp.Function, check.Effect: lsp.Event, check.Namespace: lsp.Namespace,
	check.Class: lsp.Type, check.Builtin: lsp.Type, check.TypeParam: lsp.TypeParameter,
}
