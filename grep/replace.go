package grep

import (
	"cmp"
	"strings"

	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// replace writes the template for the match with an index.
func (w *writer) replace(index int) {
	m, file := w.matches[index], w.tree.File()
	start, indent := w.offset(), w.indent()
	kept := map[int32]int32{} // the ends of the spans of the match that have been written, by their starts
	var end int32             // of the piece before, in the template
	var s shift
	for p, x := range w.pieces {
		gap := w.file.Text()[end:x.span.Start]
		end = x.span.End
		if p == 0 {
			s, gap = shift{text.Indent(w.file, x.span.Start), indent}, strings.TrimLeft(gap, " \t\r\n")
		}
		isLeftOut, needsGap := w.omission(m, p)
		switch own, hasOwn := w.originalGap(m, p); {
		case !isBlank(gap) || needsGap && (!hasOwn || kept[own.Start] != 0):
			w.writeGap(w.lineEnds.Replace(gap), s)
		case needsGap && x.startsLine():
			to := indent + strings.TrimPrefix(text.Indent(w.file, x.span.Start), s.from)
			w.writeGap(file.Slice(own), shift{w.indentAt(own.End), to})
			kept[own.Start] = own.End
		case needsGap:
			w.writeGap(file.Slice(own), shift{w.indentAt(m.Span.Start), indent})
			kept[own.Start] = own.End
		}
		switch hole := m.Hole(x.name); {
		case isLeftOut:
		case x.hole == noHole:
			w.writeToken(index, x)
		default:
			w.writeHole(index, x)
			kept[hole.Span.Start] = hole.Span.End
		}
	}
	w.claims = append(w.claims, claim{index, source.Span{Start: start, End: w.offset()}, asList, ""})
	w.deferred = append(w.deferred, w.looseComments(m, kept)...)
	if last := w.file.Text()[end:]; !isBlank(last) {
		w.deferred = append(w.deferred, w.lineEnds.Replace(comment(last)))
	}
}

// omission reports whether a piece of the template is left out, and whether the blanks before
// it are written. A hole that matched nothing is left out, along with one comma beside it.
func (w *writer) omission(m Match, p int) (isLeftOut, needsGap bool) {
	isComma := func(p int) bool { return 0 <= p && p < len(w.pieces) && w.pieces[p].text == "," }
	isEmpty := func(p int) bool {
		return 0 <= p && p < len(w.pieces) && w.pieces[p].hole != noHole && m.Hole(w.pieces[p].name).Text == ""
	}
	isRestEmpty := func(p int) bool { // of the list, from p on
		for isEmpty(p) && isComma(p+1) {
			p += 2
		}
		return isEmpty(p)
	}
	isLeftOut = isEmpty(p) || isComma(p) && (isEmpty(p-1) || isRestEmpty(p+1))
	// What follows an empty hole and its comma takes the blanks before that hole.
	followsEmpty := isComma(p-1) && isEmpty(p-2)
	return isLeftOut, !followsEmpty && (!isLeftOut || isEmpty(p) && !isRestEmpty(p))
}

// originalGap returns the text of the file to write between the template's pieces p-1 and p,
// in place of the template's own blanks. There is one if those pieces are a hole and a token that
// are also neighbours in the match, and have a comment or a line break between them there.
func (w *writer) originalGap(m Match, p int) (gap source.Span, ok bool) {
	if p == 0 {
		return gap, false
	}
	before, x := w.pieces[p-1], w.pieces[p]
	isBlock := false // the hole is statements on lines of their own
	if hole := m.Hole(x.name); hole.Text != "" {
		token := w.tree.At(hole.Span.Start).PrevToken()
		gap, ok = source.Span{Start: token.Span().End, End: hole.Span.Start}, token.Text() == before.text
		isBlock = w.pattern.isRun(x.name) && w.pattern.language.hasBlocks()
	} else if hole := m.Hole(before.name); hole.Text != "" {
		token := w.tree.At(hole.Span.End - 1).NextToken()
		endsList := bracket(x.text) < 0 && (before.hole == siblings || p > 1 && w.pieces[p-2].text == ",")
		if endsList && token.Text() == "," {
			token = token.NextToken()
		}
		gap, ok = source.Span{Start: hole.Span.End, End: token.Span().Start}, token.Text() == x.text
	}
	if !ok || gap.Start <= m.Span.Start || gap.End >= m.Span.End {
		return gap, false
	}
	between := w.tree.File().Slice(gap)
	if text.HasLineEnd(between) {
		return gap, x.startsLine() || x.brackets > 0 || isBlock
	}
	return gap, !x.startsLine() && strings.Trim(between, " \t,") != ""
}

// writeToken writes a token of the template. A hole within it, as in a string, is replaced by its text.
func (w *writer) writeToken(index int, x piece) {
	token := w.lineEnds.Replace(x.text)
	if !strings.Contains(token, "$") {
		w.writeApart(token)
		return
	}
	token = holes.ReplaceAllStringFunc(token, func(written string) string {
		if hole := w.matches[index].Hole(holeName(written)); hole.Name != "" {
			return hole.Text
		}
		return written
	})
	w.writeApart(token)
	w.claims = append(w.claims, claim{index, source.Span{Start: w.offset() - int32(len(token)), End: w.offset()}, asToken, x.text})
}

// writeHole writes what a hole matched, with the matches in it replaced.
func (w *writer) writeHole(index int, x piece) {
	hole, start := w.matches[index].Hole(x.name), w.offset()
	w.copy(hole.Span, index+1, shift{w.indentAt(hole.Span.Start), w.indent()})
	c := claim{index, source.Span{Start: start, End: w.offset()}, asNode, x.text}
	if isRun := w.pattern.isRun(x.name); isRun && len(hole.Nodes) == 1 {
		c.shape = asList
	} else if isRun {
		c.shape = asSiblings
	}
	w.claims = append(w.claims, c)
}

// looseComments returns the comments of a match that lie in none of the kept spans.
func (w *writer) looseComments(m Match, kept map[int32]int32) (comments []string) {
	blanks := ""
	for offset := m.Span.Start; offset < m.Span.End; {
		if end, isKept := kept[offset]; isKept {
			offset = end
			continue
		}
		n := w.tree.At(offset)
		switch trimmed := strings.TrimSpace(n.Text()); {
		case trimmed == "":
			blanks += n.Text()
		case n.IsSkipped() && trimmed != `\`: // a backslash only joins two lines
			comments = append(comments, comment(blanks+n.Text()))
			fallthrough
		default:
			blanks = ""
		}
		offset = n.Span().End
	}
	return comments
}

// comment returns a comment for the end of a line, given with the blanks around it.
// It keeps those before it, if they are on its line.
func comment(spaced string) string {
	trimmed := strings.TrimSpace(spaced)
	blanks := spaced[:strings.Index(spaced, trimmed)]
	if text.HasLineEnd(blanks) {
		blanks = ""
	}
	return cmp.Or(blanks, " ") + trimmed
}
