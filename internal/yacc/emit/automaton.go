package emit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/emit/literal"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// This file writes the automaton as one Go function, which does what package
// lr's loop does with the tables.
//
// Each state is a label, and a switch on the token. Each rule is a label that
// pops its symbols and adds its node. Each nonterminal whose next state varies
// is a label, and a switch on the state beneath. So every branch has its own
// address, which helps the branch predictor.
//
// The function returns at an error or a Choose, and when it runs out of tokens
// or stack. It can resume after any shift.

// The sizes past which a grammar keeps its tables. The time to compile the
// function grows faster than its size, most of all with its labels, and its gain shrinks.
const (
	maxCodedMoves  = 40000
	maxCodedLabels = 2000 // states and rules
)

// isWorthCoding reports whether the automaton should be written as code.
func isWorthCoding(a *automaton.Automaton) bool {
	moves := 0
	for _, s := range a.States {
		moves += 1 + len(s.Shifts) + len(s.Exceptions) + len(s.Gotos)
	}
	return moves <= maxCodedMoves && len(a.States)+len(a.Grammar.Rules) <= maxCodedLabels
}

type coder struct {
	*code
	automaton *automaton.Automaton
	parser    *lr.Parser
	gotos     map[*grammar.Symbol]*switchCases // from the state beneath to the next
	oneNode   map[*grammar.Symbol]bool         // see oneChildSymbols
	oneChild  map[*grammar.Symbol]bool         // likewise, with tokens
	sources   [][]int32                        // by state: those that may lie beneath it

	pending  []block // that something jumps to, and that are not written yet
	labels   map[block]bool
	switches map[string]block // by their cases
}

// A block is a labelled part of the function.
type block struct {
	kind   blockKind
	number int
}

type blockKind string

const (
	entering blockKind = "state"  // a state, from the shift or goto that leads to it
	resuming blockKind = "read"   // a state that is on the stack already
	refining blockKind = "refine" // a state that replaces the one on top
	reducing blockKind = "rule"
	goingTo  blockKind = "after" // the goto on a nonterminal
	leaving  blockKind = "leave" // in a state that is not on the stack yet; with 0, in one that is
)

var leave = block{kind: leaving}

// A switchCases collects the cases of a switch, by their targets.
type switchCases struct {
	cases map[block][]string
	order []block
}

func (ch *switchCases) add(value int, target block) {
	if ch.cases == nil {
		ch.cases = map[block][]string{}
	}
	if ch.cases[target] == nil {
		ch.order = append(ch.order, target)
	}
	ch.cases[target] = append(ch.cases[target], strconv.Itoa(value))
}

func (ch *switchCases) commonest() block {
	return slices.MaxFunc(ch.order, func(a, b block) int { return cmp.Compare(len(ch.cases[a]), len(ch.cases[b])) })
}

func writeAutomaton(out *code, a *automaton.Automaton, p *lr.Parser) {
	c := &coder{code: out, automaton: a, parser: p, gotos: map[*grammar.Symbol]*switchCases{}, labels: map[block]bool{}}
	c.oneNode, c.oneChild = oneChildSymbols(a.Grammar, p.Shapes, false), oneChildSymbols(a.Grammar, p.Shapes, true)
	c.switches = map[string]block{}
	c.findSources()
	for _, s := range a.Grammar.Nonterminals {
		c.gotos[s] = &switchCases{}
	}
	var resume switchCases
	for from, state := range a.States {
		for _, t := range state.Gotos {
			c.gotos[a.Grammar.Nonterminals[t.Symbol]].add(from, block{entering, int(t.To)})
		}
		if state.Symbol == nil || state.Symbol.IsToken {
			resume.add(from, c.reading(from))
		}
	}

	c.line("// $$Build is the automaton as code. It reads as many of b's ready tokens as it can.")
	c.line("func $$Build(b *$$rt.Builder) {")
	c.line("tokens, stack, nodes, at := b.Tokens[:b.Ready], b.Stack, b.%s, int(b.At)", c.output())
	c.line("kind := tokens[at].Kind // of the next token")
	c.line("var node *$$rt.Node\nvar top $$rt.Frame\n_, _, _ = kind, node, top")
	c.line("if len(stack) == cap(stack) {\nreturn\n}")
	c.writeSwitch("stack[len(stack)-1].State", &resume, leave)
	for len(c.pending) > 0 {
		next := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		c.block(next)
	}
	c.line("}\n")
}

// output returns the field of the builder that the variable nodes stands for.
func (c *coder) output() string {
	if c.parser.Records {
		return "Reductions"
	}
	return "Nodes"
}

// findSources notes which states may lie beneath each one on the stack.
func (c *coder) findSources() {
	states := c.automaton.States
	c.sources = make([][]int32, len(states))
	for from, state := range states {
		for _, t := range state.Gotos {
			c.sources[t.To] = append(c.sources[t.To], int32(from))
		}
		for _, token := range c.automaton.Grammar.Tokens {
			for _, move := range c.parser.Moves(nil, int32(from), uint16(token.Number)) {
				if move.Op() == lr.Shift {
					c.sources[move.Target()] = append(c.sources[move.Target()], int32(from))
				}
			}
		}
	}
	for origin, state := range states {
		for _, variant := range state.Variants {
			c.sources[variant] = slices.Concat(c.sources[variant], c.sources[origin])
		}
	}
}

func (b block) label() string { return fmt.Sprint(b.kind, b.number) }

func (c *coder) jump(to block) {
	if !c.labels[to] {
		c.labels[to] = true
		c.pending = append(c.pending, to)
	}
	c.line("goto %s", to.label())
}

func (c *coder) block(b block) {
	g := c.automaton.Grammar
	switch b.kind {
	case entering:
		c.line("%s: // after %s", b.label(), diag.Escape(c.automaton.States[b.number].Symbol.String()))
		c.enter(b.number)
	case resuming:
		c.line("%s:", b.label())
		c.dispatch(b.number, leave)
	case refining:
		c.line("%s:\nstack[len(stack)-1].State = %d", b.label(), b.number)
		c.jump(c.reading(b.number))
	case reducing:
		c.line("%s: // %s", b.label(), diag.Escape(g.Rules[b.number].Left.String()))
		c.reduce(g.Rules[b.number])
	case goingTo:
		ch := c.gotos[g.Nonterminals[b.number]]
		c.line("%s:", b.label())
		c.writeSwitch("stack[len(stack)-2].State", ch, ch.commonest())
	case leaving:
		c.line("%s:", b.label())
		if b == leave {
			c.line("b.Stack, b.%s, b.At = stack, nodes, int32(at)\nreturn", c.output())
			return
		}
		c.line("stack[len(stack)-1].State = %d", b.number)
		c.jump(leave)
	}
}

func (c *coder) enter(number int) {
	state := &c.automaton.States[number]
	switch {
	case state.Symbol.IsToken:
		c.push(number)
		c.line("at++")
		if ch, only := c.switchOf(number, leave); len(ch.order) == 1 && only == leave { // a guard decides every move
			c.jump(leave)
			return
		}
		c.line("if uint(at) >= uint(len(tokens)) || len(stack) == cap(stack) {")
		c.jump(leave)
		c.line("}\nkind = tokens[at].Kind")
	case len(state.Gotos) > 0:
		c.line("stack[len(stack)-1].State = %d", number)
	default: // nothing here looks at this state on the stack
		c.dispatch(number, block{leaving, number})
		return
	}
	c.jump(c.reading(number))
}

func (c *coder) push(state int) {
	c.line("stack = stack[:len(stack)+1]")
	if c.parser.Records && c.parser.Lookaheads == nil { // only nodes and the stepper need to know where a symbol starts
		c.line("stack[len(stack)-1].State = %d", state)
	} else {
		c.line("stack[len(stack)-1] = $$rt.Frame{State: %d, Token: int32(at), Node: int32(len(nodes))}", state)
	}
}

// dispatch writes a state's switch on the token.
func (c *coder) dispatch(state int, exit block) {
	ch, otherwise := c.switchOf(state, exit)
	c.writeSwitch("kind", &ch, otherwise)
}

// switchOf returns where each token leads from a state. The token is never the End.
func (c *coder) switchOf(state int, exit block) (ch switchCases, commonest block) {
	for _, token := range c.automaton.Grammar.Tokens[grammar.EndToken:] {
		ch.add(token.Number, c.target(state, uint16(token.Number), exit))
	}
	return ch, ch.commonest()
}

// target returns the block for a state's move on a token. It skips unit
// reductions that add nothing to the tree, as long as their goto is known.
func (c *coder) target(state int, kind uint16, exit block) block {
	const longestChain = 64 // a state that no input reaches may have a cycle
	beneath := c.sources[state]
	for passed := 0; ; passed++ {
		move := c.parser.Move(int32(state), kind)
		number := int(move.Target())
		switch move.Op() {
		case lr.Shift:
			return block{entering, number}
		case lr.Refine:
			return block{refining, number}
		case lr.Reduce:
		default:
			return exit
		}
		rule, shape := c.parser.Rules[number], c.parser.Shapes[number]
		isUnit := rule.Length == 1 && shape.Node == 0 && shape.Fields == nil
		if !isUnit || beneath == nil || passed == longestChain {
			return block{reducing, number}
		}
		state = int(c.parser.Goto(beneath[0], rule.Left))
		leadsElsewhere := func(from int32) bool { return int(c.parser.Goto(from, rule.Left)) != state }
		if slices.ContainsFunc(beneath, leadsElsewhere) {
			return block{goingTo, int(rule.Left)}
		}
		exit = block{leaving, state}
		if len(c.automaton.States[state].Gotos) > 0 {
			return block{entering, state}
		}
	}
}

// reading returns the switch of a state that is on the stack. States with the same moves share one.
func (c *coder) reading(state int) block {
	ch, _ := c.switchOf(state, leave)
	key := fmt.Sprint(ch.cases)
	if _, isKnown := c.switches[key]; !isKnown {
		c.switches[key] = block{resuming, state}
	}
	return c.switches[key]
}

// writeSwitch writes a switch on a value, and the jump for all other values.
func (c *coder) writeSwitch(value string, ch *switchCases, otherwise block) {
	targets := slices.DeleteFunc(slices.Clone(ch.order), func(b block) bool { return b == otherwise })
	if len(targets) > 0 {
		c.line("switch %s {", value)
		for _, target := range targets {
			c.line("case %s:", strings.Trim(literal.List(ch.cases[target]), "\n, "))
			c.jump(target)
		}
		c.line("}")
	}
	c.jump(otherwise)
}

// reduce writes a rule's block. It never grows an array, since each call would make the compiler spill registers.
func (c *coder) reduce(rule *grammar.Rule) {
	length, kind := len(rule.Right), c.parser.Shapes[rule.Number].Node
	switch {
	case length == 0:
		c.line("if len(stack)+1 == cap(stack) || len(nodes) == cap(nodes) {") // a shift may follow
		c.jump(leave)
		c.line("}")
		c.push(0)
	case kind != 0:
		c.line("if len(nodes) == cap(nodes) {\nb.PendingRule = %d", rule.Number)
		c.jump(leave)
		c.line("}")
	}
	c.name(rule)
	if length > 1 {
		c.line("stack = stack[:len(stack)-%d]", length-1)
	}
	switch {
	case kind == 0:
	case c.parser.Records:
		c.line("nodes = nodes[:len(nodes)+1]\nnodes[len(nodes)-1] = $$rt.Reduction{Rule: %d, Token: int32(at)}", rule.Number)
	default: // Go would build a literal on the stack, and stall the processor to read it back
		c.line("nodes = nodes[:len(nodes)+1]\nnode, top = &nodes[len(nodes)-1], stack[len(stack)-1]")
		c.line("node.Kind, node.Field, node.First, node.Start, node.End = %d, 0, top.Node, top.Token, int32(at)", kind)
	}
	if ch := c.gotos[rule.Left]; len(ch.order) == 1 {
		c.jump(ch.order[0])
	} else {
		c.jump(block{goingTo, rule.Left.Number})
	}
}

// name gives a rule's symbols their fields, from the last to the first.
func (c *coder) name(rule *grammar.Rule) {
	toToken, toNode := "int32(at)", "int32(len(nodes))"
	for i, field := range slices.Backward(c.parser.Shapes[rule.Number].Fields) {
		frame := fmt.Sprintf("stack[len(stack)-%d]", len(rule.Right)-i)
		switch symbol := rule.Right[i]; {
		case field == flat.NoField:
		case symbol.IsToken:
			c.line("tokens[%s.Token].Field = %d", frame, field)
		case c.oneNode[symbol]:
			c.line("nodes[%s-1].Field = %d", toNode, field)
		case c.oneChild[symbol]:
			c.line("if %s > %s.Node {\nnodes[%[1]s-1].Field = %[3]d\n} else {\ntokens[%[2]s.Token].Field = %[3]d\n}", toNode, frame, field)
		default:
			c.line("b.Name(nodes, %s, %s, %s, %d)", frame, toToken, toNode, field)
		}
		toToken, toNode = frame+".Token", frame+".Node"
	}
}

// oneChildSymbols returns the symbols that always stand for exactly one node, or with
// orToken one node or token, which has no field yet.
func oneChildSymbols(g *grammar.Grammar, shapes []lr.Shape, orToken bool) map[*grammar.Symbol]bool {
	single := map[*grammar.Symbol]bool{}
	for _, s := range slices.Concat(g.Tokens, g.Nonterminals) {
		single[s] = !s.IsToken || orToken
	}
	holdsOther := func(rule *grammar.Rule) bool {
		shape := shapes[rule.Number]
		return shape.Node == 0 && (len(rule.Right) != 1 || shape.Fields != nil || !single[rule.Right[0]])
	}
	for before := 0; len(single) != before; {
		before = len(single)
		maps.DeleteFunc(single, func(s *grammar.Symbol, _ bool) bool { return slices.ContainsFunc(s.Rules, holdsOther) })
	}
	return single
}
