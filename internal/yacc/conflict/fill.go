package conflict

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// An example is two whole derivations that part at a conflict.
type example struct {
	state   int
	token   *grammar.Symbol
	origins [2]item
	steps   [2][]step
	before  [2]int        // the number of steps that come before the conflict
	gaps    [2][]flat.Gap // by leaf: those that the guards allow before it
}

// A hole is a nonterminal that a search did not expand.
type hole struct {
	index int // among the symbols of its reading
	side  int // 0 also for one that both readings have
}

// A filling turns a pair of readings into inputs. A hole gets its shortest
// derivation unless choices has another.
type filling struct {
	*analysis
	outlines [2][]step
	before   int // the number of symbols before the conflict
	unified  bool
	choices  map[hole][]step
}

// fill derives an input for each nonterminal of a whole pair, so that precedence and
// the guards allow every move of both readings. It starts with the shortest, and while a
// move is forbidden, tries others for the nonterminals beside that move.
// It returns nil if none will do.
func (a *analysis) fill(p *pair, unified bool) *example {
	before := p.before.steps()
	f := filling{analysis: a, before: len(before), unified: unified, choices: map[hole][]step{}}
	for side, r := range p.readings {
		after := r.after.steps()
		if p.meeting != nil {
			after = append(after, p.meeting.after[side].steps()...)
		}
		slices.Reverse(after)
		f.outlines[side] = slices.Concat(before, after)
	}
	for side := range f.outlines {
		for failure := f.firstFailure(side); failure >= 0; failure = f.firstFailure(side) {
			if !f.refill(side, failure) {
				return nil
			}
		}
	}
	e := &example{state: p.clash.state, token: p.readings[0].token, origins: p.clash.items}
	for side := range e.steps {
		var owners []int
		e.steps[side], owners = f.stepsOf(side)
		e.before[side] = slices.Index(owners, f.before)
	}
	for side := range e.gaps {
		e.gaps[side], _ = f.sharedGaps(side)
	}
	return e
}

func (f *filling) hole(side, index int) hole {
	if f.unified || index < f.before {
		side = 0
	}
	return hole{index, side}
}

// stepsOf returns a reading's steps with its holes filled, and for each step, the
// number of the outline's symbols that come before it.
func (f *filling) stepsOf(side int) (steps []step, owners []int) {
	index := 0
	for _, s := range f.outlines[side] {
		switch choice := f.choices[f.hole(side, index)]; {
		case s.symbol == nil:
			steps = append(steps, s)
		case choice != nil:
			steps = append(steps, choice...)
		default:
			steps = f.derive(steps, s.symbol)
		}
		for len(owners) < len(steps) {
			owners = append(owners, index)
		}
		if s.symbol != nil {
			index++
		}
	}
	return steps, owners
}

// firstFailure returns the number of symbols before a reading's first forbidden move, or -1.
func (f *filling) firstFailure(side int) int {
	steps, owners := f.stepsOf(side)
	gaps, passed := checkGuards(steps, nil)
	if side == 1 && f.hasGuards {
		gaps, passed = f.sharedGaps(side)
	}
	if made := min(passed, f.allowed(steps, gaps)); made < len(steps) {
		return owners[made]
	}
	return -1
}

// sharedGaps is like checkGuards for one reading, where the input that it shares
// with the other must pass that one's guards too.
func (f *filling) sharedGaps(side int) (gaps []flat.Gap, passed int) {
	other, owners := f.stepsOf(1 - side)
	gaps, _ = checkGuards(other, nil)
	if !f.unified {
		gaps = gaps[:countLeaves(other[:slices.Index(owners, f.before)])+1]
	}
	steps, _ := f.stepsOf(side)
	return checkGuards(steps, gaps)
}

func countLeaves(steps []step) (leaves int) {
	for _, s := range steps {
		if s.symbol != nil {
			leaves++
		}
	}
	return leaves
}

