//go:build unix

package tests

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/letlang-go/letc/examples/golang"
	"github.com/letlang-go/letc/source"
)

// goFiles returns every nth Go file under a folder, but for test data, and their size.
func goFiles(b *testing.B, root string, n int) (files []*source.File, size int) {
	seen := 0
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir() || filepath.Ext(path) != ".go":
			return nil
		}
		seen++
		if seen%n != 0 {
			return nil
		}
		src, err := os.ReadFile(path)
		files, size = append(files, source.NewFile(path, src)), size+len(src)
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return files, size
}

// BenchmarkGoTree parses a part of Go's library, and a module from elsewhere.
// The peer keeps comments, as the tree does, and resolves no names.
func BenchmarkGoTree(b *testing.B) {
	useCores(b, 1)
	ask := func(args ...string) string { return strings.TrimSpace(execute(b, ".", "go", args...).stdout) }
	for _, corpus := range []struct {
		name, root string
		step       int
	}{
		{"library", filepath.Join(ask("env", "GOROOT"), "src"), 8},
		{"tools", ask("list", "-m", "-f", "{{.Dir}}", "golang.org/x/tools"), 1},
	} {
		b.Run(corpus.name, func(b *testing.B) {
			files, size := goFiles(b, corpus.root, corpus.step)
			var texts [][]byte
			for _, file := range files {
				texts = append(texts, []byte(file.Text()))
			}
			compare(b, "ns/byte",
				processorTimed("letc", 2, size, parseAll(b, golang.Parse, files...)),
				processorTimed("go/parser", 1, size, func() {
					for _, text := range texts {
						if _, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments|parser.SkipObjectResolution); err != nil {
							b.Fatal(err)
						}
					}
				}))
			b.ReportMetric(float64(size)/1e6, "MB")
		})
	}
}
