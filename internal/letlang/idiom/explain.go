package idiom

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

// explain words the current error.
func (j *job) explain(c choice) diag.Diagnostic {
	d := j.recovery.Explain(c.Repair)
	d.Code = "syntax"
	found := j.found()
	// Where lalr points at a misspelling, and not at the error, its own words stand.
	if d.Span.Len() == 0 || found.Contains(d.Span) || j.kind(j.at) == lexer.Invalid {
		d.Message = "expected " + j.wanted(c) + ", found " + j.quote(found)
		if d.Span.Len() > 0 {
			d.Span = found
		}
	}
	if c.match != nil {
		j.reword(&d, c)
	} else if d.Fix != nil {
		d.Hint = j.spellingHint(c)
		j.suitFix(d.Fix, c)
	}
	return d
}

// wanted words what could have stood where the error showed.
func (j *job) wanted(c choice) string {
	expected := j.expected()
	if slices.Contains(expected, j.Code(lexer.Semicolon)) && !j.invents(c.Repair, lexer.Colon) {
		// A block's first name could start a named tuple too, which is beside the point.
		expected = slices.DeleteFunc(expected, func(code int) bool { return code == j.Code(lexer.Colon) })
	}
	return j.grammar.Describe(expected)
}

// found covers the token where the error showed, with both halves of `>>` or `>=`.
func (j *job) found() source.Span {
	switch {
	case !j.has(j.at):
		return j.span(j.at, j.at)
	case j.isHalf(j.at - 1):
		return j.span(j.at-1, j.at+1)
	case j.isHalf(j.at):
		return j.span(j.at, j.at+2)
	}
	return j.tokens[j.at].Span
}

func (j *job) quote(found source.Span) string {
	if !j.has(j.at) {
		return "the end of the file"
	}
	return quote.Text(cmp.Or(j.file.Slice(found), j.text(j.at)))
}

// reword gives a diagnostic the words and the fix of a row.
func (j *job) reword(d *diag.Diagnostic, c choice) {
	m := c.match
	words := func(name string) string {
		switch name {
		case "typed":
			return quote.Text(j.file.Slice(j.span(m.changes[0].from, m.changes[0].to)))
		case "meant":
			return quote.Text(m.changes[0].text)
		}
		return quote.Text(j.text(j.at - 1))
	}
	d.Hint = os.Expand(m.hint, words)
	if m.message != "" {
		d.Message = os.Expand(m.message, words)
	}
	if m.unfixed || d.Fix == nil {
		d.Fix, d.Labels, d.Caption = nil, nil, ""
		return
	}
	var edits []diag.Edit
	for _, change := range m.changes {
		edits = append(edits, j.edit(change))
	}
	const brief = 32
	text := strings.TrimSpace(text.Apply(j.file, edits[0].Span.To(edits[len(edits)-1].Span), edits).Text)
	plain := !j.invents(c.Repair, lexer.Name, lexer.Wildcard, lexer.Atom, lexer.GreaterEqual) // so lalr can word it
	switch {
	case m.advice != "":
		d.Fix.Message = m.advice
	case plain && len(edits) == 1:
	case len(text) <= brief && !strings.ContainsAny(text, "\r\n"):
		d.Fix.Message = "write " + quote.Text(text)
	case !plain || len(edits) > 2:
		d.Fix.Message = "rewrite it"
	}
	d.Fix.Edits, d.Fix.Sure = append(m.earlier, edits...), m.sure
	if c.Edits[0].At < j.at && len(d.Labels) > 0 {
		d.Labels[0].Message = d.Fix.Message
	}
}

// spellingHint returns the hint for a repair that respells a word or a symbol, and "" for any other.
func (j *job) spellingHint(c choice) string {
	e := c.Edits[0]
	if len(c.Edits) > 1 || e.Delete == 0 || len(e.Insert) == 0 {
		return ""
	}
	typed, meant := j.text(e.At), j.spellings[e.Insert[0]]
	rest, starts := strings.CutPrefix(typed, meant)
	isWord := j.kind(e.At) == lexer.Name && j.kinds[e.Insert[0]].IsKeyword() && e.Delete == 1
	switch {
	case isWord && len(e.Insert) == 2 && starts:
		return "a space goes between " + quote.Text(meant) + " and " + quote.Text(rest)
	case isWord && text.Typos(typed, meant, len(meant)/2) <= len(meant)/2:
		return "did you mean the keyword " + quote.Text(meant) + "?"
	}
	return ""
}

// suitFix suits the fix that inserts one token to a place for a type or a pattern.
func (j *job) suitFix(fix *diag.Fix, c choice) {
	e := c.Edits[0]
	if !c.small() || e.At != j.at {
		return
	}
	expects := func(kind lexer.Kind) bool { return slices.Contains(j.recovery.Expected(), j.Code(kind)) }
	switch edit := &fix.Edits[0]; {
	case j.invents(c.Repair, lexer.Name) && expects(lexer.Bang):
		edit.Text = strings.Replace(edit.Text, "name", "term", 1)
	case j.invents(c.Repair, lexer.Name, lexer.Int, lexer.Float, lexer.String, lexer.Atom) && expects(lexer.Int) && j.inClause:
		fix.Message = "insert a pattern"
		if e.Delete > 0 {
			fix.Message = "replace " + quote.Text(j.text(j.at)) + " with a pattern"
		}
	case j.invents(c.Repair, lexer.Greater) && e.Delete == 0 && !expects(lexer.Plus):
		*edit = diag.Edit{Span: j.span(j.at, j.at), Text: ">"} // a closer, which needs no spaces
	}
}
