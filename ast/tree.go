package ast

import (
	"bufio"
	"fmt"
	"io"

	"github.com/letlang-go/letc/diag"
)

// maxIndent is the depth past which a tree's lines give their depth as a number
// and move no further right. That keeps the output linear in the tree's size.
const maxIndent = 32

// WriteTree writes n and all below it for a person to read, one node a line,
// with spans. If n is a [*Unit], it adds lines and columns, and comments.
//
// If annotate is not nil, whatever it returns for a node ends that node's line.
func WriteTree(w io.Writer, n Node, annotate func(Node) string) error {
	if err := checkRoot(n); err != nil {
		return err
	}
	t := treeWriter{newDescriber(n), bufio.NewWriter(w), annotate}
	t.node(n, "", 0)
	return t.out.Flush()
}

type treeWriter struct {
	describer
	out      *bufio.Writer
	annotate func(Node) string
}

// node finishes the current line with n, then writes its children after indent.
func (t treeWriter) node(n Node, indent string, depth int) {
	desc, span := t.describe(n), n.Span()
	fmt.Fprintf(t.out, "%s  %s", t.heading(n, desc), span)
	if t.file != nil {
		start, end := t.file.Position(span.Start), t.file.Position(span.End)
		fmt.Fprintf(t.out, "  %d:%d-%d:%d", start.Line, start.Column, end.Line, end.Column)
	}
	if _, isComment := n.(comment); t.annotate != nil && !isComment {
		if note := t.annotate(n); note != "" {
			t.out.WriteString("  : " + diag.Escape(note))
		}
	}
	t.out.WriteByte('\n')

	left := 0
	for _, s := range desc.children {
		left += len(s.nodes)
	}
	for _, s := range desc.children {
		for i, child := range s.nodes {
			branch, below := "├─ ", "│  "
			left--
			if depth >= maxIndent {
				branch, below = fmt.Sprintf("(%d) ", depth+1), ""
			} else if left == 0 {
				branch, below = "└─ ", "   "
			}
			t.out.WriteString(indent + branch + s.label(i) + ": ")
			t.node(child, indent+below, depth+1)
		}
	}
}
