package tree

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/text"
)

// LeadingComments returns the comments between n and the token before it, but for
// those that trail that token. Nodes that start at one token have the same leading comments.
//
// A comment is a match of a %skip that has a name, unless it is blank. In other
// skipped text, it is what is not blank on one line.
func (n Node) LeadingComments() []Node {
	if n.IsSkipped() || n.Span().Len() == 0 {
		return nil
	}
	start, _ := n.tokenRange()
	_, leading := n.Tree().commentsBefore(start)
	return leading
}

// TrailingComments returns the comments after n that start on its last line. If a
// token follows on that line too, they lead that token instead, unless it is a closing
// bracket, a comma or a semicolon. The root also has all the comments that end the file.
func (n Node) TrailingComments() []Node {
	isRoot := n.Exists() && n == n.Tree().Root()
	if !isRoot && (n.IsSkipped() || n.Span().Len() == 0) {
		return nil
	}
	_, end := n.tokenRange()
	trailing, rest := n.Tree().commentsBefore(end)
	if isRoot {
		return slices.Concat(trailing, rest)
	}
	return trailing
}

// commentsBefore shares out the comments at a token's index, between the nearest tokens with text.
func (t *Tree) commentsBefore(index int32) (trailing, leading []Node) {
	a := t.arrays()
	from, to := int32(0), int32(len(a.File.Text()))
	line := 0 // on which a comment trails
	if before := lastWithText(a.Tokens, index); before >= 0 {
		from = a.Tokens[before].End
		line = a.File.Position(from - 1).Line
	}
	if after := firstWithText(a.Tokens, index); int(after) < len(a.Tokens) {
		to = a.Tokens[after].Start
		if a.File.Position(to).Line == line && !strings.Contains(")]},;\r\n", a.File.Text()[to:to+1]) {
			line = 0
		}
	}
	for _, comment := range t.commentsFrom(from) {
		switch start := comment.Span().Start; {
		case start >= to:
			return trailing, leading
		case a.File.Position(start).Line == line:
			trailing = append(trailing, comment)
		default:
			leading = append(leading, comment)
		}
	}
	return trailing, leading
}

// commentsFrom returns the file's comments from an offset on.
func (t *Tree) commentsFrom(offset int32) []Node {
	t.commentsOnce.Do(func() {
		skips := t.skipped()
		var lines []flat.Token
		for i, piece := range skips.list {
			for line := range text.CommentLines(t.File(), piece.Span()) {
				if piece.Kind == 0 {
					lines = append(lines, flat.Token{Start: line.Start, End: line.End})
				} else if piece.Field != flat.Dropped {
					t.comments = append(t.comments, skips.at(int32(i)))
					break
				}
			}
		}
		unnamed := t.newLeaves(lines)
		for i := range int32(len(lines)) {
			t.comments = append(t.comments, unnamed.at(i))
		}
		slices.SortFunc(t.comments, func(a, b Node) int { return int(a.Span().Start - b.Span().Start) })
	})
	i, _ := slices.BinarySearchFunc(t.comments, offset, func(n Node, offset int32) int { return int(n.Span().Start - offset) })
	return t.comments[i:]
}
