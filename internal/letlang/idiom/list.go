package idiom

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

// A list is some tokens of a file, in which `>>` and `>=` are two tokens each. Any
// index may be asked about: outside the list, all is EOF.
type list struct {
	file     *source.File
	tokens   []lexer.Token
	partners []int // see [list.partner]
	reads    int   // how many times the text of a token has been looked at
}

func newList(file *source.File, tokens []lexer.Token) *list {
	l := &list{file: file, tokens: tokens, partners: make([]int, len(tokens))}
	var open []int
	for i := range tokens {
		l.partners[i] = i
		if last := len(open) - 1; opens(l.kind(i)) {
			open = append(open, i)
		} else if closes(l.kind(i)) && last >= 0 {
			l.partners[i], l.partners[open[last]] = open[last], i
			open = open[:last]
		}
	}
	return l
}

func opens(kind lexer.Kind) bool {
	return kind == lexer.LParen || kind == lexer.LBracket || kind == lexer.LBrace || kind == lexer.DollarBrace
}

func closes(kind lexer.Kind) bool {
	return kind == lexer.RParen || kind == lexer.RBracket || kind == lexer.RBrace
}

func (l *list) has(i int) bool { return 0 <= i && i < len(l.tokens) }

func (l *list) kind(i int) lexer.Kind {
	if !l.has(i) {
		return lexer.EOF
	}
	return l.tokens[i].Kind
}

func (l *list) text(i int) string {
	l.reads++
	if !l.has(i) {
		return ""
	}
	return l.file.Slice(l.tokens[i].Span)
}

// source returns the text from one token up to another.
func (l *list) source(from, to int) string {
	return l.file.Slice(l.tokens[from].Span.To(l.tokens[to-1].Span))
}

// is reports whether the i'th token is one of some words, which spaces separate.
func (l *list) is(i int, words string) bool {
	text := l.text(i)
	for word := range strings.SplitSeq(words, " ") {
		if word == text {
			return true
		}
	}
	return false
}

var literals = []lexer.Kind{lexer.Int, lexer.Float, lexer.String, lexer.Atom, lexer.True, lexer.False}

func (l *list) isLiteral(i int) bool { return slices.Contains(literals, l.kind(i)) }

// isLabel reports whether a name and a `:` start at the i'th token.
func (l *list) isLabel(i int) bool { return l.kind(i) == lexer.Name && l.kind(i+1) == lexer.Colon }

// any reports whether a test holds for an index from one up to another.
func (l *list) any(from, to int, test func(int) bool) bool {
	for i := from; i < to; i++ {
		if test(i) {
			return true
		}
	}
	return false
}

// touches reports whether nothing stands between the i'th token and the one before.
func (l *list) touches(i int) bool {
	return l.has(i-1) && l.has(i) && l.tokens[i-1].Span.End == l.tokens[i].Span.Start
}

// startsLine reports whether a line ends between the i'th token and the one before.
func (l *list) startsLine(i int) bool {
	return l.has(i-1) && l.has(i) && text.HasLineEnd(l.file.Text()[l.tokens[i-1].Span.End:l.tokens[i].Span.Start])
}

// partner returns the index of the bracket, of whatever kind, that pairs with the
// i'th token. For any other token, or a bracket that has none, it returns i.
func (l *list) partner(i int) int {
	if !l.has(i) {
		return i
	}
	return l.partners[i]
}

// previous returns the index of the token before the i'th, or of its opener if it closes a bracket.
func (l *list) previous(i int) int { return min(i-1, l.partner(i-1)) }

// skipUntil passes over tokens and pairs of brackets. It stops at a token that passes
// a test, at a bracket that it cannot pass, or at the end.
func (l *list) skipUntil(i int, stop func(int) bool) int {
	for l.canPass(i) && !stop(i) {
		i = l.partner(i) + 1
	}
	return i
}

// canPass reports whether the i'th token is no bracket, or opens a pair.
func (l *list) canPass(i int) bool {
	return l.has(i) && !closes(l.kind(i)) && (!opens(l.kind(i)) || l.partner(i) > i)
}

// enclosing returns the index of the innermost bracket that is open before the i'th token, or -1.
func (l *list) enclosing(i int) int {
	for i > 0 && !opens(l.kind(i-1)) {
		i = l.previous(i)
	}
	return i - 1
}

// replace returns the edit that puts a text in place of the tokens from one index up to another.
func (l *list) replace(from, to int, text string) diag.Edit {
	return diag.Edit{Span: l.tokens[from].Span.To(l.tokens[to-1].Span), Text: text}
}

// remove is like replace with no text, but also takes the blanks before the next token on the line.
func (l *list) remove(from, to int) diag.Edit {
	edit := l.replace(from, to, "")
	if l.has(to) && !l.startsLine(to) {
		edit.Span.End = l.tokens[to].Span.Start
	}
	return edit
}

// insertAfter returns the edit that puts a text at the end of the i'th token.
func (l *list) insertAfter(i int, text string) diag.Edit {
	end := l.tokens[i].Span.End
	return diag.Edit{Span: source.Span{Start: end, End: end}, Text: text}
}

// startsStatement reports whether some tokens can only start a statement, and are
// not a keyword that was meant as a name. kind gives the i'th of them.
func startsStatement(kind func(i int) lexer.Kind) bool {
	switch kind(0) {
	case lexer.Import, lexer.From, lexer.Export, lexer.Const, lexer.Module:
		return kind(1) == lexer.Name || kind(1) == lexer.String
	case lexer.Let:
		defines := slices.Contains([]lexer.Kind{lexer.Func, lexer.Tailrec, lexer.Class, lexer.Effect}, kind(3))
		return kind(1) == lexer.Pub || kind(1) == lexer.Name && (kind(2) == lexer.Less || kind(2) == lexer.Colon && defines)
	}
	return false
}

func (l *list) startsStatement(i int) bool {
	return startsStatement(func(n int) lexer.Kind { return l.kind(i + n) })
}
