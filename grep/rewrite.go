package grep

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A Template is what a pattern's matches are to become. It is safe for concurrent use.
type Template struct {
	pattern *Pattern
	file    *source.File
	pieces  []piece
}

// Template reads a template: text of the language, in which p's holes stand for what
// they matched. An empty one deletes. Any error is a [diag.Diagnostic].
func (p *Pattern) Template(template string) (*Template, error) {
	t := &Template{pattern: p, file: source.NewFile("<rewrite>", []byte(template))}
	isReadable := false // if no reading is, the rewritten text will show why
	for pieces := range p.language.readings(t.file) {
		if read, _ := p.language.recognise(pieces); t.pieces == nil || read == len(pieces) && !isReadable {
			t.pieces, isReadable = pieces, read == len(pieces)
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
// A further round is needed only where leaving out one rewrite makes another fail.
const maxRounds = 32

const wouldNotParse = "the result would not parse: "

// Rewrite rewrites some of a tree's matches, those within the holes of others too.
// It keeps their comments, and fits the template to the file's indentation and line ends.
//
// It then parses the new text. A match is refused if its replacement does not parse, if
// that is not a node in its new place or items of one list, or if a hole's text is not.
func (t *Template) Rewrite(whole *tree.Tree, matches []Match) (r Result) {
	file := whole.File()
	matches = slices.Clone(matches)
	slices.SortFunc(matches, inOrder)
	refuse := func(reasonFor func(i int) string) {
		rest := matches[:0]
		for i, m := range matches {
			if reason := reasonFor(i); reason != "" {
				r.Refused = append(r.Refused, diag.Errorf(file, m.Span, "rewrite", "this match is not rewritten, since %s", reason))
			} else {
				rest = append(rest, m)
			}
		}
		matches = rest
	}
	refuse(func(i int) string {
		switch {
		case whole.Root().HasRepair():
			return "the file has syntax errors"
		case matches[i].rest != "":
			return "it goes on with `" + matches[i].rest + "`, which the pattern lacks"
		}
		return ""
	})
	r.Text, t = file.Text(), t.indentedLike(whole)
	for round := 1; len(matches) > 0; round++ {
		w := newWriter(t, whole, matches)
		w.claims = make([]claim, 0, len(matches)*(1+len(matches[0].Holes)))
		w.writeAll("", text.Whole(file), 0)
		if w.isFull() {
			refuse(func(int) string { return "the file would grow too large" })
		} else if reasons := w.faults(); len(reasons) == 0 {
			r.Text, r.Replacements, matches = w.out.String(), w.replacements(), nil
		} else if round < maxRounds {
			refuse(func(i int) string { return reasons[i] })
		} else {
			refuse(func(i int) string { return cmp.Or(reasons[i], "too many others in this file could not be") })
		}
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

// A claim says what a span of the new text must parse as. If it does not, the match is refused.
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
	asToken
)

func (w *writer) replacements() map[source.Span]string {
	texts := make(map[source.Span]string, len(w.matches))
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
	parsed, d := w.parse(w.out.String())
	if d != nil {
		first := w.culprit(d.Span.Start)
		reasons[first] = wouldNotParse + d.Message
		w.findSyntaxErrors(first+1, reasons)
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

// parse returns the tree of a text like w's file, or else its first error.
func (w *writer) parse(text string) (*tree.Tree, *diag.Diagnostic) {
	options := front.Options{Options: parse.Options{FirstError: true, MaxDepth: math.MaxInt32}}
	t, errs := w.pattern.language.Parse(source.NewFile(w.tree.File().Name(), []byte(text)), flat.ArraysOf(w.tree).Start, &options)
	if errs.HasErrors() {
		return nil, &errs[0]
	}
	return t, nil
}

// culprit returns the match to blame for a syntax error at an offset: the innermost
// whose replacement holds it, or else the last before it.
func (w *writer) culprit(offset int32) (match int) {
	nearest := int32(math.MaxInt32)
	for _, c := range w.claims {
		distance := max(offset-c.span.End, 0)
		isNearer := distance < nearest || distance == nearest && c.span.Len() == 0 // deletions in a row share one place
		if c.hole == "" && c.span.Start <= offset && isNearer {
			match, nearest = c.match, distance
		}
	}
	return match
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
	case c.shape == asToken:
		return from < to && o.entries[to-1].span == c.span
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
		return w.keepsBraces(c, o.capture(run{outermost, to}))
	}
	return c.shape != asNode && o.isRun(run{outermost, to}, c.shape == asList)
}

// keepsBraces reports whether a hole's text in braces is still the same kind of node. Many languages
// read braces by their place, as a value or as a block, as JavaScript does in "() => {a: 1}".
func (w *writer) keepsBraces(c claim, now Capture) bool {
	was := w.matches[c.match].Hole(holeName(c.hole))
	return !strings.HasPrefix(was.Text, "{") || !strings.HasPrefix(now.Text, "{") || was.Node().Kind() == now.Node().Kind()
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
