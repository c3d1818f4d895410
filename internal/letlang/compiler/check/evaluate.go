package check

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
	"github.com/letlang-go/letc/source"
)

// Constants are computed by the runtime's own operators, so the results are the
// same as a program's. What is added here is the limits.
const (
	maxConstantSize = source.MaxSize
	maxConstantWork = 4 * maxConstantSize // bytes made or compared, for a whole program
	itemSize        = 16                  // what an item adds to its container, beside its own size
	bigWeight       = 128                 // what a byte of a large int counts as, since it is slow to compute and to show
)

// LiteralValue returns the value of an [ast.Literal] or an [ast.Negative].
func (m *Module) LiteralValue(n ast.Node) rt.Value {
	switch n := n.(type) {
	case *ast.IntLit:
		return rt.Int(n.Value)
	case *ast.FloatLit:
		if n.Value >= 1<<53 { // The text may spell an int that no float holds.
			if v, ok := rt.ParseNumber(strings.ReplaceAll(m.Unit.File.Slice(n.Span()), "_", "")); ok {
				return v
			}
		}
		return rt.Number(n.Value)
	case *ast.Negative:
		return negative(m.LiteralValue(n.Number))
	case *ast.StringLit:
		return rt.String(n.Value)
	case *ast.AtomLit:
		return rt.Atom(n.Value)
	case *ast.BoolLit:
		return rt.Bool(n.Value)
	}
	panic(noCase(n))
}

// RuntimeOp returns the runtime's operator for one of the tree's.
func RuntimeOp(op ast.Op) rt.Op { return rt.Op(op.String()) }

func negative(number rt.Value) rt.Value {
	v, _ := rt.Unary("-", number) // which no number fails
	return v
}

// An evaluator computes a module's constants.
type evaluator struct {
	*Module
	*reporter
	owner *Symbol // the constant at hand
}

// A constant is a value and its size.
type constant struct {
	value rt.Value // while there is a join, only an empty value of the right kind
	join  *join    // what is still to be done, or nil
	footprint
}

// A footprint counts a value's bytes as if no part were shared, since showing or
// comparing it visits each part as often as it occurs.
type footprint struct {
	size   int
	fields *[]footprint // a named tuple's, in the order of its names
}

// evaluate computes a checked initialiser. It yields false after an error, here
// or in a constant that e uses.
func (ev *evaluator) evaluate(e ast.Expr) (constant, bool) {
	k, ok := ev.outline(e)
	return constant{value: k.complete(), footprint: k.footprint}, ok
}

// outline is like evaluate, but may leave a last join undone.
func (ev *evaluator) outline(e ast.Expr) (constant, bool) {
	switch e := e.(type) {
	case *ast.IntLit, *ast.FloatLit, *ast.BoolLit:
		return constant{value: ev.LiteralValue(e)}, true
	case *ast.StringLit:
		return sized(rt.String(e.Value), len(e.Value)), true
	case *ast.AtomLit:
		return sized(rt.Atom(e.Value), len(e.Value)), true
	case ast.Ref:
		if sym := ev.peek(e); sym != nil && sym.constant != nil {
			return *sym.constant, true
		}
	case *ast.Paren:
		return ev.outline(e.X)
	case *ast.Tuple:
		if items, size, ok := ev.evaluateItems(e, e.Items); ok {
			return sized(rt.Tuple(items...), size), true
		}
	case *ast.List:
		return ev.evaluateList(e)
	case *ast.NamedTuple:
		return ev.evaluateNamedTuple(e)
	case *ast.Select:
		return ev.evaluateSelect(e)
	case *ast.Unary:
		if x, ok := ev.evaluate(e.X); ok {
			v, failure := rt.Unary(RuntimeOp(e.Op), x.value)
			return ev.computed(e, v, failure)
		}
	case *ast.Binary:
		return ev.evaluateBinary(e)
	case *ast.Bad:
	default:
		panic(noCase(e))
	}
	return constant{}, false
}

func sized(v rt.Value, size int) constant {
	return constant{value: v, footprint: footprint{size: size}}
}

// succeeds reports whether there is no failure, and otherwise reports it.
func (ev *evaluator) succeeds(at ast.Expr, failure *rt.Exception) bool {
	if failure != nil {
		kind, detail := failure.Value.Item(0), failure.Value.Item(1)
		ev.errorf(at, codeConstantThrows, "constant `%s` throws `%s`: %s", ev.owner.Name(), kind, rt.Display(detail))
	}
	return failure == nil
}

