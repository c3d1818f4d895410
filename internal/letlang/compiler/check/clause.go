package check

import (
	"fmt"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// Each pattern has a shape: the type of the values that it can match. A clause's
// variables get their types from what is left of the subject, cut down to the
// shapes. A clause that is sure to take all of a shape removes it from what is
// left, and a clause for which nothing is left is unreachable.

// A subject is what a list of clauses is matched against.
type subject struct {
	types    []*types.Type // one for each pattern
	of       *Symbol       // the function or effect whose arguments these are; or nil
	keyword  string        // otherwise, the construct
	orWhole  bool          // one pattern may match all the values, as a tuple
	variable *name         // the variable that is matched, if it is one
	fixed    bool          // a constant, so that clauses are unreachable by design
	total    ast.Node      // where to warn of a case that no clause takes; nil if that is no fault

	ofFunction   bool // each clause is judged by itself, as the paths through a function's are
	optional     bool // a path may go through none of the clauses
	fromConstant bool // the types come from a constant's value
}

// clauses checks a list of clauses, and returns the type of their bodies.
func (c *checker) clauses(list []*ast.Clause, s subject, at destination) *types.Type {
	mark := len(c.stack)
	c.stack = append(c.stack, s.types...)
	cover := coverage{declared: s.types, left: c.stack[mark:]}
	t := types.Never
	passed := len(c.lint.passed)
	s.optional = s.optional || len(list) > 1
	for i, clause := range list {
		var body *types.Type
		cover.more = i+1 < len(list)
		switch {
		case len(clause.Params) == len(s.types):
			body = c.clause(clause, &s, &cover, at)
		case len(clause.Params) == 1 && s.orWhole:
			whole := coverage{
				declared: []*types.Type{c.types.Tuple(s.types, false)},
				left:     []*types.Type{c.types.Tuple(cover.left, false)},
				last:     cover.last,
				more:     cover.more,
			}
			body = c.clause(clause, &s, &whole, at)
			cover.last = whole.last
		default:
			c.clauseArity(clause, &s)
			body = c.unmatchedClause(clause, at)
		}
		t = c.types.Join(t, body)
	}
	c.lint.passed = c.lint.passed[:passed]
	shapes := c.stack[mark+len(s.types):]
	if s.total != nil && !c.dead && len(shapes) == len(list)*len(s.types) {
		c.lint.checkCases(s.total, s.name(), s.types, shapes)
	}
	c.pop(mark)
	return t
}

func (s *subject) name() string {
	if s.of != nil {
		return s.of.Name()
	}
	return s.keyword
}

func (c *checker) clauseArity(clause *ast.Clause, s *subject) {
	needs := fmt.Sprintf("a `%s` clause takes 1", s.keyword)
	switch {
	case s.of != nil:
		needs = fmt.Sprintf("`%s` takes %s", s.of.Name(), count(len(s.types), "argument"))
	case s.orWhole:
		needs += " or 3"
	}
	d := c.errorf(c.patternsOf(clause), codeArity, "this clause has %s, but %s", count(len(clause.Params), "pattern"), needs)
	if s.of != nil {
		labelIn(d, s.of, s.of.signature(), "declared here")
	}
	if len(s.types) == 1 && len(clause.Params) > 1 {
		d.Hint = "a pattern for a tuple needs parentheses of its own, as in `((a, b)) -> ...`"
	}
}

// patternsOf returns the extent of a clause's patterns, with their parentheses.
func (m *Module) patternsOf(clause *ast.Clause) ast.Node {
	rest := clause.Span()
	if n := len(clause.Params); n > 0 {
		rest.Start = clause.Params[n-1].Span().End
	}
	return between(clause.Start, rest.Start+int32(strings.IndexByte(m.Unit.File.Slice(rest), ')')+1))
}

// unmatchedClause checks a clause whose subject is unknown.
func (c *checker) unmatchedClause(clause *ast.Clause, at destination) *types.Type {
	outer := c.enter(clause.Span())
	c.conditional = true
	for _, p := range clause.Params {
		c.pattern(p, types.Unknown, binding{owner: clause})
	}
	c.guard(clause.Guard)
	t := c.flow(clause.Body, at)
	c.leave(outer)
	return t
}

// clause checks a clause that has the right number of patterns. It leaves their
// shapes on the stack.
func (c *checker) clause(clause *ast.Clause, s *subject, cover *coverage, at destination) *types.Type {
	outer := c.enter(clause.Span())
	c.conditional = true // a pattern may not be tried, and a guard that throws just does not fit
	mark, exact := c.pushShapes(clause.Params)
	shapes := c.stack[mark:]
	earlier := c.takenBy(cover, shapes)
	c.dead = c.dead || earlier != nil

	misfit := -1
	for i, p := range clause.Params {
		t := c.types.Meet(cover.left[i], shapes[i])
		if t == types.Never {
			t, c.dead, misfit = types.Unknown, true, i
		} else if s.variable != nil {
			c.narrow(s.variable, t)
		}
		c.lint.checkFields(p, cover.declared[i])
		c.pattern(p, t, binding{owner: clause, fromConstant: s.fromConstant})
	}
	c.guard(clause.Guard)
	if c.dead && !outer.dead && !s.fixed {
		c.lint.unreachableClause(clause, earlier, misfit, cover)
	}
	if exact && cover.more && earlier == nil {
		c.cover(cover, clause, shapes)
	}
	c.conditional = outer.conditional || s.optional
	if s.ofFunction {
		c.conditional, c.mayHaveLeft = false, false
	}
	t := c.flow(clause.Body, at)
	c.leave(outer)
	c.lint.passed = append(c.lint.passed, shapes...)
	if _, isClassTest := unparen(clause.Guard).(*ast.Is); clause.Guard != nil && !isClassTest {
		c.lint.noteTest(clause.Guard) // later clauses get only what failed it
	}
	return t
}

// guard checks a clause's guard, if it has one, and assumes that it holds. One
// that is no boolean does not throw, but never fits.
func (c *checker) guard(guard ast.Expr) {
	if guard == nil {
		return
	}
	outer := c.enter(guard.Span())
	never := c.clashes(c.expr(guard), types.Bool)
	c.leave(outer)
	c.assume(guard, true)
	c.dead = c.dead || never
}
