package guess

// This file finds the string, comment or state that an error may lie in. A scanner's
// rules tell what is open and what closes it. For any other lexer the closer is
// guessed, and the lexer confirms it.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
)

// An opening is a string, a comment or the like that is never closed.
type opening struct {
	start      int32
	closer     string
	name       string // for messages
	spansLines bool   // the closer may belong on a later line
}

const (
	openString  = "this string"
	openComment = "this comment"
)

// lookAhead is the number of tokens after an error among which a bad one is sought.
const lookAhead = 256

// openings looks at the error, just before it, and at the bad tokens after it on its line.
func (p *Place) openings() []opening {
	if p.Lexer == nil {
		return nil
	}
	if open, found := p.lostQuote(); found {
		return []opening{open}
	}
	suspects := []int{p.At - 2, p.At - 1, p.At}
	for _, at := range p.badOnLine() {
		suspects = append(suspects, at-1, at)
	}
	find := p.guessOpening
	if p.Scanner != nil {
		find = p.matchOpening
	}
	for _, at := range suspects {
		if at < p.Floor || !p.IsText(at) {
			continue
		}
		if open, found := find(at); found {
			return []opening{open}
		}
	}
	if !p.HasStates() {
		return nil
	}
	open := p.statesOpenAt(p.LineAt(p.span(p.At).Start).End)
	if !p.IsText(p.At+1) && p.Kind(p.At+1) == lang.End {
		open = slices.Compact(append(open, p.statesOpenAt(int32(len(p.File.Text())))...))
	}
	return open
}

// badOnLine returns the indexes of the first few bad tokens from the error to the end of its line.
func (p *Place) badOnLine() (bad []int) {
	const most = 8
	for at := p.At; p.IsText(at) && at < p.At+lookAhead && len(bad) < most; at++ {
		if p.IsBad(at) {
			bad = append(bad, at)
		}
	}
	return bad
}

// hasBadAhead reports whether a bad token lies within so many from the error.
func (p *Place) hasBadAhead(count int) bool {
	ahead := p.Tokens[p.At:min(p.At+count, len(p.Tokens))]
	p.Work += len(ahead) / 8
	return slices.ContainsFunc(ahead, func(t lang.Token) bool { return t.Kind == lang.Invalid })
}

// lostQuote looks for a string that runs over lines, just before the error or on its
// line, perhaps only because it took the next string's opening quote for its end.
func (p *Place) lostQuote() (opening, bool) {
	const maxCloser = 3
	suspects := p.nearby(near - 1) // those before the error first, as what follows a lost quote is inside out too
	for at := p.At + 1; p.IsText(at) && at < p.At+lookAhead; at++ {
		suspects = append(suspects, at)
	}
	for _, at := range suspects {
		own := p.Text(at)
		if own == "" || p.IsBad(at) || !strings.Contains(lang.Quotes, own[len(own)-1:]) || !text.HasLineEnd(own) {
			continue
		}
		closer := own[len(strings.TrimRight(own, own[len(own)-1:])):]
		return opening{p.span(at).Start, closer[:min(len(closer), maxCloser)], openString, true}, p.hasBadAhead(lang.LongRead)
	}
	return opening{}, false
}

// matchOpening asks the scanner's rules whether an opening starts with a token.
func (p *Place) matchOpening(at int) (opening, bool) {
	start := p.span(at).Start
	root := p.Root(start)
	probe := p.Scanner.Probe(p.Bytes()[root:])
	open, found := probe.Unclosed(int(start-root), int(start-root)+lang.LongRead)
	if inside := strings.IndexAny(p.Text(at), lang.Quotes); !found && p.IsBad(at) && inside > 0 {
		start += int32(inside)
		open, found = probe.Unclosed(int(start-root), int(start-root)+lang.LongRead)
	}
	p.Work += 16 + max(open.End, int(start-root))
	if !found {
		return opening{}, false
	}
	lineEnd := int(p.LineAt(start).End - root)
	spansLines := open.End > lineEnd
	if onLine, found := probe.Unclosed(int(start-root), lineEnd); found {
		open = onLine
	}
	rule, _ := p.Scanner.Kind(open.Name)
	if open.Skip || p.RuleKinds[rule] == 0 {
		return opening{start, open.Closer, openComment, spansLines}, true
	}
	return opening{start, open.Closer, openName(&p.Terminals[p.RuleKinds[rule]]), spansLines}, true
}

// openName returns the name of an opening that is a token, or starts with it.
func openName(t *lang.Terminal) string {
	if article, noun, _ := strings.Cut(t.Name, " "); article == "a" || article == "an" {
		return "this " + noun
	}
	return openString
}

