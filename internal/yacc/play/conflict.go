package play

import (
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/conflict"
)

var moves = map[automaton.Kind]string{automaton.Shift: "shift", automaton.Reduce: "reduce", automaton.Accept: "accept"}

// maxNesting is the most levels of boxes round a conflict, so that both its readings fit in view.
const maxNesting = 3

// conflicts explains the grammar's conflicts. [load] does not report them, so that they do not stop it.
func (l *loadedGrammar) conflicts(options conflict.Options, offsets offsetMap) (problems []problem) {
	examined := conflict.Examine(l.Automaton, options)
	for _, d := range l.Grammar.Silence(examined.Diagnostics) {
		switch p := offsets.problem(d); d.Code {
		case "expect":
			problems = append(problems, p)
		case "conflict":
			e := examined.Explanations[0]
			examined.Explanations = examined.Explanations[1:]
			if e.Finding != conflict.NoExample {
				p.Readings, p.Cures = []derivation{offsets.reading(e.Readings[0]), offsets.reading(e.Readings[1])}, e.Cures
			}
			problems = append(problems, p)
		}
	}
	return problems
}

// reading converts one reading of a conflict. Its root is named for the move, and a dot marks the
// leaf where the parser must choose. A node that has fewer than two children, or too many
// levels below it, is replaced by its children, unless its rule is the one in conflict.
func (r offsetMap) reading(whole conflict.Reading) derivation {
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
