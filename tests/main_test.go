// Package tests drives the letc binary from outside, and holds the benchmarks.
package tests

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/letlang-go/letc/internal/testkit/golden"
)

// scratch is a folder that lasts as long as the tests.
var scratch string

func TestMain(m *testing.M) {
	var err error
	scratch, err = os.MkdirTemp("", "letc-tests-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	os.Setenv("LETC_CACHE", filepath.Join(scratch, "cache"))
	m.Run()
}

var install = sync.OnceValues(func() (string, error) {
	bin := filepath.Join(scratch, "bin")
	cmd := exec.Command("go", "install", "../cmd/...", "../examples/tinytools")
	cmd.Env = append(os.Environ(), "GOBIN="+bin)
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go install: %w\n%s", err, out)
	}
	return bin, nil
})

// letc returns the path of the binary, which it installs on first use.
func letc(tb testing.TB) string {
	tb.Helper()
	bin, err := install()
	if err != nil {
		tb.Fatal(err)
	}
	return filepath.Join(bin, "letc")
}

// An outcome is what a command did.
type outcome struct {
	stdout, stderr string
	status         int
}

// execute runs a command in a folder, with no input.
func execute(tb testing.TB, dir, name string, args ...string) outcome {
	tb.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(tb.Context(), name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		tb.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// writeFile writes a file below dir, with the folders that it needs.
func writeFile(tb testing.TB, dir, name, text string) {
	tb.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		tb.Fatal(err)
	}
}

// TestScripts runs scripts/*.txtar. In them, letc is on the PATH, $ROOT is the
// checkout, and "status N COMMAND..." is exec with an exact exit status.
// UPDATE=1 rewrites the files that cmp compares with.
func TestScripts(t *testing.T) {
	bin := filepath.Dir(letc(t))
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	goCache := execute(t, ".", "go", "env", "GOCACHE").stdout
	testscript.Run(t, testscript.Params{
		Dir:           "scripts",
		UpdateScripts: golden.Update(),
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": statusCommand},
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
			env.Setenv("ROOT", root)
			env.Setenv("LETC_CACHE", os.Getenv("LETC_CACHE"))
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("GOCACHE", goCache[:len(goCache)-1])
			return nil
		},
	})
}

func statusCommand(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N COMMAND...")
	}
	err := ts.Exec(args[1], args[2:]...)
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if fmt.Sprint(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
