// Package lang describes a language to the rest of repair: its tokens, its
// lexer, and a recognizer that reads a file's tokens one step at a time.
package lang

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// A Kind is the grammar's number for a token.
type Kind = uint16

// The kinds that every language has.
const (
	End     Kind = flat.End
	Break   Kind = 2 // what lies between two lines; it takes the number of yacc's error, which no input holds
	Invalid Kind = flat.Invalid
	First   Kind = 4 // the first of the grammar's own
)

// A Lexeme is a token as a lexer yields it.
type Lexeme struct {
	Kind Kind
	Span source.Span

	// LineStart is 0, unless a line end that counts for the layout lies before
	// the token. It is then the offset at which the token's line starts.
	LineStart int32
}

// A Lexer yields the tokens of any text, without the End. It may ask the parser,
// which has read all that was yielded so far. The parser may be nil.
type Lexer func(file *source.File, parser flat.Context) iter.Seq[Lexeme]

// A Spec holds what is given of a language. Only Tables and Terminals are required.
type Spec struct {
	Tables    *lr.Tables
	Terminals []Terminal // by kind; see [NewTerminals]
	Start     Kind       // what the parser reads first, to choose a start symbol; or 0
	Layout    Layout

	Lexer      Lexer
	Contextual bool         // the lexer asks the parser
	Scanner    *dfa.Machine // the rules behind the lexer, if it has any
	RuleKinds  []Kind       // by the scanner's kind: the rule's token, or 0 if it is skipped

	// Safe reports whether a top-level declaration starts at one of a file's tokens.
	Safe func(in *Input, at int) bool
}

// A Layout holds the tokens that follow from line ends and indentation. Each may be 0.
type Layout struct {
	Newline, Indent, Dedent Kind
	Inserted                Kind // the token of "%insert ... after"; see [Terminal.EndsLine]
	Unended                 bool // the last line gets neither Newline nor Inserted
}

// A Language is a Spec, with what follows from it. It is safe for concurrent use.
type Language struct {
	Spec
	Used    []Kind // the tokens that some rule uses, the likeliest to be missing first
	Written []Kind // those of them that a fix may write

	// These are worked out on first use.
	Vocabulary func() *Vocabulary
	Fences     func() []Delimiters // the strings and comments that may run over lines
	Comments   func() []Delimiters // those of [CommentSigns] that the lexer skips
	Heredocs   func() []Delimiters // the signs before and after the word of each heredoc's opener
	HasContext func() bool         // some rule of the scanner has trailing context
	Exits      func() [][]Exit     // by state
}

// New returns the language of a spec, whose terminals it completes.
func New(spec Spec) *Language {
	l := &Language{Spec: spec}
	l.nameLayout()
	l.pairBrackets()
	for i := range l.Terminals {
		t := &l.Terminals[i]
		t.Class = t.classify()
		if l.Layout.Newline != 0 && t.Literal && t.Text != "" {
			t.trait = lex.TraitOf(t.Text)
		}
		if t.Used {
			l.Used = append(l.Used, Kind(i))
		}
	}
	slices.SortStableFunc(l.Used, func(a, b Kind) int { return int(l.Terminals[a].Class - l.Terminals[b].Class) })
	l.Written = slices.DeleteFunc(slices.Clone(l.Used), l.IsUnwritten)
	l.findRoles()
	l.Vocabulary = sync.OnceValue(l.findVocabulary)
	l.Fences = sync.OnceValue(l.findFences)
	l.Comments = sync.OnceValue(l.findComments)
	l.Heredocs = sync.OnceValue(l.findHeredocs)
	l.HasContext = sync.OnceValue(func() bool {
		return slices.ContainsFunc(l.accepts(), func(a *dfa.Accept) bool { return a.Context != nil })
	})
	l.Exits = sync.OnceValue(l.findExits)
	return l
}

// IsLayout reports whether a token is one of %layout.
func (s *Spec) IsLayout(kind Kind) bool {
	return kind != 0 && (kind == s.Layout.Newline || kind == s.Layout.Indent || kind == s.Layout.Dedent)
}

// IsUnwritten reports whether a token comes only from the way that lines are laid out.
func (s *Spec) IsUnwritten(kind Kind) bool {
	isInserted := kind == s.Layout.Inserted || kind == s.Tables.Insert
	return s.IsLayout(kind) || isInserted && s.Terminals[kind].Text == ""
}

// IsDerived reports whether a lexeme is one that repair leaves out, and works out again from the lines.
func (s *Spec) IsDerived(t Lexeme) bool {
	isFault := t.Kind == Invalid && s.Layout.Newline != 0
	return s.IsLayout(t.Kind) || t.Span.Len() == 0 && (isFault || t.Kind == s.Layout.Inserted)
}

