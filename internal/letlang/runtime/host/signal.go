package host

import (
	"os"
	"os/signal"
	"time"
)

// CatchEndings returns a channel of the signals that ask the program to end. It leaves
// out those that are ignored, as under nohup.
func CatchEndings() chan os.Signal {
	caught := make(chan os.Signal, 2)
	for _, s := range endingSignals() {
		if !signal.Ignored(s) {
			signal.Notify(caught, s)
		}
	}
	return caught
}

// flushOnSignals makes a signal that ends the program flush its output first.
// That waits for a slow reader, until a second signal comes.
func (c *Console) flushOnSignals() {
	caught := CatchEndings()
	go func() {
		s := <-caught
		flushed := make(chan struct{})
		go func() {
			c.mu.Lock() // for good, so that nothing is written after the flush
			_ = c.send(c.pending)
			close(flushed)
		}()
		// Commands such as `timeout` send one signal twice, to the program and to its group.
		echoes := time.Now().Add(20 * time.Millisecond)
		for waiting := true; waiting; {
			select {
			case <-flushed:
				waiting = false
			case s = <-caught:
				waiting = time.Now().Before(echoes)
			}
		}
		signal.Stop(caught)
		Raise(s)
	}()
}

// Raise ends the program as a signal that is no longer caught would have.
func Raise(s os.Signal) {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second) // The signal arrives on another thread.
	}
	os.Exit(128 + 2) // where a process cannot signal itself
}
