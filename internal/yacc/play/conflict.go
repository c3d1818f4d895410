package play

import (
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/conflict"
)

var moves = map[automaton.Kind]string{automaton.Shift: "shift", automaton.Reduce: "reduce", automaton.Accept: "accept"}

// maxNesting is the most levels of boxes round a conflict, so that both its readings fit in view.
const maxNesting = 3

// conflicts returns the problems that a load which allows conflicts leaves out.
func (l *loadedGrammar) conflicts(options conflict.Options, marks ruler) (problems []problem) {
	examined := conflict.Examine(l.Automaton, options)
	for _, d := range l.Grammar.Silence(examined.Diagnostics) {
		switch p := marks.problem(d); d.Code {
		case "expect":
			problems = append(problems, p)
		case "conflict":
			e := examined.Explanations[0]
			examined.Explanations = examined.Explanations[1:]
			if e.Finding != conflict.NoExample {
				p.Readings, p.Cures = []derivation{marks.reading(e.Readings[0]), marks.reading(e.Readings[1])}, e.Cures
			}
			problems = append(problems, p)
		}
	}
	return problems
}

// reading returns a tree under the name of its move, with a dot among its leaves at
// the conflict. A node gives way to its children if it has just one, or too many levels of them,
// unless it is in conflict.
func (r ruler) reading(whole conflict.Reading) derivation {
	at, last := 0, len(whole.Tree.Leaves())-1
	var visit func(n *conflict.Node) []derivation
	visit = func(n *conflict.Node) []derivation {
		d := derivation{Label: n.Label(), IsOrigin: n.IsOrigin}
		if n.Rule == nil {
			if at == whole.At {
				d.Dot = "before"
			} else if at == last && at < whole.At {
				d.Dot = "after"
			}
			at++
			return []derivation{d}
		}
		for _, child := range n.Children {
			for _, part := range visit(child) {
				d.Children, d.levels = append(d.Children, part), max(d.levels, part.levels+1)
			}
		}
		if !n.IsOrigin && (len(d.Children) < 2 || d.levels > maxNesting) {
			return d.Children
		}
		d.Rule = new(r.span(n.Rule.Alternative))
		return []derivation{d}
	}
	return derivation{Label: moves[whole.Move], Children: visit(whole.Tree)}
}
