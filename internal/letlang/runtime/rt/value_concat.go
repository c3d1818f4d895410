package rt

import (
	"bytes"
	"math"
	"sync"
	"unicode/utf8"
	"unsafe"

	"github.com/letlang-go/letc/internal/letlang/runtime/host"
)

// Concat returns `a <> b <> ...`. A loop that keeps adding to either end of a
// string takes linear time.
func Concat(parts ...Value) Value {
	size, longest := 0, 0
	for i, v := range parts {
		size += textSize(v)
		if textSize(v) > textSize(parts[longest]) {
			longest = i
		}
	}
	if !parts[longest].isLongString() {
		return String(frozen(appendDisplay(make([]byte, 0, size), parts)))
	}
	host.ExpectAllocation(size - textSize(parts[longest]))
	added := appendDisplay(nil, parts[:longest])
	before := len(added)
	added = appendDisplay(added, parts[longest+1:])
	return parts[longest].longString().extended(added[:before], added[before:])
}

// textSize returns the bytes in a string, or a guess at those that another value shows as.
func textSize(v Value) int {
	if v.IsString() {
		return int(v.bits & lengthMask)
	}
	return 8
}

func appendDisplay(b []byte, parts []Value) []byte {
	for _, v := range parts {
		if v.IsString() {
			b = append(b, v.Text()...)
		} else {
			b, _ = appendSource(b, v, math.MaxInt)
		}
	}
	return b
}

// A buffer holds strings that extend one another. The bytes from start to end are in
// use, and never change again. Those on either side are free.
type buffer struct {
	mu         sync.Mutex
	bytes      []byte
	start, end int
}

// extend puts bytes before and after those from start to end. That succeeds if they
// fit, and agree with any that an earlier extension has put there.
func (b *buffer) extend(before []byte, start, end int, after []byte) (agrees, fits bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	oldBefore, oldAfter := b.bytes[max(b.start, start-len(before)):start], b.bytes[end:min(b.end, end+len(after))]
	agrees = bytes.HasSuffix(before, oldBefore) && bytes.HasPrefix(after, oldAfter)
	start, end = start-len(before), end+len(after)
	if !agrees || start < 0 || end > len(b.bytes) {
		return agrees, false
	}
	copy(b.bytes[start:], before[:len(before)-len(oldBefore)])
	copy(b.bytes[end-len(after)+len(oldAfter):], after[len(oldAfter):])
	b.start, b.end = min(b.start, start), max(b.end, end)
	return true, true
}

// An extension is `before <> base <> after`, still to be made. A loop may try one and
// then keep another, so it takes the free bytes beside its base only once it is read or extended.
type extension struct {
	once          sync.Once
	base          *longString
	before, after []byte
}

// extended returns `before <> s <> after`.
func (s *longString) extended(before, after []byte) Value {
	// Bytes that are not UTF-8 may become so where they meet, so the ends of s are counted again.
	const edge = utf8.UTFMax - 1
	first, last := s.text[:edge], s.text[len(s.text)-edge:]
	made := &longString{count: s.count - utf8.RuneCountInString(first) - utf8.RuneCountInString(last)}
	made.count += utf8.RuneCountInString(frozen(before)+first) + utf8.RuneCountInString(last+frozen(after))
	made.pending.Store(&extension{base: s, before: before, after: after})
	return Value{unsafe.Pointer(made), stringTag | uint64(len(before)+len(s.text)+len(after))}
}

// make gives a string the text of the extension.
func (e *extension) make(into *longString) {
	s, before, after := e.base, e.before, e.after
	size := len(before) + len(s.text) + len(after)
	b, start := s.buffer, s.at-len(before)
	var agrees, fits bool
	if b != nil {
		agrees, fits = b.extend(before, s.at, s.at+len(s.text), after)
	}
	if !fits {
		// Only a string that is extended again and again is given bytes to spare.
		front, back := 0, 0
		if agrees {
			front, back = spare(start, size), spare(len(b.bytes)-start-size, size)
		}
		host.ExpectAllocation(front + size + back)
		b, start = &buffer{bytes: make([]byte, front+size+back), start: front, end: front + size}, front
		_ = append(append(append(b.bytes[:front], before...), s.text...), after...)
	}
	into.text, into.buffer, into.at = frozen(b.bytes[start:start+size]), b, start
	into.pending.Store(nil)
}

// spare returns how many free bytes a new buffer gets at one end of a string of that
// size. The old buffer had left bytes free there, or too few if that is negative.
func spare(left, size int) int {
	if left < 0 {
		return size / 4
	}
	return min(left, size/4)
}
