package conflict

import (
	"slices"

	"github.com/letlang-go/letc/internal/yacc/bitset"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// A step is a move of the parser: it pushes a symbol, or reduces a rule. A list
// of steps is a derivation in post-order.
type step struct {
	symbol   *grammar.Symbol // nil for a reduction
	rule     *grammar.Rule
	state    int  // where the move is made, if that is known
	isOrigin bool // it reduces the rule of an item in conflict
}

// A reading is a partial derivation through one of the two items in conflict. It
// is built from the inside out, and has got as far as an item of an enclosing rule.
type reading struct {
	item                    // the outermost so far
	after   *trail          // the steps from the conflict on
	pending []step          // the rest of the rules so far, whose nonterminals may still be expanded
	next    bitset.Set      // the tokens that may come first in pending
	token   *grammar.Symbol // the first after the conflict; nil until that has come
}

// A trail is a linked list of steps, the latest first. Readings share its tail.
type trail struct {
	step
	earlier *trail
	length  int // the fewest tokens that they all stand for
}

func (a *analysis) extend(t *trail, s step) *trail {
	return &trail{s, t, t.tokens() + a.Length(s.symbol)}
}

func (t *trail) tokens() int {
	if t == nil {
		return 0
	}
	return t.length
}

// steps returns the steps, the latest first.
func (t *trail) steps() []step {
	var steps []step
	for ; t != nil; t = t.earlier {
		steps = append(steps, t.step)
	}
	return steps
}

// finish returns the steps that take an item from a state to its reduction, or
// nil if precedence or a guard has taken one of the shifts away.
func (a *analysis) finish(state int, it item) []step {
	steps := make([]step, 0, len(it.Rule.Right)-it.Dot+1)
	for ; it.Next() != nil; it.Dot++ {
		next, ok := a.advance(state, it)
		if !ok {
			return nil
		}
		steps = append(steps, step{symbol: it.Next(), state: state})
		state = next
	}
	return append(steps, step{rule: it.Rule, state: state})
}

// take makes a reading's first pending step, and reports whether precedence
// allows it. A nonterminal that may be empty is taken to be so.
func (a *analysis) take(r *reading) bool {
	s := r.pending[0]
	r.after, r.pending = a.extend(r.after, s), r.pending[1:]
	if s.symbol == nil {
		if tokens := a.forbidden[reduction{s.state, s.rule}]; tokens != nil {
			r.next = r.next.Without(tokens)
		}
		return !r.next.IsEmpty()
	}
	if a.Length(s.symbol) == 0 {
		return true
	}
	allowed := a.canStart(r.next, s.symbol)
	if r.token == nil {
		r.token = s.symbol
	}
	r.next = a.anyToken
	return allowed
}

// expand returns a reading with a rule in place of its first pending step, if
// the next token could then come.
func (a *analysis) expand(r reading, rule *grammar.Rule, next bitset.Set) (reading, bool) {
	if !a.canStart(next, rule.Right...) && a.Length(rule.Right...) > 0 {
		return r, false
	}
	steps := a.finish(r.pending[0].state, item{Rule: rule})
	r.pending = slices.Concat(steps, r.pending[1:])
	starts, mayBeEmpty := a.opening(r.pending, next)
	return r, steps != nil && (starts || mayBeEmpty)
}

// opening reports whether the steps can start with one of the tokens, and if
// not, whether they can derive the empty text.
func (a *analysis) opening(steps []step, tokens bitset.Set) (starts, mayBeEmpty bool) {
	for _, s := range steps {
		if s.symbol != nil && a.canStart(tokens, s.symbol) {
			return true, false
		}
		if a.Length(s.symbol) > 0 {
			return false, false
		}
	}
	return false, true
}
