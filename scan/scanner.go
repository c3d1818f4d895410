package scan

import (
	"iter"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/source"
)

// A Scanner reads the tokens of one text. A copy of a Scanner is an independent
// scanner at the same place, so looking ahead takes only an assignment.
// [Definition.Scan] makes one; the zero Scanner cannot be used.
type Scanner struct {
	cursor dfa.Cursor
	table  *table
	huge   bool // the text was refused for its size, and that has not been reported yet
}

// Scan returns a scanner that starts at an offset in src, in the root state.
// The offset is clamped to the text, and passes over a leading byte-order mark.
// The scanner reads src in place.
//
// A text longer than [source.MaxSize] yields only an empty [Invalid] token.
func (d *Definition) Scan(src []byte, offset int) Scanner {
	huge := len(src) > source.MaxSize
	if huge {
		src = nil
	}
	return Scanner{d.machine().Cursor(src, offset), d.table, huge}
}

// Tokens yields the tokens of src as [Definition.Scan] finds them, without the
// final [EOF].
func (d *Definition) Tokens(src []byte) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		var buf [256]Token
		s := d.Scan(src, 0)
		for n := s.Read(buf[:]); n > 0; n = s.Read(buf[:]) {
			for _, tok := range buf[:n] {
				if !yield(tok) {
					return
				}
			}
		}
	}
}

// Read fills buf with the next tokens, without the final [EOF], and returns
// their number. That is less than len(buf) only at the end of the text. Read may
// use all of buf as scratch space. It is the fastest way to scan, and can be
// mixed freely with [Scanner.Next].
func (s *Scanner) Read(buf []Token) int {
	c := &s.cursor
	for n := 0; ; n++ {
		if c.CanJump() {
			read, rest := scanFast(s.table, buf[n:], c.Text, c.Offset, c.Mode.Start)
			n, c.Offset = n+read, rest
		}
		if n == len(buf) {
			return n
		}
		buf[n] = s.scanExactly()
		if buf[n].Kind == EOF {
			return n
		}
	}
}

// Next returns the next token. At the end of the text, and ever after, that is
// [EOF] with an empty span.
func (s *Scanner) Next() Token {
	var buf [1]Token
	if s.Read(buf[:]) == 0 {
		return Token{EOF, source.NewSpan(s.cursor.Offset, s.cursor.Offset)}
	}
	return buf[0]
}

// State returns the name of the state that the scanner is in.
func (s *Scanner) State() string { return s.cursor.Mode.Name }

// Unclosed returns the matches that entered a state which is still open, the
// outermost first. At the end of the text they are what was left open, such as a
// nested comment. A state that a line end or a Return would leave does not count,
// so a missing last newline changes nothing.
func (s *Scanner) Unclosed() []source.Span { return s.cursor.Unclosed() }

// scanExactly returns the next token or EOF, by one exact match after another.
func (s *Scanner) scanExactly() Token {
	for m, ok := s.cursor.Next(); ok; m, ok = s.cursor.Next() {
		switch {
		case m.Rule == nil:
			return Token{Invalid, m.Span}
		case !m.Rule.Skip:
			return Token{Kind(m.Rule.Kind), m.Span}
		}
	}
	if s.huge {
		s.huge = false
		return Token{Kind: Invalid}
	}
	return Token{Kind: EOF}
}
