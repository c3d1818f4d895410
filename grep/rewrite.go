package grep

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A Template is what a pattern's matches are to become. It is safe for concurrent use.
type Template struct {
	pattern *Pattern
	file    *source.File
	pieces  []piece
	isWrong bool // it is no part of any text of the language
}

// Template reads a template: text of the language, in which p's holes stand for what
// they matched. An empty one deletes. Any error is a [diag.Diagnostic].
func (p *Pattern) Template(template string) (*Template, error) {
	t := &Template{pattern: p, file: source.NewFile("<rewrite>", []byte(template))}
	for pieces := range p.language.readings(t.file) {
		if t.pieces == nil {
			t.pieces = pieces
		}
		// A token with a hole in it may become any other, so only the result can tell.
		read, _ := p.language.recognise(pieces)
		t.isWrong = read < len(pieces) && !slices.ContainsFunc(pieces, piece.holdsHole)
		if !t.isWrong {
			t.pieces = pieces
			break
		}
	}
	for _, x := range t.pieces {
		isBound := x.name != "" && slices.ContainsFunc(p.readings[0], func(hole piece) bool { return hole.name == x.name })
		if x.hole != noHole && !isBound {
			return nil, diag.Errorf(t.file, x.span, "pattern", "the pattern gives `%s` no value", x.text)
		}
	}
	return t, nil
}

// A Result is a file with its matches rewritten.
type Result struct {
	Text         string
	Replacements map[source.Span]string // what each match became, by its span, if it was rewritten
	Refused      diag.List              // an error for each match that was left as it is
}

// maxRounds is how often a file is rewritten without the matches that have failed so far.
const maxRounds = 32

// Rewrite rewrites some of a tree's matches, those within the holes of others too.
// It keeps their comments, and fits the template to the file's indentation and line ends.
//
// It then parses the new text. A match is refused if its replacement does not parse, if
// that is not a node in its new place or items of one list, or if a hole's text is not.
func (t *Template) Rewrite(whole *tree.Tree, matches []Match) (r Result) {
	file := whole.File()
	matches = slices.SortedFunc(slices.Values(matches), inOrder)
	refuse := func(m Match, reason string) {
		r.Refused = append(r.Refused, diag.Errorf(file, m.Span, "rewrite", "this match is not rewritten, since %s", reason))
	}
	rounds, lastReason := maxRounds, "too many others in this file could not be"
	if whole.Root().HasRepair() {
		rounds, lastReason = 0, "the file has syntax errors"
	} else if t.isWrong {
		rounds, lastReason = 0, "the template would not parse anywhere"
	}
	r.Text = file.Text()
	for ; rounds > 0 && len(matches) > 0; rounds-- {
		w := newWriter(t, whole, matches)
		w.writeFile()
		if w.isFull() {
			lastReason = "the file would grow too large"
			break
		}
		reasons := w.faults()
		if len(reasons) == 0 {
			r.Text, r.Replacements, matches = w.out.String(), w.replacements(), nil
		}
		var rest []Match
		for i, m := range matches {
			if reasons[i] != "" {
				refuse(m, reasons[i])
			} else {
				rest = append(rest, m)
			}
		}
		matches = rest
	}
	for _, m := range matches {
		refuse(m, lastReason)
	}
	r.Refused.Sort()
	return r
}

// Fix returns the rewrite of one match as a diagnostic's fix, or nil if it is refused.
// It costs a parse of the file.
func (t *Template) Fix(m Match) *diag.Fix {
	whole := m.Node().Tree()
	r := t.Rewrite(whole, []Match{m})
	if len(r.Refused) > 0 {
		return nil
	}
	// The change reaches further where a line is deleted, or a comment moves to the end of one.
	old, span := whole.File().Text(), m.Span
	for !strings.HasPrefix(r.Text, old[:span.Start]) {
		span.Start--
	}
	for !strings.HasSuffix(r.Text[span.Start:], old[span.End:]) {
		span.End = whole.File().Line(whole.File().Position(span.End).Line + 1).Start
	}
	message := "write `" + r.Replacements[m.Span] + "`"
	if text.HasLineEnd(message) || len(message) > 60 || len(t.pieces) == 0 {
		message = "rewrite this"
	}
	return diag.Replacement(message, span, r.Text[span.Start:len(r.Text)-len(old[span.End:])])
}

