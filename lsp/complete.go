package lsp

import (
	"slices"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/repair"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// complete offers the keywords that the parser can take at the cursor, then the
// file's words of each kind of token that it can take, and then the symbols.
func complete(c Cursor, _ bool) ([]Completion, error) {
	if c.Tree == nil || !front.Of(c.Tree).CanLex() {
		return nil, nil
	}
	start, ok := wordStart(c.Tree, c.Offset)
	if !ok {
		return nil, nil
	}
	l, arrays := front.Of(c.Tree), flat.ArraysOf(c.Tree)
	spellings := l.Spellings()
	var keywords, words, symbols []Completion
	isExpected := make([]bool, len(spellings)) // by kind, for the tokens that have no one spelling
	for _, kind := range expectedAfter(l, arrays.Start, repairedUpTo(c, start)) {
		switch text := spellings[kind]; {
		case isWord(text):
			keywords = append(keywords, Completion{Label: text, Role: Keyword})
		case strings.TrimSpace(text) != "":
			symbols = append(symbols, Completion{Label: text, Role: Operator})
		default:
			isExpected[kind] = true
		}
	}
	seen := map[string]bool{}
	for _, token := range arrays.Tokens {
		text := c.File.Slice(token.Span())
		if isExpected[token.Kind] && token.Start != start && !seen[text] && isWord(text) {
			seen[text] = true
			words = append(words, Completion{Label: text, Role: Plain, Detail: l.Names.Tokens[token.Kind]})
		}
	}
	slices.SortFunc(keywords, func(a, b Completion) int { return strings.Compare(a.Label, b.Label) })
	offers := slices.Concat(keywords, words, symbols)
	for i := range offers { // an editor would not take the @ of `@media` for a part of the word
		offers[i].Replaces = source.Span{Start: start, End: c.Offset}
	}
	return offers, nil
}

// wordStart returns where the word that is being typed starts, which is the cursor
// if there is none yet. It reports false within a token that is no word.
func wordStart(t *tree.Tree, cursor int32) (int32, bool) {
	before := t.At(cursor - 1)
	switch {
	case !before.Exists() || before.IsSkipped() && !before.IsDropped():
		return cursor, true
	case isWord(before.Text()):
		return before.Span().Start, true
	}
	return cursor, before.Span().End == cursor
}

// isWord reports whether a text is like a keyword or a name, which may have a mark before it, as `@media` has.
func isWord(text string) bool {
	letters := strings.TrimLeft(text, "@$#%\\")
	for i, r := range letters {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.In(r, unicode.Digit, unicode.Mark) && r != '-') {
			return false
		}
	}
	return letters != ""
}

// maxRepairs is how many repairs of an earlier error are looked at, for one that stops short of the cursor.
const maxRepairs = 20

// repairedUpTo returns a file's text up to an offset, with the errors on earlier lines fixed.
// The parser chose those fixes with the whole file in view, so they beat a repair of the prefix alone.
func repairedUpTo(c Cursor, offset int32) []byte {
	line := c.File.Line(c.File.Position(offset).Line).Start
	earlier := slices.DeleteFunc(slices.Clone(c.Errors), func(d diag.Diagnostic) bool {
		return d.Fix == nil || d.Span.End >= line || slices.ContainsFunc(d.Fix.Edits, func(e diag.Edit) bool { return e.Span.End >= line })
	})
	fixed := func(errs diag.List) []byte { return diag.Apply([]byte(c.File.Text()[:offset]), errs.Edits()) }
	// The last fixes may only make up for what is not typed yet, as by closing the block that the cursor is in.
	for len(earlier) > 0 && isRightSoFar(c.Tree, fixed(earlier[:len(earlier)-1])) {
		earlier = earlier[:len(earlier)-1]
	}
	return fixed(earlier)
}

// isRightSoFar reports whether a text in a tree's language has no error before an invalid token at its end.
func isRightSoFar(t *tree.Tree, text []byte) bool {
	options := front.Options{Options: parse.Options{FirstError: true}}
	_, errs := front.Of(t).Parse(source.NewFile("", append(text, 0)), flat.ArraysOf(t).Start, &options)
	return len(errs) == 0 || int(errs[0].Span.Start) >= len(text)
}

// expectedAfter returns the tokens that could follow a text.
//
// It appends an invalid token, repairs any errors before that one, and asks what the parser
// expected in its place. So the repair's own handling of layout and soft words applies.
func expectedAfter(l *front.Language, start int, text []byte) []lang.Kind {
	language := l.Repairs(start)
	r := language.Recover(source.NewFile("", append(text, 0)), language.Lexer, repair.Options{MaxDepth: parse.DefaultMaxDepth})
	last := len(r.Tokens) - 2
	if last < 0 || int(r.Tokens[last].Span.Start) != len(text) { // a comment or a string has swallowed it
		return nil
	}
	r.Tokens[last].Kind = lang.Invalid
	for r.Next() {
		found, ok := repairBefore(r, last)
		if !ok {
			return r.Completions()
		}
		r.Apply(found)
	}
	return nil
}

// repairBefore returns the best repair of the current error that changes nothing from the last token on.
func repairBefore(r *repair.Recovery, last int) (*lang.Repair, bool) {
	if r.At() >= last {
		return nil, false
	}
	tried := 0
	for found := range r.Repairs() {
		if !slices.ContainsFunc(found.Edits, func(e lang.Edit) bool { return e.At >= last || e.End > last }) {
			return found, true
		}
		tried++
		if tried == maxRepairs {
			break
		}
	}
	// Or else drop all that lies between the error and the last token.
	return r.Try(lang.Edit{At: r.At(), End: last})
}
