//go:build !linux

package rt

func measureMemory() (use memoryUse, known bool) { return memoryUse{}, false }
