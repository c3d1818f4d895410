package rt

import (
	"sync"
	"time"
	"unsafe"

	"github.com/letlang-go/letc/internal/letlang/runtime/host"
)

// A Signal is what `receive` takes.
type Signal struct {
	Value  Value // the message, or the reason for the exit
	from   *process
	exited bool
}

// Kind returns `@message` or `@exited`.
func (s Signal) Kind() Value {
	if s.exited {
		return Atom("exited")
	}
	return Atom("message")
}

// From returns the pid of the sender.
func (s Signal) From() Value { return s.from.pid() }

// A mailbox is a process's queue of signals, and the means to wait for one.
// With many processes, a message costs mostly cache misses, so the usual case of
// one signal for a waiting process touches only this struct.
type mailbox struct {
	waiting waiting
	queue   []Signal  // oldest first
	space   [1]Signal // holds the queue while that is so short
	site    string    // of the `receive` that waits

	arrived sync.Cond // on the process's lock
	timer   *time.Timer
	expiry  time.Duration // of the wait, since the program started, if that is untilTimeout
}

type waiting uint8

const (
	notWaiting waiting = iota
	untilTimeout
	forever     // so the process does not count as active
	hibernating // nor has it a goroutine
)

func (m *mailbox) put(s Signal) {
	switch n := len(m.queue); {
	case n == 0:
		m.queue = m.space[:0]
	case n == cap(m.queue):
		host.ExpectAllocation(2 * n * int(unsafe.Sizeof(s)))
	case n%1024 == 0: // A flood may keep the watch on memory from running.
		host.CheckMemory()
	}
	m.queue = append(m.queue, s)
	if cap(m.queue) > len(m.space) {
		clear(m.space[:])
	}
}

// deliver queues a signal for p, unless p has ended.
func (p *process) deliver(s Signal) {
	p.mu.Lock()
	was := p.mailbox.waiting
	if !p.ended {
		p.mailbox.put(s)
		p.mailbox.waiting = notWaiting
	}
	if was >= forever {
		p.program.active.Add(1) // while the sender still counts
	}
	p.mu.Unlock()
	if was == hibernating {
		go p.run(wake)
	} else if was != notWaiting {
		p.mailbox.arrived.Signal()
	}
}

// Receive takes the oldest signal, and waits for one if it must.
func (c Context) Receive(site string) Signal {
	p := c.proc
	m := &p.mailbox
	p.mu.Lock()
	if len(m.queue) == 0 {
		m.waiting, m.site = forever, site
		p.program.deactivate()
		for len(m.queue) == 0 {
			m.arrived.Wait()
		}
	}
	return p.takeAndUnlock()
}

// ReceiveWithin is [Context.Receive], but reports false if no signal comes
// within that many milliseconds.
func (c Context) ReceiveWithin(milliseconds float64) (Signal, bool) {
	p := c.proc
	m := &p.mailbox
	p.mu.Lock()
	if len(m.queue) == 0 && milliseconds > 0 {
		timeout := duration(milliseconds)
		m.waiting, m.expiry = untilTimeout, time.Since(started)+timeout
		if m.timer == nil {
			m.timer = time.AfterFunc(timeout, p.expire)
		} else {
			m.timer.Reset(timeout)
		}
		for m.waiting != notWaiting {
			m.arrived.Wait()
		}
		m.timer.Stop()
	}
	if len(m.queue) == 0 {
		p.mu.Unlock()
		return Signal{}, false
	}
	return p.takeAndUnlock(), true
}

// expire ends a wait whose time is up. It may run late, during another wait.
func (p *process) expire() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if m := &p.mailbox; m.waiting == untilTimeout && time.Since(started) >= m.expiry {
		m.waiting = notWaiting
		m.arrived.Signal()
	}
}

func (p *process) takeAndUnlock() Signal {
	m := &p.mailbox
	s := m.queue[0]
	m.queue[0], m.queue = Signal{}, m.queue[1:]
	p.mu.Unlock()
	if p.killed.Load() {
		p.die()
	}
	if s.exited {
		delete(p.links, s.from)
	}
	return s
}

// A process that waits in the `receive` at the top of its own loop needs no
// stack: to go on, it can call its function again. So it may hibernate, which
// ends its goroutine, and the next signal starts another. Among many processes that
// is several times quicker, since each would have to fetch its own stack from
// main memory, where a new goroutine reuses one that is in the cache.

// crowd is the number of processes from which they hibernate.
const crowd = 256

// hibernation is the mark that a function returns, as its exception, to hibernate.
var hibernation Exception

// IsOutermost reports whether a function that is given c returns straight to the runtime.
func (c Context) IsOutermost() bool { return c.used == noCalls|noBytes }

// ShouldHibernate reports whether an outermost function, which has had no effect
// since it was called or last looped, should hibernate before its `receive`.
func (c Context) ShouldHibernate() bool {
	p := c.proc
	if p.woken {
		p.woken = false
		return false
	}
	return p.program.living.Load() >= crowd
}

// Hibernate returns the mark by which the process calls entry once it has a signal.
func (c Context) Hibernate(site string, entry Entry, args ...Value) *Exception {
	p := c.proc
	p.stage(args)
	p.next, p.mailbox.site = entry, site
	return &hibernation
}

// startHibernating reports whether the process now hibernates, or has a signal already.
func (p *process) startHibernating() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.mailbox.queue) > 0 {
		return false
	}
	p.mailbox.waiting = hibernating
	p.program.deactivate()
	return true
}

// wake is the [Body] of a process that has hibernated.
func wake(c Context) (Value, *Exception) {
	p := c.proc
	p.woken = true
	return c.Finish(p.next(c, p.args))
}