// affords reports whether a value of that size may be made, by that much work,
// and otherwise reports the limit.
func (ev *evaluator) affords(at ast.Expr, size, work int) bool {
	budget := &ev.program.constantBudget
	switch {
	case size > maxConstantSize:
		ev.errorf(at, codeLimit, "constant `%s` is larger than %d MiB", ev.owner.Name(), maxConstantSize>>20)
	case *budget < 0: // reported already
	case work > *budget:
		ev.errorf(at, codeLimit, "computing the program's constants takes more than %d MiB in all", maxConstantWork>>20)
		if !ev.Broken {
			*budget = -1
		}
	default:
		*budget -= work
		return true
	}
	return false
}

func (ev *evaluator) evaluateItems(container ast.Expr, list []ast.Expr) (items []rt.Value, size int, ok bool) {
	items = make([]rt.Value, len(list))
	for i, e := range list {
		item, ok := ev.evaluate(e)
		if !ok {
			return nil, 0, false
		}
		items[i], size = item.value, size+itemSize+item.size
	}
	return items, size, ev.affords(container, size, 0)
}

func (ev *evaluator) evaluateList(e *ast.List) (constant, bool) {
	items, size, ok := ev.evaluateItems(e, e.Items)
	tail := constant{value: rt.Empty()}
	if ok && e.Tail != nil {
		tail, ok = ev.evaluate(e.Tail)
		if ok && !tail.value.IsList() {
			ok = ev.succeeds(e.Tail, rt.BadTail(tail.value))
		}
	}
	if !ok || !ev.affords(e, size+tail.size, 0) {
		return constant{}, false
	}
	return sized(rt.Prepend(tail.value, items...), size+tail.size), true
}

func (ev *evaluator) evaluateNamedTuple(e *ast.NamedTuple) (constant, bool) {
	fields, prints := make([]rt.Field, len(e.Fields)), make([]footprint, len(e.Fields))
	size := 0
	for i, field := range e.Fields {
		k, ok := ev.evaluate(field.Value)
		if !ok {
			return constant{}, false
		}
		fields[i], prints[i] = rt.Field{Name: field.Name.Name, Value: k.value}, k.footprint
		size += itemSize + len(field.Name.Name) + k.size
	}
	record, sorted := rt.Record(fields...), make([]footprint, len(fields))
	for i, field := range e.Fields {
		sorted[fieldIndex(record, field.Name)] = prints[i]
	}
	return constant{value: record, footprint: footprint{size, &sorted}}, ev.affords(e, size, 0)
}

func fieldIndex(record rt.Value, name *ast.Ident) int {
	i, _ := slices.BinarySearch(record.Names(), name.Name)
	return i
}

func (ev *evaluator) evaluateSelect(e *ast.Select) (constant, bool) {
	x, ok := ev.evaluate(e.X)
	if !ok {
		return constant{}, false
	}
	v, failure := rt.Select(x.value, e.Name.Name)
	if !ev.succeeds(e, failure) {
		return constant{}, false
	}
	return constant{value: v, footprint: (*x.fields)[fieldIndex(x.value, e.Name)]}, true
}

func (ev *evaluator) evaluateBinary(e *ast.Binary) (constant, bool) {
	switch e.Op {
	case ast.Concat:
		return ev.evaluateConcat(e)
	case ast.Append:
		return ev.evaluateAppend(e)
	case ast.And, ast.Or:
		k, ok := ev.evaluateTruth(e.Op, e.X)
		if ok && k.value.IsTrue() == (e.Op == ast.And) {
			return ev.evaluateTruth(e.Op, e.Y)
		}
		return k, ok
	}
	x, ok := ev.evaluate(e.X)
	if !ok {
		return constant{}, false
	}
	y, ok := ev.evaluate(e.Y)
	work := max(min(x.size, y.size), bigWeight*(x.value.BigSize()+y.value.BigSize()))
	if e.Op == ast.In || e.Op == ast.NotIn {
		work = y.size
	}
	if !ok || !ev.affords(e, 0, work) {
		return constant{}, false
	}
	v, failure := rt.Binary(RuntimeOp(e.Op), x.value, y.value)
	return ev.computed(e, v, failure)
}

// computed returns the outcome of an operator that yields a number or a boolean.
func (ev *evaluator) computed(e ast.Expr, v rt.Value, failure *rt.Exception) (constant, bool) {
	size := bigWeight * v.BigSize()
	return sized(v, size), ev.succeeds(e, failure) && ev.affords(e, size, size)
}

func (ev *evaluator) evaluateTruth(op ast.Op, e ast.Expr) (constant, bool) {
	k, ok := ev.evaluate(e)
	if ok {
		_, failure := rt.Truth(RuntimeOp(op), k.value)
		ok = ev.succeeds(e, failure)
	}
	return k, ok
}
