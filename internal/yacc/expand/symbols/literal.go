package symbols

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// literal returns the token for a spelling in quotes that has not been seen.
func (t *Table) literal(word syntax.Word) *grammar.Symbol {
	text := t.Unquote(word)
	s := t.literals[t.literalKey(text)]
	c, size := utf8.DecodeRuneInString(text)
	// A character is its own code, unless that code is taken: 0 is the end of the input, and named tokens start at FirstCode.
	needsCode := t.g.Lexer != nil && (c >= grammar.FirstCode || c == 0 && t.g.Lexer.Func == "")
	switch {
	case s != nil:
	case size == len(text) && !needsCode:
		s = t.NewToken(word.Text, word.Span)
		s.Code = int(c)
	default:
		s = t.NewToken(t.FreshName(t.g.Prefix+"_"+SpellOut(text)), word.Span)
		s.Written = word.Text
		if t.g.Lexer == nil {
			d := t.log.Go.Errorf(word.Span, "undefined", "no token has the display name %s", word.Text)
			d.Hint = "declare it first, as in `%token NAME " + strconv.Quote(text) + "`, or give the tokens patterns"
		}
	}
	if t.g.Lexer != nil && t.literals[t.literalKey(text)] == nil {
		s.Display = text
		t.literals[t.literalKey(text)] = s
	}
	t.g.Names[word.Text] = s
	return s
}

// literalKey is the same for all spellings that the lexer takes for one literal.
func (t *Table) literalKey(text string) string {
	if t.g.Lexer != nil && t.g.Lexer.NoCase {
		return strings.ToLower(text)
	}
	return text
}

// Unquote returns the text of a literal, which is never empty.
func (t *Table) Unquote(word syntax.Word) string {
	text, err := strconv.Unquote(grammar.LineEnds.Replace(word.Text))
	if err == nil && text != "" {
		return text
	}
	if text, err := strconv.Unquote(cEscape.ReplaceAllStringFunc(word.Text, goEscape)); err == nil && text != "" {
		t.log.Go.Errorf(word.Span, "syntax", "%s has an escape that Go does not", word.Text).Hint = "Go writes that text as " + strconv.Quote(text)
		return text
	}
	d := t.log.Errorf(word.Span, "syntax", "%s is not a character in single quotes, or some text in double quotes, as Go writes them", word.Text)
	if inner := word.Text[1 : len(word.Text)-1]; len(inner) > 1 && !strings.ContainsAny(inner, `\"`) {
		d.Fix = diag.Replacement("use double quotes", word.Span, `"`+inner+`"`)
	}
	return word.Text
}

// cEscape matches an escape as C writes it.
var cEscape = regexp.MustCompile(`\\([0-7]{1,3}|x[[:xdigit:]]{1,2}|.)`)

// goEscape returns an escape of C's as Go writes it.
func goEscape(escape string) string {
	switch c := escape[1]; {
	case c == 'x':
		return fmt.Sprintf(`\x%02s`, escape[2:])
	case '0' <= c && c <= '7':
		return fmt.Sprintf(`\%03s`, escape[1:])
	case c == '\'' || c == '"' || c == '?':
		return fmt.Sprintf(`\x%x`, c)
	}
	return escape
}

var markNames = map[rune]string{
	'!': "bang", '"': "quote", '#': "hash", '$': "dollar", '%': "percent", '&': "amp", '\'': "tick", '(': "lparen",
	')': "rparen", '*': "star", '+': "plus", ',': "comma", '-': "minus", '.': "dot", '/': "slash", ':': "colon",
	';': "semi", '<': "less", '=': "equal", '>': "greater", '?': "question", '@': "at", '[': "lbracket",
	'\\': "backslash", ']': "rbracket", '^': "caret", '`': "backtick", '{': "lbrace", '|': "bar", '}': "rbrace", '~': "tilde",
}

// SpellOut writes a literal in letters, digits and underscores.
func SpellOut(text string) string {
	var out strings.Builder
	for _, c := range text {
		switch {
		case unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_':
			out.WriteRune(c)
		case markNames[c] != "":
			out.WriteString("_" + markNames[c] + "_")
		default:
			fmt.Fprintf(&out, "_%X_", c)
		}
	}
	return strings.Trim(strings.ReplaceAll(out.String(), "__", "_"), "_")
}
