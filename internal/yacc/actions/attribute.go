package actions

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/gofile"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// An attribute is something that a symbol has, by the name of its stack. Those
// that are not listed here are fields of the %union.
type attribute string

const (
	first attribute = "yyfirst" // the index of its first token
	end   attribute = "yyend"   // the index of the token after it
	span  attribute = grammar.SpanField
	whole attribute = "yyunion" // all its values, in a yySymType
)

// place returns the attribute that holds the value of a tag, and the selector
// that leads from one to the other. A tag may be a path, as in <pos.line>.
func (w *writer) place(tag string) (attribute, string) {
	field, _, _ := strings.Cut(tag, ".")
	if w.isWhole && tag != grammar.SpanField {
		return whole, "." + tag
	}
	return attribute(field), tag[len(field):]
}

// hasOtherTags reports whether some tag does not start with a field that the %union itself declares.
func (w *writer) hasOtherTags() bool {
	isOther := func(tag string) bool {
		field, _, _ := strings.Cut(tag, ".")
		return w.file.Field(field).Name == ""
	}
	for _, a := range w.actions {
		if slices.ContainsFunc(a.Mentions, func(m gofile.Mention) bool { return isOther(m.Tag) }) {
			return true
		}
	}
	return slices.ContainsFunc(w.Nonterminals, func(s *grammar.Symbol) bool { return s.Tag != "" && isOther(s.Tag) })
}

// typeOf returns an attribute's Go type.
func (w *writer) typeOf(a attribute) string {
	switch a {
	case first, end:
		return "int32"
	case whole:
		return w.Prefix + "SymType"
	}
	return w.file.Field(string(a)).Type
}

// need notes that an attribute of a nonterminal may be read, so that its rules must give it.
func (w *writer) need(s *grammar.Symbol, a attribute) {
	if !slices.Contains(w.kept[s], a) {
		w.kept[s] = append(w.kept[s], a)
		w.pending = append(w.pending, s.Rules...)
	}
	w.types[a] = w.typeOf(a)
}

// findNeeds computes kept as a fixed point: it generates each rule's code again whenever more of its attributes are needed.
func (w *writer) findNeeds() {
	w.pending = slices.Clone(w.Rules[1:])
	for len(w.pending) > 0 {
		rule := w.pending[0]
		w.pending = w.pending[1:]
		w.newReduction(rule)
	}
}

// leastText returns 0 for a token whose span may be empty, which is any that no pattern has matched, and else 1.
func (w *writer) leastText(s *grammar.Symbol) int {
	lexer := w.Lexer
	isMade := w.IsLayout(s) || s == lexer.InsertAfter.Token || s == lexer.InsertBefore.Token || s.Number == grammar.ErrorToken
	if isMade || lexer.Func != "" || lexer.Filter != "" {
		return 0
	}
	return 1
}

// hasText reports whether a symbol's span is never empty.
func (w *writer) hasText(s *grammar.Symbol) bool { return w.texts.Length(s) > 0 }

// needBefore calls need for each nonterminal that $0 may be: each that can lie
// on the stack beneath s, with the given number of symbols between them.
func (w *writer) needBefore(s *grammar.Symbol, between int, a attribute) {
	key := predecessors{s, between, a}
	if w.searched[key] {
		return
	}
	w.searched[key], w.types[a] = true, w.typeOf(a)
	for _, rule := range w.texts.Users[s.Number] {
		for i, other := range rule.Right {
			switch {
			case other != s:
			case i <= between:
				w.needBefore(rule.Left, 0, a)
			case !rule.Right[i-between-1].IsToken:
				w.need(rule.Right[i-between-1], a)
			}
		}
	}
}

// predecessors are the arguments of a call of needBefore.
type predecessors struct {
	symbol    *grammar.Symbol
	between   int
	attribute attribute
}
