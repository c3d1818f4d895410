package conflict

import (
	"slices"

	"github.com/letlang-go/letc/internal/yacc/bitset"
)

// unreached is the distance of a place that no input leads to.
const unreached = 1 << 30

// A placeID numbers a place: an item in a state. The first items of a
// nonterminal's rules are all predicted by the same items, so they share one place.
type placeID = int32

// places is the graph of the items in their states. It gives each place a
// distance: the fewest tokens that an input has before its dot and after its rule.
type places struct {
	first  []placeID // by state: that of its first kernel item; then come the others, and one for each goto
	links  [][]link
	size   int              // the number of links
	around []int            // by place: its distance
	before map[string][]int // the results of distancesBefore, by their tokens
}

// A link leads over a symbol, or down to the rules of a nonterminal.
type link struct {
	to     placeID
	length int32
	outer  *item // for a link down, the item that waits for the nonterminal
}

// place returns the place of one of a state's items.
func (a *analysis) place(state int, it item) placeID {
	s := &a.States[state]
	if isPredicted(it) {
		i, _ := findTransition(s.Gotos, it.Rule.Left)
		return a.places.first[state] + placeID(len(s.Kernel)+i)
	}
	i, _ := slices.BinarySearchFunc(s.Kernel, it, compareItems)
	return a.places.first[state] + placeID(i)
}

func (a *analysis) findPlaces() {
	p := &places{before: map[string][]int{}}
	a.places = p
	count := 0
	for _, s := range a.States {
		p.first = append(p.first, placeID(count))
		count += len(s.Kernel) + len(s.Gotos)
	}
	p.links = make([][]link, count)
	for state, s := range a.States {
		if s.Variants != nil {
			continue
		}
		for _, it := range s.Kernel {
			from := a.place(state, it)
			p.links[from] = a.appendLinks(nil, state, it)
		}
		for i, t := range s.Gotos {
			rules := a.Grammar.Nonterminals[t.Symbol].Rules
			links := make([]link, 0, len(rules))
			for _, rule := range rules {
				links = a.appendLinks(links, state, item{Rule: rule})
			}
			p.links[int(p.first[state])+len(s.Kernel)+i] = links
		}
	}
	p.around = slices.Repeat([]int{unreached}, count)
	for _, state := range a.variants(0) {
		p.around[p.first[state]] = 0
	}
	for _, links := range p.links {
		p.size += len(links)
	}
	p.spread(p.around, true)
}

func (a *analysis) appendLinks(links []link, state int, it item) []link {
	symbol := it.Next()
	if symbol == nil {
		return links
	}
	next, ok := a.advance(state, it)
	if !ok || isEnd(symbol) {
		return links
	}
	for _, variant := range a.variants(next) {
		if a.hasKernelItem(variant, advanced(it)) {
			links = append(links, link{to: a.place(variant, advanced(it)), length: int32(a.length(symbol))})
		}
	}
	if !symbol.IsToken {
		outer := it
		links = append(links, link{a.place(state, item{Rule: symbol.Rules[0]}), int32(a.length(rest(it)...)), &outer})
	}
	return links
}

// spread completes some distances, by Dijkstra's algorithm. Unless mayAppend,
// it follows no link that puts tokens after the rule.
func (p *places) spread(distances []int, mayAppend bool) {
	var open queue[placeID]
	for from, distance := range distances {
		if distance < unreached {
			open.add(placeID(from), distance, 0)
		}
	}
	for open.Len() > 0 {
		from, distance := open.take()
		if distance > distances[from] {
			continue
		}
		for _, l := range p.links[from] {
			further := min(distance+int(l.length), unreached-1)
			if further < distances[l.to] && (mayAppend || l.outer == nil || l.length == 0) {
				distances[l.to] = further
				open.add(l.to, further, 0)
			}
		}
	}
}

// distancesBefore returns a lower bound on the distance of each place, given that
// its rule must be followed by one of some tokens.
func (a *analysis) distancesBefore(tokens bitset.Set) []int {
	key := string(tokens.AppendKey(nil))
	if known, ok := a.places.before[key]; ok {
		return known
	}
	distances := slices.Repeat([]int{unreached}, len(a.places.around))
	a.places.before[key] = distances
	a.work += a.places.size / 32
	for from, links := range a.places.links {
		for _, l := range links {
			if l.outer != nil && a.leads(rest(*l.outer), tokens) {
				distances[l.to] = min(distances[l.to], a.places.around[from]+max(int(l.length), 1))
			}
		}
	}
	a.places.spread(distances, false)
	return distances
}

// leads reports whether a list can start with one of some tokens.
func (a *analysis) leads(list symbols, tokens bitset.Set) bool {
	for _, s := range list {
		if a.canStart(s, tokens) {
			return true
		}
		if a.length(s) > 0 {
			break
		}
	}
	return false
}
