package tree

import (
	"cmp"
	"iter"
	"slices"
)

// Children yields the nodes and tokens directly below n, in order.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		p, parent := n.locate()
		if p.class != branch {
			return
		}
		children := make([]Node, 0, 32)
		for index, isToken := range p.arrays.Backward(parent) {
			children = append(children, p.index.child(index, isToken))
		}
		for _, child := range slices.Backward(children) {
			if !yield(child) {
				return
			}
		}
	}
}

func (x *index) child(i int32, isToken bool) Node {
	if isToken {
		return x.tokens.at(i)
	}
	return x.nodes.at(i)
}

// Field returns the first child with a name, or the zero Node.
func (n Node) Field(name string) (first Node) {
	if p, parent := n.locate(); p.class == branch {
		for index, isToken := range p.arrays.Backward(parent) {
			if fieldName(p.arrays, index, isToken) == name {
				first = p.index.child(index, isToken)
			}
		}
	}
	return first
}

// Fields yields the children with a name, in order.
func (n Node) Fields(name string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		slices.Values(n.AppendFields(make([]Node, 0, 32), name))(yield)
	}
}

// AppendFields appends the children with a name to a list, and returns it.
func (n Node) AppendFields(list []Node, name string) []Node {
	before := len(list)
	if p, parent := n.locate(); p.class == branch {
		for index, isToken := range p.arrays.Backward(parent) {
			if fieldName(p.arrays, index, isToken) == name {
				list = append(list, p.index.child(index, isToken))
			}
		}
	}
	slices.Reverse(list[before:])
	return list
}

// All yields n and every node and token below it, each before its children.
func (n Node) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		p, top := n.locate()
		if p.class != branch {
			if n.Exists() {
				yield(n)
			}
			return
		}
		// The stack holds only nodes. Tokens are in order already, so those
		// that start before a node are yielded just before it.
		nodes, nodeHandles, tokenHandles := p.arrays.Nodes, p.index.nodes, p.index.tokens
		nextToken := nodes[top].Start
		for stack := append(make([]int32, 0, 128), top); len(stack) > 0; {
			i := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for ; nextToken < nodes[i].Start; nextToken++ {
				if !yield(tokenHandles.at(nextToken)) {
					return
				}
			}
			for child := i - 1; child >= nodes[i].First; child = nodes[child].First - 1 {
				stack = append(stack, child)
			}
			if !yield(nodeHandles.at(i)) {
				return
			}
		}
		for nextToken < nodes[top].End && yield(tokenHandles.at(nextToken)) {
			nextToken++
		}
	}
}

// Walk yields what [Node.All] does, with true. It yields each node that is not
// a token once more, with false, after its children.
func (n Node) Walk() iter.Seq2[Node, bool] {
	return func(yield func(Node, bool) bool) {
		open := make([]Node, 0, 64)
		for next := range n.All() {
			for ; len(open) > 0 && !open[len(open)-1].holds(next); open = open[:len(open)-1] {
				if !yield(open[len(open)-1], false) {
					return
				}
			}
			if !yield(next, true) {
				return
			}
			if !next.IsToken() {
				open = append(open, next)
			}
		}
		for len(open) > 0 && yield(open[len(open)-1], false) {
			open = open[:len(open)-1]
		}
	}
}

// holds reports whether a node or a token that comes after n in a walk lies below n.
func (n Node) holds(later Node) bool {
	p, i := n.locate()
	q, k := later.locate()
	if q.class == token {
		return k < p.arrays.Nodes[i].End
	}
	return k < i
}

// OfKind yields those of [Node.All] that have a kind, in the same order. For a kind of
// node it scans an array in place of walking, and is several times as quick.
func (n Node) OfKind(kind string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		p, top := n.locate()
		if p.class != branch || slices.Contains(p.arrays.Names.Tokens, kind) {
			for next := range n.All() {
				if next.Kind() == kind && !yield(next) {
					return
				}
			}
			return
		}
		nodes, number := p.arrays.Nodes, slices.Index(p.arrays.Names.Nodes, kind)
		var found []int32
		for i := nodes[top].First; i <= top; i++ {
			if int(nodes[i].Kind) == number {
				found = append(found, i)
			}
		}
		// The array has children before their parents.
		slices.SortFunc(found, func(a, b int32) int { return cmp.Or(int(nodes[a].First-nodes[b].First), int(b-a)) })
		for _, i := range found {
			if !yield(p.index.nodes.at(i)) {
				return
			}
		}
	}
}
