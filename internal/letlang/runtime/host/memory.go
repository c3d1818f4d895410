package host

import (
	"runtime"
	"sync"
	"time"
)

// To run out of memory is fatal in Go: it prints every goroutine's stack, or the
// system kills the program, and buffered output is lost either way. So a program
// watches how much it has left. Once that is little it buffers no more, and just
// before the end it stops with a plain message.

// A memoryUse is what the system says of the program's memory, in bytes.
type memoryUse struct {
	resident int64
	left     int64 // before its own limits, or the machine's size, stop it
	free     int64 // on the machine, which other programs may give back
}

// watchedConsole is that of [StandardConsole], or nil.
var watchedConsole *Console

// watchMemory looks at the memory as often as it takes to see its end coming.
func watchMemory() {
	time.Sleep(flushDelay) // A short program never looks.
	for wait := CheckMemory(); wait > 0; wait = CheckMemory() {
		time.Sleep(wait)
	}
}

// watch is the state of CheckMemory.
var watch struct {
	sync.Mutex
	left int64     // at the last look
	due  time.Time // of the next look
}

// CheckMemory looks at the memory if that is due. It returns how long the next
// look can wait, or 0 if the system does not tell.
func CheckMemory() time.Duration {
	const (
		fastestGrowth = 8 << 20 // bytes a millisecond
		lastBytes     = 16 << 20
	)
	watch.Lock()
	defer watch.Unlock()
	if wait := time.Until(watch.due); wait > 0 || watchedConsole == nil {
		return wait
	}
	now, known := measureMemory()
	if !known {
		return 0
	}
	least := min(now.left, now.free)
	if least < now.resident {
		watchedConsole.stopBuffering()
	}
	if now.left < watch.left && now.left < min(lastBytes, now.resident/8) {
		watchedConsole.outOfMemory()
	}
	wait := time.Duration(max(least/fastestGrowth, 1)) * time.Millisecond
	watch.left, watch.due = now.left, time.Now().Add(wait)
	return wait
}

// ExpectAllocation is called before one allocation of a size that the program
// chooses, which may take all the memory faster than the watch can see.
func ExpectAllocation(size int) {
	const large = 4 << 20
	if size < large || watchedConsole == nil {
		return
	}
	watchedConsole.Flush()
	use, known := measureMemory()
	if !known || int64(size) <= use.left {
		return
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	if uint64(size) > stats.HeapIdle {
		watchedConsole.outOfMemory()
	}
}

func (c *Console) stopBuffering() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unbuffered = true
	c.flushLocked()
}

func (c *Console) outOfMemory() {
	c.mu.Lock() // for good, so that the message comes last
	c.flushLocked()
	_, _ = c.err.Write([]byte("error: out of memory\n"))
	c.Exit(1)
}
