// Package explain turns an error and its repair into a diagnostic, and an edit of
// tokens into one of the text.
//
// Where the repair is sure, the message leads with it: "missing `:`". Otherwise
// it lists what was expected, if that takes few words, or says only what was not.
package explain

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/source"
)

// Words holds what a grammar's author adds to messages. Each field may be left out.
type Words struct {
	// Nonterminals holds, by their numbers, a display name such as "an expression",
	// a rule's own name, or "" for a rule that no message should name.
	Nonterminals []string

	Groups []Group // an earlier one goes first

	// Unreadable returns the message for an Invalid token, or "" for the usual one.
	Unreadable func(*source.File, source.Span) string
}

// An Error is a token that the parser does not take.
type Error struct {
	*lang.Machine
	*Words
	At     int
	Config lang.Config // before that token

	isPlain  bool        // the layout tokens before it have been read
	expected []lang.Kind // nil until needed; on a deep stack it takes long to find
}

// Expected returns exactly those tokens that could have stood at the error.
func (e *Error) Expected() []lang.Kind {
	if e.expected == nil {
		defer e.Parser.Release(e.Parser.Mark())
		e.expected = e.Machine.Expected(e.failing())
	}
	return slices.Clone(e.expected)
}

// failing returns the parser's stack after all the layout tokens at the error, or
// else after the one that ends the line, or else before them.
func (e *Error) failing() lr.Stack {
	if e.isPlain {
		return e.Config.Top
	}
	_, lead := e.Lead(e.Config, e.Tokens[e.At])
	if top := e.Feed(e.Config.Top, lead); top >= 0 {
		return top
	}
	if len(lead) > 0 && lead[0] == e.Layout.Newline {
		if top := e.Feed(e.Config.Top, lead[:1]); top >= 0 {
			return top
		}
	}
	return e.Config.Top
}

// Diagnostic words the error, given its repair, which may have no edits. The code is "syntax",
// "indentation", "unclosed", or at an Invalid token "invalid-character" or "invalid-encoding".
//
// The span is the token where the error showed, or the end of the line before if something is
// missing there. Labels show an edit elsewhere, and where each bracket that the repair closes was opened.
func (e *Error) Diagnostic(r *lang.Repair) diag.Diagnostic {
	if r.Shown != nil {
		shown := *r
		shown.Edits, r = r.Shown, &shown
	}
	d := diag.Diagnostic{File: e.File, Code: "syntax", Span: e.Span(e.At, e.At)}
	if e.IsText(e.At) {
		d.Span = e.Tokens[e.At].Span
	}
	if r.Changes != nil {
		d.Fix = &diag.Fix{Message: e.advice(r), Edits: r.Changes}
	}
	own := ""
	if e.Kind(e.At) == lang.Invalid && e.Unreadable != nil {
		own = e.Unreadable(e.File, d.Span)
	}
	if known := r.Problem; known != nil {
		d.Code, d.Message, d.Hint, d.Span, d.Labels = known.Code, cmp.Or(own, known.Message), known.Hint, known.Span, known.Labels
		return d
	}
	if e.Kind(e.At) == lang.Invalid {
		e.wordBadText(&d)
		d.Message = cmp.Or(own, d.Message)
	} else if fault := e.indentationFault(); fault != "" {
		d.Code, d.Message = "indentation", fault
	} else {
		d.Message, d.Hint = e.wordSyntax(r), e.misreading()
	}
	if len(r.Edits) > 0 && !r.Skips {
		e.pointAt(&d, r)
	}
	return d
}

// Unexpected is like Diagnostic for a token, perhaps of the layout, of which nothing is known but perhaps the parser's stack.
func (e *Error) Unexpected(hasStack bool) diag.Diagnostic {
	if e.Kind(e.At) == e.Layout.Indent {
		return diag.Errorf(e.File, e.Tokens[e.At].Span, "indentation", noBlock)
	}
	if !hasStack {
		return diag.Errorf(e.File, e.Tokens[e.At].Span, "syntax", "%s", unexpected(e.spelling(e.At, e.At+1)))
	}
	e.isPlain = true
	return diag.Errorf(e.File, e.Tokens[e.At].Span, "syntax", "%s", e.wordSyntax(&lang.Repair{}))
}

const noBlock = "this line is indented, but no block starts here"

// pointAt shows where a repair's edits are.
func (e *Error) pointAt(d *diag.Diagnostic, r *lang.Repair) {
	first, advice := r.Edits[0], e.advice(r)
	next := first.At // the first token of the text that is not before the edit
	if e.Kind(next) == lang.Break {
		next++
	}
	switch isInsertion := first.End == first.At; {
	case next < e.At && r.Sure && isInsertion && r.Advice == "":
		d.Labels = append(d.Labels, diag.Label{Span: d.Span, Message: "noticed here"})
		d.Span = e.site(first)
	case next < e.At && !(r.Sure && e.dropsOne(r) && d.Code == "syntax"):
		d.Caption = "noticed here"
		d.Labels = append(d.Labels, diag.Label{Span: e.site(first), Message: advice})
	case next < e.At, isInsertion && !e.IsText(first.At), first.At < e.At && !movesLine(e.Input, first):
		d.Span = e.site(first)
	}
	if d.Fix == nil && d.Caption == "" && !slices.ContainsFunc(r.Edits, e.dropsValue) {
		d.Caption = advice
	}
	for _, opener := range e.openers(r.Edits) {
		d.Labels = append(d.Labels, diag.Label{Span: e.Tokens[opener].Span, Message: "opened here"})
	}
}

func (e *Error) dropsValue(edit lang.Edit) bool { return edit.End > edit.At && e.IsValue(edit.At) }

// dropsOne reports whether a repair deletes or replaces one token of the text, and does no more.
func (e *Error) dropsOne(r *lang.Repair) bool {
	first := r.Edits[0]
	return len(r.Edits) == 1 && r.Advice == "" && first.End == first.At+1 && len(first.Insert) <= 1 && e.IsText(first.At)
}

// site returns the span that stands for an edit in an excerpt.
func (e *Error) site(edit lang.Edit) source.Span {
	switch {
	case movesLine(e.Input, edit):
		return e.Tokens[edit.At+1].Span
	case !e.IsText(edit.At):
		return e.Span(edit.At, edit.At)
	case edit.End == edit.At:
		return lang.Point(insertionPoint(e.Input, edit))
	}
	return e.Span(edit.At, edit.End)
}

// openers returns the indexes of the first few brackets that some edits close.
func (e *Error) openers(edits []lang.Edit) (found []int) {
	const most = 3
	opened := 0 // brackets that the edits have opened themselves
	for _, edit := range edits {
		for _, t := range edit.Insert {
			switch own := &e.Terminals[t.Kind]; {
			case own.Closer != 0:
				opened++
			case own.Closes && opened > 0:
				opened--
			case own.Closes && len(found) < most:
				if at := e.OpenerBefore(edit.At, len(found)); e.Terminal(at).Closer == t.Kind {
					found = append(found, at)
				}
			}
		}
	}
	return found
}

func (e *Error) wordBadText(d *diag.Diagnostic) {
	d.Span = e.Span(e.At, e.EndOfRun(e.At))
	typed := e.File.Slice(d.Span)
	d.Code, d.Message = "invalid-character", "cannot read "+quote.Text(typed)
	if isLineEnd(typed) {
		d.Message = "a line cannot end here"
	}
	if !utf8.ValidString(typed) {
		d.Code, d.Message, d.Hint = "invalid-encoding", quote.Text(typed)+" is not UTF-8", "save the file as UTF-8"
	} else if e.Terminals[e.KindOf(typed)].Used || e.isExpectedText(typed) {
		d.Hint = "the lexer does not read it as a token in this place"
	}
}

// indentationFault words the error if a line's indentation is all that is wrong, or else returns "".
func (e *Error) indentationFault() string {
	if !e.IsText(e.At) {
		return ""
	}
	defer e.Parser.Release(e.Parser.Mark())
	_, lead := e.Lead(e.Config, e.Tokens[e.At])
	switch {
	case slices.Contains(lead, lang.Invalid):
		line := e.MarginAt(e.At)
		isUnclear := func(block lang.Margin) bool { return line.Against(block.Indentation) == lex.Unclear }
		if slices.ContainsFunc(e.OpenMargins(e.Config, len(lead)), isUnclear) {
			return "this line's indentation mixes tabs and spaces unlike the lines before it"
		}
		return "this line's indentation matches no block around it"
	case slices.Contains(lead, e.Layout.Indent) && e.Feed(e.Config.Top, lead) == lr.Rejected:
		return noBlock
	}
	return ""
}

