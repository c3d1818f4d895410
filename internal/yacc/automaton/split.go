package automaton

import (
	"encoding/binary"
	"slices"

	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/yacc/bitset"
)

// The canonical LR(1) automaton is too large to build, but few of its lookaheads
// matter: only those that can reach a cell whose move depends on them. So this
// file traces such cells back through the LALR(1) states, and builds the canonical
// automaton with just those lookaheads. Its states are called contexts. Contexts
// of one core are then joined again unless their moves, or their successors, differ.
//
// The result parses as IELR(1) does (Denny and Malloy, 2010), by a plainer method.

// A context is an LALR(1) state with exact lookaheads, as far as they matter.
type context struct {
	state  int32
	kernel bitset.Set // the sets of the state's kernel, concatenated; nil if none matters
	parent int32      // the context that first led here
	next   []int32    // the context after each exit that leads to a sensitive state
	moves  []string   // a movesKey for each of the state's unstable contests
}

// contextCost is the work that a new context counts for, besides its kernel. It bounds their memory.
const contextCost = 64

// A splitter finds the contexts.
type splitter struct {
	*builder
	unstable  [][]contest  // by state: those whose moves depend on the lookaheads
	matters   []bitset.Set // by set of all states: the terminals that can reach such a contest; nil if none
	sensitive []bool       // by state: some lookahead of its kernel matters

	contexts []context
	byKey    map[string]int32 // the contexts of sensitive states
	only     []int32          // by other state: its one context, plus one
	exact    bitset.Set       // the sets of the context being expanded, concatenated
	kernel   bitset.Set       // scratch space for those of a successor
}

// splits reports whether the grammar is to parse as canonical LR(1) does.
func (b *builder) splits() bool { return b.Grammar.Lexer != nil || b.Grammar.SplitStates }

// newSplitter builds the contexts, with just the lookaheads that affect the contests
// for which counts is true. It builds none if all of those are stable.
func (b *builder) newSplitter(counts func(contest) bool) *splitter {
	n := len(b.states)
	p := &splitter{builder: b, unstable: make([][]contest, n), sensitive: make([]bool, n), byKey: map[string]int32{}, only: make([]int32, n)}
	for i := range b.states {
		s := &b.states[i]
		p.unstable[i] = slices.DeleteFunc(b.contests(s), func(c contest) bool { return !counts(c) || b.isStable(s.core, c) })
	}
	if !slices.ContainsFunc(p.unstable, func(contests []contest) bool { return len(contests) > 0 }) {
		return p
	}
	p.traceBack()
	p.contextOf(0, nil, 0)
	for i := 0; i < len(p.contexts) && b.work <= MaxWork; i++ {
		p.expand(int32(i))
	}
	return p
}

// isStable reports whether a contest ends in its shift, whichever rules take part.
func (b *builder) isStable(c *core, cell contest) bool {
	return cell.shift.Kind != Fail && slices.Equal(b.decide(c, cell).moves, []Action{cell.shift})
}

// traceBack fills matters and sensitive. A terminal that a state's own items put
// in a set is there in every context, so the trace ends at such a set.
func (p *splitter) traceBack() {
	p.matters = make([]bitset.Set, p.lookaheads.count)
	var queue []int32
	mark := func(set int32, terminals bitset.Set) {
		if !terminals.Meets(p.lookaheads.of(set)) {
			return
		}
		if p.matters[set] == nil {
			p.matters[set] = p.newSet()
		}
		if p.matters[set].MergeWithin(terminals, p.lookaheads.of(set)) {
			queue = append(queue, set)
		}
	}
	own := make([]bitset.Set, p.lookaheads.count)
	for i, s := range p.states {
		for _, f := range s.follows {
			if own[s.firstSet+f.set] == nil {
				own[s.firstSet+f.set] = p.newSet()
			}
			own[s.firstSet+f.set].Merge(p.first(f.after.item))
		}
		for _, c := range p.unstable[i] {
			terminal := p.newSet()
			terminal.Add(c.terminal)
			for _, index := range c.rules {
				mark(s.firstSet+s.reductions[index].set, terminal)
			}
		}
	}
	edges := p.lookaheads.edges
	for _, in := range p.lookaheads.masked {
		edges = append(edges, graph.Edge[int32]{From: in.whole, To: in.part})
	}
	includes := graph.New(p.lookaheads.count, edges)
	for ; len(queue) > 0 && p.spend(len(includes.Successors(queue[0]))*p.words/64); queue = queue[1:] {
		inherited := p.matters[queue[0]].Without(own[queue[0]])
		for _, part := range includes.Successors(queue[0]) {
			mark(part, inherited)
		}
	}
	for i, s := range p.states {
		p.sensitive[i] = slices.ContainsFunc(p.matters[s.firstSet:][:len(s.kernel)], func(set bitset.Set) bool { return set != nil })
	}
}

