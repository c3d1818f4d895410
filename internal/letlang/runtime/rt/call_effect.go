package rt

import (
	"slices"
	"strings"
)

// A handler always resumes at once, so `perform` is a call of the innermost
// closure that fits, and needs no continuation.

// An Effect is an `effect` declaration.
type Effect struct {
	Name      string
	Outermost Entry // the runtime's own handler, or nil
}

// A Handler is one `intercept`.
type Handler struct {
	Effect  *Effect
	Types   []*Class // nil fits any type arguments
	Clauses Entry    // returns [Pass] if none fits

	next    *Handler // the one to try after it
	outside *Handler // the first that is outside its `do`
}

var passing Exception

// Pass is the outcome of clauses of which none fits.
func Pass() (Value, *Exception) { return Value{}, &passing }

// IsPass reports whether e came from [Pass].
func (e *Exception) IsPass() bool { return e == &passing }

// Intercept installs the handlers of a `do`, until [Context.EndIntercept].
func (c Context) Intercept(handlers ...Handler) {
	p, outside := c.proc, c.proc.handlers
	for i := len(handlers) - 1; i >= 0; i-- {
		handlers[i].next, handlers[i].outside = p.handlers, outside
		p.handlers = &handlers[i]
	}
}

// EndIntercept removes the handlers of the innermost `do`.
func (c Context) EndIntercept() { c.proc.handlers = c.proc.handlers.outside }

// Perform runs the innermost handler that fits, and returns its value, which
// the caller must check. The arguments are already checked.
func (c Context) Perform(e *Effect, types []*Class, args ...Value) (Value, *Exception) {
	c = c.grow(2048) // with room for the handler
	if c.stackFull() {
		types, args := slices.Clone(types), slices.Clone(args) // so that the caller's need not escape
		return onFreshStack(c, func(c Context) (Value, *Exception) { return c.Perform(e, types, args...) })
	}
	p := c.proc
	innermost := p.handlers
	for h := innermost; h != nil; h = h.next {
		if h.Effect != e || h.Types != nil && !slices.Equal(h.Types, types) {
			continue
		}
		p.handlers = h.outside
		v, err := h.Clauses(c, p.stage(args))
		p.handlers = innermost
		if err != &passing {
			return v, err
		}
	}
	if e.Outermost != nil {
		return e.Outermost(c, p.stage(args))
	}
	return Value{}, e.unhandled(types, args)
}

func (e *Effect) unhandled(types []*Class, args []Value) *Exception {
	call := e.Name
	if len(types) > 0 {
		names := make([]string, len(types))
		for i, class := range types {
			names[i] = class.String()
		}
		call += "<" + strings.Join(names, ", ") + ">"
	}
	return mismatch("unhandled_effect", "`perform`", "an `intercept` that fits "+call+arguments(args), "none")
}
