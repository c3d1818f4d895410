package codegen

import (
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
)

// A matcher translates patterns. It gathers their tests into one condition and
// puts their bindings off until that has passed, so a simple pattern is one `if`.
type matcher struct {
	*body
	fail     func() // leaves, when the value does not fit
	tests    []operand
	bindings []binding // not yet made
	bound    []binding
}

type binding struct {
	name  *ast.Ident
	value operand
}

// part returns a part of the container x, by a method of rt.Value.
func (b *body) part(x operand, method string, args ...any) operand {
	return variable(codef("%s.%s", b.value(x), codef(method, args...)), boxed)
}

// settle makes the tests and bindings so far, because code that needs them follows.
func (m *matcher) settle() {
	m.unless(all(m.tests...), m.fail)
	m.bindAll()
}

func (m *matcher) bindAll() {
	for _, binding := range m.bindings {
		binding.value = m.name(binding.name.Name, binding.value)
		m.variables[m.module.NameAt(binding.name)] = binding.value
		m.bound = append(m.bound, binding)
	}
	m.tests, m.bindings = nil, nil
}

// shorten keeps the size of the code linear in that of a deep or long pattern.
func (m *matcher) shorten(x operand) operand {
	if x.items != nil || x.text != "" && len(x.text) <= maxInline/2 {
		return x
	}
	m.settle()
	return m.name("v", x)
}

// match matches x, which may be repeated, against p.
func (m *matcher) match(p ast.Pattern, x operand) {
	if m.isVast(p) {
		m.matchByTemplate(p, x)
		return
	}
	switch p := p.(type) {
	case *ast.Wildcard:
	case *ast.Ident:
		m.bindings = append(m.bindings, binding{p, x})
	case *ast.ParenPattern:
		m.match(p.X, x)
	case *ast.EvalPattern:
		m.settle()
		wanted := m.expr(p.X)
		m.tests = append(m.tests, m.equal(x, wanted))
	case *ast.TuplePattern:
		m.matchTuple(p, m.shorten(x))
	case *ast.ListPattern:
		m.matchList(p, x)
	case *ast.NamedTuplePattern:
		m.matchRecord(p, m.shorten(x))
	case ast.Literal, *ast.Negative:
		m.tests = append(m.tests, m.equal(x, known(m.module.LiteralValue(p))))
	default:
		panic(unknownNode(p))
	}
}

func (m *matcher) matchTuple(p *ast.TuplePattern, x operand) {
	if x.items != nil && len(x.items) == len(p.Items) {
		for i, item := range p.Items {
			m.match(item, x.items[i])
		}
		return
	}
	if p.Rest == nil {
		m.tests = append(m.tests, m.ask(x, "IsTuple(%d)", len(p.Items)))
	} else {
		m.tests = append(m.tests, m.ask(x, "IsTupleOfAtLeast(%d)", len(p.Items)))
	}
	for i, item := range p.Items {
		m.match(item, m.part(x, "Item(%d)", i))
	}
}

func (m *matcher) matchRecord(p *ast.NamedTuplePattern, x operand) {
	if p.Rest == nil {
		m.tests = append(m.tests, m.ask(x, "IsRecordOf(%d)", len(p.Fields)))
	} else {
		m.tests = append(m.tests, m.ask(x, "Is(rt.RecordKind)"))
	}
	for _, field := range p.Fields {
		m.tests = append(m.tests, m.ask(x, "HasField(%q)", field.Name.Name))
		m.match(field.Pattern, m.part(x, "Field(%q)", field.Name.Name))
	}
}

func (m *matcher) matchList(p *ast.ListPattern, x operand) {
	for _, item := range p.Items {
		x = m.shorten(x)
		m.tests = append(m.tests, m.ask(x, "IsCons()"))
		m.match(item, m.part(x, "Head()"))
		x = m.part(x, "Tail()")
	}
	switch {
	case p.Tail != nil:
		m.match(p.Tail, x)
	case p.Rest == nil:
		m.tests = append(m.tests, m.ask(x, "IsEmpty()"))
	case len(p.Items) == 0:
		m.tests = append(m.tests, m.isList(x))
	}
}

