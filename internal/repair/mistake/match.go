package mistake

import (
	"iter"
	"slices"

	"github.com/letlang-go/letc/diag"
)

// The limits of one pattern at one site.
const (
	maxFixes = 32
	maxSteps = 1 << 13
)

// Fixes yields the edits for each way in which the wrong form covers the site's
// error, or ends just before it. The likeliest come first, and none comes twice.
func (p *Pattern) Fixes(s *Site) iter.Seq[[]diag.Edit] {
	return func(yield func([]diag.Edit) bool) {
		m := matcher{Pattern: p, site: s, limit: s.steps + maxSteps, yield: yield}
		anchors := s.anchors
		if p.closesOuter {
			anchors = s.findAnchors(false)
		}
		s.steps += len(anchors) / 4
		for _, i := range anchors {
			// After the error, an anchor needs a hole before it to hold the error.
			if (i <= s.at || p.anchor > 0) && p.wrong[p.anchor].matches(s.tokens[i].text) && !m.done() {
				m.tryAnchor(i)
			}
		}
	}
}

// A matcher backtracks over the ends of a pattern's holes.
type matcher struct {
	*Pattern
	site     *Site
	limit    int               // of the site's steps; 0 once no more fixes are wanted
	anchorAt int               // the token that the anchor matches
	bounds   [maxItems + 1]int // item k matches the tokens from bounds[k] up to bounds[k+1]
	found    [][]diag.Edit
	yield    func([]diag.Edit) bool
}

func (m *matcher) done() bool { return m.site.steps >= m.limit }

// tryAnchor finds the matches in which the pattern's first token is the i'th.
func (m *matcher) tryAnchor(i int) {
	m.anchorAt = i
	if m.anchor == 0 {
		m.match(0, i)
		return
	}
	for _, start := range m.site.edges(i, -1) {
		if start <= m.site.at {
			m.match(0, start)
		}
	}
}

// match matches the items from the k'th on, starting at the i'th token.
func (m *matcher) match(k, i int) {
	s := m.site
	s.steps++
	if m.done() || k == m.anchor && i != m.anchorAt {
		return
	}
	m.bounds[k] = i
	switch last := len(m.wrong) - 1; {
	case k > last:
		if i >= s.at {
			m.offer()
		}
	case !m.wrong[k].isHole:
		if i < len(s.tokens) && m.wrong[k].matches(s.tokens[i].text) {
			m.match(k+1, i+1)
		}
	case k == last:
		for _, end := range s.edges(i, 1) {
			m.fill(k, end)
		}
	default:
		if k > 0 && !m.wrong[k-1].isHole && !m.wrong[k+1].isHole {
			m.fill(k, i) // between two tokens, a hole may be empty
		}
		for end := s.step(i, 1); end >= 0 && (k > m.anchor || end <= m.anchorAt) && !m.done(); end = s.step(end, 1) {
			m.fill(k, end)
		}
	}
}

// fill ends the hole that is the k'th item before a token, and matches the rest.
func (m *matcher) fill(k, end int) {
	s, hole := m.site, m.wrong[k]
	if k+1 < len(m.wrong) && !m.wrong[k+1].isHole && (end == len(s.tokens) || !m.wrong[k+1].matches(s.tokens[end].text)) {
		return
	}
	taken := s.tokens[m.bounds[k]:end]
	if first := indexOf(m.wrong, hole); first < k {
		s.steps += len(taken)
		if !slices.EqualFunc(taken, s.tokens[m.bounds[first]:m.bounds[first+1]], func(a, b token) bool { return a.text == b.text }) {
			return
		}
	}
	if s.Fits != nil {
		from := s.tokens[m.bounds[k]].index
		to := from
		if len(taken) > 0 {
			to = taken[len(taken)-1].index + 1
		}
		if !s.Fits(hole.text[1:], from, to) {
			return
		}
	}
	m.match(k+1, end)
}

// offer yields the fix for the match in hand.
func (m *matcher) offer() {
	var edits []diag.Edit
	for _, c := range m.changes {
		edits = m.appendEdits(edits, c)
	}
	m.site.steps += m.bounds[len(m.wrong)] - m.bounds[0]
	if len(edits) == 0 || slices.ContainsFunc(m.found, func(other []diag.Edit) bool { return slices.Equal(other, edits) }) {
		return
	}
	m.found = append(m.found, edits)
	if !m.yield(edits) || len(m.found) == maxFixes {
		m.limit = 0
	}
}
