//go:build !linux

package host

func measureMemory() (use memoryUse, known bool) { return memoryUse{}, false }
