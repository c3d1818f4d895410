package automaton_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/expand"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

func read(t testing.TB, file *source.File) *grammar.Grammar {
	t.Helper()
	g, errs := expand.Read(file, "yy")
	if g == nil {
		t.Fatal(errs)
	}
	return g
}

func readFile(t testing.TB, path string) *grammar.Grammar {
	t.Helper()
	file, err := source.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return read(t, file)
}

func build(t testing.TB, text string) *automaton.Automaton {
	t.Helper()
	a, errs := automaton.Build(read(t, source.NewFile("g.y", []byte(text))))
	if a == nil {
		t.Fatal(errs)
	}
	return a
}

// lastOf returns a grammar whose parser must remember which of n tokens it has
// seen, and so has some n·2ⁿ states.
func lastOf(n int) string {
	var tokens, starts, rules strings.Builder
	for i := range n {
		fmt.Fprintf(&tokens, " T%d", i)
		fmt.Fprintf(&starts, "s: a%d\n", i)
		fmt.Fprintf(&rules, "a%d: 'x'", i)
		for j := range n {
			if j != i {
				fmt.Fprintf(&rules, " | T%d a%d", j, i)
			}
		}
		rules.WriteString("\n")
	}
	return "%token" + tokens.String() + "\n%%\n" + starts.String() + rules.String()
}

// wide returns a grammar with n states that each start n rules.
func wide(n int) string {
	var tokens, rules strings.Builder
	for i := range n {
		fmt.Fprintf(&tokens, " T%d", i)
		fmt.Fprintf(&rules, " | T%d s", i)
	}
	return "%token" + tokens.String() + "\n%%\ns: 'x'" + rules.String()
}

// contexts returns a grammar with few LR(0) states, one of which has 2ⁿ different sets of lookaheads that matter.
func contexts(n int) string {
	var rules strings.Builder
	for i := range n {
		fmt.Fprintf(&rules, "x%d: 'a' x%d \"t%[1]d\"? | 'b' x%[2]d\nx%[3]d: 'y' \"t%[1]d\" 'z'\n", i, i+1, n)
	}
	return fmt.Sprintf("%%skip / /\n%%glr-parser\n%%%%\n%sx%d: 'y'", &rules, n)
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		lastOf(24):   "more than 65535 states",
		contexts(24): "more than 16777216 steps",
		wide(4200):   "more than 16777216 steps",
	} {
		a, errs := automaton.Build(read(t, source.NewFile("g.y", []byte(text))))
		if a != nil || len(errs) != 1 || errs[0].Code != "limit" || !strings.Contains(errs[0].Message, want) {
			t.Errorf("got %v, want %q", errs, want)
		}
	}
}

func TestTablesPassGoyaccsLimits(t *testing.T) {
	a := build(t, "%%\ns: e\ne: 'y' | "+strings.Repeat("'x' e ", 20_000))
	if len(a.States) <= math.MaxInt16 {
		t.Fatalf("only %d states", len(a.States))
	}
	if err := differ(a, pack(a)); err != nil {
		t.Error(err)
	}
}

func TestPercentPrecedenceSettlesNoTie(t *testing.T) {
	a := build(t, "%precedence '+'\n%precedence '*'\n%%\ne: e '+' e | e '*' e | 'x'")
	var reasons []string
	for _, s := range a.Settlements {
		reasons = append(reasons, s.Reason())
	}
	want := []string{"'*' binds tighter than '+'", "'*' binds tighter than '+'"}
	if !slices.Equal(reasons, want) || a.CountConflicts() != (automaton.Count{ShiftReduce: 2}) {
		t.Errorf("settled %q, and left %s", reasons, a.CountConflicts())
	}
}

func TestGuardsThatExcludeEachOtherAreNoConflict(t *testing.T) {
	for _, rules := range []string{
		`s: "if" s !"else" | "if" s "else" s | 'x'`,
		`s: '{' '}' | !'{' e; e: '{' '}' | 'x'`,
		`s: i+; i: 'x' | 'x' %touching '(' ')' | !%touching '(' ')'`,
		`s: a %sameline 'y' | b !%sameline 'y'; a: 'x'; b: 'x'`,
		`s: a same 'y' | b other 'y'; a: 'x'; b: 'x'; same: %sameline; other: !%sameline`,
		`s: !'a' e | !'b' f; e: g; f: g; g: 'a' | 'b'`,
		`s: !'a' m e | m f; m: %empty; e: 'a' | 'c'; f: 'a' | 'd'`,
	} {
		if a := build(t, "%skip / /\n%%\n"+rules); len(a.Conflicts) > 0 {
			t.Errorf("%s: %s", rules, a.CountConflicts())
		}
	}
}

func TestAConflictCountsOnceInAllItsCopies(t *testing.T) {
	a := build(t, "%skip / /\n%%\n"+`s: "if" s | "if" s "else" s | "if" s %touching '!' | 'x'`)
	if got := a.CountConflicts(); got != (automaton.Count{ShiftReduce: 2}) {
		t.Errorf("got %s", got)
	}
}
