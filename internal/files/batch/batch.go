// Package batch has what commands that go through many files share.
package batch

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/term"

	"github.com/letlang-go/letc/diag"
)

// InOrder does some work on several paths at a time, and yields the results in their
// order. It runs only a little ahead, so memory does not grow with the number of files.
func InOrder[T any](paths []string, work func(path string) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		results, started := make([]chan T, len(paths)), 0
		for i := range paths {
			for ; started < min(len(paths), i+2*runtime.GOMAXPROCS(0)); started++ {
				path, done := paths[started], make(chan T, 1)
				results[started] = done
				go func() { done <- work(path) }()
			}
			if !yield(<-results[i]) {
				return
			}
		}
	}
}

// Diff returns a unified diff of one file, for standard output. It is exact, so that
// patch takes it, unless that is a terminal.
func Diff(name, before, after string) string {
	diff := udiff.Unified(patchName(name+".orig"), patchName(name), before, after)
	if term.IsTerminal(int(os.Stdout.Fd())) {
		return Visible(strings.ReplaceAll(diff, "\r\n", "\n"))
	}
	return diff
}

// Visible is like [diag.Escape], but keeps tabs and line feeds.
func Visible(text string) string {
	var out strings.Builder
	for {
		i := strings.IndexAny(text, "\t\n")
		if i < 0 {
			return out.String() + diag.Escape(text)
		}
		out.WriteString(diag.Escape(text[:i]) + text[i:i+1])
		text = text[i+1:]
	}
}

// patchName spells a file's name for the header of a diff, as GNU diff and git do.
// A tab ends a name that has spaces, and one with anything odder is quoted as in C.
func patchName(name string) string {
	name = filepath.ToSlash(name)
	plain := diag.Escape(name) == name && strings.TrimSpace(name) == name && !strings.ContainsAny(name, `"\`)
	if plain && strings.Contains(name, " ") {
		return name + "\t"
	}
	if plain {
		return name
	}
	var quoted strings.Builder
	for _, b := range []byte(name) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	return `"` + quoted.String() + `"`
}
