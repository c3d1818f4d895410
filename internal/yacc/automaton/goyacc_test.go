package automaton_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/letlang-go/letc/internal/testkit/randyacc"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/lalr"
)

var (
	count  = flag.Int("grammars", 2000, "the number of random grammars to compare with goyacc")
	others = flag.String("others", "", "a `pattern` of more grammar files to compare and to time")
)

var goyaccPath = sync.OnceValues(func() ([]byte, error) { return exec.Command("go", "tool", "-n", "goyacc").Output() })

// runGoyacc returns goyacc's tables for a grammar, and its line that counts the conflicts.
func runGoyacc(t *testing.T, dir, text string) (lalr.Tables, string) {
	t.Helper()
	path, err := goyaccPath()
	if err != nil {
		t.Fatal(err)
	}
	// Code that does not parse saves goyacc the time to format its output.
	if err := os.WriteFile(filepath.Join(dir, "g.y"), []byte("%{\n)\n%}\n"+text), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(strings.TrimSpace(string(path)), "-l", "-v", "", "g.y")
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s\n%s", err, out, text)
	}
	code, err := os.ReadFile(filepath.Join(dir, "y.go"))
	if err != nil {
		t.Fatal(err)
	}
	array := func(name string) []int32 {
		_, rest, _ := strings.Cut(string(code), "\nvar yy"+name+" = ")
		var values []int32
		for word := range strings.FieldsSeq(rest[strings.Index(rest, "{")+1 : strings.Index(rest, "}")]) {
			n, err := strconv.Atoi(strings.TrimSuffix(word, ","))
			if err != nil {
				t.Fatal(err)
			}
			values = append(values, int32(n))
		}
		return values
	}
	_, conflicts, _ := strings.Cut(string(out), "\nconflicts: ")
	return lalr.Tables{
		Exca: array("Exca"), Act: array("Act"), Pact: array("Pact"), Pgo: array("Pgo"), R1: array("R1"), R2: array("R2"),
		Chk: array("Chk"), Def: array("Def"), Tok1: array("Tok1"), Tok2: array("Tok2"), Tok3: array("Tok3"), Flag: math.MinInt16,
	}, strings.TrimSpace(conflicts)
}

// moves returns a state's move on each token, as goyacc's loop reads them.
func moves(t *lalr.Tables, state, tokens int) []automaton.Action {
	rules := slices.Repeat([]int32{t.Def[state]}, tokens+1)
	if t.Def[state] == -2 {
		first := 0
		for t.Exca[first] != -1 || int(t.Exca[first+1]) != state {
			first += 2
		}
		last := first + 2
		for t.Exca[last] >= 0 {
			last += 2
		}
		rules = slices.Repeat([]int32{t.Exca[last+1]}, tokens+1)
		for i := first + 2; i < last; i += 2 {
			rules[t.Exca[i]] = t.Exca[i+1]
		}
	}
	row := make([]automaton.Action, tokens+1)
	for token, rule := range rules {
		i := int(t.Pact[state]) + token
		switch {
		case i >= 0 && i < len(t.Act) && int(t.Chk[t.Act[i]]) == token:
			row[token] = automaton.Action{Kind: automaton.Shift, Target: t.Act[i]}
		case rule < 0:
			row[token].Kind = automaton.Accept
		case rule > 0:
			row[token] = automaton.Action{Kind: automaton.Reduce, Target: rule}
		}
	}
	return row
}

func after(t *lalr.Tables, state int, nonterminal int32) int32 {
	base := int(t.Pgo[nonterminal])
	if i := base + state + 1; i < len(t.Act) && t.Chk[t.Act[i]] == -nonterminal {
		return t.Act[i]
	}
	return t.Act[base]
}

func tokenOf(t *lalr.Tables, code int) int32 {
	if code < len(t.Tok1) {
		return t.Tok1[max(code, 0)]
	}
	if i := code - 0xE000; i >= 0 && i < len(t.Tok2) {
		return t.Tok2[i]
	}
	for pair := range slices.Chunk(t.Tok3, 2) {
		if int(pair[0]) == code {
			return pair[1]
		}
	}
	return 0
}

var errMoves = errors.New("the moves differ")

// mayLoseLookaheads reports whether a state leads to itself and has an empty
// rule. goyacc can then forget to pass on the lookaheads that the state gave itself.
func mayLoseLookaheads(a *automaton.Automaton) bool {
	for state, s := range a.States[1:] {
		isEmpty := func(r automaton.Reduction) bool { return len(r.Rule.Right) == 0 }
		loops := slices.ContainsFunc(a.Items(state+1), func(it automaton.Item) bool { return it.Next() == s.Symbol })
		if loops && slices.ContainsFunc(s.Reductions, isEmpty) {
			return true
		}
	}
	return false
}

