package repair

// A change to the text may change how any later text is read. So the lexer reads
// the changed text until it falls into step with the file's own tokens, and the
// difference between the two is the edit of tokens that the change amounts to.

import (
	"math"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// inStepAfter is the number of tokens that must agree with the file's own. One may
// do so by chance, as a quote that opens does with one that closes.
const inStepAfter = 8

// rereadChanges returns the edits that some changes to the text amount to, and whether the
// lexer and the parser take them. The changes are in order, and lie after the site's.
func (r *Recovery) rereadChanges(s *site, changes []diag.Edit) ([]lang.Edit, bool) {
	if len(changes) == 0 {
		return nil, false
	}
	end := s.changed()
	if s.base > 0 {
		end = max(end, r.Tokens[s.base-1].Span.End)
	}
	for _, change := range changes {
		if change.Span.Start < end || change.Span.Len() < 0 || int(change.Span.End) > len(r.File.Text()) {
			return nil, false
		}
		end = change.Span.End
	}
	return r.reread(s, changes[0].Span.Start, end, changes)
}

// reread is like rereadChanges, given the stretch of the text that must be read.
func (r *Recovery) reread(s *site, from, to int32, changes []diag.Edit) ([]lang.Edit, bool) {
	if r.Lexer == nil {
		return nil, false
	}
	defer r.Parser.Release(r.Parser.Mark())
	// A closer changes the tokens from its opener on, which may be a few before the error.
	first := max(min(r.TokenAt(from-1), s.at()-lookNear), s.base)
	for first > s.base && r.Tokens[first-1].Span.Start >= from { // an empty token
		first--
	}
	from = min(from, r.Tokens[first].Span.Start)
	taken := max(s.taken, r.Span(first, first).Start)
	start := r.restart(s, first, from)
	d := draft{Recovery: r, head: from - start, taken: taken, to: to}
	for _, earlier := range s.changes {
		if earlier.Span.Start >= start {
			d.changes = append(d.changes, earlier)
			d.head += int32(len(earlier.Text) - earlier.Span.Len())
		}
	}
	d.changes = append(d.changes, changes...)

	size := int32(len(r.File.Text()))
	for length := int32(lang.ShortRead / 16); length <= lang.LongRead && r.canAfford(int(length)); length *= 8 {
		// Half of a string would be a bad token, and trailing context may want the line end.
		end := r.LineAt(min(to+length, size)).End
		if end < size && text.IsLineEnd(r.File.Text()[end]) {
			end++
		}
		d.span = source.Span{Start: start, End: end}
		d.Edited, d.isCut = text.Apply(r.File, d.span, d.changes), end < size
		if edits, result := d.compare(first, s.config(first)); result != ranOut {
			return edits, result == inStep && len(edits) > 0
		}
	}
	return nil, false
}

// restart returns an offset from which the lexer reads a token as it would in the whole file.
func (r *Recovery) restart(s *site, first int, from int32) int32 {
	const maxBack = 32 // tokens
	at := first - 1
	for at >= 0 && at > first-maxBack && !(r.IsText(at) && !r.IsText(at-1)) && !(r.Contextual && r.IsText(at)) {
		at--
	}
	var start int32
	if at >= 0 {
		start = r.Tokens[at].Span.Start
	}
	if s.misread.Start < start && start < s.misread.End {
		start = s.misread.Start
	}
	return r.Root(min(max(start, s.resume), from))
}

// A draft is a stretch of the file with some changes made.
type draft struct {
	*Recovery
	text.Edited
	changes []diag.Edit
	span    source.Span // in the file
	isCut   bool        // the file goes on after it
	head    int32       // the length of its first part, which is there only to get the lexer going
	taken   int32       // in the file: the text before here belongs to earlier tokens
	to      int32       // in the file: tokens count as being in step only from here on
}

// A rereading is how the reading of a draft ended.
type rereading uint8

const (
	inStep     rereading = iota // with tokens that the file has too, or with the file's end
	unreadable                  // with a new token that the parser does not take
	ranOut                      // with the end of the draft, which is not the file's
)

// compare returns the edits that turn the file's tokens, from one on, into the draft's.
func (d *draft) compare(next int, c lang.Config) ([]lang.Edit, rereading) {
	d.Parser.Steps += 150 + len(d.Edited.Text)/4
	file, doubtful := source.NewFile("", []byte(d.Edited.Text)), math.MaxInt
	if d.isCut {
		doubtful = d.DoubtfulFrom(d.Edited.Text)
	}
	parser := &lang.Context{Machine: d.Machine, Config: c}
	var asked flat.Context
	if d.Contextual {
		asked = parser
	}

	var edits []lang.Edit
	var added []lang.NewToken
	agreed, followsBreak := 0, d.Kind(next-1) == lang.Break
	// skipTo ends an edit before one of the file's tokens.
	skipTo := func(at int) {
		if at > next || len(added) > 0 {
			edits, added, agreed = append(edits, lang.Edit{At: next, End: at, Insert: added}), nil, 0
		}
		next = at + 1
	}
	for t := range d.WithBreaks(file, d.Lexer(file, asked), d.span.Start == 0) {
		d.Parser.Steps += 16
		if t.Span.End < d.head || t.Span.End == d.head && t.Span.Len() > 0 && (t.Kind != lang.Break || followsBreak) {
			continue
		}
		if t.Span.Start < d.head && t.Kind != lang.Break {
			return nil, unreadable
		}
		if int(t.Span.End) >= doubtful {
			break
		}
		if parser.Config.Live() {
			parser.Config = d.Step(parser.Config, t)
		}
		read := lang.NewToken{Token: t, Text: file.Slice(t.Span)}
		read.Span = d.Original(t.Span)
		if at, found := d.find(read, next); found {
			skipTo(at)
			if read.Span.Start >= d.to {
				agreed++
			}
		} else if overlaps := t.Kind != lang.Break && read.Span.Len() > 0 && read.Span.Start < d.taken; parser.Config.Live() && !overlaps {
			added, agreed = append(added, read), 0
		} else {
			return nil, unreadable
		}
		if agreed >= inStepAfter && !d.HasStates() {
			return edits, inStep
		}
	}
	switch {
	case agreed >= inStepAfter && d.endsInSameState():
	case d.isCut || !d.isLoaded():
		return nil, ranOut
	default:
		skipTo(len(d.Tokens) - 1)
	}
	return edits, inStep
}

// endsInSameState reports whether a scanner has the same strings and the like open after the draft
// as after the file's own text. If not, tokens may agree for a while, and differ later.
func (d *draft) endsInSameState() bool {
	if !d.HasStates() || !d.isCut {
		return true
	}
	openers := func(text []byte) (open []byte) {
		d.Parser.Steps += 4 * len(text)
		c := d.Scanner.Cursor(text, 0)
		for more := true; more; {
			_, more = c.Next()
		}
		for _, opener := range c.Unclosed() {
			d.Parser.Steps += 24
			if last := text[opener.End-1]; !strings.ContainsRune("([{", rune(last)) {
				open = append(open, last)
			}
		}
		return open
	}
	return slices.Equal(openers([]byte(d.Edited.Text)), openers(d.Bytes()[d.span.Start:d.span.End]))
}

// find returns the index of the file's token, from one on, that a token of the draft is the same as.
func (d *draft) find(t lang.NewToken, from int) (int, bool) {
	isSame := func(at int) bool {
		if at < from || at >= len(d.Tokens)-1 || d.Kind(at) != t.Kind {
			return false
		}
		own := d.Tokens[at]
		if t.Kind == lang.Break {
			return own.Margin == t.Margin && own.Span.Start <= t.Span.End && t.Span.Start <= own.Span.End
		}
		return own.Span == t.Span && d.Recovery.Text(at) == t.Text && (own.Gap == t.Gap || !d.Tables.UsesGaps)
	}
	if isSame(from) {
		return from, true
	}
	at := d.TokenAt(t.Span.End - 1)
	return at, isSame(at)
}

// spell gives the tokens that a repair puts in their texts and spans, and the repair its usual fix.
func (r *Recovery) spell(repair *lang.Repair) {
	repair.Edits = slices.Clone(repair.Edits)
	for i := range repair.Edits {
		e := &repair.Edits[i]
		e.Insert = slices.Clone(e.Insert)
		span := r.Span(e.At, e.End)
		for j := range e.Insert {
			t := &e.Insert[j]
			if t.Text != "" { // the lexer has read it
				continue
			}
			if j > 0 {
				span.Start = span.End
			}
			t.Span, t.Text = span, r.Terminals[t.Kind].Text
			if t.Text == "" && t.Kind != lang.Break {
				t.Text = r.focus().Sample(t.Kind)
			} else if r.Terminals[t.Kind].Literal {
				t.Text = r.Cased(t.Text, e.At)
			}
		}
	}
}
