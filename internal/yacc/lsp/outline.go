package lsp

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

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

var roles = [...]lsp.Role{
	symbolKind: lsp.Function, literalKind: lsp.String, paramKind: lsp.TypeParameter, labelKind: lsp.Property,
	nodeKind: lsp.Type, stateKind: lsp.Namespace, patternKind: lsp.Variable,
}

func (s *grammarServer) colours(t lsp.Text, within source.Span) ([]lsp.Colour, error) {
	isOutside := func(c lsp.Colour) bool { return c.Span.End <= within.Start || c.Span.Start >= within.End }
	return slices.DeleteFunc(s.indexOf(t).allColours(), isOutside), nil
}

// GrammarColours returns the colours of a grammar's text, in order and not overlapping.
func GrammarColours(file *source.File) []lsp.Colour { return newIndex(file).allColours() }

func (x *index) allColours() (colours []lsp.Colour) {
	all := slices.Clone(x.colours)
	for _, m := range x.mentions {
		c := lsp.Colour{Span: m.Span, Role: roles[m.kind]}
		if m.IsQuoted() {
			c.Role = lsp.String
		} else if m.isToken() {
			c.Role = lsp.EnumMember
		}
		if m.defines() {
			c.Modifiers = lsp.Declaration
		}
		all = append(all, c)
	}
	slices.SortStableFunc(all, func(a, b lsp.Colour) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	for _, c := range all {
		if colours == nil || c.Span.Start >= colours[len(colours)-1].Span.End {
			colours = append(colours, c)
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
