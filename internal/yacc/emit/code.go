// Package emit writes the Go that letyacc makes without goyacc: the description
// of a language for package yyrt, the automaton as code, and for a tree grammar
// the whole file, with its typed views.
package emit

import (
	"fmt"
	"strconv"
	"strings"
)

// A code is Go source in the making. In its formats, "$$" stands for the prefix
// of generated names.
type code struct {
	strings.Builder
	prefix string
}

func (c *code) printf(format string, args ...any) {
	fmt.Fprintf(c, strings.ReplaceAll(format, "$$", c.prefix), args...)
}

func (c *code) line(format string, args ...any) { c.printf(format+"\n", args...) }

// numbers returns the braces of an array of numbers, in lines of a modest length.
func numbers[T int32 | uint16](values []T) string {
	return each(values, func(value T) string { return strconv.Itoa(int(value)) })
}

func texts(values []string) string { return each(values, strconv.Quote) }

// each returns the braces of an array, given how to write an element.
func each[T any](values []T, write func(T) string) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = write(value)
	}
	return braces(words)
}

func braces(words []string) string {
	const width = 100
	if oneLine := strings.Join(words, ", "); len(oneLine) <= width {
		return "{" + oneLine + "}"
	}
	var out strings.Builder
	column := width
	for _, word := range words {
		if column+len(word) > width {
			out.WriteByte('\n')
			column = 0
		}
		out.WriteString(word + ", ")
		column += len(word) + len(", ")
	}
	return "{" + out.String() + "\n}"
}
