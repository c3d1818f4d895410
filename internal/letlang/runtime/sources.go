// Package runtime holds the Go source that is copied into each generated module, which
// therefore imports only Go's standard library:
//
//   - rt, the values, classes, calls and processes;
//   - host, the streams, signals and limits of the operating system;
//   - lib, the primitives of the standard library that a program links only if it uses them.
package runtime

import (
	"bytes"
	"embed"
	"strings"
)

//go:embed host/*.go rt/*.go lib/*/*.go
var sources embed.FS

const importPath = "github.com/letlang-go/letc/internal/letlang/runtime"

// Sources returns the files of some packages, such as "lib/json", by slash-separated
// path, for a Go module of that name.
func Sources(module string, packages ...string) map[string][]byte {
	files := map[string][]byte{}
	for _, folder := range packages {
		entries, _ := sources.ReadDir(folder) // Embedded files are always readable.
		for _, entry := range entries {
			if path := folder + "/" + entry.Name(); !strings.HasSuffix(path, "_test.go") {
				text, _ := sources.ReadFile(path)
				files[path] = bytes.ReplaceAll(text, []byte(importPath), []byte(module))
			}
		}
	}
	return files
}
