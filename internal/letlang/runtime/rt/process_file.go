package rt

import (
	"os"
	"slices"
	"unsafe"
	"weak"

	"github.com/letlang-go/letc/internal/letlang/runtime/host"
)

// IOCap returns a stream as a value.
func IOCap(s *host.Stream) Value { return Value{unsafe.Pointer(s), iocapTag} }

// Stream returns that of an iocap.
func (v Value) Stream() *host.Stream { return (*host.Stream)(v.ptr) }

// Console returns the program's standard streams.
func (c Context) Console() *host.Console { return c.proc.program.console }

// A file that a program forgets to close is closed when its process ends, or by the collector.

// Own makes a file close when the process ends. It does not keep the file alive.
func (c Context) Own(file *os.File) {
	p := c.proc
	if len(p.files) == cap(p.files) {
		p.files = slices.DeleteFunc(p.files, func(f weak.Pointer[os.File]) bool { return f.Value() == nil })
	}
	p.files = append(p.files, weak.Make(file))
}

// share gives up the files of a process if v, which another process gets, may hold one.
func (p *process) share(v Value) {
	if p.files != nil && mayHoldStream(v, 3) {
		p.files = nil
	}
}

func mayHoldStream(v Value, depth int) bool {
	if v.remembersClasses() && depth > 0 {
		return slices.ContainsFunc(v.Items(), func(item Value) bool { return mayHoldStream(item, depth-1) })
	}
	return v.Is(IOCapKind) || v.hasParts()
}
