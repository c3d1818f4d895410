package automaton

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/bitset"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// An itemID numbers the items of the grammar by rule, then dot.
type itemID = int32

// A symbolID is a token's Number, or a nonterminal's after all the tokens.
// Zero stands for the end of a rule.
type symbolID = int32

// A builder holds what [Build] works with.
type builder struct {
	*Automaton
	alphabet
	work int

	firstNonterminal    symbolID
	items               []Item       // by itemID
	next                []symbolID   // by itemID: the symbol after the dot
	guards              []bitset.Set // by itemID: the terminals that pass the guards at the dot; nil if there are none
	starts              [][]itemID   // by nonterminal: the first item of each rule
	hasForks, hasGuards bool

	empty        []bitset.Set // by itemID: the terminals before which all after the dot can be empty; nil if none
	emptySymbols []bitset.Set // the same, by nonterminal
	firsts       *system      // the terminals that each symbol can start with, by symbolID; then see first
	lookaheads   *system      // see lookahead

	states   []state
	byKernel map[string]int32 // by kernel and class
	byItem   []int32          // by itemID: the state with no class whose kernel is just that; or 0

	choices map[string]int32 // the index of each of Choices
	votes   []int            // by rule; see chooseDefault
}

// A state is a core with its successors. Splitting gives one core several states.
type state struct {
	*core
	targets  []int32 // for each of the core's exits
	firstSet int32   // where its sets start, among those of all states
}

// A core is an LR(0) state, with a description of how lookaheads propagate through it.
// It has a lookahead set for each item of its kernel, and then one for the rules
// of each nonterminal that may start there.
type core struct {
	symbol *grammar.Symbol
	kernel []itemID
	class  bitset.Set // the terminals that can be next; nil for all
	open   []itemID   // with a class: the items that can go on with one of its terminals

	hasVariants bool // then its exits lead to them, and it has no other moves

	sets       int32
	follows    []follower
	exits      []exit  // by symbol
	sources    []int32 // the sets that the exits pass on
	reductions []member
}

// A member is an item of a core, and the set that has its lookaheads.
type member struct {
	item itemID
	set  int32
}

// A follower comes from an item `A: α • B β`. It says that the lookahead set of B's
// rules includes what can come first in β, and the item's own set if β can be empty.
type follower struct {
	set   int32  // of B's rules
	after member // the item `A: α B • β`
}

// An exit is a transition. Item i of the kernel that it leads to inherits the
// lookaheads of the set sources[firstSource+i].
type exit struct {
	symbol      symbolID // 0 if it leads to a variant
	firstSource int32
}

func newBuilder(g *grammar.Grammar) *builder {
	b := &builder{
		Automaton:        &Automaton{Grammar: g},
		alphabet:         newAlphabet(g),
		firstNonterminal: symbolID(len(g.Tokens) + 1),
		starts:           make([][]itemID, len(g.Nonterminals)),
		byKernel:         map[string]int32{},
		choices:          map[string]int32{},
		votes:            make([]int, len(g.Rules)),
	}
	for _, rule := range g.Rules {
		b.starts[rule.Left.Number] = append(b.starts[rule.Left.Number], itemID(len(b.items)))
		b.hasForks = b.hasForks || rule.Forks
		b.hasGuards = b.hasGuards || len(rule.Guards) > 0
		guards := make([]bitset.Set, len(rule.Right)+1)
		for _, guard := range rule.Guards {
			if guards[guard.Before] == nil {
				guards[guard.Before] = b.all
			}
			guards[guard.Before] = b.narrow(guards[guard.Before], guard)
		}
		b.guards = append(b.guards, guards...)
		for dot := range guards {
			it := Item{rule, dot}
			b.items = append(b.items, it)
			b.next = append(b.next, b.id(it.Next()))
		}
	}
	b.byItem = make([]int32, len(b.items))
	return b
}

