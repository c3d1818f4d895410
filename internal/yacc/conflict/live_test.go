package conflict

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/testkit/randyacc"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// explore runs a parser on all short inputs. It returns the rules that it
// reduces, or stops where it loops.
func explore(a *automaton.Automaton, maxStacks int) (reduced []bool, loops bool) {
	const maxReductions = 50 // for each entry of the stack
	reduced = make([]bool, len(a.Grammar.Rules))
	gaps := []flat.Gap{flat.Spaced}
	if a.Grammar.Lexer != nil {
		gaps = append(gaps, flat.Touching, flat.LineEnd)
	}
	seen := map[string]bool{}
	stacks := [][]int{{0}}
	enter := func(stack []int) {
		if key := fmt.Sprint(stack); !seen[key] {
			seen[key], stacks = true, append(stacks, stack)
		}
	}
	for i := 0; i < min(len(stacks), maxStacks); i++ {
		for _, token := range a.Grammar.Tokens {
			for _, gap := range gaps {
				stack := slices.Clone(stacks[i])
				for made := 0; ; made++ {
					moves := a.Moves(stack[len(stack)-1], token.Number, gap)
					if made == maxReductions*len(stacks[i]) {
						return reduced, true
					}
					if len(moves) == 0 || moves[0].Kind == automaton.Accept {
						break
					}
					if moves[0].Kind == automaton.Shift {
						enter(append(stack, int(moves[0].Target)))
						break
					}
					if moves[0].Kind == automaton.Refine {
						stack[len(stack)-1] = int(moves[0].Target)
						continue
					}
					if token.Number == grammar.ErrorToken {
						break
					}
					rule := a.Grammar.Rules[moves[0].Target]
					reduced[rule.Number] = true
					stack = stack[:len(stack)-len(rule.Right)]
					stack = append(stack, a.Goto(stack[len(stack)-1], rule.Left.Number))
				}
			}
		}
	}
	return reduced, loops
}

// TestLoopsAndDeadRules holds the analyses to what the parser really does: it
// loops only where there is an error, and reduces no rule that is said to be dead.
// An error says that it may loop, so a few are allowed that no short input shows.
func TestLoopsAndDeadRules(t *testing.T) {
	var looping, unconfirmed, harmless, dead int
	for seed := range 800 * *scale {
		a, text := random(t, seed)
		hasGuards := seed >= 600**scale
		if hasGuards {
			a.Grammar.Lexer = &grammar.Lexer{}
			randyacc.AddGuards(rand.New(rand.NewPCG(seed, 2)), a.Grammar)
			a, _ = automaton.Build(a.Grammar)
		}
		found := Check(a, Options{Allow: true})
		reduced, loops := explore(a, 100)
		if found.HasErrors() && !loops && !hasGuards {
			reduced, loops = explore(a, 5000)
		}
		if loops && !found.HasErrors() {
			t.Errorf("seed %d: it loops, but got\n%v\n%s", seed, found, text)
		}
		if loops {
			looping++
		} else if found.HasErrors() && !hasGuards { // the analysis takes any gap to be possible
			unconfirmed++
		} else if slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return d.Code == "cycle" }) {
			harmless++
		}
		for rule, isLive := range analyse(a).findLive().reduced {
			if !isLive && reduced[rule] {
				t.Errorf("seed %d: rule %d is used\n%s", seed, rule, text)
			}
			if !isLive && rule > 0 {
				dead++
			}
		}
	}
	t.Logf("%d grammars loop, %d have harmless cycles; %d dead rules", looping, harmless, dead)
	if unconfirmed > looping/100 {
		t.Errorf("%d errors are of loops that no input showed", unconfirmed)
	}
	if min(looping, harmless, dead) == 0 {
		t.Error("the grammars are too much alike")
	}
}
