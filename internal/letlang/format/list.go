package format

import (
	"strings"

	"github.com/letlang-go/letc/ast"
)

// A list is a bracketed list that is being written. It goes on one line, or has
// an item a line and a trailing comma. But if its author started a line after the
// opening bracket, it keeps its rows: the items that shared a line still do, if they fit.
type list struct {
	group groupID
	items int     // so far
	pad   style   // of the breaks just inside the brackets
	row   groupID // the open one, or noGroup if it keeps none
}

func (l list) keepsRows() bool { return l.row != noGroup }

func (p *printer) openList(bracket string, pad style) list {
	keepsRows := p.lineEndFollows(p.pos + len(bracket))
	p.token(bracket)
	l := list{group: p.open(nested), pad: pad, row: noGroup}
	if keepsRows {
		l.row = p.open(flush) // stays empty: the first item starts another
	}
	return l
}

// item starts the next item.
func (p *printer) item(l *list) {
	l.items++
	switch {
	case l.items == 1 && l.keepsRows():
		p.line(l.group, l.pad|opening)
	case l.items == 1:
		p.line(l.group, l.pad|heading)
	case l.keepsRows() && p.commaWithinLine():
		p.comma()
		p.line(l.row, space)
		return
	default:
		p.endRow(*l)
		p.comma()
		p.line(l.group, space|keepBlank)
	}
	if l.keepsRows() {
		l.row = p.open(flush)
	}
}

// commaWithinLine reports whether the next token, a comma, is on one line with
// the tokens on both sides.
func (p *printer) commaWithinLine() bool {
	return p.lineEndsBefore(p.pos) == 0 && !p.lineEndFollows(p.pos+1)
}

func (p *printer) endRow(l list) {
	if l.keepsRows() {
		p.close(l.row)
	}
}

// endItems writes the closing bracket, and leaves the group open.
func (p *printer) endItems(l list, bracket string) {
	p.endRow(l)
	p.skipComma()
	if l.items > 0 {
		p.line(l.group, l.pad|comma|outdent)
	} else if p.hasComment() {
		p.line(l.group, outdent)
	}
	p.token(bracket)
}

func (p *printer) closeList(l list, bracket string) {
	p.endItems(l, bracket)
	p.close(l.group)
}

// closeTuple is closeList for a tuple. A sole item keeps its comma.
func (p *printer) closeTuple(l list) {
	if l.items != 1 {
		p.closeList(l, ")")
		return
	}
	p.endRow(l)
	p.comma()
	p.closeBracket(l.group, ")")
}

// closeBracket ends a group with a bracket that no comma is added to.
func (p *printer) closeBracket(g groupID, bracket string) {
	p.line(g, outdent)
	p.token(bracket)
	p.close(g)
}

// bar writes the `|` of the list that starts at offset.
func (p *printer) bar(l list, offset int32) {
	p.endRow(l)
	s := space | comma
	// Without its comma, `[a < b, | c > (d)]` would hold a generic call.
	if p.skipComma() && p.lastLess > int(offset) {
		p.write(",")
		s = space
	}
	p.operator(l.group, s, "|")
}

// items writes an opening bracket and the nodes after it.
func items[T ast.Node](p *printer, bracket string, pad style, nodes []T, print func(*printer, T)) list {
	l := p.openList(bracket, pad)
	for _, n := range nodes {
		p.item(&l)
		print(p, n)
	}
	return l
}

// arguments writes a list whose last item, such as a `match`, may span lines while
// the other items stay on the first.
func arguments[T ast.Node](p *printer, open string, nodes []T, print func(*printer, T), close string) {
	if len(nodes) == 0 {
		p.closeList(p.openList(open, 0), close)
		return
	}
	last := nodes[len(nodes)-1]
	if len(nodes) == 1 && p.wraps(open, last) && !p.lineEndFollows(p.pos+len(open)) {
		p.token(open)
		print(p, last)
		p.skipComma()
		p.token(close)
		return
	}
	l := items(p, open, 0, nodes[:len(nodes)-1], print)
	p.item(&l)
	if p.spansLines(last) && !l.keepsRows() {
		p.hug(l.group, func() { print(p, last) })
		p.endItems(l, close)
		return
	}
	print(p, last)
	p.closeList(l, close)
}

// enclosed writes one node in brackets that allow no comma.
func enclosed[T ast.Node](p *printer, open string, n T, print func(*printer, T, groupKind), close string) {
	if p.wraps(open, n) {
		p.token(open)
		print(p, n, nested)
		p.token(close)
		return
	}
	p.token(open)
	g := p.open(nested)
	p.line(g, heading)
	print(p, n, flush)
	p.closeBracket(g, close)
}

// wraps reports whether the next token, an opening bracket, and its partner can
// stay on the first and last lines of n, which is all that they hold.
func (p *printer) wraps(open string, n ast.Node) bool {
	switch n.(type) {
	case *ast.List, *ast.Tuple, *ast.NamedTuple,
		*ast.ListPattern, *ast.TuplePattern, *ast.NamedTuplePattern,
		*ast.TupleType, *ast.NamedTupleType:
	default:
		if !p.spansLines(n) {
			return false
		}
	}
	return !p.commentFollows(int32(p.pos+len(open))) && !p.commentFollows(n.Span().End)
}

// spansLines reports whether n is of a kind that never goes on one line.
func (p *printer) spansLines(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.Match, *ast.Cond, *ast.Receive, *ast.Do, *ast.Let:
		return true
	case *ast.StringLit:
		return strings.ContainsAny(p.src[n.Start:n.End], "\r\n")
	}
	return false
}

// hang writes the space before a value, which moves to the next line if its
// start fits only there.
func (p *printer) hang() {
	g := p.open(hanging)
	p.line(g, space)
	p.close(g)
}

// label writes `name: `.
func (p *printer) label(name *ast.Ident) {
	p.ident(name)
	p.token(":")
	p.hang()
}

// openBraces writes a space and the `{` of clauses or branches, which have no rows.
func (p *printer) openBraces(kind groupKind, pad style) list {
	p.beforeBrace()
	p.token("{")
	return list{group: p.open(kind), pad: pad, row: noGroup}
}