// A claim says how some new text must be grouped, for a match's rewrite to stand.
type claim struct {
	match int
	span  source.Span // in the new text
	shape shape
	hole  string // that the text came from; empty for the whole replacement
}

type shape uint8

const (
	asNode     shape = iota
	asList           // a node, or items of one list
	asSiblings       // any children of one node
)

func (w *writer) replacements() map[source.Span]string {
	texts := map[source.Span]string{}
	for _, c := range w.claims {
		if c.hole == "" {
			texts[w.matches[c.match].Span] = w.out.String()[c.span.Start:c.span.End]
		}
	}
	return texts
}

// faults parses the new text, and returns why matches must be refused, by their indexes.
func (w *writer) faults() map[int]string {
	reasons := map[int]string{}
	parsed, errs := w.pattern.parser(source.NewFile(w.tree.File().Name(), []byte(w.out.String())))
	for _, d := range errs {
		if len(w.claims) == 0 || d.Severity != diag.Error {
			continue
		}
		reason := "the result would not parse: " + d.Message
		culprit, _ := w.nearest(d.Span.Start)
		reasons[culprit] = cmp.Or(reasons[culprit], reason)
		for _, edit := range (diag.List{d}).Edits() { // one error may stand for a mistake in many places
			if culprit, distance := w.nearest(edit.Span.Start); distance == 0 {
				reasons[culprit] = cmp.Or(reasons[culprit], reason)
			}
		}
	}
	if len(reasons) > 0 {
		return reasons
	}
	o := newOutline(parsed, w.pattern.language)
	defer o.release()
	var failed source.Span
	for _, c := range w.claims { // inner ones come first, and take the blame for a span that they share
		if c.span == failed && c.span.Len() > 0 || reasons[c.match] != "" || w.holds(o, c) {
			continue
		}
		failed, reasons[c.match] = c.span, "the result would group otherwise with the code around it"
		if c.hole != "" {
			reasons[c.match] = "the text of `" + c.hole + "` would group otherwise than the template does"
		}
	}
	return reasons
}

// nearest returns the match whose replacement is nearest to an offset, and of several the innermost.
func (w *writer) nearest(offset int32) (match int, distance int32) {
	distance = math.MaxInt32
	for _, c := range w.claims {
		if d := max(c.span.Start-offset, offset-c.span.End, 0); c.hole == "" && d < distance {
			match, distance = c.match, d
		}
	}
	return match, distance
}

// holds reports whether a claim is true of the new text's outline.
func (w *writer) holds(o *outline, c claim) bool {
	placeOf := func(offset int32) (place int32, isInToken bool) {
		i := sort.Search(len(o.entries), func(i int) bool { return o.entries[i].span.Start >= offset })
		return int32(i), i > 0 && o.entries[i-1].span.End > offset
	}
	from, cutsFirst := placeOf(c.span.Start)
	to, cutsLast := placeOf(c.span.End)
	switch {
	case cutsFirst || cutsLast:
		return false
	case from == to:
		return c.hole != "" || staysClosed(w.matches[c.match], o, from)
	}
	start := o.entries[from].span.Start
	outermost := from + int32(sort.Search(int(to-from), func(i int) bool {
		e := &o.entries[from+int32(i)]
		return e.span.Start > start || e.next <= to
	}))
	lacksSemicolon := outermost > from && o.entries[outermost-1].next == to+1 && o.token(to) == ";"
	if o.entries[outermost].next == to || lacksSemicolon {
		return true
	}
	return c.shape != asNode && o.isRun(run{outermost, to}, c.shape == asList)
}

// staysClosed reports whether a node whose last child was deleted still ends at that
// place. If not, it has taken in what followed, as "if (x)" would the next statement.
func staysClosed(deleted Match, o *outline, place int32) bool {
	parent := deleted.Node()
	for parent.Exists() && parent.Span().Start >= deleted.Span.Start {
		parent = parent.Parent()
	}
	if !parent.Parent().Exists() || parent.Span().End > deleted.Span.End || place == 0 {
		return true
	}
	for i := place - 1; i >= 0 && o.entries[i].next == place; i = o.entries[i].parent {
		if o.entries[i].node.Kind() == parent.Kind() {
			return true
		}
	}
	return false
}
