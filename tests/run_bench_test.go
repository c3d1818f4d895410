package tests

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// runPeers holds the benchmark programs, in Letlang and in the peers' languages.
const runPeers = "peer/run"

// succeed runs a command that must not fail, and returns its output and wall time.
func succeed(tb testing.TB, dir string, argv ...string) (string, time.Duration) {
	tb.Helper()
	start := time.Now()
	got := execute(tb, dir, argv[0], argv[1:]...)
	if got.status != 0 {
		tb.Fatalf("%s: status %d\n%s", argv, got.status, got.stderr)
	}
	return got.stdout, time.Since(start)
}

func buildPeerProgram(tb testing.TB, name string) string {
	binary := filepath.Join(tb.TempDir(), name+".exe")
	succeed(tb, runPeers, letc(tb), "build", name+".let", "-o", binary)
	return binary
}

// A runner is a language's command for a benchmark, but for the benchmark's name.
type runner struct {
	language string
	argv     []string
}

// runners returns the peers that are installed.
func runners(b *testing.B) []runner {
	dir := b.TempDir()
	binary := filepath.Join(dir, "bench.exe")
	succeed(b, runPeers, "go", "build", "-o", binary, "bench.go")
	found := []runner{{"go", []string{binary}}}
	if _, err := exec.LookPath("python3"); err == nil {
		// What is on the PATH may be a version manager's slow wrapper.
		python, _ := succeed(b, ".", "python3", "-c", "import sys; print(sys.executable)")
		found = append(found, runner{"python", []string{strings.TrimSpace(python), "bench.py"}})
	}
	if _, err := exec.LookPath("erlc"); err == nil {
		succeed(b, runPeers, "erlc", "-o", dir, "bench.erl")
		found = append(found, runner{"erlang", []string{"erl", "-noshell", "-pa", dir, "-s", "bench", "main"}})
	}
	return found
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// onePeer names the only peer of the programs that are written to meet one.
var onePeer = map[string]string{
	"avl": "erlang", "count": "python", "words": "python", "dijkstra": "python",
	"log": "python", "jsonl": "python", "floats": "go",
}

// writeLogs writes 200,000 requests as a text log and as JSON lines, and names both in the environment.
func writeLogs(b *testing.B, dir string) {
	var log, jsonl strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 200_000 {
		at := time.Unix(int64(1_700_000_000+i), 0).UTC().Format(time.RFC3339)
		level := []string{"INFO", "INFO", "WARN", "ERROR"}[random.IntN(4)]
		user, item, status, ms := random.IntN(5000), random.IntN(1000), 200+100*random.IntN(4), 500*random.Float64()
		fmt.Fprintf(&log, "%s %s user%d GET /api/items/%d %d %.2fms\n", at, level, user, item, status, ms)
		fmt.Fprintf(&jsonl, `{"at": %q, "level": %q, "user": {"id": %d, "tags": ["a", "b"]}, "path": "/api/items/%d", "status": %d, "ms": %.2f}`+"\n",
			at, level, user, item, status, ms)
	}
	for name, text := range map[string]string{"LOG": log.String(), "JSONL": jsonl.String()} {
		writeFile(b, dir, name, text)
		b.Setenv("BENCH_"+name, filepath.Join(dir, name))
	}
}

// BenchmarkRun runs each program in the peers' languages too. The peers time only their
// work, and Letlang is timed as a whole process.
func BenchmarkRun(b *testing.B) {
	peers, dir := runners(b), b.TempDir()
	writeFile(b, dir, "text", string(slices.Concat(goCorpus(b)...)))
	b.Setenv("BENCH_TEXT", filepath.Join(dir, "text"))
	writeLogs(b, dir)
	for _, name := range []string{"fib", "loop", "floats", "log", "jsonl", "sort", "mergesort", "avl", "count", "words", "dijkstra", "effects", "ring"} {
		b.Run(name, func(b *testing.B) {
			binary, want := buildPeerProgram(b, name), ""
			contenders := []contender{{"letc", func() float64 {
				output, took := succeed(b, runPeers, binary)
				want = strings.TrimSpace(output)
				return milliseconds(took)
			}}}
			for _, peer := range peers {
				if only := onePeer[name]; only != "" && only != peer.language {
					continue
				}
				contenders = append(contenders, contender{peer.language, func() float64 {
					output, _ := succeed(b, runPeers, append(slices.Clip(peer.argv), name)...)
					var got string
					var took time.Duration
					if _, err := fmt.Sscan(output, &got, &took); err != nil || got != want {
						b.Fatalf("%s printed %q, and Letlang %q", peer.language, output, want)
					}
					return milliseconds(took)
				}})
			}
			compare(b, "ms", contenders...)
		})
	}
}

// BenchmarkRebuild times `letc run` on a hello-world against `go run` on Go's
// own, first just after an edit and then with no change.
func BenchmarkRebuild(b *testing.B) {
	dir := b.TempDir()
	b.Setenv("LETC_CACHE", b.TempDir())
	for _, state := range []string{"edited", "unchanged"} {
		hello := func(name, command, file, layout string) contender {
			cost := func() float64 {
				if state == "edited" { // to a greeting that is new to Go's cache too
					writeFile(b, dir, file, fmt.Sprintf(layout, fmt.Sprint("hello ", time.Now().UnixNano())))
				}
				_, took := succeed(b, dir, command, "run", file)
				return milliseconds(took)
			}
			cost() // warms Go's cache
			return contender{name, cost}
		}
		b.Run(state, func(b *testing.B) {
			compare(b, "ms",
				hello("letc", letc(b), "hello.let", "import std::io; let pub main: func[() -> @ok] { () -> std::io::println(%q) };"),
				hello("go", "go", "hello.go", `package main; import "fmt"; func main() { fmt.Println(%q) }`))
		})
	}
}