// differ returns the first difference between an automaton and packed tables.
func differ(a *automaton.Automaton, t lalr.Tables) error {
	if len(t.Def) != len(a.States) {
		return fmt.Errorf("%d states, but the tables have %d", len(a.States), len(t.Def))
	}
	for state, s := range a.States {
		for _, move := range s.Gotos {
			if got, want := a.Goto(state, int(move.Symbol)), after(&t, state, move.Symbol); got != int(want) {
				return fmt.Errorf("state %d, nonterminal %d: %d, but the tables have %d", state, move.Symbol, got, want)
			}
		}
	}
	for state, s := range a.States {
		for token, want := range moves(&t, state, len(a.Grammar.Tokens)) {
			if got := a.Action(state, token); got != want {
				return fmt.Errorf("%w: state %d, token %d: %v, but the tables have %v", errMoves, state, token, got, want)
			}
		}
		if reads := int(t.Pact[state]) > t.Flag || t.Def[state] == -2; reads != s.NeedsToken() {
			return fmt.Errorf("state %d: the tables read a token: %v", state, reads)
		}
	}
	return nil
}

func pack(a *automaton.Automaton) lalr.Tables {
	t := a.Arrays()
	return lalr.Tables{Exca: t.Exca, Act: t.Act, Pact: t.Pact, Pgo: t.Pgo, R1: t.R1, R2: t.R2, Chk: t.Chk, Def: t.Def, Flag: t.Flag}
}

// compare holds an automaton, and its packed tables, to what goyacc makes of a text.
func compare(t *testing.T, dir string, a *automaton.Automaton, text string) error {
	t.Helper()
	theirs, conflicts := runGoyacc(t, dir, text)
	if err := differ(a, theirs); err != nil {
		return fmt.Errorf("against goyacc: %w", err)
	}
	if got := a.CountConflicts().String(); got != conflicts {
		return fmt.Errorf("%w: conflicts %q, but goyacc has %q", errMoves, got, conflicts)
	}
	for _, token := range a.Grammar.Tokens {
		if got := tokenOf(&theirs, token.Code); int(got) != token.Number {
			return fmt.Errorf("goyacc takes %s for token %d", token, got)
		}
	}
	ours := pack(a)
	if err := differ(a, ours); err != nil {
		return fmt.Errorf("once packed: %w", err)
	}
	for name, pair := range map[string][2][]int32{
		"Exca": {ours.Exca, theirs.Exca}, "Def": {ours.Def, theirs.Def}, "Chk": {ours.Chk, theirs.Chk},
		"R1": {ours.R1, theirs.R1}, "R2": {ours.R2, theirs.R2},
	} {
		if !slices.Equal(pair[0], pair[1]) {
			return fmt.Errorf("%s is %v, but goyacc's is %v", name, pair[0], pair[1])
		}
	}
	return nil
}

func TestRandomGrammarsAreAsInGoyacc(t *testing.T) {
	dir := t.TempDir()
	var conflicts, settlements, losses int
	for seed := range uint64(*count) {
		text := randyacc.Grammar(rand.New(rand.NewPCG(seed, 0)))
		a := build(t, text)
		err := compare(t, dir, a, text)
		if errors.Is(err, errMoves) && mayLoseLookaheads(a) {
			losses++
		} else if err != nil {
			t.Errorf("seed %d: %v\n%s", seed, err, text)
		}
		conflicts += min(len(a.Conflicts), 1)
		settlements += min(len(a.Settlements), 1)
	}
	t.Logf("of %d grammars, %d have conflicts, %d settlements and %d losses", *count, conflicts, settlements, losses)
	if min(conflicts, settlements) < *count/10 || conflicts == *count || losses > *count/20 {
		t.Error("the grammars are too much alike")
	}
}

// grammarFiles returns the project's grammars, and those of the -others flag.
func grammarFiles(t testing.TB) []string {
	var paths []string
	for _, pattern := range []string{"../../../*.y", "../../../examples/*/*.y", "../../../lalr/internal/*/*.y", *others} {
		found, err := filepath.Glob(pattern)
		if err != nil {
			t.Fatal(err)
		}
		paths = append(paths, found...)
	}
	if len(paths) == 0 {
		t.Fatal("no grammars")
	}
	return paths
}

func TestRealGrammarsAreAsInGoyacc(t *testing.T) {
	for _, path := range grammarFiles(t) {
		g := readFile(t, path)
		a, errs := automaton.Build(g)
		if a == nil {
			t.Fatal(errs)
		}
		if len(a.Choices) > 0 { // goyacc sees the rules without their forks and guards
			a = build(t, string(g.Plain()))
		}
		t.Logf("%s: %d states", path, len(a.States))
		if err := compare(t, t.TempDir(), a, string(g.Plain())); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	benchmark(b, func(g *grammar.Grammar, _ *automaton.Automaton) { automaton.Build(g) })
}

func BenchmarkTables(b *testing.B) {
	benchmark(b, func(_ *grammar.Grammar, a *automaton.Automaton) { a.Arrays() })
}

func benchmark(b *testing.B, step func(*grammar.Grammar, *automaton.Automaton)) {
	for _, path := range grammarFiles(b) {
		g := readFile(b, path)
		a, _ := automaton.Build(g)
		b.Run(strings.TrimLeft(filepath.ToSlash(path), "./"), func(b *testing.B) {
			for b.Loop() {
				step(g, a)
			}
			b.ReportMetric(float64(len(a.States)), "states")
		})
	}
}
