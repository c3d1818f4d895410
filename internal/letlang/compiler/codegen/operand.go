package codegen

import (
	"fmt"
	"go/token"
	"math"
	"slices"
	"strconv"

	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// A rep is the Go type that holds a value.
type rep uint8

const (
	boxed rep = iota
	number
	boolean
	integer // These two are for a machine.
	float
)

var reps = [...]struct {
	holds        *types.Type
	goType, zero string
	// These are formats, which convert a value or the two results of a call.
	box, unbox, boxOutcome, unboxOutcome string
}{
	boxed:   {types.Term, "rt.Value", "rt.Value{}", "%s", "%s", "%s", "%s"},
	number:  {types.Number, "rt.Num", "rt.Num{}", "%s.Value()", "%s.Num()", "rt.FromNumber(%s)", "rt.AsNumber(%s)"},
	boolean: {types.Bool, "bool", "false", "rt.Bool(%s)", "%s.IsTrue()", "rt.FromBool(%s)", "rt.AsBool(%s)"},
	integer: {holds: types.Int, goType: "int64", zero: "0", box: "rt.Int(%s)", unbox: "%s.MachineInt()"},
	float:   {holds: types.Number, box: "rt.Float(%s).Value()", unbox: "%s.MachineFloat()"},
}

// repOf returns the cheapest rep for the values of a type.
func (g *generator) repOf(t *types.Type) rep {
	switch {
	case !g.optimize:
		return boxed
	case g.types.Within(t, types.Number):
		return number
	case g.types.Within(t, types.Bool):
		return boolean
	}
	return boxed
}

// An operand is a Go expression that has no effect and cannot fail. It reads only
// variables that do not change, so it may be evaluated late, or never. One with a binary
// operator has parentheses, which gofmt drops where it can.
type operand struct {
	code  // empty for a known container, long string or wide number, which is declared only if used
	rep   rep
	cheap bool        // it may be repeated
	known *rt.Value   // its value, or nil
	items []operand   // of a tuple that need not be built to be matched, or nil
	typ   *types.Type // holds its value; nil says nothing
}

// maxInline is the length of Go expression at which a variable takes it over.
const maxInline = 100

// variable returns Go that is as cheap to repeat as a variable is.
func variable(c code, r rep) operand { return operand{code: c, rep: r, cheap: true} }

// goExpr returns a Go expression that needs no parentheses, such as a call.
func goExpr(r rep, format string, args ...any) operand {
	return operand{code: codef(format, args...), rep: r}
}

func known(v rt.Value) operand {
	x := operand{known: &v, cheap: true}
	switch v.Kind() {
	case rt.NumberKind:
		if v.IsLargeFloat() {
			x.text = fmt.Sprintf("rt.Number(%g)", v.Number())
		} else if !v.IsWide() {
			x.text, x.rep = floatLiteral(v.Float()), number
		}
	case rt.BoolKind:
		x.text, x.rep = strconv.FormatBool(v.IsTrue()), boolean
	case rt.StringKind:
		if len(v.Text()) < rt.LongString {
			x.text = "rt.ShortString(" + strconv.Quote(v.Text()) + ")"
		}
	case rt.AtomKind:
		x.text = "rt.Atom(" + strconv.Quote(v.Text()) + ")"
	}
	return x
}

func knownBool(b bool) operand { return known(rt.Bool(b)) }

func floatLiteral(x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) || isNegativeZero(x) {
		return fmt.Sprintf("rt.FloatBits(%#x)", math.Float64bits(x))
	}
	return fmt.Sprintf("rt.Float(%g)", x)
}

func isNegativeZero(x float64) bool { return x == 0 && math.Signbit(x) }

// is reports whether x is known to be that boolean.
func (x operand) is(b bool) bool { return x.known != nil && rt.Equal(*x.known, rt.Bool(b)) }

// infix returns `x op y` for a Go operator.
func infix(r rep, x operand, op token.Token, y operand) operand {
	return goExpr(r, "(%s %s %s)", x, op, y)
}

// not returns the opposite of a Go boolean.
func not(x operand) operand {
	if x.known != nil {
		return knownBool(x.is(false))
	}
	return goExpr(boolean, "!%s", x)
}

// all returns the conjunction of Go booleans.
func all(tests ...operand) operand { return connect(tests, " && ", true) }

// either returns the disjunction of Go booleans.
func either(tests ...operand) operand { return connect(tests, " || ", false) }

func connect(tests []operand, op string, neutral bool) operand {
	tests = slices.DeleteFunc(slices.Clone(tests), func(test operand) bool { return test.is(neutral) })
	switch {
	case len(tests) == 0:
		return knownBool(neutral)
	case slices.ContainsFunc(tests, func(test operand) bool { return test.is(!neutral) }):
		return knownBool(!neutral)
	case len(tests) == 1:
		return tests[0]
	}
	return goExpr(boolean, "(%s)", joined(tests, op))
}

// value returns the Go for x as an rt.Value.
func (g *generator) value(x operand) code {
	if x.text == "" {
		return plain(g.literal(*x.known))
	}
	return codef(reps[x.rep].box, x)
}

func (g *generator) values(xs []operand) code { return commas(mapped(xs, g.value)) }

// as converts x. A value of another kind becomes false as a boolean.
func (g *generator) as(r rep, x operand) operand {
	switch {
	case x.rep == r && x.text != "":
		return x
	case x.known != nil && r == boolean:
		return knownBool(false)
	}
	converted := goExpr(r, reps[r].unbox, g.value(x))
	converted.cheap, converted.typ = x.cheap, x.typ
	return converted
}

// ask returns the result of a predicate method of rt.Value.
func (g *generator) ask(x operand, method string, args ...any) operand {
	return goExpr(boolean, "%s.%s", g.value(x), codef(method, args...))
}

// keep returns x in a form that may be repeated.
func (b *body) keep(x operand) operand {
	if x.cheap {
		return x
	}
	if x.items == nil {
		return b.name("v", x)
	}
	// Its items are kept, and it is built only where it is needed whole.
	return typed(b.tuple(mapped(x.items, b.keep)), x.typ)
}

// name puts x in a new variable.
func (b *body) name(hint string, x operand) operand {
	return typed(variable(b.define(hint, b.as(x.rep, x).code), x.rep), x.typ)
}

func (g *generator) tuple(items []operand) operand {
	tuple := goExpr(boxed, "rt.Tuple(%s)", g.values(items))
	if g.optimize && 0 < len(items) && len(items) <= 8 { // This is quicker, but more for Go to compile.
		tuple = goExpr(boxed, "rt.TupleIn([]rt.Value{{}, %s})", g.values(items))
	}
	tuple.items = items
	return tuple
}

// typeOf returns a type that holds x.
func typeOf(x operand) *types.Type {
	if x.typ == nil {
		return types.Term
	}
	return x.typ
}

// typed returns x, as a value of type t.
func typed(x operand, t *types.Type) operand {
	x.typ = t
	return x
}
