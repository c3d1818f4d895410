package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/testkit/sample"
)

const importer = `package main

import (
	"fmt"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/gen"
)

func main() {
	unit, err := gen.Parse("main.let", []byte("const foo:=42;"))
	decl := unit.Stmts[0].(*ast.ConstDecl)
	fmt.Println(decl.Name, decl.Value.Span(), err)
}
`

// TestImportFromAnotherModule builds a module of its own, which runs no generator.
func TestImportFromAnotherModule(t *testing.T) {
	t.Parallel()
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	writeFile(t, dir, "main.go", importer)
	for _, name := range []string{"go.mod", "go.sum"} { // with our requirements, it needs no network
		text, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		writeFile(t, dir, name, string(text))
	}
	const module = "github.com/letlang-go/letc"
	succeed(t, dir, "go", "mod", "edit", "-module", "importer", "-require", module+"@v0.0.0", "-replace", module+"="+root)
	if got := execute(t, dir, "go", "run", "."); got.stdout != "foo 11..13 <nil>\n" {
		t.Errorf("got %+v", got)
	}
}

func TestImportsStayLight(t *testing.T) {
	for packages, unwanted := range map[string][]string{
		"./gen":                         {"kong", "go.lsp.dev", "x/tools", "letc/internal/letlang/cli", "letc/internal/letlang/compiler/check", "letc/internal/letlang/runtime/rt"},
		"./source ./diag ./scan ./lalr": {"kong", "go.lsp.dev", "x/tools", "letc/internal/yacc"},
		"./examples/jsontree ./examples/python ./examples/json": {"participle", "go.lsp.dev", "go-json-experiment", "kong", "x/tools", "letc/lsp", "letc/internal/yacc"},
	} {
		deps := execute(t, "..", "go", append([]string{"list", "-deps"}, strings.Fields(packages)...)...)
		if deps.status != 0 {
			t.Fatal(deps.stderr)
		}
		for _, name := range unwanted {
			if strings.Contains(deps.stdout, name) {
				t.Errorf("%s depends on %s", packages, name)
			}
		}
	}
}

func TestGrammarSuitsPlainGoyacc(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	parser := filepath.Join(dir, "parser.go")
	if got := execute(t, "..", "go", "tool", "goyacc", "-o", parser, "-v", "", "grammar.y"); got != (outcome{}) {
		t.Fatalf("goyacc: %+v", got)
	}
	committed, err := filepath.Abs("../gen/parser.go")
	if err != nil {
		t.Fatal(err)
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {committed: parser}})
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, dir, "overlay.json", string(overlay))

	// Both drivers must give the same trees and errors, also for damaged programs.
	for seed := range uint64(200) {
		src := sample.Random(seed)
		writeFile(t, dir, fmt.Sprintf("in/%d.let", seed), string(src))
		writeFile(t, dir, fmt.Sprintf("in/%d-cut.let", seed), string(src[:len(src)/2])+string(src[len(src)*2/3:]))
	}
	if got := execute(t, "..", "go", "build", "-overlay", filepath.Join(dir, "overlay.json"), "-o", dir, "./cmd/letc"); got.status != 0 {
		t.Fatal(got.stderr)
	}
	args := []string{"parse", "--partial", "in"}
	if plain, tuned := execute(t, dir, "./letc", args...), execute(t, dir, letc(t), args...); plain != tuned || plain.stdout == "" {
		t.Error("plain goyacc's parser gives other results than the committed one")
	}
}
