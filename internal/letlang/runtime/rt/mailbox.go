package rt

import (
	"sync"
	"time"
	"unsafe"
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
		expectAllocation(2 * n * int(unsafe.Sizeof(s)))
	case n%1024 == 0: // A flood may keep the watch on memory from running.
		checkMemory()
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
