package constant

import (
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// A join is `<>` or `++` on constants, put off until its value is needed. It
// cannot fail, and its size is known. So a constant that doubles its way past the
// limit is refused before any of the steps has been made.
type join struct {
	parts []Value // all strings or all lists; nil once value is set
	value rt.Value
}

// smallJoin is the number of bytes that are copied rather than put off. With
// maxWork, it bounds how deep joins can wait for each other.
const smallJoin = 64 << 10

// Deferred reports whether k is a long string or list that is yet to be put together.
func (k Value) Deferred() bool { return k.join != nil }

// Complete returns k's value.
func (k Value) Complete() rt.Value {
	if k.join == nil {
		return k.value
	}
	if k.join.parts != nil {
		k.join.value, k.join.parts = joinAll(k.join.parts), nil
	}
	return k.join.value
}

func joinAll(parts []Value) rt.Value {
	values := make([]rt.Value, len(parts))
	for i, part := range parts {
		values[i] = part.Complete()
	}
	joined := values[len(values)-1]
	if joined.IsString() {
		return rt.Concat(values...)
	}
	for _, list := range slices.Backward(values[:len(values)-1]) {
		joined = rt.Append(list, joined)
	}
	return joined
}

// chain returns the operands of `a op b op c`, which are joined all at once, as
// a step at a time would take quadratic time.
func chain(e *ast.Binary) []ast.Expr {
	operands := []ast.Expr{e.Y}
	for link, ok := e.X.(*ast.Binary); ok && link.Op == e.Op; link, ok = e.X.(*ast.Binary) {
		e, operands = link, append(operands, link.Y)
	}
	operands = append(operands, e.X)
	slices.Reverse(operands)
	return operands
}

// evaluateJoin computes a chain of `<>` or of `++`.
func (ev *Evaluator) evaluateJoin(e *ast.Binary) Value {
	var parts []Value
	size := 0
	for _, operand := range chain(e) {
		k := ev.evaluateLazily(operand)
		switch {
		case !ev.withinLimits(e, size, 0):
			return Value{}
		case e.Op == ast.Concat && !k.value.IsString():
			text, whole := rt.Source(k.Complete(), maxSize-size)
			k = Value{value: rt.String(text), size: len(text)}
			if !whole {
				k.size = maxSize + 1
			}
			ev.withinLimits(e, k.size, len(text))
		case e.Op == ast.Append && !k.value.IsList():
			_, failure := rt.Binary(rt.Op(e.Op.String()), rt.Empty(), k.Complete())
			ev.succeeds(operand, failure)
		}
		parts, size = append(parts, k), size+k.size
	}
	empty, copied := rt.String(""), size
	if e.Op == ast.Append {
		empty, copied = rt.Empty(), size-parts[len(parts)-1].size // the last list is shared
	}
	if ev.withinLimits(e, size, copied) && copied <= smallJoin {
		return Value{value: joinAll(parts), size: size}
	}
	return Value{value: empty, size: size, join: &join{parts: parts}}
}
