package play

import (
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/conflict"
)

var moves = map[automaton.Kind]string{automaton.Shift: "shift", automaton.Reduce: "reduce", automaton.Accept: "accept"}

func (r ruler) conflict(e conflict.Explanation) problem {
	p := r.problem(e.Diagnostic)
	p.Cures = e.Cures
	if e.Finding != conflict.NoExample {
		p.Readings = []derivation{r.reading(e.Readings[0]), r.reading(e.Readings[1])}
	}
	return p
}

// reading returns a tree under the name of its move, with a dot among its leaves at
// the conflict. A node with fewer than two parts is left out, unless it is in conflict.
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
			d.Children = append(d.Children, visit(child)...)
		}
		if len(d.Children) < 2 && !n.IsOrigin {
			return d.Children
		}
		d.Rule = new(r.span(n.Rule.Alternative))
		return []derivation{d}
	}
	return derivation{Label: moves[whole.Move], Children: visit(whole.Tree)}
}
