package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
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
	name     string        // of that, or else the construct's keyword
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
		c.lint.checkCases(s.total, s.name, s.types, shapes)
	}
	c.pop(mark)
	return t
}

func (c *checker) clauseArity(clause *ast.Clause, s *subject) {
	needs := fmt.Sprintf("a `%s` clause takes 1", s.name)
	switch {
	case s.of != nil:
		needs = fmt.Sprintf("`%s` takes %s", s.name, report.Count(len(s.types), "argument"))
	case s.orWhole:
		needs += " or 3"
	}
	d := c.Errorf(c.patternsOf(clause), report.CodeArity, "this clause has %s, but %s", report.Count(len(clause.Params), "pattern"), needs)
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
	return report.Between(clause.Start, rest.Start+int32(strings.IndexByte(m.Unit.File.Slice(rest), ')')+1))
}

// unmatchedClause checks a clause whose subject is unknown.
func (c *checker) unmatchedClause(clause *ast.Clause, at destination) *types.Type {
	unknown := slices.Repeat([]*types.Type{types.Unknown}, len(clause.Params))
	return c.clauses([]*ast.Clause{clause}, subject{types: unknown, fixed: true, optional: true}, at)
}

// clause checks a clause that has the right number of patterns. It leaves their
// shapes on the stack.
func (c *checker) clause(clause *ast.Clause, s *subject, cover *coverage, at destination) *types.Type {
	outer := c.enter(clause.Span())
	c.conditional = true // a pattern may not be tried, and a guard that throws just does not fit
	mark, exact := c.pushShapes(clause.Params)
	shapes := c.stack[mark:]
	earlier := c.coveredBy(cover, shapes)
	c.dead = c.dead || earlier != nil

	unmatched := -1
	for i, p := range clause.Params {
		t := c.types.Meet(cover.left[i], shapes[i])
		if t == types.Never {
			t, c.dead, unmatched = types.Unknown, true, i
		} else if s.variable != nil {
			c.narrow(s.variable, t)
		}
		c.suggest.checkFields(p, cover.declared[i])
		c.pattern(p, t, binding{owner: clause, fromConstant: s.fromConstant})
	}
	c.guard(clause.Guard)
	if c.dead && !outer.dead && !s.fixed {
		c.lint.unreachableClause(clause, earlier, unmatched, cover)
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
	never := c.isOutside(c.expr(guard), types.Bool)
	c.leave(outer)
	c.assume(guard, true)
	c.dead = c.dead || never
}

// A coverage is what the clauses of a list, so far, are sure to take.
type coverage struct {
	declared []*types.Type // the subject's
	left     []*types.Type // what of each can reach the next clause
	last     *ast.Clause   // the clause that left nothing, if one did
	more     bool          // another clause follows

	// The clauses that take all of their shapes. A clause is compared with the
	// latest few; of the rest, it can only be found to be an exact repeat.
	recent [8]coveringClause
	count  int
	older  map[*types.Type]*ast.Clause
}

type coveringClause struct {
	clause *ast.Clause
	shapes []*types.Type
}

// coveredBy returns an earlier clause that fits all values of these shapes, or nil.
func (c *checker) coveredBy(cover *coverage, shapes []*types.Type) *ast.Clause {
	if cover.last != nil {
		return cover.last
	}
	for _, earlier := range cover.recent[:min(cover.count, len(cover.recent))] {
		i := 0
		for i < len(shapes) && c.types.Within(shapes[i], earlier.shapes[i]) {
			i++
		}
		if i == len(shapes) {
			return earlier.clause
		}
	}
	if cover.older != nil {
		return cover.older[c.types.Tuple(shapes, false)]
	}
	return nil
}

// cover notes what a clause takes, given that its patterns match all of their shapes.
func (c *checker) cover(cover *coverage, clause *ast.Clause, shapes []*types.Type) {
	if clause.Guard != nil && !c.guardAsShape(clause, shapes) {
		return
	}
	// What is left stays a list of types only if all patterns but one take everything.
	refutable, column := 0, 0
	for i, shape := range shapes {
		if !c.types.Within(cover.left[i], shape) {
			refutable, column = refutable+1, i
		}
	}
	if refutable == 0 {
		cover.last = clause
		return
	}
	if refutable == 1 {
		cover.left[column] = c.types.Subtract(cover.left[column], shapes[column])
	}
	oldest := &cover.recent[cover.count%len(cover.recent)]
	if oldest.clause != nil {
		if cover.older == nil {
			cover.older = map[*types.Type]*ast.Clause{}
		}
		cover.older[c.types.Tuple(oldest.shapes, false)] = oldest.clause
	}
	*oldest = coveringClause{clause, shapes}
	cover.count++
}

// guardAsShape reads `(x) when x is t` as a pattern of shape t, if it is of that form.
func (c *checker) guardAsShape(clause *ast.Clause, shapes []*types.Type) bool {
	test, ok := unparen(clause.Guard).(*ast.Is)
	if !ok {
		return false
	}
	tested := c.localOf(test.X)
	for i, p := range clause.Params {
		if id, ok := p.(*ast.Ident); ok && tested != nil && tested.local.Ident == id {
			shapes[i] = c.TypeOf(test.Type)
			if test.Not {
				shapes[i] = c.types.Not(shapes[i])
			}
			return true
		}
	}
	return false
}
