package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

// hover shows what the grammar says of a name, without the actions, and its comment.
func (s *grammarServer) hover(c lsp.Cursor) (*lsp.Hover, error) {
	x := s.indexOf(c.Text)
	m := x.at(c.Offset)
	if m == nil {
		return x.hoverKeyword(c.Offset), nil
	}
	var code, prose []string
	for _, d := range m.decls {
		code = append(code, x.declaration(d))
		if m.isToken() || m.kind != symbolKind {
			prose = append(prose, d.Comment)
		}
		if level, levels := x.levelOf(d.Decl); level > 0 {
			prose = append(prose, fmt.Sprintf("Precedence %d of %d, from the loosest.", level, levels))
		}
	}
	for _, r := range m.rules {
		code, prose = append(code, x.rule(r)), append(prose, r.Comment)
	}
	if len(code) == 0 {
		code, prose = []string{m.Text}, []string{undeclared(m)}
	}
	prose = slices.DeleteFunc(prose, func(text string) bool { return text == "" })
	return &lsp.Hover{Span: m.Span, Code: strings.Join(code, "\n"), Syntax: "yacc", Prose: strings.Join(prose, "\n\n")}, nil
}

func undeclared(m *mention) string {
	switch {
	case m.kind == literalKind:
		return "A token that stands for this text."
	case m.key == key{name: "list"}:
		return "`list(X, sep)` is one or more `X`, with `sep` between."
	case m.key == key{name: "error"}:
		return "The token by which yacc recovers from a syntax error."
	}
	return "This has no definition."
}

var levelKeywords = []string{"%left", "%right", "%nonassoc", "%precedence"}

// levelOf returns the number of a declaration among those of precedence, or 0, and how many there are.
func (x *index) levelOf(d *syntax.Decl) (level, levels int) {
	all := slices.DeleteFunc(slices.Clone(x.Decls), func(d *syntax.Decl) bool { return !slices.Contains(levelKeywords, d.Keyword.Text) })
	return slices.Index(all, d) + 1, len(all)
}

// declaration returns the part of a declaration that is about one entity, or a whole level of precedence.
func (x *index) declaration(d declared) string {
	if d.entry.Name.IsZero() || d.Keyword.Text == "%insert" || slices.Contains(levelKeywords, d.Keyword.Text) {
		return x.Source.Slice(d.Span)
	}
	tag := ""
	if !d.entry.Tag.IsZero() {
		tag = "<" + d.entry.Tag.Text + "> "
	}
	return d.Keyword.Text + " " + tag + x.Source.Slice(spanOf(d.entry))
}

// spanOf returns the span of an entry that has a name.
func spanOf(e syntax.Entry) source.Span {
	end := max(e.Name.Span.End, e.Number.Span.End, e.Pattern.Span.End, e.Display.Span.End, e.Push.Span.End, e.Pop.Span.End)
	return source.Span{Start: e.Name.Span.Start, End: end}
}

// maxAlternatives is the most that a hover shows of one rule.
const maxAlternatives = 40

func (x *index) rule(r *syntax.Rule) string {
	var lines []string
	for _, a := range r.Alternatives[:min(len(r.Alternatives), maxAlternatives)] {
		lines = append(lines, x.alternative(a))
	}
	if more := len(r.Alternatives) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("/* %d more */", more))
	}
	if len(lines) == 1 {
		return r.Head() + ": " + lines[0]
	}
	return r.Head() + ":\n    " + strings.Join(lines, "\n  | ")
}

func (x *index) alternative(a *syntax.Alternative) string {
	var words []string
	for _, item := range a.Items {
		if !item.Label.IsZero() && item.Kind != syntax.MidRule {
			words = append(words, x.Source.Slice(item.Span)+"["+item.Label.Text+"]")
		} else if item.Kind != syntax.MidRule {
			words = append(words, x.Source.Slice(item.Span))
		}
	}
	if len(words) == 0 {
		words = []string{"%empty"}
	}
	if !a.Prec.IsZero() {
		words = append(words, "%prec", a.Prec.Text)
	}
	if !a.Dprec.IsZero() {
		words = append(words, "%dprec", a.Dprec.Text)
	}
	if !a.Node.IsZero() {
		words = append(words, "->", a.Node.Text)
	}
	return strings.Join(words, " ")
}