// checkGuards returns the gaps that a derivation's guards allow before each leaf,
// within some known ones, and the number of steps before the first leaf that they forbid.
func checkGuards(steps []step, known []flat.Gap) (gaps []flat.Gap, passed int) {
	var leaves []int // indexes of steps
	for i, s := range steps {
		if s.symbol != nil {
			leaves, gaps = append(leaves, i), append(gaps, flat.AnyGap)
		}
	}
	copy(gaps, known)
	gaps[0] &= flat.LineEnd
	bounds := []int{0} // the leaves before each symbol on the stack, and then all so far
	for _, s := range steps {
		read := bounds[len(bounds)-1]
		if s.symbol != nil {
			bounds = append(bounds, read+1)
			continue
		}
		first := len(bounds) - 1 - len(s.rule.Right)
		for _, guard := range s.rule.Guards {
			leaf := bounds[first+guard.Before]
			gaps[leaf] &= guard.Gaps
			if slices.Contains(guard.Not, steps[leaves[leaf]].symbol) {
				gaps[leaf] = 0
			}
		}
		bounds = append(bounds[:first+1], read)
	}
	if leaf := slices.Index(gaps, 0); leaf >= 0 {
		return gaps, leaves[leaf]
	}
	return gaps, len(steps)
}

// plainestGap returns the one of some gaps that an example shows.
func plainestGap(gaps flat.Gap) flat.Gap {
	for _, gap := range []flat.Gap{flat.Spaced, flat.Touching} {
		if gaps&gap != 0 {
			return gap
		}
	}
	return flat.LineEnd
}

// refill changes one hole near a failure, so that the reading gets further. The
// first reading, once it is done, must stay so.
func (f *filling) refill(side, failure int) bool {
	holes := slices.DeleteFunc(slices.Clone(f.outlines[side]), func(s step) bool { return s.symbol == nil })
	for index := max(failure-1, 0); index <= min(failure+1, len(holes)-1); index++ {
		if holes[index].symbol.IsToken {
			continue
		}
		h := f.hole(side, index)
		old := f.choices[h]
		for _, variant := range f.variantsOf(holes[index].symbol) {
			f.choices[h] = variant
			now := f.firstFailure(side)
			if (now < 0 || now > failure) && (side == 0 || f.firstFailure(0) < 0) {
				return true
			}
		}
		f.choices[h] = old
	}
	return false
}

// allowed returns how many steps of a derivation precedence allows. It checks a
// given derivation, with the move that loses a conflict, so no parser can do it.
func (a *analysis) allowed(steps []step, gaps []flat.Gap) int {
	stack, read := []int{0}, 0
	for i, s := range steps {
		if s.symbol != nil && isEnd(s.symbol) {
			break
		}
		// A nonterminal that is shown by name hides the next token.
		next := steps[i+slices.IndexFunc(steps[i:], func(s step) bool { return s.symbol != nil })].symbol
		top := &stack[len(stack)-1]
		if next.IsToken {
			*top = a.variantFor(*top, next.Number, plainestGap(gaps[read]))
		} else if a.States[*top].Variants != nil {
			return len(steps)
		}
		pushed := s.symbol
		if pushed != nil {
			read++
		} else if next.IsToken && !a.mayReduce(reduction{*top, s.rule}, next) {
			return i
		} else {
			stack, pushed = stack[:len(stack)-len(s.rule.Right)], s.rule.Left
		}
		state, ok := a.Next(stack[len(stack)-1], pushed)
		if !ok {
			return i
		}
		stack = append(stack, state)
	}
	return len(steps)
}

// mayReduce reports whether precedence leaves a reduction open on a token.
func (a *analysis) mayReduce(r reduction, token *grammar.Symbol) bool {
	if tokens := a.forbidden[r]; tokens != nil && tokens.Has(token.Number) {
		return false
	}
	return a.Action(r.state, token.Number).Kind != automaton.Fail
}
