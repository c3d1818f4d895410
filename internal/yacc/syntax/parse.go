package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

type parser struct {
	scanner
	out    *File
	errors diag.List
	depth  int   // of the items being read
	opened int32 // where the latest declaration or rule starts
}

// Parse reads a grammar. After an error it goes on at the next declaration or
// rule that starts a line, and the file holds all that could be read.
func Parse(file *source.File) (*File, diag.List) {
	p := &parser{scanner: scanner{file: file, text: file.Text()}, out: &File{Source: file}}
	p.checkEncoding()
	p.accept(byteOrderMark)
	p.section(p.declarations, func() bool { return strings.HasPrefix(p.tok.Text, "%") })
	if p.tok.Text == "%%" {
		p.section(p.rules, func() bool { return p.tok.kind == ruleName || p.tok.Text == "%%" })
	}
	if p.tok.Text == "%%" {
		p.out.Epilogue = source.NewSpan(int(p.tok.Span.Start), len(p.text))
	}
	p.out.Comments, p.out.NotGo = p.comments, p.notGo
	return p.out, p.errors
}

func (p *parser) checkEncoding() {
	for i, c := range p.text {
		if c == 0 || c == utf8.RuneError && !strings.HasPrefix(p.text[i:], "\uFFFD") {
			p.onlyBison(source.NewSpan(i, i+1), "this byte is not text: save the grammar as UTF-8")
			break
		}
	}
	if strings.Contains(p.text, "\x00") { // UTF-16, or no text at all
		p.errors, p.pos = p.notGo, len(p.text)
	}
}

// section moves to the next token and calls read, and again after each error
// from the next line whose first token satisfies canResume.
func (p *parser) section(read func(), canResume func() bool) {
	err := try(func() { p.next(); read() })
	for err != nil {
		if len(p.errors) == 0 || p.tok.kind != end {
			p.errors = append(p.errors, *err)
		}
		p.resume(canResume)
		if p.tok.kind == end || p.tok.Text == "%%" {
			return
		}
		err = try(read)
	}
}

func (p *parser) resume(canResume func() bool) {
	p.depth = 0
	// The token that showed the error may itself open what comes next.
	if int(p.tok.Span.End) == p.pos && p.tok.Span.Start > p.opened && canResume() {
		return
	}
	for {
		p.skipLine()
		if try(p.next) == nil && (p.tok.kind == end || canResume()) {
			return
		}
	}
}

// try returns the syntax error that ends a call, or nil.
func try(call func()) (err *diag.Diagnostic) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case syntaxError:
			err = (*diag.Diagnostic)(&p)
		default:
			panic(p)
		}
	}()
	call()
	return nil
}
