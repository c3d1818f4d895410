package rt

import (
	"cmp"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/letlang-go/letc/internal/letlang/runtime/host"
)

// A program is a set of processes, and the console that they share.
type program struct {
	console *host.Console
	isTest  bool // so it ends with its main process
	// active counts the timers, and the processes that have not ended and do not wait
	// without a timeout. Only those can wake a process, so once it is zero, it stays so.
	active atomic.Int64
	living atomic.Int64  // the length of alive
	idle   chan struct{} // has a value once active or living has reached zero
	lastID atomic.Int64
	timers timers
	mainOK bool

	mu      sync.Mutex // guards the rest
	alive   map[*process]bool
	crashed []*process // only in a test
}

// Main runs the function main on the standard streams, and exits with the
// program's status.
func Main(main Value) {
	// Go collects when the heap has doubled, which for a small heap is all the
	// time. The ballast is never touched, so it takes no memory itself.
	ballast := make([]byte, 16<<20)
	status := run(func(c Context) (Value, *Exception) { return c.Apply(main) }, &program{console: host.StandardConsole()})
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

func run(main Body, g *program) int {
	g.idle, g.alive = make(chan struct{}, 1), map[*process]bool{}
	go g.newProcess("").run(main)
	<-g.idle
	g.console.Flush()
	if len(g.alive) > 0 {
		g.console.Report(g.deadlock())
	} else if g.mainOK {
		return 0
	}
	return 1
}

func (g *program) newProcess(origin string) *process {
	p := &process{program: g, id: g.lastID.Add(1), origin: origin}
	p.args, p.mailbox.arrived.L = p.argSpace[:], &p.mu
	g.living.Add(1)
	g.active.Add(1)
	g.mu.Lock()
	g.alive[p] = true
	g.mu.Unlock()
	return p
}

func (g *program) remove(p *process) {
	g.mu.Lock()
	delete(g.alive, p)
	g.mu.Unlock()
	if g.living.Add(-1) == 0 { // Timers may be left, but have no one to wake.
		g.stop()
	}
	g.deactivate()
}

func (g *program) deactivate() {
	if g.active.Add(-1) == 0 {
		g.stop()
	}
}

func (g *program) stop() {
	select {
	case g.idle <- struct{}{}:
	default:
	}
}

// maxReported is the length at which a report cuts a value short.
const maxReported = 4096

// report tells the user of a crash, or of a main that did not return @ok.
func (g *program) report(p *process, result Value, err *Exception) {
	switch {
	case err != nil:
		text := "error: uncaught exception in " + p.name() + ": " + err.describe()
		if !p.isMain() {
			text += "    spawned at " + p.origin + "\n"
		}
		g.console.Report(text)
		if g.isTest {
			g.mu.Lock()
			g.crashed = append(g.crashed, p)
			g.mu.Unlock()
		}
	case !p.isMain():
	case result.EqualsAtom("ok"):
		g.mainOK = true
	default:
		g.console.Report("error: main returned " + abridged(result, maxReported) + ", not @ok\n")
	}
}

func (p *process) name() string {
	if p.isMain() {
		return "the main process"
	}
	return "process " + p.pid().String()
}

// deadlock describes the processes that are left, grouped by where they wait.
func (g *program) deadlock() string {
	var sites []string
	waiters := map[string][]*process{}
	for _, p := range slices.SortedFunc(maps.Keys(g.alive), func(a, b *process) int { return cmp.Compare(a.id, b.id) }) {
		site := p.mailbox.site
		if waiters[site] == nil {
			sites = append(sites, site)
		}
		waiters[site] = append(waiters[site], p)
	}
	text := "error: deadlock: every process that is left waits in `receive`, so no signal can come\n"
	for _, site := range sites {
		group := waiters[site]
		if len(group) == 1 {
			text += "    " + group[0].name() + " waits at " + site + "\n"
		} else {
			text += "    " + group[0].name() + " and " + strconv.Itoa(len(group)-1) + " more wait at " + site + "\n"
		}
	}
	return text
}
