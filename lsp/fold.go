package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// folds returns the nodes, the brackets and indented blocks within them, and the comments.
func folds(parsed Text) (folds []Fold, _ error) {
	t := parsed.Tree
	if t == nil {
		return nil, nil
	}
	for n := range t.Root().All() {
		if n.IsToken() || n == t.Root() {
			continue
		}
		if span, ok := foldOf(n); ok {
			folds = append(folds, Fold{Span: span})
		}
	}
	var comments []Fold
	var open []int // the folds whose ends are to come
	var last source.Span
	for token := range t.Tokens() {
		switch spelling := token.Text(); {
		case token.IsDropped():
		case token.IsSkipped():
			for line := range text.CommentLines(t.File(), token.Span()) {
				comments = append(comments, Fold{Span: line, Comment: true})
			}
			continue
		case indents(token) > 0:
			open, folds = append(open, len(folds)), append(folds, Fold{Span: last})
		case slices.Contains([]string{"(", "[", "{", "${"}, spelling):
			open, folds = append(open, len(folds)), append(folds, Fold{Span: token.Span()})
		case len(open) > 0 && (indents(token) < 0 || slices.Contains([]string{")", "]", "}"}, cmp.Or(spelling, token.Kind()))): // an invented one has only a kind
			folds[open[len(open)-1]].Span.End = max(last.End, token.Span().End)
			open = open[:len(open)-1]
		case strings.ContainsAny(spelling, "\r\n"):
			folds = append(folds, Fold{Span: token.Span()})
		}
		if token.Span().Len() > 0 {
			last = token.Span()
		}
	}
	return append(folds, comments...), nil
}

// indents returns 1 for a token that opens an indented block, -1 for one that closes it, and otherwise 0.
func indents(token tree.Node) int {
	switch l := front.Of(token.Tree()); {
	case !token.IsLayout() || l.Lexer == nil:
		return 0
	case token.Kind() == l.Names.Tokens[l.Lexer.Indent]:
		return 1
	case token.Kind() == l.Names.Tokens[l.Lexer.Dedent]:
		return -1
	}
	return 0
}

// foldOf returns a node's span from its first child that is a token, such as its keyword.
// It reports false for a node with no such child, and for each link of a recursive list.
func foldOf(n tree.Node) (source.Span, bool) {
	var first, last, token tree.Node
	for child := range n.Children() {
		if !first.Exists() {
			first = child
		}
		if !token.Exists() && child.IsToken() && child.Span().Len() > 0 {
			token = child
		}
		last = child
	}
	isLink := !first.IsToken() && (first.Kind() == n.Kind() || last.Kind() == n.Kind())
	return token.Span().To(n.Span()), token.Exists() && !isLink
}

func isBlank(n tree.Node) bool { return strings.TrimSpace(n.Text()) == "" }

// selections returns the token at the cursor, and the nodes around it.
func selections(c Cursor) (spans []source.Span, _ error) {
	n := c.Token()
	if isBlank(n) {
		n = n.Parent()
	}
	inner := source.Span{Start: c.Offset, End: c.Offset}
	for ; n.Exists(); n = n.Parent() {
		if n.Span().Contains(inner) {
			inner = n.Span()
			spans = append(spans, inner)
		}
	}
	spans = append(spans, source.NewSpan(0, len(c.File.Text())))
	slices.Reverse(spans)
	return spans, nil
}