func (b *builder) id(s *grammar.Symbol) symbolID {
	switch {
	case s == nil:
		return 0
	case s.IsToken:
		return symbolID(s.Number)
	}
	return b.firstNonterminal + symbolID(s.Number)
}

func (b *builder) symbolCount() int { return int(b.firstNonterminal) + len(b.starts) }

// spend counts work, and reports whether it is within the limit.
func (b *builder) spend(steps int) bool {
	b.work += steps
	return b.work <= MaxWork
}

// An expander computes the closure and the successors of a core. Its slices are scratch space.
type expander struct {
	*builder
	members []member
	order   []symbolID // the symbols after a dot, as first met
	present bitset.Set // the same symbols
	moved   [][]member // by symbol: its items, with the dot moved over it
	setOf   []int32    // by nonterminal's symbol: the set of its rules; 0 if they are not members
	targets []int32    // by symbol
}

// makeStates makes the LR(0) states. To number them as goyacc does, it takes
// them in order, and each one's successors in the order of its items.
func (b *builder) makeStates() bool {
	n := b.symbolCount()
	e := expander{builder: b, present: bitset.New(n), moved: make([][]member, n), setOf: make([]int32, n), targets: make([]int32, n)}
	b.addState(nil, []member{{item: 0}}, nil)
	for i := 0; i < len(b.states); i++ {
		c := b.states[i].core
		e.close(c)
		var targets []int32
		if classes := b.classes(c.class, e.members); classes != nil {
			targets = e.addVariants(c, classes)
		} else {
			targets = e.addTransitions(c)
		}
		b.states[i].targets = targets
		for _, m := range e.members {
			e.setOf[b.next[m.item]] = 0
		}
		if !b.spend(len(e.members)+len(e.present)/8) || len(b.states) > MaxStates {
			return false
		}
	}
	return true
}

// close lists a core's members: its kernel, and the rules that may start there.
func (e *expander) close(c *core) {
	e.members = e.members[:0]
	add := func(item itemID, set int32) {
		if e.isOpen(item, c.class) {
			e.members = append(e.members, member{item, set})
		}
	}
	for i, item := range c.kernel {
		add(item, int32(i))
	}
	c.sets = int32(len(c.kernel))
	for i := 0; i < len(e.members); i++ {
		if c.class != nil {
			c.open = append(c.open, e.members[i].item)
		}
		symbol := e.next[e.members[i].item]
		if symbol < e.firstNonterminal || e.setOf[symbol] != 0 {
			continue
		}
		e.setOf[symbol] = c.sets
		for _, item := range e.starts[symbol-e.firstNonterminal] {
			add(item, c.sets)
		}
		c.sets++
	}
}

// addVariants gives a core an exit for each class under which some item of its kernel can go on.
func (e *expander) addVariants(c *core, classes []bitset.Set) (targets []int32) {
	c.hasVariants, c.sets = true, int32(len(c.kernel))
	var kernel []member
	for i, item := range c.kernel {
		kernel = append(kernel, member{item, int32(i)})
		c.sources = append(c.sources, int32(i))
	}
	for _, class := range classes {
		if slices.ContainsFunc(c.kernel, func(item itemID) bool { return e.isOpen(item, class) }) {
			c.exits = append(c.exits, exit{})
			targets = append(targets, e.find(c.symbol, kernel, class))
		}
	}
	return targets
}

