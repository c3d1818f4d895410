// Package constant computes the values of constants, within limits of size and work.
package constant

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
	"github.com/letlang-go/letc/source"
)

// Constants are computed by the runtime's own operators, so the results are the
// same as a program's. What is added here is the limits.
const (
	maxSize   = source.MaxSize
	maxWork   = 4 * maxSize // bytes made or compared, for a whole program
	itemSize  = 16          // what an item adds to its container, beside its own size
	bigWeight = 128         // what a byte of a large int counts as, since it is slow to compute and to show
)

// Literal returns the value of an [ast.Literal] or an [ast.Negative] in a file.
func Literal(file *source.File, n ast.Node) rt.Value {
	switch n := n.(type) {
	case *ast.IntLit:
		return rt.Int(n.Value)
	case *ast.FloatLit:
		if n.Value >= 1<<53 { // The text may spell an int that no float holds.
			if v, ok := rt.ParseNumber(strings.ReplaceAll(file.Slice(n.Span()), "_", "")); ok {
				return v
			}
		}
		return rt.Number(n.Value)
	case *ast.Negative:
		return Negative(Literal(file, n.Number))
	case *ast.StringLit:
		return rt.String(n.Value)
	case *ast.AtomLit:
		return rt.Atom(n.Value)
	case *ast.BoolLit:
		return rt.Bool(n.Value)
	}
	panic(fmt.Sprintf("constant: no case for %T", n))
}

// Negative returns minus a number.
func Negative(number rt.Value) rt.Value {
	v, _ := rt.Unary("-", number) // which no number fails
	return v
}

// An Evaluator computes a module's constants.
type Evaluator struct {
	*report.Reporter
	File   *source.File
	Lookup func(ast.Ref) *Value // returns nil for a name that is no constant, or has an error
	Spent  *int                 // the bytes that the whole program's constants have made or compared

	name string // of the constant at hand
}

// A Value is a constant's value and its size.
type Value struct {
	value rt.Value // while there is a join, only an empty value of the right kind
	join  *join    // what is still to be done, or nil
	sizes
}

// sizes counts a value's bytes as if no part were shared, since showing or
// comparing it visits each part as often as it occurs.
type sizes struct {
	size   int
	fields *[]sizes // a named tuple's, in the order of its names
}

// evaluate computes a checked initialiser. It yields false after an error, here
// or in a constant that e uses.
func (ev *Evaluator) evaluate(e ast.Expr) (Value, bool) {
	k, ok := ev.evaluateLazily(e)
	return Value{value: k.Complete(), sizes: k.sizes}, ok
}

// Evaluate computes the constant of that name, whose initialiser is checked. It returns nil after an error.
func (ev *Evaluator) Evaluate(name string, e ast.Expr) *Value {
	ev.name = name
	if k, ok := ev.evaluateLazily(e); ok {
		return &k
	}
	return nil
}

// evaluateLazily is like evaluate, but may leave a last join undone.
func (ev *Evaluator) evaluateLazily(e ast.Expr) (Value, bool) {
	switch e := e.(type) {
	case *ast.IntLit, *ast.FloatLit, *ast.BoolLit:
		return Value{value: Literal(ev.File, e)}, true
	case *ast.StringLit:
		return sized(rt.String(e.Value), len(e.Value)), true
	case *ast.AtomLit:
		return sized(rt.Atom(e.Value), len(e.Value)), true
	case ast.Ref:
		if k := ev.Lookup(e); k != nil {
			return *k, true
		}
	case *ast.Paren:
		return ev.evaluateLazily(e.X)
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
			v, failure := rt.Unary(rt.Op(e.Op.String()), x.value)
			return ev.computed(e, v, failure)
		}
	case *ast.Binary:
		return ev.evaluateBinary(e)
	case *ast.Bad:
	default:
		panic(fmt.Sprintf("constant: no case for %T", e))
	}
	return Value{}, false
}

func sized(v rt.Value, size int) Value {
	return Value{value: v, sizes: sizes{size: size}}
}

// succeeds reports whether there is no failure, and otherwise reports it.
func (ev *Evaluator) succeeds(at ast.Expr, failure *rt.Exception) bool {
	if failure != nil {
		kind, detail := failure.Value.Item(0), failure.Value.Item(1)
		ev.Errorf(at, report.CodeConstantThrows, "constant `%s` throws `%s`: %s", ev.name, kind, rt.Display(detail))
	}
	return failure == nil
}

