package syntax

import (
	"regexp"
	"strconv"
	"unicode/utf8"

	"github.com/letlang-go/letc/source"
)

// digitSeparator matches the text before a quote within a number, as C++ has in 1'000.
var digitSeparator = regexp.MustCompile(`\b\d[\w']*$`)

// code moves past the code that the current token opens. In the oldest
// style an action opens with "=", and a semicolon may end it.
func (p *parser) code() *Action {
	a := &Action{}
	opener, depth := p.tok.Span, 0
	for p.pos = int(opener.Start); p.pos < len(p.text); {
		start := p.pos
		switch c, size := utf8.DecodeRuneInString(p.text[p.pos:]); {
		case c == '\'' && digitSeparator.MatchString(p.text[max(0, start-20):start]):
			p.pos++
		case c == '\'' || c == '"':
			p.skipQuoted()
		case c == '`':
			p.pos++
			p.skipPast(start, "`")
		case c == '$' || c == '@':
			if ref, ok := p.ref(); ok {
				a.Refs = append(a.Refs, ref)
			}
		case c == '{':
			p.pos++
			depth++
		case c == '}' || c == ';':
			p.pos++
			if c == '}' {
				depth--
			}
			if depth == 0 {
				a.Span = source.NewSpan(int(opener.Start), p.pos)
				return a
			}
		case isGoWord(c):
			p.skipWhile(isGoWord)
			a.Names = append(a.Names, p.from(start))
		case !p.skipComment():
			p.pos += size
		}
	}
	p.failToEnd(opener, "this action is never closed")
	return nil
}

// ref moves past a $ or an @, and what belongs to it.
func (p *parser) ref() (ref Ref, found bool) {
	start := p.pos
	ref.IsLocation = p.text[start] == '@'
	p.pos++
	if !ref.IsLocation && p.looksAt("<") {
		p.scan()
		ref.Tag = p.tagText(p.from(start + 1))
	}
	body := p.pos
	ref.IsResult = p.accept("$")
	if !ref.IsResult && !p.integer(&ref.Number) {
		p.skipWhile(func(r rune) bool { return isGoWord(r) || r == '.' })
		ref.Name = p.from(body)
		if !ref.IsLocation && !ref.Name.IsZero() && p.accept("@") && !p.integer(&ref.Number) {
			p.onlyBison(source.NewSpan(start, p.pos), "expected a number after this `@`")
		}
	}
	ref.Span = source.NewSpan(start, p.pos)
	if ref.IsLocation && p.pos == body {
		p.onlyBison(ref.Span, "expected `$`, a number or a name after `@`")
	}
	return ref, p.pos > body
}

// integer reads an integer into n, and reports whether there was one.
func (p *parser) integer(n *int) bool {
	start := p.pos
	p.accept("-")
	digits := p.pos
	p.skipWhile(isDigit)
	if p.pos == digits {
		p.pos = start
		return false
	}
	*n, _ = strconv.Atoi(p.text[start:p.pos]) // out of range, it is the nearest int
	return true
}
