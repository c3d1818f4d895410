package host

import (
	"errors"
	"strings"
	"syscall"
	"testing"
)

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestFailedOutputEndsTheProgram(t *testing.T) {
	for _, c := range []struct {
		err     error
		status  int
		message string
	}{
		{syscall.EPIPE, closedPipeStatus, ""},
		{errors.New("disk full"), 1, "error: cannot write the output: disk full\n"},
	} {
		var stderr strings.Builder
		status := 0
		console := NewConsole(nil, failingWriter{c.err}, &stderr, func(s int) { status = s })
		console.unbuffered = true
		console.write("x")
		if status != c.status || stderr.String() != c.message {
			t.Errorf("%v: status %d, %q", c.err, status, stderr.String())
		}
	}
}
