package conflict

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/testkit/randyacc"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/expand"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

var scale = flag.Uint64("scale", 1, "try so many times the usual number of random grammars")

func build(t testing.TB, text string) *automaton.Automaton {
	t.Helper()
	g, errs := expand.Read(source.NewFile("g.y", []byte(text)), "yy")
	if g == nil {
		t.Fatal(errs)
	}
	a, errs := automaton.Build(g)
	if a == nil {
		t.Fatal(errs)
	}
	return a
}

func random(t testing.TB, seed uint64) (*automaton.Automaton, string) {
	text := randyacc.Grammar(rand.New(rand.NewPCG(seed, 1)))
	return build(t, text), text
}

// input returns a reading's tokens, and the end of the input.
func input(a *automaton.Automaton, r Reading) symbols {
	var tokens symbols
	for _, leaf := range r.Tree.Leaves() {
		tokens = append(tokens, leaf.Symbol)
	}
	return append(tokens, a.Grammar.Tokens[grammar.EndToken-1])
}

// replay makes a reading's moves. Each must be the parser's own, or one side of
// a conflict, and one must be the reading's move in the conflict given.
func replay(a *automaton.Automaton, r Reading, c automaton.Conflict) error {
	tokens, read, met := input(a, r), 0, r.Move == automaton.Accept
	var walk func(n *Node, state int) (int, error)
	walk = func(n *Node, state int) (int, error) {
		if n.Rule == nil {
			move := a.Action(state, n.Symbol.Number)
			if move.Kind != automaton.Shift {
				return 0, fmt.Errorf("state %d does not shift %s", state, n.Symbol)
			}
			met = met || r.Move == automaton.Shift && state == c.State && read == r.At
			read++
			return int(move.Target), nil
		}
		top := state
		var right symbols
		for _, child := range n.Children {
			next, err := walk(child, top)
			if err != nil {
				return 0, err
			}
			top, right = next, append(right, child.Symbol)
		}
		if n.Symbol != n.Rule.Left || !slices.Equal(right, n.Rule.Right) {
			return 0, fmt.Errorf("a node of %s is not rule %d", n.Symbol, n.Rule.Number)
		}
		isChosen := a.Action(top, tokens[read].Number) == automaton.Action{Kind: automaton.Reduce, Target: int32(n.Rule.Number)}
		isOpen := slices.ContainsFunc(a.Conflicts, func(c automaton.Conflict) bool {
			return c.State == top && c.Token == tokens[read] && (c.Rule == n.Rule || c.Rival == n.Rule)
		})
		if !isChosen && !isOpen {
			return 0, fmt.Errorf("state %d does not reduce rule %d before %s", top, n.Rule.Number, tokens[read])
		}
		met = met || r.Move == automaton.Reduce && n.IsOrigin && top == c.State && read == r.At
		return a.Goto(state, n.Symbol.Number), nil
	}
	if _, err := walk(r.Tree, 0); err != nil {
		return err
	}
	if r.Tree.Symbol != a.Grammar.Start() || !met || tokens[r.At] != c.Token {
		return fmt.Errorf("it does not meet %s in state %d", c.Token, c.State)
	}
	return nil
}

func sameTree(x, y *Node) bool {
	return x.Symbol == y.Symbol && x.Rule == y.Rule && slices.EqualFunc(x.Children, y.Children, sameTree)
}

func checkExplanation(a *automaton.Automaton, e Explanation) error {
	for _, r := range e.Readings {
		if err := replay(a, r, e.Conflicts[0]); err != nil {
			return err
		}
	}
	first, second := e.Readings[0], e.Readings[1]
	x, y := input(a, first), input(a, second)
	switch {
	case sameTree(first.Tree, second.Tree) && e.Finding == Ambiguous:
		return fmt.Errorf("the readings are the same")
	case slices.Equal(x, y) != (e.Finding == Ambiguous):
		return fmt.Errorf("it is an ambiguity if and only if the inputs are equal")
	case e.Finding != Ambiguous && strings.Contains(e.Cures[0], "to shift"):
		return fmt.Errorf("a precedence would reject one of the inputs")
	case slices.Equal(x[:first.At], y[:second.At]) == (e.Finding == StartDifferently):
		return fmt.Errorf("the inputs do not start as it says")
	}
	return nil
}

