package gen

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

// The depth limit costs ordinary input nothing, since a deep tree needs a long
// text. Each long statement is measured when it is complete. Two guards refuse
// a huge one sooner: the parser's stack is capped, which catches nesting, and
// long chains of operators are counted, which catches the rest.

// stackOverflow is yyParse's status when its stack passes the cap in build.sh.
// No level of a tree takes more than ten entries, so the tree is then too deep.
const stackOverflow = 2

// maxStack is past that cap. Repair stops there, and leaves the rest to the parser's own guard.
const maxStack = 20 * ast.MaxDepth

// longText is fewer bytes than any tree of the maximum depth needs.
const longText = ast.MaxDepth / 2

// A chain counts long nodes that start at one offset, each holding the last.
type chain struct{ start, links int32 }

// link returns the extent of a node whose first child is its left operand.
func (b *builder) link(left, last source.Span) ast.Extent {
	span := left.To(last)
	if span.Len() > longText {
		b.countLink(span.Start, last)
	}
	return ast.Extent(span)
}

func (b *builder) countLink(start int32, last source.Span) {
	if b.chain.start != start {
		b.chain = chain{start: start}
	}
	b.chain.links++
	if b.chain.links > ast.MaxDepth {
		b.refuseDepth(last)
	}
}

// fits reports whether a statement is within the limit, and refuses it if not.
func (b *builder) fits(stmt ast.Stmt, span source.Span) bool {
	if span.Len() > longText {
		depth := 1 // the unit
		var measure func(ast.Node)
		measure = func(n ast.Node) {
			depth++
			if depth > ast.MaxDepth {
				b.refuseDepth(n.Span())
			} else if b.tooDeep == nil {
				ast.EachChild(n, measure)
			}
			depth--
		}
		measure(stmt)
	}
	return b.tooDeep == nil
}

func (b *builder) refuseDepth(at source.Span) {
	if b.tooDeep == nil {
		d := diag.Errorf(b.file, at, "limit", "this is nested more than %d deep", ast.MaxDepth)
		d.Hint = "each operator in a chain counts as a level; give some of the parts names"
		b.tooDeep = &d
		b.stop()
	}
}
