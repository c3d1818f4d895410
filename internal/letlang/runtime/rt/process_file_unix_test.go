//go:build unix

package rt_test

import (
	"io"
	"os"
	"runtime/debug"
	"syscall"
	"testing"

	"github.com/letlang-go/letc/internal/letlang/runtime/lib/file"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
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
	rt.Run(func(c rt.Context) (rt.Value, *rt.Exception) {
		for i := range 200 {
			if opened, _ := file.PrimOpen(c, rt.String(os.DevNull), rt.Atom("read")); !opened.Item(0).EqualsAtom("ok") {
				t.Errorf("file %d: %v", i, opened)
				break
			}
		}
		return rt.OK(), nil
	}, nil, io.Discard, io.Discard)
}
