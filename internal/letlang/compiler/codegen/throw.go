package codegen

import (
	"strconv"
	"strings"

	"github.com/letlang-go/letc/ast"
)

// A catcher is where, in the current Go function, exceptions go.
type catcher struct {
	label *label
	// variable takes the exception of a `do`. It is nil for a guard, which
	// drops all but a stack overflow.
	variable *code
	used     bool
	outer    *catcher
}

// catching translates some code whose exceptions go to a label.
func (b *body) catching(l *label, variable *code, translate func()) (mayThrow bool) {
	c := &catcher{label: l, variable: variable, outer: b.catcher}
	b.catcher = c
	translate()
	b.catcher = c.outer
	return c.used
}

// site returns, as a Go string, the position at which a trace shows n: its
// start, unless it has an operator in the middle.
func (b *body) site(n ast.Node) string {
	offset := n.Span().Start
	switch n := n.(type) {
	case *ast.Binary:
		offset = n.OpStart
	case *ast.Select:
		offset = n.Name.Start
	case *ast.Pipe:
		offset = n.Call.Start
	}
	return strconv.Quote(b.generator.site(b.symbol, offset))
}

// throw throws a new exception, which is no stack overflow.
func (b *body) throw(at ast.Node, format string, args ...any) {
	b.send(b.catcher, codef("%s.At(%s)", codef(format, args...), b.site(at)))
}

// require throws a new exception unless ok holds.
func (b *body) require(ok operand, at ast.Node, format string, args ...any) {
	b.unless(ok, func() { b.throw(at, format, args...) })
}

// unless writes statements for when ok fails.
func (b *body) unless(ok operand, statements func()) {
	b.when(not(ok), statements)
}

// when writes statements for when a Go boolean holds.
func (b *body) when(test operand, statements func()) {
	switch {
	case test.is(true):
		statements()
	case !test.is(false):
		b.open("if %s", test)
		statements()
		b.close()
	}
}

// rethrow passes on the exception in a Go variable, by the code of exception.
func (b *body) rethrow(variable, exception code) {
	if b.catcher != nil && b.catcher.variable == nil {
		outer := b.catcher
		for outer != nil && outer.variable == nil {
			outer = outer.outer
		}
		b.when(goExpr(boolean, "%s.IsOverflow()", variable), func() { b.send(outer, exception) })
	}
	b.send(b.catcher, exception)
}

func (b *body) send(to *catcher, exception code) {
	if b.machine != nil {
		b.giveUp()
		return
	}
	if to == nil {
		b.leave("return %s, %s", reps[b.exit.rep].zero, exception)
		return
	}
	to.used = true
	if to.variable != nil {
		b.assign(*to.variable, exception)
	}
	b.jump(to.label)
}

// try makes a Go call that returns a value or an exception.
func (b *body) try(at ast.Node, r rep, format string, args ...any) operand {
	return b.tryThen(r, codef(format, args...), func() { b.passOn(at) })
}

func (b *body) tryThen(r rep, call code, failed func()) operand {
	b.needGeneral()
	return b.bindResults(r, call, "err", "err != nil", failed)
}

// bindResults makes a Go call that has two results, and returns the first. It writes
// statements for when a test of the second, under its name, holds.
func (b *body) bindResults(r rep, call code, second, test string, statements func()) operand {
	name := b.fresh("v")
	b.openLine(line{
		code:     codef("%s, %s := %s\nif %s {", name, second, call, test),
		sets:     name,
		ifUnused: codef("if _, %s := %s; %s {", second, call, test),
	})
	statements()
	b.close()
	return variable(local(name), r)
}

// errVariable holds the exception of the latest call.
var errVariable = plain("err")

// passOn passes on the exception of the latest call.
func (b *body) passOn(at ast.Node) { b.rethrow(errVariable, plain("err.At("+b.site(at)+")")) }

func (b *body) noClause(at ast.Node, subject string, found []operand) {
	b.throw(at, "rt.NoClause(%q%s)", subject, b.entryArguments(found, nil))
}

// excerpt returns the source of n on one short line, for a message.
func (b *body) excerpt(n ast.Node) string {
	const maxLength = 80
	text, more := b.module.Unit.File.Slice(n.Span()), ""
	if len(text) > maxLength {
		text, more = strings.ToValidUTF8(text[:maxLength], ""), "..."
	}
	return strings.Join(strings.Fields(text), " ") + more
}
