package idiom

import (
	"regexp"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/repair/guess"
	"github.com/letlang-go/letc/internal/repair/rank"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

// LexicalErrors returns the errors within one token.
func LexicalErrors(file *source.File, token source.Span) diag.List {
	errs := lexer.Errors(source.NewFile("", []byte(" "+file.Slice(token)))) // after a blank, U+FEFF is no byte-order mark
	inFile := func(span source.Span) source.Span { return token.Sub(int(span.Start)-1, int(span.End)-1) }
	for i, d := range errs {
		errs[i].File, errs[i].Span = file, inFile(d.Span)
		if d.Fix != nil {
			d.Fix.Edits[0].Span = inFile(d.Fix.Edits[0].Span)
		}
	}
	return errs
}

var (
	colourCode = regexp.MustCompile(`^\x1b\[[0-9;]*m`)
	letters    = regexp.MustCompile(`^[\pL\pM\p{Nd}_]+`)
)

// lexicalGuesses says what an invalid token at the error was meant to be.
func (s *site) lexicalGuesses() []guess.Guess {
	if previous := s.text(s.at - 1); strings.HasPrefix(previous, `"`) && text.HasLineEnd(previous) {
		start := s.tokens[s.at-1].Span.Start // of a string that may end only where the next one starts
		return fixOf(s.closeString(source.Span{Start: start, End: text.LineAt(s.file, start).End}))
	}
	if s.kind(s.at) != lexer.Invalid {
		return nil
	}
	const maxLength = 1 << 10
	span, typed := s.tokens[s.at].Span, s.text(s.at)
	rest := s.file.Slice(span.Sub(0, maxLength))
	switch code, word := colourCode.FindString(rest), letters.FindString(rest); {
	case typed[0] == '"':
		return fixOf(s.closeString(span))
	case typed[0] == '/':
		return fixOf(s.recomment(span))
	case isMarker(typed):
		return nil
	case code != "":
		d := diag.Errorf(s.file, span.Sub(0, len(code)), "invalid-character", "a terminal's colour code")
		d.Hint, d.Fix = "this text seems to have been saved from coloured output", diag.Replacement("remove it", d.Span, "")
		return fixOf(d)
	case word != "": // The rest of the word joins any letters before it in one name.
		name := []diag.Edit{{Span: span.Sub(0, len(word)), Text: "a"}}
		return []guess.Guess{{Edits: name, Cost: rank.Weights.Known, NoFix: true, Problem: &LexicalErrors(s.file, span)[0]}}
	}
	return fixOf(LexicalErrors(s.file, span)[0])
}

// fixOf returns a lexical error's fix as a guess, if it has one.
func fixOf(d diag.Diagnostic) []guess.Guess {
	if d.Fix == nil {
		return nil
	}
	g := guess.Guess{Edits: d.Fix.Edits, Cost: rank.Weights.Delimiter - rank.Weights.Sure, Advice: d.Fix.Message, Problem: &d}
	if d.Code != "unterminated-string" {
		g.Habit = d.Message
	}
	return []guess.Guess{g}
}

// closeString ends a string with a span, but before what looks like code there.
func (s *site) closeString(span source.Span) diag.Diagnostic {
	length := len(strings.TrimRight(s.file.Slice(span), " \t\r\n"+codeEnds))
	d := diag.Errorf(s.file, span.Sub(0, length), "unterminated-string", "this string has no closing `\"`")
	d.Fix = diag.Replacement("insert `\"`", span.Sub(length, length), `"`)
	return d
}

// recomment writes another language's comment as Letlang's.
func (s *site) recomment(span source.Span) diag.Diagnostic {
	opener := span.Sub(0, 2)
	d := diag.Errorf(s.file, opener, "syntax", "`%s` does not start a comment", s.file.Slice(opener))
	d.Hint, d.Fix = "a comment starts with `#`, and runs to the end of its line", diag.Replacement("use `#`", opener, "#")
	if s.file.Slice(opener) == "//" {
		return d
	}
	inner := source.NewFile("", []byte(strings.TrimRight(s.file.Slice(span.Sub(2, span.Len()-2)), " \t\r\n*")))
	var lines []string
	for n := 1; n <= inner.Position(source.MaxSize).Line; n++ {
		lines = append(lines, strings.TrimSpace("# "+strings.TrimLeft(inner.Slice(inner.Line(n)), " \t*")))
	}
	if s.has(s.at+1) && !s.startsLine(s.at+1) {
		lines = append(lines, "")
	}
	d.Fix.Edits[0] = diag.Edit{Span: span, Text: strings.Join(lines, text.Newline(s.file))}
	return d
}
