package guess

// When a string or a comment is never closed, the tokens after its opener are no
// guide: they are its text. So the closer is tried at places in the text.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// unclosed guesses that the error lies in a string, a comment or a lexer's state that lacks a delimiter.
func unclosed(p *Place) (guesses []Guess) {
	for _, open := range p.openings() {
		guesses = append(guesses, p.escape(open)...)
		for i, at := range p.closerPlaces(open) {
			if g, ok := p.closing(open, at); ok {
				g.Cost += weights.Place * float64(i)
				guesses = append(guesses, g)
			}
		}
	}
	return guesses
}

// closerPlaces returns the offsets at which a closer could be meant, the likeliest first:
// on the opener's line from its end back, at the ends of later lines, and at the end of the file.
func (p *Place) closerPlaces(open opening) []int32 {
	const maxOnLine = 48
	all, line := p.File.Text(), p.LineAt(open.start)
	line.End = open.start + int32(len(strings.TrimRight(p.Slice(open.start, line.End), " \t")))
	places := []int32{line.End}
	if open.name != openComment {
		for at := line.End - 1; at > line.Start && len(places) < maxOnLine; at-- {
			if utf8.RuneStart(all[at]) && !(lang.IsWordByte(all[at-1]) && lang.IsWordByte(all[at])) {
				places = append(places, at)
			}
		}
		places = append(places, line.Start+int32(len(lang.LeadingBlanks(p.File.Slice(line)))))
	}
	if open.spansLines {
		first := p.line(open.start)
		for n := first + 1; n <= first+maxLines && int(p.File.Line(n).Start) < len(all); n++ {
			line := p.File.Line(n)
			if inside := strings.TrimRight(p.File.Slice(line), " \t,;)]}"); len(inside) < line.Len() && typedPart(inside, open.closer) > 0 {
				places = append(places, line.Sub(0, len(inside)).End)
			}
			places = append(places, line.End)
		}
		places = append(places, p.lastEnd())
	}
	earliest := p.earliestCloser(open)
	return slices.DeleteFunc(places, func(at int32) bool { return at < earliest || p.precedesPart(at, open.closer) })
}

// lastEnd returns the end of the file, without its last blanks.
func (p *Place) lastEnd() int32 { return int32(len(strings.TrimRight(p.File.Text(), " \t\f\r\n"))) }

// earliestCloser returns the first offset that a closer may have. Only a quote may as well open something.
func (p *Place) earliestCloser(open opening) int32 {
	at := p.TokenAt(open.start)
	switch {
	case strings.Trim(open.closer, lang.Quotes) == "":
		return 0
	case p.IsBad(at) || p.span(at).Start != open.start:
		return open.start + 1
	}
	return max(open.start+int32(len(strings.TrimSpace(p.Text(at)))), min(p.Span(p.At, p.At).End, p.lastEnd()))
}

// closing returns the guess that a closer is missing at an offset. Before the
// opener it may as well close an earlier string, or open this one.
func (p *Place) closing(open opening, at int32) (Guess, bool) {
	closer, advice := open.closer, "insert "+quote.Text(open.closer)
	if lines, ownLine := strings.CutPrefix(closer, "\n"); ownLine {
		first, rest, hasMore := strings.Cut(lines, "\n")
		closer, advice = strings.ReplaceAll(closer, "\n", text.Newline(p.File)), "insert "+quote.Text(strings.TrimSpace(first))+" on a line of its own"
		if hasMore {
			advice += ", and then " + quote.Text(rest)
		}
	}
	if typed := typedPart(p.Slice(open.start+int32(len(closer)), at), closer); typed > 0 {
		closer, advice = closer[typed:], "insert "+quote.Text(closer[typed:])+", to make "+quote.Text(closer)
	}
	before, after := p.Slice(at-1, at), p.Slice(at, at+1)
	if open.name == openComment && strings.TrimSpace(before) != "" {
		closer = " " + closer
	}
	cost, wrong, span := weights.Delimiter, " is never closed", source.Span{Start: open.start, End: at}
	if p.HasStates() && p.Kind(p.At) != lang.End && p.badOnLine() == nil { // The state may be closed on a later line.
		cost = weights.State
	}
	switch earlier := p.span(p.TokenAt(at - 1)); {
	case at > open.start && open.name != openComment:
		cost -= p.codeWorth(at, p.LineAt(at).End)
	case at > open.start:
	case earlier.Start < at && at < earlier.End && p.IsText(p.TokenAt(at-1)):
		span.Start = earlier.Start
		if strings.ContainsAny(before, " \t,;"+lang.Quotes) || strings.ContainsAny(after, lang.Quotes) {
			cost += weights.Odd
		}
	default:
		const maxCodeWorth = 3 // of the tokens that an opening quote may turn into text
		wrong, span = " has no opening quote", source.Span{Start: at, End: open.start + 1}
		if p.codeWorth(at, open.start) > maxCodeWorth {
			return Guess{}, false
		}
		if strings.ContainsAny(after, " \t,;)]}"+lang.Quotes) || before != "" && lang.IsWordByte(before[0]) {
			cost += weights.Odd
		}
	}
	span.End = min(span.End, p.LineAt(span.Start).End)
	d := &diag.Diagnostic{Code: "unclosed", Span: span, Message: open.name + wrong}
	return Guess{Edits: []diag.Edit{insert(at, closer)}, Cost: cost, Advice: advice, Problem: d, Partial: true}, true
}

// typedPart returns how much of a closer of several quotes a string's text ends with.
func typedPart(inside, closer string) int {
	for length := len(closer) - 1; length > 0 && strings.Trim(closer, lang.Quotes) == ""; length-- {
		if strings.HasSuffix(inside, closer[:length]) {
			return length
		}
	}
	return 0
}

// precedesPart reports whether the next text after an offset is part of a closer, and ends its line.
func (p *Place) precedesPart(at int32, closer string) bool {
	next := strings.TrimSpace(p.Slice(at, at+lang.ShortRead/8))
	if end := strings.IndexAny(next, "\r\n"); end >= 0 {
		next = strings.TrimSpace(next[:end])
	}
	return next != "" && typedPart(next, closer) == len(next)
}

// codeWorth tells how much a part of a line looks like code, and
// not like the text of a string. Signs, keywords and the file's own names do.
func (p *Place) codeWorth(from, to int32) float64 {
	const maxBytes = 96
	worth, part := 0.0, p.Slice(from, min(to, from+maxBytes))
	p.Work += 64 + 4*len(part)
	for t := range p.Lex(part) {
		own := part[t.Span.Start:t.Span.End]
		switch class := p.Terminals[t.Kind].Class; {
		case class == lang.Keyword || class == lang.Value && p.Uses(own) > 1:
			worth++
		case class == lang.Value && text.IsWord(own):
			worth--
		case class == lang.Sign || class == lang.Opener || own == ";":
			worth += 0.5
		}
	}
	return worth
}
