package rt

import (
	"os"
	"runtime"
)

// Go cannot stop a goroutine from outside. So `kill` marks a process and wakes
// it, and the process ends itself: at a `receive`, or at a Poll, which a program
// that can kill has in every call and loop. Its @exited signal therefore follows
// all that it did.

// Poll ends the process if it has been killed.
func (c Context) Poll() {
	if c.proc.killed.Load() {
		c.proc.die()
	}
}

// die ends the calling process, past any `catch`.
func (p *process) die() {
	p.finishKilled()
	runtime.Goexit()
}

func (p *process) finishKilled() {
	if p.isMain() {
		p.program.console.Report("error: the main process was killed\n")
		if p.program.isTest {
			os.Exit(1)
		}
	}
	p.end(Atom("killed"))
	p.program.remove(p)
}

func (p *process) kill() {
	p.mu.Lock()
	if p.ended || p.isProxy || p.killed.Load() {
		p.mu.Unlock()
		return
	}
	p.killed.Store(true)
	blocked, awaited := p.blocked, p.awaited
	p.mu.Unlock()
	switch {
	case blocked:
		p.finishKilled()
	case awaited != nil:
		awaited.deliver(Signal{})
	default:
		p.deliver(Signal{})
	}
}

// MayBlock runs a call of the system that may never return. Meanwhile a killer
// ends the process on its behalf.
func (c Context) MayBlock(call func()) {
	p := c.proc
	if p.setBlocked(true) {
		p.die()
	}
	call()
	if p.setBlocked(false) {
		runtime.Goexit()
	}
}

func (p *process) setBlocked(blocked bool) (killed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.blocked = blocked
	return p.killed.Load()
}

// A proxy is a pid with a mailbox and no code. A process waits on one so as to
// leave its own signals alone, and ends it so that later signals are dropped.

func (g *program) newProxy() *process {
	p := &process{program: g, id: g.lastID.Add(1), isProxy: true}
	p.mailbox.arrived.L = &p.mu
	return p
}

// await returns the first signal that a proxy gets within that many
// milliseconds, if there is one, and ends the proxy.
func (c Context) await(proxy *process, milliseconds float64) (s Signal, ok bool) {
	p := c.proc
	p.setAwaited(proxy)
	if !p.killed.Load() {
		s, ok = Context{proc: proxy}.ReceiveWithin(milliseconds)
	}
	p.setAwaited(nil)
	proxy.end(Tuple())
	c.Poll()
	return s, ok
}

func (p *process) setAwaited(proxy *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.awaited = proxy
}
