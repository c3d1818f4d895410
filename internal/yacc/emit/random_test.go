package emit_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/testkit/randforks"
	"github.com/letlang-go/letc/internal/testkit/randgrammar"
	"github.com/letlang-go/letc/internal/testkit/treecheck"
	"github.com/letlang-go/letc/internal/yacc/conflict"
	"github.com/letlang-go/letc/internal/yacc/emit"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

var grammars = flag.Int("grammars", 50, "the `number` of random grammars to generate parsers for")

type job struct {
	Grammar, Start int
	Input          string
	text, want     string
}

// An inputMaker is a random grammar.
type inputMaker interface{ Input(*rand.Rand) string }

// randomGrammar returns a grammar that loads. Some have soft words, a second start, or conflicts.
// One that forks has guards and perhaps inserted tokens too.
func randomGrammar(r *rand.Rand, forks bool) (inputMaker, *workbench.Bench) {
	for {
		var g inputMaker
		var text string
		if forks {
			forking := randforks.New(r)
			g, text = forking, forking.String()
		} else {
			plain := randgrammar.New(r)
			g, text = plain, plain.Tree()
		}
		if r.IntN(2) == 0 {
			more := fmt.Sprintf("%%soft %c \"zip\"", 'A'+r.IntN(24))
			if forks {
				more = "%insert 'c' before 'b'"
			}
			text = strings.Replace(text, "%%", more+"\n%%", 1)
		}
		if r.IntN(3) == 0 {
			text = strings.Replace(text, "%%", "%start r0 r1\n%%", 1)
		}
		opts := workbench.Options{Conflicts: conflict.Options{Allow: r.IntN(3) == 0}}
		if b, _ := workbench.Load(source.NewFile("g.y", []byte("%package p\n"+text)), opts); b.Language != nil {
			return g, b
		}
	}
}

func TestGeneratedParsersAgreeWithTry(t *testing.T) {
	const runner = "github.com/letlang-go/letc/internal/yacc/emit/testdata/runner"
	r := rand.New(rand.NewPCG(1, 2))
	files := map[string][]byte{}
	var jobs []job
	for i := range *grammars {
		g, b := randomGrammar(r, i%2 == 1)
		code, err := emit.Tree(b.Syntax, b.Automaton, emit.Options{Grammar: "g.y", Output: "parser.go"})
		if err != nil {
			t.Fatalf("%v\n%s", err, b.Syntax.Source.Text())
		}
		starts := "p.Parse"
		if len(b.Grammar.Starts) > 1 {
			starts += ", p.ParseR1"
		}
		files[fmt.Sprintf("p%d/parser.go", i)] = code
		files[fmt.Sprintf("p%04d.go", i)] = fmt.Appendf(nil, "package main\nimport p \"%s/p%d\"\nfunc init() { parsers = append(parsers, parser{append(parser{}.starts, %s), p.Typed}) }\n", runner, i, starts)
		for range 100 {
			j := job{Grammar: i, Input: g.Input(r), text: b.Syntax.Source.Text()}
			if r.IntN(4) == 0 {
				j.Start = len(b.Grammar.Starts) - 1
			}
			if words := strings.Fields(j.Input); len(words) > 0 && r.IntN(4) == 0 {
				j.Input = strings.Replace(j.Input, words[r.IntN(len(words))], []string{"zip", "zip", "?"}[r.IntN(3)], 1)
			}
			tree, errs := b.Parse(source.NewFile("in", []byte(j.Input)), j.Start)
			treecheck.Properties(t, tree)
			j.want = treecheck.Dump(tree, errs)
			jobs = append(jobs, j)
		}
	}
	for i, got := range runAll(t, files, jobs) {
		if j := jobs[i]; got != j.want {
			t.Fatalf("%s\nstart %d, input %q\ngenerated:\n%s\ntry:\n%s", j.text, j.Start, j.Input, got, j.want)
		}
	}
}

// runAll runs testdata/runner, as if some more files were in its folder.
func runAll(t *testing.T, files map[string][]byte, jobs []job) []string {
	dir := t.TempDir()
	save := func(name string, data []byte) string {
		path := filepath.Join(dir, strings.ReplaceAll(name, "/", "-"))
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	paths := map[string]string{}
	for name, data := range files {
		paths[filepath.Join("testdata", "runner", name)] = save(name, data)
	}
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": paths})
	input, _ := json.Marshal(jobs)
	cmd := exec.Command("go", "run", "-overlay", save("overlay.json", overlay), "./testdata/runner")
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	out, err := cmd.Output()
	var results []string
	if err != nil || json.Unmarshal(out, &results) != nil || len(results) != len(jobs) {
		t.Fatalf("%d results for %d jobs: %v\n%s", len(results), len(jobs), err, &stderr)
	}
	return results
}