// statesOpenAt returns the scanner's states that are open at an offset. One that has
// others within it comes twice: with its own closer, and with theirs before that.
func (p *Place) statesOpenAt(end int32) (openings []opening) {
	const maxStates = 4
	first := max(p.At-lookAhead, p.Floor, p.TokenAt(p.span(p.At).Start-p.Lookback))
	root := p.Root(p.span(first).Start)
	if end < root || end-root > 16*lang.ShortRead {
		return nil
	}
	p.Work += 500 + 6*int(end-root)
	states := p.Scanner.Probe(p.Bytes()[root:end]).OpenStates()
	p.Work += 32 * len(states)
	states = states[max(len(states)-maxStates, 0):]
	for i, state := range states {
		open := opening{root + state.Opener.Start, state.Closer, openString, true}
		at := p.TokenAt(open.start)
		switch {
		case at < p.Floor || open.closer == "":
			continue
		case !p.IsText(at) || p.span(at).Start > open.start || p.IsBad(at):
			open.name = openComment
		case strings.ContainsAny(open.closer, lang.Quotes):
		case p.Terminal(at).Closer == 0:
			open.name = openName(p.Terminal(at))
		case len(openings) == 0: // a plain bracket, which is better closed as a token
			continue
		default:
			open.name = quote.Text(p.Text(at))
		}
		openings = append(openings, open)
		for _, inner := range states[i+1:] {
			if strings.HasPrefix(inner.Closer, "\n") { // It has a line of its own.
				open.closer = "\n" + strings.TrimPrefix(open.closer, "\n")
			}
			open.closer = inner.Closer + open.closer
		}
		openings = slices.Compact(append(openings, open))
	}
	return openings
}

// guessOpening asks a lexer whether a bad token would be good with a closer that mirrors its start.
func (p *Place) guessOpening(at int) (opening, bool) {
	const maxOpener = 8
	if !p.IsBad(at) {
		return opening{}, false
	}
	start, own := p.span(at).Start, p.Text(at)
	line, rest := p.restOfLine(start), strings.TrimLeftFunc(own, unicode.IsLetter)
	signs := rest[:min(len(rest)-len(strings.TrimLeft(rest, lang.Quotes+"[]{}()<!-*/#=|")), maxOpener)]
	mirror := strings.NewReplacer("(", ")", "[", "]", "{", "}", "<", ">")
	for length := 1; length <= len(signs); length++ {
		for from := 0; from+length <= len(signs); from++ {
			reversed := []byte(signs[from : from+length])
			slices.Reverse(reversed)
			closer := mirror.Replace(string(reversed))
			p.Work += 64 + len(line) + len(own)
			if p.KindOf(line+closer) != 0 || p.KindOf(own+closer) != 0 {
				return opening{start, closer, openString, true}, true
			}
			if p.IsSkipped(line + closer) {
				return opening{start, closer, openComment, true}, true
			}
		}
	}
	return opening{}, false
}

// switchState guesses that a slip at a quote or a brace has left a scanner in the
// wrong state. Such signs are put in and taken out, on the error's line up to the error.
func switchState(p *Place) (guesses []Guess) {
	const maxBack = 16
	if !p.HasStates() || !p.hasBadAhead(lookAhead) && p.statesOpenAt(p.LineAt(p.span(p.At).Start).End) == nil {
		return nil
	}
	maySwitch := func(sign string) bool { return sign != "" && strings.Contains(lang.Quotes+"{}", sign[len(sign)-1:]) }
	for at := p.At; at >= max(p.At-maxBack, p.Floor) && (p.IsText(at) || at == p.At); at-- {
		add := func(edit diag.Edit, cost float64) {
			cost += weights.State + weights.Place*float64(p.At-at)
			guesses = append(guesses, Guess{Edits: []diag.Edit{edit}, Cost: cost})
		}
		isSwitch := p.IsText(at) && maySwitch(p.Text(at))
		if isSwitch {
			add(diag.Edit{Span: p.span(at)}, 0)
		}
		for _, kind := range p.Written {
			t := &p.Terminals[kind]
			if !t.Literal || !p.Takes(at, kind) {
				continue
			}
			if maySwitch(t.Text) {
				add(insert(p.span(at).Start, t.Text), 1)
			}
			if (isSwitch || maySwitch(t.Text)) && p.IsText(at) && !p.IsValue(at) {
				add(diag.Edit{Span: p.span(at), Text: t.Text}, 2)
			}
		}
	}
	return guesses
}
