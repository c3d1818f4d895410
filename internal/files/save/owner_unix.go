//go:build unix

package save

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives file the group and the owner of another, each if that is allowed.
func copyOwner(file *os.File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(-1, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), -1)
	}
}
