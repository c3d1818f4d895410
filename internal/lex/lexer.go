package lex

import (
	"slices"
	"unsafe"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/source"
)

// A Lexer is a compiled Spec. It is safe for concurrent use.
type Lexer struct {
	spec    Spec
	machine *dfa.Machine
	roles   []Role // by the machine's kind
	origins map[string][]int
}

// A Role is what the matches of a rule are to the grammar.
type Role struct {
	Kind uint16 // 0 for a skip with no name
	Skip bool
}

// An Error lists the rules that were refused.
type Error struct{ Faults []Fault }

// A Fault is why a rule is refused.
type Fault struct {
	*dfa.Fault
	At, By int // indexes in the Spec of the rule and of its rival; or -1
}

func (e *Error) Error() string { return e.Faults[0].Error() }

// Compile makes a lexer. Its error is an [*Error].
func Compile(spec Spec) (*Lexer, error) {
	rules, origins := spec.participle()
	machine, faults := dfa.Compile(rules, dfa.Options{SparePop: true})
	if faults != nil {
		return nil, newError(faults, origins)
	}
	spec.Traits = slices.Clone(spec.Traits)
	l := &Lexer{spec: spec, machine: machine, origins: origins, roles: make([]Role, len(machine.Names()))}
	l.roles[dfa.Invalid].Kind = flat.Invalid
	for _, r := range spec.Rules {
		if r.Include != "" {
			continue
		}
		kind, _ := machine.Kind(r.name())
		l.roles[kind] = Role{Kind: r.Kind, Skip: r.Skip}
		if spec.Newline != 0 && !r.Skip {
			if text, literal := machine.Sample(kind); literal {
				l.spec.AddTrait(r.Kind, TraitOf(text))
			}
		}
	}
	return l, nil
}

func newError(faults []*dfa.Fault, origins map[string][]int) *Error {
	e := &Error{}
	for _, f := range faults {
		fault := Fault{f, -1, -1}
		if f.Owner != "" {
			fault.At = origins[f.Owner][f.Index]
		}
		if f.Rival != nil {
			fault.By = origins[f.Rival.Owner][f.Rival.Index]
		}
		e.Faults = append(e.Faults, fault)
	}
	return e
}

// Spec returns what l was compiled from, with the traits of its brackets.
func (l *Lexer) Spec() Spec { return l.spec }

// Machine returns the compiled rules.
func (l *Lexer) Machine() *dfa.Machine { return l.machine }

// Origin returns the index in the Spec of a rule of l's machine.
func (l *Lexer) Origin(r *dfa.Rule) int { return l.origins[r.Owner][r.Index] }

// Role returns the role of a rule of l's machine.
func (l *Lexer) Role(r *dfa.Rule) Role { return l.roles[r.Kind] }

// Codes returns the code of each of the scanner's rules that is not skipped, by
// its name. The function gives the parser's code for a kind.
func (l *Lexer) Codes(code func(kind uint16) int) map[string]int {
	codes := map[string]int{}
	for kind, name := range l.machine.Names() {
		if role := l.roles[kind]; kind >= dfa.FirstRule && !role.Skip {
			codes[name] = code(role.Kind)
		}
	}
	return codes
}

// Scan appends all the tokens of a text to out, and reports whether it could, as [Lexer.Read] does.
func (l *Lexer) Scan(text string, out *flat.Stream) bool {
	var r Reader
	r.Reset(&l.spec, text)
	return ReadFunc(l.Read).All(&r, out)
}

// Tokens returns what the patterns match in any text, with bad text as Invalid.
// It leaves out skipped text and empty tokens.
func (l *Lexer) Tokens(text string) []flat.Token {
	var r Reader
	var out flat.Stream
	r.Reset(&l.spec, text)
	r.Bare = true
	ReadFunc(l.Read).All(&r, &out)
	return slices.DeleteFunc(out.Tokens, func(t flat.Token) bool { return t.Kind == LineMark || t.Start == t.End })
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
// left open, and at an indentation that matches no outer one or depends on the worth of a tab.
func (l *Lexer) Read(r *Reader, out *flat.Stream) bool {
	c := &r.cursor
	if c.Mode == nil {
		*c = l.machine.Cursor(bytesOf(r.Text), r.Offset)
	}
	tokens, stop := r.Begin(out)
	for len(tokens) < stop {
		m, more := c.Next()
		if !more {
			return r.finishPlain(out, tokens)
		}
		role := l.roles[dfa.Invalid]
		if m.Rule != nil {
			role = l.roles[m.Rule.Kind]
		}
		token := flat.Token{Start: m.Span.Start, End: m.Span.End, Kind: role.Kind}
		if !role.Skip {
			tokens = r.Add(tokens, token)
			if tokens == nil || m.Rule == nil && !r.Bare {
				return false
			}
			continue
		}
		if role.Kind != 0 {
			out.Skipped = append(out.Skipped, token)
		}
		if l.spec.Newline != 0 && !InComment(c.Mode, m.Rule) {
			r.NoteLineEnd(int(token.Start), int(token.End))
		}
	}
	return r.Pause(out, tokens, c.Offset)
}

// finishPlain deals with states that are open at the end of the text. For a bare
// reader, the opener of one that skipped text entered is a last, invalid token. If a
// token entered the state, the grammar says whether another must leave it.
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

// bytesOf spares a copy of each text. Package dfa never writes to one.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }
