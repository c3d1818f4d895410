package rt

import (
	"cmp"
	"encoding/binary"
	"iter"
	"strings"
	"sync/atomic"
	"unicode/utf8"
	"unsafe"
)

// LongString is the length, in bytes, from which a string's Value points to a
// [longString] and not to its text.
const LongString = 256

// A longString is a text, with what makes it quick to measure, cut and extend.
type longString struct {
	text  string
	count int // of its code points

	pending atomic.Pointer[extension] // nil once text, buffer and at are set
	buffer  *buffer                   // nil unless `<>` made the text, or what it was cut from
	at      int                       // the offset of the text in buffer

	whole  *longString  // that it was cut from and shares memory with, or nil
	copied atomic.Int64 // bytes that were cut from it by copying

	index  atomic.Pointer[textIndex] // nil until needed, and for ASCII
	origin textPosition              // of the text in that of the index
}

type textPosition struct{ codePoints, bytes int }

// A textIndex finds code points in a text, and in all that is cut from it.
type textIndex struct {
	text    string
	offsets []int // of every indexStep-th code point
}

const indexStep = 32

// String returns s as a value. Each byte that is not UTF-8 counts as a code point.
func String(s string) Value {
	if len(s) < LongString {
		return ShortString(s)
	}
	return (&longString{text: s, count: countCodePoints(s)}).value()
}

// countCodePoints is [utf8.RuneCountInString], but quick on text that starts in ASCII.
func countCodePoints(s string) int {
	ascii := 0
	for len(s)-ascii >= 8 && binary.LittleEndian.Uint64([]byte(s[ascii:ascii+8]))&0x8080808080808080 == 0 {
		ascii += 8
	}
	return ascii + utf8.RuneCountInString(s[ascii:])
}

// ShortString is [String], for a text that is shorter than [LongString].
func ShortString(s string) Value {
	return Value{unsafe.Pointer(unsafe.StringData(s)), stringTag | uint64(len(s))}
}

func (s *longString) value() Value { return Value{unsafe.Pointer(s), stringTag | uint64(len(s.text))} }

func (v Value) isLongString() bool { return v.bits-(stringTag+LongString) <= lengthMask-LongString }

func (v Value) longString() *longString {
	s := (*longString)(v.ptr)
	if e := s.pending.Load(); e != nil {
		e.once.Do(func() { e.make(s) })
	}
	return s
}

// Text returns the text of a string, or the name of an atom.
func (v Value) Text() string {
	if v.isLongString() {
		return v.longString().text
	}
	return unsafe.String((*byte)(v.ptr), v.bits&lengthMask)
}

// Length returns the number of code points in a string.
func (v Value) Length() int {
	if v.isLongString() {
		return (*longString)(v.ptr).count
	}
	return utf8.RuneCountInString(v.Text())
}

// Slice returns the code points of a string from start up to end, where
// 0 <= start <= end. It stops at the end of the string.
func (v Value) Slice(start, end int) Value {
	if !v.isLongString() {
		return ShortString(v.Text()[v.Offset(start):v.Offset(end)])
	}
	s := v.longString()
	start, end = min(start, s.count), min(end, s.count)
	return s.cut(textPosition{start, v.Offset(start)}, textPosition{end, v.Offset(end)})
}

// cut returns a part of s. A part of at most half the whole is copied, so that it does
// not keep the whole alive. To keep the time linear, long parts are copied only until they
// add up to the size of the whole. Any other part shares the memory and the index of s.
func (s *longString) cut(start, end textPosition) Value {
	text, whole := s.text[start.bytes:end.bytes], cmp.Or(s.whole, s)
	isMinor := len(text) <= len(whole.text)/2
	if len(text) < LongString || isMinor && whole.copied.Add(int64(len(text))) <= int64(len(whole.text)) {
		return String(strings.Clone(text))
	}
	part := &longString{text: text, count: end.codePoints - start.codePoints, buffer: s.buffer, at: s.at + start.bytes, whole: whole}
	if index := s.index.Load(); index != nil {
		part.origin = textPosition{s.origin.codePoints + start.codePoints, s.origin.bytes + start.bytes}
		part.index.Store(index)
	}
	return part.value()
}

// Pieces makes strings of the parts of a text. It copies those of a long text, short
// ones into small shared blocks, so that none keeps much memory alive.
type Pieces struct {
	copies bool
	block  []byte
}

// NewPieces returns those of a text.
func NewPieces(text Value) Pieces { return Pieces{copies: text.isLongString()} }

// Value returns a part of the text as a string.
func (p *Pieces) Value(part string) Value {
	if !p.copies {
		return ShortString(part)
	}
	if len(part) > cap(p.block)-len(p.block) {
		p.block = make([]byte, 0, max(len(part), LongString))
	}
	p.block = append(p.block, part...)
	return String(frozen(p.block[len(p.block)-len(part):]))
}

// PiecesOf returns the list of some parts of a text.
func PiecesOf(text Value, parts iter.Seq[string]) Value {
	var list ListBuilder
	p := NewPieces(text)
	for part := range parts {
		list.Add(p.Value(part))
	}
	return list.List()
}

// Offset returns where the code point at a position starts, or else the end of the string.
func (v Value) Offset(position int) int {
	if !v.isLongString() {
		return skipForward(v.Text(), position)
	}
	s := v.longString()
	position = min(position, s.count)
	switch {
	case s.count == len(s.text):
		return position
	case position <= indexStep:
		return skipForward(s.text, position)
	case s.count-position <= indexStep:
		return skipBack(s.text, s.count-position)
	}
	index := s.index.Load()
	if index == nil {
		index = newTextIndex(s.text)
		s.index.Store(index)
	}
	position += s.origin.codePoints
	near := index.offsets[position/indexStep]
	return near + skipForward(index.text[near:], position%indexStep) - s.origin.bytes
}

func newTextIndex(text string) *textIndex {
	index := &textIndex{text: text}
	for at := 0; at < len(text); at += skipForward(text[at:], indexStep) {
		index.offsets = append(index.offsets, at)
	}
	return index
}

// skipForward returns the offset after the first n code points, or the end.
func skipForward(text string, n int) int {
	for at := range text {
		if n == 0 {
			return at
		}
		n--
	}
	return len(text)
}

// skipBack returns the offset before the last n code points.
func skipBack(text string, n int) int {
	at := len(text)
	for range n {
		_, size := utf8.DecodeLastRuneInString(text[:at])
		at -= size
	}
	return at
}
