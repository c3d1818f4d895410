package source_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/source"
)

func TestReadFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txt")
	if _, err := source.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
	if err := os.WriteFile(path, []byte("text\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if file, err := source.ReadFile(path); err != nil || file.Name() != path || file.Text() != "text\r\n" {
		t.Errorf("got %v, %v", file, err)
	}
	if err := os.Truncate(path, 2*source.MaxSize); err != nil {
		t.Fatal(err)
	}
	if _, err := source.ReadFile(path); err == nil || err.Error() != path+" is larger than 256 MiB" {
		t.Errorf("a huge file: got %v", err)
	}
}

func TestReadFileNamesUTF16(t *testing.T) {
	path := filepath.Join(t.TempDir(), "wide")
	for _, text := range []string{"\xFF\xFE[\x00", "\xFE\xFF\x00[", "[\x00]\x00", "\x00[\x00]"} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := source.ReadFile(path); err == nil || !strings.Contains(err.Error(), "UTF-16") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestReaderHasTheSameLimit(t *testing.T) {
	if source.MaxSize != files.MaxSize {
		t.Errorf("the limit is %d, but files are read up to %d", source.MaxSize, files.MaxSize)
	}
}
