package tree

// A link holds the ids of the nodes around one, and 0 for any that is not there.
type link struct{ parent, prev, next int32 }

// id returns the number of an item. It counts the nodes from 1 up, and the tokens from -1 down.
func id(index int32, isToken bool) int32 {
	if isToken {
		return -1 - index
	}
	return 1 + index
}

func (t *Tree) byID(id int32) Node {
	switch {
	case id > 0:
		return t.nodes.at(id - 1)
	case id < 0:
		return t.tokens.at(-1 - id)
	}
	return Node{}
}

// link returns the link of a node or a token. The first call on a tree makes them all.
func (n Node) link() link {
	p, i := n.locate()
	if p.class != branch && p.class != token {
		return link{}
	}
	t, zero := p.tree, int32(len(p.arrays.Tokens)) // the index for the id 0
	t.linksOnce.Do(func() {
		t.links = make([]link, int(zero)+1+len(p.arrays.Nodes))
		for parent := range int32(len(p.arrays.Nodes)) {
			var next int32
			for index, isToken := range p.arrays.Backward(parent) {
				child := id(index, isToken)
				t.links[zero+child] = link{parent: id(parent, false), next: next}
				t.links[zero+next].prev, next = child, child
			}
		}
	})
	return t.links[zero+id(i, p.class == token)]
}

// Parent returns the node directly above n, or for the root the zero Node. For
// skipped text it is the innermost node around it, or else the root.
func (n Node) Parent() Node {
	t := n.Tree()
	if !n.IsSkipped() {
		return t.byID(n.link().parent)
	}
	span, root, tokens := n.Span(), t.Root(), t.arrays().Tokens
	next := firstWithText(tokens, firstAfter(tokens, span.Start))
	if int(next) == len(tokens) {
		return root
	}
	around := t.tokens.at(next).Parent()
	for around != root && !around.Span().Contains(span) {
		around = around.Parent()
	}
	return around
}

// PrevSibling returns the child before n in its parent, or the zero Node. Skipped text has no siblings.
func (n Node) PrevSibling() Node { return n.Tree().byID(n.link().prev) }

// NextSibling returns the child after n in its parent, or the zero Node.
func (n Node) NextSibling() Node { return n.Tree().byID(n.link().next) }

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
