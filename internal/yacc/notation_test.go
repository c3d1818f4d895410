package yacc

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/testkit/randgrammar"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

// loadRandom returns a grammar's bench, or nil if it has a conflict or could never end.
// Any other mistake fails the test.
func loadRandom(t *testing.T, text string) *workbench.Bench {
	b, found := workbench.Load(source.NewFile("g.y", []byte(text)), workbench.Options{})
	for _, d := range found {
		if !slices.Contains([]string{"conflict", "cycle", "endless", "repetition"}, d.Code) {
			t.Fatalf("%v in\n%s", d, text)
		}
	}
	if len(found) > 0 {
		return nil
	}
	return b
}

func overflows(b *workbench.Bench) bool {
	return slices.ContainsFunc(b.Grammar.Nonterminals, func(s *grammar.Symbol) bool { return s.Helper == grammar.Overflow })
}

func TestTreesAreThoseOfTheRulesAsWritten(t *testing.T) {
	grammars, overflowing, taken, refused := 0, 0, 0, 0
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 1))
		g := randgrammar.New(r)
		b := loadRandom(t, g.Tree())
		if b == nil {
			continue
		}
		grammars++
		if overflows(b) {
			overflowing++
		}
		for range 12 {
			input := g.Input(r)
			want := g.Readings(input)
			got, errs := b.Parse(source.NewFile("in", []byte(input)), 0)
			isGot := func(r randgrammar.Reading) bool { return r.Tree == got.Root().String() }
			switch {
			case len(want) == 0 && len(errs) > 0:
				refused++
			case len(errs) == 0 && slices.ContainsFunc(want, isGot):
				taken++
			default:
				t.Fatalf("seed %d: %q gives %v %v, want one of %v, by\n%s", seed, input, got.Root(), errs, want, g.Tree())
			}
		}
	}
	t.Logf("%d grammars, %d with overflows; %d inputs taken, %d refused", grammars, overflowing, taken, refused)
	if grammars < 100 || overflowing < 5 || taken < 500 || refused < 200 {
		t.Error("too few cases")
	}
}

const randomPrologue = `%%package g%d
%%{
import (
	"fmt"
	"strings"

	"github.com/letlang-go/letc/source"
)

func show(file *source.File, args ...any) string {
	for i, arg := range args {
		if span, ok := arg.(source.Span); ok {
			args[i] = file.Slice(span)
		}
	}
	return "(" + strings.TrimSuffix(fmt.Sprintln(args...), "\n") + ")"
}

func Value(input string) string {
	file := source.NewFile("in", []byte(input))
	value, errs := Parse(file, file)
	if errs != nil {
		return "refused"
	}
	return value
}
%%}
`

func TestValuesAreThoseOfTheRulesAsWritten(t *testing.T) {
	const plain, overflowing = 5, 1 // how many grammars of each sort
	dir := t.TempDir()
	if err := makeModule(dir); err != nil {
		t.Fatal(err)
	}
	write := func(path, text string) {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	wanted := map[bool]int{false: plain, true: overflowing}
	var imports, calls strings.Builder
	var checks []func(got string)
	for seed := uint64(0); wanted[false]+wanted[true] > 0; seed++ {
		r := rand.New(rand.NewPCG(seed, 2))
		g := randgrammar.New(r)
		text := fmt.Sprintf(randomPrologue, seed) + g.Actions()
		b := loadRandom(t, text)
		if b == nil || len(b.Grammar.Rules) < 20 || len(b.Grammar.Rules) > 300 || wanted[overflows(b)] == 0 {
			continue
		}
		wanted[overflows(b)]--
		path := filepath.Join(dir, fmt.Sprint("g", seed), "g.y")
		write(path, text)
		var stderr strings.Builder
		if Main([]string{"-o", path + ".go", path}, &stderr) != 0 {
			t.Fatalf("%s\n%s", &stderr, text)
		}
		fmt.Fprintf(&imports, "import \"user/g%d\"\n", seed)
		for range 40 {
			input := g.Input(r)
			fmt.Fprintf(&calls, "println(g%d.Value(%q))\n", seed, input)
			checks = append(checks, func(got string) {
				want := g.Readings(input)
				isGot := func(r randgrammar.Reading) bool { return r.Value == got }
				if !slices.ContainsFunc(want, isGot) && (want != nil || got != "refused") {
					t.Fatalf("seed %d: %q gives %q, want one of %q, by\n%s", seed, input, got, want, g.Actions())
				}
			})
		}
	}
	write(filepath.Join(dir, "main.go"), fmt.Sprintf("package main\n%sfunc main() {\n%s}\n", &imports, &calls))
	run := exec.Command("go", "run", ".")
	run.Dir = dir
	out, err := run.CombinedOutput()
	lines := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
	if err != nil || len(lines) != len(checks) {
		t.Fatalf("%v\n%s", err, out)
	}
	for i, check := range checks {
		check(lines[i])
	}
}
