package lang

// The tables hold no rules, so the shortest way to end an input is worked out
// from the automaton. An exit of a state is a text that, read in that state,
// ends with a reduction that pops it. Exits spread backwards along transitions:
// one that pops only its own state gives the state before a transition on the
// nonterminal, and one that pops more is an exit of the state before as well.
// With the cheapest exits known, a stack is ended from the top down.
//
// This takes no account of lookahead or guards, so callers check an ending on the machine.

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lr"
)

// A phrase is a list of tokens, with their total cost.
type phrase struct {
	Kinds []Kind
	cost  int
}

func (p phrase) then(q phrase) phrase {
	if len(p.Kinds) == 0 {
		return q
	}
	return phrase{slices.Concat(p.Kinds, q.Kinds), p.cost + q.cost}
}

// An Exit is a phrase after which a state is popped.
type Exit struct {
	phrase
	Nonterminal int32 // that is reduced; 0 accepts
	Pops        int32 // how many states, from this one down
}

// A route is a phrase that leads to a state.
type route struct {
	phrase
	to int32
}

// addExit keeps head and then e if that is the cheapest of its kind, and reports whether it is.
func addExit(exits *[]Exit, head phrase, e Exit) bool {
	i := slices.IndexFunc(*exits, func(old Exit) bool { return old.Nonterminal == e.Nonterminal && old.Pops == e.Pops })
	if i < 0 {
		i = len(*exits)
		*exits = append(*exits, e)
	} else if (*exits)[i].cost <= head.cost+e.cost {
		return false
	}
	(*exits)[i].phrase = head.then(e.phrase)
	return true
}

// addRoute is like addExit.
func addRoute(routes *[]route, head phrase, r route) bool {
	i := slices.IndexFunc(*routes, func(old route) bool { return old.to == r.to })
	if i < 0 {
		i = len(*routes)
		*routes = append(*routes, r)
	} else if (*routes)[i].cost <= head.cost+r.cost {
		return false
	}
	(*routes)[i].phrase = head.then(r.phrase)
	return true
}

// stateMoves holds what is known of the ways on from one state.
type stateMoves struct {
	shifts, gotos []route
	refined       []int32 // the states that may take its place
}

func (l *Language) findExits() [][]Exit {
	t, next := l.Tables, append(slices.Clone(l.Used), End)
	exits, states := make([][]Exit, len(t.States)), make([]stateMoves, len(t.States))
	for state := range int32(len(states)) {
		states[state] = l.movesOf(state, next, &exits[state])
	}
	for changed := true; changed; {
		changed = false
		for state := int32(len(states)) - 1; state >= 0; state-- { // transitions mostly lead to later states
			s := &states[state]
			spread := func(r route, popped int32) {
				for _, e := range exits[r.to] {
					e.Pops -= popped
					if e.Pops > 0 {
						changed = addExit(&exits[state], r.phrase, e) || changed
					} else {
						changed = addRoute(&s.gotos, r.phrase, route{e.phrase, t.Goto(state, e.Nonterminal)}) || changed
					}
				}
			}
			for _, to := range s.refined {
				spread(route{to: to}, 0)
			}
			for _, r := range s.shifts {
				spread(r, 1)
			}
			for i := 0; i < len(s.gotos); i++ {
				spread(s.gotos[i], 1)
			}
		}
	}
	return exits
}

// movesOf reads a state's moves on some tokens, and adds the exits that take no token.
func (l *Language) movesOf(state int32, next []Kind, exits *[]Exit) (s stateMoves) {
	var moves []lr.Move
	var last lr.Move
	for kinds := range slices.Chunk(next, 1) {
		moves = l.Tables.Moves(moves[:0], state, kinds[0])
		for _, move := range moves {
			if move == last {
				continue
			}
			last = move
			switch move.Op() {
			case lr.Shift:
				s.shifts = append(s.shifts, route{phrase{kinds, l.endingCost(kinds[0])}, move.Target()})
			case lr.Accept:
				addExit(exits, phrase{}, Exit{Pops: 2})
			case lr.Refine:
				if !slices.Contains(s.refined, move.Target()) {
					s.refined = append(s.refined, move.Target())
				}
			case lr.Reduce:
				if rule := l.Tables.Rules[move.Target()]; rule.Length == 0 {
					addRoute(&s.gotos, phrase{}, route{to: l.Tables.Goto(state, rule.Left)})
				} else {
					addExit(exits, phrase{}, Exit{Nonterminal: rule.Left, Pops: rule.Length})
				}
			}
		}
	}
	return s
}

