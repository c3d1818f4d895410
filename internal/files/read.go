// Package files reads source files.
package files

import (
	"bytes"
	"io"
	"os"
)

// MaxSize is the size, in bytes, of the largest source file.
const MaxSize = 256 << 20

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Name returns what messages call the file at path.
func Name(path string) string {
	if path == Stdin {
		return "<stdin>"
	}
	return path
}

// Read returns the bytes of a file. It stops one byte past [MaxSize],
// which is enough for the parser to refuse it, so an endless input ends too.
func Read(path string) ([]byte, error) {
	file := os.Stdin
	if path != Stdin {
		opened, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		file = opened
	}
	const most = MaxSize + 1
	var size int64
	if info, err := file.Stat(); err == nil {
		size = min(info.Size(), most)
	}
	buf := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := buf.ReadFrom(io.LimitReader(file, most))
	return buf.Bytes(), err
}

// IsUTF16 reports whether src starts with that encoding's byte-order mark, or
// with two ASCII characters in it. Those would pass for UTF-8 full of NULs.
func IsUTF16(src []byte) bool {
	return bytes.HasPrefix(src, []byte("\xFF\xFE")) || bytes.HasPrefix(src, []byte("\xFE\xFF")) ||
		len(src) >= 4 && (src[0] == 0) != (src[1] == 0) && (src[0]|src[2] == 0 || src[1]|src[3] == 0)
}

// IsRegular reports whether path leads to a regular file.
func IsRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsFolder reports whether path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
