package rt

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"unsafe"
)

// An IOCap is an open stream. Processes may share it.
type IOCap struct {
	name string
	id   int64 // orders streams by when they were opened

	mu     sync.Mutex // guards the rest
	reader *bufio.Reader
	writer io.Writer
	closer io.Closer
	closed bool
	begun  bool // something has been read

	// afterCR says that the last line ended in CR, so that an LF may be left of its
	// end. To look for it at once would be to wait for input that may never come.
	afterCR bool
}

var lastIOCapID atomic.Int64

const byteOrderMark = "\uFEFF"

var (
	errNotReadable = errors.New("not open for reading")
	errNotWritable = errors.New("not open for writing")
)

// NewIOCap returns a stream. Each of r, w and c may be nil. Reads are buffered,
// and writes go straight to w.
func NewIOCap(name string, r io.Reader, w io.Writer, c io.Closer) *IOCap {
	s := &IOCap{name: name, id: lastIOCapID.Add(1), writer: w, closer: c}
	if r != nil {
		s.reader = bufio.NewReader(r)
	}
	return s
}

// Value returns s as a value.
func (s *IOCap) Value() Value { return Value{unsafe.Pointer(s), iocapTag} }

// IOCap returns the stream of an iocap.
func (v Value) IOCap() *IOCap { return (*IOCap)(v.ptr) }

// Write writes all of text.
func (s *IOCap) Write(text string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return fs.ErrClosed
	case s.writer == nil:
		return errNotWritable
	}
	_, err := io.WriteString(s.writer, text)
	return err
}

// ReadLine returns the next line without its LF, CRLF or CR, or [io.EOF]. The
// last line needs no end, and the first loses its byte-order mark.
func (s *IOCap) ReadLine() (string, error) {
	return s.read(func(r *bufio.Reader) (string, error) {
		var line []byte
		for {
			buffered, err := r.Peek(max(r.Buffered(), 1))
			text, _, _ := bytes.Cut(buffered, []byte("\n"))
			text, _, _ = bytes.Cut(text, []byte("\r"))
			line = append(line, text...)
			_, _ = r.Discard(min(len(text)+1, len(buffered))) // They are buffered.
			if len(text) == len(buffered) && err == nil {
				continue
			}
			if !s.begun {
				line = bytes.TrimPrefix(line, []byte(byteOrderMark))
			}
			if err == io.EOF && len(line) > 0 {
				return frozen(line), nil
			}
			s.afterCR = err == nil && buffered[len(text)] == '\r'
			return frozen(line), err
		}
	})
}

// ReadAll returns the rest of the stream, byte for byte.
func (s *IOCap) ReadAll() (string, error) {
	return s.read(func(r *bufio.Reader) (string, error) {
		var all bytes.Buffer
		if file, ok := s.closer.(*os.File); ok && !s.begun {
			if info, err := file.Stat(); err == nil {
				expectAllocation(int(info.Size()))
				all.Grow(int(info.Size()) + bytes.MinRead)
			}
		}
		_, err := all.ReadFrom(r)
		return frozen(all.Bytes()), err
	})
}

func (s *IOCap) read(from func(*bufio.Reader) (string, error)) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return "", fs.ErrClosed
	case s.reader == nil:
		return "", errNotReadable
	}
	if s.afterCR {
		s.afterCR = false
		if b, err := s.reader.ReadByte(); err == nil && b != '\n' {
			_ = s.reader.UnreadByte() // which cannot fail after a read
		}
	}
	text, err := from(s.reader)
	s.begun = true
	return text, err
}

// Close makes further reads and writes fail. Closing again does nothing.
func (s *IOCap) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	wasClosed := s.closed
	s.closed = true
	if wasClosed || s.closer == nil {
		return nil
	}
	return s.closer.Close()
}
