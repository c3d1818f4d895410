package lr

import "github.com/letlang-go/letc/internal/lr/flat"

// A Parser is a grammar's tables, and the shapes of its tree. The tables must
// be unable to reduce for ever, which letyacc checks.
type Parser struct {
	Tables
	Shapes []Shape  // by rule; nil to build no tree
	Soft   []uint16 // by kind: what a soft word may be read as, or 0; nil if there are none
}

// A Shape says what a rule adds to a tree.
type Shape struct {
	Node   uint16   // the kind of its node, or 0 if it makes none
	Fields []uint16 // the name of each symbol; nil if none has one
}

// A Start is an entry point.
type Start struct {
	Token uint16 // what the parser reads first to choose it; 0 if there is only one
	Root  uint16 // the kind of the root, where the start rule makes no node

	Wrapped bool // a helper rule above the start rule is the last to be reduced
	Unended bool // the start rule cannot end in a token of %layout, so the last line gets no NEWLINE
}

// Parse reads b's tokens, and reports whether the grammar takes them. It sets
// the kinds of soft words to what they were read as, and fills b's nodes. If it
// fails, the root holds the nodes so far and the rest of the tokens.
func (p *Parser) Parse(b *Builder, start Start) bool {
	tokens, nodes := b.Tokens, b.Nodes
	stack := append(b.Stack[:0], Frame{})
	var state int32
	if start.Token != 0 {
		state = p.Shift(0, int32(start.Token))
		stack = append(stack, Frame{State: state})
	}
	b.DecideBy(p)
	var at, rule, latest, before int32 // the last two rules that were reduced
reading:
	for ; ; at++ {
		token := &tokens[at]
		if p.Soft != nil && p.Soft[token.Kind] != 0 && b.IsName(stack, int(at)) {
			token.Kind = p.Soft[token.Kind]
		}
		kind := int32(token.Kind)
		for {
			if next := p.Shift(state, kind); next != 0 {
				state = next
				stack = append(stack, Frame{State: state, Token: at, Node: int32(len(nodes))})
				break
			}
			rule = p.Reduction(state, kind)
			if rule <= Fail {
				break reading
			}
			before, latest = latest, rule
			first := len(stack) - int(p.R2[rule])
			if first == len(stack) {
				stack = append(stack, Frame{Token: at, Node: int32(len(nodes))})
			}
			if p.Shapes != nil {
				shape := &p.Shapes[rule]
				if shape.Fields != nil {
					name(b, nodes, stack[first:], at, shape.Fields)
				}
				if shape.Node != 0 {
					nodes = append(nodes, flat.Node{Kind: shape.Node, First: stack[first].Node, Start: stack[first].Token, End: at})
				}
			}
			state = p.Goto(stack[first-1].State, p.R1[rule])
			stack = stack[:first+1]
			stack[first].State = state
		}
	}
	accepted := rule != Fail
	if start.Wrapped {
		latest = before
	}
	if p.Shapes != nil && (!accepted || p.Shapes[latest].Node == 0) {
		nodes = append(nodes, flat.Node{Kind: start.Root, End: int32(len(tokens) - 1)})
	}
	b.Nodes, b.Stack = nodes, stack
	return accepted
}

// name gives the symbols of a rule their fields. They end before the token at.
func name(b *Builder, nodes []flat.Node, symbols []Frame, at int32, fields []uint16) {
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
