package ast_test

import (
	"io"
	"strings"
	"testing"

	"github.com/letlang-go/letc/ast"
)

func TestAbsentNodesAreNotWalked(t *testing.T) {
	for _, n := range []ast.Node{nil, new(ast.Unit).Module, new(ast.Clause).Guard} {
		ast.Inspect(n, func(ast.Node) bool { t.Errorf("Inspect visits %#v", n); return false })
		ast.EachChild(n, func(ast.Node) { t.Errorf("%#v has a child", n) })
	}
}

func TestOnlyNodesAreWritten(t *testing.T) {
	type foreign struct{ ast.Extent }
	for _, n := range []ast.Node{nil, new(ast.Unit).Module, ast.Extent{}, &ast.Extent{}, foreign{}, &foreign{}} {
		for i, err := range []error{
			ast.WriteTree(io.Discard, n, nil), ast.WriteSexpr(io.Discard, n), ast.WriteJSON(io.Discard, n), ast.WriteDOT(io.Discard, n),
		} {
			if err == nil {
				t.Errorf("printer %d takes %#v", i, n)
			}
		}
	}
}

func TestTypesThatEmbedOursAreLeaves(t *testing.T) {
	type marked struct{ *ast.Paren }
	tuple := &ast.Tuple{Items: []ast.Expr{marked{&ast.Paren{X: &ast.Ident{}}}, &marked{&ast.Paren{}}}}
	visits := 0
	ast.Inspect(tuple, func(ast.Node) bool { visits++; return true })
	if got := printed(t, "sexpr", tuple); visits != 3 || got != "(tuple (bad) (bad))\n" {
		t.Errorf("got %d visits, and %s", visits, got)
	}
	for _, form := range []string{"tree", "json", "dot"} {
		if got := printed(t, form, tuple); strings.Count(got, "Bad") != 2 {
			t.Errorf("as %s: %s", form, got)
		}
	}
}
