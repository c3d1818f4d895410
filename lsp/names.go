package lsp

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// A Mention is one place where something is named.
type Mention struct {
	Span     source.Span
	ID       int32 // the same for all that name one thing, such as the offset of its declaration
	Declares bool
}

// UseMentions sets Definition, References, Highlights, Renamable and Rename, for
// names that do not reach beyond their file. find returns a text's mentions, in order.
//
// Rename calls find on the edited text too. It refuses if that does not parse, or if
// any name would mean something else, so clashes and shadowing need no further code.
func (s *Server) UseMentions(find func(Text) []Mention) {
	n := navigator{s, find}
	s.Definition = func(c Cursor) ([]Location, error) {
		return n.locations(c, func(m Mention) bool { return m.Declares }), nil
	}
	s.References = func(c Cursor, withDeclaration bool) ([]Location, error) {
		return n.locations(c, func(m Mention) bool { return withDeclaration || !m.Declares }), nil
	}
	s.Highlights = func(c Cursor) ([]Mention, error) {
		_, same := n.at(c)
		return same, nil
	}
	s.Renamable, s.Rename = n.renamable, n.rename
}

type navigator struct {
	server *Server
	find   func(Text) []Mention
}

// at returns the mention at the cursor, or else the one that ends there, and all those of the same thing.
func (n navigator) at(c Cursor) (here Mention, same []Mention) {
	all := n.find(c.Text)
	for _, m := range slices.Backward(all) {
		if m.Span.Start <= c.Offset && c.Offset <= m.Span.End {
			return m, slices.DeleteFunc(slices.Clone(all), func(other Mention) bool { return other.ID != m.ID })
		}
	}
	return Mention{}, nil
}

func (n navigator) locations(c Cursor, keep func(Mention) bool) (found []Location) {
	_, same := n.at(c)
	for _, m := range same {
		if keep(m) {
			found = append(found, Location{c.Text, m.Span})
		}
	}
	return found
}

func (n navigator) renamable(c Cursor) (source.Span, error) {
	here, same := n.at(c)
	switch name := diag.Escape(c.File.Slice(here.Span)); {
	case same == nil:
		return here.Span, Refuse("there is no name here")
	case !slices.ContainsFunc(same, func(m Mention) bool { return m.Declares }):
		return here.Span, Refuse("`%s` has no definition to rename", name)
	case c.Errors.HasErrors():
		return here.Span, Refuse("mend the syntax errors first: `%s` may be used in text that could not be read", name)
	}
	return here.Span, nil
}

// rename changes the mentions that are spelled like the one at the cursor. Any others are aliases.
func (n navigator) rename(c Cursor, name string) ([]Change, error) {
	if _, err := n.renamable(c); err != nil {
		return nil, err
	}
	here, same := n.at(c)
	var edits []diag.Edit
	for _, m := range same {
		if c.File.Slice(m.Span) == c.File.Slice(here.Span) {
			edits = append(edits, diag.Edit{Span: m.Span, Text: name})
		}
	}
	before, edited := n.find(c.Text), text.Apply(c.File, text.Whole(c.File), edits)
	draft := n.server.parsed(c.Path, source.NewFile(c.Path, []byte(edited.Text)))
	after := n.find(draft)
	start := edited.Offset(here.Span.Start)
	isRenamed := func(m Mention) bool { return m.Span == source.NewSpan(int(start), int(start)+len(name)) }
	switch {
	case draft.Errors.HasErrors() || !slices.ContainsFunc(after, isRenamed):
		return nil, Refuse("`%s` is not a name", diag.Escape(name))
	case !slices.Equal(bindings(before), bindings(after)):
		return nil, Refuse("`%s` already means something else", diag.Escape(name))
	}
	return []Change{{c.Text, edits}}, nil
}

// bindings returns, for each mention, the index of the last that names the same thing.
func bindings(mentions []Mention) []int {
	last := map[int32]int{}
	for i, m := range mentions {
		last[m.ID] = i
	}
	indexes := make([]int, len(mentions))
	for i, m := range mentions {
		indexes[i] = last[m.ID]
	}
	return indexes
}
