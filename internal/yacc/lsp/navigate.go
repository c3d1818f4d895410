package lsp

import (
	"go/token"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/expand"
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
		if _, err := s.Renamable(c); err != nil {
			return nil, err
		}
		before := s.indexOf(c.Text)
		old := before.at(c.Offset)
		isInGo := slices.ContainsFunc(before.mentions, func(m mention) bool { return m.inGo && m.entity == old.entity })
		if isInGo && name != old.Text && before.clashesInGo(name) {
			return nil, lsp.Refuse("the grammar's Go code names this token, and cannot call it `%s`", diag.Escape(name))
		}
		if !isName(name) {
			return nil, lsp.Refuse("`%s` is not a name", diag.Escape(name))
		}
		changes, err := rename(c, name)
		if err != nil {
			return nil, err
		}
		after := newIndex(source.NewFile(c.Path, diag.Apply([]byte(c.File.Text()), changes[0].Edits)))
		if d := after.firstError(); d != nil && before.firstError() == nil {
			return nil, lsp.Refuse("renaming to `%s` would cause an error: %s", name, diag.Escape(d.Message))
		}
		return changes, nil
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

func (x *index) firstError() *diag.Diagnostic {
	_, found := expand.Grammar(x.File, "yy")
	if i := slices.IndexFunc(found, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); i >= 0 {
		return &found[i]
	}
	return nil
}

// isName reports whether a text is letters, digits, `_` and `.`, and starts as a Go name does.
func isName(text string) bool {
	return text != "" && token.IsIdentifier(strings.ReplaceAll(text, ".", "_")+"_") && text[0] != '.'
}
