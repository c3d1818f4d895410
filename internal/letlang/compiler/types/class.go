package types

import "slices"

// A Class is a declared class.
type Class struct {
	Name    string
	Params  []*Type // its type parameters
	Base    *Type   // in terms of Params; Unknown until it is set, and if it is cyclic
	Refined bool    // it has clauses, so holds only some of its base

	serial    int
	bounds    bounds
	state     classState
	branching *int   // see [Type.Branching]; nil until it is needed
	exposed   []bool // for each parameter, whether Base has it outside any container
}

type classState uint8

const (
	declared classState = iota
	sealing
	sealed
)

// NewClass declares a class. The caller sets its Base, and then passes it to
// [Table.Seal] before asking anything about it.
func (tb *Table) NewClass(name string, params []*Type, refined bool) *Class {
	tb.classes++
	return &Class{Name: name, Params: params, Base: Unknown, Refined: refined, serial: tb.classes, bounds: Unknown.bounds}
}

// Instance returns c with one type argument for each of its parameters.
func (tb *Table) Instance(c *Class, args []*Type) *Type {
	return tb.intern(KindClass, 0, args, "", 0, c)
}

// Seal finishes classes that may mention each other. It returns the cycles
// among them that pass through no container, each as the chain of its classes.
// No class is in two of those.
//
// It searches depth first, on a stack of its own as chains can be very long. A
// mention of another class waits for that class, and then goes on into those
// type arguments that the other leaves exposed.
func (tb *Table) Seal(classes []*Class) (cycles [][]*Class) {
	type frame struct {
		class   *Class
		pending []*Type
		cyclic  bool
	}
	var stack []frame
	enter := func(c *Class) {
		c.state, c.exposed = sealing, make([]bool, len(c.Params))
		stack = append(stack, frame{class: c, pending: []*Type{c.Base}})
	}
	for _, root := range classes {
		if root.state == declared {
			enter(root)
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			if len(top.pending) == 0 || top.cyclic {
				top.class.finish(top.cyclic)
				stack = stack[:len(stack)-1]
				continue
			}
			t := top.pending[len(top.pending)-1]
			if t.kind == KindClass && t.class.state == declared {
				enter(t.class)
				continue
			}
			top.pending = top.pending[:len(top.pending)-1]
			switch {
			case t.kind == KindParam:
				top.class.exposed[t.Index()] = true
			case t.isConnective():
				top.pending = append(top.pending, t.parts...)
			case t.kind == KindClass && t.class.state == sealed:
				for i, arg := range t.parts {
					if t.class.exposed[i] {
						top.pending = append(top.pending, arg)
					}
				}
			case t.kind == KindClass:
				var cycle []*Class
				for i := len(stack) - 1; len(cycle) == 0 || stack[i+1].class != t.class; i-- {
					stack[i].cyclic = true
					cycle = append(cycle, stack[i].class)
				}
				slices.Reverse(cycle)
				cycles = append(cycles, cycle)
			}
		}
	}
	return cycles
}

func (c *Class) finish(cyclic bool) {
	if cyclic {
		c.Base = Unknown
		clear(c.exposed)
	}
	c.Base.tighten()
	c.state, c.bounds = sealed, c.Base.bounds
	if c.Refined {
		c.bounds.all = 0
	}
}

func (t *Type) isConnective() bool {
	return t.kind == KindUnion || t.kind == KindIntersection || t.kind == KindNot
}

// tighten updates bounds that were measured before a class in t was sealed.
// Those that it misses are loose, but still true.
func (t *Type) tighten() {
	if t.isConnective() {
		for _, p := range t.parts {
			p.tighten()
		}
	}
	if t.isConnective() || t.kind == KindClass {
		t.bounds = t.computeBounds()
	}
}

// Unfold returns the base of a class instance, with its type arguments put in.
func (tb *Table) Unfold(t *Type) *Type {
	if t.base == nil {
		t.bounds = t.class.bounds
		t.base = tb.Substitute(t.class.Base, t.parts)
	}
	return t.base
}

// Substitute replaces each type parameter in t by the argument at its index.
func (tb *Table) Substitute(t *Type, args []*Type) *Type {
	switch {
	case !t.Generic():
		return t
	case t.kind == KindParam:
		return args[t.Index()]
	}
	tb.budget -= len(t.parts)
	parts := make([]*Type, 0, 8)
	for _, p := range t.parts {
		parts = append(parts, tb.Substitute(p, args))
	}
	return tb.rebuild(t, parts)
}
