package lsp

import (
	"fmt"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/lsp"
)

// symbols lists a file's declarations.
func (s *server) symbols(t lsp.Text) ([]lsp.Symbol, error) {
	v, err := s.view(t.Path)
	if err != nil {
		return nil, err
	}
	var symbols []lsp.Symbol
	add := func(stmt ast.Stmt, name *ast.Ident, kind lsp.Role, detail string) {
		if name.Name != "" {
			symbols = append(symbols, lsp.Symbol{Name: name.Name, Role: kind, Detail: detail, Span: stmt.Span(), NameSpan: name.Span()})
		}
	}
	for _, stmt := range v.Unit.Stmts {
		switch stmt := stmt.(type) {
		case *ast.ConstDecl:
			add(stmt, stmt.Name, lsp.Constant, "const")
		case *ast.LetDecl:
			add(stmt, stmt.Name, symbolKind(stmt.Def), definition(v.file, stmt.Def))
		case *ast.ImportDecl, *ast.FromDecl, *ast.ExportDecl, *ast.Bad:
		default:
			panic(unexpected(stmt))
		}
	}
	return symbols, nil
}

func symbolKind(def ast.Definition) lsp.Role {
	switch def.(type) {
	case *ast.ClassDef:
		return lsp.Type
	case *ast.EffectDef:
		return lsp.Event
	case *ast.FuncDef:
		return lsp.Function
	}
	panic(unexpected(def))
}

func unexpected(n ast.Node) string { return fmt.Sprintf("lsp: unexpected %T", n) }
