package yacc

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/letlang-go/letc/internal/testkit/golden"
	"github.com/letlang-go/letc/internal/yacc/goyacc"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"letyacc": func() { os.Exit(Main(os.Args[1:], os.Stderr)) }})
}

// TestScripts runs testdata/*.txtar outside the checkout, and without a network.
// In a script, "module" makes the folder a module that uses this checkout, and
// "windows FILE" saves a file with CRLF and a byte-order mark.
func TestScripts(t *testing.T) {
	// Building goyacc here puts it in the caches.
	if out, err := exec.Command("go", "tool", "-n", "goyacc").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: golden.Update(),
		Setup: func(env *testscript.Env) error {
			build, modules, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
			env.Vars = append(env.Vars, "GOCACHE="+build, "GOMODCACHE="+modules, "GOPROXY=off", "GOTOOLCHAIN=local")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"windows": func(ts *testscript.TestScript, _ bool, args []string) {
				saved := "\uFEFF" + strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n")
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(saved), 0o666))
			},
			"module": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Check(makeModule(ts.MkAbs(".")))
			},
		},
	})
}

// makeModule makes a folder the module "user", which uses this checkout.
func makeModule(dir string) error {
	root, err := filepath.Abs("../..")
	mod, modErr := os.ReadFile(filepath.Join(root, "go.mod"))
	sums, sumsErr := os.ReadFile(filepath.Join(root, "go.sum"))
	text := strings.Replace(string(mod), "module github.com/letlang-go/letc", "module user", 1)
	text += fmt.Sprintf("require github.com/letlang-go/letc v0.0.0\nreplace github.com/letlang-go/letc => %q\n", root)
	return errors.Join(err, modErr, sumsErr,
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte(text), 0o666),
		os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o666))
}

func TestGoyaccIsTheOneInGoMod(t *testing.T) {
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Version}}", "golang.org/x/tools").Output()
	if got := strings.TrimSpace(string(out)); err != nil || got != goyacc.Version {
		t.Errorf("go.mod has x/tools %q (%v), but letyacc runs %s: update the version and sums in goyacc/find.go", got, err, goyacc.Version)
	}
}

// generate runs the command on a grammar.
func generate(t *testing.T, text string) (code, messages string, status int) {
	t.Helper()
	dir := t.TempDir()
	input, output := filepath.Join(dir, "g.y"), filepath.Join(dir, "g.go")
	if err := os.WriteFile(input, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	status = Main([]string{"-o", output, input}, &stderr)
	written, _ := os.ReadFile(output) // none after an error
	return string(written), stderr.String(), status
}

func TestHowTheFileWasSavedDoesNotMatter(t *testing.T) {
	const text = "%{\npackage p\n%}\n%union { n int }\n%token <n> LE \"<=\"\n%expect\n0\n%type <n> s\n%%\ns: \"<=\" { // why\n$$ = $1 + @1.Len()\n}\n// last"
	want, messages, status := generate(t, text+"\n")
	if status != statusOK || !strings.Contains(want, "//line g.y:10\n") {
		t.Fatalf("status %d\n%s%s", status, messages, want)
	}
	for name, saved := range map[string]string{
		"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(text, "\n", "\r"),
		"byte-order mark": "\uFEFF" + text,
		"no last newline": text,
	} {
		if got, messages, _ := generate(t, saved); got != want {
			t.Errorf("%s changes the parser\n%s", name, messages)
		}
	}
}

func TestLimitsOfGoyacc(t *testing.T) {
	repeat := func(n int, format string) string {
		var out strings.Builder
		for i := range n {
			fmt.Fprintf(&out, format, i)
		}
		return out.String()
	}
	// long has a rule of n tokens, and so n+2 states.
	long := func(n int) string { return "%%\ns:" + strings.Repeat(" 'x'", n) }
	for _, test := range []struct{ name, text, refusal string }{
		{"63 levels", repeat(63, "%%left T%d\n") + "%%\ns: T0", ""},
		{"64 levels", repeat(64, "%%left T%d\n") + "%%\ns: T0", "more than 63 precedence levels"},
		{"70 tags", repeat(70, "%%token <f%d> T%[1]d\n") + "%type <f69> s\n%%\ns: T69", ""},
		{"tags of nonterminals", repeat(70, "%%type <f%d> n%[1]d\n") + "%%\n" + repeat(70, "n%d: 'x' { $$ = 1 }\n"), ""},
		{"4096 tokens", repeat(4093, "%%token T%d\n") + "%%\ns: T0", "more than 4095 tokens"},
		{"8190 states", long(8188), "the grammar has 8190 states or more"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			code, messages, status := generate(t, "%{\npackage p\n%}\n"+test.text)
			if test.refusal == "" && status != statusOK {
				t.Errorf("refused:\n%s", messages)
			}
			if test.refusal != "" && (code != "" || status != statusGrammar || !strings.Contains(messages, "error[miscompile]: "+test.refusal)) {
				t.Errorf("status %d, want a refusal with %q:\n%s", status, test.refusal, messages)
			}
		})
	}
}
