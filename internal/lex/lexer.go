package lex

import (
	"iter"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/lalr"
	"github.com/letlang-go/letc/scan"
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
	Kind   uint16 // 0 for a skip with no name
	Skip   bool
	Closes bool // it closes a bracket, for layout
	Opens  byte // the bracket that it then opens, or 0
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
	l := &Lexer{spec: spec, machine: machine, origins: origins, roles: make([]Role, len(machine.Names()))}
	l.roles[dfa.Invalid].Kind = flat.Invalid
	for _, r := range spec.Rules {
		if r.Include != "" {
			continue
		}
		kind, _ := machine.Kind(r.name())
		role := Role{Kind: r.Kind, Skip: r.Skip}
		if spec.Newline != 0 && !r.Skip {
			if text, literal := machine.Sample(kind); literal {
				role.Closes, role.Opens = brackets(text)
			}
		}
		l.roles[kind] = role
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

// Spec returns what l was compiled from.
func (l *Lexer) Spec() Spec { return l.spec }

// Machine returns the compiled rules.
func (l *Lexer) Machine() *dfa.Machine { return l.machine }

// Origin returns the index in the Spec of a rule of l's machine.
func (l *Lexer) Origin(r *dfa.Rule) int { return l.origins[r.Owner][r.Index] }

// Role returns the role of a rule of l's machine.
func (l *Lexer) Role(r *dfa.Rule) Role { return l.roles[r.Kind] }

// Definition returns the scanner, for [lalr.Options].
func (l *Lexer) Definition() *scan.Definition { return (*scan.Definition)(l.machine) }

// Codes returns the code of each of the scanner's rules that is not skipped, for
// [lalr.Options]. The function gives the parser's code for a kind.
func (l *Lexer) Codes(code func(kind uint16) int) map[string]int {
	codes := map[string]int{}
	for kind, name := range l.machine.Names() {
		if role := l.roles[kind]; kind >= dfa.FirstRule && !role.Skip {
			codes[name] = code(role.Kind)
		}
	}
	return codes
}

// A rawToken is a match that is not skipped.
type rawToken struct {
	Role
	span      source.Span
	lineStart int32 // as in [lalr.Token]
}

// read yields the tokens that a cursor finds, and appends the named skips to a
// list, if that is not nil.
func (l *Lexer) read(c *dfa.Cursor, text string, skipped *[]flat.Token) iter.Seq[rawToken] {
	return func(yield func(rawToken) bool) {
		var lineStart int32
		for m, ok := c.Next(); ok; m, ok = c.Next() {
			role := l.roles[dfa.Invalid]
			if m.Rule != nil {
				role = l.roles[m.Rule.Kind]
			}
			if !role.Skip {
				if !yield(rawToken{role, m.Span, lineStart}) {
					return
				}
				lineStart = 0
				continue
			}
			if role.Kind != 0 && skipped != nil {
				*skipped = append(*skipped, flat.Token{Start: m.Span.Start, End: m.Span.End, Kind: role.Kind})
			}
			if l.spec.Newline != 0 && !InComment(c.Mode, m.Rule) {
				if after := afterLineEnd(text[m.Span.Start:m.Span.End]); after > 0 {
					lineStart = m.Span.Start + int32(after)
				}
			}
		}
	}
}

// Scan appends the tokens of a text to out: those of layout too, and last an End.
// It reports false, with out partly filled, at text that no rule matches, a state
// that is left open, or an indentation that matches no outer one or
// depends on the worth of a tab.
func (l *Lexer) Scan(text string, out *flat.Stream) bool {
	if len(text) > source.MaxSize {
		return false
	}
	c := l.machine.Cursor([]byte(text), 0)
	lines := newLayout(&l.spec, text, out)
	for tok := range l.read(&c, text, &out.Skipped) {
		if tok.Kind == flat.Invalid || l.spec.Newline != 0 && !lines.before(tok) {
			return false
		}
		out.Tokens = append(out.Tokens, flat.Token{Start: tok.span.Start, End: tok.span.End, Kind: tok.Kind})
	}
	lines.finish()
	return len(c.Unclosed()) == 0
}

// Tokens returns the tokens of any text as repair takes them: with no layout
// tokens and no End, and with bad text as [lalr.Invalid]. If skipped text leaves
// a state open, its opener is a last, invalid token. The function gives the
// parser's code for a kind. The named skips are appended to skipped, unless it is nil.
func (l *Lexer) Tokens(text string, code func(kind uint16) int, skipped *[]flat.Token) []lalr.Token {
	if len(text) > source.MaxSize {
		return []lalr.Token{{Code: lalr.Invalid}}
	}
	var tokens []lalr.Token
	var end int32 // of the last token
	c := l.machine.Cursor([]byte(text), 0)
	for raw := range l.read(&c, text, skipped) {
		tok := lalr.Token{Code: lalr.Invalid, Span: raw.span, LineStart: raw.lineStart}
		if raw.Kind != flat.Invalid {
			tok.Code = code(raw.Kind)
		}
		tokens, end = append(tokens, tok), raw.span.End
	}
	open := c.Unclosed()
	i := slices.IndexFunc(open, func(opener source.Span) bool { return opener.Start >= end })
	if i < 0 {
		return tokens // if a token opened a state, the grammar says whether another must close it
	}
	if skipped != nil {
		*skipped = slices.DeleteFunc(*skipped, func(skip flat.Token) bool { return skip.Span() == open[i] })
	}
	last := lalr.Token{Code: lalr.Invalid, Span: open[i]}
	if at := strings.LastIndexAny(text[end:last.Span.Start], "\r\n"); at >= 0 && l.spec.Newline != 0 {
		last.LineStart = end + int32(at) + 1
	}
	return append(tokens, last)
}
