package emit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// This file writes the automaton as one Go function, which does what package
// lr's loop does with the tables.
//
// Each state is a label, and a switch on the token. Each rule is a label that
// pops its symbols and adds its node. Each nonterminal whose next state varies
// is a label, and a switch on the state beneath. So every branch has a place of
// its own, where the processor learns to guess it.

// The sizes past which a grammar keeps its tables. The time to compile the
// function grows faster than its size, most of all with its labels, and its gain shrinks.
const (
	maxCodedMoves  = 12000
	maxCodedLabels = 1300 // states and rules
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
	language  *front.Language
	gotos     map[*grammar.Symbol]*choice // from the state beneath to the next
	oneNode   map[*grammar.Symbol]bool    // see singles
	oneChild  map[*grammar.Symbol]bool

	pending []block // that something jumps to, and that are not written yet
	labels  map[block]bool

	readings   []readings // by the number of a "soft" block
	softBlocks map[readings]block
}

// A readings holds the two moves on a soft word, and its kind as a name.
type readings struct {
	asWord, asName block
	name           int
}

// A block is a labelled part of the function.
type block struct {
	kind   string // "state", "rule", "after", "soft", "accept" or "fail"
	number int
}

// A choice is a switch in the making.
type choice struct {
	cases map[block][]int32
	order []block
}

func (ch *choice) add(value int32, target block) {
	if ch.cases == nil {
		ch.cases = map[block][]int32{}
	}
	if ch.cases[target] == nil {
		ch.order = append(ch.order, target)
	}
	ch.cases[target] = append(ch.cases[target], value)
}

var (
	accept = block{kind: "accept"}
	fail   = block{kind: "fail"}
)

func writeAutomaton(out *code, a *automaton.Automaton, l *front.Language) {
	c := &coder{code: out, automaton: a, language: l, gotos: map[*grammar.Symbol]*choice{}, labels: map[block]bool{}}
	c.softBlocks = map[readings]block{}
	if c.buildsTree() {
		c.oneNode, c.oneChild = singles(a.Grammar, l, false), singles(a.Grammar, l, true)
	}
	for _, s := range a.Grammar.Nonterminals {
		c.gotos[s] = &choice{}
	}
	for from, state := range a.States {
		for _, t := range state.Gotos {
			c.gotos[a.Grammar.Nonterminals[t.Symbol]].add(int32(from), block{"state", int(t.To)})
		}
	}

	c.line("// $$Build is the automaton as code. It reports whether the grammar takes b's tokens.")
	c.line("func $$Build(b *$$rt.Builder, start $$rt.Start) bool {")
	c.line("tokens, stack := b.Tokens, append(b.Stack[:0], $$rt.Frame{})")
	if c.buildsTree() {
		c.line("nodes, rooted := b.Nodes, false")
	}
	if l.Starts[0].Token == 0 {
		c.line("at, kind := 0, tokens[0].Kind // the next token")
	} else {
		c.line("at, kind := -1, start.Token // the next token")
	}
	if len(a.States[0].Shifts) == 0 { // the grammar may take nothing but the empty text
		c.line("_ = at")
	}
	if l.Soft != nil {
		c.line("keyword := -1 // the index of the latest soft word that was decided to be one\n_ = keyword")
	}
	c.dispatch(0)
	for len(c.pending) > 0 {
		next := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		c.block(next)
	}
	c.line("}\n")
}

func (c *coder) buildsTree() bool { return c.language.Shapes != nil }

func (b block) label() string {
	if b == accept || b == fail {
		return b.kind
	}
	return fmt.Sprint(b.kind, b.number)
}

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
	case "state":
		c.line("%s: // after %s", b.label(), diag.Escape(c.automaton.States[b.number].Symbol.String()))
		c.state(b.number)
	case "rule":
		c.line("%s: // %s", b.label(), diag.Escape(g.Rules[b.number].Left.String()))
		c.reduce(g.Rules[b.number])
	case "after":
		ch := c.gotos[g.Nonterminals[b.number]]
		commonest := slices.MaxFunc(ch.order, func(a, b block) int { return cmp.Compare(len(ch.cases[a]), len(ch.cases[b])) })
		c.line("%s:", b.label())
		c.choose("stack[len(stack)-2].State", ch, commonest)
	case "soft":
		both := c.readings[b.number]
		c.line("%s:", b.label())
		if both.asWord == fail {
			c.line("if at == keyword {")
		} else {
			c.line("if at == keyword || !b.IsName(stack, at) {\nkeyword = at")
		}
		c.jump(both.asWord)
		c.line("}")
		c.line("kind, tokens[at].Kind = %d, %[1]d", both.name)
		c.jump(both.asName)
	case "accept":
		c.line("accept:")
		if c.buildsTree() {
			c.line("if !rooted {\nnodes = append(nodes, $$rt.Node{Kind: start.Root, End: int32(at)})\n}")
			c.line("b.Nodes = nodes")
		}
		c.line("b.Stack = stack\nreturn true")
	case "fail":
		c.line("fail:\nreturn false")
	}
}

func (c *coder) state(number int) {
	state := &c.automaton.States[number]
	if state.Symbol.IsToken {
		c.push(number)
		c.line("at++\nkind = tokens[at].Kind")
	} else if len(state.Gotos) > 0 || c.language.Soft != nil { // nothing else looks at a state
		c.line("stack[len(stack)-1].State = %d", number)
	}
	c.dispatch(number)
}

func (c *coder) push(state int) {
	if c.buildsTree() {
		c.line("stack = append(stack, $$rt.Frame{State: %d, Token: int32(at), Node: int32(len(nodes))})", state)
	} else {
		c.line("stack = append(stack, $$rt.Frame{State: %d})", state)
	}
}

func (c *coder) dispatch(number int) {
	state := &c.automaton.States[number]
	var ch choice
	add := func(token int32) {
		if token != grammar.ErrorToken && (c.language.Soft == nil || c.language.Soft[token] == 0) {
			ch.add(token, c.move(number, int(token)))
		}
	}
	for _, t := range state.Shifts {
		add(t.Symbol)
	}
	for _, e := range state.Exceptions {
		add(e.Token)
	}
	for word, name := range c.language.Soft {
		if name != 0 {
			ch.add(int32(word), c.softMove(number, word, int(name)))
		}
	}
	c.choose("kind", &ch, blockOf(state.Default))
}

func (c *coder) move(state, token int) block { return blockOf(c.automaton.Action(state, token)) }

// softMove returns the move on a soft word. The choice between its readings is
// put off while they make the same move, and is made here if only one can go on.
func (c *coder) softMove(state, word, name int) block {
	asWord, asName := c.move(state, word), c.move(state, name)
	if asWord == asName || !c.mayRead(state, name) {
		return asWord
	}
	if !c.mayRead(state, word) {
		asWord = fail
	}
	both := readings{asWord, asName, name}
	if c.softBlocks[both] == (block{}) {
		c.softBlocks[both] = block{"soft", len(c.readings)}
		c.readings = append(c.readings, both)
	}
	return c.softBlocks[both]
}

// mayRead reports whether a token can ever be shifted after a state's move on it.
func (c *coder) mayRead(state, token int) bool {
	follows := func(r automaton.Reduction) bool { return r.Lookahead.Has(token) }
	return c.automaton.Action(state, token).Kind == automaton.Shift || slices.ContainsFunc(c.automaton.States[state].Reductions, follows)
}

func blockOf(action automaton.Action) block {
	switch action.Kind {
	case automaton.Shift:
		return block{"state", int(action.Target)}
	case automaton.Reduce:
		return block{"rule", int(action.Target)}
	case automaton.Accept:
		return accept
	}
	return fail
}

// choose writes a switch on a value, and the jump for all other values.
func (c *coder) choose(value string, ch *choice, otherwise block) {
	targets := slices.DeleteFunc(slices.Clone(ch.order), func(b block) bool { return b == otherwise })
	if len(targets) > 0 {
		c.line("switch %s {", value)
		for _, target := range targets {
			c.line("case %s:", strings.Trim(numbers(ch.cases[target]), "{}\n, "))
			c.jump(target)
		}
		c.line("}")
	}
	c.jump(otherwise)
}

func (c *coder) reduce(rule *grammar.Rule) {
	length := len(rule.Right)
	if length == 0 {
		c.push(0)
	}
	if c.buildsTree() {
		c.name(rule)
	}
	if length > 1 {
		c.line("stack = stack[:len(stack)-%d]", length-1)
	}
	if c.buildsTree() {
		kind := c.language.Shapes[rule.Number].Node
		if kind != 0 {
			c.line("nodes = append(nodes, $$rt.Node{Kind: %d, First: stack[len(stack)-1].Node, Start: stack[len(stack)-1].Token, End: int32(at)})", kind)
		}
		if slices.ContainsFunc(c.automaton.Grammar.Starts, func(s grammar.Start) bool { return s.Symbol == rule.Left }) {
			c.line("rooted = %t", kind != 0)
		}
	}
	if ch := c.gotos[rule.Left]; len(ch.order) == 1 {
		c.jump(ch.order[0])
	} else {
		c.jump(block{"after", rule.Left.Number})
	}
}

// name gives a rule's symbols their fields, from the last to the first.
func (c *coder) name(rule *grammar.Rule) {
	toToken, toNode := "int32(at)", "int32(len(nodes))"
	for i, field := range slices.Backward(c.language.Shapes[rule.Number].Fields) {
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

// singles returns the symbols that always hold just one node, or if allowed
// one token, which has no name yet.
func singles(g *grammar.Grammar, l *front.Language, orToken bool) map[*grammar.Symbol]bool {
	single := map[*grammar.Symbol]bool{}
	for _, s := range g.Nonterminals {
		single[s] = true
	}
	for _, s := range g.Tokens {
		single[s] = orToken
	}
	holdsOther := func(rule *grammar.Rule) bool {
		shape := l.Shapes[rule.Number]
		return shape.Node == 0 && (len(rule.Right) != 1 || shape.Fields != nil || !single[rule.Right[0]])
	}
	for before := 0; len(single) != before; {
		before = len(single)
		maps.DeleteFunc(single, func(s *grammar.Symbol, _ bool) bool { return slices.ContainsFunc(s.Rules, holdsOther) })
	}
	return single
}
