package rt

import (
	"os"
	"slices"
	"strconv"
	"time"
)

// TestMain runs the test whose index is the program's argument. The status is 0
// if that returns @ok, and no process has crashed unwatched. Otherwise its
// output, which all goes to one stream, ends with why not, and the status is 1.
func TestMain(tests ...Value) {
	index, _ := strconv.Atoi(os.Args[1])
	os.Args = os.Args[:1]
	var console *console
	output := writerFunc(func(text string) {
		if text != "" {
			os.Stdout.WriteString(text)
			console.midLine.Store(text[len(text)-1] != '\n')
		}
	})
	console = newConsole(os.Stdin, output, output, func(status int) {
		console.report("error: the test called exit(" + strconv.Itoa(status) + ")\n")
		os.Exit(1)
	})
	console.ofTest = true
	console.unbuffered = true // a test that takes too long is killed
	run(func(c Context) (Value, *Exception) {
		result, err := c.Apply(tests[index])
		switch {
		case err != nil:
			console.report("error: uncaught exception: " + err.describe())
		case !result.EqualsAtom("ok"):
			console.report("error: the test returned " + abridged(result, maxReported) + ", not @ok\n")
		case c.proc.program.hasUnwatchedCrash():
			console.report("error: a process crashed, and no other had linked to it\n")
		default:
			os.Exit(0)
		}
		os.Exit(1)
		return result, err
	}, console)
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