// clauses tries each clause on subjects, which may be repeated, and sends the
// value of the first that fits to a target. Control goes on if none fits.
func (b *body) clauses(clauses []*ast.Clause, subjects []operand, to *target) {
	for i, clause := range clauses {
		if b.full() {
			b.splitClauses(clauses[i:], subjects, to)
			return
		}
		if b.dead {
			return
		}
		next := b.newLabel("next")
		m := matcher{body: b, fail: func() { b.jump(next) }}
		if len(clause.Params) == len(subjects) {
			for i, p := range clause.Params {
				m.match(p, subjects[i])
			}
		} else { // one pattern for a whole signal
			m.match(clause.Params[0], b.tuple(subjects))
		}
		b.when(all(m.tests...), func() {
			m.bindAll()
			b.alternative(b.guard(clause.Guard, next), clause.Body, to)
		})
		b.endLabel(next)
	}
}

// guard returns whether e, which may be nil, is `true`. It goes to failed if e throws.
func (b *body) guard(e ast.Expr, failed *label) operand {
	holds := knownBool(true)
	if e != nil {
		b.catching(failed, nil, func() { holds = b.as(boolean, b.expr(e)) })
	}
	return holds
}

// bind translates `:=`, and then enforces each `let` that watches it.
func (b *body) bind(e *ast.Bind) operand {
	x := b.expr(e.Value)
	if _, ok := e.Pattern.(*ast.Ident); !ok {
		x = b.keep(x)
	}
	m := matcher{body: b, fail: func() { b.throw(e, "rt.NoMatch(%q, %s)", b.excerpt(e.Pattern), b.value(x)) }}
	m.match(e.Pattern, x)
	m.settle()
	if _, ok := e.Pattern.(*ast.Ident); ok {
		x = m.bound[0].value
	}

	var lets []*ast.Let
	seen := map[*ast.Let]bool{}
	for _, bound := range m.bound {
		for _, constraint := range b.module.NameAt(bound.name).Constraints() {
			b.unless(b.test(bound.name, bound.value, constraint.Type), func() {
				b.throw(bound.name, "%s.Broken(c, %q, %s)", b.class(constraint.Type), bound.name.Name, b.value(bound.value))
			})
			if let := constraint.Decl.(*ast.Let); let.Guard != nil && !seen[let] {
				lets, seen[let] = append(lets, let), true
			}
		}
	}
	for _, let := range lets {
		b.enforceGuard(let, e)
	}
	return x
}

// mentioned returns the names of a `let` that its guard mentions.
func (b *body) mentioned(let *ast.Let) []*check.Symbol {
	var symbols []*check.Symbol
	for _, constraint := range let.Constraints {
		if sym := b.module.NameAt(constraint.Name); sym.Used {
			symbols = append(symbols, sym)
		}
	}
	return symbols
}

// letGuard declares the guard of a `let` as a closure, since many `:=` may run it.
func (b *body) letGuard(let *ast.Let) {
	if let.Guard == nil {
		return
	}
	params := []string{"c rt.Context"}
	for _, sym := range b.mentioned(let) {
		b.variables[sym] = variable(local(b.fresh(sym.Name())), boxed)
		params = append(params, b.variables[sym].text+" rt.Value")
	}
	name := b.fresh("guard")
	b.guards[let] = local(name)
	header := "func(" + strings.Join(params, ", ") + ") (bool, *rt.Exception) {"
	b.closure(line{code: plain(name + " := " + header), sets: name, ifUnused: plain("_ = " + header)}, boolean, plain("}"), func() {
		failed := b.newLabel("failed")
		b.deliver(let, b.guard(let.Guard, failed), nil)
		b.endLabel(failed)
		b.deliver(let, knownBool(false), nil)
	})
}

// enforceGuard runs the guard of a `let` after a `:=`, if its names are bound by then.
func (b *body) enforceGuard(let *ast.Let, after *ast.Bind) {
	var args []operand
	message := []code{codef("%q", b.excerpt(let.Guard))}
	for _, sym := range b.mentioned(let) {
		bound := sym.BindingAfter(after)
		if bound == nil {
			return
		}
		args = append(args, b.lookup(bound))
		message = append(message, codef("rt.Field{Name: %q, Value: %s}", sym.Name(), b.value(b.lookup(bound))))
	}
	holds := b.try(after, boolean, "%s(c%s)", b.lookupGuard(let), b.entryArguments(args, nil))
	b.require(holds, after, "rt.BrokenGuard(%s)", commas(message))
}
