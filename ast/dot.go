package ast

import (
	"bufio"
	"fmt"
	"io"

	"github.com/letlang-go/letc/internal/dot"
)

// WriteDOT writes n and all below it as a Graphviz graph, with each node's span
// and each edge's field name.
func WriteDOT(w io.Writer, n Node) error {
	if err := checkRoot(n); err != nil {
		return err
	}
	g := &dotWriter{describer: newDescriber(n), out: bufio.NewWriter(w)}
	g.out.WriteString("digraph ast {\n  ordering=out;\n  node [shape=box, fontname=monospace];\n  edge [fontsize=10];\n")
	g.node(n)
	g.out.WriteString("}\n")
	return g.out.Flush()
}

type dotWriter struct {
	describer
	out  *bufio.Writer
	next int // the number of the next node to be written
}

func (g *dotWriter) node(n Node) {
	id, desc := g.next, g.describe(n)
	g.next++
	fmt.Fprintf(g.out, "  n%d [label=%s];\n", id, dot.Label(g.heading(n, desc), n.Span().String()))
	for _, s := range desc.children {
		for i, child := range s.nodes {
			fmt.Fprintf(g.out, "  n%d -> n%d [label=\"%s\"];\n", id, g.next, s.label(i))
			g.node(child)
		}
	}
}
