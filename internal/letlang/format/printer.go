package format

import (
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/source"
)

// A printer adds tokens to a document in the order of the source, and keeps its place there.
// The comments that it has passed are written at the next break or token. So a
// comment stays between the same two tokens, unless skip passes over one of them.
type printer struct {
	document
	src      string
	first    int           // where the first token is
	pos      int           // of the next token
	unplaced []source.Span // the comments that are still to be written

	afterNumber int // where the token after the latest number starts in the source
	lastLess    int // where the latest `<` operator starts there
}

func newPrinter(unit *ast.Unit) *printer {
	p := &printer{src: unit.File.Text(), unplaced: unit.Comments}
	p.skip(len(p.src) - len(strings.TrimPrefix(p.src, byteOrderMark)))
	p.first = p.pos
	return p
}

const byteOrderMark = "\uFEFF"

func isBlank(c byte) bool   { return c <= ' ' }
func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// skip moves past n bytes of the source, and on to the next token.
func (p *printer) skip(n int) {
	src, i := p.src, p.pos+n
	for i < len(src) {
		if isBlank(src[i]) {
			i++
		} else if src[i] == '#' {
			for i < len(src) && !isLineEnd(src[i]) {
				i++
			}
		} else {
			break
		}
	}
	p.pos = i
}

// skipComma moves past a comma, if that is the next token.
func (p *printer) skipComma() bool {
	found := p.src[p.pos] == ','
	if found {
		p.skip(1)
	}
	return found
}

// token writes the next token, which is text.
func (p *printer) token(text string) {
	if p.hasComment() {
		p.interrupt(continued)
	}
	p.write(text)
	p.skip(len(text))
}

// keyword writes the next token and a space.
func (p *printer) keyword(text string) {
	p.token(text)
	p.write(" ")
}

// infix writes the next token between spaces.
func (p *printer) infix(text string) {
	p.write(" ")
	p.keyword(text)
}

// align writes the comments before the next token. If they push it to a new line, it is not indented.
func (p *printer) align() {
	if p.hasComment() {
		p.interrupt(aligned)
	}
}

// comma writes a comma, whether or not the source has one, ahead of any comments.
func (p *printer) comma() {
	p.write(",")
	p.skipComma()
}

// semicolon writes the next token, a semicolon, ahead of any comments.
func (p *printer) semicolon() {
	p.write(";")
	p.skip(1)
}

// spelled writes the next n bytes, a token, as they are but for their line ends.
func (p *printer) spelled(n int) {
	if p.hasComment() {
		p.interrupt(continued)
	}
	text := p.src[p.pos : p.pos+n]
	start := 0
	for i := range len(text) {
		if isLineEnd(text[i]) {
			if !endsCRLF(text, i) {
				p.writeUTF8(text[start:i])
				p.addBreak(noGroup, must|verbatim)
			}
			start = i + 1
		}
	}
	p.writeUTF8(text[start:])
	p.skip(n)
}

func endsCRLF(text string, i int) bool { return text[i] == '\n' && i > 0 && text[i-1] == '\r' }
