package source

import (
	"fmt"

	"github.com/letlang-go/letc/internal/files"
)

// MaxSize is the size, in bytes, of the largest file that the toolkit takes: 256 MiB.
const MaxSize = 256 << 20

// ReadFile reads the file at path, or for "-" standard input, which it names
// "<stdin>". A file that is larger than [MaxSize], or is saved as UTF-16, is an error.
func ReadFile(path string) (*File, error) {
	src, err := files.Read(path)
	if err != nil {
		return nil, err
	}
	if len(src) > MaxSize {
		return nil, fmt.Errorf("%s is larger than %d MiB", files.Name(path), MaxSize>>20)
	}
	if files.IsUTF16(src) {
		return nil, fmt.Errorf("%s looks like UTF-16; save it as UTF-8", files.Name(path))
	}
	return NewFile(files.Name(path), src), nil
}
