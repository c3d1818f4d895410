// Package guess holds the repairs that the text suggests, and that no edit of a
// token or two would find: a misspelt keyword, a lost quote, a comment in another
// language's signs.
//
// A guess is a function from the place of an error to changes of the text. It
// need not be right, or even lex. The search has the lexer read each changed text,
// and ranks those after which the parse goes on.
package guess

import (
	"fmt"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/repair/rank"
	"github.com/letlang-go/letc/source"
)

// A Place is where an error shows. It is all that a guess sees.
type Place struct {
	*lang.Input
	At    int // the token that the parser does not take
	Floor int // the first token that a guess may change

	// Takes reports whether the parser takes a token in place of one from Floor to At.
	Takes func(at int, kind lang.Kind) bool

	// Uses returns how many names, numbers and the like around the error have a text.
	Uses func(text string) int

	// Work is for a guess to add to, if it reads more than a line or two. A unit is about 10 ns.
	Work int
}

// A Guess is one way to mend the text.
type Guess struct {
	Edits   []diag.Edit      // in order, and not overlapping
	Cost    float64          // on the scale of [rank.Weights]
	Advice  string           // the fix's message; if empty, the edits are put into words
	Problem *diag.Diagnostic // the code, message, hint and span of the mistake; nil for the usual ones
	Known   bool             // the language itself describes the mistake, so its words stand before those of %message
	Partial bool             // it may need one more edit to get past the error, as in a file that was cut short
	NoFix   bool             // the edits let the parse go on, but are not offered

	// Habit is the same for guesses that undo one habit, or else empty. Once one
	// has been right the others cost less, and they all share one message.
	Habit string
}

// A Func returns its guesses for a place, in any order.
type Func func(*Place) []Guess

// All holds the guesses that suit any language.
var All = []Func{
	foreignComment, lostFence, lostHeredoc,
	unclosed, switchState, requote, enquote, innerQuotes,
	respellWords, respellSigns, splitWord, joinTokens, swapTokens, reservedWord, leadingZeros,
	rebracket, closeBlock, trailingSeparator,
	addContext, respace, joinLines,
}

var weights = &rank.Weights

// near is the number of tokens up to an error that the guesses about single tokens look at.
const near = 7

// nearby returns the indexes of the last so many tokens up to the error, the latest first, without breaks.
func (p *Place) nearby(count int) []int {
	var found []int
	for at := p.At; at > p.At-count && at >= p.Floor; at-- {
		if p.IsText(at) {
			found = append(found, at)
		}
	}
	return found
}

// span returns that of one token.
func (p *Place) span(at int) source.Span { return p.Tokens[at].Span }

// line returns the number of the line that holds an offset.
func (p *Place) line(offset int32) int { return p.File.Position(offset).Line }

// restOfLine returns the text from an offset to the end of its line.
func (p *Place) restOfLine(offset int32) string { return p.Slice(offset, p.LineAt(offset).End) }

func insert(offset int32, text string) diag.Edit {
	return diag.Edit{Span: lang.Point(offset), Text: text}
}

func replace(span source.Span, text string) []diag.Edit { return []diag.Edit{{Span: span, Text: text}} }

// problem returns a diagnostic whose arguments are cited as source text.
func problem(code string, span source.Span, format string, cited ...string) *diag.Diagnostic {
	args := make([]any, len(cited))
	for i, text := range cited {
		args[i] = quote.Text(text)
	}
	return &diag.Diagnostic{Code: code, Span: span, Message: fmt.Sprintf(format, args...)}
}
