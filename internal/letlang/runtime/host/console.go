// Package host connects a compiled program to the operating system: its streams, its
// signals and its limits on memory. It knows nothing of Letlang's values.
package host

import (
	"io"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// A Console is the three standard streams. Standard output is buffered, unless
// it is a terminal, but never for long: it is flushed soon after each write, and
// before input is read, before standard error is written, and at every exit.
type Console struct {
	Stdin, Stdout, Stderr *Stream
	Exit                  func(status int) // does not flush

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
	maxPending       = 128 << 10
	closedPipeStatus = 128 + 13 // what a shell shows for SIGPIPE
)

type writerFunc func(text string)

func (f writerFunc) Write(b []byte) (int, error)       { return f.WriteString(string(b)) }
func (f writerFunc) WriteString(s string) (int, error) { f(s); return len(s), nil }

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(b []byte) (int, error) { return f(b) }

// NewConsole returns the console of some streams.
func NewConsole(stdin io.Reader, stdout, stderr io.Writer, exit func(int)) *Console {
	c := &Console{Exit: exit, out: stdout, err: stderr}
	c.Stdout = NewStream("stdout", nil, writerFunc(c.write), nil)
	c.Stderr = NewStream("stderr", nil, writerFunc(c.writeError), nil)
	c.Stdin = NewStream("stdin", readerFunc(func(b []byte) (int, error) {
		c.Flush() // The user must see the prompt.
		return stdin.Read(b)
	}), nil, nil)
	return c
}

// StandardConsole returns the console of the standard streams. It loses no output to a
// signal or to a lack of memory.
func StandardConsole() *Console {
	c := NewConsole(os.Stdin, os.Stdout, os.Stderr, os.Exit)
	c.unbuffered, watchedConsole = isTerminal(os.Stdout), c
	c.flushOnSignals()
	go watchMemory()
	return c
}

// TestConsole returns the console of a test, in which both outputs go to standard
// output, and an exit is a failure. It has no buffer, since a slow test is killed.
func TestConsole() (c *Console) {
	output := writerFunc(func(text string) {
		if text != "" {
			os.Stdout.WriteString(text)
			c.midLine.Store(text[len(text)-1] != '\n')
		}
	})
	c = NewConsole(os.Stdin, output, output, func(status int) {
		c.Report("error: the test called exit(" + strconv.Itoa(status) + ")\n")
		os.Exit(1)
	})
	c.unbuffered = true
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

func (c *Console) write(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(text) > maxPending {
		c.flushLocked()
		_, err := io.WriteString(c.out, text) // with no copy
		c.exitOnFailure(err)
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
func (c *Console) flushInBackground() {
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

func (c *Console) send(text []byte) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	if len(text) == 0 {
		return nil
	}
	_, err := c.out.Write(text)
	return err
}

func (c *Console) writeError(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.flushLocked()
	_, _ = io.WriteString(c.err, text) // There is nowhere to report a failure.
}

// Report writes a message of the runtime's own to standard error.
func (c *Console) Report(text string) {
	if c.midLine.Load() {
		text = "\n" + text
	}
	c.writeError(text)
}

// Flush returns once all standard output has been sent.
func (c *Console) Flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.flushLocked()
}

func (c *Console) flushLocked() {
	err := c.send(c.pending)
	c.pending = c.pending[:0]
	c.exitOnFailure(err)
}

// exitOnFailure ends the program if its output cannot be written: quietly if the
// reader has gone, as after `| head`.
func (c *Console) exitOnFailure(err error) {
	switch {
	case err == nil:
	case isClosedPipe(err):
		c.Exit(closedPipeStatus)
	default:
		_, _ = io.WriteString(c.err, "error: cannot write the output: "+err.Error()+"\n")
		c.Exit(1)
	}
}
