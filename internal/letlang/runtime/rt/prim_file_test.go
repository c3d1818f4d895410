package rt

import (
	"io"
	"os"
	"testing"
)

func TestFilesCloseWithTheirProcess(t *testing.T) {
	for _, shared := range []bool{false, true} {
		var stream Value
		Run(func(c Context) (Value, *Exception) {
			opened, _ := PrimOpen(c, String(os.DevNull), Atom("read"))
			stream = opened.Item(1)
			message := Tuple(OK(), Int(1))
			if shared {
				message = opened
			}
			return PrimSend(c, c.proc.pid(), message)
		}, nil, io.Discard, io.Discard)
		if _, err := stream.IOCap().ReadAll(); (err == nil) != shared {
			t.Errorf("shared is %t, and reading gave %v", shared, err)
		}
	}
}
