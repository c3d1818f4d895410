//go:build !plan9

package host

import (
	"errors"
	"os"
	"syscall"
)

func endingSignals() []os.Signal {
	const hangUp = syscall.Signal(1) // which not every system names
	return []os.Signal{os.Interrupt, syscall.SIGTERM, hangUp}
}

func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // on Windows
	return errors.Is(err, syscall.EPIPE) || os.PathSeparator == '\\' && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}
