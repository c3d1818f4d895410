// Package mistake matches the patterns of %mistake at a syntax error, and gives
// the text edits that turn the wrong form into the right one.
//
// A pattern is a run of tokens and holes. A hole, such as $X, takes a run of
// tokens with balanced brackets. Nothing here parses: the caller tries each fix,
// and keeps one after which the parse goes on.
package mistake

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// A Lexer returns the tokens of a text, without what it skips.
type Lexer func(text string) []Token

// A Token is a token of a pattern. Empty ones, such as a layout's, are ignored.
type Token struct {
	Kind    int
	Span    source.Span
	Invalid bool // the lexer could not read it
}

// A Pattern is a wrong form and its right one. It is safe for concurrent use.
type Pattern struct {
	wrong, right []item
	template     string // the text of the right form
	anchor       int    // the index of the first item of wrong that is not a hole
	closesOuter  bool   // wrong closes a bracket that it does not open
	changes      []change
}

// An item is a token or a hole of a pattern.
type item struct {
	text    string // a hole's has the `$`
	span    source.Span
	isHole  bool
	anyCase bool // a keyword that the lexer takes in any case
}

// An Error says why a pattern cannot be read.
type Error struct {
	InFix   bool        // it is in the right form, and not the wrong one
	Span    source.Span // within that form
	Message string
}

func (e *Error) Error() string { return e.Message }

// maxItems is the most tokens and holes in a form.
const maxItems = 64

// Compile reads the two forms of a mistake. Its error is an [*Error].
func Compile(wrong, right string, lex Lexer) (*Pattern, error) {
	p := &Pattern{template: right}
	var err *Error
	if p.wrong, err = read(wrong, lex); err != nil {
		return nil, err
	}
	if p.right, err = read(right, lex); err != nil {
		err.InFix = true
		return nil, err
	}
	p.anchor = slices.IndexFunc(p.wrong, func(it item) bool { return !it.isHole })
	if p.anchor < 0 {
		return nil, &Error{Span: source.NewSpan(0, len(wrong)), Message: "this pattern has no token, so it would fit any text"}
	}
	depth := 0
	for _, it := range p.wrong {
		if closerOf(it.text) != "" {
			depth++
		} else if isCloser(it.text) {
			depth--
		}
		p.closesOuter = p.closesOuter || depth < 0
	}
	for _, it := range p.right {
		if it.isHole && indexOf(p.wrong, it) < 0 {
			return nil, &Error{InFix: true, Span: it.span, Message: fmt.Sprintf("the first pattern has no hole `%s`", it.text)}
		}
	}
	p.changes = difference(p.wrong, p.right)
	if len(p.changes) == 0 {
		return nil, &Error{InFix: true, Span: source.NewSpan(0, len(right)), Message: "both patterns have the same tokens, so the fix would change nothing"}
	}
	return p, nil
}

var holeSyntax = regexp.MustCompile(`\$[A-Z]\w*`)

// read returns the items of a form. It blanks the holes and lexes the form as a
// whole, so that a lexer with states reads each token in the right one.
func read(form string, lex Lexer) ([]item, *Error) {
	var items []item
	for _, at := range holeSyntax.FindAllStringIndex(form, -1) {
		items = append(items, item{text: form[at[0]:at[1]], span: source.NewSpan(at[0], at[1]), isHole: true})
	}
	blanked := holeSyntax.ReplaceAllStringFunc(form, func(hole string) string { return strings.Repeat(" ", len(hole)) })
	for _, token := range lex(blanked) {
		word := blanked[token.Span.Start:token.Span.End]
		if strings.TrimSpace(word) == "" {
			continue // a blank does not count, even where the language makes a token of it
		}
		if token.Invalid {
			return nil, &Error{Span: token.Span, Message: "the lexer cannot read " + quote.Text(strings.TrimSpace(word)) + " in this pattern"}
		}
		if word != form[token.Span.Start:token.Span.End] {
			return nil, &Error{Span: token.Span, Message: "a hole stands for whole tokens, and cannot be inside one"}
		}
		items = append(items, item{text: word, span: token.Span, anyCase: isCaseless(word, lex)})
	}
	if len(items) > maxItems {
		return nil, &Error{Span: source.NewSpan(0, len(form)), Message: fmt.Sprintf("this pattern has more than %d tokens", maxItems)}
	}
	slices.SortFunc(items, func(a, b item) int { return int(a.span.Start - b.span.Start) })
	return items, nil
}

// isCaseless reports whether a word is a keyword in both upper and lower case.
func isCaseless(word string, lex Lexer) bool {
	if !text.IsWord(word) {
		return false
	}
	kind := func(word string) int {
		if tokens := lex(word); len(tokens) > 0 && tokens[0].Span.Len() == len(word) {
			return tokens[0].Kind
		}
		return -1
	}
	keyword := kind(word)
	return keyword != kind(word+"q") && keyword == kind(strings.ToUpper(word)) && keyword == kind(strings.ToLower(word))
}

func (it item) matches(token string) bool {
	return token == it.text || it.anyCase && strings.EqualFold(token, it.text)
}

// indexOf returns the index of the first item with the same text, or -1.
func indexOf(items []item, it item) int {
	return slices.IndexFunc(items, func(other item) bool { return other.text == it.text })
}

// A run is the half-open range of some items or tokens.
type run struct{ from, to int }

// A change puts a run of the right form in place of a run of the wrong one.
type change struct{ wrong, right run }

// difference returns what lies between the items of a longest common subsequence.
// A hole counts for more than all tokens, so the user's text moves only if it must.
func difference(wrong, right []item) []change {
	var common [maxItems + 1][maxItems + 1]int16 // the weight of what wrong[i:] and right[j:] share
	for i, a := range slices.Backward(wrong) {
		for j, b := range slices.Backward(right) {
			common[i][j] = max(common[i+1][j], common[i][j+1])
			if a.text == b.text {
				weight := int16(1)
				if a.isHole {
					weight = maxItems
				}
				common[i][j] = max(common[i][j], common[i+1][j+1]+weight)
			}
		}
	}
	var changes []change
	var from change // its runs start after the last common item
	endAt := func(i, j int) {
		if i > from.wrong.from || j > from.right.from {
			changes = append(changes, change{run{from.wrong.from, i}, run{from.right.from, j}})
		}
		from.wrong.from, from.right.from = i+1, j+1
	}
	for i, j := 0, 0; i < len(wrong) && j < len(right); {
		switch {
		case wrong[i].text == right[j].text:
			endAt(i, j)
			i, j = i+1, j+1
		case common[i+1][j] >= common[i][j+1]:
			i++
		default:
			j++
		}
	}
	endAt(len(wrong), len(right))
	return changes
}
