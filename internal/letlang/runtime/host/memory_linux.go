package host

import (
	"math"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"unsafe"
)

// arenaSize is how much address space Go reserves at a time for its heap.
const arenaSize = 4 << 20 << (4 * (strconv.IntSize / 64))

func measureMemory() (use memoryUse, known bool) {
	var system syscall.Sysinfo_t
	pages := strings.Fields(systemFile("/proc/self/statm"))
	if len(pages) < 6 || syscall.Sysinfo(&system) != nil {
		return memoryUse{}, false
	}
	bytesIn := func(field int) int64 { return leadingNumber(pages[field]) * int64(os.Getpagesize()) }
	addresses, resident, data := bytesIn(0), bytesIn(1), bytesIn(5)
	unit := int64(system.Unit)
	size := min(int64(system.Totalram)*unit, containerLimit()) + int64(system.Totalswap)*unit

	use = memoryUse{resident: resident, left: min(size-resident, resourceLimit(syscall.RLIMIT_DATA)-data)}
	if arenas := (resourceLimit(syscall.RLIMIT_AS) - addresses) / arenaSize; arenas < use.left/arenaSize {
		use.left = arenas*arenaSize + restOfArena()
	}
	use.free = math.MaxInt64
	if _, kilobytes, found := strings.Cut(systemFile("/proc/meminfo"), "MemAvailable:"); found {
		use.free = leadingNumber(kilobytes)<<10 + int64(system.Freeswap)*unit
	}
	return use, true
}

func resourceLimit(resource int) int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) != nil {
		return math.MaxInt64
	}
	return int64(min(limit.Cur, math.MaxInt64))
}

// containerLimit returns the limit of the control group that a container sees as its root.
var containerLimit = sync.OnceValue(func() int64 {
	for _, name := range []string{"memory.max", "memory/memory.limit_in_bytes"} {
		if limit := leadingNumber(systemFile("/sys/fs/cgroup/" + name)); limit > 0 {
			return limit
		}
	}
	return math.MaxInt64
})

// restOfArena returns the address space that Go has reserved after its heap, and not yet used.
func restOfArena() int64 {
	inHeap := uint64(uintptr(unsafe.Pointer(watchedConsole)))
	for line := range strings.Lines(systemFile("/proc/self/maps")) {
		addresses, access, _ := strings.Cut(line, " ")
		first, last, _ := strings.Cut(addresses, "-")
		start, _ := strconv.ParseUint(first, 16, 64)
		end, _ := strconv.ParseUint(last, 16, 64)
		switch {
		case inHeap < start || inHeap >= end:
		case strings.HasPrefix(access, "---"):
			return int64(end - start)
		default:
			inHeap = end
		}
	}
	return 0
}

// systemFile returns the text of a file, or "" if the system has none.
func systemFile(name string) string {
	text, _ := os.ReadFile(name)
	return string(text)
}

// leadingNumber returns the first word of a text as a number, or else 0.
func leadingNumber(text string) int64 {
	for word := range strings.FieldsSeq(text) {
		n, _ := strconv.ParseInt(word, 10, 64)
		return n
	}
	return 0
}
