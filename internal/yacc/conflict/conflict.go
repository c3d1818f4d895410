// Package conflict tells a grammar's author what its automaton shows: conflicts,
// rules that can never be used, and loops.
//
// There is a conflict for each state and token, so one ambiguous rule makes
// many. This package groups them by cause (group.go), shows for each group a
// short input and the two ways to read it (search.go), and names a cure (advice.go).
package conflict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// maxExplained is the number of causes that are explained, unless all are asked for.
const maxExplained = 5

// Options says what to do with conflicts that the grammar does not expect.
type Options struct {
	All   bool // explain each cause, and not only the first few
	Allow bool // they are no error
}

// A Result is what [Examine] found.
type Result struct {
	Diagnostics  diag.List
	Explanations []Explanation // of the conflicts among them
}

// Check returns the diagnostics of [Examine].
func Check(a *automaton.Automaton, options Options) diag.List {
	return Examine(a, options).Diagnostics
}

// Examine returns errors for the conflicts, unless their numbers are just those
// that the grammar expects. If they are, it warns of rules and precedence that
// do nothing. A parser is safe to run if there is no error: it cannot loop.
func Examine(built *automaton.Automaton, options Options) Result {
	a := analyse(built)
	endless := a.endless()
	if endless.HasErrors() {
		return Result{Diagnostics: endless}
	}
	live := a.findLive()
	var result Result
	if !options.Allow {
		result = a.unexpected(options.All)
	}
	result.Diagnostics = slices.Concat(result.Diagnostics, endless, live.checkCycles())
	if result.Diagnostics.HasErrors() {
		return result
	}
	result.Diagnostics = append(result.Diagnostics, a.deadRules(live)...)
	if !a.Grammar.IsForBison() {
		result.Diagnostics = append(result.Diagnostics, a.unusedPrecedence()...)
	}
	return result
}

// A kind holds the words for one kind of conflict.
type kind struct{ name, keyword string }

var (
	shiftReduce  = kind{"shift/reduce", "%expect"}
	reduceReduce = kind{"reduce/reduce", "%expect-rr"}
)

func kindOf(c automaton.Conflict) kind {
	if c.Rival == nil {
		return shiftReduce
	}
	return reduceReduce
}

// unexpected reports the conflicts of each kind whose number the grammar does not expect.
func (a *analysis) unexpected(all bool) Result {
	var result Result
	var conflicts []automaton.Conflict
	var totals, declarations []string
	check := func(k kind, allowed grammar.Allowance) {
		found := slices.DeleteFunc(slices.Clone(a.Conflicts), func(c automaton.Conflict) bool { return c.Uncounted || kindOf(c) != k })
		if len(found) == allowed.Count {
			return
		}
		total := count(len(found), k.name+" conflict")
		if allowed.Span.Len() > 0 {
			d := diag.Errorf(a.Grammar.File, allowed.Span, "expect", "the grammar has %s, but expects %d", total, allowed.Count)
			result.Diagnostics = append(result.Diagnostics, d)
		}
		if len(found) > 0 {
			conflicts, totals = append(conflicts, found...), append(totals, total)
			declarations = append(declarations, fmt.Sprintf("`%s %d`", k.keyword, len(found)))
		}
	}
	check(shiftReduce, a.Grammar.ShiftReduce)
	check(reduceReduce, a.Grammar.ReduceReduce)
	if len(conflicts) == 0 {
		return result
	}

	groups, hidden := a.group(conflicts), len(conflicts)
	shown := groups
	if !all {
		shown = groups[:min(len(groups), maxExplained)]
	}
	for _, g := range shown {
		e := a.explain(g)
		if a.Grammar.IsForBison() && a.Grammar.ShiftReduce.Span.Len()+a.Grammar.ReduceReduce.Span.Len() == 0 {
			e.Diagnostic.Severity = diag.Warning // as in bison
		}
		result.Explanations = append(result.Explanations, e)
		result.Diagnostics = append(result.Diagnostics, e.Diagnostic)
		hidden -= len(g)
	}
	last := &result.Diagnostics[len(result.Diagnostics)-1]
	last.Hint += "\nthe grammar has " + strings.Join(totals, " and ")
	if hidden > 0 {
		last.Hint += fmt.Sprintf("; -all-conflicts explains the other %d, from %s", hidden, count(len(groups)-len(shown), "more cause"))
	}
	last.Hint += fmt.Sprintf("\nto take the first reading each time, declare %s, or pass -allow-conflicts", strings.Join(declarations, " and "))
	return result
}
