package dfa

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"regexp/syntax"
	"slices"
)

// The limits that package scan states. An entry is a range of characters in a
// pattern, a transition, or a position that a transition leads to, so entries bound
// both time and memory. The table in package scan needs twice maxStates to fit in 16 bits.
const (
	maxStates  = 20_000
	maxEntries = 4_000_000
)

var errTooLarge = fmt.Errorf("makes the automaton too large: the limit is %d states or %d entries", maxStates, maxEntries)

// A position is an instruction of a branch's program, numbered across all branches.
type position int32

// A node says what can happen at a position.
type node struct {
	branch    *branch
	accept    *Accept // set where a match ends
	op        syntax.InstOp
	out, alt  position // what comes next; alt is the second of a choice
	order     position // sorts a kernel; the positions of a lazy branch are equal in it, and so keep their priority
	classes   []Class  // the characters consumed on the way to out
	visitedBy State    // the latest state to reach this position
}

// A builder makes an Automaton by the subset construction. Each state stands for
// the positions that the branches can be at just after a character: its kernel. States
// are expanded breadth first, one mode after another.
type builder struct {
	*Automaton
	nodes   []node
	starts  map[*branch]position
	kernels [][]position     // by state
	known   map[string]State // the current mode's states, by encoded kernel
	rank    map[*branch]int  // the current mode's branches, by priority
	entries int

	lineStart State // the current mode's only state in which ^ holds

	won      map[*branch]bool
	beatenAt map[*branch]State // the first state at which a branch lost to another

	targets [][]position // scratch, by class: the kernel of the next state
	key     []byte       // scratch
	cut     *branch      // the lazy branch that has just matched, whose remaining positions are dropped
}

// build makes the automaton of a set of rules, and sets each mode's Start.
func build(set *ruleSet) (*Automaton, []*Fault) {
	branches := branchesOf(set.rules)
	b, fault := newBuilder(branches)
	if fault != nil {
		return nil, []*Fault{fault}
	}
	for _, m := range withSubmodes(set.modes) {
		m.Start = State(len(b.States))
		if !b.addStart(branchesOf(m.rules)) {
			return nil, []*Fault{b.largestRule().fault(errTooLarge.Error())}
		}
	}
	var faults []*Fault
	for _, r := range set.rules {
		if fault := b.whyNeverWins(r, set.modes); fault != nil {
			faults = append(faults, fault)
		}
	}
	return b.Automaton, faults
}

// SoleStart is the start state of an automaton of one pattern, such as a trailing context.
const SoleStart State = 1

// buildOne makes the automaton of one branch.
func buildOne(f *branch) (*Automaton, error) {
	b, fault := newBuilder([]*branch{f})
	if fault != nil || !b.addStart([]*branch{f}) {
		return nil, errTooLarge
	}
	return b.Automaton, nil
}

func branchesOf(rules []*Rule) []*branch {
	var branches []*branch
	for _, r := range rules {
		branches = append(branches, r.branches...)
	}
	return branches
}

// newBuilder joins the branches' programs into one list of nodes over one alphabet.
func newBuilder(branches []*branch) (*builder, *Fault) {
	b := &builder{
		Automaton: &Automaton{States: []StateInfo{Dead: {}}},
		starts:    make(map[*branch]position, len(branches)),
		kernels:   [][]position{Dead: nil},
		won:       make(map[*branch]bool, len(branches)),
		beatenAt:  map[*branch]State{},
	}
	size := 0
	for _, f := range branches {
		size += len(f.prog.Inst)
	}
	b.nodes = make([]node, 0, size)
	sets := make([]runeSet, 0, size)
	for _, f := range branches {
		base := position(len(b.nodes))
		b.starts[f] = base + position(f.prog.Start)
		for i, inst := range f.prog.Inst {
			n := node{branch: f, accept: f.acceptAt(&inst), op: inst.Op, out: base + position(inst.Out), alt: base + position(inst.Arg), order: base}
			if !f.lazy {
				n.order += position(i)
			}
			b.nodes, sets = append(b.nodes, n), append(sets, charSet(&inst))
			b.entries += len(inst.Rune) / 2
		}
		if b.entries > maxEntries {
			return nil, f.accept.Rule.fault(errTooLarge.Error())
		}
		f.prog = nil // a Machine keeps its branches, but needs no program
	}
	b.Alphabet = newAlphabet(sets)
	for i, set := range sets {
		b.nodes[i].classes = b.Alphabet.classesOf(set)
	}
	b.next = make([]State, b.Alphabet.Size)
	b.targets = make([][]position, b.Alphabet.Size)
	return b, nil
}

// addStart adds a start state for some branches, the best first, and all that it
// leads to. It reports false at a limit.
func (b *builder) addStart(branches []*branch) bool {
	b.known, b.rank = map[string]State{}, make(map[*branch]int, len(branches))
	var kernel []position
	for i, f := range branches {
		kernel, b.rank[f] = append(kernel, b.starts[f]), i
	}
	// The start state is never shared, so that being in it means no text was read.
	start := b.addState(kernel, StateInfo{Start: State(len(b.States))})
	b.lineStart = start
	if slices.ContainsFunc(branches, func(f *branch) bool { return f.anchored }) {
		b.lineStart = b.addState(kernel, StateInfo{Start: start})
	}
	b.States[start].LineStart, b.States[b.lineStart].LineStart = b.lineStart, b.lineStart
	for s := start; int(s) < len(b.States); s++ {
		if !b.expand(s) {
			return false
		}
	}
	return true
}

func (b *builder) addState(kernel []position, info StateInfo) State {
	b.States, b.kernels = append(b.States, info), append(b.kernels, slices.Clone(kernel))
	return State(len(b.States) - 1)
}

