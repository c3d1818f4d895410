package lex

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// A Lexer is a compiled Spec. It is safe for concurrent use.
type Lexer struct {
	spec       Spec
	machine    *dfa.Machine
	candidates map[*dfa.Mode][]Candidate
}

// An Error lists the rules that were refused. The index of each is in the Spec.
type Error struct{ Faults []*dfa.Fault }

func (e *Error) Error() string {
	return fmt.Sprintf("rule %d of the lexer: %s", e.Faults[0].Index, e.Faults[0].Problem)
}

// Compile makes a lexer. Its error is an [*Error].
func Compile(spec Spec) (*Lexer, error) {
	decls, states := spec.decls()
	machine, faults := dfa.Compile(decls, dfa.Options{Modes: states, SparePop: true, LineStarts: true})
	if faults != nil {
		return nil, &Error{faults}
	}
	spec.Traits = slices.Clone(spec.Traits)
	l := &Lexer{spec: spec, machine: machine, candidates: map[*dfa.Mode][]Candidate{}}
	for _, r := range spec.Rules {
		if spec.Newline == 0 || r.Skip || r.Include != "" {
			continue
		}
		if text, literal := machine.Sample(r.Kind); literal {
			l.spec.AddTrait(r.Kind, TraitOf(text))
		}
	}
	for _, mode := range machine.Modes() {
		l.candidates[mode] = Candidates(machine.Automaton(), mode)
	}
	return l, nil
}

// Spec returns what l was compiled from, with the traits of its brackets.
func (l *Lexer) Spec() Spec { return l.spec }

// Machine returns the compiled rules. They have the kinds and the indexes of the Spec's.
func (l *Lexer) Machine() *dfa.Machine { return l.machine }

// Tokens returns what the patterns match in any text, with bad text as Invalid.
// It leaves out skipped text and empty tokens.
func (l *Lexer) Tokens(text string) []flat.Token {
	tokens, _ := l.Matches(text)
	return tokens
}

// Matches is like [Lexer.Tokens], and also returns the matches of the skips that have a name.
func (l *Lexer) Matches(text string) (tokens, skipped []flat.Token) {
	var r Reader
	var out flat.Stream
	r.Reset(&l.spec, text)
	r.Bare = true
	ReadFunc(l.Read).All(&r, &out)
	return slices.DeleteFunc(out.Tokens, func(t flat.Token) bool { return t.Kind == LineMark || t.Start == t.End }), out.Skipped
}

// All calls f until it has appended the End, and reports whether it did.
func (f ReadFunc) All(r *Reader, out *flat.Stream) bool {
	for f(r, out) {
		if out.Tokens[len(out.Tokens)-1].Kind == flat.End {
			return true
		}
	}
	return false
}

// Read is the plain [ReadFunc]. It fails at text that no rule matches, at a state that is
// left open, and at an indentation that matches no outer one or depends on the width of a tab.
func (l *Lexer) Read(r *Reader, out *flat.Stream) bool {
	if r.cursor.Mode == nil {
		r.cursor = l.machine.Cursor(bytesOf(r.Text), r.Offset)
	}
	tokens, stop := r.Begin(out)
	return l.read(r, out, tokens, stop, false)
}

// read appends tokens up to a length, and ends the call. Generated code falls back on it too.
func (l *Lexer) read(r *Reader, out *flat.Stream, tokens []flat.Token, stop int, isFallback bool) bool {
	c := &r.cursor
	for len(tokens) < stop {
		rules := c.Mode
		if rules.Submodes != nil && c.Offset < len(c.Text) {
			tokens, rules = l.choose(r, tokens)
			if rules == nil {
				return tokens != nil && r.Pause(out, tokens, c.Offset)
			}
		}
		maySyncMode := isFallback && !c.IsNested()
		m, more := c.NextOf(rules)
		if !more {
			return len(r.Outer) == 0 && r.finishPlain(out, tokens)
		}
		if maySyncMode && m.Rule != nil {
			r.syncMode(m.Rule, l.machine.Modes())
		}
		token := flat.Token{Start: m.Span.Start, End: m.Span.End, Kind: flat.Invalid}
		if m.Rule != nil {
			token.Kind = m.Rule.Kind
		}
		if m.Rule == nil || !m.Rule.Skip {
			tokens = r.Add(tokens, token)
			if tokens == nil || m.Rule == nil && !r.Bare {
				return false
			}
			continue
		}
		if token.Kind != 0 {
			out.Skipped = append(out.Skipped, token)
		}
		if l.spec.Newline != 0 && !InComment(c.Mode, m.Rule) {
			r.NoteLineEnd(int(token.Start), int(token.End))
		}
	}
	return r.Pause(out, tokens, c.Offset)
}

// choose returns the rules that match next, in a mode with contextual tokens. It
// returns nil if the call must end, and no tokens either if that is for an error.
func (l *Lexer) choose(r *Reader, tokens []flat.Token) ([]flat.Token, *dfa.Mode) {
	c := &r.cursor
	rulesOf := func(choice int) *dfa.Mode {
		if choice == ordinaryRules {
			return c.Mode
		}
		return c.Mode.Submodes[choice-1]
	}
	try := func(choice int) (flat.Token, bool) {
		m := c.Try(rulesOf(choice))
		token := flat.Token{Start: m.Span.Start, End: m.Span.End}
		if m.Rule != nil && !m.Rule.Skip {
			token.Kind = m.Rule.Kind
		}
		return token, true
	}
	tokens, winner := r.chooseRules(tokens, c.Offset, l.candidates[c.Mode], try, true)
	if winner < 0 {
		return tokens, nil
	}
	return tokens, rulesOf(winner)
}

// finishPlain ends the text. A state that is still open is an error, unless the reader is bare.
// Then an opener after the last token, such as that of a comment, becomes an invalid token.
// If a token opened the state, it is up to the grammar whether another must close it.
func (r *Reader) finishPlain(out *flat.Stream, tokens []flat.Token) bool {
	open, end := r.cursor.Unclosed(), r.Last(tokens).End
	if len(open) > 0 && !r.Bare {
		return false
	}
	if i := slices.IndexFunc(open, func(opener source.Span) bool { return opener.Start >= end }); i >= 0 {
		out.Skipped = slices.DeleteFunc(out.Skipped, func(skip flat.Token) bool { return skip.Span() == open[i] })
		r.Line = min(r.Line, int(open[i].Start))
		tokens = r.Add(tokens, flat.Token{Start: open[i].Start, End: open[i].End, Kind: flat.Invalid})
	}
	return r.Finish(out, tokens)
}

// bytesOf avoids a copy of each text. Package dfa never writes to one.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }
