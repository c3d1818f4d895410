package tests

import (
	"fmt"
	goimporter "go/importer"
	"go/token"
	gotypes "go/types"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/gen"
	"github.com/letlang-go/letc/internal/testkit/sample"
	"github.com/letlang-go/letc/letlang"
	"github.com/letlang-go/letc/lexer"
)

// The first test here holds sample.EveryNode to the types that package ast
// declares. The others take it through each pass, so a new kind of node fails one
// test for each pass that does not know it.

// withBadNodes adds a Bad in the place of a statement, an expression, a pattern and a type.
var withBadNodes = sample.EveryNode + `} let bad: func[(1e999) -> int] { (n + 1) -> 0b2 };`

// children finds a node's by reflection, so it needs no case for any.
func children(n ast.Node) (found []ast.Node) {
	var add func(v reflect.Value)
	add = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Slice:
			for i := range v.Len() {
				add(v.Index(i))
			}
		case reflect.Pointer, reflect.Interface:
			if child, ok := v.Interface().(ast.Node); ok && !v.IsNil() {
				found = append(found, child)
			}
		}
	}
	for _, field := range reflect.ValueOf(n).Elem().Fields() {
		add(field)
	}
	return found
}

// subtree returns n and all below it, in source order.
func subtree(n ast.Node) []ast.Node {
	all := []ast.Node{n}
	for _, child := range children(n) {
		all = append(all, subtree(child)...)
	}
	return all
}

func nodesOf(text string) []ast.Node {
	unit, _ := gen.Parse("main.let", []byte(text))
	return subtree(unit)
}

func textOf(n ast.Node) string { return sample.EveryNode[n.Span().Start:n.Span().End] }

func loadText(text string) (*letlang.Program, error) {
	return letlang.Config{Overlay: map[string][]byte{"main.let": []byte(text)}}.Load("main.let")
}

// nodeTypes returns the names of package ast's structs that are nodes.
func nodeTypes(t *testing.T) (names []string) {
	export := func(path string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(execute(t, ".", "go", "list", "-export", "-f", "{{.Export}}", path).stdout))
	}
	pkg, err := goimporter.ForCompiler(token.NewFileSet(), "gc", export).Import(modulePath + "/ast")
	if err != nil {
		t.Fatal(err)
	}
	node := pkg.Scope().Lookup("Node").Type().Underlying().(*gotypes.Interface)
	for _, name := range pkg.Scope().Names() {
		object, isType := pkg.Scope().Lookup(name).(*gotypes.TypeName)
		if isType && object.Exported() && name != "Extent" && gotypes.Implements(gotypes.NewPointer(object.Type()), node) {
			names = append(names, name)
		}
	}
	if !slices.Contains(names, "Binary") {
		t.Fatalf("the nodes are %v", names)
	}
	return names
}

func TestEveryNodeIsInTheSample(t *testing.T) {
	kinds, ops, tokens := map[string]bool{}, map[ast.Op]bool{}, map[lexer.Kind]bool{}
	for _, n := range nodesOf(withBadNodes) {
		kinds[reflect.TypeOf(n).Elem().Name()] = true
		switch n := n.(type) {
		case *ast.Unary:
			ops[n.Op] = true
		case *ast.Binary:
			ops[n.Op] = true
		}
	}
	for tok := range lexer.Tokens([]byte(sample.EveryNode)) {
		tokens[tok.Kind] = true
	}
	for _, name := range nodeTypes(t) {
		if !kinds[name] {
			t.Errorf("every_node.let has no ast.%s", name)
		}
	}
	for op := ast.Op(1); op.String() != ""; op++ {
		if !ops[op] {
			t.Errorf("every_node.let has no operator `%s`", op)
		}
	}
	for keyword := lexer.After; keyword.IsKeyword(); keyword++ {
		if !tokens[keyword] && keyword != lexer.Extern { // which is only reserved
			t.Errorf("every_node.let has no keyword `%s`", keyword.Text())
		}
	}
}

func TestEveryNodeIsWalked(t *testing.T) {
	for _, n := range nodesOf(withBadNodes) {
		var got []ast.Node
		ast.EachChild(n, func(child ast.Node) { got = append(got, child) })
		if want := children(n); !slices.Equal(got, want) {
			t.Errorf("EachChild gives %d children of %T, whose fields hold %d", len(got), n, len(want))
		}
	}
}

