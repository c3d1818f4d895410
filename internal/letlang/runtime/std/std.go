// Package std holds the source of Letlang's standard library.
//
// The library is ordinary Letlang, but for its primitives. A function whose whole body
// is `throw @PrimFooBar` is compiled as the runtime's PrimFooBar, and an effect foo_bar
// is handled outermost by it.
package std

import (
	"embed"
	"strings"
)

//go:embed *.let
var files embed.FS

// Prim is the module that declares the classes of collections. Only the library may import it.
const Prim = "std::prim"

const prefix = "std::"

// Source returns the text of a module such as "std::io", and whether there is one.
func Source(module string) ([]byte, bool) {
	name, ok := strings.CutPrefix(module, prefix)
	if !ok {
		return nil, false
	}
	text, err := files.ReadFile(name + ".let")
	return text, err == nil
}

// Modules returns the paths of the modules that a program may import, sorted.
func Modules() []string {
	entries, _ := files.ReadDir(".") // an embedded root is always readable
	var modules []string
	for _, entry := range entries {
		if module := prefix + strings.TrimSuffix(entry.Name(), ".let"); module != Prim {
			modules = append(modules, module)
		}
	}
	return modules
}
