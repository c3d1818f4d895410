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

// UseMentions sets Definition, References, Renamable and Rename, for
// names that do not reach beyond their file. find returns a text's mentions, in order.
//
// Rename calls find on the edited text too. It refuses if that does not parse, if any name would
// mean something else, or if Check finds a new error. So clashes and shadowing need no further code.
func (s *Server) UseMentions(find func(Text) []Mention) {
	n := navigator{s, find}
	s.Definition = func(c Cursor) ([]Location, error) {
		return slices.DeleteFunc(n.mentionsAt(c), func(l Location) bool { return !l.Declares }), nil
	}
	s.References = func(c Cursor, _ bool) ([]Location, error) { return n.mentionsAt(c), nil }
	s.Renamable, s.Rename = n.renamable, n.rename
}

type navigator struct {
	server *Server
	find   func(Text) []Mention
}

// at returns the mention at an offset, or else the one that ends there, or else the zero Mention.
func at(mentions []Mention, offset int32) Mention {
	for _, m := range slices.Backward(mentions) {
		if m.Span.Start <= offset && offset <= m.Span.End {
			return m
		}
	}
	return Mention{}
}

// mentionsAt returns all the mentions of what is named at the cursor.
func (n navigator) mentionsAt(c Cursor) (found []Location) {
	all := n.find(c.Text)
	here := at(all, c.Offset)
	for _, m := range all {
		if m.ID == here.ID && here.Span.Len() > 0 {
			found = append(found, Location{c.Text, m.Span, m.Declares})
		}
	}
	return found
}

func (n navigator) renamable(c Cursor) (source.Span, error) {
	here, same := at(n.find(c.Text), c.Offset), n.mentionsAt(c)
	switch name := diag.Escape(c.File.Slice(here.Span)); {
	case same == nil:
		return here.Span, Refuse("there is no name here")
	case !slices.ContainsFunc(same, func(l Location) bool { return l.Declares }):
		return here.Span, Refuse("`%s` has no definition to rename", name)
	case c.Errors.HasErrors():
		return here.Span, Refuse("mend the syntax errors first: `%s` may be used in text that could not be read", name)
	}
	return here.Span, nil
}

// rename changes the mentions that are spelled like the one at the cursor. Any others are aliases.
func (n navigator) rename(c Cursor, name string) ([]Change, error) {
	old, err := n.server.Renamable(c)
	if err != nil {
		return nil, err
	}
	var edits []diag.Edit
	for _, m := range n.mentionsAt(c) {
		if c.File.Slice(m.Span) == c.File.Slice(old) {
			edits = append(edits, diag.Edit{Span: m.Span, Text: name})
		}
	}
	before, known := n.find(c.Text), n.server.findings(c.Text)
	edited := text.Apply(c.File, text.Whole(c.File), edits)
	draft := n.server.parsed(c.Path, source.NewFile(c.Path, []byte(edited.Text)))
	after, start := n.find(draft), int(edited.Offset(old.Start))
	switch {
	case name == "" || draft.Errors.HasErrors() || at(after, int32(start)).Span != source.NewSpan(start, start+len(name)):
		return nil, Refuse("`%s` is not a name", diag.Escape(name))
	case !slices.Equal(bindings(before), bindings(after)):
		return nil, Refuse("`%s` already means something else", diag.Escape(name))
	}
	return []Change{{c.Text, edits}}, RefuseNewErrors(name, known, Report{draft, n.server.findings(draft)})
}

// RefuseNewErrors returns the refusal of a rename to a name, if the edited file has more
// errors with some code than it had before. Otherwise it returns nil.
func RefuseNewErrors(name string, before diag.List, after Report) error {
	known := map[string]int{}
	for _, d := range before {
		known[d.Code]++
	}
	for _, d := range after.Diagnostics {
		known[d.Code]--
		if d.Severity == diag.Error && known[d.Code] < 0 {
			return Refuse("renaming to `%s` would cause an error at %s: %s", diag.Escape(name), after.Where(d.Span.Start), diag.Escape(d.Message))
		}
	}
	return nil
}

// bindings returns, for each mention, the index of the last that names the same thing.
// Unlike IDs, these can be compared across an edit.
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
