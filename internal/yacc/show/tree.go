// Package show prints what a parse gives: its tree in several forms, its tokens,
// or a trace. Like package tree, it does not recurse.
package show

import (
	"bufio"
	"fmt"
	"strconv"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/dot"
	"github.com/letlang-go/letc/tree"
)

// maxIndent is the depth past which a line gives its depth as a number, and moves
// no further right. That keeps the output linear in the tree's size.
const maxIndent = 32

// Tree prints a node or a token on each line, with its field and its place.
func Tree(out *bufio.Writer, t *tree.Tree) {
	var open []int // for each open node, the length of what stands before its children
	var buf, indent []byte
	var start place
	for n, entering := range t.Root().Walk() {
		depth := len(open)
		if !entering {
			open = open[:depth-1]
			continue
		}
		branch, below := "", ""
		if depth > 0 {
			indent, branch, below = indent[:open[depth-1]], "├─ ", "│  "
		}
		if depth > maxIndent {
			branch, below = "("+strconv.Itoa(depth)+") ", ""
		} else if depth > 0 && !n.NextSibling().Exists() {
			branch, below = "└─ ", "   "
		}
		buf = append(append(buf, indent...), branch...)
		if field := n.FieldName(); field != "" {
			buf = append(appendName(buf, field), ": "...)
		}
		span := n.Span()
		start = start.moved(t.File(), span.Start)
		buf = append(appendHeading(buf, n, t.File().Slice(span)), "  "...)
		buf = append(start.appendTo(buf), '-')
		buf = append(start.moved(t.File(), span.End).appendTo(buf), '\n')
		buf = drain(out, buf)
		if !n.IsToken() {
			indent = append(indent, below...)
			open = append(open, len(indent))
		}
	}
	out.Write(buf)
}

// heading returns a few words for a node: its kind, and a token's text where that
// says more. They are safe to print.
func heading(n tree.Node) string { return string(appendHeading(nil, n, n.Text())) }

func appendHeading(buf []byte, n tree.Node, text string) []byte {
	switch kind := n.Kind(); {
	case text == "" && n.IsInvented():
		buf, text = append(buf, "missing "...), kind
	case !n.IsToken() || text == "":
		return appendName(buf, kind)
	case kind != "" && kind != text:
		buf = append(appendName(buf, kind), ' ')
	}
	return appendQuoted(buf, text, strconv.AppendQuote)
}

// Sexpr prints the tree on one line.
func Sexpr(out *bufio.Writer, t *tree.Tree) { fmt.Fprintln(out, t.Root()) }

// JSON prints the tree as one object on one line. Skipped text, dropped tokens
// among it, stands in the root's "skipped", so nothing of the file is missing.
func JSON(out *bufio.Writer, t *tree.Tree) {
	var buf []byte
	root, comma := t.Root(), ""
	for n, entering := range root.Walk() {
		switch {
		case entering && n.IsToken():
			buf, comma = append(appendMembers(append(buf, comma...), n), '}'), ","
		case entering:
			buf, comma = append(appendMembers(append(buf, comma...), n), `,"children":[`...), ""
		case n != root:
			buf, comma = append(buf, "]}"...), ","
		}
		buf = drain(out, buf)
	}
	buf, comma = append(buf, `],"skipped":[`...), ""
	for n := range t.Tokens() {
		if n.IsSkipped() {
			buf, comma = drain(out, append(appendMembers(append(buf, comma...), n), '}')), ","
		}
	}
	buf = quoteJSON(append(buf, `],"file":`...), t.File().Name())
	out.Write(append(buf, "}\n"...))
}

// appendMembers appends a node's JSON object without its children and its closing brace.
func appendMembers(buf []byte, n tree.Node) []byte {
	span := n.Span()
	buf = appendQuoted(append(buf, `{"kind":`...), n.Kind(), quoteJSON)
	buf = appendNumber(append(buf, `,"start":`...), span.Start)
	buf = appendNumber(append(buf, `,"end":`...), span.End)
	if field := n.FieldName(); field != "" {
		buf = appendQuoted(append(buf, `,"field":`...), field, quoteJSON)
	}
	if n.IsToken() {
		buf = appendQuoted(append(buf, `,"text":`...), n.Tree().File().Slice(span), quoteJSON)
	}
	switch {
	case span.Len() == 0 && n.IsInvented():
		buf = append(buf, `,"invented":true`...)
	case n.IsDropped():
		buf = append(buf, `,"dropped":true`...)
	}
	return buf
}

// DOT prints the tree as a graph for Graphviz.
func DOT(out *bufio.Writer, t *tree.Tree) {
	out.WriteString("digraph tree {\n  ordering=out;\n  node [shape=box, fontname=monospace];\n  edge [fontsize=10];\n")
	var open []int
	next := 0
	for n, entering := range t.Root().Walk() {
		if !entering {
			open = open[:len(open)-1]
			continue
		}
		style := ""
		if n.IsToken() {
			style = ", style=rounded"
		}
		fmt.Fprintf(out, "  n%d [label=%s%s];\n", next, dot.Label(heading(n)), style)
		if len(open) > 0 {
			fmt.Fprintf(out, "  n%d -> n%d [label=%s];\n", open[len(open)-1], next, dot.Label(n.FieldName()))
		}
		if !n.IsToken() {
			open = append(open, next)
		}
		next++
	}
	out.WriteString("}\n")
}

// Tokens prints each token on a line, with named skips and what a repair changed.
func Tokens(out *bufio.Writer, t *tree.Tree) {
	for n := range t.Tokens() {
		if n.Kind() == "" {
			continue
		}
		note := ""
		if n.IsDropped() {
			note = "  (dropped)"
		} else if n.IsSkipped() {
			note = "  (skipped)"
		}
		at := t.File().Position(n.Span().Start)
		fmt.Fprintf(out, "%-*s %-12s %s%s\n", len(at.Filename)+8, diag.Escape(at.String()), n.Span(), heading(n), note)
	}
}
