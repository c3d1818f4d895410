package host

import (
	"os"
	"strings"
	"syscall"
)

func endingSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGHUP} }

func isClosedPipe(err error) bool { return strings.Contains(err.Error(), "hungup channel") }
