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
	"regexp"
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
	start, end int
}

// normal removes the two differences in spans that README.md lists.
func (p place) normal(src []byte) place {
	switch {
	case p.kind == "EmptyStmt" && p.start == p.end:
		p.start, p.end = 0, 0
	case p.kind == "LabeledStmt", p.kind == "CaseClause", p.kind == "CommClause":
		p.end = p.start + len(lastSemicolon.ReplaceAll(src[p.start:p.end], nil))
	}
	return p
}

var lastSemicolon = regexp.MustCompile(`(\s|/\*.*?\*/|//.*\n)*;?\z`)

// theirs returns the nodes that go/parser finds, without comments, or false if it refuses the text.
func theirs(src []byte) (map[place]int, bool) {
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	if err != nil {
		return nil, false
	}
	places := map[place]int{}
	for n := range ast.Preorder(file) {
		p := place{reflect.TypeOf(n).Elem().Name(), int(n.Pos() - file.FileStart), int(n.End() - file.FileStart)}
		places[p.normal(src)]++
	}
	return places, true
}

func ours(t *tree.Tree) map[place]int {
	places := map[place]int{}
	for n := range t.Root().All() {
		if !n.IsToken() {
			places[place{n.Kind(), int(n.Span().Start), int(n.Span().End)}.normal([]byte(t.File().Text()))]++
		}
	}
	return places
}

// compare returns how the tree of a file differs from go/parser's, or "".
func compare(name string, src []byte) string {
	want, isGo := theirs(src)
	if !isGo {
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
	for p, count := range ours(t) {
		want[p] -= count
	}
	for p, missing := range want {
		if missing != 0 {
			at := file.Position(int32(p.start))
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
