package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

const byteOrderMark = "\uFEFF"

type kind uint8

const (
	end       kind = iota
	name           // IDENT, '+' or "<="
	ruleName       // a name that opens a rule
	rawText        // `text`, which may span lines
	number         // 12
	tag            // <node>
	pattern        // /[a-z]+/
	directive      // %token, %% or %{
	mark           // -> or any other character
)

type token struct {
	Word
	kind kind
}

// A scanner splits the text outside Go code into tokens, where goyacc does.
type scanner struct {
	file     *source.File
	text     string
	pos      int
	tok      token // the token that ends at or before pos
	last     int32 // where the one before it ends
	comments []source.Span
	notGo    diag.List
}

// onlyBison notes something that bison reads, and goyacc does not.
func (s *scanner) onlyBison(span source.Span, format string, args ...any) {
	s.notGo = append(s.notGo, diag.Errorf(s.file, span, "syntax", format, args...))
}

// A syntaxError is the panic that ends a declaration or a rule.
type syntaxError diag.Diagnostic

func (s *scanner) fail(span source.Span, format string, args ...any) {
	s.failWithHint(span, "", format, args...)
}

func (s *scanner) failWithHint(span source.Span, hint, format string, args ...any) {
	d := diag.Errorf(s.file, span, "syntax", format, args...)
	d.Hint = hint
	panic(syntaxError(d))
}

// failToEnd fails on something that takes the rest of the file with it.
func (s *scanner) failToEnd(span source.Span, format string, args ...any) {
	s.pos = len(s.text)
	s.fail(span, format, args...)
}

// expected fails at the current token.
func (s *scanner) expected(what string) {
	if s.tok.kind == end {
		s.fail(s.tok.Span, "expected %s, found the end of the file", what)
	}
	s.failWithHint(s.tok.Span, SpaceHint(s.tok.Text), "expected %s, found `%s`", what, s.tok.Text)
}

// SpaceHint explains a name that holds a character which looks like a space.
// For any other text it is empty.
func SpaceHint(name string) string {
	for _, c := range name {
		if c >= utf8.RuneSelf && unicode.IsSpace(c) {
			return fmt.Sprintf("this has %U in it, which yacc takes for a letter: type a plain space", c)
		}
	}
	return ""
}

// advance returns the current token, and moves on.
func (s *scanner) advance() Word {
	word := s.tok.Word
	s.next()
	return word
}

// take is like advance, but fails unless the token is of kind k.
func (s *scanner) take(k kind, what string) Word {
	if s.tok.kind != k {
		s.expected(what)
	}
	return s.advance()
}

// takeName is like advance, but fails unless the token is a name without quotes.
func (s *scanner) takeName(what string) Word {
	if s.tok.IsQuoted() {
		s.expected(what)
	}
	return s.take(name, what)
}

// takeMark is like advance, but fails unless the token has this text.
func (s *scanner) takeMark(text string) Word {
	if s.tok.Text != text {
		s.expected("`" + text + "`")
	}
	return s.advance()
}

// touches reports whether the current token is text, with no blank before it.
func (s *scanner) touches(text string) bool { return s.tok.Text == text && s.tok.Span.Start == s.last }

// since returns the span from start to the end of the last token that was taken.
func (s *scanner) since(start source.Span) source.Span {
	return source.Span{Start: start.Start, End: max(start.End, s.last)}
}

// from returns the text between start and pos.
func (s *scanner) from(start int) Word {
	return Word{s.text[start:s.pos], source.NewSpan(start, s.pos)}
}

func (s *scanner) next() {
	s.last = int32(s.pos)
	s.skipBlanks()
	start := s.pos
	k := s.scan()
	s.tok = token{s.from(start), k}
	if k == name && !s.tok.IsQuoted() && s.opensRule() {
		s.tok.kind = ruleName
	}
}

// opensRule reports whether a colon comes next, perhaps after parameters and a label.
func (s *scanner) opensRule() bool {
	start, comments := s.pos, len(s.comments)
	closed := true
	if s.accept("(") {
		s.skipWhile(func(r rune) bool { return isWord(r) || isBlank(r) || r == ',' })
		closed = s.accept(")")
	}
	s.skipBlanks()
	if closed && s.accept("[") {
		s.skipWhile(isHyphenated)
		closed = s.accept("]")
	}
	s.skipBlanks()
	found := closed && s.looksAt(":")
	s.pos, s.comments = start, s.comments[:comments]
	return found
}

func (s *scanner) scan() kind {
	start := s.pos
	r, size := utf8.DecodeRuneInString(s.text[s.pos:])
	switch {
	case size == 0:
		return end
	case r == '\'' || r == '"':
		s.skipQuoted()
		return name
	case s.accept("`"):
		s.skipPast(start, "`")
		return rawText
	case r == '/':
		s.skipPattern()
		return pattern
	case r == '<':
		s.skipTag()
		return tag
	case r == '%':
		s.pos++
		if !s.accept("%") && !s.accept("{") && !s.accept("=") && !s.accept("?") {
			s.skipWhile(isHyphenated)
		}
		return directive
	case s.accept("0x") || s.accept("0X"):
		s.skipWhile(func(r rune) bool { return unicode.Is(unicode.ASCII_Hex_Digit, r) })
		return number
	case isDigit(r):
		s.skipWhile(isDigit)
		return number
	case isWord(r):
		s.skipWhile(isHyphenated)
		if s.text[s.pos-1] == '-' && s.looksAt(">") {
			s.pos--
		}
		return name
	case s.accept("->"):
		return mark
	}
	s.pos += size
	return mark
}

