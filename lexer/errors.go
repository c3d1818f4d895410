package lexer

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/source"
)

// Errors returns a file's lexical errors in order: bad tokens, numbers out of
// range and invalid escapes. The list is trimmed as by [diag.List.Trim].
func Errors(file *source.File) diag.List {
	r := reporter{file: file}
	for tok := range Tokens([]byte(file.Text())) {
		r.token(tok)
		r.previous = tok.Kind
		if r.full() {
			break
		}
	}
	return r.list.Trim()
}

type reporter struct {
	file     *source.File
	list     diag.List
	previous Kind
}

func (r *reporter) full() bool { return len(r.list) > diag.MaxErrors }

// report adds an error, and returns it for the caller to add to.
func (r *reporter) report(span source.Span, code, message string) *diag.Diagnostic {
	r.list = append(r.list, diag.Diagnostic{File: r.file, Span: span, Code: code, Message: message})
	return &r.list[len(r.list)-1]
}

func (r *reporter) token(tok Token) {
	text := r.file.Slice(tok.Span)
	switch tok.Kind {
	case Invalid:
		r.stray(tok.Span, text)
	case BadQuote:
		r.badQuote(tok.Span, text)
	case BadString:
		r.unterminated(tok.Span, text)
	case BadNumber:
		r.report(tok.Span, "invalid-number", "malformed number "+quote.Text(text)).Hint = numberHint(text)
	case Int:
		if _, ok := DecodeInt(text); !ok && !(r.previous == Minus && IsLeastInt(text)) {
			d := r.report(tok.Span, "invalid-number", "the integer "+quote.Text(text)+" is out of range")
			d.Hint = "the largest integer is 9223372036854775807; write a larger number as a float, such as `1e19`"
		}
	case Float:
		if _, ok := DecodeFloat(text); !ok {
			d := r.report(tok.Span, "invalid-number", "the number "+quote.Text(text)+" is out of range")
			d.Hint = "the largest float is about 1.8e308"
		}
	case String, Atom:
		r.escapes(tok.Span, text)
	}
}

func numberHint(text string) string {
	switch base, _ := splitBase(text); {
	case base == 2:
		return "`0b` is followed by the digits 0 and 1"
	case base == 8:
		return "`0o` is followed by the digits 0 to 7"
	case base == 16:
		return "`0x` is followed by the digits 0 to 9 and A to F"
	case len(text) > 2 && text[0] == '0' && strings.Contains("BOX", text[1:2]):
		return "the prefix is lower-case: `" + strings.ToLower(text[:2]) + "`"
	case strings.EqualFold(strings.TrimLeft(text, "0123456789_."), "e"):
		return "an exponent needs digits, as in `1e3`"
	}
	return "a number cannot run into a letter, and a name cannot start with a digit"
}

func (r *reporter) escapes(span source.Span, text string) {
	text = text[:len(text)-1] // a closing quote is no part of an escape
	for at := 0; at < len(text) && !r.full(); {
		if text[at] != '\\' {
			at++
			continue
		}
		_, size, ok := readEscape(text[at:])
		if escape := text[at : at+size]; !ok {
			start := int(span.Start) + at
			d := r.report(source.NewSpan(start, start+size), "invalid-escape", "invalid escape "+quote.Text(escape))
			if strings.HasPrefix(escape, `\u`) {
				d.Hint = "write a code point in braces, as in `\\u{1F600}`; it is at most 10FFFF, and not D800 to DFFF"
			} else {
				d.Hint = `the escapes are \a \b \e \f \n \r \t \v \\ \" \' \$ and \u{...}`
				d.Fix = diag.Replacement("write `\\\\` for a backslash", source.NewSpan(start, start), `\`)
			}
		}
		at += size
	}
}

func (r *reporter) unterminated(span source.Span, text string) {
	if text[0] == '@' {
		r.report(span, "unterminated-string", "this atom has no closing `'` on its line")
		return
	}
	// The token runs to the end of the file, but the mistake is where it opens.
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		span.End = span.Start + int32(end)
	}
	d := r.report(span, "unterminated-string", "this string has no closing `\"`")
	d.Hint = "a string may span lines, so the missing quote may be that of an earlier one"
}

func (r *reporter) badQuote(span source.Span, text string) {
	_, opener := utf8.DecodeRuneInString(text)
	_, closer := utf8.DecodeLastRuneInString(text)
	style := "curly"
	if text[0] == '\'' {
		style = "single"
	}
	d := r.report(span, "invalid-character", "text in "+style+" quotes")
	d.Hint = "a string is written in straight double quotes, as in `\"text\"`"
	inner := strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `"`, `\"`).Replace(text[opener : len(text)-closer])
	if _, ok := unescape(inner); ok {
		d.Fix = diag.Replacement("use double quotes", span, `"`+inner+`"`)
	}
}

func (r *reporter) stray(span source.Span, text string) {
	first, size := utf8.DecodeRuneInString(text)
	d := r.report(span, "invalid-character", "unexpected character "+quote.Text(text))
	switch {
	case strings.TrimFunc(text, quote.IsInvisible) == "":
		d.Message = fmt.Sprintf("unexpected invisible character %U", first)
		if first == '\u00A0' || first == '\u202F' {
			d.Message = fmt.Sprintf("unexpected no-break space (%U)", first)
		}
		d.Fix = diag.Replacement("remove it", span, "")
		if unicode.IsSpace(first) {
			d.Fix = diag.Replacement("use a plain space", span, " ")
			d.Fix.Sure = true
		}
		d.Hint = "only spaces, tabs, form feeds and line ends separate tokens"
		return
	case unicode.IsLetter(first):
		d.Hint = "a name has only ASCII letters, digits and `_`; other text goes in a string"
	case first == '@':
		d.Hint = "an atom is written `@name` or `@'any text'`"
	case strings.ContainsRune("'`‘’“”„", first):
		d.Hint = "a string is written in straight double quotes, as in `\"text\"`"
	case text == "?":
		d.Hint = "a choice is written `cond { test -> a, else -> b }`"
	case plainSymbols[text] != "":
		d.Fix = diag.Replacement("use "+quote.Text(plainSymbols[text]), span, plainSymbols[text])
	}
	if size < len(text) {
		d.Message = "unexpected characters " + quote.Text(text)
	}
}

// plainSymbols holds the token that each typeset symbol stands for.
var plainSymbols = map[string]string{
	"−": "-", "–": "-", "—": "-", "×": "*", "÷": "/",
	"≤": "<=", "≥": ">=", "≠": "!=", "→": "->", "…": "...",
}
