// Package golang parses Go 1.26 to a tree. All of it is generated from go.y.
package golang

//go:generate go run github.com/letlang-go/letc/cmd/letyacc -o parser.go go.y
