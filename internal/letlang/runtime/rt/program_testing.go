package rt

import (
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/letlang-go/letc/internal/letlang/runtime/host"
)

// TestMain runs the test whose index is the program's argument. The status is 0
// if that returns @ok, and no process has crashed unwatched. Otherwise its
// output, which all goes to one stream, ends with why not, and the status is 1.
func TestMain(tests ...Value) {
	index, _ := strconv.Atoi(os.Args[1])
	os.Args = os.Args[:1]
	console := host.TestConsole()
	run(func(c Context) (Value, *Exception) {
		result, err := c.Apply(tests[index])
		switch {
		case err != nil:
			console.Report("error: uncaught exception: " + err.describe())
		case !result.EqualsAtom("ok"):
			console.Report("error: the test returned " + abridged(result, maxReported) + ", not @ok\n")
		case c.proc.program.hasUnwatchedCrash():
			console.Report("error: a process crashed, and no other had linked to it\n")
		default:
			os.Exit(0)
		}
		os.Exit(1)
		return result, err
	}, &program{console: console, isTest: true})
	os.Exit(1) // after a deadlock
}

// hasUnwatchedCrash reports whether a process has crashed to which none had linked. It
// first gives those that are still running a moment to end.
func (g *program) hasUnwatchedCrash() bool {
	for began := time.Now(); g.active.Load() > 1 && time.Since(began) < 50*time.Millisecond; {
		time.Sleep(time.Millisecond)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.ContainsFunc(g.crashed, func(p *process) bool { return !p.watched.Load() })
}
