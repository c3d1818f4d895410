package rt_test

import (
	"io"
	"os"
	"testing"

	"github.com/letlang-go/letc/internal/letlang/runtime/lib/file"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

func TestFilesCloseWithTheirProcess(t *testing.T) {
	for _, shared := range []bool{false, true} {
		var stream rt.Value
		rt.Run(func(c rt.Context) (rt.Value, *rt.Exception) {
			opened, _ := file.PrimOpen(c, rt.String(os.DevNull), rt.Atom("read"))
			stream = opened.Item(1)
			message := rt.Tuple(rt.OK(), rt.Int(1))
			if shared {
				message = opened
			}
			self, _ := rt.PrimSelf(c)
			return rt.PrimSend(c, self, message)
		}, nil, io.Discard, io.Discard)
		if _, err := stream.Stream().ReadAll(); (err == nil) != shared {
			t.Errorf("shared is %t, and reading gave %v", shared, err)
		}
	}
}
