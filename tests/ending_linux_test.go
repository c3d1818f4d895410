package tests

import (
	"bytes"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// lastWords prints 16,000 lines, which are more than a pipe holds, and says so on
// a file. Then it waits, or else uses up the memory in the way that it is told.
const lastWords = `import std::env;
import std::io;
import std::proc;
let print: tailrec[(int) -> @ok] { (16_000) -> final[@ok], (n) -> { std::io::println(n); recurse[n + 1]; } };
let double: tailrec[(string) -> @ok] { (text) -> recurse[text <> text] };
let pile: tailrec[(list) -> @ok] { (items) -> recurse[[(items, 1, 2, 3, 4, 5, 6) | items]] };
let flood: tailrec[(int) -> @ok] { (n) -> { std::proc::send(std::proc::self(), (n, "text")); recurse[n + 1]; } };
let pub main: func[() -> @ok] {
  () -> {
    print(0);
    std::io::write_file("printed", "");
    match std::env::args() {
      (["double"]) -> double("text"),
      (["pile"]) -> pile([]),
      (["flood"]) -> flood(0),
      (_) -> std::proc::sleep(600_000),
    };
  },
};`

func TestEndingLosesNoOutput(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "main.let", lastWords)
	succeed(t, dir, letc(t), "build", "main.let")
	binary := filepath.Join(dir, "main")

	// blocked starts the program, and returns once it has printed all that it will.
	blocked := func(t *testing.T) (*exec.Cmd, io.Reader) {
		cmd := exec.CommandContext(t.Context(), binary)
		cmd.Dir, cmd.Stderr = t.TempDir(), new(bytes.Buffer)
		stdout, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		for syscall.Access(filepath.Join(cmd.Dir, "printed"), 0) != nil {
			time.Sleep(time.Millisecond)
		}
		return cmd, stdout
	}
	t.Run("a signal waits for a slow reader", func(t *testing.T) {
		cmd, stdout := blocked(t)
		_ = cmd.Process.Signal(syscall.SIGTERM) // diesQuietly sees whether it came
		time.Sleep(500 * time.Millisecond)
		output, _ := io.ReadAll(stdout)
		if lines := bytes.Count(output, []byte("\n")); lines != 16_000 {
			t.Errorf("%d lines", lines)
		}
		diesQuietly(t, cmd, syscall.SIGTERM)
	})
	t.Run("a second signal does not", func(t *testing.T) {
		cmd, _ := blocked(t)
		again := time.NewTicker(50 * time.Millisecond)
		defer again.Stop()
		go func() {
			for cmd.Process.Signal(syscall.SIGTERM) == nil {
				<-again.C
			}
		}()
		diesQuietly(t, cmd, syscall.SIGTERM)
	})
	for _, way := range []string{"double", "pile", "flood"} {
		t.Run("out of memory by "+way, func(t *testing.T) {
			got := execute(t, dir, "sh", "-c", `ulimit -d 300000 && exec "$0" "$1"`, binary, way)
			if lines := strings.Count(got.stdout, "\n"); lines != 16_000 || !strings.Contains(got.stderr, "memory") {
				t.Errorf("%d lines, and then:\n%.300s", lines, got.stderr)
			}
			// A gradual end is seen by a goroutine, which a busy machine may hold up.
			if way != "pile" && (got.stderr != "error: out of memory\n" || got.status != 1) {
				t.Errorf("status %d:\n%.300s", got.status, got.stderr)
			}
		})
	}
}
