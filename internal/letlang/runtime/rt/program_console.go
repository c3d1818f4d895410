package rt

import (
	"io"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"time"
)

// A console is the three standard streams. Standard output is buffered, unless
// it is a terminal, but never for long: it is flushed soon after each write, and
// before input is read, before standard error is written, and at every exit.
type console struct {
	stdin, stdout, stderr *IOCap
	exit                  func(status int)
	ofTest                bool // so the program ends with its main process

	mu         sync.Mutex // guards the rest
	pending    []byte     // standard output that is not yet sent
	err        io.Writer
	flushDue   bool
	unbuffered bool
	// midLine is set only where both streams go to one place, while their last line has no end.
	midLine atomic.Bool

	sending sync.Mutex // guards out, and is taken with mu held
	out     io.Writer
}

const (
	flushDelay       = 10 * time.Millisecond
	echoDelay        = 20 * time.Millisecond
	maxPending       = 128 << 10
	closedPipeStatus = 128 + 13 // what a shell shows for SIGPIPE
)

type writerFunc func(text string)

func (f writerFunc) Write(b []byte) (int, error)       { return f.WriteString(string(b)) }
func (f writerFunc) WriteString(s string) (int, error) { f(s); return len(s), nil }

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(b []byte) (int, error) { return f(b) }

func newConsole(stdin io.Reader, stdout, stderr io.Writer, exit func(int)) *console {
	c := &console{exit: exit, out: stdout, err: stderr}
	c.stdout = NewIOCap("stdout", nil, writerFunc(c.write), nil)
	c.stderr = NewIOCap("stderr", nil, writerFunc(c.writeError), nil)
	c.stdin = NewIOCap("stdin", readerFunc(func(b []byte) (int, error) {
		c.flush() // The user must see the prompt.
		return stdin.Read(b)
	}), nil, nil)
	return c
}

func isTerminal(f *os.File) bool {
	info, err := f.Stat()
	if err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return false
	}
	null, err := os.Stat(os.DevNull)
	return err != nil || !os.SameFile(info, null)
}

func (c *console) write(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(text) > maxPending {
		c.flushLocked()
		c.exitOnFailure(c.send(bytesOf(text)))
		return
	}
	c.pending = append(c.pending, text...)
	switch {
	case c.unbuffered || len(c.pending) > maxPending:
		c.flushLocked()
	case !c.flushDue:
		c.flushDue = true
		time.AfterFunc(flushDelay, c.flushInBackground)
	}
}

// flushInBackground sends what is pending. If the reader is slow, the program
// goes on writing meanwhile.
func (c *console) flushInBackground() {
	c.mu.Lock()
	for len(c.pending) > 0 {
		text := c.pending
		c.pending = nil
		c.sending.Lock()
		c.mu.Unlock()
		_, err := c.out.Write(text)
		c.exitOnFailure(err)
		c.sending.Unlock()
		time.Sleep(flushDelay)
		c.mu.Lock()
	}
	c.flushDue = false
	c.mu.Unlock()
}

func (c *console) send(text []byte) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	if len(text) == 0 {
		return nil
	}
	_, err := c.out.Write(text)
	return err
}

func (c *console) writeError(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.flushLocked()
	_, _ = io.WriteString(c.err, text) // There is nowhere to report a failure.
}

// report writes a message of the runtime's own to standard error.
func (c *console) report(text string) {
	if c.midLine.Load() {
		text = "\n" + text
	}
	c.writeError(text)
}

func (c *console) flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.flushLocked()
}

// flushLocked returns once all that was written has been sent.
func (c *console) flushLocked() {
	err := c.send(c.pending)
	c.pending = c.pending[:0]
	c.exitOnFailure(err)
}

// exitOnFailure ends the program if its output cannot be written: quietly if the
// reader has gone, as after `| head`.
func (c *console) exitOnFailure(err error) {
	switch {
	case err == nil:
	case isClosedPipe(err):
		c.exit(closedPipeStatus)
	default:
		_, _ = io.WriteString(c.err, "error: cannot write the output: "+err.Error()+"\n")
		c.exit(1)
	}
}

// flushOnSignals makes a signal that ends the program flush its output first.
// That waits for a slow reader, until a second signal comes.
func (c *console) flushOnSignals() {
	caught := make(chan os.Signal, 2)
	for _, s := range endingSignals() {
		if !signal.Ignored(s) {
			signal.Notify(caught, s)
		}
	}
	go func() {
		s := <-caught
		flushed := make(chan struct{})
		go func() {
			c.mu.Lock() // for good, so that nothing is written after the flush
			_ = c.send(c.pending)
			close(flushed)
		}()
		// Commands such as `timeout` send one signal twice, to the program and to its group.
		echoes := time.Now().Add(echoDelay)
		for waiting := true; waiting; {
			select {
			case <-flushed:
				waiting = false
			case s = <-caught:
				waiting = time.Now().Before(echoes)
			}
		}
		signal.Stop(caught)
		raise(s)
	}()
}

// raise ends the program as the signal would have.
func raise(s os.Signal) {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second)
	}
	os.Exit(128 + 2) // where a process cannot signal itself
}
