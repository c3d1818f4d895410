// Package emit writes the Go that letyacc makes without goyacc: the description
// of a language for package yyrt, the automaton as code, and for a tree grammar
// the whole file, with its typed views.
package emit

import (
	"fmt"
	"strings"
)

// A code is a buffer of Go source. In its formats, "$$" stands for the prefix
// of generated names.
type code struct {
	strings.Builder
	prefix string
}

func (c *code) line(format string, args ...any) {
	fmt.Fprintf(c, strings.ReplaceAll(format, "$$", c.prefix)+"\n", args...)
}
