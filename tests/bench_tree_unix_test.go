//go:build unix

package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/examples/jsontree"
	"github.com/letlang-go/letc/examples/python"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// processorTimed is like timed, but counts only the time for which this process ran.
func processorTimed(name string, runs, items int, work func()) contender {
	now := func() int64 {
		var usage syscall.Rusage
		syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return usage.Utime.Nano() + usage.Stime.Nano()
	}
	return contender{name, func() float64 {
		runtime.GC()
		work()
		start := now()
		for range runs {
			work()
		}
		return float64(now()-start) / float64(runs*items)
	}}
}

func need(b *testing.B, tools ...string) {
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			b.Skipf("%s is not installed", tool)
		}
	}
}

type treeParser func(*source.File) (*tree.Tree, diag.List)

// parseAll returns work that parses some files, which must be correct.
func parseAll(b *testing.B, parse treeParser, files ...*source.File) func() {
	return func() {
		for _, file := range files {
			if _, errs := parse(file); len(errs) > 0 {
				b.Fatal(errs)
			}
		}
	}
}

// reportMemory reports what the trees of some files hold on to, and how many
// allocations they take when no arrays are left from earlier parses.
func reportMemory(b *testing.B, parse treeParser, files ...*source.File) {
	settle := func() (stats runtime.MemStats) {
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&stats)
		return stats
	}
	trees, before := make([]*tree.Tree, len(files)), settle()
	for i, file := range files {
		trees[i], _ = parse(file)
	}
	after, tokens := settle(), 0
	for _, t := range trees {
		for n := range t.Root().All() {
			if n.IsToken() {
				tokens++
			}
		}
	}
	b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/float64(tokens), "bytes/token")
	b.ReportMetric(float64(after.Mallocs-before.Mallocs)/float64(len(files)), "allocs/file")
}

// BenchmarkJSONTree parses the test data of Go's encoding/json.
func BenchmarkJSONTree(b *testing.B) {
	need(b, "zstd", "gcc", "bison", "re2c")
	useCores(b, 1)
	dir := b.TempDir()
	succeed(b, ".", "peer/json/build", dir)
	eachJSON(b, func(b *testing.B, src []byte) {
		writeFile(b, dir, "data.json", string(src))
		file, runs := source.NewFile("data.json", src), 40_000_000/len(src)
		compare(b, "ns/byte",
			processorTimed("letc", runs, len(src), parseAll(b, jsontree.Parse, file)),
			processorTimed("json.Valid", runs, len(src), func() { json.Valid(src) }),
			contender{"bison", func() float64 {
				var nodes, seconds float64
				got := execute(b, dir, "./peer", "data.json", fmt.Sprint(runs))
				if _, err := fmt.Sscan(got.stdout, &nodes, &seconds); err != nil {
					b.Fatal(err, got.stderr)
				}
				return seconds * 1e9 / float64(len(src))
			}})
		reportMemory(b, jsontree.Parse, file)
	})
}

// eachJSON runs a benchmark on each file of encoding/json's own test data.
func eachJSON(b *testing.B, run func(b *testing.B, src []byte)) {
	root := strings.TrimSpace(execute(b, ".", "go", "env", "GOROOT").stdout)
	paths, _ := filepath.Glob(filepath.Join(root, "src/encoding/json/internal/jsontest/testdata/*.json.zst"))
	for _, path := range paths {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".json.zst"), func(b *testing.B) {
			run(b, []byte(execute(b, ".", "zstd", "-dc", path).stdout))
		})
	}
}

// pythonLibrary reads the modules and packages at the top of CPython's library.
func pythonLibrary(b *testing.B) (paths []string, files []*source.File, size int) {
	need(b, "python3")
	library := strings.TrimSpace(execute(b, ".", "python3", "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))").stdout)
	paths, _ = filepath.Glob(filepath.Join(library, "*.py"))
	below, _ := filepath.Glob(filepath.Join(library, "[a-su-z]*", "*.py")) // without the tests, some of which are wrong on purpose
	paths = append(paths, below...)
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		files, size = append(files, source.NewFile(path, src)), size+len(src)
	}
	return paths, files, size
}

// BenchmarkPythonWalk compares a parse with a parse and a use of its tree.
func BenchmarkPythonWalk(b *testing.B) {
	useCores(b, 1)
	_, files, size := pythonLibrary(b)
	parseAnd := func(name string, use func(tree.Node)) contender {
		return processorTimed(name, 3, size, func() {
			for _, file := range files {
				if t, _ := python.Parse(file); use != nil {
					use(t.Root())
				}
			}
		})
	}
	found := 0
	walk := func(root tree.Node) {
		for n := range root.All() {
			switch n := python.Typed(n).(type) {
			case python.FunctionDef:
				found += len(n.Name().Text())
			case python.Call:
				found += len(n.Args())
			}
		}
	}
	calls := func(root tree.Node) {
		for range root.OfKind(python.KindCall) {
			found++
		}
	}
	compare(b, "ns/byte", parseAnd("parse", nil), parseAnd("with-walk", walk), parseAnd("with-OfKind", calls))
}

// BenchmarkPythonTree parses CPython's library.
func BenchmarkPythonTree(b *testing.B) {
	useCores(b, 1)
	paths, files, size := pythonLibrary(b)
	const peer = `
import ast, sys, time
texts = [open(path, "rb").read() for path in sys.argv[1:]]
start = time.process_time()
for text in texts:
    ast.parse(text)
print(time.process_time() - start)`
	compare(b, "ns/byte",
		processorTimed("letc", 5, size, parseAll(b, python.Parse, files...)),
		contender{"ast.parse", func() float64 {
			var seconds float64
			got := execute(b, ".", "python3", append([]string{"-c", peer}, paths...)...)
			if _, err := fmt.Sscan(got.stdout, &seconds); err != nil {
				b.Fatal(err, got.stderr)
			}
			return seconds * 1e9 / float64(size)
		}})
	b.ReportMetric(float64(size)/1e6, "MB")
	reportMemory(b, python.Parse, files...)
}

func BenchmarkOneLine(b *testing.B) {
	useCores(b, 1)
	const line = `{"id": 17, "name": "Ada", "tags": ["a", "b"], "admin": false}`
	compare(b, "ns",
		processorTimed("json", 50_000, 1, parseAll(b, jsontree.Parse, source.NewFile("a.json", []byte(line)))),
		processorTimed("python", 50_000, 1, parseAll(b, python.Parse, source.NewFile("a.py", []byte("total = sum(price * 2, tax[0])\n")))),
		processorTimed("json.Valid", 50_000, 1, func() { json.Valid([]byte(line)) }))
}
