package lang

// This file holds all that repair knows of other languages. It is only data:
// a language's own lexer tells which of it applies.

import (
	"slices"
	"strings"
)

// Delimiters are the signs around something. A comment with no Closer ends with its line.
type Delimiters struct {
	Opener, Closer string
	IsComment      bool // in the language at hand; only [Language.Fences] sets it
}

// Quotes holds the characters that strings usually start and end with.
const Quotes = "\"'`"

// Brackets holds the usual pairs.
var Brackets = []Delimiters{{Opener: "(", Closer: ")"}, {Opener: "[", Closer: "]"}, {Opener: "{", Closer: "}"}}

// QuoteSigns holds the quotes in which people write a string on one line, the commonest first.
var QuoteSigns = []Delimiters{
	{Opener: `"`, Closer: `"`}, {Opener: "'", Closer: "'"}, {Opener: "`", Closer: "`"},
	{Opener: "“", Closer: "”"}, {Opener: "‘", Closer: "’"},
}

// CommentSigns holds the commonest ways to write a comment.
var CommentSigns = []Delimiters{{Opener: "//"}, {Opener: "#"}, {Opener: "--"}, {Opener: "/*", Closer: "*/"}}

// fenceSigns holds the signs of strings and comments that may run over lines.
var fenceSigns = [][2]string{
	{`"`, `"`}, {"'", "'"}, {"`", "`"}, {`"""`, `"""`}, {"'''", "'''"}, {"```", "```"},
	{"/*", "*/"}, {"(*", "*)"}, {"{-", "-}"}, {"#|", "|#"}, {"#=", "=#"}, {"<!--", "-->"}, {"--[[", "]]"}, {"[[", "]]"},
}

// Inequalities holds what languages write for "is not equal to".
var Inequalities = []string{"!=", "~=", "<>", "!==", "/=", "=/=", "=!", "≠"}

// Synonyms holds what languages write for one thing, in lower case, the commonest first.
var Synonyms = [][]string{
	Inequalities,
	{"==", "=", "==="},
	{"=", ":=", "<-"},
	{"<=", "=<", "≤"},
	{"->", "=>", "→"},
	{">=", "=>", "≥"},
	{"-", "–", "−"},
	{"&&", "and"},
	{"||", "or"},
	{"!", "not"},
	{"**", "^"},
	{"elif", "elseif", "elsif", "else if"},
	{"null", "nil", "none"},
	{"function", "func", "fn", "def", "fun"},
	{"catch", "except", "rescue"},
	{"throw", "raise"},
}

func (l *Language) findFences() (found []Delimiters) {
	for _, signs := range fenceSigns {
		fence := Delimiters{Opener: signs[0], Closer: signs[1]}
		sample := fence.Opener + " a\n a " + fence.Closer
		// Where one quote makes such a string, three are one and a doubled one.
		isDoubled := slices.Contains(found, Delimiters{Opener: fence.Opener[:1], Closer: fence.Opener[:1]})
		fence.IsComment = l.IsSkipped(sample)
		if fence.IsComment || !isDoubled && l.KindOf(sample) != 0 {
			found = append(found, fence)
		}
	}
	return found
}

func (l *Language) findComments() []Delimiters {
	return slices.DeleteFunc(slices.Clone(CommentSigns), func(d Delimiters) bool { return !l.IsSkipped(d.Opener + " a " + d.Closer) })
}

func (l *Language) findHeredocs() (found []Delimiters) {
	for _, a := range l.accepts() {
		if !a.IsOpener() && (a.Rule.Push == nil || len(a.Rule.Push.Closers) == 0) {
			continue
		}
		sample, _ := l.Scanner.Sample(a.Rule.Kind) // such as "<<a"
		isWord := func(c rune) bool { return IsWordByte(byte(c)) }
		start, end := strings.IndexFunc(sample, isWord), strings.LastIndexFunc(sample, isWord)+1
		if start <= 0 {
			continue
		}
		if signs := (Delimiters{Opener: sample[:start], Closer: strings.TrimSpace(sample[end:])}); !slices.Contains(found, signs) {
			found = append(found, signs)
		}
	}
	return found
}

// DoubtfulFrom returns an offset such that more text may change the tokens that reach it.
// That is the text's end, or just inside a fence that it seems not to close.
func (l *Language) DoubtfulFrom(text string) int {
	first := len(text)
	for _, f := range l.Fences() {
		at := strings.LastIndex(text, f.Opener)
		isOpen := at >= 0 && !strings.Contains(text[at:], f.Closer)
		if f.Opener == f.Closer {
			isOpen = strings.Count(text, f.Opener)%2 == 1
		}
		if isOpen {
			first = min(first, at+1)
		}
	}
	return first
}
