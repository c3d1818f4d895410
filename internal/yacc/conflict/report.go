package conflict

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// Report describes each state, in the layout of goyacc's -v file. It adds each
// choice that precedence made.
func Report(built *automaton.Automaton) []byte {
	r := &report{analysis: analyse(built), conflicts: built.Conflicts, settlements: built.Settlements}
	for state := range r.States {
		r.writeConflicts(state)
		r.writeItems(state)
		r.writeMoves(state)
		r.writeSettlements(state)
	}
	g, live, conflicts := r.Grammar, r.findLive(), r.CountConflicts()
	for _, rule := range g.Rules[1:] {
		if !live.reduced[rule.Number] {
			r.printf("Rule not reduced: %s\n", showItem(item{Rule: rule}))
		}
	}
	r.printf("\n%d terminals, %d nonterminals\n", len(g.Tokens), len(g.Nonterminals))
	r.printf("%d grammar rules, %d states\n", len(g.Rules), len(r.States))
	r.printf("%d shift/reduce, %d reduce/reduce conflicts reported\n", conflicts.ShiftReduce, conflicts.ReduceReduce)
	r.printf("%s settled by precedence\n", count(len(r.Settlements), "choice"))
	return r.text.Bytes()
}

type report struct {
	*analysis
	text        bytes.Buffer
	conflicts   []automaton.Conflict   // those still to be written
	settlements []automaton.Settlement // likewise
}

func (r *report) printf(format string, args ...any) { fmt.Fprintf(&r.text, format, args...) }

// name writes a symbol for the report, which keeps the names of tokens.
func name(s *grammar.Symbol) string {
	if s.Helper == grammar.Entry && s.IsToken {
		return "(start)"
	}
	if s.Helper == grammar.Entry {
		return "$start"
	}
	return diag.Escape(s.String())
}

func showItem(it item) string {
	var text bytes.Buffer
	text.WriteString(name(it.Rule.Left) + ": ")
	for i, s := range it.Rule.Right {
		if i == it.Dot {
			text.WriteString("." + name(s))
		} else {
			text.WriteString(" " + name(s))
		}
	}
	if it.Next() == nil {
		return fmt.Sprintf("%s.    (%d)", &text, it.Rule.Number)
	}
	return text.String() + " "
}

func (r *report) writeConflicts(state int) {
	for ; len(r.conflicts) > 0 && r.conflicts[0].State == state; r.conflicts = r.conflicts[1:] {
		c := r.conflicts[0]
		if c.Rival != nil {
			r.printf("\n %d: reduce/reduce conflict  (red'ns %d and %d) on %s", state, c.Rival.Number, c.Rule.Number, name(c.Token))
			continue
		}
		next, _ := r.Next(state, c.Token)
		level := 0
		if c.Rule.Prec != nil {
			level = c.Rule.Prec.Precedence.Level
		}
		r.printf("\n%d: shift/reduce conflict (shift %d(%d), red'n %d(%d)) on %s", state, next, c.Token.Precedence.Level, c.Rule.Number, level, name(c.Token))
	}
}

func (r *report) writeItems(state int) {
	r.printf("\nstate %d\n", state)
	if variants := r.States[state].Variants; variants != nil {
		r.printf("\tits guards give it the variants %s\n", strings.Trim(fmt.Sprint(variants), "[]"))
	}
	for _, it := range r.States[state].Kernel {
		r.printf("\t%s\n", showItem(it))
	}
	for _, each := range r.States[state].Reductions {
		if len(each.Rule.Right) == 0 && r.States[state].Variants == nil {
			r.printf("\t%s\n", showItem(completeItem(each.Rule)))
		}
	}
}

func (r *report) writeMoves(state int) {
	s := &r.States[state]
	var tokens []int32
	for _, t := range s.Shifts {
		tokens = append(tokens, t.Symbol)
	}
	for _, e := range s.Exceptions {
		tokens = append(tokens, e.Token)
	}
	slices.Sort(tokens)
	for _, token := range tokens {
		r.printf("\n\t%s  %s", name(r.Grammar.Tokens[token-1]), r.showMove(r.Action(state, int(token))))
	}
	r.printf("\n\t.  %s\n\n", r.showMove(s.Default))
	for _, t := range s.Gotos {
		r.printf("\t%s  goto %d\n", name(r.Grammar.Nonterminals[t.Symbol]), t.To)
	}
}

var gapConditions = map[flat.Gap]string{
	flat.Touching:                " if %touching",
	flat.Spaced:                  " if %sameline !%touching",
	flat.LineEnd:                 " if !%sameline",
	flat.Touching | flat.Spaced:  " if %sameline",
	flat.Spaced | flat.LineEnd:   " if !%touching",
	flat.Touching | flat.LineEnd: " if %touching or !%sameline",
}

func (r *report) showMove(move automaton.Action) string {
	switch move.Kind {
	case automaton.Shift:
		return fmt.Sprint("shift ", move.Target)
	case automaton.Reduce:
		return fmt.Sprintf("reduce %d (src line %d)", move.Target, r.line(r.Grammar.Rules[move.Target].Alternative))
	case automaton.Accept:
		return "accept"
	case automaton.Refine:
		return fmt.Sprint("become ", move.Target)
	case automaton.Choose:
		var options []string
		for _, option := range r.Choices[move.Target] {
			options = append(options, r.showMove(option.Action)+gapConditions[option.Gaps])
		}
		return strings.Join(options, " | ")
	}
	return "error"
}

func (r *report) writeSettlements(state int) {
	winners := map[automaton.Kind]string{automaton.Shift: "shift", automaton.Reduce: "reduce", automaton.Fail: "error"}
	for ; len(r.settlements) > 0 && r.settlements[0].State == state; r.settlements = r.settlements[1:] {
		s := r.settlements[0]
		r.printf("\tprecedence settles rule %d against %s: %s, as %s\n", s.Rule.Number, name(s.Token), winners[s.Winner], diag.Escape(s.Reason()))
	}
}