// endingCost makes an ending prefer tokens that can be written.
func (l *Language) endingCost(kind Kind) int {
	if t := &l.Terminals[kind]; t.Text != "" || l.IsUnwritten(kind) {
		return 2 * max(t.Cost, 1)
	}
	return 3
}

// descend returns the cheapest exit that accepts, or pops both a state and the one below.
func (m *Machine) descend(state, below int32) (best Exit, found bool) {
	exits, routes := m.Exits(), []route{{to: state}}
	for changed := true; changed; {
		changed = false
		for _, r := range routes {
			m.Parser.Steps += 4 * len(exits[r.to])
			for _, e := range exits[r.to] {
				if e.Pops == 1 && e.Nonterminal != 0 {
					changed = addRoute(&routes, r.phrase, route{e.phrase, m.Tables.Goto(below, e.Nonterminal)}) || changed
				} else if !found || r.cost+e.cost < best.cost {
					best, found = Exit{r.then(e.phrase), e.Nonterminal, e.Pops}, true
				}
			}
		}
	}
	return best, found
}

// Ending returns a short list of tokens after which a config accepts, or about
// the first so many of them. It may have errors, where lookahead bars that list.
func (m *Machine) Ending(c Config, most int) []NewToken {
	var kinds []Kind
	p, known := m.Parser, map[[2]int32]Exit{}
	for state, below := p.State(c.Top), p.Below(c.Top); len(kinds) < most; {
		p.Steps += 4
		key := [2]int32{state, p.State(below)}
		e, found := known[key]
		if !found {
			e, found = m.descend(key[0], key[1])
			known[key] = e
		}
		kinds = append(kinds, e.Kinds...)
		if !found || e.Nonterminal == 0 {
			break
		}
		for range e.Pops - 1 {
			below = p.Below(below)
		}
		state = m.Tables.Goto(p.State(below), e.Nonterminal)
	}
	return m.layOut(c, kinds)
}

// layOut turns the tokens of an ending that cannot be written into breaks.
func (m *Machine) layOut(c Config, kinds []Kind) []NewToken {
	open := m.OpenMargins(c, len(kinds)+1)
	slices.Reverse(open)
	tokens := make([]NewToken, 0, len(kinds))
	wantsBreak := c.line != 0 && m.Layout.Indent != 0 && m.Margins[c.line-1] != open[len(open)-1]
	for _, kind := range kinds {
		inner := open[len(open)-1]
		switch {
		case kind == m.Layout.Indent:
			open = append(open, Margin{Text: inner.Text + m.IndentUnit()})
		case kind == m.Layout.Dedent:
			open = open[:max(len(open)-1, 1)]
		case !m.IsUnwritten(kind) && kind != m.Layout.Inserted:
			if wantsBreak {
				tokens = append(tokens, NewToken{Token: m.BreakFor(inner.Text, Point(0))})
			}
			tokens, wantsBreak = append(tokens, Insertion(kind)), false
			continue
		}
		wantsBreak = true
	}
	return tokens
}

// IndentUnit returns what the file's first lines most often add to a margin.
func (in *Input) IndentUnit() string {
	if in.unit != "" {
		return in.unit
	}
	votes, last := map[string]int{}, ""
	in.unit = "    "
	for _, t := range in.Tokens[:min(len(in.Tokens), Horizon)] {
		if t.Kind != Break {
			continue
		}
		margin := in.Margins[t.Margin].Text
		if added, within := strings.CutPrefix(margin, last); within && added != "" && !strings.Contains(added, "\f") {
			votes[added]++
			if votes[added] > votes[in.unit] {
				in.unit = added
			}
		}
		last = margin
	}
	return in.unit
}
