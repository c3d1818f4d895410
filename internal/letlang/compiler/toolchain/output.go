package toolchain

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// CheckOutput returns an error if a binary at the given path would take the
// place of source code. It guards whatever is named like Letlang, and every file
// that is neither empty nor an executable.
func CheckOutput(output string) error {
	if strings.EqualFold(filepath.Ext(output), ".let") {
		return fmt.Errorf("will not write a binary to %s, which is the name of a source file", output)
	}
	if info, err := os.Stat(output); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write a binary to %s, which is a folder; choose another path with -o", output)
	}
	if start := head(output, 4); len(start) > 0 && !isExecutable(start) {
		return fmt.Errorf("will not overwrite %s, which is not a binary", output)
	}
	return nil
}

// isExecutable reports whether a file starts as one that Go links does: ELF,
// PE, Mach-O, WebAssembly, XCOFF or Plan 9's a.out.
func isExecutable(start []byte) bool {
	magics := []string{"\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\x00asm", "\x01\xf7", "\x00\x00"}
	return slices.ContainsFunc(magics, func(magic string) bool { return bytes.HasPrefix(start, []byte(magic)) })
}

// Deliver copies a binary from the cache to a path that [CheckOutput] accepts.
// The path has either its old content or all of the new, even if the old is running.
func Deliver(binary, output string) error {
	content, err := os.ReadFile(binary)
	if err != nil {
		return err
	}
	if info, err := os.Stat(output); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(output, content, 0o777) // such as /dev/null, which must stay what it is
	}
	return replaceFiles(map[string][]byte{output: content}, 0o777)
}

// replaceFiles gives each path its content. It writes them all under other names
// first, so that a full disk leaves the old files whole.
func replaceFiles(contents map[string][]byte, mode os.FileMode) error {
	failure := func(path string, err error) error { return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err)) }
	paths := slices.Sorted(maps.Keys(contents))
	partials := make([]string, len(paths))
	for i, path := range paths {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		partials[i] = filepath.Join(filepath.Dir(path), fmt.Sprint(".letc-", os.Getpid(), "-", i))
		defer os.Remove(partials[i])
		if err := os.WriteFile(partials[i], contents[path], mode); err != nil {
			return failure(path, err)
		}
	}
	for i, path := range paths {
		if err := os.Rename(partials[i], path); err != nil {
			return failure(path, err)
		}
	}
	return nil
}

// Emit writes the module into a folder for people to read, in place of one that
// it wrote there before. It knows such files by their header, which all of the
// module's start with. If any other file is in the way, or the disk is full,
// it changes no file.
func (m Module) Emit(dir, header string) error {
	folders, contents := map[string]bool{}, m.below(dir)
	for _, file := range slices.Sorted(maps.Keys(contents)) {
		start := head(file, len(header)) // It may end within the header, if its writing was stopped.
		if _, err := os.Lstat(file); err == nil && (start == nil || !strings.HasPrefix(header, string(start))) {
			return fmt.Errorf("will not overwrite %s, which letc did not write", file)
		}
		folders[filepath.Dir(file)] = true
	}
	if err := replaceFiles(contents, 0o666); err != nil {
		return err
	}
	// A Go file that another version of letc left would clash with the new ones.
	for folder := range folders {
		entries, _ := os.ReadDir(folder) // it may not exist yet
		for _, entry := range entries {
			file := filepath.Join(folder, entry.Name())
			if _, isNew := contents[file]; !isNew && filepath.Ext(file) == ".go" && string(head(file, len(header))) == header {
				if err := os.Remove(file); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// head returns up to n bytes from the start of a regular file, or nil if there
// is none to read.
func head(name string, n int) []byte {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, int64(n)))
	return start
}
