package driver

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/expand"
	"github.com/letlang-go/letc/internal/yacc/goyacc"
	"github.com/letlang-go/letc/source"
)

var (
	seed     = flag.Uint64("seed", 1, "of the random grammars")
	grammars = flag.Int("grammars", 40, "how many random grammars to try")
)

// findGoyacc spares each grammar a call of the go command.
var findGoyacc = sync.OnceValues(func() (string, error) {
	path, err := exec.Command("go", "tool", "-n", "goyacc").Output()
	return strings.TrimSpace(string(path)), err
})

func compile(t *testing.T, text, prefix string) *automaton.Automaton {
	t.Helper()
	g, errs := expand.Read(source.NewFile("g.y", []byte(text)), prefix)
	if g == nil {
		t.Fatalf("%v\n%s", errs, text)
	}
	a, errs := automaton.Build(g)
	if a == nil {
		t.Fatalf("%v\n%s", errs, text)
	}
	return a
}

func goyaccProgram(t *testing.T) string {
	t.Helper()
	program, err := findGoyacc()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func write(t *testing.T, a *automaton.Automaton, opts Options) string {
	t.Helper()
	opts.Grammar, opts.Output, opts.Goyacc = "g.y", "g.go", goyaccProgram(t)
	code, warnings, err := Write(t.Context(), a, opts)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("%v %v\n%s", err, warnings, a.Grammar.File.Text())
	}
	return string(code)
}

// byGoyacc returns what goyacc alone makes of a grammar, with its actions.
func byGoyacc(t *testing.T, a *automaton.Automaton) string {
	t.Helper()
	cmd := exec.Command(goyaccProgram(t), "-p", a.Grammar.Prefix, "-v", "", "g.y")
	cmd.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(cmd.Dir, "g.y"), a.Grammar.Plain(), 0o666); err != nil {
		t.Fatal(err)
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	code, err := os.ReadFile(filepath.Join(cmd.Dir, "y.go"))
	if err != nil {
		t.Fatal(err)
	}
	return string(code)
}

// reference returns goyacc's parser, changed only so that no value of earlier input leaks.
func reference(t *testing.T, a *automaton.Automaton) string {
	t.Helper()
	w, err := newWriter(a, Options{})
	if err != nil {
		t.Fatal(err)
	}
	lex, clear := w.code("$$rcvr.char, $$token = $$lex1("), ""
	for _, field := range w.cleared() {
		clear += w.code("$$rcvr.lval.%s = $$SymType{}.%[1]s\n", field)
	}
	first := w.code("$$VAL = $$S[$$p+1]\n")
	return strings.NewReplacer(lex, clear+lex, first, w.code("if $$R2[$$n] == 0 { $$S[$$p+1] = $$SymType{} }\n")+first).Replace(byGoyacc(t, a))
}

// harnessFolder lets the analysis see the type cell. Without that, each $1.n may
// be a method that keeps an address, and no copy of its field is left out.
const harnessFolder = "testdata"

// TestLoopsAgree holds letyacc's loops to goyacc's output on random
// grammars, and on [loneHazards]: the same calls of the lexer, actions, values, messages and status,
// with each layout of the tables, and with a parser that is used again and again.
// Locations and the limit on depth, which goyacc lacks, and tables that it gets wrong, are compared between
// the fast loop and the patched one.
func TestLoopsAgree(t *testing.T) {
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	harness, err := os.ReadFile("testdata/compare.go")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{
		"main.go": string(harness),
		"go.mod":  fmt.Sprintf("module compare\ngo 1.26.0\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, root),
	}
	// add takes the parsers of a grammar. The first is the one to agree with.
	add := func(prefix string, variants ...string) {
		for v, code := range variants {
			name := fmt.Sprintf("%s%c", strings.TrimSuffix(prefix, "x"), 'a'+v)
			files[name+".go"] = strings.ReplaceAll(code, prefix, name)
		}
	}
	for i, text := range loneHazards() {
		prefix := fmt.Sprintf("h%dx", i)
		a := compile(t, strings.ReplaceAll(text, "PFX", prefix), prefix)
		opts := Options{packed: i%3 == 0}
		opts.Folder = harnessFolder
		add(prefix, reference(t, a), write(t, a, opts))
	}
	for i := range *grammars {
		random := randomGrammar{
			Rand: rand.New(rand.NewPCG(*seed, uint64(i))), tags: map[string]string{},
			tidy: i%2 == 0, locations: i%5 == 4, lasting: i%7 < 2,
		}
		prefix := fmt.Sprintf("g%dx", i)
		a := compile(t, strings.ReplaceAll(random.String(), "PFX", prefix), prefix)
		var opts Options
		if i%3 > 0 {
			opts.Folder = harnessFolder
		}
		if i%5 == 3 {
			opts.MaxDepth = 3 + i/5%8
		}
		plain := opts
		plain.Plain, plain.mended = true, true
		opts.packed = i/2%2 == 0
		variants := []string{reference(t, a), write(t, a, opts)}
		_, lost, _ := goyacc.Run(t.Context(), a, goyaccProgram(t), true)
		if a.Grammar.Locations || opts.MaxDepth > 0 || lost != nil {
			variants[0] = write(t, a, plain)
		} else if i%10 == 0 {
			variants = append(variants, write(t, a, plain))
		}
		add(prefix, variants...)
	}
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("go", "run", "-gcflags=-N -l", ".")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=-mod=mod")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
