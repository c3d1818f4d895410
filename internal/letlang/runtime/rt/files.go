package rt

import (
	"errors"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"
	"weak"
)

// A file that a program forgets to close is closed when its process ends, or by the collector.

// onFiles runs an operation of the file system. If too many files are open, it has the
// collector close those that nothing refers to, and tries again.
func (c Context) onFiles(operation func() error) (err error) {
	c.mayBlock(func() {
		err = operation()
		for pause := time.Millisecond; errors.Is(err, syscall.EMFILE) && pause < 100*time.Millisecond; pause *= 4 {
			runtime.GC()
			time.Sleep(pause)
			err = operation()
		}
	})
	return err
}

// own makes a file close when the process ends. It does not keep the file alive.
func (p *process) own(file *os.File) {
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
	return v.IsIOCap() || v.hasParts()
}
