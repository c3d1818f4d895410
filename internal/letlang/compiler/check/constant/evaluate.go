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
		if n.Value < 0 { // It is 2⁶³.
			return Negative(rt.Int(n.Value))
		}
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

	name   string // of the constant at hand
	failed bool   // it has an error, or uses one that has; all further values are meaningless
}

// A Value is a constant's value and its size. The size counts bytes as if no part were
// shared, since showing or comparing a value visits each part as often as it occurs.
type Value struct {
	value  rt.Value // while there is a join, only an empty value of the right kind
	size   int
	join   *join   // what is still to be done, or nil
	fields []Value // a named tuple's, in the order of its names
}

// Evaluate computes the constant of that name, whose initialiser is checked. It returns nil after an error.
func (ev *Evaluator) Evaluate(name string, e ast.Expr) *Value {
	ev.name, ev.failed = name, false
	if k := ev.evaluateLazily(e); !ev.failed {
		return &k
	}
	return nil
}

func (ev *Evaluator) evaluate(e ast.Expr) Value {
	k := ev.evaluateLazily(e)
	if ev.failed {
		return Value{}
	}
	return Value{value: k.Complete(), size: k.size, fields: k.fields}
}

// evaluateLazily may leave a last join undone.
func (ev *Evaluator) evaluateLazily(e ast.Expr) Value {
	if ev.failed {
		return Value{}
	}
	switch e := e.(type) {
	case *ast.IntLit, *ast.FloatLit, *ast.BoolLit:
		return Value{value: Literal(ev.File, e)}
	case *ast.StringLit:
		return Value{value: rt.String(e.Value), size: len(e.Value)}
	case *ast.AtomLit:
		return Value{value: rt.Atom(e.Value), size: len(e.Value)}
	case ast.Ref:
		if k := ev.Lookup(e); k != nil {
			return *k
		}
	case *ast.Paren:
		return ev.evaluateLazily(e.X)
	case *ast.Tuple:
		items, size := ev.evaluateItems(e, e.Items)
		return Value{value: rt.Tuple(items...), size: size}
	case *ast.List:
		items, size := ev.evaluateItems(e, e.Items)
		tail := Value{value: rt.Empty()}
		if e.Tail != nil {
			tail = ev.evaluate(e.Tail)
		}
		if (tail.value.IsList() || ev.succeeds(e.Tail, rt.BadTail(tail.value))) && ev.withinLimits(e, size+tail.size, 0) {
			return Value{value: rt.Prepend(tail.value, items...), size: size + tail.size}
		}
	case *ast.NamedTuple:
		return ev.evaluateNamedTuple(e)
	case *ast.Select:
		x := ev.evaluate(e.X)
		if _, failure := rt.Select(x.value, e.Name.Name); ev.succeeds(e, failure) {
			return *x.field(e.Name)
		}
	case *ast.Unary:
		v, failure := rt.Unary(rt.Op(e.Op.String()), ev.evaluate(e.X).value)
		return ev.computed(e, v, failure)
	case *ast.Binary:
		return ev.evaluateBinary(e)
	case *ast.Bad:
	default:
		panic(fmt.Sprintf("constant: no case for %T", e))
	}
	ev.failed = true
	return Value{}
}

// succeeds reports a failure, unless there has been one before. It returns whether all is well.
func (ev *Evaluator) succeeds(at ast.Expr, failure *rt.Exception) bool {
	if failure != nil && !ev.failed {
		kind, detail := failure.Value.Item(0), failure.Value.Item(1)
		ev.Errorf(at, report.CodeConstantThrows, "constant `%s` throws `%s`: %s", ev.name, kind, rt.Display(detail))
		ev.failed = true
	}
	return !ev.failed
}

// withinLimits is like succeeds, for making a value of that size by that much work.
func (ev *Evaluator) withinLimits(at ast.Expr, size, work int) bool {
	switch {
	case ev.failed:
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
	ev.failed = true
	return false
}

func (ev *Evaluator) evaluateItems(container ast.Expr, list []ast.Expr) (items []rt.Value, size int) {
	items = make([]rt.Value, len(list))
	for i, e := range list {
		item := ev.evaluate(e)
		items[i], size = item.value, size+itemSize+item.size
	}
	ev.withinLimits(container, size, 0)
	return items, size
}

func (ev *Evaluator) evaluateNamedTuple(e *ast.NamedTuple) Value {
	fields, values := make([]rt.Field, len(e.Fields)), make([]Value, len(e.Fields))
	k := Value{fields: make([]Value, len(e.Fields))}
	for i, field := range e.Fields {
		values[i] = ev.evaluate(field.Value)
		fields[i] = rt.Field{Name: field.Name.Name, Value: values[i].value}
		k.size += itemSize + len(field.Name.Name) + values[i].size
	}
	k.value = rt.Record(fields...)
	for i, field := range e.Fields {
		*k.field(field.Name) = values[i]
	}
	ev.withinLimits(e, k.size, 0)
	return k
}

func (k Value) field(name *ast.Ident) *Value {
	i, _ := slices.BinarySearch(k.value.Names(), name.Name)
	return &k.fields[i]
}

func (ev *Evaluator) evaluateBinary(e *ast.Binary) Value {
	switch e.Op {
	case ast.Concat, ast.Append:
		return ev.evaluateJoin(e)
	case ast.And, ast.Or:
		k := ev.evaluateTruth(e.Op, e.X)
		if k.value.IsTrue() == (e.Op == ast.And) {
			return ev.evaluateTruth(e.Op, e.Y)
		}
		return k
	}
	x, y := ev.evaluate(e.X), ev.evaluate(e.Y)
	work := max(min(x.size, y.size), bigWeight*(x.value.BigSize()+y.value.BigSize()))
	if e.Op == ast.In || e.Op == ast.NotIn {
		work = y.size
	}
	if !ev.withinLimits(e, 0, work) {
		return Value{}
	}
	v, failure := rt.Binary(rt.Op(e.Op.String()), x.value, y.value)
	return ev.computed(e, v, failure)
}

// computed returns the outcome of an operator that yields a number or a boolean.
func (ev *Evaluator) computed(e ast.Expr, v rt.Value, failure *rt.Exception) Value {
	size := bigWeight * v.BigSize()
	ev.succeeds(e, failure)
	ev.withinLimits(e, size, size)
	return Value{value: v, size: size}
}

func (ev *Evaluator) evaluateTruth(op ast.Op, e ast.Expr) Value {
	k := ev.evaluate(e)
	_, failure := rt.Truth(rt.Op(op.String()), k.value)
	ev.succeeds(e, failure)
	return k
}
