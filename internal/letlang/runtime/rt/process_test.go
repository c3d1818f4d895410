package rt

import (
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/letlang/runtime/host"
)

// runProgram returns a program's status, and its two outputs as one text.
func runProgram(main Body) (status int, output string) {
	var b strings.Builder
	status = Run(main, strings.NewReader(""), &b, &b)
	return status, b.String()
}

func say(c Context, text string) { _ = c.Console().Stdout.Write(text) }

func TestCrashReport(t *testing.T) {
	status, output := runProgram(func(c Context) (Value, *Exception) {
		say(c, "before\n")
		child := c.Spawn("main", func(Context) (Value, *Exception) {
			return Value{}, Throw(String("\x1b")).At("f").At("f").At("g")
		}).Item(1)
		c.proc.link(child.process())
		return c.Receive("").Value, nil
	})
	want := `before
error: uncaught exception in process <pid 2>: "\e"
    at f, 2 times
    at g
    spawned at main
error: main returned "\e", not @ok
`
	if status != 1 || output != want {
		t.Errorf("status %d:\n%s", status, output)
	}
}

func TestLongTraceKeepsItsEnds(t *testing.T) {
	err := Throw(OK())
	for i := range 1000 {
		err.At(strconv.Itoa(i))
	}
	trace := strings.SplitN(err.describe(), "\n", 2)[1]
	if !strings.HasPrefix(trace, "    at 0\n") || !strings.HasSuffix(trace, "    at 999\n") ||
		!strings.Contains(trace, "    at 23\n    ... 968 more calls\n    at 992\n") {
		t.Error(trace)
	}
}

func TestDeadlockReport(t *testing.T) {
	status, output := runProgram(func(c Context) (Value, *Exception) {
		for range 3 {
			c.Spawn("main", func(c Context) (Value, *Exception) { return c.Receive("worker").Value, nil })
		}
		return c.Receive("main").Value, nil
	})
	if status != 1 || !strings.HasSuffix(output, "    the main process waits at main\n    process <pid 2> and 2 more wait at worker\n") {
		t.Errorf("status %d:\n%s", status, output)
	}
}

// Timeouts race with signals here. None may be lost, reordered or taken for a deadlock.
func TestSignalsKeepTheirOrder(t *testing.T) {
	const senders, each = 8, 2000
	status, output := runProgram(func(c Context) (Value, *Exception) {
		main := c.proc
		for range senders {
			c.Spawn("main", func(c Context) (Value, *Exception) {
				for i := range each {
					main.deliver(Signal{from: c.proc, Value: Number(float64(i))})
					c.ReceiveWithin(float64(i%2) * 1e-4)
				}
				return OK(), nil
			})
		}
		next := map[*process]float64{}
		for range senders * each {
			s, ok := c.ReceiveWithin(1e-4)
			if !ok {
				s = c.Receive("main")
			}
			if s.Value.Number() != next[s.from] {
				return s.Value, nil
			}
			next[s.from]++
		}
		return OK(), nil
	})
	if status != 0 {
		t.Error(output)
	}
}

func TestLinks(t *testing.T) {
	inProcess(func(c Context) {
		child := c.Spawn("main", func(c Context) (Value, *Exception) { return c.Receive("").Value, nil }).Item(1).process()
		signals := func() (n int) {
			for _, ok := c.ReceiveWithin(20); ok; _, ok = c.ReceiveWithin(0) {
				n++
			}
			return n
		}
		c.proc.link(child)
		c.proc.unlink(child)
		child.deliver(Signal{from: c.proc, Value: OK()})
		if n := signals(); n != 0 {
			t.Errorf("%d signals after unlink", n)
		}
		for range 2 {
			c.proc.link(child)
			c.proc.link(child)
			if s := c.Receive(""); !s.exited || !s.Value.IsTuple(0) || signals() != 0 {
				t.Errorf("want one @exited signal, got %v first", s.Value)
			}
		}
	})
}

func TestOutputIsFlushedWhileTheProgramRuns(t *testing.T) {
	r, w := io.Pipe()
	Run(func(c Context) (Value, *Exception) {
		say(c, "x")
		if n, err := r.Read(make([]byte, 1)); n != 1 {
			t.Error(err)
		}
		return OK(), nil
	}, nil, w, w)
}

func TestEndedProcessesLeaveNothingWithThoseTheyLinkedTo(t *testing.T) {
	inProcess(func(c Context) {
		server := c.proc
		client := c.Spawn("main", func(c Context) (Value, *Exception) {
			c.proc.link(server)
			return PrimCall(c, server.pid(), OK(), Number(0))
		}).Item(1).process()
		server.link(client)
		for !c.Receive("").exited {
		}
		if len(server.watchers) > 0 {
			t.Errorf("%d watchers are left", len(server.watchers))
		}
	})
}

func TestKillEndsAProcessThatReads(t *testing.T) {
	input, feed := io.Pipe()
	defer feed.Close()
	var stderr strings.Builder
	status := Run(func(c Context) (Value, *Exception) {
		main := c.proc.pid()
		c.Spawn("main", func(c Context) (Value, *Exception) {
			if _, err := feed.Write([]byte("half a line")); err != nil {
				t.Error(err)
			}
			return PrimKill(c, main)
		})
		c.MayBlock(func() { _, _ = c.Console().Stdin.ReadLine() })
		return OK(), nil
	}, input, io.Discard, &stderr)
	if status != 1 || stderr.String() != "error: the main process was killed\n" {
		t.Errorf("status %d: %s", status, stderr.String())
	}
}

func TestTimersFireInOrderAndKeepNoProgramAlive(t *testing.T) {
	status, output := runProgram(func(c Context) (Value, *Exception) {
		const count = 500
		PrimSendAfter(c, c.proc.pid(), OK(), Number(1e300))
		for i := range count {
			PrimSendAfter(c, c.proc.pid(), Number(float64(i)), Number(float64(i/200)))
		}
		for i := range count {
			if got := c.Receive("main").Value; got.Number() != float64(i) {
				return got, nil
			}
		}
		return OK(), nil
	})
	if status != 0 {
		t.Error(output)
	}
}

func TestCancelledTimerHidesNoDeadlock(t *testing.T) {
	status, output := runProgram(func(c Context) (Value, *Exception) {
		timer, _ := PrimSendAfter(c, c.proc.pid(), OK(), Number(3_600_000))
		PrimCancel(c, timer)
		return c.Receive("main").Value, nil
	})
	if status != 1 || !strings.Contains(output, "deadlock") {
		t.Errorf("status %d: %s", status, output)
	}
}

// Run runs a program on other streams than [Main]'s, and returns its status.
// If output cannot be written, it is dropped.
func Run(main Body, stdin io.Reader, stdout, stderr io.Writer) int {
	return run(main, &program{console: host.NewConsole(stdin, stdout, stderr, func(int) {})})
}
