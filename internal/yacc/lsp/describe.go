package lsp

import (
	"cmp"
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
	switch m.kind {
	case symbolKind:
		for _, r := range m.rules {
			code, prose = append(code, x.rule(r)), append(prose, r.Comment)
		}
	case paramKind:
		code, prose = []string{m.Text}, []string{"A parameter of `" + m.rules[0].Name.Text + "`."}
	case labelKind:
		code = []string{x.head(m.rules[0]) + ": " + x.labelled(m.entity)}
	case nodeKind:
		code = x.makers(m.Text)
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

func (x *index) head(r *syntax.Rule) string {
	if len(r.Params) == 0 {
		return r.Name.Text
	}
	var params []string
	for _, param := range r.Params {
		params = append(params, param.Text)
	}
	return r.Name.Text + "(" + strings.Join(params, ", ") + ")"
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
		return x.head(r) + ": " + lines[0]
	}
	return x.head(r) + ":\n    " + strings.Join(lines, "\n  | ")
}

func (x *index) alternative(a *syntax.Alternative) string {
	var words []string
	for _, item := range a.Items {
		if item.Kind != syntax.MidRule {
			words = append(words, x.item(item))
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

func (x *index) item(item *syntax.Item) string {
	if item.Label.IsZero() {
		return x.Source.Slice(item.Span)
	}
	return x.Source.Slice(item.Span) + "[" + item.Label.Text + "]"
}

// labelled returns the alternative that a label is in, or "..." for a rule's own.
func (x *index) labelled(label *entity) string {
	for _, a := range label.rules[0].Alternatives {
		if a.Span == label.scope {
			return x.alternative(a)
		}
	}
	return "..."
}

// makers returns the alternatives that make a kind of node.
func (x *index) makers(node string) (lines []string) {
	for _, r := range x.Rules {
		for _, a := range r.Alternatives {
			if a.Node.Text == node && len(lines) < maxAlternatives {
				lines = append(lines, x.head(r)+": "+x.alternative(a))
			}
		}
	}
	return lines
}

// symbols lists the tokens and the rules, each rule with the kinds of node that it makes.
func (s *grammarServer) symbols(t lsp.Text) ([]lsp.Symbol, error) {
	x := s.indexOf(t)
	symbols := declaredSymbols(x.Decls)
	for _, r := range x.Rules {
		rule := lsp.Symbol{Name: r.Name.Text, Detail: "rule", Role: lsp.Function, Span: r.Span, NameSpan: r.Name.Span}
		for _, a := range r.Alternatives {
			if node := a.Node; !node.IsZero() && r.Span.Contains(node.Span) {
				rule.Children = append(rule.Children, lsp.Symbol{
					Name: node.Text, Detail: "node", Role: lsp.Struct, Span: a.Span.To(node.Span), NameSpan: node.Span,
				})
			}
		}
		symbols = append(symbols, rule)
	}
	return symbols, nil
}

func declaredSymbols(decls []*syntax.Decl) (symbols []lsp.Symbol) {
	for _, d := range decls {
		switch keyword := d.Keyword.Text; {
		case keyword == "%state" && len(d.Args) > 0:
			symbols = append(symbols, lsp.Symbol{
				Name: d.Args[0].Text, Detail: keyword, Role: lsp.Namespace,
				Span: d.Span, NameSpan: d.Args[0].Span, Children: declaredSymbols(d.Body),
			})
		case keyword == "%token" || keyword == "%skip" || keyword == "%layout" || keyword == "%pattern":
			for _, e := range d.Entries {
				if !e.Name.IsZero() {
					symbols = append(symbols, lsp.Symbol{
						Name: e.Name.Text, Detail: keyword, Role: lsp.Constant, Span: spanOf(e), NameSpan: e.Name.Span,
					})
				}
			}
		}
	}
	return symbols
}

// isOpaque reports whether the byte before an offset is Go code, or in a comment, a pattern or quotes.
func (x *index) isOpaque(offset int32) bool {
	within := func(span source.Span) bool { return span.Start < offset && offset <= span.End }
	here := x.at(offset)
	return slices.ContainsFunc(x.code, within) || here != nil && here.IsQuoted() && within(here.Span) ||
		slices.ContainsFunc(x.colours, func(c lsp.Colour) bool { return c.Role != lsp.Keyword && within(c.Span) })
}

// complete offers the keywords after a %, and elsewhere the rule's parameters, the rules and the named tokens.
func (s *grammarServer) complete(c lsp.Cursor, triggered bool) (offers []lsp.Completion, _ error) {
	x := s.indexOf(c.Text)
	if span, isKeyword := x.keywordAt(c.Offset); isKeyword && span.Start < c.Offset {
		return x.offerKeywords(span), nil
	}
	if triggered || x.isOpaque(c.Offset) {
		return nil, nil
	}
	within := func(span source.Span) bool { return span.Start < c.Offset && c.Offset <= span.End }
	var directive string // of the declaration that the cursor is in, or just after
	for _, d := range x.Decls {
		if within(source.Span{Start: d.Span.Start, End: d.Span.End + 1}) {
			directive = d.Keyword.Text
		}
	}
	wantsRules, wantsTokens := directive == "%fork" || directive == "%start", directive == "%contextual" || directive == "%insert"
	offered := map[*entity]bool{}
	for _, m := range x.mentions {
		if !m.defines() || offered[m.entity] {
			continue
		}
		offered[m.entity] = true
		switch {
		case m.kind == paramKind && within(source.Span{Start: m.scope.Start, End: m.scope.End + 1}):
			offers = slices.Insert(offers, 0, lsp.Completion{Label: m.Text, Role: lsp.TypeParameter})
		case m.kind != symbolKind || m.IsQuoted():
		case m.isToken() && !wantsRules:
			offers = append(offers, lsp.Completion{Label: m.Text, Role: lsp.Constant, Detail: x.declaration(m.decls[0])})
		case m.rules != nil && !wantsTokens:
			offers = append(offers, lsp.Completion{Label: m.Text, Role: lsp.Function, Detail: x.head(m.rules[0]), Doc: m.rules[0].Comment})
		}
	}
	return offers, nil
}

var roles = [...]lsp.Role{
	symbolKind: lsp.Function, literalKind: lsp.String, paramKind: lsp.TypeParameter, labelKind: lsp.Property,
	nodeKind: lsp.Type, stateKind: lsp.Namespace, patternKind: lsp.Variable,
}

func (s *grammarServer) colours(t lsp.Text, within source.Span) ([]lsp.Colour, error) {
	return s.indexOf(t).coloursWithin(within), nil
}

// GrammarColours returns the colours of a grammar's text, in order and not overlapping.
func GrammarColours(file *source.File) []lsp.Colour {
	return newIndex(file).coloursWithin(source.NewSpan(0, len(file.Text())))
}

func (x *index) coloursWithin(within source.Span) []lsp.Colour {
	all := slices.Clone(x.colours)
	for _, m := range x.mentions {
		paint := lsp.Paint{Role: roles[m.kind]}
		if m.IsQuoted() {
			paint.Role = lsp.String
		} else if m.isToken() {
			paint.Role = lsp.EnumMember
		}
		if m.defines() {
			paint.Modifiers = lsp.Declaration
		}
		all = append(all, lsp.Colour{Span: m.Span, Paint: paint})
	}
	slices.SortStableFunc(all, func(a, b lsp.Colour) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	var colours []lsp.Colour
	end := int32(0)
	for _, c := range all {
		if c.Span.Start >= end && c.Span.End > within.Start && c.Span.Start < within.End {
			colours, end = append(colours, c), c.Span.End
		}
	}
	return colours
}

func (s *grammarServer) folds(t lsp.Text) (folds []lsp.Fold, _ error) {
	x := s.indexOf(t)
	for _, d := range x.Decls {
		folds = append(folds, lsp.Fold{Span: d.Span})
	}
	for _, r := range x.Rules {
		folds = append(folds, lsp.Fold{Span: r.Span})
	}
	for _, code := range x.code {
		folds = append(folds, lsp.Fold{Span: code})
	}
	for _, comment := range x.Comments {
		folds = append(folds, lsp.Fold{Span: comment, Comment: true})
	}
	return folds, nil
}
