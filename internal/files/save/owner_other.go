//go:build !unix

package save

import (
	"io/fs"
	"os"
)

func copyOwner(*os.File, fs.FileInfo) {}
