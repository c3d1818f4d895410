// Package playtest runs letyacc play, for the tests of its server and of its page.
package playtest

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// scratch is a folder that lasts as long as the tests.
var scratch string

// Main runs a package's tests, and then removes the binary that they built.
func Main(m *testing.M) {
	var err error
	scratch, err = os.MkdirTemp("", "play-tests-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var build = sync.OnceValue(func() error {
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/letlang-go/letc").Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}
	if out, err := exec.Command("go", "build", "-C", strings.TrimSpace(string(root)), "-o", scratch, "./cmd/letyacc").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
})

// Check ends a test on an error.
func Check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Command returns a call of the real binary, in a new folder that has some files.
func Command(tb testing.TB, files map[string]string, args ...string) *exec.Cmd {
	Check(tb, build())
	cmd := exec.CommandContext(tb.Context(), filepath.Join(scratch, "letyacc"), append([]string{"play"}, args...)...)
	cmd.Dir = tb.TempDir()
	for name, text := range files {
		Check(tb, os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o777))
	}
	return cmd
}

// Serve starts a command, which runs until the test ends, and returns its URL without the last slash.
func Serve(tb testing.TB, cmd *exec.Cmd) string {
	stdout, err := cmd.StdoutPipe()
	Check(tb, err)
	Check(tb, cmd.Start())
	tb.Cleanup(func() { cmd.Wait() })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/\w{26}/\n$`).MatchString(line) {
		tb.Fatalf("the first line is %q (%v)", line, err)
	}
	return strings.TrimSuffix(line, "/\n")
}

// Restart stops a command that is serving, and serves with the same call again.
func Restart(tb testing.TB, old *exec.Cmd) (cmd *exec.Cmd, url string) {
	Check(tb, old.Process.Kill())
	old.Wait()
	cmd = exec.CommandContext(tb.Context(), old.Path, old.Args[1:]...)
	cmd.Dir = old.Dir
	return cmd, Serve(tb, cmd)
}

// Lists is a small grammar.
const Lists = `%token WORD /[^\s(),;]+/ "a word"
%skip /\s+/
%start file item
%%
file: (item ';')*
item: WORD -> Word | '(' list(item, ',')[items] ')' -> List
`
