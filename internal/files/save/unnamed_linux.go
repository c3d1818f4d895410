package save

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

const descriptors = "/proc/self/fd"

// openUnnamed creates a file that vanishes with the process, unless link names it.
// Some file systems cannot.
func openUnnamed(folder string, mode fs.FileMode) (*os.File, error) {
	if _, err := os.Stat(descriptors); err != nil {
		return nil, err
	}
	return os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, mode)
}

func link(file *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, fmt.Sprint(descriptors, "/", file.Fd()), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}
