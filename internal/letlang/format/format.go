// Package format prints a Letlang file in the one standard style.
//
// It works on a statement at a time, in two linear passes. The first walks the
// tree and writes a document: the statement's text as a single line, and the places
// where that line may or must break. A cursor follows along in the source, token
// by token, which is how each comment and blank line finds its place. The second
// pass copies the document to the output, and decides each group of breaks with one
// subtraction.
package format

import "github.com/letlang-go/letc/ast"

// Unit returns the text of unit in the standard style, which parses to the same
// tree with the same comments. The unit must be as gen.Parse returned it, with
// no error.
func Unit(unit *ast.Unit) []byte {
	p := newPrinter(unit)
	out := make([]byte, 0, len(p.src)+len(p.src)/16)
	start := opening
	if unit.Module != nil {
		p.line(p.open(flush), start)
		p.module(unit.Module)
		out, start = p.render(out), spaced
	}
	for _, stmt := range unit.Stmts {
		p.line(p.open(flush), start)
		p.stmt(stmt)
		out, start = p.render(out), spaced
	}
	p.comments(p.open(flush), start)
	out = p.render(out)
	if len(out) > 0 {
		out = append(out, '\n')
	}
	return out
}
