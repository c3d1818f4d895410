package codegen

import (
	"bytes"
	"fmt"
	"go/format"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/testkit/golden"
)

// generate translates a program whose files are given by name, main.let first.
func generate(t *testing.T, dir string, files []txtar.File, options Options) map[string][]byte {
	t.Helper()
	overlay := map[string][]byte{}
	for _, f := range files {
		overlay[filepath.Join(dir, f.Name)] = f.Data
	}
	loaded, err := load.Config{Overlay: overlay}.Load(filepath.Join(dir, "main.let"))
	if err != nil {
		t.Fatal(err)
	}
	program := check.Check(loaded, check.Options{})
	if program.Diagnostics.HasErrors() {
		t.Fatal(program.Diagnostics)
	}
	module, err := Generate(program, options)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func mainFile(source string) []txtar.File {
	return []txtar.File{{Name: "main.let", Data: []byte(source)}}
}

// run builds and runs a module. It returns the two outputs as one text, and then
// "exit status N" unless that is 0.
func run(t *testing.T, module map[string][]byte) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range module {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-trimpath", "-ldflags=-s -w", "-o", "program.exe")
	build.Dir, build.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false", "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%.4000s", err, out)
	}
	out, err := exec.CommandContext(t.Context(), filepath.Join(dir, "program.exe")).CombinedOutput()
	if err != nil {
		return fmt.Sprintf("%s%v\n", out, err)
	}
	return string(out)
}

// tightLimits split off all that can be.
var tightLimits = limits{depth: 3, size: 1, items: 2, pattern: 1}

// TestPrograms runs testdata/*.txtar: as usual, without optimisation, and split
// into parts. The last file of each is its output, which UPDATE=1 rewrites.
func TestPrograms(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			sources, want := archive.Files[:len(archive.Files)-1], &archive.Files[len(archive.Files)-1]
			for _, options := range []Options{{}, {NoOptimize: true}, {limits: tightLimits}} {
				got := run(t, generate(t, t.TempDir(), sources, options))
				if golden.Update() && options == (Options{}) {
					want.Data = []byte(got)
					if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
						t.Fatal(err)
					}
				}
				if got != string(want.Data) {
					t.Errorf("with %+v:\n%s", options, udiff.Unified("want", "got", string(want.Data), got))
				}
			}
		})
	}
}

const sample = `import std::io;
let fib: func[(int) -> int] { (n) when n < 2 -> n, (n) -> fib(n - 1) + fib(n - 2) };
let sum: tailrec[(list<number>, number) -> number] { ([], t) -> final[t], ([n | l], t) -> recurse[l, t + n] };
let repeat: tailrec[(int, int) -> int] { (0, n) -> final[fib(n)], (i, n) -> recurse[i - 1, n] };
let pub unreachable: func[() -> @ok] { () -> @ok };
let pub main: func[() -> @ok] { () -> std::io::println(sum([repeat(2, 9)], 0)) };
`

func TestModuleIsCleanAndReproducible(t *testing.T) {
	module := generate(t, t.TempDir(), mainFile(sample), Options{})
	if !maps.EqualFunc(module, generate(t, t.TempDir(), mainFile(sample), Options{}), bytes.Equal) {
		t.Error("the module depends on the program's folder, or on chance")
	}
	for name, text := range module {
		if !bytes.HasPrefix(text, []byte(Header)) {
			t.Errorf("%s has no header", name)
		}
		if name == "go.mod" {
			continue
		}
		if formatted, err := format.Source(text); err != nil || !bytes.Equal(formatted, text) {
			t.Errorf("%s is not gofmt-clean: %v", name, err)
		}
	}
}

func TestOptimisations(t *testing.T) {
	code := string(generate(t, t.TempDir(), mainFile(sample), Options{})["main.go"])
	for text, want := range map[string]bool{
		"func Main_fib(c rt.Context, arg1 rt.Num) (rt.Num, *rt.Exception)": true,
		"func Main_fib_int(c rt.Context, arg int64) (int64, bool)":         true,
		"Main_fib_int(c, n_": false, // in a step that then gives up
		"argument 1 of sum":  false,
		"unreachable":        false,
		"readline":           false,
		"program/lib/file":   true,
		"program/lib/json":   false,
	} {
		if strings.Contains(code, text) != want {
			t.Errorf("want %q: %t, in:\n%s", text, want, code)
		}
	}
}
