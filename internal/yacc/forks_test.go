package yacc

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const forkedSubtraction = `%package main
%token NUMBER /[0-9]/
%skip / /
%fork e
%parse-param {out *int}
%union { n int }
%type <n> e
%%
top: e { *out = $1 }
e: NUMBER { $$ = 1 } | e '-' e { $$ = $1 - $3 }
%%
func main() {
	for _, text := range []string{"1-1-1", "1-1-1-1-1-1-1", "1-1-1", "1-1-1-1"} {
		var n int
		Parse(source.NewFile("in", []byte(text)), &n)
		print(n, " ")
	}
}
`

// A generated parser's stack is pooled. What an earlier parse left there must not settle a tie.
func TestATieDoesNotDependOnEarlierParses(t *testing.T) {
	dir := t.TempDir()
	if err := makeModule(dir); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "g.y")
	if err := os.WriteFile(path, []byte("%{\nimport \"github.com/letlang-go/letc/source\"\n%}\n"+forkedSubtraction), 0o666); err != nil {
		t.Fatal(err)
	}
	if Main([]string{"-o", path + ".go", path}, io.Discard) != 0 {
		t.Fatal("the grammar was refused")
	}
	run := exec.Command("go", "run", ".")
	run.Dir = dir
	if out, err := run.CombinedOutput(); err != nil || string(out) != "-1 -5 -1 -2 " {
		t.Errorf("got %q, %v", out, err)
	}
}