func (s *scanner) looksAt(text string) bool { return strings.HasPrefix(s.text[s.pos:], text) }

func (s *scanner) accept(text string) bool {
	found := s.looksAt(text)
	if found {
		s.pos += len(text)
	}
	return found
}

func (s *scanner) skipWhile(match func(rune) bool) {
	s.pos = len(s.text) - len(strings.TrimLeftFunc(s.text[s.pos:], match))
}

func (s *scanner) skipLine() { s.skipWhile(func(r rune) bool { return !isLineEnd(r) }) }

// skipPast moves past the closer of something that opened at start and ends at pos.
func (s *scanner) skipPast(start int, closer string) {
	n := strings.Index(s.text[s.pos:], closer)
	if n < 0 {
		s.failToEnd(source.NewSpan(start, s.pos), "this `%s` has no `%s`", s.text[start:s.pos], closer)
	}
	s.pos += n + len(closer)
}

func (s *scanner) skipBlanks() {
	for {
		s.skipWhile(isBlank)
		start := s.pos
		if !s.skipComment() {
			return
		}
		s.comments = append(s.comments, source.NewSpan(start, s.pos))
	}
}

// skipComment moves past a comment, and reports whether there was one.
func (s *scanner) skipComment() bool {
	switch start := s.pos; {
	case s.accept("//"):
		s.skipLine()
	case s.accept("/*"):
		s.skipPast(start, "*/")
	default:
		return false
	}
	return true
}

func (s *scanner) atLineEnd() bool { return s.pos == len(s.text) || isLineEnd(rune(s.text[s.pos])) }

// skipQuoted moves past the string or character that opens at pos.
func (s *scanner) skipQuoted() {
	start, escaped := s.pos, false
	for s.pos++; !s.atLineEnd(); s.pos++ {
		if s.looksAt("\\\n") || s.looksAt("\\\r\n") { // C continues the line
			s.pos += strings.IndexByte(s.text[s.pos:], '\n')
			continue
		}
		c := s.text[s.pos]
		if c == s.text[start] && !escaped {
			s.pos++
			return
		}
		escaped = c == '\\' && !escaped
	}
	s.fail(source.NewSpan(start, start+1), "this quote is not closed on its line")
}

// skipPattern moves past the pattern that opens at pos. A slash in a class does not end it.
func (s *scanner) skipPattern() {
	start := s.pos
	s.pos++
	for piece := range Pieces(s.text[s.pos:]) {
		s.pos += len(piece)
		if piece == "/" {
			return
		}
	}
	if s.text[s.pos-1] == '[' {
		s.failWithHint(source.NewSpan(s.pos-1, s.pos), "a bracket that stands for itself is `\\[`", "this `[` has no `]`")
	}
	s.fail(source.NewSpan(start, start+1), "this pattern has no closing `/` on its line")
}

// skipTag moves past the tag that opens at pos. Angle brackets nest, as in C++, and arrows do not count.
func (s *scanner) skipTag() {
	start := s.pos
	s.pos++
	for depth := 1; depth > 0; {
		switch {
		case s.atLineEnd():
			s.fail(source.NewSpan(start, start+1), "this `<` has no `>` on its line")
		case s.accept("<-"), s.accept("->"):
		case s.accept("<"):
			depth++
		case s.accept(">"):
			depth--
		default:
			s.pos++
		}
	}
}

// commentAbove returns the text of the comments that stand on lines of their
// own just above the current token.
func (s *scanner) commentAbove() string {
	first, below := len(s.comments), s.tok.Span.Start
	for ; first > 0; first-- {
		c := s.comments[first-1]
		before := strings.TrimRight(s.text[:c.Start], " \t"+byteOrderMark)
		ownLine := before == "" || isLineEnd(rune(before[len(before)-1]))
		if c.Start < s.last || !ownLine || s.file.Position(c.End).Line < s.file.Position(below).Line-1 {
			break
		}
		below = c.Start
	}
	var lines []string
	for _, c := range s.comments[first:] {
		text, isBlock := strings.CutPrefix(s.file.Slice(c), "/*")
		if !isBlock {
			lines = append(lines, strings.TrimSpace(text[len("//"):]))
			continue
		}
		for line := range strings.FieldsFuncSeq(strings.TrimSuffix(text, "*/"), isLineEnd) {
			lines = append(lines, strings.TrimSpace(strings.TrimLeft(line, " \t*")))
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func isDigit(r rune) bool   { return '0' <= r && r <= '9' }
func isLineEnd(r rune) bool { return r == '\n' || r == '\r' }
func isBlank(r rune) bool   { return r == ' ' || r == '\t' || r == '\v' || r == '\f' || isLineEnd(r) }

// isWord reports whether goyacc takes r in a name.
func isWord(r rune) bool { return isGoWord(r) || r == '.' || r == '$' }

func isHyphenated(r rune) bool { return isWord(r) || r == '-' }

func isGoWord(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || isDigit(r) || r == '_' || r >= 0xA0
}
