package lalr

// This file finds the string or comment that an error may lie in. A scanner's
// rules tell what is open and what closes it. For any other lexer the closer is
// guessed, and the lexer confirms it.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/source"
)

const quotes = "\"'`"

// An opening is a string, a comment or the like that is never closed.
type opening struct {
	start  int32
	closer string
	name   string // for messages
}

const (
	openString  = "this string"
	openComment = "this comment"
)

// findOpenings looks at the error, just before it, and at some bad tokens after it.
func (s *search) findOpenings(bad []int, astray bool) []opening {
	if open, found := s.lostQuote(); found {
		return []opening{open}
	}
	suspects := []int{s.at - 2, s.at - 1, s.at}
	for _, at := range bad {
		if at > s.at {
			suspects = append(suspects, at-1, at)
		}
	}
	find := s.guessOpening
	if s.m.binding != nil {
		find = s.matchOpening
	}
	for _, at := range suspects {
		if at < s.floor || at >= len(s.tokens) || s.syms[at].isBreak() {
			continue
		}
		if open, found := find(at); found {
			return []opening{open}
		}
	}
	if !astray {
		return nil
	}
	return s.openStates()
}

// lostQuote looks for a string that runs over lines, just before the error or on its
// line, perhaps only because it took the next string's opening quote for its end.
func (s *search) lostQuote() (opening, bool) {
	const maxBack, maxCloser = 4, 3
	var suspects []int // those before the error first, as what follows a lost quote is inside out too
	last := min(s.at, len(s.tokens)-1)
	for at := last; at >= max(s.at-maxBack, s.floor); at-- {
		suspects = append(suspects, at)
	}
	for last+1 < min(len(s.tokens), s.at+maxLookAhead) && !s.startsLine(last+1) && !strings.ContainsAny(s.text(last), "\r\n") {
		last++
		suspects = append(suspects, last)
	}
	for _, at := range suspects {
		text := s.text(at)
		if s.isBad(at) || s.syms[at].isBreak() || !strings.ContainsAny(text, "\r\n") {
			continue
		}
		closer := text[len(strings.TrimRight(text, text[len(text)-1:])):]
		if strings.ContainsAny(closer, quotes) && slices.Contains(s.syms[at:], unknownSymbol) {
			return opening{s.tokens[at].Span.Start, closer[:min(len(closer), maxCloser)], openString}, true
		}
	}
	return opening{}, false
}

func (r *Recovery) prober() *dfa.Probe {
	if r.probe == nil {
		r.probe = r.m.binding.machine().Probe([]byte(r.file.Text()))
	}
	return r.probe
}

// matchOpening asks the scanner's rules whether an opening starts with a token.
func (s *search) matchOpening(at int) (opening, bool) {
	start := s.tokens[at].Span.Start
	open, found := s.prober().Unclosed(int(start), len(s.file.Text()))
	if inside := strings.IndexAny(s.text(at), quotes); !found && s.isBad(at) && inside > 0 {
		start += int32(inside)
		open, found = s.prober().Unclosed(int(start), len(s.file.Text()))
	}
	if !found {
		return opening{}, false
	}
	if onLine, found := s.prober().Unclosed(int(start), int(lineEnd(s.file, start))); found {
		open = onLine
	}
	if open.Skip || s.m.binding.skips(open.Name) {
		return opening{start, open.Closer, openComment}, true
	}
	kind, _ := s.m.binding.def.Kind(open.Name)
	return opening{start, open.Closer, s.m.terminal(s.m.binding.rules[kind].code).openName()}, true
}

// openName returns the name of an opening that is this token, or starts with it.
func (t *terminal) openName() string {
	if article, noun, _ := strings.Cut(t.name, " "); article == "a" || article == "an" {
		return "this " + noun
	}
	return openString
}

// openStates returns the scanner's states that are open at the end of the error's
// line, and those at the end of the text if no token comes between.
func (s *search) openStates() []opening {
	var openings []opening
	if s.at < len(s.tokens) {
		openings = s.statesOpenAt(lineEnd(s.file, s.tokens[s.at].Span.Start))
	}
	if s.at < len(s.tokens)-1 {
		return openings
	}
	for _, open := range s.statesOpenAt(int32(len(s.file.Text()))) {
		if !slices.Contains(openings, open) {
			openings = append(openings, open)
		}
	}
	return openings
}

// statesOpenAt returns the states that are open at an offset. One that has others
// within it comes twice: with its own closer, and with theirs before that.
func (s *search) statesOpenAt(end int32) []opening {
	const maxStates = 4
	var openings []opening
	states := s.m.binding.machine().Probe([]byte(s.file.Text()[:end])).OpenStates()
	states = states[max(len(states)-maxStates, 0):]
	for i, state := range states {
		open := opening{state.Opener.Start, state.Closer, openString}
		at := s.tokenAt(state.Opener.Start)
		switch {
		case at < s.floor || open.closer == "":
			continue
		case at == len(s.tokens) || s.tokens[at].Span.Start > open.start || s.isBad(at) || s.syms[at].isBreak():
			open.name = openComment
		case strings.ContainsAny(open.closer, quotes):
		case s.m.info(s.syms[at]).closer == 0:
			open.name = s.m.info(s.syms[at]).openName()
		case len(openings) == 0: // a plain bracket, which is better closed as a token
			continue
		default:
			open.name = quote.Text(s.text(at))
		}
		openings = append(openings, open)
		if within := states[i+1:]; len(within) > 0 {
			for _, inner := range within {
				if strings.HasPrefix(inner.Closer, "\n") { // It has a line of its own.
					open.closer = "\n" + strings.TrimPrefix(open.closer, "\n")
				}
				open.closer = inner.Closer + open.closer
			}
			openings = append(openings, open)
		}
	}
	return openings
}

// guessOpening asks a lexer whether a bad token would be good with a closer that mirrors its start.
func (s *search) guessOpening(at int) (opening, bool) {
	const maxOpener = 8
	if !s.isBad(at) {
		return opening{}, false
	}
	text := strings.TrimLeftFunc(s.text(at), unicode.IsLetter)
	signs := text[:len(text)-len(strings.TrimLeft(text, quotes+"[]{}()<!-*/#=|"))]
	signs = signs[:min(len(signs), maxOpener)]
	start := s.tokens[at].Span.Start
	line := restOfLine(s.file, start)
	for length := 1; length <= len(signs); length++ {
		for from := 0; from+length <= len(signs); from++ {
			closer := mirror(signs[from : from+length])
			if s.m.isToken(line+closer) || s.m.isToken(s.text(at)+closer) {
				return opening{start, closer, openString}, true
			}
			if s.m.isSkipped(line + closer) {
				return opening{start, closer, openComment}, true
			}
		}
	}
	return opening{}, false
}

// mirror returns the closer that an opener suggests, as "*/" for "/*".
func mirror(opener string) string {
	const opens, closes = openers + "<", closers + ">"
	closer := []byte(opener)
	slices.Reverse(closer)
	for i, c := range closer {
		if kind := strings.IndexByte(opens, c); kind >= 0 {
			closer[i] = closes[kind]
		}
	}
	return string(closer)
}

// isToken reports whether a text is one token that some rule uses.
func (g *Grammar) isToken(text string) bool { return g.terminals[g.symbolOf(text)].used }

// isSkipped reports whether the lexer finds no token in a text.
func (g *Grammar) isSkipped(text string) bool {
	for tok := range g.lexer(source.NewFile("", []byte(text))) {
		return tok.Code <= 0
	}
	return true
}
