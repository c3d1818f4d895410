package tree

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// IsInvented reports whether n is a token that a repair put in. It has no text in
// the file, and [Node.FixedText] returns what the fix writes for it.
func (n Node) IsInvented() bool {
	p, i := n.locate()
	if p.class != token {
		return false
	}
	_, found := slices.BinarySearch(p.arrays.Invented, i)
	return found
}

// IsDropped reports whether n is a token that a repair took out or replaced, or
// text that the lexer could not read.
func (n Node) IsDropped() bool {
	p, i := n.locate()
	return p.class == skipped && p.leaves[i].Field == flat.Dropped
}

// HasRepair reports whether n is or holds an invented token or dropped text. Such
// a node is partly a guess, so a check should not report on it.
func (n Node) HasRepair() bool {
	p, _ := n.locate()
	if p.class != branch {
		return n.IsInvented() || n.IsDropped()
	}
	start, end := n.tokenRange()
	if i, _ := slices.BinarySearch(p.arrays.Invented, start); i < len(p.arrays.Invented) && p.arrays.Invented[i] < end {
		return true
	}
	if n == p.tree.Root() { // it also holds what lies before its first token and after its last
		return len(p.tree.dropped) > 0
	}
	return p.tree.dropsWithin(n.Span())
}

func (t *Tree) dropsWithin(span source.Span) bool {
	i, _ := slices.BinarySearch(t.dropped, span.Start)
	return i < len(t.dropped) && t.dropped[i] < span.End
}

// FixedText returns n's text as the parser took it: with what the fixes write for
// invented tokens, and without dropped text. Beside a repair, blanks may differ from
// those of the fixed file. Where there is no repair, it is the same as [Node.Text].
func (n Node) FixedText() string {
	p, _ := n.locate()
	if !n.HasRepair() {
		return n.Text()
	}
	if n.IsDropped() {
		return ""
	}
	var out strings.Builder
	start, end := n.tokenRange()
	offset := n.Span().Start
	for i := start; i < end; i++ {
		span := p.arrays.Tokens[i].Span()
		next := p.arrays.File.Slice(span)
		if k, isInvented := slices.BinarySearch(p.arrays.Invented, i); isInvented {
			next = p.arrays.Written[k]
		} else if next != "" {
			if before := (source.Span{Start: offset, End: span.Start}); !p.tree.dropsWithin(before) {
				next = p.arrays.File.Slice(before) + next
			}
			offset = span.End
		}
		if text.WouldJoin(out.String(), next) {
			out.WriteByte(' ')
		}
		out.WriteString(next)
	}
	return out.String()
}
