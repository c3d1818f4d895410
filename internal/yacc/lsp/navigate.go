package lsp

import (
	"go/token"
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

func (s *grammarServer) mentions(t lsp.Text) (all []lsp.Mention) {
	for _, m := range s.indexOf(t).mentions {
		all = append(all, lsp.Mention{Span: m.Span, ID: m.id, Declares: m.defines()})
	}
	return all
}

// guardRename adds what is particular to grammars to the checks of a rename.
func (s *grammarServer) guardRename() {
	renamable, rename := s.Renamable, s.Rename
	s.Renamable = func(c lsp.Cursor) (source.Span, error) {
		x := s.indexOf(c.Text)
		if m := x.at(c.Offset); m != nil && m.IsQuoted() {
			return m.Span, lsp.Refuse("%s is a token's text, and to change it would change the language", diag.Escape(m.Text))
		}
		c.Errors = x.errors
		return renamable(c)
	}
	s.Rename = func(c lsp.Cursor, name string) ([]lsp.Change, error) {
		x := s.indexOf(c.Text)
		old := x.at(c.Offset)
		isInGo := old != nil && slices.ContainsFunc(x.mentions, func(m mention) bool { return m.inGo && m.entity == old.entity })
		if isInGo && name != old.Text && x.clashesInGo(name) {
			return nil, lsp.Refuse("the grammar's Go code names this token, and cannot call it `%s`", diag.Escape(name))
		}
		return rename(c, name)
	}
}

func (x *index) clashesInGo(name string) bool {
	for _, code := range x.code {
		for kind, word := range x.goWords(code) {
			if kind == token.IDENT && word.Text == name {
				return true
			}
		}
	}
	return !token.IsIdentifier(name)
}
