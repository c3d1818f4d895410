package ast

import "reflect"

//go:generate go run ./internal/genchildren node.go stmt.go leaf.go expr.go pattern.go type.go

// Inspect calls visit for n and, if that returns true, inspects each child of
// n in source order. Unlike go/ast's, it never calls visit with nil, so n
// may be a field that is absent.
func Inspect(n Node, visit func(Node) bool) {
	var walk func(Node)
	walk = func(n Node) {
		if !isNil(n) && visit(n) {
			EachChild(n, walk)
		}
	}
	walk(n)
}

// isOurs reports whether n is of one of this package's node types. A type that
// only embeds one is not.
func isOurs(n Node) bool {
	t := reflect.TypeOf(n)
	return t != nil && t.Kind() == reflect.Pointer && t != reflect.TypeFor[*Extent]() &&
		t.Elem().PkgPath() == reflect.TypeFor[Unit]().PkgPath()
}

// isNil reports whether n is nil or a nil pointer, as an absent field is.
func isNil(n Node) bool {
	v := reflect.ValueOf(n)
	return n == nil || v.Kind() == reflect.Pointer && v.IsNil()
}
