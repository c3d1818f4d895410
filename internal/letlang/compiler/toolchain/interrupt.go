package toolchain

import (
	"context"
	"os"
	"os/signal"

	"github.com/letlang-go/letc/internal/letlang/runtime/host"
)

// Interruptibly calls work with a context that a request to stop cancels. If
// one came, the process dies of it once work has cleaned up and returned, so
// that a shell sees an interrupt and not a failure.
func Interruptibly(work func(context.Context) error) error {
	signals := host.CatchEndings()
	ctx, cancel := context.WithCancel(context.Background())
	caught := make(chan os.Signal)
	go func() {
		sig := <-signals // nil once the channel is closed
		cancel()
		caught <- sig
	}()
	err := work(ctx)
	signal.Stop(signals)
	close(signals)
	if sig := <-caught; sig != nil {
		host.Raise(sig)
	}
	return err
}
