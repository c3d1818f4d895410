package rt

import (
	"math/rand/v2"
	"os"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"
)

// A Body is what a process runs.
type Body func(Context) (Value, *Exception)

// A process is a goroutine with a mailbox. Its size shows in the time that a
// message takes among many processes.
type process struct {
	program *program

	// Only the process itself uses these.
	woken    bool     // see ShouldHibernate
	next     Entry    // the call that is bouncing, or that ends hibernation
	args     []Value  // see stage
	argSpace [3]Value // holds a few args without an allocation

	mu       sync.Mutex  // guards this group
	killed   atomic.Bool // may be read without the lock
	ended    bool
	blocked  bool        // see MayBlock
	watched  atomic.Bool // some process has linked to it
	isProxy  bool        // never changes
	mailbox  mailbox
	watchers map[*process]bool // those that linked to it
	reason   Value             // once ended
	awaited  *process          // the proxy that it waits on, or nil

	// Only the process uses these too. They come last, since a message does not touch them.
	files    []weak.Pointer[os.File] // that it opened, and no other process can have
	owed     ResultCheck             // by the function that bounced
	growing  [2]growingList          // see Context.Cons
	random   *rand.PCG               // nil until needed
	searched int                     // see firstCulprit
	edge     stackEdge               // see Deeper
	handlers *Handler                // the innermost
	links    map[*process]bool       // those whose @exited signal it awaits

	id     int64
	origin string // where it was spawned; empty for main
}

func (p *process) isMain() bool   { return p.origin == "" }
func (p *process) pid() Value     { return Value{unsafe.Pointer(p), pidTag} }
func (v Value) process() *process { return (*process)(v.ptr) }

// Spawn starts a process whose body passes on some arguments, and returns `(@ok, pid)`.
func (c Context) Spawn(site string, body Body, args ...Value) Value {
	for _, arg := range args {
		c.proc.share(arg)
	}
	p := c.proc.program.newProcess(site)
	go p.run(body)
	return Tuple(OK(), p.pid())
}

// run runs the process until it ends or hibernates.
func (p *process) run(body Body) {
	result, err := body(newContext(p))
	for err == &hibernation {
		if p.startHibernating() {
			return
		}
		result, err = wake(newContext(p))
	}
	p.finish(result, err)
}

// finish reports how the process ended, and ends it.
func (p *process) finish(result Value, err *Exception) {
	p.program.report(p, result, err)
	switch {
	case err != nil:
		p.end(err.Value)
	case result.EqualsAtom("ok"):
		p.end(Tuple())
	default:
		p.end(Tuple(Atom("bad_return"), result))
	}
	p.program.remove(p)
}

// end signals those that linked to the process, and lets go of all that it
// holds, since its pid may live on.
func (p *process) end(reason Value) {
	for target := range p.links {
		p.unlink(target)
	}
	p.share(reason)
	for _, file := range p.files {
		_ = file.Value().Close() // It may be closed already, or gone.
	}
	p.files, p.args, p.argSpace, p.next, p.links, p.handlers = nil, nil, [3]Value{}, nil, nil, nil
	clear(p.growing[:])

	p.mu.Lock()
	p.ended, p.reason = true, reason
	p.mailbox.queue, p.mailbox.space = nil, [1]Signal{}
	watchers := p.watchers
	p.watchers = nil
	p.mu.Unlock()
	for watcher := range watchers {
		watcher.deliver(Signal{exited: true, from: p, Value: reason})
	}
}

// link makes p get the @exited signal of target. Linking again changes nothing
// until that signal has been received.
func (p *process) link(target *process) {
	if p.links[target] {
		return
	}
	if p.links == nil {
		p.links = map[*process]bool{}
	}
	p.links[target] = true

	target.mu.Lock()
	target.watched.Store(true)
	ended := target.ended
	if !ended {
		if target.watchers == nil {
			target.watchers = map[*process]bool{}
		}
		target.watchers[p] = true
	}
	target.mu.Unlock()
	if ended {
		p.deliver(Signal{exited: true, from: target, Value: target.reason})
	}
}

// unlink undoes link. If target has ended already, its signal stays.
func (p *process) unlink(target *process) {
	delete(p.links, target)
	target.mu.Lock()
	delete(target.watchers, p)
	target.mu.Unlock()
}
