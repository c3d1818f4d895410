package lr

import (
	"slices"
	"sort"

	"github.com/letlang-go/letc/internal/lr/flat"
)

// A Builder holds a parse in progress. It is made for reuse.
type Builder struct {
	flat.Stream
	Nodes      []flat.Node // of a tree
	Reductions []Reduction // in place of nodes, for a grammar with actions

	Text string     // in which the tokens lie
	Gaps []flat.Gap // by token; nil if the text shows them

	Inserted []int32 // with Gaps, the indexes of the tokens that the parser has put in

	Stack       []Frame
	At          int32 // the index of the next token
	Ready       int32 // the tokens before this index may be read by a fast loop
	PendingRule int32 // a rule that a fast loop had no room to reduce; or 0

	named []region // long regions that have their fields already; see Name
	parse
}

// A Reduction is a rule, and the index of the token before which it was reduced.
type Reduction struct{ Rule, Token int32 }

// A Frame is an entry of the parser's stack: a state, and where the symbol
// that led to it starts.
type Frame struct {
	State       int32
	Token, Node int32
}

// A region is a range of tokens, and the range of nodes that lie within it.
type region struct {
	fromToken, fromNode, toToken, toNode int32
}

func (r region) endsAfter(token, node int32) bool { return r.toToken > token || r.toNode > node }

// Reset empties b, and keeps its memory.
func (b *Builder) Reset() {
	b.Tokens, b.Skipped = b.Tokens[:0], b.Skipped[:0]
	b.Nodes, b.Reductions, b.named = b.Nodes[:0], b.Reductions[:0], b.named[:0]
	b.Text, b.Gaps, b.Inserted = "", nil, nil
}

// Name gives a field to each child that a symbol stands for, unless it has one already.
// The symbol starts at a frame, and ends before the given token and node. The
// symbols of one rule must be named from the last to the first.
//
// A recursive rule that makes no node, such as "list: list[x] item", names the same
// children at each reduction. To stay linear, Name remembers long regions and skips them.
func (b *Builder) Name(nodes []flat.Node, from Frame, toToken, toNode int32, field uint16) {
	const long = 16
	token, node, count := toToken, toNode, 0
	later := len(b.named) // the regions from here on lie after the symbol
	if later > 0 && b.named[later-1].endsAfter(toToken, toNode) {
		later = sort.Search(later, func(i int) bool { return b.named[i].endsAfter(toToken, toNode) })
	}
	inner := later
	for token > from.Token || node > from.Node {
		count++
		for inner > 0 && b.named[inner-1].endsAfter(token, node) {
			inner-- // it lay within a child
		}
		var name *uint16
		switch {
		case inner > 0 && b.named[inner-1].toToken == token && b.named[inner-1].toNode == node:
			inner--
			token, node, count = b.named[inner].fromToken, b.named[inner].fromNode, long
			continue
		case node > from.Node && nodes[node-1].End == token:
			child := &nodes[node-1]
			name, token, node = &child.Field, child.Start, child.First
		default:
			token--
			name = &b.Tokens[token].Field
		}
		label(name, field)
	}
	if count >= long || inner < later {
		b.named = slices.Replace(b.named, inner, later, region{from.Token, from.Node, toToken, toNode})
	}
}

// appendNode adds a node that starts at a frame. It fills it in place, which is quicker than a literal.
func appendNode(nodes []flat.Node, kind uint16, from Frame, end int32) []flat.Node {
	nodes = append(nodes, flat.Node{})
	n := &nodes[len(nodes)-1]
	n.Kind, n.First, n.Start, n.End = kind, from.Node, from.Token, end
	return nodes
}

func label(name *uint16, field uint16) {
	if *name == flat.NoField {
		*name = field
	}
}

// nameSymbols gives the symbols of a rule their fields. They end before the token at.
func (b *Builder) nameSymbols(nodes []flat.Node, symbols []Frame, at int32, fields []uint16) {
	toToken, toNode := at, int32(len(nodes))
	for i := len(fields) - 1; i >= 0; i-- {
		from := symbols[i]
		switch {
		case fields[i] == flat.NoField:
		case toNode == from.Node && toToken == from.Token+1:
			label(&b.Tokens[from.Token].Field, fields[i])
		default:
			b.Name(nodes, from, toToken, toNode, fields[i])
		}
		toToken, toNode = from.Token, from.Node
	}
}
