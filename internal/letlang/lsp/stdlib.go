package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/letlang-go/letc/internal/letlang/runtime/std"
	"github.com/letlang-go/letc/lsp"
)

// The standard library is inside the binary, and an editor can only open files.
// So a module is copied to the user's cache when the editor is first sent there.

const stdCache = "letc-std"

// stdVersion returns the name of the folder of the copies, which is a hash of their text.
var stdVersion = sync.OnceValue(func() string {
	hash := xxhash.New()
	for _, module := range append(std.Modules(), std.Prim) {
		text, _ := std.Source(module)
		hash.Write(text)
	}
	return fmt.Sprintf("%016x", hash.Sum64())
})

// A copy is known by the end of its path alone. An editor may spell the rest in
// its own way: with symbolic links resolved, or a drive letter in another case.

func isCurrentCopy(path string) bool { return filepath.Base(filepath.Dir(path)) == stdVersion() }

func isStdCopy(path string) bool {
	return isCurrentCopy(path) || filepath.Base(filepath.Dir(filepath.Dir(path))) == stdCache
}

// stdCopy returns the path of a built-in module's copy, as it is spelled among
// the known paths if it is there. The copy may not exist yet. Its path is
// relative if the user has no cache.
func stdCopy(module string, known []string) string {
	name := strings.TrimPrefix(module, "std::") + extension
	for _, path := range known {
		if isCurrentCopy(path) && filepath.Base(path) == name {
			return path
		}
	}
	cache, _ := os.UserCacheDir()
	return filepath.Join(cache, stdCache, stdVersion(), name)
}

// stdImports returns what is loaded in place of an open copy: a file that
// imports the built-in modules, one of which then stands at the copy's path.
func stdImports() []byte {
	return []byte("import " + strings.Join(std.Modules(), "; import ") + ";")
}

// materialize makes sure that the editor can open v.
func (v *view) materialize() error {
	if v.Std == "" {
		return nil
	}
	if !filepath.IsAbs(v.path) {
		return lsp.Refuse("there is no cache folder for a copy of %s", v.Std)
	}
	if text, err := os.ReadFile(v.path); err == nil && string(text) == v.file.Text() {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(v.path), 0o777); err != nil {
		return err
	}
	os.Remove(v.path) // a damaged copy is read-only too
	return os.WriteFile(v.path, []byte(v.file.Text()), 0o444)
}
