// Package file holds the primitives of std::io and std::file.
package file

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/letlang-go/letc/internal/letlang/runtime/host"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

func PrimStdin(c rt.Context) (rt.Value, *rt.Exception) { return rt.IOCap(c.Console().Stdin), nil }

func PrimStdout(c rt.Context) (rt.Value, *rt.Exception) { return rt.IOCap(c.Console().Stdout), nil }

func PrimStderr(c rt.Context) (rt.Value, *rt.Exception) { return rt.IOCap(c.Console().Stderr), nil }

// PrimOpen does not buffer writes, so none is lost if the file is never closed.
func PrimOpen(c rt.Context, path, mode rt.Value) (rt.Value, *rt.Exception) {
	flags := os.O_RDONLY
	switch mode.Text() {
	case "write":
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	case "append":
		flags = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	}
	var file *os.File
	if err := onFiles(c, func() (err error) {
		file, err = os.OpenFile(path.Text(), flags, 0o666)
		return err
	}); err != nil {
		return rt.Refusal(reason(err)), nil
	}
	c.Own(file)
	if flags == os.O_RDONLY {
		return rt.Success(rt.IOCap(host.NewStream(path.Text(), file, nil, file))), nil
	}
	return rt.Success(rt.IOCap(host.NewStream(path.Text(), nil, file, file))), nil
}

func PrimListFolder(c rt.Context, path rt.Value) (rt.Value, *rt.Exception) {
	var names rt.ListBuilder
	if err := onFiles(c, func() error {
		entries, err := os.ReadDir(path.Text())
		for _, entry := range entries {
			names.Add(rt.String(entry.Name()))
		}
		return err
	}); err != nil {
		return rt.Refusal(reason(err)), nil
	}
	return rt.Success(names.List()), nil
}

func PrimKind(_ rt.Context, path rt.Value) (rt.Value, *rt.Exception) {
	switch info, err := os.Stat(path.Text()); {
	case err != nil:
		return rt.Refusal(reason(err)), nil
	case info.IsDir():
		return rt.Success(rt.Atom("folder")), nil
	case info.Mode().IsRegular():
		return rt.Success(rt.Atom("file")), nil
	}
	return rt.Success(rt.Atom("other")), nil
}

func PrimMakeFolder(_ rt.Context, path rt.Value) (rt.Value, *rt.Exception) {
	return okOrRefusal(os.MkdirAll(path.Text(), 0o777))
}

func PrimRemove(_ rt.Context, path rt.Value) (rt.Value, *rt.Exception) {
	return okOrRefusal(os.Remove(path.Text()))
}

func PrimRename(_ rt.Context, from, to rt.Value) (rt.Value, *rt.Exception) {
	return okOrRefusal(os.Rename(from.Text(), to.Text()))
}

func PrimCopy(c rt.Context, from, to rt.Value) (rt.Value, *rt.Exception) {
	return okOrRefusal(onFiles(c, func() error { return copyFile(from.Text(), to.Text()) }))
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	old, _ := os.Stat(to) // which need not exist
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return syscall.EISDIR
	case os.SameFile(info, old): // Opening it to write would empty it.
		return nil
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return cmp.Or(err, target.Close())
}

func PrimRead(c rt.Context, stream, amount rt.Value) (rt.Value, *rt.Exception) {
	read := (*host.Stream).ReadLine
	if amount.EqualsAtom("all") {
		read = (*host.Stream).ReadAll
	}
	var text string
	var err error
	c.MayBlock(func() { text, err = read(stream.Stream()) })
	if err != nil {
		return rt.Refusal(reason(err)), nil
	}
	return rt.Success(rt.String(text)), nil
}

func PrimWrite(_ rt.Context, stream, text rt.Value) (rt.Value, *rt.Exception) {
	return okOrThrow(stream.Stream().Write(text.Text()))
}

func PrimClose(_ rt.Context, stream rt.Value) (rt.Value, *rt.Exception) {
	return okOrThrow(stream.Stream().Close())
}

func okOrRefusal(err error) (rt.Value, *rt.Exception) {
	if err != nil {
		return rt.Refusal(reason(err)), nil
	}
	return rt.OK(), nil
}

func okOrThrow(err error) (rt.Value, *rt.Exception) {
	if err != nil {
		return rt.Value{}, rt.Throw(rt.Tuple(rt.Atom("io_error"), rt.Atom(reason(err))))
	}
	return rt.OK(), nil
}

// reason returns the name of the atom that stands for an error.
func reason(err error) string {
	switch {
	case err == io.EOF:
		return "eof"
	case errors.Is(err, fs.ErrNotExist):
		return "not_found"
	case errors.Is(err, fs.ErrPermission):
		return "denied"
	case errors.Is(err, fs.ErrClosed):
		return "closed"
	case errors.Unwrap(err) != nil: // without the operation and the paths
		return reason(errors.Unwrap(err))
	}
	return err.Error()
}

// onFiles runs an operation of the file system. If too many files are open, it has the
// collector close those that nothing refers to, and tries again.
func onFiles(c rt.Context, operation func() error) (err error) {
	c.MayBlock(func() {
		err = operation()
		for pause := time.Millisecond; errors.Is(err, syscall.EMFILE) && pause < 100*time.Millisecond; pause *= 4 {
			runtime.GC()
			time.Sleep(pause)
			err = operation()
		}
	})
	return err
}