// wordSyntax words an error at a token that cannot stand where it does.
func (e *Error) wordSyntax(r *lang.Repair) string {
	const maxChoices = 3
	var answer string
	if r.Sure {
		answer = e.answer(r)
	}
	if answer != "" && !e.dropsError(r) {
		return answer
	}
	names, named := choices(e.Language, e.Expected(), e.groups())
	all := append(names, named...)
	if answer != "" && len(all) != 1 {
		return answer
	}
	found := e.spelling(e.At, e.At+1)
	if e.Kind(e.At) == lang.End && slices.Contains(e.Expected(), lang.End) { // so the parser stopped at the last line's end
		found = lang.LineEndName
	}
	if len(all) > 0 && len(all) <= maxChoices {
		return "expected " + series(all, "or") + ", found " + found
	}
	if len(r.Edits) > 0 && !r.Skips && len(r.Edits[0].Insert) > 0 && r.Edits[0].At >= e.At-1 {
		if first := r.Edits[0]; first.End == first.At && first.Insert[0].Kind != lang.Break {
			if t := &e.Terminals[first.Insert[0].Kind]; len(first.Insert) == 1 && (t.Follows() || !t.Literal) {
				return "expected " + e.inserted(first) + " before " + found
			}
			return "something is missing before " + found // an operator or a keyword is too much of a guess
		}
	}
	return unexpected(found)
}

// dropsError reports whether a repair only deletes the token where the error showed, and that is no closer.
func (e *Error) dropsError(r *lang.Repair) bool {
	return e.dropsOne(r) && r.Edits[0].At == e.At && len(r.Edits[0].Insert) == 0 && !e.Terminal(e.At).Closes
}

func unexpected(found string) string {
	if article, noun, _ := strings.Cut(found, " "); article == "the" || article == "a" || article == "an" {
		found = noun
	}
	return "unexpected " + found
}

// answer words a repair as what is wrong, or returns "" if it takes too many words.
func (e *Error) answer(r *lang.Repair) string {
	first := r.Edits[0]
	isOneInsertion := len(r.Edits) == 1 && first.End == first.At && first.Insert[0].Kind != lang.Break
	switch {
	case r.Advice != "":
	case isOneInsertion && e.Terminals[first.Insert[0].Kind].IsConstant: // It stands for any value.
	case e.dropsOne(r) && len(first.Insert) == 1:
		return "expected " + e.insertedToken(first) + ", found " + e.spelling(first.At, first.End)
	case e.dropsOne(r) && e.Terminal(first.At).Closes:
		return "this " + e.spelling(first.At, first.End) + " closes nothing"
	case e.dropsOne(r):
		return unexpected(e.spelling(first.At, first.End))
	case isOneInsertion && len(first.Insert) == 1 && !e.Terminals[first.Insert[0].Kind].Literal:
		return "expected " + e.insertedToken(first) + ", found " + e.spelling(first.At, first.At+1)
	case isOneInsertion && len(first.Insert) > 1 && e.Kind(first.At) == lang.End:
		return "the file ends too soon"
	case isOneInsertion && !slices.ContainsFunc(first.Insert, func(t lang.NewToken) bool { return !e.Terminals[t.Kind].Literal }):
		return "missing " + e.inserted(first)
	case len(r.Edits) == 2 && first.End == first.At && len(first.Insert) == 1 && e.Terminals[first.Insert[0].Kind].Closer != 0:
		return "missing " + e.inserted(first) + " and " + e.inserted(r.Edits[1])
	case len(r.Edits) == 1 && first.End == first.At+1 && len(first.Insert) == 0:
		return "the line cannot end here"
	}
	return ""
}

// misreading returns a hint if the error's token has the text of an expected one, and "" otherwise.
func (e *Error) misreading() string {
	if !e.IsText(e.At) || !e.isExpectedText(e.Text(e.At)) {
		return ""
	}
	return "in this place the lexer reads " + quote.Text(e.Text(e.At)) + " as " + e.Terminal(e.At).Name
}

func (e *Error) isExpectedText(typed string) bool {
	literal, found := e.Vocabulary().Exact(typed)
	return found && literal.Kind != e.Kind(e.At) && e.Takes(e.Config, literal.Kind)
}
