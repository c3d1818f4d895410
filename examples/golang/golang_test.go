package golang_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/letlang-go/letc/examples/golang"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

var step = flag.Int("step", 20, "compare every `n`th file of Go's library")

// A place is a kind of node, and its bytes.
type place struct {
	kind       string
	start, end int32
}

// normal removes the differences in spans that README.md lists.
func (p place) normal(t *tree.Tree) place {
	switch p.kind {
	case "EmptyStmt":
		if p.start == p.end {
			return place{kind: p.kind}
		}
	case "LabeledStmt", "CaseClause", "CommClause":
		for last := t.At(p.end - 1); last.IsSkipped() || last.Text() == ";"; last = t.At(p.end - 1) {
			p.end = last.Span().Start
		}
	}
	return p
}

// compare returns how the tree of a file differs from go/parser's, or "". A file that go/parser refuses is passed over.
func compare(name string, src []byte) string {
	theirs, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	if err != nil {
		return ""
	}
	file := source.NewFile(name, src)
	t, errs := golang.Parse(file)
	if len(errs) > 0 {
		return errs[0].Error()
	}
	var text strings.Builder
	for piece := range t.Tokens() {
		text.WriteString(piece.Text())
	}
	if text.String() != string(src) {
		return name + ": the tokens do not give the text back"
	}
	want := map[place]int{}
	for n := range ast.Preorder(theirs) {
		p := place{reflect.TypeOf(n).Elem().Name(), int32(n.Pos() - theirs.FileStart), int32(n.End() - theirs.FileStart)}
		want[p.normal(t)]++
	}
	for n := range t.Root().All() {
		if !n.IsToken() {
			want[place{n.Kind(), n.Span().Start, n.Span().End}.normal(t)]--
		}
	}
	for p, missing := range want {
		if missing != 0 {
			at := file.Position(p.start)
			return fmt.Sprintf("%s:%d:%d: go/parser has %+d of %s %.60q", name, at.Line, at.Column, missing, p.kind, src[p.start:p.end])
		}
	}
	return ""
}

func TestGoLibraryHasTheNodesOfGoParser(t *testing.T) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	seen := 0
	err = filepath.WalkDir(filepath.Join(strings.TrimSpace(string(root)), "src"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) != ".go" {
			return err
		}
		seen++
		if seen%*step != 0 {
			return nil
		}
		src, err := os.ReadFile(path)
		if difference := compare(path, src); difference != "" {
			t.Error(difference)
		}
		return err
	})
	if err != nil || seen < 1000 {
		t.Errorf("found %d files: %v", seen, err)
	}
}

// These are the forms that need a fork or a guard.
func TestHardFormsGetTheTreesOfGoParser(t *testing.T) {
	for _, decl := range []string{
		"var _ = make(<-chan int)", "var _ = <-chan int(c)", "var _ = (<-chan <-chan int)(c)", "var _ chan<- chan int", "var _ = <-<-c",
		"func f(a, b int)", "func f(a, b)", "func f(a []int, b [n]T)", "func f(a[int], b.c[d, e])", "func f(a ...int) (b, c)",
		"type B[P *struct{}] int", "type B[P *C] int", "type B[P *C,] int", "type B[P *C | ~D] int", "type B[P ([]int)] int", "type B[P (C)] int",
		"type B[P] int", "type B[P, Q any] = []P", "type B[P []E] int", "type S struct { a [n]T; b[T]; *c.D `t` }",
		"func f() { if x {}; if x == (T{}) {}; for range []int{1} {}; for k, v := range m {}; for i, j := 0, 1; ; {} }",
		"func f() { switch x := y.(type) { case int: }; switch x := y.(T); x {}; L: }",
		"var _ = []func(){func() {}}", "var _ = func() func() (int) { return nil }",
	} {
		src := []byte("\uFEFFpackage p\r\n" + decl)
		if _, err := parser.ParseFile(token.NewFileSet(), "", src, 0); err != nil {
			t.Errorf("%s: %v", decl, err)
		}
		if difference := compare(decl, src); difference != "" {
			t.Error(difference)
		}
	}
}
