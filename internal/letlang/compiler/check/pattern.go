package check

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// shape returns a type that holds every value that p can match, and whether p
// matches all of that type.
func (c *checker) shape(p ast.Pattern) (t *types.Type, exact bool) {
	switch p := p.(type) {
	case *ast.Ident, *ast.Wildcard:
		return types.Term, true
	case *ast.EvalPattern, *ast.Bad:
		return types.Term, false
	case *ast.ParenPattern:
		return c.shape(p.X)
	case *ast.TuplePattern:
		mark, exact := c.pushShapes(p.Items)
		return c.types.Tuple(c.pop(mark), p.Rest != nil), exact
	case *ast.ListPattern:
		return c.listShape(p)
	case *ast.NamedTuplePattern:
		fields, exact := make([]types.Field, 0, 8), true
		for _, field := range p.Fields {
			shape, isExact := c.shape(field.Pattern)
			fields, exact = append(fields, types.Field{Name: field.Name.Name, Type: shape}), exact && isExact
		}
		return c.types.Record(fields, p.Rest != nil), exact
	}
	return c.literalType(p), true
}

// pushShapes puts the shapes of a list on the stack, and returns where they start.
func (c *checker) pushShapes(list []ast.Pattern) (mark int, exact bool) {
	mark, exact = len(c.stack), true
	for _, p := range list {
		shape, isExact := c.shape(p)
		c.push(shape)
		exact = exact && isExact
	}
	return mark, exact
}

func (c *checker) listShape(p *ast.ListPattern) (*types.Type, bool) {
	const longest = 32
	t, exactTail := types.EmptyList, true
	switch {
	case len(p.Items) > longest:
		t, exactTail = types.AnyList, false
	case p.Rest != nil:
		t = types.AnyList
	case p.Tail != nil:
		t, exactTail = c.shape(p.Tail)
		t = c.types.Meet(t, types.AnyList)
	}
	mark, exact := c.pushShapes(p.Items[:min(len(p.Items), longest)])
	return prepend(c.types, c.pop(mark), t), exact && exactTail
}

// A binding says where the variables of a pattern get their values.
type binding struct {
	owner        ast.Node // a clause or a `:=`
	fromConstant bool     // the type of the value comes from a constant
	position     position
}

// A position says which part of a matched value a variable holds.
type position uint8

const (
	whole position = iota
	inner          // an item or a field
	listTail
)

func (b binding) at(p position) binding {
	b.position = p
	return b
}

// pattern declares the variables of p, which has matched a value of type t.
func (c *checker) pattern(p ast.Pattern, t *types.Type, b binding) {
	if t == types.Never {
		t = types.Unknown
	}
	switch p := p.(type) {
	case *ast.Ident:
		c.declareVariable(p, t, b)
		return
	case *ast.Wildcard:
	case *ast.EvalPattern:
		c.operand(p.X)
	case *ast.ParenPattern:
		c.pattern(p.X, t, b)
	case *ast.TuplePattern:
		for i, item := range p.Items {
			c.pattern(item, c.types.ItemOf(t, i), b.at(inner))
		}
	case *ast.ListPattern:
		rest := t
		for _, item := range p.Items {
			c.pattern(item, c.types.HeadOf(rest), b.at(inner))
			rest = c.types.TailOf(rest)
		}
		if p.Tail != nil {
			c.pattern(p.Tail, rest, b.at(listTail))
		}
	case *ast.NamedTuplePattern:
		c.checkDistinct("field ", len(p.Fields), func(i int) *ast.Ident { return p.Fields[i].Name })
		for _, field := range p.Fields {
			c.pattern(field.Pattern, c.record(field.Name.Start, c.types.FieldOf(t, field.Name.Name)), b.at(inner))
		}
	default:
		c.literal(p)
		return
	}
	c.record(p.Span().Start, t)
}

func (c *checker) declareVariable(id *ast.Ident, t *types.Type, b binding) {
	if id.Name == "" {
		return
	}
	sym, n := c.declare(Variable, id, b.owner), c.name(id.Name)
	sym.Type, sym.position, sym.fromConstant = t, b.position, b.fromConstant
	c.setLocal(n, sym, t)
	if _, isBind := b.owner.(*ast.Bind); isBind && n.constraint != nil {
		sym.constrainedBy = n.constraint.constraint
		c.constrained = append(c.constrained, sym)
	}
}

func (c *checker) bind(e *ast.Bind) *types.Type {
	value := c.expr(e.Value)
	shape, _ := c.shape(e.Pattern)
	t := c.types.Meet(value, shape)
	if t == types.Never {
		if c.isOutside(value, shape) {
			d := c.mismatch(e.Value, "this pattern cannot match `%s`", value)
			d.Span = e.Pattern.Span()
			report.Label(d, e.Value, "the value that it is given")
		}
		if value != types.Never {
			t = types.Unknown
		}
	}
	if shape != types.Term && t != value {
		c.lint.noteTest(e.Value)
	}
	c.suggest.checkFields(e.Pattern, value)
	mark := len(c.constrained)
	c.pattern(e.Pattern, t, binding{owner: e, fromConstant: c.dependsOnConstant(e.Value)})
	for _, sym := range c.constrained[mark:] {
		c.constrain(sym)
	}
	c.constrained = c.constrained[:mark]
	return t
}
