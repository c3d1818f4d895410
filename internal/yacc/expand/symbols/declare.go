package symbols

import (
	"cmp"
	"go/token"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

var associativity = map[string]grammar.Assoc{"%left": grammar.Left, "%right": grammar.Right, "%nonassoc": grammar.Nonassoc}

// DeclareLevel takes %left, %right, %nonassoc or %precedence.
func (t *Table) DeclareLevel(d *syntax.Decl) {
	t.levels++
	for _, entry := range d.Entries {
		s := t.DeclareToken(entry)
		if s.Precedence.Level > 0 {
			t.log.Again(entry.Name.Span, s.Precedence.Span, "`%s` already has a precedence", s)
		}
		s.Precedence = grammar.Precedence{Level: t.levels, Assoc: associativity[d.Keyword.Text], Span: entry.Name.Span}
	}
}

// DeclareToken declares a token, with its tag, code and display name.
func (t *Table) DeclareToken(entry syntax.Entry) *grammar.Symbol {
	s := t.Lookup(entry.Name)
	t.noteTag(s, entry.Tag, entry.Name.Span)
	if !entry.Number.IsZero() {
		s.Code = t.log.Number(entry.Number)
	}
	if !entry.Display.IsZero() {
		t.display(s, entry)
	}
	return s
}

func (t *Table) noteTag(s *grammar.Symbol, tag syntax.Word, at source.Span) {
	if !tag.IsZero() {
		t.Tags = append(t.Tags, Tag{s, tag, at})
	}
}

// display gives a token its display name, by which rules may then call it.
func (t *Table) display(s *grammar.Symbol, entry syntax.Entry) {
	word := entry.Display
	s.Display = t.Unquote(word)
	isKeyword := !entry.Pattern.IsZero() && token.IsIdentifier("_"+s.Display) && t.spelt[s.Name]
	if isKeyword { // as "string" is in a rule, after %token STRING /.../ "string"
		return
	}
	other := cmp.Or(t.g.Names[word.Text], t.literals[t.literalKey(s.Display)])
	switch {
	case other == nil || other == s:
	case t.g.Lexer != nil && IsDescription(s.Display): // two tokens may both be "a number"
		return
	default:
		d := t.log.Go.Errorf(word.Span, "duplicate", "%s already names another token", word.Text)
		d.Labels = []diag.Label{{Span: other.Span, Message: "this one"}}
	}
	t.g.Names[word.Text] = s
	if t.g.Lexer != nil {
		t.literals[t.literalKey(s.Display)] = s
	}
	t.displays = append(t.displays, entry)
}

// IsDescription reports whether a display name describes its token, and does not spell it.
func IsDescription(display string) bool {
	return strings.Contains(strings.TrimSpace(display), " ")
}

// DeclareType takes what %type or %nterm says about one symbol.
func (t *Table) DeclareType(entry syntax.Entry) {
	s := t.Lookup(entry.Name)
	t.noteTag(s, entry.Tag, entry.Name.Span)
	// A string after the name is its display name, unless it is a token: one character, or a token's display name.
	text, _ := strconv.Unquote(entry.Display.Text)
	namesToken := t.g.Names[entry.Display.Text] != nil || t.aliases[entry.Display.Text] != ""
	switch {
	case namesToken && !(t.g.Lexer != nil && IsDescription(text)) || utf8.RuneCountInString(text) == 1:
		t.noteTag(t.Lookup(entry.Display), entry.Tag, entry.Display.Span)
	case !entry.Display.IsZero():
		s.Display = t.Unquote(entry.Display)
	}
}
