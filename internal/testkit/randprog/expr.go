package randprog

import (
	"fmt"
	"slices"
	"strings"
)

// expr writes an operand whose value, if it yields one, is in a type.
func (g *generator) expr(t *typ) string {
	g.depth--
	text := g.unmarked(t)
	g.depth++
	if g.purity == constant {
		return text
	}
	return openOperand + text + closeOperand
}

func (g *generator) unmarked(t *typ) string {
	if vars := g.visible(t); len(vars) > 0 && (g.oneIn(5) || g.depth <= 0 && !g.oneIn(4)) {
		return pick(g, vars...).name
	}
	switch n := g.rand.IntN(20); {
	case g.depth <= 0 || n < 3:
		return g.literal(t)
	case g.purity == constant || n < 10:
		return g.operator(t)
	case n < 14:
		return g.control(func() string { return g.expr(t) }, false)
	case n < 17 && g.purity == anything:
		return g.call(t)
	case n < 18:
		return g.risk(t)
	}
	return g.one(
		func() string { value := g.expr(t); return "(" + g.pattern(t, false) + " := " + value + ")" },
		func() string { return "(" + g.expr(of(recordKind, g.typ(), t)) + ").b" },
		func() string { return "any(" + g.expr(t) + ")" },
	)
}

// literal writes a constant, or a container of expressions.
func (g *generator) literal(t *typ) string {
	switch t.kind {
	case termKind:
		return g.literal(g.typ())
	case paramKind:
		return g.current.witness
	case funcKind:
		if g.purity == silent {
			return "lib::double"
		}
		return pick(g, "lib::double", "lib::loud", "half")
	case classKind:
		return "as_a<" + t.name + ">(" + g.expr(t.items[0]) + ")"
	case evenKind:
		return pick(g, "0", "2", "-4", "1e3")
	case numberKind, intKind:
		if g.purity != constant && g.oneIn(16) {
			return "any(" + pick(g, "1e308", "-1e308", "2 ** 53", "2 ** 63", "-(2 ** 63)", "0 * -1", "2 ** 64 + 1") + ")"
		}
	case listKind:
		items := g.several(0, min(max(g.depth+2, 0), 3), func() string { return g.expr(t.items[0]) })
		return "[" + commas(items) + "]"
	case tupleKind:
		return tuple(mapped(t.items, g.expr)...)
	case recordKind:
		types := t.items
		if g.depth > 0 && g.oneIn(4) {
			types = append(slices.Clone(types), g.typ()) // the class allows more fields
		}
		fields := mapped(g.rand.Perm(len(types)), func(i int) string { return field(i) + ": " + g.expr(types[i]) })
		return "{" + commas(fields) + "}"
	case unionKind, maybeKind, treeKind:
		if g.depth < 0 {
			return g.literal(t.alternatives()[0])
		}
		return g.literal(pick(g, t.alternatives()...))
	}
	return g.scalar(t)
}

// scalar writes a constant that is also a pattern. It is "" for a type without any.
func (g *generator) scalar(t *typ) string {
	switch t.kind {
	case tagKind:
		return t.name
	case numberKind:
		return pick(g, "0", "1", "0.5", "-2.5", ".1", "3.", "1e-7", "1e21")
	case intKind, evenKind:
		return pick(g, "0", "0", "1", "1", "2", "3", "7", "-1", "-6", "0xFF", "1_000", "4294967297",
			"9007199254740991", "9007199254740993", "-9007199254740992", "9223372036854775807")
	case boolKind:
		return pick(g, "true", "false")
	case stringKind:
		return pick(g, `""`, `"a"`, `"a"`, `"b"`, `"1"`, `"é\u{1F600}"`, `"\"\\\n%d*/"`)
	case atomKind:
		return pick(g, "@a", "@a", "@b", "@ok", "@404", `@'two words'`)
	}
	return ""
}

// operator writes an operator on operands that suit it.
func (g *generator) operator(t *typ) string {
	infix := func(left, right *typ, ops ...string) func() string {
		return func() string { return "(" + g.expr(left) + " " + pick(g, ops...) + " " + g.expr(right) + ")" }
	}
	byLiteral := func(left *typ, rights ...string) func() string {
		return func() string { return "(" + g.expr(left) + " " + pick(g, rights...) + ")" }
	}
	prefix := func(op string) func() string {
		return func() string { return "(" + op + g.expr(t) + ")" }
	}
	switch t.kind {
	case termKind, unionKind:
		return g.operator(g.narrower(t))
	case evenKind:
		return byLiteral(of(intKind), "* 2")()
	case intKind:
		small := byLiteral(t, "% 1024")
		bits := func() string {
			return "(" + pick(g, "", "~") + small() + " " + pick(g, "& 6", "| 3", "^ -2", "<< 3", "<< 60", ">> 1") + ")"
		}
		return g.one(infix(t, t, "+", "-"), infix(t, t, "+", "*"), byLiteral(t, "% 3", "% -5", "** 2"), prefix("-"), bits)
	case numberKind:
		return g.one(infix(t, t, "+", "-", "*"), byLiteral(t, "/ 2", "/ 3", "% 1.5", "** 3", "** -1"), prefix("-"))
	case stringKind:
		return infix(g.typ(), g.typ(), "<>")()
	case listKind:
		cons := func() string { return "[" + g.expr(t.items[0]) + " | " + g.expr(t) + "]" }
		return g.one(cons, cons, infix(t, t, "++"))
	case boolKind:
		ordered, some := of(pick(g, intKind, numberKind, stringKind)), g.typ()
		logic := func() string {
			return "(" + g.expr(t) + pick(g, " and ", " or ") + g.scoped(func() string { return g.expr(t) }) + ")"
		}
		if g.purity != constant && g.oneIn(4) {
			return "(" + g.expr(some) + pick(g, " is ", " is ", " is not ") + g.class(some) + ")"
		}
		return g.one(infix(ordered, ordered, "<", "<=", ">", ">="), infix(some, some, "=", "!="), infix(some, g.typ(), "="),
			infix(some, of(listKind, some), "in", "not in"), prefix("not "), logic)
	}
	return g.literal(t)
}