// contextOf returns the context of a state whose kernel item i has the lookaheads
// of the exact set sources[i]. It adds the context if it is new.
func (p *splitter) contextOf(state int32, sources []int32, parent int32) int32 {
	c, next := context{state: state, parent: parent}, int32(len(p.contexts))
	if !p.sensitive[state] {
		if p.only[state] == 0 {
			p.only[state], p.contexts = next+1, append(p.contexts, c)
		}
		return p.only[state] - 1
	}
	p.kernel = append(p.kernel[:0], make(bitset.Set, len(sources)*p.words)...)
	for i, source := range sources {
		if matters := p.matters[p.states[state].firstSet+int32(i)]; matters != nil {
			p.kernel[i*p.words:].MergeWithin(p.exactSet(source), matters)
		}
	}
	key := p.kernel.AppendKey(binary.AppendUvarint(make([]byte, 0, 256), uint64(state)))
	p.spend(2 + len(p.kernel))
	if known, ok := p.byKey[string(key)]; ok {
		return known
	}
	p.spend(contextCost + 2*len(p.kernel))
	c.kernel = slices.Clone(p.kernel)
	p.byKey[string(key)], p.contexts = next, append(p.contexts, c)
	return next
}

func (p *splitter) exactSet(set int32) bitset.Set { return p.exact[int(set)*p.words:][:p.words] }

// expand finds a context's moves and successors.
func (p *splitter) expand(index int32) {
	c := p.contexts[index]
	s := &p.states[c.state]
	p.close(s, c.kernel)
	for _, cell := range p.unstable[c.state] {
		cell.rules = slices.DeleteFunc(slices.Clone(cell.rules), func(i int) bool { return !p.exactSet(s.reductions[i].set).Has(cell.terminal) })
		c.moves = append(c.moves, p.movesKey(s.core, cell))
	}
	for exit, target := range s.targets {
		if next := p.contextOf(target, p.sourcesOf(s, exit), index); p.sensitive[target] {
			c.next = append(c.next, next)
		}
	}
	p.spend(8*len(c.moves) + len(s.targets)/16)
	p.contexts[index] = c
}

// close computes the exact sets of a state's closure from those of its kernel.
func (p *splitter) close(s *state, kernel bitset.Set) {
	p.exact = append(p.exact[:0], make(bitset.Set, int(s.sets)*p.words)...)
	copy(p.exact, kernel)
	for changed := true; changed && p.spend(len(s.follows)/8); {
		changed = false
		for _, f := range s.follows {
			if p.matters[s.firstSet+f.set] == nil {
				continue
			}
			set := p.exactSet(f.set)
			changed = set.Merge(p.first(f.after.item)) || changed
			if empty := p.empty[f.after.item]; empty != nil {
				changed = set.MergeWithin(p.exactSet(f.after.set), empty) || changed
			}
		}
	}
}

// movesKey encodes the moves that win a contest. It is "" if none takes part.
func (p *splitter) movesKey(c *core, cell contest) string {
	if cell.shift.Kind == Fail && len(cell.rules) == 0 {
		return ""
	}
	key := []byte{0}
	for _, move := range p.decide(c, cell).moves {
		key = binary.AppendUvarint(append(key, byte(move.Kind)), uint64(move.Target))
	}
	return string(key)
}