// expand finds what s accepts, and adds its row of transitions. It reports false at a limit.
func (b *builder) expand(s State) bool {
	for c := range b.targets {
		b.targets[c] = b.targets[c][:0]
	}
	b.cut = nil
	for _, p := range b.kernels[s] {
		b.visit(s, p)
	}
	b.rankAccepts(s)
	var previous []position // neighbouring classes mostly lead to the same state
	to := Dead
	for _, kernel := range b.targets {
		b.entries += 1 + len(kernel)
		if b.entries > maxEntries || len(b.States) > maxStates {
			return false
		}
		if !slices.Equal(kernel, previous) {
			to, previous = b.stateOf(kernel, b.States[s]), kernel
		}
		b.next = append(b.next, to)
	}
	return true
}

// visit follows the empty moves from p, in the order that package regexp prefers
// them, and notes what each position there does in s.
func (b *builder) visit(s State, p position) {
	for n := &b.nodes[p]; n.visitedBy != s && n.branch != b.cut; n = &b.nodes[p] {
		n.visitedBy = s
		switch {
		case n.accept != nil:
			b.States[s].Accepts = append(b.States[s].Accepts, n.accept)
			if n.branch.lazy {
				b.cut = n.branch
			}
			return
		case n.op == syntax.InstAlt:
			b.visit(s, n.out)
			p = n.alt
		case n.op == syntax.InstCapture, n.op == syntax.InstNop, n.op == syntax.InstEmptyWidth && s == b.lineStart:
			p = n.out
		default:
			for _, c := range n.classes {
				b.targets[c] = append(b.targets[c], n.out)
			}
			return
		}
	}
}

// rankAccepts puts the matches that end in s in order, and drops those that cannot win.
func (b *builder) rankAccepts(s State) {
	accepts := b.States[s].Accepts
	if accepts == nil {
		return
	}
	slices.SortStableFunc(accepts, func(x, y *Accept) int {
		return cmp.Or(
			trueFirst(x.IsOpener(), y.IsOpener()),
			trueFirst(x.Rule.Literal, y.Rule.Literal),
			cmp.Compare(y.Bonus(), x.Bonus()),
			cmp.Compare(b.rank[x.branch], b.rank[y.branch]))
	})
	if last := slices.IndexFunc(accepts, func(a *Accept) bool { return a.Context == nil }); last >= 0 {
		for _, a := range accepts[last+1:] {
			b.beat(a.branch, s)
		}
		accepts = accepts[:last+1]
	}
	b.States[s].Accepts = accepts
	for _, a := range accepts {
		b.won[a.branch] = true
		b.maxBonus = max(b.maxBonus, a.Bonus())
	}
	if accepts[0].IsOpener() {
		b.keepOnly(accepts[0].branch, s)
	}
}

func trueFirst(x, y bool) int {
	switch {
	case x == y:
		return 0
	case x:
		return -1
	}
	return 1
}

// keepOnly stops every branch but one from going on past s.
func (b *builder) keepOnly(f *branch, s State) {
	for c, kernel := range b.targets {
		b.targets[c] = slices.DeleteFunc(kernel, func(p position) bool {
			other := b.nodes[p].branch
			if other != f {
				b.beat(other, s)
			}
			return other != f
		})
	}
}

func (b *builder) beat(f *branch, s State) {
	if b.beatenAt[f] == Dead {
		b.beatenAt[f] = s
	}
}

// stateOf returns the state with a kernel, and adds it after from if it is new.
// It sorts the kernel.
func (b *builder) stateOf(kernel []position, from StateInfo) State {
	if len(kernel) == 0 {
		return Dead
	}
	slices.SortStableFunc(kernel, func(p, q position) int { return int(b.nodes[p].order - b.nodes[q].order) })
	b.key = b.key[:0]
	for i, p := range kernel {
		if i == 0 || p != kernel[i-1] {
			b.key = binary.AppendUvarint(b.key, uint64(p))
		}
	}
	s, ok := b.known[string(b.key)]
	if !ok {
		s = b.addState(kernel, StateInfo{Start: from.Start, depth: from.depth + 1})
		b.known[string(b.key)] = s
	}
	return s
}

// largestRule returns the rule that has the most positions in the states so far.
func (b *builder) largestRule() *Rule {
	worst, positions := b.nodes[0].branch, map[*branch]int{}
	for _, kernel := range b.kernels {
		for _, p := range kernel {
			f := b.nodes[p].branch
			positions[f]++
			if positions[f] > positions[worst] {
				worst = f
			}
		}
	}
	return worst.accept.Rule
}

// whyNeverWins explains a rule that wins in no state, and returns nil for any other.
func (b *builder) whyNeverWins(r *Rule, modes []*Mode) *Fault {
	lost := slices.IndexFunc(r.branches, func(f *branch) bool { return !b.won[f] })
	if lost < 0 && len(r.branches) > 0 {
		return nil
	}
	if !slices.ContainsFunc(withSubmodes(modes), func(m *Mode) bool { return slices.Contains(m.rules, r) }) {
		fault := r.fault("can never win: it follows a Return, or no Push or Include leads to its state")
		fault.Unreached = true
		return fault
	}
	if lost < 0 {
		return nil
	}
	s := b.beatenAt[r.branches[lost]]
	if s == Dead {
		return r.fault("can never win: it matches no text")
	}
	accepts := b.States[s].Accepts
	winner := accepts[len(accepts)-1].Rule
	text, _ := b.shortest(func(at State) bool { return at == s }, b.Automaton.starts(modes)...)
	fault := r.fault(fmt.Sprintf("can never win: other rules take all that it matches, as %q takes %q", winner.Name, text))
	fault.Winner, fault.Text = winner, text
	return fault
}
