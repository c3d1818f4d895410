package grep

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// A piece is a token or a hole of a pattern or a template.
type piece struct {
	span source.Span
	text string
	kind uint16 // of a token
	hole hole
	name string // of a hole; empty if it binds nothing

	anyCase  bool     // it is a literal under %nocase
	gap      flat.Gap // before it
	brackets int      // how many are open before it
	level    int32    // how many indented blocks are
}

// A hole is a kind of hole. Its value is the number of its dollar signs.
type hole int

const (
	noHole hole = iota
	oneNode
	anyToken
	siblings
)

var holes = regexp.MustCompile(`(\$\$\$|\$\$?[A-Z_])[A-Z0-9_]*`)

func holeName(written string) string {
	if name := strings.TrimLeft(written, "$"); !strings.HasPrefix(name, "_") {
		return name
	}
	return ""
}

func (x piece) startsLine() bool { return x.gap == flat.LineEnd }

// isRequired reports whether every match has x's text.
func (x piece) isRequired() bool { return x.hole == noHole && !x.anyCase && !isSeparator(x.text) }

// holdsHole reports whether x is a token with a hole in its text.
func (x piece) holdsHole() bool { return x.hole == noHole && holes.MatchString(x.text) }

func isSeparator(token string) bool { return token == "," || token == ";" }

// isLineEnd reports whether a token only ends a line. Such tokens count as layout.
func isLineEnd(token string) bool {
	return token[0] <= ' ' && text.HasLineEnd(token) && isBlank(token)
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

// bracket returns 1 for a token that opens a bracket, -1 for one that closes it, and otherwise 0.
func bracket(token string) (change int) {
	trait := lex.TraitOf(token)
	if trait&lex.Opens != 0 {
		change++
	}
	if trait&lex.Closes != 0 {
		change--
	}
	return change
}

// For a contextual token, the lexer asks the parser whether it can take that token. A pattern has no
// parser, so answers stands in for one: bit n of its number is the answer to the nth question.
type answers struct{ bits, asked int }

// maxQuestions is how many contextual tokens of a pattern are tried both ways.
const maxQuestions = 10

func (a *answers) Takes(uint16, flat.Gap) bool {
	a.asked++
	return a.bits>>(a.asked-1)&1 != 0
}

func (a *answers) TakesAfterInsertion(uint16, flat.Gap) bool { return false }

// readings yields each way to cut a text into pieces. Holes are replaced by letters
// before lexing, so that a `$` cannot start a token or change the lexer's state.
func (l *language) readings(file *source.File) iter.Seq[[]piece] {
	return func(yield func([]piece) bool) {
		masked := holes.ReplaceAllStringFunc(file.Text(), func(hole string) string { return strings.Repeat("x", len(hole)) })
		var seen [][]flat.Token
		for bits, most := 0, 0; bits < 1<<min(most, maxQuestions); bits++ {
			context := answers{bits: bits}
			tokens := l.LexIn(source.NewFile(file.Name(), []byte(masked)), &context)
			most = max(most, context.asked)
			if slices.ContainsFunc(seen, func(other []flat.Token) bool { return slices.Equal(other, tokens) }) {
				continue
			}
			seen = append(seen, tokens)
			if !yield(l.piecesOf(file, tokens)) {
				return
			}
		}
	}
}

// piecesOf turns tokens into pieces. Those that lie within a hole become that hole.
func (l *language) piecesOf(file *source.File, tokens []flat.Token) (pieces []piece) {
	places := holes.FindAllStringIndex(file.Text(), -1)
	var indents []int // of the open blocks
	var end int32     // of the last piece
	brackets := 0
	for _, token := range tokens {
		x := piece{span: token.Span(), text: file.Slice(token.Span()), kind: token.Kind, brackets: brackets}
		if token.Start < end || isLineEnd(x.text) {
			continue
		}
		for len(places) > 0 && places[0][0] < int(token.Start) {
			places = places[1:]
		}
		if len(places) > 0 && places[0][0] == int(token.Start) && places[0][1] >= int(token.End) {
			x.span.End = int32(places[0][1])
			x.text = file.Slice(x.span)
			x.hole, x.name = hole(strings.Count(x.text, "$")), holeName(x.text)
		} else if l.spellings[x.kind] != "" {
			x.anyCase = l.Lexer != nil && l.Lexer.NoCase
		}
		x.gap = flat.GapOf(file.Text()[end:token.Start])
		if indent := len(text.Indent(file, token.Start)); indents == nil || x.startsLine() && brackets == 0 {
			indents = append(slices.DeleteFunc(indents, func(outer int) bool { return outer >= indent }), indent)
		}
		x.level = int32(len(indents) - 1)
		pieces, end, brackets = append(pieces, x), x.span.End, brackets+bracket(x.text)
	}
	return pieces
}
