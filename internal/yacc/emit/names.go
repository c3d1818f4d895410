package emit

import (
	"go/token"
	"go/types"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// Exported returns a grammar's name as Go exports it: type_params is TypeParams.
func Exported(name string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' || r == '.' || r == '-' }) {
		first, size := utf8.DecodeRuneInString(word)
		out.WriteString(string(unicode.ToUpper(first)) + word[size:])
	}
	return out.String()
}

// A scope holds the Go names of a package or a type, and reports those that clash.
type scope struct {
	file   *source.File
	owners map[string]owner
	errors *diag.List
	author goPackage
}

// An owner is what a Go name was made for.
type owner struct {
	what string
	span source.Span // in the grammar; empty for a name that every generated file has
}

// newScope returns the scope of a grammar's package, with the names that every generated file needs.
func newScope(g *grammar.Grammar, author goPackage) *scope {
	s := &scope{g.File, map[string]owner{}, new(diag.List), author}
	for _, name := range append(types.Universe.Names(), "_", "init", "main") {
		s.reserve(name, "a name of Go's own")
	}
	for _, name := range strings.Fields("Build Language LexerSpec Scan diag iter lalr parse rt source tree") {
		s.reserve(g.Prefix+name, "a part of the parser")
	}
	return s
}

// inner returns an empty scope that shares s's errors.
func (s *scope) inner() *scope {
	return &scope{file: s.file, owners: map[string]owner{}, errors: s.errors}
}

func (s *scope) reserve(name, what string) { s.owners[name] = owner{what: what} }

// offer takes an optional name, and reports whether it was free.
func (s *scope) offer(name string) bool {
	if _, taken := s.owners[name]; taken || s.author.taken[name] || !token.IsIdentifier(name) {
		return false
	}
	s.reserve(name, "a part of the parser")
	return true
}

// declare takes a name for something in the grammar, and returns it.
func (s *scope) declare(name, what string, span source.Span) string {
	other, taken := s.owners[name]
	var d diag.Diagnostic
	switch {
	case !token.IsIdentifier(name):
		d = diag.Errorf(s.file, span, "name", "%s has no name in Go", what)
		d.Hint = "start it with a letter, and go on with letters, digits and `_`"
	case taken:
		d = diag.Errorf(s.file, span, "name", "%s would be `%s` in Go, and so is %s", what, name, other.what)
		d.Hint = "give it another name"
		if other.span.Len() > 0 {
			d.Labels = []diag.Label{{Span: other.span, Message: "the other one"}}
		}
	default:
		s.owners[name] = owner{what, span}
		return name
	}
	for _, earlier := range *s.errors {
		if earlier.Span == d.Span && earlier.Message == d.Message { // a field that several kinds share
			return name
		}
	}
	*s.errors = append(*s.errors, d)
	return name
}
