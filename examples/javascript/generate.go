// Package javascript parses JavaScript to a tree. All of it is generated from javascript.y.
package javascript

//go:generate go run github.com/letlang-go/letc/cmd/letyacc -o parser.go javascript.y
