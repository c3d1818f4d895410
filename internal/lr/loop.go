package lr

// loop is the table-driven fast loop. It reads the tokens before b.Ready, of which there
// must be one. It returns, for [Builder.readToken] to go on, at an error, at a choice
// that needs reading ahead, and when the stack is full.
func (p *Parser) loop(b *Builder) {
	tokens, nodes, stack, at := b.Tokens[:b.Ready], b.Nodes, b.Stack, b.At
	state, kind := stack[len(stack)-1].State, tokens[at].Kind
reading:
	for len(stack) < cap(stack) {
		move := p.Move(state, kind)
		if move.Op() == Choose {
			move = b.choose(state, move, at)
			kind = tokens[at].Kind
		}
		switch move.Op() {
		case Shift:
			state = move.Target()
			stack = append(stack, Frame{State: state, Token: at, Node: int32(len(nodes))})
			at++
			if int(at) == len(tokens) {
				break reading
			}
			kind = tokens[at].Kind
		case Reduce:
			rule := p.Rules[move.Target()]
			first := len(stack) - int(rule.Length)
			if rule.Length == 0 {
				stack = append(stack, Frame{Token: at, Node: int32(len(nodes))})
			}
			shape := &p.Shapes[move.Target()]
			if shape.Fields != nil {
				b.nameSymbols(nodes, stack[first:], at, shape.Fields)
			}
			switch {
			case shape.Node == 0:
			case p.Records:
				b.Reductions = append(b.Reductions, Reduction{move.Target(), at})
			default:
				nodes = appendNode(nodes, shape.Node, stack[first], at)
			}
			state = p.Goto(stack[first-1].State, rule.Left)
			stack = stack[:first+1]
			stack[first].State = state
		case Refine:
			state = move.Target()
			stack[len(stack)-1].State = state
		default:
			break reading
		}
	}
	b.Nodes, b.Stack, b.At = nodes, stack, at
}
