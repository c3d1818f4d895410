package check

import (
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/source"
)

// let checks `let (x: t) with guard { ... }`. In the guard, x is the Constraint
// itself. In the block, it only marks the variables that `:=` binds by that name.
func (c *checker) let(e *ast.Let, at destination) *types.Type {
	c.checkDistinct("", len(e.Constraints), func(i int) *ast.Ident { return e.Constraints[i].Name })
	constraints := make([]*Symbol, 0, 8)
	outer := c.enter(source.Span{})
	if e.Guard != nil {
		c.scope = e.Guard.Span()
	}
	for _, field := range e.Constraints {
		class := c.class(field.Type)
		if field.Name.Name != "" {
			sym := c.declare(Constraint, field.Name, e)
			sym.Type, constraints = class, append(constraints, sym)
			c.setLocal(c.name(sym.Name()), sym, class)
		}
	}
	if e.Guard != nil {
		c.conditional = true // it runs only once its names are bound
		if t := c.expr(e.Guard); c.isOutside(t, types.Bool) {
			c.mismatch(e.Guard, "the guard of a `let` must be `true`, but this is `%s`", t)
		}
	}
	c.leave(outer)

	for _, sym := range constraints {
		n := c.names[sym.Name()]
		n.constraint = c.enterConstraint(sym, n.constraint)
	}
	t := c.block(e.Body, at)
	for _, sym := range slices.Backward(constraints) {
		n := c.names[sym.Name()]
		sym.variables, n.constraint = (*n.constraint.bindings)[n.constraint.first:], n.constraint.outer
	}
	return t
}

// An activeConstraint is a constraint in force. It sums up those around it on the same name,
// so that a binding costs the same however deep the lets nest.
type activeConstraint struct {
	constraint *Symbol
	outer      *activeConstraint
	allowed    *types.Type // by all of them
	guarded    bool        // the guard of one of them mentions the name
	bindings   *[]*Symbol  // the variables that were bound under the outermost one
	first      int         // the index in bindings of the first under this one
}

func (c *checker) enterConstraint(constraint *Symbol, outer *activeConstraint) *activeConstraint {
	if outer == nil {
		return &activeConstraint{constraint: constraint, allowed: constraint.Type, guarded: constraint.Used, bindings: new([]*Symbol)}
	}
	constraint.constrainedBy = outer.constraint
	return &activeConstraint{
		constraint: constraint,
		outer:      outer,
		allowed:    c.types.Meet(constraint.Type, outer.allowed),
		guarded:    constraint.Used || outer.guarded,
		bindings:   outer.bindings,
		first:      len(*outer.bindings),
	}
}

// constrain applies the constraints in force to a variable, once its whole pattern has matched.
func (c *checker) constrain(sym *Symbol) {
	n := c.names[sym.Name()]
	active := n.constraint
	*active.bindings = append(*active.bindings, sym)
	sym.Used = sym.Used || active.guarded
	t := c.types.Meet(sym.Type, active.allowed)
	if t == types.Never {
		t = types.Unknown
		for ; active != nil; active = active.outer {
			if class := active.constraint.Type; c.isOutside(sym.Type, class) {
				d := c.mismatch(sym.Decl.(*ast.Bind).Value, "`%s` must be `%s`, but is bound to `%s`", sym.Name(), class, sym.Type)
				d.Span = sym.Ident.Span()
				report.Label(d, active.constraint.Ident, "constrained here")
				break
			}
		}
	}
	if n.local == sym {
		c.narrow(n, t)
	}
}
