// Package treecheck tests what must hold for every tree, after errors too.
package treecheck

import (
	"fmt"
	"strings"
	"testing"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/tree"
)

// Properties checks that a tree's pieces make up its file, that each is found
// at its offsets, and that each node lies within its parent, after its siblings.
func Properties(t testing.TB, whole *tree.Tree) {
	t.Helper()
	text := whole.File().Text()
	var offset int32
	var leaves []tree.Node
	var latest tree.Node // the last token that is neither skipped nor layout
	for n := range whole.Tokens() {
		span := n.Span()
		if span.Start != offset {
			t.Fatalf("%q: the piece %s at %s does not follow offset %d", text, n, span, offset)
		}
		if span.Len() > 0 && (whole.At(span.Start) != n || whole.At(span.End-1) != n) {
			t.Fatalf("%q: the piece %s is not found at %s", text, n, span)
		}
		if parent := n.Parent(); parent != whole.Root() && !parent.Span().Contains(span) {
			t.Fatalf("%q: the piece %s lies outside its parent %s", text, n, parent)
		}
		if !n.IsSkipped() && !n.IsLayout() {
			if n.PrevToken() != latest || latest.Exists() && latest.NextToken() != n {
				t.Fatalf("%q: the token %s does not follow %s", text, n, latest)
			}
			latest = n
		}
		if !n.IsSkipped() {
			leaves = append(leaves, n)
		}
		offset = span.End
	}
	if int(offset) != len(text) {
		t.Fatalf("%q: the pieces end at %d", text, offset)
	}
	for n := range whole.Root().All() {
		if n.IsToken() {
			if len(leaves) == 0 || leaves[0] != n {
				t.Fatalf("%q: the walk and the pieces differ at %s", text, n)
			}
			leaves = leaves[1:]
		}
		rest, previous := n.Span(), tree.Node{}
		for child := range n.Children() {
			if child.PrevSibling() != previous || previous.Exists() && previous.NextSibling() != child {
				t.Fatalf("%q: %s is not beside %s in %s", text, child, previous, n)
			}
			if child.Parent() != n || !rest.Contains(child.Span()) {
				t.Fatalf("%q: %s at %s is out of place in %s at %s", text, child, child.Span(), n, n.Span())
			}
			rest.Start, previous = child.Span().End, child
		}
		if previous.NextSibling().Exists() {
			t.Fatalf("%q: the last child of %s has a sibling after it", text, n)
		}
	}
	if len(leaves) > 0 {
		t.Fatalf("%q: the walk misses %s", text, leaves[0])
	}
}

// Dump returns all that a parse gave, for comparing two.
func Dump(whole *tree.Tree, errs diag.List) string {
	var out strings.Builder
	errs.WriteJSON(&out)
	for n, entering := range whole.Root().Walk() {
		fmt.Fprintln(&out, entering, n.FieldName(), n.Kind(), n.Span(), n.IsInvented())
	}
	for n := range whole.Tokens() {
		fmt.Fprintln(&out, n.Kind(), n.Span(), n.IsDropped())
	}
	return out.String()
}
