package idiom

import (
	"iter"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

// lex yields the parser's tokens. It makes one invalid token of each stretch whose
// quotes and words would mislead it: another language's comment, the marker or the
// second side of a merge conflict, and a string that has lost its closing quote.
func (l *Language) lex(file *source.File, _ flat.Context) iter.Seq[lang.Lexeme] {
	src, f := []byte(file.Text()), finder{file: file}
	scanner := lexer.Definition().Scan(src, 0)
	return l.Feed(func() scan.Token {
		token := scanner.Next()
		if end := f.endOfStretch(token); end > 0 {
			token.Kind, token.Span.End = scan.Invalid, end
			scanner = lexer.Definition().Scan(src, int(end))
		}
		return token
	})
}

// A finder finds those stretches. It remembers the searches that failed, so that its work is linear.
type finder struct {
	file     *source.File
	missing  []string // closers of which the rest of the file has none
	unclosed bool     // a string ran to the end of the file
}

// endOfStretch returns the end of the stretch that starts with a token, or 0 if none does.
func (f *finder) endOfStretch(token scan.Token) int32 {
	start := token.Span.Start
	rest := f.file.Text()[start:]
	switch lexer.Kind(token.Kind) {
	case lexer.Slash:
		if strings.HasPrefix(rest, "/*") {
			return f.after(start+2, "*/")
		} else if strings.HasPrefix(rest, "//") {
			return text.LineAt(f.file, start).End
		}
	case lexer.ShiftLeft, lexer.Bar, lexer.Equal, lexer.ShiftRight:
		if !isMarker(rest) || text.LineAt(f.file, start).Start != start {
			return 0
		}
		if rest[0] == '|' || rest[0] == '=' {
			start = max(start, f.after(start, ">>>>>>>"))
		}
		return text.LineAt(f.file, start).End
	case lexer.String: // If it has lines and a word follows at once, it ends where the next string starts.
		next := f.file.Slice(source.Span{Start: token.Span.End, End: token.Span.End + 1})
		if text.IsWord(next) && text.HasLineEnd(f.file.Slice(token.Span)) {
			return text.LineAt(f.file, start).End
		}
	case lexer.BadString:
		if rest[0] == '"' && !f.unclosed {
			f.unclosed = true
			return f.endOfString(start)
		}
	}
	return 0
}

// isMarker reports whether a text starts with a marker of a merge conflict.
func isMarker(text string) bool {
	const length = 7
	return len(text) >= length && strings.Contains("<|=>", text[:1]) && strings.Trim(text[:length], text[:1]) == ""
}

// after returns the offset after the next occurrence of a closer, or 0 if there is none.
func (f *finder) after(offset int32, closer string) int32 {
	if slices.Contains(f.missing, closer) {
		return 0
	}
	if n := strings.Index(f.file.Text()[offset:], closer); n >= 0 {
		return offset + int32(n+len(closer))
	}
	f.missing = append(f.missing, closer)
	return 0
}

// codeEnds holds what may follow a string at the end of a line.
const codeEnds = ")]},;"

// endOfString returns the end of the first line, from an offset on, that ends as code
// does or comes before a declaration. The lines before it may be one string.
func (f *finder) endOfString(offset int32) int32 {
	for n := f.file.Position(offset).Line; ; n++ {
		line, after := strings.TrimRight(f.file.Slice(f.file.Line(n)), " \t"), f.file.Text()[f.file.Line(n+1).Start:]
		if after == "" || strings.TrimRight(line, codeEnds) != line || strings.HasPrefix(after, "let ") || strings.HasPrefix(after, "const ") {
			return f.file.Line(n).End
		}
	}
}
