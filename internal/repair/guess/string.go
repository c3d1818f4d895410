package guess

// A string may be in quotes that the language does not take, or in none. Or its
// text may hold what it cannot as it stands: a bad escape, a line end, its own quote.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

var ownQuotes = []string{`"`, "'"}

// requote guesses that a bad token starts a string in other quotes than the language's.
func requote(p *Place) (guesses []Guess) {
	bad := p.badOnLine()
	if len(bad) == 0 || p.Lexer == nil {
		return nil
	}
	start := p.span(bad[0]).Start
	for _, typed := range lang.QuoteSigns {
		rest, opens := strings.CutPrefix(p.restOfLine(start), typed.Opener)
		inside, _, closes := strings.Cut(rest, typed.Closer)
		if !opens || !closes {
			continue
		}
		opener := lang.Point(start).Sub(0, len(typed.Opener))
		closer := lang.Point(opener.End).Sub(len(inside), len(inside)+len(typed.Closer))
		for i, own := range ownQuotes {
			edits := replace(opener, own)
			for at := range len(inside) {
				if inside[at] == own[0] {
					edits = append(edits, insert(opener.End+int32(at), `\`))
				}
			}
			guesses = append(guesses, Guess{
				Edits: append(edits, diag.Edit{Span: closer, Text: own}), Cost: weights.Delimiter - 1 + float64(i),
				Advice: "put it between " + quote.Text(own) + " and " + quote.Text(own), Habit: "quotes",
				Problem: problem("invalid-character", opener.To(closer), "this string is in the wrong quotes"),
			})
		}
	}
	return guesses
}

// enquote guesses that the word at the error, or the words that the lexer cannot read, were meant as a string.
func enquote(p *Place) (guesses []Guess) {
	isString := func(kind lang.Kind) bool {
		return strings.IndexAny(p.Terminals[kind].Text, lang.Quotes) == 0 && p.Takes(p.At, kind)
	}
	first, _ := utf8.DecodeRuneInString(p.Text(p.At))
	if !p.IsValue(p.At) || !unicode.IsLetter(first) && first != '_' || !slices.ContainsFunc(p.Written, isString) {
		return nil
	}
	end := p.EndOfRun(p.At)
	for p.IsBad(p.At) && p.Touches(end) && lang.IsWordByte(p.File.Text()[p.span(end).Start]) {
		end = p.EndOfRun(end) // as in `port80`, whose digits are a token
	}
	span := p.Span(p.At, end)
	around, cost := int32(2), weights.Unquoted // within so many bytes, a quote tells of another mistake
	if p.IsBad(p.At) {
		around, cost = 1, weights.Unreadable
	}
	if span.Len() >= lang.ShortRead || strings.ContainsAny(p.Slice(span.Start-around, span.End+around), lang.Quotes) {
		return nil
	}
	for i, own := range ownQuotes {
		guesses = append(guesses, Guess{
			Edits: []diag.Edit{insert(span.Start, own), insert(span.End, own)}, Cost: cost + weights.Place*float64(i),
			Advice: "put it in quotes", Habit: "unquoted",
		})
	}
	return guesses
}

// escape guesses that a string holds what the scanner's rule does not take. A
// backslash there is doubled, a tab or a line end escaped, and what does not show is removed.
func (p *Place) escape(open opening) []Guess {
	const maxFaults = 16
	if p.Scanner == nil || open.name == openComment {
		return nil
	}
	span := source.Span{Start: open.start, End: min(open.start+4*lang.ShortRead, int32(len(p.File.Text())))}
	g := Guess{Cost: 2 * weights.Delimiter}
	for done := open.start; len(g.Edits) < maxFaults; {
		draft := text.Apply(p.File, span, g.Edits)
		rest, found := p.Scanner.Probe([]byte(draft.Text)).Unclosed(0, len(draft.Text))
		p.Work += 64 + rest.End
		if !found {
			break
		}
		end := draft.Original(lang.Point(int32(rest.End))).End
		fault, edit, ok := p.faultAt(end)
		endsLine := text.HasLineEnd(p.File.Slice(fault))
		if !ok || end >= span.End || fault.Start < done || endsLine && !p.closesLater(end, open.closer) {
			return nil
		}
		if endsLine {
			g.Cost = weights.Delimiter + weights.Odd
		}
		if g.Edits == nil {
			g.Problem, g.Advice = p.wordFault(fault, edit.Text, open.name)
		}
		g.Edits, done = append(g.Edits, edit), fault.End
	}
	return []Guess{g}
}

func (p *Place) wordFault(fault source.Span, written, within string) (d *diag.Diagnostic, advice string) {
	shown := quote.Text(p.File.Slice(fault))
	switch written {
	case `\t`:
		shown, advice = "a tab", "write "+quote.Text(written)
	case `\n`:
		shown, advice = "a line end", "write "+quote.Text(written)
	case `\`:
		advice = "double the backslash"
	default:
		advice = "remove " + shown
	}
	return &diag.Diagnostic{Code: "invalid-character", Span: fault, Message: shown + " cannot stand in " + within}, advice
}

// faultAt returns the character at an offset in a string, or the escape that it ends, and the
// edit that mends it. It reports false if that would lose text which shows.
func (p *Place) faultAt(offset int32) (source.Span, diag.Edit, bool) {
	const maxEscape = 10
	rest, before := p.File.Text()[offset:], p.Slice(offset-maxEscape, offset)
	c, size := utf8.DecodeRuneInString(rest)
	fault := lang.Point(offset).Sub(0, size)
	start := strings.TrimRight(before, "0123456789abcdefABCDEFxuU{")
	switch {
	case text.IsLineEnd(c):
		if strings.HasPrefix(rest, "\r\n") {
			fault.End++
		}
		return fault, diag.Edit{Span: fault, Text: `\n`}, !strings.HasSuffix(before, `\`)
	case strings.HasSuffix(start, `\`):
		fault.Start -= int32(len(before)-len(start)) + 1
		return fault, insert(fault.Start, `\`), true
	case c == '\t':
		return fault, diag.Edit{Span: fault, Text: `\t`}, true
	}
	return fault, diag.Edit{Span: fault}, c != ' ' && quote.IsInvisible(c) || c == utf8.RuneError
}

// closesLater reports whether the next line with a closer after an offset has one to spare.
func (p *Place) closesLater(offset int32, closer string) bool {
	next := strings.Index(p.Slice(offset, offset+lang.ShortRead), closer)
	return next >= 0 && strings.Count(p.restOfLine(offset+int32(next)), closer)%2 == 1
}

// innerQuotes guesses that the string before the error goes on, with quotes in its text.
func innerQuotes(p *Place) (guesses []Guess) {
	if p.At <= p.Floor || !p.Touches(p.At) || p.IsBad(p.At-1) || len(p.Text(p.At-1)) < 2 || text.HasLineEnd(p.Text(p.At-1)) {
		return nil
	}
	start := p.span(p.At).Start - 2
	line := p.restOfLine(start)
	sign := line[1:2]
	if !strings.Contains(lang.Quotes, sign) {
		return nil
	}
	for i, escape := range []string{`\`, sign} {
		g := Guess{
			Cost: weights.Delimiter + weights.Place*float64(i), Advice: "write " + quote.Text(escape+sign) + " within a string",
			Problem: problem("syntax", lang.Point(start).Sub(1, 2), "this quote ends the string too soon"),
		}
		for _, at := range quotesWithin(line) {
			g.Edits = append(g.Edits, insert(start+int32(at), escape))
		}
		guesses = append(guesses, g)
	}
	return guesses
}

// quotesWithin returns the indexes of the quotes that seem to stand within a string, from the one at
// index 1 on: apostrophes in words, and pairs round some words. It returns none if no closer follows.
func quotesWithin(line string) []int {
	var inner []int
	sign, quoting := line[1], false
	for at := 1; at < len(line); at++ {
		if line[at] != sign {
			continue
		}
		startsWord := at+1 < len(line) && lang.IsWordByte(line[at+1])
		endsWord := lang.IsWordByte(line[at-1])
		switch {
		case sign == '\'' && startsWord && endsWord:
		case quoting && !startsWord && (endsWord || strings.Contains(".!?", line[at-1:at])):
			quoting = false
		case quoting:
			return nil
		case startsWord:
			quoting = true
		case strings.Count(line[at+1:], line[1:2])%2 == 0:
			return inner
		default:
			return nil
		}
		inner = append(inner, at)
	}
	return nil
}