func sexprOf(t *testing.T, n ast.Node) string {
	var out strings.Builder
	if err := ast.WriteSexpr(&out, n); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryNodeIsPrinted(t *testing.T) {
	for _, n := range nodesOf(withBadNodes) {
		var tree, json, dot strings.Builder
		for _, err := range []error{ast.WriteTree(&tree, n, nil), ast.WriteJSON(&json, n), ast.WriteDOT(&dot, n)} {
			if err != nil {
				t.Fatal(err)
			}
		}
		sexpr := sexprOf(t, n)
		for _, part := range append(children(n), n) {
			kind := reflect.TypeOf(part).Elem().Name()
			if !strings.Contains(tree.String(), kind) || !strings.Contains(json.String(), kind) || !strings.Contains(dot.String(), kind) {
				t.Errorf("the tree, JSON or DOT of %T lacks a %s", n, kind)
			}
		}
		for _, part := range subtree(n) {
			switch part.(type) {
			case *ast.Ident, *ast.IntLit:
				if leaf := strings.TrimSpace(sexprOf(t, part)); !strings.Contains(sexpr, leaf) {
					t.Errorf("the s-expression of %T lacks %s: %s", n, leaf, sexpr)
				}
			}
		}
	}
}

func TestEveryNodeIsFormatted(t *testing.T) {
	var spread strings.Builder // with a comment after each token
	for tok := range lexer.Tokens([]byte(sample.EveryNode)) {
		fmt.Fprintf(&spread, "%s # c\n", textOf(ast.Extent(tok.Span)))
	}
	want := sexprOf(t, nodesOf(sample.EveryNode)[0])
	for _, text := range []string{sample.EveryNode, spread.String()} {
		got, err := letlang.Format("main.let", []byte(text))
		if err != nil || sexprOf(t, nodesOf(string(got))[0]) != want || strings.Count(string(got), "#") != strings.Count(text, "#") {
			t.Errorf("got %v, and\n%s", err, got)
		}
	}
}

func TestEveryNodeIsChecked(t *testing.T) {
	p, _ := loadText(sample.EveryNode)
	if len(p.Diagnostics) > 0 {
		t.Fatal(p.Diagnostics)
	}
	for _, stmt := range p.Roots[0].Unit.Stmts {
		switch stmt.(type) {
		case *ast.ImportDecl, *ast.FromDecl: // whose names are not all expressions
			continue
		}
		qualifiers := map[ast.Node]bool{}
		for _, n := range subtree(stmt) {
			switch n := n.(type) {
			case *ast.Path:
				qualifiers[n.Parts[0]] = true
			case ast.Expr, ast.Pattern, ast.Type:
				if _, ok := p.TypeOf(n); !ok && !qualifiers[n] {
					t.Errorf("%T `%s` has no type", n, textOf(n))
				}
			}
		}
	}
	if _, err := loadText(withBadNodes); err == nil {
		t.Error("bad nodes are no error")
	}
}

// An expression is either refused as a constant or computed. It is also either
// refused as a pattern or converted.
func TestEveryNodeAsAConstantAndAPattern(t *testing.T) {
	for _, n := range nodesOf(sample.EveryNode) {
		if _, ok := n.(ast.Expr); !ok {
			continue
		}
		// Only a constant that was computed can throw.
		if _, err := loadText("const k := [(" + textOf(n) + ")]; const _throws := k + 1;"); err == nil {
			t.Errorf("%T `%s` passes for a constant, but has no value", n, textOf(n))
		}
		unit, err := gen.Parse("main.let", []byte("const k := ("+textOf(n)+") := 0;"))
		if err == nil && strings.Contains(sexprOf(t, unit), "(bad") {
			t.Errorf("%T `%s` is no pattern, but no error either", n, textOf(n))
		}
	}
}

// In the place of each integer of a function, a mismatch that is shut off must pass.
func TestEveryNodeMayBeBehindATest(t *testing.T) {
	tried := 0
	for _, n := range nodesOf(sample.EveryNode) {
		if _, ok := n.(*ast.IntLit); !ok {
			continue
		}
		before, after := sample.EveryNode[:n.Span().Start], sample.EveryNode[n.Span().End:]
		in := func(branch string) string {
			return before + "cond { 1 = 2 -> " + branch + ", else -> " + textOf(n) + " }" + after
		}
		if _, err := loadText(in(textOf(n))); err != nil {
			continue // in a constant, a pattern or a type
		}
		tried++
		if _, err := loadText(in(`"a" + 1`)); err != nil {
			t.Error(err)
		}
	}
	if tried == 0 {
		t.Error("no integer could be replaced")
	}
}

func TestEveryNodeRuns(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "main.let", sample.EveryNode)
	for _, args := range [][]string{{"run", "main.let"}, {"run", "--no-optimize", "main.let"}} {
		if got := execute(t, dir, letc(t), args...); got.status != 0 || got.stdout != "done\n" {
			t.Errorf("letc %s: status %d\n%s%.1000s", args, got.status, got.stdout, got.stderr)
		}
	}
}

func TestEveryNodeIsServed(t *testing.T) {
	t.Parallel()
	for _, text := range []string{sample.EveryNode, withBadNodes} {
		e := newEditor(t)
		e.initialize()
		document := object{"uri": e.uri("main.let")}
		e.open(e.uri("main.let"), text)
		for _, method := range []string{"semanticTokens/full", "documentSymbol"} {
			e.check(e.call("textDocument/"+method, object{"textDocument": document}, nil))
		}
		program, _ := loadText(text)
		for _, n := range subtree(program.Roots[0].Unit) {
			params := object{"textDocument": document, "position": positionOf(text, int(n.Span().Start))}
			for _, method := range []string{"completion", "definition", "documentHighlight"} {
				e.check(e.call("textDocument/"+method, params, nil))
			}
			var hover *struct{}
			e.check(e.call("textDocument/hover", params, &hover))
			if id, _ := n.(*ast.Ident); hover == nil && program.SymbolOf(id) != nil {
				t.Errorf("no hover on %s at %d", id.Name, id.Start)
			}
		}
	}
}