// addTransitions gives a core its reductions, and an exit for each symbol after a dot.
func (e *expander) addTransitions(c *core) (targets []int32) {
	e.order = e.order[:0]
	for _, m := range e.members {
		symbol, after := e.next[m.item], member{m.item + 1, m.set}
		if symbol == 0 {
			c.reductions = append(c.reductions, m)
		}
		if symbol <= grammar.EndToken { // which is never shifted
			continue
		}
		if len(e.moved[symbol]) == 0 {
			e.order = append(e.order, symbol)
			e.present.Add(int(symbol))
		}
		e.moved[symbol] = append(e.moved[symbol], after)
		if symbol >= e.firstNonterminal {
			c.follows = append(c.follows, follower{e.setOf[symbol], after})
		}
	}
	for _, symbol := range e.order {
		kernel := e.moved[symbol]
		slices.SortFunc(kernel, func(x, y member) int { return cmp.Compare(x.item, y.item) })
		e.targets[symbol] = e.find(e.items[kernel[0].item-1].Next(), kernel, e.classAfter(c.class, symbol))
	}
	targets = make([]int32, 0, len(e.order))
	c.exits, c.sources = make([]exit, 0, len(e.order)), make([]int32, 0, len(e.members))
	for symbol := range e.present.All() {
		targets = append(targets, e.targets[symbol])
		c.exits = append(c.exits, exit{symbolID(symbol), int32(len(c.sources))})
		for _, m := range e.moved[symbol] {
			c.sources = append(c.sources, m.set)
		}
		e.moved[symbol] = e.moved[symbol][:0]
	}
	clear(e.present)
	return targets
}

// find returns the state that has this kernel, which must be sorted, and this class. It adds the state if it is new.
func (b *builder) find(symbol *grammar.Symbol, kernel []member, class bitset.Set) int32 {
	if first := kernel[0].item; len(kernel) == 1 && class == nil {
		if b.byItem[first] == 0 {
			b.byItem[first] = b.addState(symbol, kernel, nil)
		}
		return b.byItem[first]
	}
	key := binary.AppendUvarint(make([]byte, 0, 256), uint64(len(kernel)))
	for _, m := range kernel {
		key = binary.LittleEndian.AppendUint32(key, uint32(m.item))
	}
	key = class.AppendKey(key)
	state, ok := b.byKernel[string(key)]
	if !ok {
		state = b.addState(symbol, kernel, class)
		b.byKernel[string(key)] = state
	}
	return state
}

func (b *builder) addState(symbol *grammar.Symbol, kernel []member, class bitset.Set) int32 {
	c := &core{symbol: symbol, kernel: make([]itemID, len(kernel)), class: class}
	for i, m := range kernel {
		c.kernel[i] = m.item
	}
	b.states = append(b.states, state{core: c})
	return int32(len(b.states) - 1)
}

// sourcesOf returns, for each item in the kernel of an exit's target, the set of s that it inherits.
func (b *builder) sourcesOf(s *state, exit int) []int32 {
	return s.sources[s.exits[exit].firstSource:][:len(b.states[s.targets[exit]].kernel)]
}

// export returns a state with its items and transitions. Its moves are still to be chosen.
func (b *builder) export(s *state) State {
	out := State{Symbol: s.symbol, Kernel: make([]Item, 0, len(s.kernel))}
	for _, item := range s.kernel {
		if b.isOpen(item, s.class) {
			out.Kernel = append(out.Kernel, b.items[item])
		}
	}
	if s.class != nil {
		out.Class = b.gapsOf(s.class)
	}
	for _, item := range s.open {
		out.items = append(out.items, b.items[item])
	}
	transitions, shifts := make([]Transition, 0, len(s.exits)), 0
	for i, e := range s.exits {
		switch {
		case e.symbol == 0:
			out.Variants = append(out.Variants, int(s.targets[i]))
		case e.symbol < b.firstNonterminal:
			transitions = append(transitions, Transition{e.symbol, s.targets[i]})
			shifts++
		default:
			transitions = append(transitions, Transition{e.symbol - b.firstNonterminal, s.targets[i]})
		}
	}
	out.Shifts, out.Gotos = transitions[:shifts:shifts], transitions[shifts:]
	for _, m := range s.reductions {
		out.Reductions = append(out.Reductions, Reduction{b.items[m.item].Rule, b.tokensOf(b.reducedOn(s, m))})
	}
	return out
}
