// Package std holds the source of Letlang's standard library.
//
// The library is ordinary Letlang, but for its primitives. A function whose whole body
// is `throw @PrimFooBar` is compiled as the Go function PrimFooBar, and an effect foo_bar
// is handled outermost by it. See [GoPackage].
package std

import (
	"cmp"
	"embed"
	"strings"
)

//go:embed *.let
var files embed.FS

// Prim is the module that declares the classes of collections. Only the library may import it.
const Prim = "std::prim"

const prefix = "std::"

// GoPackage returns the package of the runtime that holds a module's primitives.
func GoPackage(module string) string { return cmp.Or(goPackages[module], "rt") }

var goPackages = map[string]string{
	"std::file": "lib/file", "std::io": "lib/file", "std::json": "lib/json", "std::regex": "lib/regex", "std::string": "lib/text",
}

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
