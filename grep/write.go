package grep

import (
	"sort"
	"strings"

	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A writer writes a file with some matches replaced.
type writer struct {
	*Template
	tree     *tree.Tree
	matches  []Match           // in order
	lineEnds *strings.Replacer // from the template's to the file's
	indents  map[int]string    // of the file's lines that were asked for, by their numbers

	out       strings.Builder
	lineStart int      // in out
	indentEnd int      // in out: how far the line's indentation has been measured
	deferred  []string // the comments that wait for the end of the line, with the blanks before them
	claims    []claim
}

// A shift replaces one indentation by another, at the start of each line.
type shift struct{ from, to string }

func newWriter(t *Template, whole *tree.Tree, matches []Match) *writer {
	end := text.Newline(whole.File())
	return &writer{Template: t, tree: whole, matches: matches, lineEnds: strings.NewReplacer("\r\n", end, "\n", end), indents: map[int]string{}}
}

// isFull reports whether the text has grown past reason. It doubles with each level
// of nested matches, if the template repeats a hole.
func (w *writer) isFull() bool {
	const slack, growth = 1 << 20, 100
	return w.out.Len() > min(source.MaxSize, slack+growth*len(w.tree.File().Text()))
}

func (w *writer) write(s string) {
	if i := strings.LastIndexAny(s, "\r\n"); i >= 0 {
		w.lineStart = w.out.Len() + i + 1
	}
	w.out.WriteString(s)
}

// writeApart writes a text that must not join the word before it.
func (w *writer) writeApart(s string) {
	if text.WouldJoin(w.out.String(), s) {
		w.write(" ")
	}
	w.write(s)
}

func (w *writer) offset() int32 { return int32(w.out.Len()) }

// indent returns the indentation of the line that is being written.
func (w *writer) indent() string {
	out := w.out.String()
	w.indentEnd = len(out) - len(strings.TrimLeft(out[max(w.lineStart, w.indentEnd):], " \t"))
	return out[w.lineStart:w.indentEnd]
}

// indentAt returns the indentation of the file's line that holds an offset. Each is measured once.
func (w *writer) indentAt(offset int32) string {
	line := w.tree.File().Position(offset).Line
	if _, isKnown := w.indents[line]; !isKnown {
		w.indents[line] = text.Indent(w.tree.File(), offset)
	}
	return w.indents[line]
}

// writeAll writes a text, and then all of a span as [writer.copy] does.
func (w *writer) writeAll(before string, span source.Span, first int) {
	w.write(before)
	w.copy(span, first, shift{})
	w.writeDeferred()
}

// copy writes a span of the file, and replaces the matches in it whose index is at least first.
func (w *writer) copy(span source.Span, first int, s shift) {
	for !w.isFull() {
		first += sort.Search(len(w.matches)-first, func(i int) bool { return w.matches[first+i].Span.Start >= span.Start })
		if first == len(w.matches) || w.matches[first].Span.Start >= span.End {
			break
		}
		if m := w.matches[first]; span.Contains(m.Span) {
			taken := w.extent(m, span)
			w.copyPlain(source.Span{Start: span.Start, End: taken.Start}, s)
			w.replace(first)
			span.Start = taken.End
		}
		first++
	}
	w.copyPlain(span, s)
}

// extent returns what a match's replacement takes the place of. A deletion that
// would leave a blank line takes all of that line.
func (w *writer) extent(m Match, within source.Span) source.Span {
	file := w.tree.File()
	if !isBlank(w.file.Text()) || len(w.looseComments(m, nil)) > 0 {
		return m.Span
	}
	lines := source.Span{Start: text.LineAt(file, m.Span.Start).Start, End: file.Line(file.Position(m.Span.End).Line + 1).Start}
	if within.Contains(lines) && isBlank(file.Text()[m.Span.End:lines.End]) && isBlank(file.Text()[lines.Start:m.Span.Start]) {
		return lines
	}
	return m.Span
}

// copyPlain writes a span that has no matches. The lines within a token, such as a string, stay as they are.
func (w *writer) copyPlain(span source.Span, s shift) {
	file := w.tree.File()
	isShifted := text.HasLineEnd(file.Slice(span)) && s.from != s.to
	for span.Len() > 0 && (isShifted || w.deferred != nil) {
		n := w.tree.At(span.Start)
		part := source.Span{Start: span.Start, End: min(n.Span().End, span.End)}
		if n.IsSkipped() || isLineEnd(n.Text()) {
			w.writeGap(file.Slice(part), s)
		} else {
			w.writeApart(file.Slice(part))
		}
		span.Start = part.End
	}
	w.writeApart(file.Slice(span))
}

// writeGap writes blanks and comments. Deferred comments go before a line end that is surely
// not within a comment: one with only blanks before it or after it in the gap.
func (w *writer) writeGap(gap string, s shift) {
	isBlankSoFar, blanksAtEnd := true, len(gap)-len(strings.TrimRight(gap, " \t\r\n"))
	for isLineStart := false; ; isLineStart = true {
		end := strings.IndexAny(gap, "\r\n")
		if isLineStart && end != 0 && strings.HasPrefix(gap, s.from) {
			gap = s.to + gap[len(s.from):]
			end = strings.IndexAny(gap, "\r\n")
		}
		if end < 0 {
			w.write(gap)
			return
		}
		w.write(gap[:end])
		isBlankSoFar = isBlankSoFar && isBlank(gap[:end])
		isContinued := strings.HasSuffix(strings.TrimSuffix(w.out.String(), "\r"), `\`)
		if !isContinued && (isBlankSoFar || len(gap)-end <= blanksAtEnd) {
			w.writeDeferred()
		}
		w.write(gap[end : end+1])
		gap = gap[end+1:]
	}
}

func (w *writer) writeDeferred() {
	for _, comment := range w.deferred {
		if text.HasLineEnd(comment) { // a line comment before it would cut it in two
			w.write(w.lineEnds.Replace("\n") + w.indent())
		}
		if w.out.Len()-w.lineStart == len(w.indent()) {
			comment = strings.TrimLeft(comment, " \t")
		}
		w.write(comment)
	}
	w.deferred = nil
}