// call writes a call, or some other form that may have an effect.
func (g *generator) call(t *typ) string {
	if callees := slices.DeleteFunc(slices.Clone(g.functions), func(f *function) bool {
		return !f.result.instance(t).within(t)
	}); len(callees) > 0 && !g.oneIn(4) {
		return g.callOf(pick(g, callees...), t, true)
	}
	switch {
	case t.kind == termKind && len(g.functions) > 0 && g.oneIn(2):
		return "await(spawn " + g.callOf(pick(g, g.functions...), g.typ(), false) + ")"
	case t.kind == listKind && t.items[0].kind == intKind:
		return "(" + g.expr(t) + " |> lists::map" + pick(g, "", "<int, int>") + "(" + g.expr(of(funcKind)) + "))"
	case of(intKind).within(t) && g.oneIn(2):
		if vars := g.visible(of(funcKind)); len(vars) > 0 {
			return pick(g, vars...).name + "(" + g.expr(of(intKind)) + ")"
		}
		return "perform ask(" + g.expr(of(intKind)) + ")"
	}
	return pick(g, "say", "say", "perform echo") + g.typeArgs(t) + "(" + g.expr(t) + ")"
}

func (g *generator) typeArgs(t *typ) string { return pick(g, "", "<"+t.String()+">") }

// callOf writes a call of one of the case's functions, with arg as its type argument.
func (g *generator) callOf(f *function, arg *typ, mayPipe bool) string {
	name, args := f.name, g.args(f, arg)
	if f.generic {
		name += g.typeArgs(arg)
	}
	if mayPipe && len(args) > 0 && g.oneIn(4) {
		return "(" + args[0] + " |> " + name + "(" + commas(args[1:]) + "))"
	}
	return name + "(" + commas(args) + ")"
}

func (g *generator) args(f *function, arg *typ) []string {
	args := mapped(f.params, func(param *typ) string {
		if f.generic { // which checks nothing without its type argument
			return g.expr(param.instance(arg))
		}
		return g.checked(param)
	})
	switch {
	case f.fuel == "":
		return args
	case g.current != nil:
		return slices.Insert(args, 0, g.current.fuel+" - 1")
	}
	return slices.Insert(args, 0, pick(g, "1", "2", "3"))
}

// checked writes an argument, a result or a constrained value. Now and then it is of any type, which
// only the check at run time can find out.
func (g *generator) checked(t *typ) string {
	if g.oneIn(25) {
		return "any(" + g.expr(pick(g, of(numberKind), g.typ())) + ")"
	}
	return g.expr(t)
}

// risk writes an operation that may throw, even certainly. It evaluates all of
// its operands, so that if the checker is right to refuse it, it never yields.
func (g *generator) risk(t *typ) string {
	// An operand of about the given type. One that is itself a risk is hidden,
	// to leave no doubt which of the two a diagnostic is about.
	near := func(t *typ) string {
		text := g.expr(pick(g, t, t, t, g.narrower(t), of(unionKind, t, g.typ()), of(unionKind, g.typ(), t), g.typ()))
		if strings.HasPrefix(text, openOperand+openRisk) {
			return "any(" + text + ")"
		}
		return text
	}
	infix := func(t *typ, ops ...string) func() string {
		return func() string { return near(t) + " " + pick(g, ops...) + " " + near(t) }
	}
	format := func(layout string, t *typ) func() string {
		return func() string { return fmt.Sprintf(layout, near(t)) }
	}
	forms := []func() string{func() string { return "as_a<" + t.String() + ">(" + near(t) + ")" }}
	switch t.kind {
	case termKind:
		some := g.typ()
		if g.oneIn(3) {
			return g.risk(some)
		}
		forms = append(forms, format("(%s).a", of(recordKind, some)), format("[0 | %s]", of(listKind, some)), infix(of(listKind, some), "++"),
			func() string { return "as_a<" + g.class(some) + ">(" + near(some) + ")" },
			func() string { value := near(some); return g.pattern(of(termKind), true) + " := " + value })
	case numberKind:
		forms = append(forms, infix(t, "+", "-", "*"), infix(t, "/", "%", "**"), format("-%s", t))
	case intKind:
		forms = append(forms, infix(t, "&", "|", "^", "<<", ">>"), format("~%s", t), format("half(%s)", t))
	case boolKind:
		forms = append(forms, infix(of(pick(g, numberKind, stringKind)), "<", ">="), format("not %s", t), format("%s and true", t),
			format("1 in %s", of(listKind, of(intKind))),
			func() string { return g.scoped(format("cond { %s -> false, else -> true }", t)) })
	}
	return openRisk + "(" + g.one(forms...) + ")" + closeRisk
}
