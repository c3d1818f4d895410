package rt

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"
	"weak"
)

// PrimOpen does not buffer writes, so none is lost if the file is never closed.
func PrimOpen(c Context, path, mode Value) (Value, *Exception) {
	flags := os.O_RDONLY
	switch mode.Text() {
	case "write":
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	case "append":
		flags = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	}
	var file *os.File
	if err := c.onFiles(func() (err error) {
		file, err = os.OpenFile(path.Text(), flags, 0o666)
		return err
	}); err != nil {
		return refusal(reason(err)), nil
	}
	c.proc.own(file)
	if flags == os.O_RDONLY {
		return success(NewIOCap(path.Text(), file, nil, file).Value()), nil
	}
	return success(NewIOCap(path.Text(), nil, file, file).Value()), nil
}

func PrimListFolder(c Context, path Value) (Value, *Exception) {
	var names ListBuilder
	if err := c.onFiles(func() error {
		entries, err := os.ReadDir(path.Text())
		for _, entry := range entries {
			names.Add(String(entry.Name()))
		}
		return err
	}); err != nil {
		return refusal(reason(err)), nil
	}
	return success(names.List()), nil
}

func PrimKind(_ Context, path Value) (Value, *Exception) {
	switch info, err := os.Stat(path.Text()); {
	case err != nil:
		return refusal(reason(err)), nil
	case info.IsDir():
		return success(Atom("folder")), nil
	case info.Mode().IsRegular():
		return success(Atom("file")), nil
	}
	return success(Atom("other")), nil
}

func PrimMakeFolder(_ Context, path Value) (Value, *Exception) {
	return okOrRefusal(os.MkdirAll(path.Text(), 0o777))
}

func PrimRemove(_ Context, path Value) (Value, *Exception) {
	return okOrRefusal(os.Remove(path.Text()))
}

func PrimRename(_ Context, from, to Value) (Value, *Exception) {
	return okOrRefusal(os.Rename(from.Text(), to.Text()))
}

func PrimCopy(c Context, from, to Value) (Value, *Exception) {
	return okOrRefusal(c.onFiles(func() error { return copyFile(from.Text(), to.Text()) }))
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

func PrimRead(c Context, stream, amount Value) (Value, *Exception) {
	read := (*IOCap).ReadLine
	if amount.EqualsAtom("all") {
		read = (*IOCap).ReadAll
	}
	var text string
	var err error
	c.mayBlock(func() { text, err = read(stream.IOCap()) })
	if err != nil {
		return refusal(reason(err)), nil
	}
	return success(String(text)), nil
}

func PrimWrite(_ Context, stream, text Value) (Value, *Exception) {
	return okOrThrow(stream.IOCap().Write(text.Text()))
}

func PrimClose(_ Context, stream Value) (Value, *Exception) {
	return okOrThrow(stream.IOCap().Close())
}

// success returns `(@ok, v)`.
func success(v Value) Value { return Tuple(OK(), v) }

// refusal returns `(@error, @why)`.
func refusal(why string) Value { return Tuple(Atom("error"), Atom(why)) }

func okOrRefusal(err error) (Value, *Exception) {
	if err != nil {
		return refusal(reason(err)), nil
	}
	return OK(), nil
}

func okOrThrow(err error) (Value, *Exception) {
	if err != nil {
		return Value{}, Throw(Tuple(Atom("io_error"), Atom(reason(err))))
	}
	return OK(), nil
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

// A file that a program forgets to close is closed when its process ends, or by the collector.

// onFiles runs an operation of the file system. If too many files are open, it has the
// collector close those that nothing refers to, and tries again.
func (c Context) onFiles(operation func() error) (err error) {
	c.mayBlock(func() {
		err = operation()
		for pause := time.Millisecond; errors.Is(err, syscall.EMFILE) && pause < 100*time.Millisecond; pause *= 4 {
			runtime.GC()
			time.Sleep(pause)
			err = operation()
		}
	})
	return err
}

// own makes a file close when the process ends. It does not keep the file alive.
func (p *process) own(file *os.File) {
	if len(p.files) == cap(p.files) {
		p.files = slices.DeleteFunc(p.files, func(f weak.Pointer[os.File]) bool { return f.Value() == nil })
	}
	p.files = append(p.files, weak.Make(file))
}

// share gives up the files of a process if v, which another process gets, may hold one.
func (p *process) share(v Value) {
	if p.files != nil && mayHoldStream(v, 3) {
		p.files = nil
	}
}

func mayHoldStream(v Value, depth int) bool {
	if v.remembersClasses() && depth > 0 {
		return slices.ContainsFunc(v.Items(), func(item Value) bool { return mayHoldStream(item, depth-1) })
	}
	return v.Is(IOCapKind) || v.hasParts()
}
