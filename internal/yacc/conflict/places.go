package conflict

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/bitset"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// unreached is the distance of a place that no input leads to.
const unreached = 1 << 30

// A place numbers an item within a state: a "state-item". The first items of a nonterminal's
// rules are all predicted by the same items, so they share one place.
type place = int32

// places is the graph of the items in their states.
type places struct {
	firstPlace []place // by state: that of its first kernel item; then come the others, and one for each goto
	stateOf    []int   // by place
	links      []link  // in the order of the places that they leave
	firstLink  []int   // by place, and one past the last
	sources    [][]int // by state: the states that have a link to it
	distance   []int   // by place: the fewest tokens that an input has before its dot and after its rule

	boundsBefore map[string][]int // the results of distancesBefore
}

// A link moves an item's dot over a symbol.
type link struct {
	item
	from, to place
	inner    place // where the symbol's own rules start; 0 for a token
}

// place returns the place of one of a state's items.
func (a *analysis) place(state int, it item) place {
	if isPredicted(it) {
		return a.placeOfRules(state, it.Rule.Left)
	}
	i, _ := slices.BinarySearchFunc(a.States[state].Kernel, it, compareItems)
	return a.firstPlace[state] + place(i)
}

// placeOfRules returns the place where a nonterminal starts in a state.
func (a *analysis) placeOfRules(state int, left *grammar.Symbol) place {
	s := &a.States[state]
	i, _ := slices.BinarySearchFunc(s.Gotos, left.Number, func(t automaton.Transition, n int) int { return cmp.Compare(int(t.Symbol), n) })
	return a.firstPlace[state] + place(len(s.Kernel)+i)
}

func (a *analysis) findPlaces() {
	items := 0
	for state, s := range a.States {
		a.firstPlace = append(a.firstPlace, place(len(a.stateOf)))
		a.stateOf = append(a.stateOf, slices.Repeat([]int{state}, len(s.Kernel)+len(s.Gotos))...)
		items += len(s.Kernel)
		for _, t := range s.Gotos {
			items += len(a.Grammar.Nonterminals[t.Symbol].Rules)
		}
	}
	a.sources, a.firstLink = make([][]int, len(a.States)), []int{0}
	a.links = make([]link, 0, items)
	for state, s := range a.States {
		for _, it := range s.Kernel {
			a.addLinks(state, it)
			a.firstLink = append(a.firstLink, len(a.links))
		}
		for _, t := range s.Gotos {
			for _, rule := range a.Grammar.Nonterminals[t.Symbol].Rules {
				a.addLinks(state, item{Rule: rule})
			}
			a.firstLink = append(a.firstLink, len(a.links))
		}
	}
}

// addLinks links the place being added to each variant of the state after an item's next symbol.
func (a *analysis) addLinks(state int, it item) {
	symbol := it.Next()
	if symbol == nil || a.States[state].Variants != nil {
		return
	}
	next, ok := a.Next(state, symbol)
	if !ok {
		return
	}
	l := link{item: it, from: place(len(a.firstLink) - 1)}
	if !symbol.IsToken {
		l.inner = a.placeOfRules(state, symbol)
	}
	for _, variant := range a.variants(next) {
		i, isKept := slices.BinarySearchFunc(a.States[variant].Kernel, advanced(it), compareItems)
		if !isKept { // by the guards
			continue
		}
		l.to = a.firstPlace[variant] + place(i)
		a.links = append(a.links, l)
		if known := a.sources[variant]; len(known) == 0 || known[len(known)-1] != state {
			a.sources[variant] = append(known, state)
		}
	}
}

// findDistances fills in distance.
func (a *analysis) findDistances() {
	a.distance, a.boundsBefore = slices.Repeat([]int{unreached}, len(a.stateOf)), map[string][]int{}
	for _, state := range a.variants(0) {
		a.distance[a.firstPlace[state]] = 0
	}
	a.spread(a.distance, true)
}

// distancesBefore returns a lower bound on the distance of each place, given that one of the tokens must follow its rule.
func (a *analysis) distancesBefore(tokens bitset.Set) []int {
	key := string(tokens.AppendKey(nil))
	if known, ok := a.boundsBefore[key]; ok {
		return known
	}
	distances := slices.Repeat([]int{unreached}, len(a.distance))
	a.boundsBefore[key] = distances
	a.work += len(a.links) / 32
	for _, l := range a.links {
		if l.inner != 0 && a.canStart(tokens, rest(l.item)...) {
			distances[l.inner] = min(distances[l.inner], a.distance[l.from]+max(a.Length(rest(l.item)...), 1))
		}
	}
	a.spread(distances, false)
	return distances
}

// spread propagates the known distances along the links, by Dijkstra's algorithm.
// Unless mayAppend, it enters no nonterminal that further tokens must follow.
func (a *analysis) spread(distances []int, mayAppend bool) {
	var open graph.Queue[place]
	for from, distance := range distances {
		if distance < unreached {
			open.Add(place(from), distance, 0)
		}
	}
	reach := func(to place, distance int) {
		if distance = min(distance, unreached-1); distance < distances[to] {
			distances[to] = distance
			open.Add(to, distance, 0)
		}
	}
	for open.Len() > 0 {
		from, distance := open.Take()
		if distance > distances[from] {
			continue
		}
		for _, l := range a.links[a.firstLink[from]:a.firstLink[from+1]] {
			reach(l.to, distance+a.Length(l.Next()))
			if l.inner == 0 {
				continue
			}
			if after := a.Length(rest(l.item)...); mayAppend || after == 0 {
				reach(l.inner, distance+after)
			}
		}
	}
}
