package tree

import (
	"slices"
	"sort"
	"strings"
)

// Parent returns the node directly above n, or for the root the zero Node. For
// skipped text it is the innermost node around it, or else the root. The first
// call on a tree indexes it, in five bytes for each node and token.
func (n Node) Parent() Node {
	p, i := n.locate()
	t := p.tree
	switch {
	case p.class == none || p.class == branch && int(i) == len(p.arrays.Nodes)-1:
		return Node{}
	case p.class == branch:
		return t.nodes.at(t.index().nodeParents[i])
	case p.class == token:
		return t.nodes.at(t.index().tokenParents[i])
	}
	span, root, tokens := n.Span(), t.Root(), p.arrays.Tokens
	next := firstWithText(tokens, firstAfter(tokens, span.Start))
	if int(next) >= len(tokens)-1 {
		return root
	}
	around := t.tokens.at(next).Parent()
	for around != root && !around.Span().Contains(span) {
		around = around.Parent()
	}
	return around
}

// PrevSibling returns the child before n in its parent, or the zero Node. Skipped text has no siblings.
func (n Node) PrevSibling() Node {
	p, parent := n.Parent().locate()
	if p.class == none || n.IsSkipped() {
		return Node{}
	}
	nodes := p.arrays.Nodes
	start, _ := n.tokenRange()
	switch before, _ := n.nodeRange(); {
	case before > nodes[parent].First && nodes[before-1].End == start:
		return p.tree.nodes.at(before - 1)
	case start > nodes[parent].Start:
		return p.tree.tokens.at(start - 1)
	}
	return Node{}
}

// NextSibling returns the child after n in its parent, or the zero Node.
func (n Node) NextSibling() Node {
	p, parent := n.Parent().locate()
	if p.class == none || n.IsSkipped() {
		return Node{}
	}
	nodes, x := p.arrays.Nodes, p.tree.index()
	_, end := n.tokenRange()
	_, next := n.nodeRange()
	nextIsToken := end < nodes[parent].End && x.tokenParents[end] == parent
	if next < parent && (!nextIsToken || nodes[next].End == end) { // a node, though perhaps an empty one
		for x.nodeParents[next] != parent {
			next = x.nodeParents[next]
		}
		return p.tree.nodes.at(next)
	}
	if nextIsToken {
		return p.tree.tokens.at(end)
	}
	return Node{}
}

// nodeRange returns the indexes of n and the nodes below it. For a token it is the empty range at its place.
func (n Node) nodeRange() (start, end int32) {
	p, i := n.locate()
	nodes := p.arrays.Nodes
	if p.class == branch {
		return nodes[i].First, i + 1
	}
	next := int32(sort.Search(len(nodes), func(k int) bool { return nodes[k].End > i }))
	return next, next
}

// PrevToken returns the last token before n, under any parent, or the zero Node.
// It passes over skipped text and layout tokens.
func (n Node) PrevToken() Node {
	if !n.Exists() {
		return Node{}
	}
	start, _ := n.tokenRange()
	return n.Tree().tokenFrom(start-1, -1)
}

// NextToken is like [Node.PrevToken], for the first token after n.
func (n Node) NextToken() Node {
	if !n.Exists() {
		return Node{}
	}
	_, end := n.tokenRange()
	return n.Tree().tokenFrom(end, +1)
}

func (t *Tree) tokenFrom(i, step int32) Node {
	for end := int32(len(t.arrays().Tokens) - 1); 0 <= i && i < end; i += step {
		if n := t.tokens.at(i); !n.IsLayout() {
			return n
		}
	}
	return Node{}
}

// LeadingComments returns the comments between n and the token before it, but for
// those that trail that token. A comment is a match of a %skip that has a name,
// unless it is blank. Nodes that start at one token have the same leading comments.
func (n Node) LeadingComments() []Node {
	if n.IsSkipped() || n.Span().Len() == 0 {
		return nil
	}
	start, _ := n.tokenRange()
	_, leading := n.Tree().commentsBefore(start)
	return leading
}

// TrailingComments returns the comments after n that start on its last line. If a
// token follows on that line too, they lead that token instead, unless it is a closing
// bracket, a comma or a semicolon. The root also has all the comments that end the file.
func (n Node) TrailingComments() []Node {
	isRoot := n.Exists() && n == n.Tree().Root()
	if !isRoot && (n.IsSkipped() || n.Span().Len() == 0) {
		return nil
	}
	_, end := n.tokenRange()
	trailing, rest := n.Tree().commentsBefore(end)
	if isRoot {
		return slices.Concat(trailing, rest)
	}
	return trailing
}

// commentsBefore shares out the comments at a token's index, between the nearest tokens with text.
func (t *Tree) commentsBefore(index int32) (trailing, leading []Node) {
	a := t.arrays()
	from, to := int32(0), int32(len(a.File.Text()))
	line := 0 // on which a comment trails
	if before := lastWithText(a.Tokens, index); before >= 0 {
		from = a.Tokens[before].End
		line = a.File.Position(from - 1).Line
	}
	if after := firstWithText(a.Tokens, index); int(after) < len(a.Tokens) {
		to = a.Tokens[after].Start
		if a.File.Position(to).Line == line && !strings.Contains(")]},;\r\n", a.File.Text()[to:to+1]) {
			line = 0
		}
	}
	for i := firstAfter(a.Skipped, from-1); int(i) < len(a.Skipped) && a.Skipped[i].Start < to; i++ {
		switch n := t.index().skips.at(i); {
		case n.IsDropped() || strings.TrimSpace(n.Text()) == "":
		case a.File.Position(n.Span().Start).Line == line:
			trailing = append(trailing, n)
		default:
			leading = append(leading, n)
		}
	}
	return trailing, leading
}
