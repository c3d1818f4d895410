package mistake

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// window is the number of tokens on each side of an error that a pattern can cover.
const window = 512

// A Site holds the tokens around an error, for any number of patterns.
type Site struct {
	// Fits, if not nil, says whether the hole with a name, such as "X", may take the
	// tokens from one index up to another.
	Fits func(hole string, from, to int) bool

	file    *source.File
	tokens  []token
	at      int   // the index in tokens of the error, or their number
	anchors []int // see findAnchors
	steps   int
}

type token struct {
	text    string
	span    source.Span
	index   int // among the caller's tokens
	partner int // the index of the bracket that pairs with it; its own if it is no bracket; or -1
}

// NewSite returns the site of an error at one of a file's n tokens, or at n for
// the end of the file. Empty and blank tokens are ignored.
func NewSite(file *source.File, n int, span func(i int) source.Span, at int) *Site {
	first, end := max(at-window, 0), min(at+window, n)
	s := &Site{file: file, tokens: make([]token, 0, end-first), steps: (end - first) / 4}
	var open []int
	for i := first; i < end; i++ {
		t := token{span: span(i), index: i, partner: len(s.tokens)}
		t.text = file.Slice(t.span)
		if strings.TrimSpace(t.text) == "" {
			continue
		}
		if i < at {
			s.at++
		}
		if closerOf(t.text) != "" {
			open, t.partner = append(open, len(s.tokens)), -1
		} else if isCloser(t.text) {
			t.partner = -1
			if last := len(open) - 1; last >= 0 && closerOf(s.tokens[open[last]].text) == t.text {
				t.partner, open = open[last], open[:last]
				s.tokens[t.partner].partner = len(s.tokens)
			}
		}
		s.tokens = append(s.tokens, t)
	}
	s.anchors = s.findAnchors(true)
	return s
}

// findAnchors returns the tokens at which a pattern's first token is tried: some up
// to the error, the nearest first, and then a few after it. It may pass over what closed
// brackets hold, since a match of a balanced pattern that starts there ends there too.
func (s *Site) findAnchors(passGroups bool) (anchors []int) {
	const before, after = 96, 16
	for i := min(s.at, len(s.tokens)-1); i >= 0 && len(anchors) < before; i-- {
		anchors = append(anchors, i)
		if opener := s.tokens[i].partner; passGroups && 0 <= opener && opener < i && i < s.at {
			i = opener + 1
		}
	}
	for i, n := s.at+1, 0; i < len(s.tokens) && n < after; i, n = max(i+1, s.tokens[i].partner), n+1 {
		anchors = append(anchors, i)
	}
	return anchors
}

// Steps returns the work done at the site so far, in tokens looked at.
func (s *Site) Steps() int { return s.steps }

// closerOf returns the closer for a token such as `(` or `${`, and "" for any other.
func closerOf(token string) string {
	if i := strings.IndexByte("([{", token[len(token)-1]); i >= 0 && len(token) <= 3 {
		return ")]}"[i : i+1]
	}
	return ""
}

func isCloser(token string) bool { return token == ")" || token == "]" || token == "}" }

// step moves from the boundary before the i'th token over one token or pair of
// brackets, forwards (1) or backwards (-1). It returns -1 if neither is there.
func (s *Site) step(i, direction int) int {
	s.steps++
	if direction < 0 {
		i--
	}
	if i < 0 || i >= len(s.tokens) {
		return -1
	}
	partner := s.tokens[i].partner
	if partner < 0 || (partner-i)*direction < 0 {
		return -1
	}
	return partner + max(direction, 0)
}

// edges returns where a hole at the start or the end of a pattern may stop, since
// no token bounds it there. The likeliest come first: the end of the line and of
// the next two, then a `;`, then a `,`, then any other place, the furthest first.
func (s *Site) edges(from, direction int) []int {
	const maxLines = 3
	var lines, within []int
	for i := s.step(from, direction); i >= 0 && len(lines) < maxLines; i = s.step(i, direction) {
		if s.breaksLine(i) || s.step(i, direction) < 0 {
			lines = append(lines, i)
		} else if len(lines) == 0 {
			within = append(within, i)
		}
	}
	rank := func(i int) int { return slices.Index([]string{",", ";"}, s.tokens[i+min(direction, 0)].text) }
	slices.Reverse(within)
	slices.SortStableFunc(within, func(a, b int) int { return rank(b) - rank(a) })
	return append(lines, within...)
}

// breaksLine reports whether a line ends before the i'th token, with no backslash to continue it.
func (s *Site) breaksLine(i int) bool {
	gap := s.file.Slice(s.gap(i))
	return text.HasLineEnd(gap) && strings.TrimSpace(gap) != `\`
}

// gap returns what lies before the i'th token. Outside the tokens it is empty.
func (s *Site) gap(i int) source.Span {
	switch i {
	case 0:
		return s.tokens[0].span.Sub(0, 0)
	case len(s.tokens):
		return source.Span{Start: s.tokens[i-1].span.End, End: s.tokens[i-1].span.End}
	}
	return source.Span{Start: s.tokens[i-1].span.End, End: s.tokens[i].span.Start}
}

// text returns some tokens as they were typed.
func (s *Site) text(r run) string {
	if r.from == r.to {
		return ""
	}
	return s.file.Slice(s.tokens[r.from].span.To(s.tokens[r.to-1].span))
}
