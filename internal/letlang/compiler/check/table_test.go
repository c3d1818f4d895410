package check

import (
	"testing"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/gen"
	"github.com/letlang-go/letc/internal/testkit/sample"
)

// sharedPart returns the part of n whose entry is meant to be n's too, or nil.
func sharedPart(n ast.Node) ast.Node {
	switch n := n.(type) {
	case *ast.Path:
		return lastName(n)
	case *ast.Pipe:
		return n.Call
	case *ast.Select:
		return n.Name
	case *ast.RefType:
		if n.TypeArgs == nil {
			return n.Name
		}
	}
	return nil
}

// The random texts have tokens both packed together and set apart.
func TestEntriesDoNotCollide(t *testing.T) {
	texts := [][]byte{[]byte(sample.EveryNode), []byte("const a:=(b,c):=d is e|(f)&!g<h>|-1 is i;")}
	for seed := range uint64(500) {
		texts = append(texts, sample.Random(seed))
	}
	for _, text := range texts {
		unit, err := gen.Parse("a.let", text)
		if err != nil {
			t.Fatal(err)
		}
		owners := map[int32]ast.Node{}
		ast.Inspect(unit, func(n ast.Node) bool {
			switch n.(type) {
			case ast.Expr, ast.Pattern, ast.Type, *ast.Signature:
			default:
				return true
			}
			key := keyOf(n)
			if part := sharedPart(n); part != nil && keyOf(part) == key {
				return true
			}
			if key < n.Span().Start || key >= n.Span().End || owners[key] != nil {
				t.Fatalf("%T `%s` has the entry %d, after %T", n, unit.File.Slice(n.Span()), key, owners[key])
			}
			owners[key] = n
			return true
		})
	}
}
