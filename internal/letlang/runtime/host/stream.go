package host

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A Stream is an open file, or a standard stream. Processes may share it.
type Stream struct {
	Name string
	ID   int64 // orders streams by when they were opened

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

var lastStreamID atomic.Int64

// ByteOrderMark may start a text, and is no part of its first line.
const ByteOrderMark = "\uFEFF"

var (
	errNotReadable = errors.New("not open for reading")
	errNotWritable = errors.New("not open for writing")
)

// NewStream returns a stream. Each of r, w and c may be nil. Reads are buffered,
// and writes go straight to w.
func NewStream(name string, r io.Reader, w io.Writer, c io.Closer) *Stream {
	s := &Stream{Name: name, ID: lastStreamID.Add(1), writer: w, closer: c}
	if r != nil {
		s.reader = bufio.NewReader(r)
	}
	return s
}

// Write writes all of text.
func (s *Stream) Write(text string) error {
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
func (s *Stream) ReadLine() (string, error) {
	return s.read(func(r *bufio.Reader) (string, error) {
		var line strings.Builder
		for {
			buffered, err := r.Peek(max(r.Buffered(), 1))
			text, _, _ := bytes.Cut(buffered, []byte("\n"))
			text, _, _ = bytes.Cut(text, []byte("\r"))
			line.Write(text)
			_, _ = r.Discard(min(len(text)+1, len(buffered))) // They are buffered.
			if len(text) == len(buffered) && err == nil {
				continue
			}
			whole := line.String()
			if !s.begun {
				whole = strings.TrimPrefix(whole, ByteOrderMark)
			}
			if err == io.EOF && whole != "" {
				return whole, nil
			}
			s.afterCR = err == nil && buffered[len(text)] == '\r'
			return whole, err
		}
	})
}

// ReadAll returns the rest of the stream, byte for byte.
func (s *Stream) ReadAll() (string, error) {
	return s.read(func(r *bufio.Reader) (string, error) {
		var all bytes.Buffer
		if file, ok := s.closer.(*os.File); ok && !s.begun {
			if info, err := file.Stat(); err == nil {
				ExpectAllocation(int(info.Size()))
				all.Grow(int(info.Size()) + bytes.MinRead)
			}
		}
		_, err := all.ReadFrom(r)
		return unsafe.String(unsafe.SliceData(all.Bytes()), all.Len()), err
	})
}

func (s *Stream) read(from func(*bufio.Reader) (string, error)) (string, error) {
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
func (s *Stream) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	wasClosed := s.closed
	s.closed = true
	if wasClosed || s.closer == nil {
		return nil
	}
	return s.closer.Close()
}
