package rt

import (
	"runtime"
	"strconv"
)

// MaxDepth is how deep calls nest before they throw `@stack_overflow`.
const MaxDepth = 1_000_000

// MaxFrame is the largest size that [Context.Enter] takes.
const MaxFrame = segmentSize / 2

// segmentSize is the number of bytes of Go stack, as callers estimate them,
// that one goroutine may use. It is far enough below Go's fatal limit, of 250 MB
// on 32-bit machines, to forgive the estimates.
const segmentSize = 16 << 20

// A Context is the first argument of every compiled function: the running
// process, and how much of its stack is in use. It is passed by value, in
// registers, so nothing has to be undone on return.
type Context struct {
	proc *process
	// used holds two counters, so that one addition and one test serve both:
	// nested calls above bit 32, and bytes of this goroutine's stack below it.
	// Each starts where passing its limit sets its top bit.
	used uint64
}

const (
	oneCall      = 1 << 32
	tooManyCalls = 1 << 63
	tooManyBytes = 1 << 31
	noCalls      = tooManyCalls - (MaxDepth+2)*oneCall // a process's own function is free
	noBytes      = tooManyBytes - segmentSize
	generalOnly  = 1 // a flag, which is free since every size is even
)

func newContext(p *process) Context { return Context{p, noCalls | noBytes} }

// Enter counts a call whose Go frame takes about size bytes.
func (c Context) Enter(size uint64) Context { return Context{c.proc, c.used + (oneCall + size)} }

// Tail takes back the count of the current call, before a call that replaces it.
func (c Context) Tail() Context { return Context{c.proc, c.used - oneCall} }

// Full reports whether the call that was just entered must go on by [Context.Deeper].
func (c Context) Full() bool { return c.used&(tooManyCalls|tooManyBytes) != 0 }

// MayUseInts reports whether a function may try its version in machine integers.
func (c Context) MayUseInts() bool { return c.used&generalOnly == 0 }

// WithoutInts returns the context for a call whose version in machine integers has
// failed. If the calls within it tried too, they would repeat that work at each level.
func (c Context) WithoutInts() Context { return Context{c.proc, c.used | generalOnly} }

// Deeper starts the call that found c full again, on a fresh goroutine, or
// throws `@stack_overflow` if calls nest too deep.
func (c Context) Deeper(entry Entry, args ...Value) (Value, *Exception) {
	if c.used&tooManyCalls != 0 {
		err := mismatch("stack_overflow", "recursion", "at most "+strconv.Itoa(MaxDepth)+" nested calls", "more")
		err.overflow = true
		return Value{}, err
	}
	c, p := c.Tail(), c.proc
	staged, edge := p.stage(args), p.edge
	if edge.crossings >= hotCrossings && edge.moves < maxMoves {
		p.edge = stackEdge{moves: edge.moves + 1}
		v, err := entry(Context{p, c.used - moveSize}, staged)
		p.edge = edge
		return v, err
	}
	p.edge = stackEdge{}
	v, err := onFreshStack(c, func(c Context) (Value, *Exception) { return entry(c, staged) })
	p.edge = stackEdge{min(edge.crossings+1, hotCrossings), edge.moves}
	return v, err
}

// A stackEdge is the end of the stack that a process may use on its current
// goroutine. A loop right at the edge would start a goroutine for every call, which is
// the hot split of segmented stacks. So after a few crossings, the edge moves further out.
type stackEdge struct {
	crossings int32 // calls that went on in a fresh goroutine, and returned
	moves     int32 // how often the edge has moved, on this goroutine
}

const hotCrossings, maxMoves, moveSize = 16, 8, segmentSize / 16

// grow counts size bytes of stack that the runtime uses, but no call.
func (c Context) grow(size uint64) Context { return Context{c.proc, c.used + size} }

func (c Context) stackFull() bool { return c.used&tooManyBytes != 0 }

// onFreshStack runs f on a new goroutine, and waits for it.
func onFreshStack[T any](c Context, f func(Context) (T, *Exception)) (result T, err *Exception) {
	c.used = c.used&^(oneCall-1) | noBytes | c.used&generalOnly
	done, returned := make(chan struct{}), false
	go func() {
		defer close(done)
		result, err = f(c)
		returned = true
	}()
	<-done
	if !returned { // The process was killed.
		runtime.Goexit()
	}
	return result, err
}

// AsNumber unboxes the outcome of a call that yields a number.
func AsNumber(v Value, err *Exception) (Num, *Exception) { return v.Num(), err }

// AsBool unboxes the outcome of a call that yields a boolean.
func AsBool(v Value, err *Exception) (bool, *Exception) { return v.IsTrue(), err }

// FromNumber boxes the outcome of a call that yields a number.
func FromNumber(n Num, err *Exception) (Value, *Exception) { return n.Value(), err }

// FromBool boxes the outcome of a call that yields a boolean.
func FromBool(b bool, err *Exception) (Value, *Exception) { return Bool(b), err }
