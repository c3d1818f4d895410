package conflict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// describeConflict returns the diagnostic for an explanation. The first of the rivals is the item that the parser prefers.
func (a *analysis) describeConflict(e Explanation, rivals []item) diag.Diagnostic {
	c := e.Conflicts[0]
	var tokens symbols
	name := kindOf(c).name
	for _, each := range e.Conflicts {
		tokens = append(tokens, each.Token)
		if kindOf(each) != kindOf(c) {
			name = "shift/reduce and reduce/reduce"
		}
	}
	d := diag.Errorf(a.Grammar.File, e.Readings[1].locate(c.Rule.Alternative), "conflict", "%s conflict on %s", name, enumerate(tokens, "token"))
	d.Caption = reduceTo(c.Rule)
	if len(rivals) > 0 && rivals[0].Rule.Number > 0 { // rule 0 is not in the file
		rival := rivals[0]
		if c.Rival != nil {
			d.Labels = []diag.Label{{Span: e.Readings[0].locate(c.Rival.Alternative), Message: "or " + reduceTo(c.Rival)}}
		} else {
			d.Labels = []diag.Label{{Span: e.Readings[0].locate(rival.Rule.Spans[rival.Dot]), Message: "or shift " + describe(c.Token)}}
		}
	}
	lines := slices.Concat(a.showExample(e), e.Cures)
	d.Hint = strings.TrimSpace(strings.Join(lines, "\n"))
	return d
}

// locate returns the span to show for the reading's rule in conflict. That is the given one,
// unless the rule is a repetition's. Equal repetitions share their rules, so it is then
// the mention that the reading goes through.
func (r Reading) locate(span source.Span) source.Span {
	var visit func(n *Node, mention source.Span)
	visit = func(n *Node, mention source.Span) {
		isRepetition := n.Symbol.Helper == grammar.Repetition
		if n.IsOrigin && isRepetition {
			span = mention
		}
		for i, child := range n.Children {
			if !isRepetition || child.Symbol != n.Symbol {
				visit(child, n.Rule.Spans[i])
			} else {
				visit(child, mention)
			}
		}
	}
	if r.Tree != nil {
		visit(r.Tree, span)
	}
	return span
}

func reduceTo(rule *grammar.Rule) string {
	switch rule.Left.Helper {
	case grammar.MidRule:
		return "run this action"
	case grammar.Entry:
		return "accept this"
	}
	return "reduce this to " + describe(rule.Left)
}

func (a *analysis) showExample(e Explanation) []string {
	var lines []string
	switch {
	case e.Finding == NoExample && e.GaveUp:
		return []string{fmt.Sprintf("the search for an example gave up; see state %d of the -v report", e.Conflicts[0].State)}
	case e.Finding == NoExample:
		return []string{fmt.Sprintf("no input has one of the readings in state %d of the -v report: precedence or a guard rules it out", e.Conflicts[0].State)}
	case e.Finding == Ambiguous:
		lines = []string{"this input can be read in two ways:", "  example: " + e.Readings[0].show(false)}
	case e.Finding == StartAlike:
		lines = []string{"these inputs start alike, and the parser must choose at • with one token to go by:"}
	case a.isMergeToBlame(e):
		lines = []string{"these inputs start differently, but LALR(1) gives both the same state at •:"}
	default:
		lines = []string{"each of these inputs needs one of the moves at •:"}
	}
	moves := map[automaton.Kind]string{automaton.Shift: "shift:", automaton.Reduce: "reduce:", automaton.Accept: "accept:"}
	texts := [2]string{e.Readings[0].show(true), e.Readings[1].show(true)}
	for side, r := range e.Readings {
		line := fmt.Sprintf("  %-8s %s", moves[r.Move], texts[side])
		if texts[0] == texts[1] && r.Move != automaton.Accept {
			line += "   " + a.whereWritten(r, e.Readings[1-side])
		}
		lines = append(lines, line)
	}
	if e.GaveUp {
		lines = append(lines, "the search for one input with both readings gave up, so there may be one")
	}
	return lines
}

// isMergeToBlame reports whether a conflict is known to come from LALR(1) alone.
func (a *analysis) isMergeToBlame(e Explanation) bool {
	return e.Finding == StartDifferently && !e.GaveUp && a.Grammar.Lexer == nil && !a.Grammar.SplitStates
}

// whereWritten tells a reading from another that prints alike, by the place of its rule in the file.
func (a *analysis) whereWritten(r, other Reading) string {
	rule := branches(r.Tree, 0)[0].Rule
	span := rule.Alternative
	if rule.Left.IsAction() {
		span = rule.Action
	} else if theirs := branches(other.Tree, 0); theirs != nil && theirs[0].Rule.Alternative == span {
		// They are forms of one alternative, as of `a? a?`.
		if i := slices.IndexFunc(rule.Spans, func(s source.Span) bool { return !slices.Contains(theirs[0].Rule.Spans, s) }); i >= 0 {
			span = rule.Spans[i]
		}
	}
	at := a.Grammar.File.Position(span.Start)
	return fmt.Sprintf("(line %d, column %d)", at.Line, at.Column)
}

var gapWords = map[flat.Gap]string{flat.Touching: "<no space>", flat.LineEnd: "<new line>"}

// show writes a reading's input with a dot at the conflict, and perhaps with
// brackets round the rule in conflict.
func (r Reading) show(brackets bool) string {
	var words []string
	leaves, dotted := 0, false
	dot := func() {
		if !dotted {
			words, dotted = append(words, "•"), true
		}
	}
	var write func(n *Node)
	write = func(n *Node) {
		if n.Rule == nil {
			if leaves == r.At {
				dot()
			}
			if gap := grammar.PlainestGap(r.Gaps[leaves]); leaves > 0 && gap != flat.Spaced {
				words = append(words, gapWords[gap])
			}
			words = append(words, n.Label())
			leaves++
			return
		}
		isBracketed := brackets && n.IsOrigin
		if isBracketed {
			words = append(words, "["+n.Label()+":")
		}
		for _, child := range n.Children {
			write(child)
		}
		if isBracketed {
			words[len(words)-1] += "]"
		}
	}
	write(r.Tree)
	dot()
	return strings.Join(words, " ")
}
