package conflict

import (
	"slices"

	"github.com/letlang-go/letc/internal/yacc/grammar"
)

const (
	errorLength = 20      // of the token "error", so that examples avoid it
	longest     = 1 << 20 // lengths can grow exponentially, so they stop here
	maxExpanded = 40      // a nonterminal whose shortest input is longer is shown by name
	maxSteps    = 400     // and so is one whose shortest derivation is longer
	maxVariants = 6       // derivations of a nonterminal that an example may try
)

// A step is a move of the parser: it pushes a symbol, or reduces a rule. A list
// of steps is a derivation in post-order.
type step struct {
	symbol   *grammar.Symbol // nil for a reduction
	rule     *grammar.Rule
	state    int  // where the move is made, if that is known
	isOrigin bool // it reduces the rule of an item in conflict
}

// derivations knows the shortest inputs that symbols stand for.
type derivations struct {
	lengths  []int           // by nonterminal: the tokens of its shortest input
	sizes    []int           // by nonterminal: the steps that derive that input
	shortest []*grammar.Rule // by nonterminal; nil if it derives no input
	variants map[*grammar.Symbol][][]step

	mostEmpty int // the most symbols of one rule that may be empty
}

// newDerivations settles the nonterminals shortest first, and offers each rule once
// all its symbols are settled (Knuth, "A Generalization of Dijkstra's Algorithm", 1977).
func newDerivations(g *grammar.Grammar) *derivations {
	n := len(g.Nonterminals)
	y := &derivations{slices.Repeat([]int{longest}, n), make([]int, n), make([]*grammar.Rule, n), map[*grammar.Symbol][][]step{}, 0}
	missing, uses := make([]int, len(g.Rules)), make([][]*grammar.Rule, n)
	var ready queue[*grammar.Rule]
	offer := func(rule *grammar.Rule) {
		if missing[rule.Number] == 0 && y.shortest[rule.Left.Number] == nil {
			ready.add(rule, y.length(rule.Right...), rule.Number)
		}
	}
	for _, rule := range g.Rules {
		for _, s := range rule.Right {
			if !s.IsToken {
				missing[rule.Number]++
				uses[s.Number] = append(uses[s.Number], rule)
			}
		}
		offer(rule)
	}
	for ready.Len() > 0 {
		rule, length := ready.take()
		left := rule.Left.Number
		if y.shortest[left] != nil {
			continue
		}
		y.shortest[left], y.lengths[left], y.sizes[left] = rule, length, y.size(rule)
		for _, user := range uses[left] {
			missing[user.Number]--
			offer(user)
		}
	}
	for _, rule := range g.Rules {
		empty := 0
		for _, s := range rule.Right {
			if y.length(s) == 0 {
				empty++
			}
		}
		y.mostEmpty = max(y.mostEmpty, empty)
	}
	return y
}

func (y *derivations) size(rule *grammar.Rule) int {
	total := 1 + len(rule.Right)
	for _, s := range rule.Right {
		if !s.IsToken {
			total = min(total+y.sizes[s.Number], longest)
		}
	}
	return total
}

// length returns the fewest tokens that some symbols stand for.
func (y *derivations) length(list ...*grammar.Symbol) int {
	total := 0
	for _, s := range list {
		switch {
		case s == nil:
		case !s.IsToken:
			total += y.lengths[s.Number]
		case s.Number == grammar.ErrorToken:
			total += errorLength
		default:
			total++
		}
		total = min(total, longest)
	}
	return total
}

// derive appends a symbol's shortest derivation to a list, or the symbol itself
// if that is too long to show.
func (y *derivations) derive(list []step, s *grammar.Symbol) []step {
	if s.IsToken || y.length(s) > maxExpanded || y.sizes[s.Number] > maxSteps {
		return append(list, step{symbol: s})
	}
	rule := y.shortest[s.Number]
	for _, child := range rule.Right {
		list = y.derive(list, child)
	}
	return append(list, step{rule: rule})
}

// variantsOf returns a few short derivations of a nonterminal, for where
// precedence forbids the shortest. Each leaves that one by a single rule.
func (y *derivations) variantsOf(s *grammar.Symbol) [][]step {
	if known, ok := y.variants[s]; ok {
		return known
	}
	// A change puts a rule at the end of a path, down from s, through the shortest derivation.
	type change struct {
		path []int
		rule *grammar.Rule
	}
	var changes queue[change]
	var visit func(s *grammar.Symbol, path []int)
	visit = func(s *grammar.Symbol, path []int) {
		for _, rule := range s.Rules {
			if rule != y.shortest[s.Number] {
				changes.add(change{path, rule}, y.length(rule.Right...)-y.length(s), len(path))
			}
		}
		for i, child := range y.shortest[s.Number].Right {
			if !child.IsToken {
				visit(child, append(slices.Clip(path), i))
			}
		}
	}
	if len(y.derive(nil, s)) > 1 || y.sizes[s.Number] == 1 {
		visit(s, nil)
	}
	var found [][]step
	for len(found) < maxVariants && changes.Len() > 0 {
		c, _ := changes.take()
		found = append(found, y.deriveWith(nil, s, c.path, c.rule))
	}
	y.variants[s] = found
	return found
}

// deriveWith is like derive, but uses a rule at the end of a path.
func (y *derivations) deriveWith(list []step, s *grammar.Symbol, path []int, last *grammar.Rule) []step {
	rule := last
	if len(path) > 0 {
		rule = y.shortest[s.Number]
	}
	for i, child := range rule.Right {
		if len(path) > 0 && i == path[0] {
			list = y.deriveWith(list, child, path[1:], last)
		} else {
			list = y.derive(list, child)
		}
	}
	return append(list, step{rule: rule})
}
