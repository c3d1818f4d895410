package report

import (
	"go/token"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// A Shape tests an argument of a declaration.
type Shape func(syntax.Word) bool

// The shapes of arguments.
var (
	IsName   Shape = func(w syntax.Word) bool { return !strings.ContainsAny(w.Text[:1], "'\"`{</0123456789") }
	IsGoName Shape = func(w syntax.Word) bool { return token.IsIdentifier(w.Text) }
	IsSymbol Shape = func(w syntax.Word) bool { return w.IsQuoted() || IsName(w) }
	IsText   Shape = func(w syntax.Word) bool { return w.IsQuoted() || w.Text[0] == '`' }
	IsNumber Shape = func(w syntax.Word) bool { return '0' <= w.Text[0] && w.Text[0] <= '9' }
	IsCode   Shape = func(w syntax.Word) bool { return w.Text[0] == '{' }
)

// Fits reports whether a declaration has arguments of the given shapes, and if
// not shows the example.
func (l *Log) Fits(d *syntax.Decl, example string, shapes ...Shape) bool {
	at := d.Span
	for i, arg := range d.Args {
		if i == len(shapes) || !shapes[i](arg) {
			at = arg.Span
			break
		}
	}
	if at == d.Span && len(d.Args) == len(shapes) {
		return true
	}
	l.Errorf(at, "syntax", "`%s` is written as in `%s`", d.Keyword.Text, strings.TrimSpace(d.Keyword.Text+" "+example))
	return false
}

// FitsList is like Fits, for a declaration that repeats its last shape.
func (l *Log) FitsList(d *syntax.Decl, example string, shapes ...Shape) bool {
	for len(shapes) < len(d.Args) {
		shapes = append(shapes, shapes[len(shapes)-1])
	}
	return l.Fits(d, example, shapes...)
}

// Number returns the value of a number in decimal or hexadecimal.
func (l *Log) Number(word syntax.Word) int {
	base := 10
	digits, isHex := strings.CutPrefix(strings.ToLower(word.Text), "0x")
	if isHex {
		base = 16
	}
	n, err := strconv.ParseInt(digits, base, 32)
	if err != nil {
		l.Errorf(word.Span, "syntax", "this number is too large")
	}
	return int(n)
}
