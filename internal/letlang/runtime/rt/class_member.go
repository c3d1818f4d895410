package rt

import "sync/atomic"

// Values are immutable, so a container can remember which classes it was found
// to be in, or not to be in. A list remembers it in every cell, so that testing
// its tail, or a longer list that shares it, costs only the cells that are new.
// A tuple or record remembers declared classes, which are the only ones that
// recurse. So a loop that checks its argument at each step stays linear.

// A fact says whether a value is in a class. Facts are immutable, and shared.
type fact struct {
	class *Class
	holds bool
	older *fact
	count int // of the older ones
}

// facts is all that is known of one value. Processes may race to add a fact and
// lose one, which costs only another test.
type facts struct{ newest atomic.Pointer[fact] }

// facts returns what is known of a tuple, a record or a collection that is not empty.
// In the memory of each, that comes first.
func (v Value) facts() *facts { return (*facts)(v.ptr) }

// remembersClasses reports whether v is a tuple or a record.
func (v Value) remembersClasses() bool { return v.bits >= tupleTag && v.bits < listTag }

// maxFacts bounds the search through the facts of one value.
const maxFacts = 32

func (f *facts) about(k *Class) *fact {
	known := f.newest.Load()
	for known != nil && known.class != k {
		known = known.older
	}
	return known
}

// learn adds a fact and returns it. like is nil, or what it returned for a neighbour in
// a list. That is shared if the neighbour had the same older facts.
func (f *facts) learn(k *Class, holds bool, like *fact) *fact {
	switch older := f.newest.Load(); {
	case older == nil || older.count == maxFacts:
		like = &k.no
		if holds {
			like = &k.yes
		}
	case like == nil || like.older != older:
		like = &fact{k, holds, older, older.count + 1}
	}
	f.newest.Store(like)
	return like
}

// Check returns a `@type_error` about the subject, unless v is in the class.
func (k *Class) Check(c Context, subject string, v Value) *Exception {
	ok, err := k.Test(c, v)
	if ok || err != nil {
		return err
	}
	return k.Mismatch(c, subject, v)
}

// Mismatch returns the `@type_error` for a v that is not in the class.
//
//go:noinline
func (k *Class) Mismatch(c Context, subject string, v Value) *Exception {
	return mismatch("type_error", subject, k.String(), k.showOutsider(c, v))
}

// Broken returns the `@match_error` for a name whose `let` wants it in the class.
func (k *Class) Broken(c Context, name string, v Value) *Exception {
	return mismatch("match_error", "`let`", name+": "+k.String(), k.showOutsider(c, v))
}

// Test returns `v is k`. The only exception is a `@stack_overflow` in a clause.
func (k *Class) Test(c Context, v Value) (bool, *Exception) {
	switch k.op {
	case termOp:
		return true, nil
	case kindOp:
		return v.Kind() == Kind(k.index), nil
	case intOp:
		return v.IsInt(), nil
	case constantOp:
		return (v.bits == k.value.bits || v.IsNumber()) && Equal(k.value, v), nil
	case tupleOp:
		if !v.IsTuple(len(k.parts)) {
			return false, nil
		}
	case declaredOp:
		if v.remembersClasses() {
			if known := v.facts().about(k); known != nil {
				return known.holds, nil
			}
		}
	case funcOp:
		return v.IsFunc(len(k.parts) - 1), nil
	case listOp:
		if !v.IsCons() || k.parts[0].op == termOp {
			return v.IsList(), nil
		}
		if known := v.cell().facts.about(k); known != nil {
			return known.holds, nil
		}
	case collectionOp:
		if !v.Is(Kind(k.index)) || v.size() == 0 || k.parts[0] == Term && k.parts[len(k.parts)-1] == Term {
			return v.Is(Kind(k.index)), nil
		}
		if known := v.facts().about(k); known != nil {
			return known.holds, nil
		}
	}
	return k.testParts(c.grow(512), v)
}

func (k *Class) testParts(c Context, v Value) (bool, *Exception) {
	if c.stackFull() {
		return onFreshStack(c, func(c Context) (bool, *Exception) { return k.testParts(c, v) })
	}
	switch k.op {
	case listOp:
		return k.testList(c, v.cell())
	case collectionOp:
		return k.testCollection(c, v)
	case declaredOp:
		return k.testDeclared(c, v)
	case notOp:
		ok, err := k.parts[0].Test(c, v)
		return !ok && err == nil, err
	case unionOp:
		for _, member := range k.parts {
			if ok, err := member.Test(c, v); ok || err != nil {
				return ok, err
			}
		}
		return false, nil
	case recordOp:
		if !v.IsRecord() {
			return false, nil
		}
	}
	for i, part := range k.parts {
		item := v // for an intersection
		if k.op == tupleOp {
			item = v.Item(i)
		} else if k.op == recordOp {
			at := v.Names().Index(k.names[i])
			if at < 0 {
				return false, nil
			}
			item = v.Item(at)
		}
		if ok, err := part.Test(c, item); !ok {
			return false, err
		}
	}
	return true, nil
}

// testList walks up to the first cell that settles the answer, which is then
// the answer for every cell before it too.
func (k *Class) testList(c Context, first *cell) (bool, *Exception) {
	holds, end := true, first
	for holds && end != nil {
		if known := end.facts.about(k); known != nil {
			holds = known.holds
			break
		}
		var err *Exception
		holds, err = k.parts[0].Test(c, end.head())
		if err != nil {
			return false, err
		}
		end = end.next
	}
	var learnt *fact
	for at := first; at != end; at = at.next {
		learnt = at.facts.learn(k, holds, learnt)
	}
	return holds, nil
}

func (k *Class) testDeclared(c Context, v Value) (bool, *Exception) {
	holds, err := k.baseClass().Test(c, v)
	if holds && k.decl.Clauses != nil {
		holds, err = k.runClauses(c, v)
	}
	if v.remembersClasses() && err == nil {
		v.facts().learn(k, holds, nil)
	}
	return holds, err
}

// baseClass returns the base of a declared class, under its type arguments.
func (k *Class) baseClass() *Class {
	base := k.base.Load()
	if base == nil {
		base = k.decl.Base.With(k.parts...)
		k.base.Store(base)
	}
	return base
}

func (k *Class) runClauses(c Context, v Value) (bool, *Exception) {
	p := c.proc
	p.args = append(p.args[:0], v)
	for _, arg := range k.parts {
		p.args = append(p.args, arg.Value())
	}
	result, err := k.decl.Clauses(c, p.args)
	if err != nil && err.IsOverflow() {
		return false, err
	}
	return err == nil && result.IsTrue(), nil
}
