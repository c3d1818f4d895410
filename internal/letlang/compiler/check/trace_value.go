package check

import (
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// The tracer holds a known value as the type that has no other, so that a value
// can be known in part. It computes with the runtime's own operators.

// maxTracedSize is the size in bytes of the largest constant that is followed.
const maxTracedSize = 16 << 10

func (t *tracer) typeOfConstant(sym *Symbol) *types.Type {
	if sym.constant == nil || sym.constant.size > maxTracedSize {
		return sym.Type
	}
	return t.typeOfValue(sym.constant.complete())
}

// typeOfValue returns a narrow type for a value that a constant can have.
func (t *tracer) typeOfValue(v rt.Value) *types.Type {
	switch v.Kind() {
	case rt.AtomKind:
		return t.types.AtomConst(v.Text())
	case rt.TupleKind:
		return t.types.Tuple(t.typesOfValues(v.Items()), false)
	case rt.RecordKind:
		var fields []types.Field
		for _, name := range v.Names() {
			fields = append(fields, types.Field{Name: name, Type: t.typeOfValue(v.Field(name))})
		}
		return t.types.Record(fields, false)
	case rt.ListKind:
		return prepend(t.types, t.typesOfValues(slices.Collect(v.All())), types.EmptyList)
	}
	return scalarType(t.types, v, types.String)
}

func (t *tracer) typesOfValues(values []rt.Value) []*types.Type {
	all := make([]*types.Type, len(values))
	for i, v := range values {
		all[i] = t.typeOfValue(v)
	}
	return all
}

// onlyValue returns the value of a type that plainly has just one.
func onlyValue(t *types.Type) (v rt.Value, ok bool) {
	switch kind := t.Kind(); {
	case t.Size() > maxTracedSize/4: // as a generic class can double at each step
	case kind == types.KindBoolConst:
		return rt.Bool(t == types.True), true
	case kind == types.KindNumberConst:
		return t.Number(), true
	case kind == types.KindStringConst:
		return rt.String(t.Text()), true
	case kind == types.KindAtomConst:
		return rt.Atom(t.Text()), true
	case t == types.EmptyList:
		return rt.Empty(), true
	case kind == types.KindCons:
		if parts, ok := onlyValues(t.Parts()); ok {
			return rt.Cons(parts[0], parts[1]), true
		}
	case kind == types.KindTuple && !t.Open():
		if items, ok := onlyValues(t.Parts()); ok {
			return rt.Tuple(items...), true
		}
	case kind == types.KindRecord && !t.Open():
		var fields []rt.Field
		for _, field := range t.Fields() {
			value, ok := onlyValue(field.Type)
			if !ok {
				return rt.Value{}, false
			}
			fields = append(fields, rt.Field{Name: field.Name, Value: value})
		}
		return rt.Record(fields...), true
	}
	return rt.Value{}, false
}

func onlyValues(list []*types.Type) (values []rt.Value, ok bool) {
	for _, t := range list {
		v, ok := onlyValue(t)
		if !ok {
			return nil, false
		}
		values = append(values, v)
	}
	return values, true
}

func (t *tracer) namedTuple(e *ast.NamedTuple) (all fact) {
	var fields []types.Field
	for _, field := range e.Fields {
		value := t.expr(field.Value)
		fields, all = append(fields, types.Field{Name: field.Name.Name, Type: value.typ}), all.with(value)
	}
	return all.as(t.types.Limit(t.types.Record(fields, false)))
}

func (t *tracer) list(e *ast.List) fact {
	items, all := t.exprs(e.Items)
	tail := fact{typ: types.EmptyList}
	if e.Tail != nil {
		tail = t.expr(e.Tail)
	}
	return all.with(tail).as(t.types.Limit(prepend(t.types, items, t.types.Meet(tail.typ, types.AnyList))))
}

func (t *tracer) unary(e *ast.Unary) fact {
	x := t.expr(e.X)
	if x.typ == types.Never {
		return x
	}
	if operand, ok := onlyValue(x.typ); ok {
		v, failure := rt.Unary(RuntimeOp(e.Op), operand)
		if failure == nil {
			return x.as(t.typeOfValue(v))
		}
		return x.as(t.afterFailure(e))
	}
	return x.as(t.TypeOf(e))
}

func (t *tracer) binary(e *ast.Binary) fact {
	if isLogical(e) {
		return t.logical(e)
	}
	x, y := t.expr(e.X), t.expr(e.Y)
	result := x.with(y).as(t.operate(e, x.typ, y.typ))
	if result.origin != written && !isComparison(e) {
		result.named = false // its type comes from the operator
	}
	return result
}

func (t *tracer) operate(e *ast.Binary, x, y *types.Type) *types.Type {
	if x == types.Never || y == types.Never {
		return types.Never
	}
	if operands, ok := onlyValues([]*types.Type{x, y}); ok {
		v, failure := rt.Binary(RuntimeOp(e.Op), operands[0], operands[1])
		if failure == nil {
			return t.types.Limit(t.typeOfValue(v))
		}
		return t.afterFailure(e)
	}
	switch e.Op {
	case ast.Equal, ast.NotEqual:
		return negatedIf(e.Op == ast.NotEqual, t.equal(x, y))
	case ast.In, ast.NotIn:
		if t.types.Disjoint(x, t.types.ElemOf(y)) {
			return types.BoolConst(e.Op == ast.NotIn)
		}
	}
	return t.TypeOf(e)
}

// afterFailure returns the type to go on with when an operator is sure to throw.
// That decides a guard. Elsewhere it is a mistake, which must not shut off the next.
func (t *tracer) afterFailure(e ast.Expr) *types.Type {
	if t.inGuard {
		return types.Never
	}
	return t.TypeOf(e)
}
