package load

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/files"
)

// Expand replaces each folder among paths by the files below it whose names have that ending, in
// lexical order and then those that only the overlay has. Of the symbolic links to folders, it enters
// only those among paths and each project's src. The errors are for folders that are unreadable or have no such file.
func (c Config) Expand(ending string, paths []string) (names []string, errs []error) {
	l := newLoader(c)
	for _, path := range paths {
		if path == files.Stdin || !l.isFolder(path) {
			names = append(names, path) // reading it will report any error
			continue
		}
		var w walker
		below := l.unsavedBelow(path)
		if files.IsFolder(path) {
			below = append(w.sources(path), below...)
		}
		below = slices.DeleteFunc(below, func(name string) bool { return !strings.HasSuffix(name, ending) })
		names, errs = append(names, below...), append(errs, w.errs...)
		if len(below) == 0 {
			errs = append(errs, fmt.Errorf("no %s files in %s", ending, path))
		}
	}
	return names, errs
}

// SourcesBelow returns the regular source files below a folder that are in no hidden one.
func SourcesBelow(folder string) []string {
	w := walker{skipHidden: true}
	return slices.DeleteFunc(w.sources(folder), func(name string) bool { return !files.IsRegular(name) })
}

type walker struct {
	skipHidden bool

	names   []string
	errs    []error
	entered map[string]bool   // the identities of the links that were followed
	linked  map[string]string // the names of the files behind those, by identity
}

// sources lists a file that is also behind a src link only there, where it has a project.
func (w *walker) sources(folder string) []string {
	w.entered, w.linked = map[string]bool{}, map[string]string{}
	w.walk(folder)
	if len(w.linked) == 0 {
		return w.names
	}
	return slices.DeleteFunc(w.names, func(name string) bool {
		inProject, ok := w.linked[identity(name)]
		return ok && inProject != name
	})
}

func (w *walker) walk(folder string) {
	root := folder + string(filepath.Separator) // enters a folder that is a symbolic link
	_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			w.errs = append(w.errs, err)
		case entry.IsDir():
			if w.skipHidden && name != root && strings.HasPrefix(entry.Name(), ".") {
				return filepath.SkipDir
			}
		case IsSource(entry.Name()):
			w.names = append(w.names, name)
		case entry.Name() == sourceFolder && files.IsFolder(name) && files.IsRegular(filepath.Join(name, "..", Manifest)):
			w.follow(name)
		}
		return nil
	})
}

func (w *walker) follow(link string) {
	target := identity(link)
	if w.entered[target] {
		return
	}
	w.entered[target] = true
	known := len(w.names)
	w.walk(link)
	for _, name := range w.names[known:] {
		w.linked[identity(name)] = name
	}
}

// IsSource reports whether a file that was found in a folder is Letlang, by its
// base name. Emacs's locks and macOS's attribute files only look like it.
func IsSource(name string) bool {
	return strings.HasSuffix(name, ".let") && !strings.HasPrefix(name, ".#") && !strings.HasPrefix(name, "._")
}

// TestEnding ends the name of a file of tests.
const TestEnding = "_test" + extension