// TestExamplesAreTrue checks each example against the grammar and its tables.
func TestExamplesAreTrue(t *testing.T) {
	findings := map[Finding]int{}
	for seed := range 150 * *scale {
		a, text := random(t, seed)
		for _, e := range Examine(a, Options{}).Explanations {
			findings[e.Finding]++
			if e.Finding == NoExample {
				if len(a.Settlements) == 0 {
					t.Errorf("seed %d: no example, and no precedence\n%s\n%s", seed, e.Diagnostic.Error(), text)
				}
				continue
			}
			if err := checkExplanation(a, e); err != nil {
				t.Errorf("seed %d: %v\n%s\n%s", seed, err, e.Diagnostic.Hint, text)
			}
		}
	}
	t.Log(findings)
	if findings[Ambiguous] == 0 || findings[StartAlike] == 0 {
		t.Errorf("the grammars gave only %v", findings)
	}
}

// TestTheAdvisedForksSettleEveryConflict also holds examples to the guards.
func TestTheAdvisedForksSettleEveryConflict(t *testing.T) {
	for seed := range 40 * *scale {
		a, text := random(t, seed)
		g := a.Grammar
		g.Lexer = &grammar.Lexer{}
		randyacc.AddGuards(rand.New(rand.NewPCG(seed, 2)), g)
		a, _ = automaton.Build(g)
		result := Examine(a, Options{All: true})
		for _, e := range result.Explanations {
			_, line, _ := strings.Cut(e.Diagnostic.Hint, "`%fork ")
			line, _, _ = strings.Cut(line, "`")
			for name := range strings.FieldsSeq(line) {
				fork(g.Symbol(name))
			}
			for _, r := range e.Readings {
				if e.Finding != NoExample && !passesGuards(r.Tree, input(a, r), r.Gaps) {
					t.Errorf("seed %d: a guard fails\n%s\n%s", seed, e.Diagnostic.Hint, text)
				}
			}
		}
		if a, _ = automaton.Build(g); len(a.Conflicts) > 0 {
			t.Errorf("seed %d: %s are left after\n%v\n%s", seed, a.CountConflicts(), result.Diagnostics, text)
		}
	}
}

func fork(s *grammar.Symbol) {
	for _, rule := range s.Rules {
		rule.Forks = true
		for _, inner := range rule.Right {
			if inner.IsAction() {
				fork(inner)
			}
		}
	}
}

// passesGuards checks a node, given the input from its start on.
func passesGuards(n *Node, tokens symbols, gaps []flat.Gap) bool {
	starts := []int{0}
	for i, child := range n.Children {
		if !passesGuards(child, tokens[starts[i]:], gaps[starts[i]:]) {
			return false
		}
		starts = append(starts, starts[i]+len(child.Leaves()))
	}
	return n.Rule == nil || !slices.ContainsFunc(n.Rule.Guards, func(g grammar.Guard) bool {
		return slices.Contains(g.Not, tokens[starts[g.Before]]) || g.Gaps&grammar.PlainestGap(gaps[starts[g.Before]]) == 0
	})
}

// danglingElses returns a grammar with a conflict, and a cause, for each of n keywords.
func danglingElses(n int) string {
	var tokens, rules strings.Builder
	for i := range n {
		fmt.Fprintf(&tokens, " I%d E%[1]d", i)
		fmt.Fprintf(&rules, " | I%d s | I%[1]d s E%[1]d s\n", i)
	}
	return "%token ID" + tokens.String() + "\n%%\ns: ID\n" + rules.String()
}

func TestEachOfManyAmbiguitiesIsFound(t *testing.T) {
	a := build(t, danglingElses(200))
	few, all := Examine(a, Options{}), Examine(a, Options{All: true})
	if len(few.Diagnostics) != maxExplained || len(all.Explanations) != 200 {
		t.Fatalf("%d and %d explanations", len(few.Diagnostics), len(all.Explanations))
	}
	for _, e := range all.Explanations {
		if e.Finding != Ambiguous || len(e.Readings[0].Tree.Leaves()) != 5 {
			t.Fatal(e.Diagnostic.Hint)
		}
	}
}

func BenchmarkDanglingElses(b *testing.B) {
	a := build(b, danglingElses(200))
	for b.Loop() {
		Check(a, Options{})
	}
}

func TestAForkNamesTheRuleInTheExample(t *testing.T) {
	a := build(t, "%skip / /\n%%\ns: early | other ';' 'z' | late\nearly: '(' 'x'+ ')'\nother: 'x'\nlate: 'x'+ ';' 'y'")
	if cures := Examine(a, Options{}).Explanations[0].Cures; !strings.HasSuffix(cures[0], "`%fork late`") {
		t.Error(cures)
	}
}

func TestOperatorsAreOneCauseThroughAUnitRule(t *testing.T) {
	a := build(t, "%%\ne: 'x' | op\nop: e '+' e | e '*' e | '-' e")
	found := Examine(a, Options{All: true}).Explanations
	if len(found) != 1 || !strings.Contains(found[0].Cures[0], "`%left '+' '*' '-'`") {
		t.Errorf("%d causes; the first has %q", len(found), found[0].Cures)
	}
}