// groupByMoves numbers the contexts, so that two with one number have the same
// state, and the same move wherever both have one. It returns the count of numbers.
func (p *splitter) groupByMoves() (groups []int32, count int) {
	type group struct {
		number int32
		moves  []string
	}
	known := make([][]group, len(p.states))
	for _, c := range p.contexts {
		if !p.spend(len(known[c.state]) * len(c.moves) / 64) {
			return nil, 0
		}
		i := slices.IndexFunc(known[c.state], func(g group) bool {
			return slices.EqualFunc(g.moves, c.moves, func(x, y string) bool { return x == y || x == "" || y == "" })
		})
		if i < 0 {
			i = len(known[c.state])
			known[c.state] = append(known[c.state], group{int32(count), slices.Clone(c.moves)})
			count++
		}
		for j, move := range c.moves {
			if move != "" {
				known[c.state][i].moves[j] = move
			}
		}
		groups = append(groups, known[c.state][i].number)
	}
	return groups, count
}

// refine splits the groups until the contexts of each have their successors in
// the same groups (Moore's algorithm).
func (p *splitter) refine(groups []int32, count int) []int32 {
	var key []byte
	for p.work <= MaxWork {
		numbers, refined := map[string]int32{}, make([]int32, len(groups))
		for i, c := range p.contexts {
			key = binary.AppendUvarint(key[:0], uint64(groups[i]))
			for _, next := range c.next {
				key = binary.AppendUvarint(key, uint64(groups[next]))
			}
			if _, ok := numbers[string(key)]; !ok {
				numbers[string(key)] = int32(len(numbers))
			}
			refined[i] = numbers[string(key)]
			p.spend(1 + len(c.next)/32)
		}
		if len(numbers) == count {
			break
		}
		groups, count = refined, len(numbers)
	}
	return groups
}

// split gives each group of contexts a state. The first of a core keeps its number.
func (b *builder) split() bool {
	p := b.newSplitter(func(contest) bool { return true })
	groups, count := p.groupByMoves()
	if count <= len(b.states) {
		return b.work <= MaxWork
	}
	groups = p.refine(groups, count)
	stateOf, isUsed := map[int32]int32{}, make([]bool, len(b.states))
	var leaders []int // the first context of each group
	for i, c := range p.contexts {
		if _, ok := stateOf[groups[i]]; ok {
			continue
		}
		stateOf[groups[i]], leaders = c.state, append(leaders, i)
		if s := b.states[c.state]; isUsed[c.state] {
			stateOf[groups[i]] = int32(len(b.states))
			b.states = append(b.states, state{core: s.core, targets: slices.Clone(s.targets)})
		}
		isUsed[c.state] = true
	}
	if len(b.states) > MaxStates || b.work > MaxWork {
		return false
	}
	for _, i := range leaders {
		targets, next := b.states[stateOf[groups[i]]].targets, p.contexts[i].next
		for exit, target := range targets {
			if p.sensitive[target] {
				targets[exit], next = stateOf[groups[next[0]]], next[1:]
			}
		}
	}
	return b.findLookaheads()
}

// findMerges fills Merges, as far as the limit on work allows.
func (b *builder) findMerges() {
	p := b.newSplitter(func(c contest) bool { return c.shift.Kind == Shift })
	for _, c := range p.contexts {
		for i, move := range c.moves {
			cell := p.unstable[c.state][i]
			if move != p.movesKey(b.states[c.state].core, contest{terminal: cell.terminal, shift: cell.shift}) {
				continue
			}
			var path []int
			for at := c; at.state != 0; at = p.contexts[at.parent] {
				path = append(path, int(at.state))
			}
			slices.Reverse(path)
			if !b.spend(len(path)) {
				return
			}
			for _, s := range b.SettlementsOn(int(c.state), cell.terminal) {
				if s.Winner != Shift {
					b.Merges = append(b.Merges, Merge{s, path})
				}
			}
		}
	}
}
