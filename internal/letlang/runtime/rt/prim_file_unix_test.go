//go:build unix

package rt

import (
	"os"
	"runtime/debug"
	"syscall"
	"testing"
)

func TestOpenCollectsForgottenFiles(t *testing.T) {
	var usual syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &usual); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 64, Max: usual.Max}); err != nil {
		t.Fatal(err)
	}
	defer syscall.Setrlimit(syscall.RLIMIT_NOFILE, &usual)
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // so that only the retry can close them
	inProcess(func(c Context) {
		for i := range 200 {
			if opened, _ := PrimOpen(c, String(os.DevNull), Atom("read")); !opened.Item(0).EqualsAtom("ok") {
				t.Errorf("file %d: %v", i, opened)
				return
			}
		}
	})
}
