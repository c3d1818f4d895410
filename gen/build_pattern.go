package gen

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/source"
)

// One token of lookahead cannot tell a pattern from an expression, so the
// grammar reads both as expressions, and a `:=` or a clause converts them.
//
// `_`, `...` and `${x}` are operands for that reason alone. Each is built as a
// Bad, and its span goes on the list of strays. Converting a pattern takes the strays
// within it off that list, and those that are left are errors.

func (b *builder) patternOnly(span source.Span, inner ast.Expr) ast.Expr {
	if inner != nil {
		b.settle(source.Span{Start: span.Start, End: span.Start})
	}
	b.strays = append(b.strays, span)
	return b.slabs.bad.put(b, ast.Bad{Extent: ast.Extent(span), Inner: inner})
}

// restField is the `...` of a named tuple, held as a field with no name.
func (b *builder) restField(dots source.Span) list {
	return b.field(source.Span{Start: dots.Start, End: dots.Start}, b.patternOnly(dots, nil))
}

// settle clears the strays within a pattern, and reports those after it, which
// nothing can convert any more.
func (b *builder) settle(pattern source.Span) {
	first := len(b.strays)
	for first > 0 && b.strays[first-1].Start >= pattern.Start {
		first--
	}
	for _, stray := range b.strays[first:] {
		if stray.Start >= pattern.End {
			b.reportStray(stray)
		}
	}
	b.strays = b.strays[:first]
}

func (b *builder) patterns(items []ast.Expr) []ast.Pattern {
	patterns := b.slabs.patterns.slice(b, len(items))
	for i, item := range items {
		patterns[i] = b.pattern(item)
	}
	return patterns
}

func (b *builder) pattern(x ast.Expr) ast.Pattern {
	switch x := x.(type) {
	case *ast.Ident:
		return x
	case *ast.Bad:
		return b.fromBad(x)
	case *ast.Tuple:
		items, rest := b.openItems(x.Items)
		return b.slabs.tuplePattern.put(b, ast.TuplePattern{Extent: x.Extent, Items: items, Rest: rest})
	case *ast.List:
		if x.Tail != nil {
			return b.slabs.listPattern.put(b, ast.ListPattern{Extent: x.Extent, Items: b.patterns(x.Items), Tail: b.pattern(x.Tail)})
		}
		items, rest := b.openItems(x.Items)
		return b.slabs.listPattern.put(b, ast.ListPattern{Extent: x.Extent, Items: items, Rest: rest})
	case *ast.NamedTuple:
		return b.namedTuplePattern(x)
	case *ast.Paren:
		if rest := b.rest(x.X); rest != nil {
			return b.slabs.tuplePattern.put(b, ast.TuplePattern{Extent: x.Extent, Rest: rest})
		}
		return &ast.ParenPattern{Extent: x.Extent, X: b.pattern(x.X)}
	case *ast.Unary:
		if x.Op == ast.Neg && b.isNumber(x.X) {
			return b.negative(x.Span(), x.X)
		}
	case ast.Literal:
		return x
	}
	b.reportNonPattern(x)
	return &ast.Bad{Extent: ast.Extent(x.Span()), Inner: x}
}

// fromBad converts a pattern-only operand. Any other Bad has its error already.
func (b *builder) fromBad(x *ast.Bad) ast.Pattern {
	switch text := b.slice(x.Span()); {
	case x.Inner != nil:
		return &ast.EvalPattern{Extent: x.Extent, X: x.Inner}
	case text == "_":
		return b.slabs.wildcard.put(b, ast.Wildcard{Extent: x.Extent})
	case text == "...":
		b.invalid(x.Span(), "`...` can only be the last item of a tuple or list", "use `_` to match any one value", nil)
	}
	return x
}

// rest converts x if it is `...`, and returns nil if not.
func (b *builder) rest(x ast.Expr) *ast.Rest {
	if bad, ok := x.(*ast.Bad); ok && b.slice(bad.Span()) == "..." {
		return &ast.Rest{Extent: bad.Extent}
	}
	return nil
}

// openItems converts items of which the last may be `...`.
func (b *builder) openItems(items []ast.Expr) ([]ast.Pattern, *ast.Rest) {
	if last := len(items) - 1; last >= 0 {
		if rest := b.rest(items[last]); rest != nil {
			return b.patterns(items[:last]), rest
		}
	}
	return b.patterns(items), nil
}

func (b *builder) namedTuplePattern(x *ast.NamedTuple) ast.Pattern {
	n := &ast.NamedTuplePattern{Extent: x.Extent, Fields: make([]*ast.FieldPattern, 0, len(x.Fields))}
	for i, field := range x.Fields {
		if i == len(x.Fields)-1 && field.Span() == field.Value.Span() {
			n.Rest = b.rest(field.Value)
			if n.Rest != nil {
				break
			}
		}
		n.Fields = append(n.Fields, &ast.FieldPattern{Extent: field.Extent, Name: field.Name, Pattern: b.pattern(field.Value)})
	}
	return n
}

// isNumber reports whether x is a number, or a literal that has its error already.
func (b *builder) isNumber(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.IntLit, *ast.FloatLit:
		return true
	case *ast.Bad:
		text := b.slice(x.Span())
		return x.Inner == nil && text != "_" && text != "..."
	}
	return false
}