// withinLimits reports whether a value of that size may be made, by that much work,
// and otherwise reports the limit.
func (ev *Evaluator) withinLimits(at ast.Expr, size, work int) bool {
	switch {
	case size > maxSize:
		ev.Errorf(at, report.CodeLimit, "constant `%s` is larger than %d MiB", ev.name, maxSize>>20)
	case *ev.Spent > maxWork: // reported already
	case *ev.Spent+work > maxWork:
		if ev.Kept(ev.Errorf(at, report.CodeLimit, "computing the program's constants takes more than %d MiB in all", maxWork>>20)) {
			*ev.Spent += work
		}
	default:
		*ev.Spent += work
		return true
	}
	return false
}

func (ev *Evaluator) evaluateItems(container ast.Expr, list []ast.Expr) (items []rt.Value, size int, ok bool) {
	items = make([]rt.Value, len(list))
	for i, e := range list {
		item, ok := ev.evaluate(e)
		if !ok {
			return nil, 0, false
		}
		items[i], size = item.value, size+itemSize+item.size
	}
	return items, size, ev.withinLimits(container, size, 0)
}

func (ev *Evaluator) evaluateList(e *ast.List) (Value, bool) {
	items, size, ok := ev.evaluateItems(e, e.Items)
	tail := Value{value: rt.Empty()}
	if ok && e.Tail != nil {
		tail, ok = ev.evaluate(e.Tail)
		if ok && !tail.value.IsList() {
			ok = ev.succeeds(e.Tail, rt.BadTail(tail.value))
		}
	}
	if !ok || !ev.withinLimits(e, size+tail.size, 0) {
		return Value{}, false
	}
	return sized(rt.Prepend(tail.value, items...), size+tail.size), true
}

func (ev *Evaluator) evaluateNamedTuple(e *ast.NamedTuple) (Value, bool) {
	fields, fieldSizes := make([]rt.Field, len(e.Fields)), make([]sizes, len(e.Fields))
	size := 0
	for i, field := range e.Fields {
		k, ok := ev.evaluate(field.Value)
		if !ok {
			return Value{}, false
		}
		fields[i], fieldSizes[i] = rt.Field{Name: field.Name.Name, Value: k.value}, k.sizes
		size += itemSize + len(field.Name.Name) + k.size
	}
	record, sorted := rt.Record(fields...), make([]sizes, len(fields))
	for i, field := range e.Fields {
		sorted[fieldIndex(record, field.Name)] = fieldSizes[i]
	}
	return Value{value: record, sizes: sizes{size, &sorted}}, ev.withinLimits(e, size, 0)
}

func fieldIndex(record rt.Value, name *ast.Ident) int {
	i, _ := slices.BinarySearch(record.Names(), name.Name)
	return i
}

func (ev *Evaluator) evaluateSelect(e *ast.Select) (Value, bool) {
	x, ok := ev.evaluate(e.X)
	if !ok {
		return Value{}, false
	}
	v, failure := rt.Select(x.value, e.Name.Name)
	if !ev.succeeds(e, failure) {
		return Value{}, false
	}
	return Value{value: v, sizes: (*x.fields)[fieldIndex(x.value, e.Name)]}, true
}

func (ev *Evaluator) evaluateBinary(e *ast.Binary) (Value, bool) {
	switch e.Op {
	case ast.Concat, ast.Append:
		return ev.evaluateJoin(e)
	case ast.And, ast.Or:
		k, ok := ev.evaluateTruth(e.Op, e.X)
		if ok && k.value.IsTrue() == (e.Op == ast.And) {
			return ev.evaluateTruth(e.Op, e.Y)
		}
		return k, ok
	}
	x, ok := ev.evaluate(e.X)
	if !ok {
		return Value{}, false
	}
	y, ok := ev.evaluate(e.Y)
	work := max(min(x.size, y.size), bigWeight*(x.value.BigSize()+y.value.BigSize()))
	if e.Op == ast.In || e.Op == ast.NotIn {
		work = y.size
	}
	if !ok || !ev.withinLimits(e, 0, work) {
		return Value{}, false
	}
	v, failure := rt.Binary(rt.Op(e.Op.String()), x.value, y.value)
	return ev.computed(e, v, failure)
}

// computed returns the outcome of an operator that yields a number or a boolean.
func (ev *Evaluator) computed(e ast.Expr, v rt.Value, failure *rt.Exception) (Value, bool) {
	size := bigWeight * v.BigSize()
	return sized(v, size), ev.succeeds(e, failure) && ev.withinLimits(e, size, size)
}

func (ev *Evaluator) evaluateTruth(op ast.Op, e ast.Expr) (Value, bool) {
	k, ok := ev.evaluate(e)
	if ok {
		_, failure := rt.Truth(rt.Op(op.String()), k.value)
		ok = ev.succeeds(e, failure)
	}
	return k, ok
}