// HeedsLines reports whether it can matter to the parse where a line ends.
func (s *Spec) HeedsLines() bool {
	return s.Layout.Newline != 0 || s.Layout.Inserted != 0 || s.Tables.Insert != 0 || s.Tables.UsesGaps
}

// HasStates reports whether the scanner has more states than one.
func (s *Spec) HasStates() bool { return s.Scanner != nil && len(s.Scanner.Modes()) > 1 }

// Lex yields the tokens of a text, without those of the layout.
func (s *Spec) Lex(text string) iter.Seq[Lexeme] {
	return func(yield func(Lexeme) bool) {
		if s.Lexer == nil {
			return
		}
		for t := range s.Lexer(source.NewFile("", []byte(text)), nil) {
			if !s.IsDerived(t) && !yield(t) {
				return
			}
		}
	}
}

// KindOf returns the one token that the lexer finds in a text, or 0 unless some rule uses that.
func (s *Spec) KindOf(text string) Kind {
	var found Kind
	for t := range s.Lex(text) {
		if t.Span.Len() == 0 {
			continue
		}
		if t.Span.Len() < len(text) || !s.Terminals[t.Kind].Used && !s.Tables.IsSoft(t.Kind) {
			return 0
		}
		found = t.Kind
	}
	return found
}

// IsSkipped reports whether there is a lexer, and it finds no token in a text.
func (s *Spec) IsSkipped(text string) bool {
	for range s.Lex(text) {
		return false
	}
	return s.Lexer != nil
}

// nameLayout gives the layout tokens words, unless they have a description.
func (l *Language) nameLayout() {
	name := func(kind Kind, words string) {
		if t := &l.Terminals[kind]; kind != 0 && l.IsUnwritten(kind) && (t.Name == t.Declared || t.Literal) {
			t.Name, t.Text, t.Literal = words, "", false
		}
	}
	for _, kind := range []Kind{l.Layout.Newline, l.Layout.Inserted, l.Tables.Insert} {
		name(kind, LineEndName)
	}
	name(l.Layout.Indent, "an indented block")
	name(l.Layout.Dedent, "the end of the block")
}

// pairBrackets finds the closer of each opener. A literal that ends in one, such as "${", is one too.
func (l *Language) pairBrackets() {
	for _, pair := range Brackets {
		closer := slices.IndexFunc(l.Terminals, func(t Terminal) bool { return t.Literal && t.Text == pair.Closer })
		for i := range l.Terminals {
			if t := &l.Terminals[i]; closer >= 0 && t.Literal && t.Closer == 0 && strings.HasSuffix(t.Text, pair.Opener) {
				t.Closer = Kind(closer)
			}
		}
	}
	for _, t := range l.Terminals {
		if t.Closer != 0 {
			l.Terminals[t.Closer].Closes = true
		}
	}
}

// findRoles marks the keywords that end a rule of three symbols or more and do nothing
// else, as `end` and `fi` do, and the literals that are a rule by themselves.
func (l *Language) findRoles() {
	ends, continues, alone := make([]bool, len(l.Terminals)), make([]bool, len(l.Terminals)), make([]bool, len(l.Terminals))
	for state, entered := range l.Tables.Entries {
		if entered < int32(First) || int(entered) >= len(l.Terminals) {
			continue
		}
		var length int32
		if row := l.Tables.States[state]; row.Default.Op() == lr.Reduce {
			length = l.Tables.Rules[row.Default.Target()].Length
		}
		ends[entered] = ends[entered] || length >= 3
		alone[entered] = alone[entered] || length == 1
		continues[entered] = continues[entered] || length == 0
	}
	for i := range l.Terminals {
		t := &l.Terminals[i]
		t.EndsBlock = t.Closes || ends[i] && !continues[i] && t.IsKeyword()
		t.IsConstant = t.Class >= Sign && alone[i] && (t.Class == Keyword || !continues[i]) && l.rivalsValue(Kind(i))
	}
}

// rivalsValue reports whether some state shifts a token, and also a name, a number or the like.
func (l *Language) rivalsValue(kind Kind) bool {
	for state := range int32(len(l.Tables.States)) {
		shifts := func(kind Kind) bool { return l.Tables.Move(state, kind).Op() == lr.Shift }
		if shifts(kind) && slices.ContainsFunc(l.Written, func(other Kind) bool { return l.Terminals[other].Class == Value && shifts(other) }) {
			return true
		}
	}
	return false
}

// accepts returns each way in which a match of the scanner can end.
func (l *Language) accepts() (all []*dfa.Accept) {
	if l.Scanner == nil {
		return nil
	}
	for _, state := range l.Scanner.Automaton().States {
		all = append(all, state.Accepts...)
	}
	return all
}
