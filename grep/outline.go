package grep

import (
	"slices"
	"sync"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// An outline lists in pre-order the nodes and tokens of a tree that have text. For the entry
// at index i, i+1 is its first child, and its field next is the index after its subtree.
// An index also serves as a place in the text: the one just before that entry.
//
// A node that starts with decorators has a second entry, for the part from its first
// keyword on, so that a pattern can leave the decorators out.
type outline struct {
	*language
	tree    *tree.Tree
	entries []entry
}

type entry struct {
	node         tree.Node
	span         source.Span
	next, parent int32 // the root's parent is -1
	layout             // before its first token
	isEnded      bool  // its own last token is a layout token
	isDecorated  bool  // it or its first child starts with the token "@"
}

// A layout describes the layout tokens, such as line ends and indents, between two tokens with text.
type layout struct {
	level   int32 // how many indented blocks are open
	breaks  bool  // there is a layout token
	indents bool  // one of them opens a block
}

var outlines = sync.Pool{New: func() any { return new(outline) }}

func newOutline(t *tree.Tree, l *language) *outline {
	o, a := outlines.Get().(*outline), flat.ArraysOf(t)
	entries, content := slices.Grow(o.entries, len(a.Tokens)+len(a.Nodes)), a.File.Text()
	open, tokens := int32(-1), a.Tokens
	var before layout
	for n, entering := range t.Root().Walk() {
		switch count := int32(len(entries)); {
		case !entering:
			for open >= 0 && entries[open].node == n {
				entries, open = closeEntry(entries, open)
			}
		case !n.IsToken():
			entries, open = append(entries, entry{node: n, parent: open}), count
		default:
			token := tokens[0]
			tokens = tokens[1:]
			isLayout := token.Start == token.End || isLineEnd(content[token.Start:token.End])
			entries[open].isEnded = isLayout
			if isLayout {
				before.add(l, token.Kind)
				continue
			}
			if count == open+1 && content[token.Start:token.End] == "@" {
				entries[open].isDecorated = true
				if open > 0 && entries[open].parent == open-1 {
					entries[open-1].isDecorated = true
				}
			} else if entries[open].isDecorated && text.IsWord(l.spellings[token.Kind]) {
				entries, open = append(entries, entry{node: entries[open].node, parent: open}), count
			}
			entries = append(entries, entry{node: n, span: token.Span(), next: int32(len(entries)) + 1, parent: open, layout: before})
			before = layout{level: before.level}
		}
	}
	*o = outline{l, t, entries}
	return o
}

// closeEntry completes the innermost open entry, or drops it if it has no text. It returns the next open one.
func closeEntry(entries []entry, open int32) ([]entry, int32) {
	e, count := &entries[open], int32(len(entries))
	if count == open+1 {
		entries = entries[:open]
	} else {
		first := &entries[open+1]
		e.span, e.next, e.layout = first.span.To(entries[count-1].span), count, first.layout
	}
	if e.parent >= 0 && (e.isEnded || e.next > 0) {
		entries[e.parent].isEnded = e.isEnded
	}
	return entries, e.parent
}

func (sum *layout) add(l *language, kind uint16) {
	sum.breaks = true
	if l.Lexer != nil && kind == l.Lexer.Indent {
		sum.level++
		sum.indents = true
	} else if l.Lexer != nil && kind == l.Lexer.Dedent {
		sum.level--
	}
}

// release gives o's memory to the next outline.
func (o *outline) release() {
	clear(o.entries)
	*o = outline{entries: o.entries[:0]}
	outlines.Put(o)
}

func (o *outline) isToken(i int32) bool { return o.entries[i].next == i+1 }

// isWrapper reports whether an entry has only one child, and so the same text.
func (o *outline) isWrapper(i int32) bool {
	return !o.isToken(i) && o.entries[i+1].next == o.entries[i].next
}

// token returns the text of an entry that is a token, and otherwise "".
func (o *outline) token(i int32) string {
	if int(i) >= len(o.entries) || !o.isToken(i) {
		return ""
	}
	span := o.entries[i].span
	return o.tree.File().Text()[span.Start:span.End]
}

// isNamed reports whether $X can stand for an entry.
func (o *outline) isNamed(i int32) bool {
	if !o.isToken(i) {
		return true
	}
	kind, parent := o.entries[i].node.Kind(), o.entries[o.entries[i].parent].node
	return !o.unnamed[usage{token: kind}] && !o.unnamed[usage{kind, parent.Kind()}]
}

// A run is the siblings from one entry up to another place. It is empty if those are the same.
type run struct{ from, to int32 }

// isRun reports whether r ends just after a sibling of its first entry. With asList,
// those must also be like items of one list: named, in one field, and only separators between.
func (o *outline) isRun(r run, asList bool) bool {
	first, i := &o.entries[r.from], r.from
	for ; i < r.to && o.entries[i].parent == first.parent; i = o.entries[i].next {
		isItem := o.isNamed(i) && o.entries[i].node.FieldName() == first.node.FieldName()
		if asList && !isItem && !isSeparator(o.token(i)) {
			return false
		}
	}
	return i == r.to
}

// isEqual reports whether two runs have the same tokens.
func (o *outline) isEqual(a, b run) bool {
	for {
		for a.from < a.to && !o.isToken(a.from) {
			a.from++
		}
		for b.from < b.to && !o.isToken(b.from) {
			b.from++
		}
		if a.from == a.to || b.from == b.to {
			return a.from == a.to && b.from == b.to
		}
		if o.token(a.from) != o.token(b.from) {
			return false
		}
		a.from++
		b.from++
	}
}

func (o *outline) capture(r run) (c Capture) {
	if r.from == r.to {
		point := o.entries[0].span.End
		if int(r.from) < len(o.entries) {
			point = o.entries[r.from].span.Start
		}
		return Capture{Span: source.Span{Start: point, End: point}}
	}
	for i := r.from; i < r.to; i = o.entries[i].next {
		inner := i
		for o.isWrapper(inner) && !o.isToken(inner+1) {
			inner++
		}
		if !isSeparator(o.token(i)) || r.to == r.from+1 {
			c.Nodes = append(c.Nodes, o.entries[inner].node)
		}
	}
	c.Span = o.entries[r.from].span.To(o.entries[r.to-1].span)
	c.Text = o.tree.File().Slice(c.Span)
	return c
}
