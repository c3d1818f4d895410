package rt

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
