package repair

// These are the edits of breaks: a line or a block is indented otherwise, a line
// is split, or two are joined.

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/repair/lang"
)

// isJoinable reports whether a token is a break that matters, and that holds no comment.
func (s *search) isJoinable(c lang.Config, at int) bool {
	return s.Kind(at) == lang.Break && at > 0 && at < s.limit && s.HeedsLines() && c.LinesCount() && strings.TrimSpace(s.Text(at)) == ""
}

// marginsAt returns the indentations that a line could have which starts at a token.
func (s *search) marginsAt(c lang.Config, at int) (margins []string) {
	const maxOpen, maxDeeper, lookAhead = 8, 3, 256
	if s.Layout.Indent == 0 {
		return []string{s.MarginAt(at).Text}
	}
	open := s.OpenMargins(c, maxOpen)
	for _, margin := range open {
		margins = append(margins, margin.Text)
	}
	for _, t := range s.Tokens[at+1 : min(at+lookAhead, len(s.Tokens))] {
		if t.Kind != lang.Break {
			continue
		}
		later := s.Margins[t.Margin]
		if later.Column <= open[0].Column || len(margins) == len(open)+maxDeeper {
			break
		}
		if !slices.Contains(margins, later.Text) {
			margins = append(margins, later.Text)
		}
	}
	if deeper := open[0].Text + s.IndentUnit(); !slices.Contains(margins, deeper) {
		margins = append(margins, deeper)
	}
	return margins
}

// reindent tries other margins for the last few lines up to a site's error.
func (s *search) reindent(from *site, before *candidate, earliest int) {
	const maxLines = 3
	for at, lines := from.at(), 0; s.Layout.Indent != 0 && at >= max(earliest, from.at()-lookBack) && lines < maxLines; at-- {
		if s.Kind(at) != lang.Break || !from.config(at).LinesCount() {
			continue
		}
		for _, margin := range s.marginsAt(from.config(at), at) {
			if margin == s.MarginAt(at).Text {
				continue
			}
			for i, edits := range s.moves(at, margin) {
				o := s.tryEdits(from, edits...)
				if o.reach > from.at() || o.reach == from.at() && at == o.reach-1 && i == 0 {
					cost := weights.Indented + weights.Block*float64(i) + weights.Distance*float64(lines)
					s.admit(&candidate{Repair: lang.Repair{Edits: edits}, site: from, before: before, own: cost, outcome: o})
				}
			}
		}
		lines++
	}
}

// moves returns the ways to give the line after a break another margin: alone, with the
// lines under it, and with its siblings too. At the top level those end with the paragraph.
func (s *search) moves(first int, margin string) (ways [][]lang.Edit) {
	from := s.MarginAt(first).Text
	var edits []lang.Edit
	add := func() {
		if len(ways) == 0 || len(edits) > len(ways[len(ways)-1]) {
			ways = append(ways, slices.Clip(edits))
		}
	}
	depth, hasSiblings := 0, false
	for at := first; at < s.limit; at++ {
		s.Parser.Steps++
		if t := s.Terminal(at); t.Closer != 0 {
			depth++
		} else if t.Closes {
			depth = max(depth-1, 0)
		}
		if s.Kind(at) != lang.Break {
			continue
		}
		rest, isWithin := strings.CutPrefix(s.MarginAt(at).Text, from)
		if !isWithin && depth > 0 {
			continue
		}
		isSibling := rest == "" && at > first && depth == 0
		if isWithin && depth == 0 && (len(ways) == 0 && at > first || isSibling && !hasSiblings) {
			add()
			hasSiblings = isSibling
		}
		if !isWithin || isSibling && from == "" && s.endsParagraph(at) {
			break
		}
		s.Parser.Steps += 16
		edits = append(edits, lang.Edit{At: at, End: at + 1, Insert: []lang.NewToken{{Token: s.BreakFor(margin+rest, s.Tokens[at].Span)}}})
	}
	if len(edits) > 0 {
		add()
	}
	return ways
}

// endsParagraph reports whether a break holds more line ends than one.
func (s *search) endsParagraph(at int) bool { return strings.Count(s.Text(at), "\n") > 1 }
