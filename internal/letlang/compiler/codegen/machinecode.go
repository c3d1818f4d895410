package codegen

import (
	"go/token"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// A machineTranslator translates the clauses of a function to Go's own numbers and bool. It
// knows only arithmetic, comparisons, branches and calls. At anything else, or at a
// result that may be inexact, its code gives up by leaving a Go loop. That code has had no
// effect, so the general code can start afresh, and the switches here need no case
// for a new kind of node.
type machineTranslator struct {
	*body
	kind          rep // of its numbers: integer or float
	params        []operand
	wholeFunction bool // it translates calls and results too, and not just the steps of a loop
	trial         bool // its code is thrown away

	repeats    bool // some path loops
	incomplete bool // some path meets what cannot be translated
}

func (t *machineTranslator) steps(def *ast.FuncDef) {
	t.open("for")
	t.poll()
	t.clauses(def.Clauses, t.params)
	t.close()
	clear(t.variables)
}

func (t *machineTranslator) giveUp() { t.leave("break") }

func (t *machineTranslator) giveUpUnless(format string, args ...any) {
	t.unless(goExpr(boolean, format, args...), t.giveUp)
}

func (t *machineTranslator) unsupported() operand {
	t.incomplete = t.incomplete || !t.dead
	t.giveUp()
	return unreachable(t.kind)
}

func (t *machineTranslator) clauses(clauses []*ast.Clause, subjects []operand) {
	for _, clause := range clauses {
		var tests []operand
		for i, p := range clause.Params {
			tests = append(tests, t.match(p, subjects[i]))
		}
		t.when(all(tests...), func() {
			holds := knownBool(true)
			if clause.Guard != nil {
				holds = t.operand(clause.Guard, boolean)
			}
			t.when(holds, func() { t.tail(clause.Body) })
		})
	}
	t.giveUp()
}

func (t *machineTranslator) match(p ast.Pattern, x operand) operand {
	switch p := p.(type) {
	case *ast.Wildcard:
		return knownBool(true)
	case *ast.Ident:
		t.variables[t.module.NameAt(p)] = x
		return knownBool(true)
	case ast.Literal, *ast.Negative:
		if wanted := t.constant(t.module.LiteralValue(p)); wanted.rep == x.rep {
			return infix(boolean, x, token.EQL, wanted)
		}
	}
	return t.unsupported()
}

// tail translates an expression in tail position. Control does not go on.
func (t *machineTranslator) tail(e ast.Expr) {
	switch e := e.(type) {
	case *ast.Paren:
		t.tail(e.X)
	case *ast.Block:
		for _, statement := range e.Exprs[:len(e.Exprs)-1] {
			t.expr(statement)
		}
		t.tail(e.Exprs[len(e.Exprs)-1])
	case *ast.Cond:
		for _, branch := range e.Branches {
			t.when(t.operand(branch.Condition, boolean), func() { t.tail(branch.Body) })
		}
		t.tail(e.Else)
	case *ast.Match:
		t.clauses(e.Clauses, []operand{t.name("v", t.expr(e.X))})
	case *ast.Throw:
		t.giveUp()
	case *ast.Recurse:
		t.repeat(e.Args)
	case *ast.Final:
		t.result(e.X)
	default:
		if call, ok := e.(*ast.Call); ok && t.module.SymbolOf(call.Func) == t.symbol && t.module.IsTail(call) {
			t.repeat(call.Args)
		} else {
			t.result(e)
		}
	}
}

func (t *machineTranslator) result(e ast.Expr) {
	if t.wholeFunction {
		t.leave("return %s, true", t.operand(e, t.intResult(t.symbol)))
	}
	t.giveUp()
}

func (t *machineTranslator) repeat(args []ast.Expr) {
	var params, values []operand
	for i, param := range t.params {
		x := t.operand(args[i], param.rep)
		if param.rep != t.kind {
			if x.text != param.text {
				t.unsupported()
			}
			continue
		}
		if class := t.symbol.Type.Params()[i]; t.kind == float && !t.types.Within(t.module.TypeOf(args[i]), class) {
			t.giveUpUnless("rt.AreWhole(%s, 0)", x)
		}
		params, values = append(params, param), append(values, x)
	}
	t.emit("%s = %s", commas(params), commas(values))
	t.repeats = t.repeats || !t.dead
	t.leave("continue")
}

func (t *machineTranslator) operand(e ast.Expr, r rep) operand {
	if x := t.expr(e); x.rep == r {
		return x
	}
	return t.unsupported()
}

func (t *machineTranslator) constant(v rt.Value) operand {
	switch {
	case v.IsBool():
		return known(v)
	case t.kind == float && v.Num().IsSmall():
		x := t.float(known(v))
		x.rep, x.known = float, &v
		return x
	case t.kind == integer && v.IsNumber():
		if n, ok := v.Num().MachineInt(); ok {
			return operand{code: codef("int64(%d)", n), rep: integer, known: &v}
		}
	}
	return t.unsupported()
}

func (t *machineTranslator) expr(e ast.Expr) operand {
	switch e := e.(type) {
	case *ast.Paren:
		return t.expr(e.X)
	case ast.Literal:
		return t.constant(t.module.LiteralValue(e))
	case ast.Ref:
		sym := t.module.SymbolOf(e)
		if x, ok := t.variables[sym]; ok {
			return x
		}
		if v, ok := sym.Value(); ok {
			return t.constant(v)
		}
	case *ast.Bind:
		if name, ok := e.Pattern.(*ast.Ident); ok { // No `let` can watch it, for `let` is not translated.
			x := t.name(name.Name, t.expr(e.Value))
			t.variables[t.module.NameAt(name)] = x
			return x
		}
	case *ast.Call:
		return t.call(e)
	case *ast.Unary:
		switch e.Op {
		case ast.Not:
			return not(t.operand(e.X, boolean))
		case ast.Neg:
			return t.arithmetic(ast.Mul, t.operand(e.X, t.kind), t.constant(rt.Int(-1)))
		case ast.BitNot:
			return t.arithmetic(ast.BitXor, t.operand(e.X, t.kind), t.constant(rt.Int(-1)))
		}
	case *ast.Binary:
		if e.Op == ast.And || e.Op == ast.Or {
			return t.shortCircuit(e, func(side ast.Expr) operand { return t.operand(side, boolean) })
		}
		return t.arithmetic(e.Op, t.operand(e.X, t.kind), t.operand(e.Y, t.kind))
	}
	return t.unsupported()
}

func (t *machineTranslator) call(e *ast.Call) operand {
	callee := t.module.SymbolOf(e.Func)
	if !t.wholeFunction || !t.isIntOnly(callee) {
		return t.unsupported()
	}
	args := mapped(e.Args, func(arg ast.Expr) operand { return t.operand(arg, integer) })
	function, result := "", t.fresh("v")
	if !t.trial {
		function = t.intVersion(callee)
	}
	t.calls = true
	call := codef("%s(c, %s)", function, commas(args))
	t.openLine(line{code: codef("%s, ok := %s\nif !ok {", result, call), sets: result, ifUnused: codef("if _, ok := %s; !ok {", call)})
	t.giveUp()
	t.close()
	return variable(local(result), t.intResult(callee))
}

var overflowTests = map[ast.Op]string{ast.Add: "SumFits", ast.Sub: "DifferenceFits", ast.Mul: "ProductFits", ast.Div: "QuotientFits"}

func (t *machineTranslator) arithmetic(op ast.Op, x, y operand) operand {
	if x.known != nil && y.known != nil {
		if v, err := rt.Binary(check.RuntimeOp(op), *x.known, *y.known); err == nil {
			return t.constant(v)
		}
		return t.unsupported()
	}
	if _, ok := goOperators[op]; !ok {
		return t.unsupported()
	}
	if isComparison(op) {
		return infix(boolean, x, goOperator(op), y)
	}
	if t.kind == float {
		operation, applies := floatOperation(op, x, y)
		result := t.name("v", operation)
		t.giveUpUnless("(%s)", all(applies, goExpr(boolean, "rt.Float(%s).IsSmall()", result)))
		return result
	}
	if y.known != nil { // Go refuses a constant that cannot be a divisor or a count, even in dead code.
		y = t.name("v", y)
	}
	switch op {
	case ast.Add, ast.Sub, ast.Mul, ast.Div:
		t.giveUpUnless("rt.%s(%s, %s)", overflowTests[op], x, y)
	case ast.Mod:
		t.giveUpUnless("(%s != 0)", y)
	case ast.ShiftLeft, ast.ShiftRight:
		t.giveUpUnless("(%s&^63 == 0)", y)
	}
	return t.name("v", infix(integer, x, goOperator(op), y))
}

func isComparison(op ast.Op) bool { return goOperators[op].Precedence() == token.EQL.Precedence() }
